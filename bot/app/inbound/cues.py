"""The words that pick a command. Each row has the command's line, with fields that `fields.py` fills in.

The phrases are matched against a sentence's shape: see `bot.formats.english.scan`. Only `plain` ones can act, and only
if the rest of the sentence is `ASKING`. Every other match is proposed or looked up, so those phrases may be generous.
"""

from bot.formats.english.phrases import anywhere, nothing_but, one_of
from bot.formats.position_words import ANY_POSITION


class Cue:
    def __init__(self, line: str, loose: str, plain: str = "(?!)") -> None:
        self.line, self.loose, self.plain = line, anywhere(loose), anywhere(plain)


# All that a plain request may say besides its command.
ASKING = nothing_but("""
    please, pls, ok(?:ay)?, yes, so, and, also, then, now, just, actually, oops, hereby, officially, go ahead, lets
    (?:looks|all) (?:good|fine)(?: to me)?, hi, hey, thanks, you can, (?:can|could) (?:you|u), (?:would|will) you please
    (?:would like|wants?|wish|ha(?:ve|s) decided) to, (?:id|wed) like to, i, im, i am, we, were, we are, the
    (?:its )?time to, (?:from|off|as) (?:the |a )?(?:fa|free agents?|waivers)(?: list| pool)?
    US(?: is| are)?, (?:for|to|onto) (?:me|us|(?:the )?US|(?:my|our) (?:team|roster))
""")
# Before a cue in its clause, these make it talk about a command.
ONLY_TALK = anywhere(r"""
    not(?! \d), never(?! mind), no, nobody, \w*(?:do|does|did|is|was|wo|ca|ould)nt, he, they, somebody, anyone, who, why
    thinks, says?, said, told, tried, wish, almost, did, last (?:year|season|time), will be, poor, withdraw
""")

PLAYER = "(?:FREE|OWN|RIVAL)"
FILL = rf"(?:(?:and|also|both|the|my|a|that|old|on|for|of|free|agents?|fa|veteran|rookie|players?|{ANY_POSITION}) )*"
FREES, OWNS, PLAYERS = (rf"{FILL}{kind}(?: {FILL}{kind})*(?: {ANY_POSITION})?" for kind in ("FREE", "OWN", PLAYER))
WILL = "(?:(?:can|could|may) (?:i|we) (?:please )?|will |ill |well |going to |gonna |needs? to )?"
CLAIM = WILL + one_of("""
    sign(?:s|ing)?, (?:(?:puts? in|make|submit|place) a |free agent |fa )?claim(?:s|ing)?, pick(?:s|ing)?(?: up)?
    add(?:s|ing)?, grab(?:s|bing)?, take
""")
RELEASE = WILL + one_of("releas(?:e|es|ing), drop(?:s|ping)?, waiv(?:e|es|ing), cut(?:s|ting)?")
ELSE = one_of("or(?: else)?, else, otherwise, failing that, if not, if (?:hes|he is) (?:gone|taken)")
MANAGER = "(?:computer )?(?:manager|cm|mgr)"
AS_BEFORE = "(?: (?:again|as (?:last (?:time|week|biweek)|before|usual)|(?:for|at|in|and) (?:GAME|TEAM)|GAME))*"
THAT = "(?: (?:it|that|this|him|them|both|all|my|the|1|claims?|release|request|signing|move))*"
OPPOSES = one_of(r"object\w*, protest\w*, appeal\w*, contest\w*, challeng\w+, disagree, disput\w+")

# A sentence may make several of these. Each match uses up its words.
REQUESTS = (
    Cue(
        "CANCEL {named}",
        plain=rf"(?:cancel|withdraw)(?: (?:my|our|the) (?:claim|release|request|signing|bid))? {PLAYERS}(?: claim)?",
        loose=rf"""
            (?:dont|do not|no longer|wont) (?:want|need|sign|claim) {FREES}, changed my mind (?:about|on) {PLAYERS}
            (?:forget(?: about)?|never ?mind|scratch|(?:me|name) off) {FREES}, (?:keep|hang on to) {OWNS}
            (?:pull|drop|remove|take back|scrap) (?:my|the|our) (?:claim|bid) {FREES}
        """,
    ),
    Cue(
        "{taken_back}",
        plain=rf"(?:cancel|undo|withdraw|retract|scratch|strike|take back){THAT}$",
        loose=r"""
            cancel, undo, never ?mind, (?:dont|no longer) want, wrong (?:guy|1|player|name), changed my mind
            take (?:it|that) back, scratch that, forget (?:it|that)
        """,
    ),
    Cue(
        "RELEASE {named}",
        plain=rf"{RELEASE} {OWNS}(?! (?:to|from) (?:the |my )?(?:\w+ )?(?:line|pair))",
        loose=rf"""
            (?:released|waived|rid of|dump\w*|ditch\w*|part\w* with|^out) {OWNS}, OWN (?:\w+ )?(?:on|to|through) waivers
            let\w* {OWNS} go, OWN (?:can go$|(?:is|can be) (?:cut|released|waived))
            (?:swap|replace) OWN(?= (?:for|with) FREE)
        """,
    ),
    Cue("SIGN {ranked}", plain=rf"{CLAIM} {FILL}FREE(?: (?:and )?{ELSE} (?:{CLAIM} |then )?FREE)+", loose="(?!)"),
    Cue(
        "SIGN {named}",
        plain=f"pick FREE up, {CLAIM} {FREES}(?: and RIVAL)*",
        loose=rf"""
            (?:want|need|down for|(?:give|get) me|gimme|dibs|bid|get|(?:i|we|ill) have) {FREES}(?! stats| card)
            (?:(?:id|would) (?:like|love)|bring in|go with|try|^in|choice(?: is| would be)?|pickup|signer) {FREES}
            (?<=\b_ )(?:for|with) FREE, FREE (?:is|as) my (?:first|1st|top) choice, ^FREE for (?:US|me)
        """,
    ),
    Cue(
        "REUSE {road_games}",
        plain=rf"(?:(?:re ?use|use|keep|run with) )?(?:my |the |our )?(?:same|last|previous) {MANAGER}{AS_BEFORE}",
        loose=rf"""
            same (?:\w+ ){{0,3}}as (?:last|before|previous|the last|usual), (?:re ?use|use|keep) (?:my|the) (?:last|old)
            (?:{MANAGER}|lines) (?:is |are |stays? )?(?:unchanged|the same), no changes? to my (?:{MANAGER}|lines)
        """,
    ),
    Cue(
        "DISPUTE {own_game}: {all_words}",
        plain=r"disput(?:e|ing)(?: (?:this|that|the|it)(?: injury| ruling| 1| result)?| GAME)?",
        loose=rf"""
            {OPPOSES}, dont (?:agree|accept), unfair, wrong (?:player|guy|team|score), re ?roll\w*
            (?:not|isnt|cant be|doesnt look|doesnt seem|dont think \w+(?: is)?) (?:right|fair|correct)
            (?:is|thats|its|looks|seems) wrong
            (?:be|is|theres) (?:a|an|some) (?:mistake|error), (?:review|look at|look into) \w+ (?:injury|ruling)
            (?:he |RIVAL |OWN )(?:wasnt|was not|didnt|did not|never) (?:even )?(?:dress\w*|play\w*|in the line\w*)
        """,
    ),
    Cue(
        "PUBLISH",
        plain="(?<!ill )publish (?:the|this) (?:newsletter|draft)",
        loose="publish, ship it, send (?:it|the newsletter) (?:out|to)",
    ),
)
# Beside several free agents, these mean that he wants only one.
RANKS = anywhere(rf"""
    {ELSE}, (?:first|1st|top|second|2nd|next) (?:choice|pick|option), in (?:\w+ ){{0,2}}order, order of preference
    1 of, either, whichever, (?:only|just) (?:\w+ ){{0,2}}1, not both, backup, fallback, plan b, ranked
    (?:if|in case) (?:\w+ ){{1,3}}(?:gone|taken|goes|lose|miss|(?:dont|cant) get|beats?|unavailable|not available)
""")
MEANS_ANOTHER = anywhere("meant?, instead, make (?:it|that), should (?:be|have been), change, switch, ^no \\w+$")
TRADES = anywhere(rf"""
    trad(?:e|es|ed|ing), deal[st]?, swap(?:s|ped|ping)?, acquir(?:e|es|ed), in exchange
    (?:sends?|sent|sending|gets?|receives?|goes|offer(?:ing)?|giv\w+) .* for, ^{PLAYER} (?:to TEAM )?for {PLAYER}
""")
TRADE_TALK = anywhere(r"""
    not, never, dont, wont, wouldnt, maybe, might, anyone, anybody, interested, think\w*, consider\w*, rumou?r\w*
    should, last (?:year|season), remember, wish, regret, worst, best, block, (?:how|what) about, would you
    cancel\w*, off
""")

# The commissioner's. The first that can be carried out is proposed.
DECISIONS = (
    Cue("TELL {team} {message}", r"^(?:please |and |also |can you )*(?:tell|let(?= (?:\w+ ){1,2}know))"),
    Cue("NOTE {message}", r"(?:add|put|mention|include) (?:\w+ ){0,4}(?:note|newsletter) (?:that|saying)"),
    Cue("FORFEIT {games} {loser} {reason}", r"forfeit\w*"),
    Cue("UNDO {move}", r"strike, undo, veto\w*, cancel, reject, remove, take out"),
    Cue("SUSPEND {players} {length} {reason}", r"suspend\w*, suspension, ban(?:ned)?, sits?"),
    Cue("DOCK {team} {points} {reason}", r"dock\w*, deduct\w*, penali[sz]\w+, loses?, take, fined?"),
    Cue("VOID game {games} {reason}", r"void\w*, replay\w*, (?:throw|toss|wipe)\w* (?:\w+ ){0,2}out, scrap, again"),
    Cue(
        "OVERRULE game {ruled_game} {length}: {sentence}",
        r"overrul\w+, make (?:it|that), reduc\w+, shorten, lower, cut, change, be out, no injury, enough",
    ),
    Cue(
        "UPHOLD game {ruled_game} {sentence}",
        r"(?<!dispute )stands?, denied, deny, reject\w*, dismiss\w*, uph[eo]ld\w*",
    ),
    Cue("DEADLINE {day}", r"(?<!trade )deadline, extension, (?:everyone|everybody|them) (?:\w+ ){1,3}(?:days?|weeks?)"),
    Cue("RESULT {games} {score}", "was, ended, finished, score, result, beat, won, lost, defeated, enter"),
    Cue("OWNER {team} {address}", r"(?:co)?owner, tak\w+ over, e ?mail, address"),
)

LEAD_IN = r"^(?:(?:hi|hey|hello|bot|and|also|so|ok|oh|btw|ps|sorry|please|just|(?:quick |1 |a )*question) )*"
IS_A_QUESTION = anywhere(rf"""
    {LEAD_IN}(?:whos?|whats?|whens?|wheres?|which|hows?|is|are|am i|can|could|does|(?:do|did|have) (?:i|we|you)|has|any)
""")
WANTS_TO_SEE = anywhere(rf"""
    {LEAD_IN}(?:send|resend|show|list|give|tell|mail|email|make|do|set|build|suggest|need|remind), wondering
    (?:i|we) (?:just )?(?:need|want|lost|cant find), (?:id|would) (?:like|love), let me know, looking for
    ^(?:(?:the|my|our|for|current|latest|league|list|report|update|TEAM|US|{ANY_POSITION}) ?|free agents? ?|fas? ?)+$
    ^(?:\w+ )?(?:standings|schedule|deadline|roster|status|newsletter|stats|injur(?:y|ies))(?: list| report| update)?$
""")
IS_FOR_A_PERSON = anywhere(r"""
    why, how come, chang\w+, mov(?:e|ed|ing), exten[ds]\w*, postpon\w+, replay\w*, swap, fix, wrong, mistake, fair
    should(?! (?:i|we) (?:dress|use)| my lines), allowed to (?!play|dress), (?:i|we) allowed, trade (?!deadline), rules?
    (?:can|could|may) (?:i|we) (?:play|skip) (?:\w+ )?(?:games?|GAME), instead, believe, think, late, disput\w+
    trading, forfeit\w*
""")
# Only the newsletter has these, and it is too long to send unasked.
LEAGUE_WIDE = anywhere(r"(?:hurt|injur\w+) (?:\w+ ){0,2}league, scor(?:ers?|ing), most (?:goals|assists|points)")
AVAILABLE = r"""
    avail(?:able)?, free ?agen(?:ts?|cy), fas?, unsigned, waivers?, still free, up for grabs, out there, on the wire"""
MAY_PLAY = r"""
    play\w*, dress\w*, hurt, injur\w+, out, healthy, fit, eligible, back, suspended, miss\w*, limits?, left, sit, rest
    used?, status, good to go, ok(?:ay)?, ready, starts?"""
WHO_IS_OUT = r"""
    hurt, injur\w+, healthy, eligible, suspended, limits?, dress, status, sit out
    (?:whos?|any ?(?:1|one|body)|players?) (?:\w+ ){0,3}(?:out|missing), who (?:cant|cannot) play"""
ABOUT_A_PLAYER = (
    Cue(
        "PLAYER {all_players} {occasion}",
        f"{MAY_PLAY}, {AVAILABLE}, free, taken, stats?, goals, points, doing, about, owns?, has, team, position, games"
        r", gp, card, ^(?:\w+ ){0,2}\w+$",
    ),
)
# The first that can be carried out answers a question that names no player.
# fmt: off
LOOK_UPS = (
    Cue("PLAYER {misspelt}", f"{MAY_PLAY}, {AVAILABLE}"),
    Cue("DRAFT", r"newsletter draft, (?:see|send|resend|mail|get|have) (?:\w+ ){1,3}(?:draft|next newsletter)"),
    Cue("STATUS{as_commissioner}", r"(?:still )?(?:ha\w+nt|ha\w+ not|owes?), outstanding, missing, behind"),
    Cue("HELP", r"""
        (?:how|where) (?:do|can|should|to) (?:i |we )?(?:send|sign|claim|use|release|dispute), what can \w+ do, commands
    """),
    Cue("VERIFY {any_game}", r"(?:check|verify|prove) (?:\w+ ){0,3}(?:dice|roll)"),
    Cue("ROSTER {team}", r"(?<!for )(?<!against )(?<!at )(?<!vs )(?<!the )TEAM line\w*, (?:me|see) the TEAM line\w*"),
    Cue("LINES {occasion}", r"""
        (?:make|set|build|suggest|send|give|do(?= my)|need|want|legal|get|should) (?:\w+ ){0,4}line(?:s| ?up| sheet)
        who (?:should|do) i dress
    """),
    Cue("SCHEDULE", rf"(?:my|our) {MANAGER}, {MANAGER} due"),
    Cue("MANAGER {visitor}", MANAGER),
    Cue("GAME {named_games}", f"{MAY_PLAY}, score, result, w[io]n, when, whos?, g[eo]t, receive\\w*, count\\w*, in"),
    Cue("GAME {last_meeting}", r"who won, (?:the|final) score, results? of, how did, did \w+ (?:win|beat|lose)"),
    Cue("AGENTS {positions}", rf"{AVAILABLE}, (?:who|which|what) .*(?:sign|claim|pick up), are free"),
    Cue("STANDINGS", r"""
        standings?, rankings?, (?:league|the) table, (?:first|last|what|which) place, in first, (?:i|we) stand, record
        leading the, how many (?:points|wins), winning percentage, how (?:is|are|am) (?:\w+ ){1,4}doing
        (?:behind|ahead of) TEAM
    """),
    Cue("FILES", "(?:league|data|current|latest) files"),
    Cue("GAME vs {team}", r"(?:against|vs|versus|(?:i|we) (?:play|host|visit)) (?:the )?TEAM, TEAM game"),
    Cue("STATUS {any_team}", rf"{WHO_IS_OUT}, (?:my|our) (?:claims?|trade|offer), games (?:\w+ ){{0,4}}players"),
    Cue("ROSTER {any_team}", rf"""
        rosters?, whos? (?:is |plays )?(?:on|for) (?:the )?(?:TEAM|US|my), (?:my|our) (?:players|{ANY_POSITION})
        who do(?:es)? (?:i|we|TEAM) have(?! next| left| this)
    """),
    Cue("SCHEDULE {any_team}", r"""
        schedule, deadline, due, whens? (?:\w+ ){0,5}(?:play|host|visit|games?|newsletter|(?:bi ?)?week), overdue, owe
        when .{0,60} (?:in|done|played) by, next (?:games?|opponent), whom? (?:do |am |are |does )?\w+ (?:play|host)\w*
        (?:what|which|many) (?:\w+ )?games, opponents?, (?:what|which) (?:bi ?)?week
        how (?:long|much time) (?:\w+ )?(?:i|we)
    """),
    Cue("NEWSLETTER {issue}", "newsletter"),
)
# fmt: on
