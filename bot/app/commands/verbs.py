"""Every mail command, a row each."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

from bot.app.commands import (
    announcements,
    claims,
    columns,
    computer_managers,
    disputes,
    enquiries,
    exports,
    game_results,
    held_mail,
    league_files,
    lines,
    look_ups,
    newsletter,
    penalties,
    people,
    picks,
    player_card,
    rosters,
    season,
    trades,
)
from bot.app.commands.call import Call
from bot.app.core import App
from bot.app.incoming import Incoming
from bot.app.services.picks import are_open as picks_are_open
from bot.errors import Refusal
from bot.formats import commands, typed_day
from bot.formats.commands import ANYTHING, GAME, ITEM, NAME, NOTHING, Command, Syntax
from bot.mail.parts import Attachment

ABOUT_INJURIES = ("WITNESS", "UPHOLD", "OVERRULE", "INJURE")


@dataclass(frozen=True)
class Verb(Syntax):
    handler: Callable[[Call, Command], str]  # returns the answer, or raises Refusal
    help: str
    _: KW_ONLY
    who: Literal["owner", "commissioner", "either"] = "commissioner"  # "either": an owner, or he with a token
    deputy: Literal["never", "always", "while away"] = "never"  # when he may give a commissioner's command
    changes: bool = True
    token: bool = True  # false where it changes nothing, and answers only to the commissioner's own address
    mails_itself: bool = False
    retries_held: bool = False
    secret: bool = False  # what follows the verb, and all but the first line of its answer, stay out of the records
    only_while: Callable[[App], bool] | None = None  # at other times its word starts a sentence
    on_no: Callable[[Call, Command], str] | None = None  # what follows when its question is answered with no
    claims: Callable[[Incoming, Command], Sequence[Attachment]] | None = None  # the attachments that it uses

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    def may_be_given_in(self, incoming: Incoming) -> bool:
        by_deputy = incoming.from_an_official and self.deputy != "never"
        return self.who != "commissioner" or incoming.from_commissioner or by_deputy


def split_for(command: Command) -> tuple[str, Command] | None:
    """The team's name and the owner's command that follow FOR."""
    words = command.rest.split()
    for cut in range(1, min(len(words), 6)):
        inner = commands.parse_line(" ".join([words[cut].upper(), *words[cut + 1 :]]), VERBS)
        if inner and not inner.mistyped and inner.verb in FOR_A_TEAM:
            return " ".join(words[:cut]).rstrip(":,"), inner
    return None


def _for_team(call: Call, command: Command) -> str:
    if not (parts := split_for(command)):
        raise Refusal("After FOR and the team comes an owner's command, like this: FOR SEA SIGN player")
    team, inner = call.directory.team(parts[0]).code, parts[1]
    if not call.is_commissioner and team not in call.teams:
        raise Refusal(f"Only the commissioner can act for {team}.")
    as_team = replace(call, teams=(team,), is_commissioner=call.is_commissioner and inner.verb != "STATUS")
    return VERBS[inner.verb].handler(as_team, inner)


def _help(call: Call, command: Command) -> str:
    if (asked := VERBS.get(command.words.upper())) and asked.help:
        return f"The command {asked.usage}: {asked.help}"
    of_use = [verb for verb in VERBS.values() if call.app.rules.injuries or verb.name not in ABOUT_INJURIES]
    own = [verb for verb in of_use if verb in COMMISSIONERS and call.is_commissioner]
    offered = [verb for verb in of_use if verb.help and verb.who != "commissioner" and verb.name != "FOR"]
    asking = [verb for verb in offered if not verb.changes and verb.name != "LINES"]
    actions = [verb for verb in offered if verb not in asking]
    return call.app.render("mail/help.txt", actions=actions, look_ups=asking, for_commissioner=own)


def _nothing_to_confirm(call: Call, command: Command) -> str:
    """A YES that does confirm something is replaced by that before it gets here."""
    token = call.incoming and call.incoming.token
    if token and token.live and token.commands:
        raise Refusal("I cannot tell whether you mean all of it. If you do, reply to my question with YES alone.")
    raise Refusal("There is nothing to confirm. YES counts once, in a reply to my question. Send the command again.")


# fmt: off
OWNERS = tuple(replace(verb, who="owner") for verb in (
    Verb("DISPUTE [game] reason", ANYTHING, disputes.dispute,
         "questions a ruling. In a reply to it, leave out the game.", has_reason=True),
    Verb("WITNESS words", ANYTHING, disputes.witness,
         "rolls a playoff injury that is waiting for you. Any words will do."),
    Verb("SIGN player [OR player...]", claims.RANKED_NAMES, claims.sign,
         "claims a free agent. Of a ranked list you get one at most."),
    Verb("RELEASE player", NAME, rosters.release,
         "lets him go, once you have answered my question with YES."),
    Verb("CANCEL player", NAME, claims.cancel,
         "withdraws a claim, a release or a trade offer."),
    Verb("PICK player [OR player...]", picks.RANKED_LIST, picks.pick,
         "chooses in an entry draft. A ranked list is private, and serves each of your turns.",
         secret=True, is_everyday_word=True, only_while=picks_are_open),
    Verb("YES", ANYTHING, _nothing_to_confirm,
         "", is_everyday_word=True),
    Verb("VOUCH id", ITEM, held_mail.vouch,
         "", capitals_only=True),
    Verb("LOCK code", r"(?:code\b[\s:=]*(?:is\b[\s:]*)?)?\S+", computer_managers.lock,
         "files your lock code with the commissioner.", secret=True),
    Verb("MANAGER team", NAME, computer_managers.send_manager,
         "sends you that team's computer manager.", changes=False),
    Verb("REUSE [game]", rf"(?:my\s+)?(?:last\s+)?(?:manager|cm)\b\s*(?:{look_ups.A_GAME})?|(?:{look_ups.A_GAME})?",
         computer_managers.reuse, "files your last computer manager again."),
    Verb("LINES [game]", rf"(?:{look_ups.A_GAME})?", lines.lines,
         "makes you a legal line sheet, to edit and send back.", changes=False, is_everyday_word=True),
    Verb("STATUS [team]", rf"(?:{NAME})?", enquiries.status,
         "a team's games, who may dress, games left, and your claims.", changes=False),
    Verb("SCHEDULE [team]", rf"(?:{NAME})?", look_ups.schedule,
         "the deadline, and a team's games to come.", changes=False, is_everyday_word=True),
    Verb("GAME number", look_ups.A_GAME, look_ups.game,
         "who is out of a game, or its result.", changes=False, is_everyday_word=True),
    Verb("PLAYER name", player_card.SHAPE, player_card.player,
         "whose he is, which games he may play, and his figures.", changes=False, is_everyday_word=True),
    Verb("ROSTER [team]", rf"(?:{NAME})?", look_ups.roster,
         "a team's players, and their games left.", changes=False, is_everyday_word=True),
    Verb("AGENTS [position]", r"(?:\S+(?:\s+\S+)?)?", look_ups.agents,
         "the free agents.", changes=False, is_everyday_word=True),
    Verb("STANDINGS", NOTHING, look_ups.table,
         "the standings.", changes=False, is_everyday_word=True),
    Verb("NEWSLETTER [number]", r"#?\d*", look_ups.newsletter,
         "a newsletter, by default the latest.", changes=False, is_everyday_word=True),
    Verb("FILES", NOTHING, league_files.files,
         "sends you the current league files.", changes=False, is_everyday_word=True, claims=league_files.attached),
    Verb("HELP", r"(?:me)?\??", _help,
         "", changes=False),
))
FOR_A_TEAM = [verb.name for verb in OWNERS if verb.name not in ("YES", "VOUCH", "HELP", "FILES")]
# A trade's "for a 2nd-round pick" gives no command.
AFTER_THE_TEAM = "|".join(rf"PICK(?=[\s:]+{picks.RANKED_LIST}$)" if name == "PICK" else name for name in FOR_A_TEAM)

COMMISSIONERS = (
    Verb("DRAFT", NOTHING, newsletter.draft,
         "mails you the next newsletter.", changes=False, token=False, mails_itself=True, deputy="while away"),
    Verb("PUBLISH", r"it|(?:newsletter\s*)?#?\d*", newsletter.publish,
         "makes the draft that you answer official.", deputy="while away"),
    Verb("DIGEST", NOTHING, newsletter.send_digest,
         "mails you what needs you.", changes=False, token=False, deputy="always"),
    Verb("NOTE text", ANYTHING, announcements.note,
         "puts your words in the next newsletter. NOTE NONE takes them out.", capitals_only=True, takes_text=True),
    Verb("TELL team|ALL text", ANYTHING, announcements.tell,
         "mails your words to a team's owner, or to all.", capitals_only=True, takes_text=True),
    Verb("DEADLINE date|+days", typed_day.SHAPE, announcements.deadline,
         "moves the coming deadline, and tells the owners.", capitals_only=True, deputy="while away"),

    Verb("FORFEIT game team reason", GAME + r"\W+\w.*", penalties.forfeit,
         "makes that team lose the game.", capitals_only=True, has_reason=True),
    Verb("SUSPEND player games reason", penalties.SHAPE, penalties.suspend,
         "keeps him out of his team's next games.", capitals_only=True, has_reason=True),
    Verb("DOCK team points reason", penalties.SHAPE, penalties.dock,
         "takes points from a team.", capitals_only=True, has_reason=True),

    Verb("OWNER team [ADD] address", r"[^@]+@.*", people.owner,
         "replaces a team's owner, or adds an address.", capitals_only=True, retries_held=True),
    Verb("DEPUTY address|NONE", rf"[^@]+@\S+|{NAME}", people.appoint,
         "names who decides disputes in your own games.", capitals_only=True),
    Verb("AWAY date|NONE", f"{typed_day.SHAPE}|none", people.away,
         "lets the deputy stand in for you through that day.", capitals_only=True),

    Verb("UPHOLD game reason", ANYTHING, disputes.uphold,
         "lets a disputed ruling stand.", has_reason=True, deputy="always"),
    Verb("OVERRULE game length [player]: reason", ANYTHING, disputes.overrule,
         "changes an injury.", has_reason=True, deputy="always"),
    Verb("VOID game reason", ANYTHING, game_results.void,
         "has a game played again.", has_reason=True, deputy="always"),
    Verb("RESULT game visitor-home [OT|SO]", GAME + r"[\s:,]+\d+\s*[-–]\s*\d+.*", game_results.enter_result,
         "enters or corrects a score."),
    Verb("INJURE game player|NOBODY", ANYTHING, game_results.enter_injury,
         "rolls the injury of a game that you entered."),

    Verb("ACCEPT id [AS game]", ITEM + r".*", held_mail.accept,
         "counts a held item.", deputy="while away"),
    Verb("REJECT id reason", ANYTHING, held_mail.reject,
         "drops a held item, and tells its sender.", has_reason=True, deputy="while away"),
    Verb("ALIAS text = player", ANYTHING, held_mail.alias,
         "says whom a name in a boxscore means."),
    Verb("COLUMN heading = role", ANYTHING, columns.column,
         "says what a boxscore's column is: ac, minutes, goals, assists...", capitals_only=True, retries_held=True),
    Verb("RETRY", rf"(?:{ITEM})?", held_mail.retry,
         "reads held mail again."),
    Verb("RESEND", NOTHING, held_mail.resend,
         "queues mail that was refused or kept back."),

    Verb("FOR team command", rf"{NAME}[\s:,]+(?:{AFTER_THE_TEAM})\b.*", _for_team,
         "gives an owner's command for that team.", who="either"),
    Verb("TRADE players FOR players", r".*\b(?:for|to)\b.*", trades.trade,
         "makes a trade. An owner's counts once both owners have answered YES.", who="either",
         on_no=trades.turn_down),
    Verb("POSITION player F|D", NAME + r"\s+(?:f|d|forward|defen[cs]e(?:man)?)", rosters.position,
         "says where a two-way player counts."),
    Verb("UNDO id", ANYTHING, rosters.undo,
         "takes back a penalty, or a move that is not published."),
    Verb("KEEP player", NAME, rosters.keep,
         "excuses a signing from his games.", is_everyday_word=True),

    Verb("SERIES team team [FINAL]", r"\S+(?:\s+\S+){1,7}", season.open_series,
         "opens a playoff series.", retries_held=True),
    Verb("RESCORE", NOTHING, season.rescore,
         "counts the season's published games by the config's present points.", capitals_only=True),
    Verb("SEASON NEW name", r"new\s+.+", season.start,
         "starts the next season."),
    Verb("PICKS OPEN rounds|CLOSE", picks.OPEN_OR_CLOSE, picks.open_or_close,
         "starts the new season's entry draft, or ends it.", capitals_only=True),
    Verb("IMPORT teams|rosters|schedule|chart", r"(?:teams|rosters|schedule|chart)(?:\s+(?:replace|release))*",
         season.import_, "reads the attached table.", retries_held=True, claims=season.attached_tables),
    Verb("SHOW table", r"\w+", enquiries.show,
         "mails you a table, for a spreadsheet.", changes=False),
    Verb("EXPORTS [number|NEW]", r"\d*|new", exports.send,
         "mails you the boxscores and exports, or only the exports since the last newsletter.", changes=False),
)
# fmt: on
VERBS = {verb.name: verb for verb in (*OWNERS, *COMMISSIONERS)}
