"""Every command, a row each."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

from bot.app.commands import (
    claims,
    computer_managers,
    disputes,
    files,
    game_results,
    held_mail,
    look_ups,
    newsletter,
    parsing,
    penalties,
    people,
    picks,
    player_card,
    rosters,
    season,
    trades,
    undoing,
)
from bot.app.commands.arguments import (
    Addresses,
    Choice,
    Day,
    Fixture,
    Game,
    Items,
    Message,
    Number,
    Player,
    Players,
    RankedPlayers,
    Reason,
    Score,
    Team,
    Text,
)
from bot.app.commands.call import Call, NeedsYes
from bot.app.core import App
from bot.app.incoming import Incoming
from bot.app.outgoing import Cap
from bot.app.services.picks import are_open as picks_are_open
from bot.errors import Refusal
from bot.formats import commands
from bot.formats.commands import NAME, Command, Syntax
from bot.mail.parts import Attachment
from bot.messages.blocks import Content


@dataclass(frozen=True)
class Verb(Syntax):
    args: Sequence[parsing.Argument]
    handler: Callable[..., Content]  # takes the call and each argument's value; returns the answer, or raises Refusal
    help: str
    _: KW_ONLY
    who: Literal["owner", "commissioner", "either"] = "commissioner"  # "either": an owner, or him with a token
    deputy: Literal["never", "always", "while away"] = "never"  # when the deputy may give it
    changes: bool = True
    token: bool = True  # false where it changes nothing, and answers only to the commissioner's own address
    cap: Cap = "look-up"  # the daily allowance that its answer uses, if it changes nothing
    mails_itself: bool = False
    retries_held: bool = False
    publishes: bool = False
    imports: bool = False
    goes_with_briefings: bool = False  # it acts before a PUBLISH in the same mail, wherever it stands
    about_injuries: bool = False  # HELP leaves it out in a league that has none
    secret: bool = False  # what follows the verb, and all but the first line of its answer, stay out of the records
    is_grave: Callable[..., object] | None = None  # takes what the handler does. If true, mail gets a preview first
    only_while: Callable[[App], bool] | None = None  # at other times its word starts a sentence
    pin: Callable[[Call, Command, NeedsYes], NeedsYes] | None = None  # fixes its meaning before it waits for a yes
    on_no: Callable[[Call, Command], str] | None = None  # what follows when its question is answered with no
    claims: Callable[[Incoming, Command], Sequence[Attachment]] | None = None  # the attachments that it uses

    @property
    def may_be_a_caption(self) -> bool:
        """Whether its word, beside a file, may only say what the file is."""
        return self.is_everyday_word and not (self.changes or self.claims)

    def may_be_given_in(self, incoming: Incoming) -> bool:
        by_deputy = incoming.from_an_official and self.deputy != "never"
        return self.who != "commissioner" or incoming.from_commissioner or by_deputy


def written(line: str, source: str = "") -> Command:
    """Read back a canonical line. `source` is the sentence that it stands for, if there is one."""
    verb, _, rest = line.partition(" ")
    return commands.unwrap_for(Command(verb, rest, source or line), VERBS)


def _always(*values: object) -> bool:
    return True


def _help(call: Call, topic: str | None) -> Content:
    if (asked := VERBS.get((topic or "").upper())) and asked.help:
        return f"The command {asked.usage}: {asked.help}"
    of_use = [verb for verb in VERBS.values() if verb.help and (call.app.rules.injuries or not verb.about_injuries)]
    own = [verb for verb in of_use if verb.who != "owner" and call.is_commissioner]
    offered = [verb for verb in of_use if verb.who != "commissioner" and verb is not FOR]
    actions, asking = ([verb for verb in offered if verb.changes == changes] for changes in (True, False))
    return call.app.message("mail/help.txt", actions=actions, look_ups=asking, for_commissioner=own)


def _nothing_to_confirm(call: Call, words: str | None) -> str:
    """Refuse a YES. One that does confirm something is replaced by those commands before it gets here."""
    token = call.incoming and call.incoming.token
    if token and token.live and token.commands:
        raise Refusal("I cannot tell whether you mean all of it. If you do, reply to my question with YES alone.")
    raise Refusal("There is nothing to confirm. YES counts once, in a reply to my question. Send the command again.")


def _no_command_after_for(call: Call, words: str) -> str:
    """Refuse a FOR. One that has a command after it is read as that command, with its `team` set."""
    raise Refusal("After FOR and the team comes an owner's command, like this: FOR SEA SIGN player")


# fmt: off
FOR_A_TEAM = tuple(replace(verb, who="owner", for_team=True) for verb in (
    Verb("DISPUTE", [Game("[game]"), Reason(default="")], disputes.dispute,
         "questions a ruling. In a reply to it, leave out the game."),
    Verb("WITNESS", [Text("words", is_verbatim=True)], disputes.witness,
         "rolls a playoff injury that is waiting for you. Any words will do.", about_injuries=True, mails_itself=True),
    Verb("SIGN", [RankedPlayers()], claims.sign,
         "claims a free agent. Of a ranked list you get one at most."),
    Verb("RELEASE", [Players()], rosters.release,
         "lets him go, once you have answered my question with YES."),
    Verb("CANCEL", [claims.Cancelled()], claims.cancel,
         "withdraws a claim, a release or a trade offer."),
    Verb("PICK", [picks.WishList()], picks.pick,
         "chooses in an entry draft. A ranked list is private, and serves each of your turns.",
         secret=True, is_everyday_word=True, only_while=picks_are_open),
    Verb("LOCK", [Text("code", r"(?:code\b[\s:=]*(?:is\b[\s:]*)?)?\S+", is_verbatim=True)], computer_managers.lock,
         "files your lock code with the commissioner.", secret=True),
    Verb("REUSE", [Choice("", manager=computer_managers.LAST_MANAGER), Fixture()], computer_managers.reuse,
         "files your last computer manager again."),
    Verb("MANAGER", [Text("team", NAME)], computer_managers.send_manager,
         "sends you that team's computer manager.", changes=False),
    Verb("LINES", [Fixture()], look_ups.lines,
         "makes you a legal line sheet, to edit and send back.", changes=False, is_everyday_word=True),
    Verb("STATUS", [Team("[team]")], look_ups.status,
         "a team's games, who may dress, games left, and your claims.", changes=False),
    Verb("SCHEDULE", [Team("[team]")], look_ups.schedule,
         "the deadline, and a team's games to come.", changes=False, is_everyday_word=True),
    Verb("GAME", [Fixture("number")], look_ups.game,
         "who is out of a game, or its result.", changes=False, is_everyday_word=True),
    Verb("PLAYER", [Players("name"), player_card.OCCASION], player_card.player,
         "whose he is, which games he may play, and his figures.", changes=False, is_everyday_word=True),
    Verb("ROSTER", [Team("[team]")], look_ups.roster,
         "a team's players, and their games left.", changes=False, is_everyday_word=True),
    Verb("AGENTS", [Text("[position]", r"\S+(?:\s+\S+)?")], look_ups.agents,
         "the free agents.", changes=False, is_everyday_word=True),
    Verb("STANDINGS", [], look_ups.table,
         "the standings.", changes=False, is_everyday_word=True),
    Verb("NEWSLETTER", [Number("[number]", before=r"no\.?|number")], look_ups.newsletter,
         "a newsletter, by default the latest.", changes=False, is_everyday_word=True),
    Verb("VERIFY", [Fixture()], look_ups.verify,
         "sends you a page that checks a game's dice.", changes=False, is_everyday_word=True, about_injuries=True),
))
OWNERS = tuple(replace(verb, who="owner") for verb in (
    Verb("FILES", [], files.send_or_fetch, "sends you the current league files.",
         changes=False, is_everyday_word=True, claims=files.attached, goes_with_briefings=True),
    Verb("YES", [Text("")], _nothing_to_confirm, "", is_everyday_word=True),
    Verb("VOUCH", [Text("id", r"\d+")], held_mail.vouch, "", capitals_only=True),
    Verb("HELP", [Text("", r"(?:me)?\??")], _help, "", changes=False, cap="form letter"),
))
# "PICK" needs its players, since a trade's "for a 2nd-round pick" gives no command.
AFTER_THE_TEAM = "|".join(rf"{v.name}(?=[\s:]+{v.shape}$)" if v.only_while else v.name for v in FOR_A_TEAM)
FOR = Verb("FOR", [Text("team command", rf"{NAME}[\s:,]+(?:{AFTER_THE_TEAM})\b.*")], _no_command_after_for,
           "gives an owner's command for that team.", who="either")

COMMISSIONERS = (
    Verb("DRAFT", [], newsletter.draft,
         "mails you the next newsletter.", changes=False, token=False, mails_itself=True, deputy="while away"),
    Verb("PUBLISH", [Number("", before="it|newsletter", within=range(10**6))], newsletter.publish,
         "makes the draft that you answer official.", deputy="while away", publishes=True),
    Verb("DIGEST", [], newsletter.send_digest,
         "mails you what needs you.", changes=False, token=False, deputy="always"),
    Verb("DISMISS", [Number("id", within=range(10**9))], newsletter.dismiss,
         "takes somebody's words out of your digest.", capitals_only=True),
    Verb("NOTE", [Message()], newsletter.note,
         "puts your words in the next newsletter. NOTE NONE takes them out.", capitals_only=True, takes_text=True),
    Verb("TELL", [people.Addressees(), Message()], people.tell,
         "mails your words to a team's owner, or to all.", capitals_only=True, takes_text=True,
         is_grave=lambda call, teams, text: len(set(teams)) in (0, len(call.directory.teams))),
    Verb("DEADLINE", [Day("date|+days")], newsletter.deadline,
         "moves the coming deadline, and tells the owners.", capitals_only=True, deputy="while away"),

    Verb("FORFEIT", [Game(), penalties.Loser(), Reason()], penalties.forfeit,
         "makes that team lose the game.", capitals_only=True),
    Verb("SUSPEND", [Player(), Number("games", unit="games?"), Reason()], penalties.suspend,
         "keeps him out of his team's next games.", capitals_only=True),
    Verb("DOCK", [Team(), Number("points", unit="points?|pts?"), Reason()], penalties.dock,
         "takes points from a team.", capitals_only=True),

    Verb("OWNER", [Team(), Choice("[ADD]"), Addresses("address|NONE")], people.owner,
         "replaces a team's owner, or adds an address.", capitals_only=True, retries_held=True,
         is_grave=lambda call, team, adding, new: not adding and set(call.app.owners(team)) - set(new.addresses)),
    Verb("DEPUTY", [Addresses("address|NONE", or_team=True)], people.appoint,
         "names who decides disputes in your own games.", capitals_only=True),
    Verb("AWAY", [Day("date|NONE")], people.away,
         "lets the deputy stand in for you through that day.", capitals_only=True),

    Verb("UPHOLD", [Game(), Reason()], disputes.uphold,
         "lets a disputed ruling stand.", deputy="always", about_injuries=True),
    Verb("OVERRULE", [Game(), Number("length", "games?", within=range(1000)), Player("[player]"), Reason(": reason")],
         disputes.overrule, "changes an injury.", deputy="always", about_injuries=True),
    Verb("VOID", [Game(strict=True), Reason()], game_results.void,
         "has a game played again.", deputy="always", is_grave=_always),
    Verb("RESULT", [Game(in_thread=False), Score()], game_results.enter_result,
         "enters or corrects a score."),
    Verb("INJURE", [Game(in_thread=False), Player("player|NOBODY", or_nobody=True)], game_results.enter_injury,
         "rolls the injury of a game that you entered.", about_injuries=True),

    Verb("ACCEPT", [Items("held", "refused"), held_mail.AsGame("[AS game]")], held_mail.accept,
         "counts a held item.", deputy="while away"),
    Verb("REJECT", [Items("held", "waiting"), Reason(default="")], held_mail.reject,
         "drops a held item, and tells its sender.", deputy="while away"),
    Verb("ALIAS", [Text("text"), Text("= player", start=held_mail.EQUALS)], held_mail.alias,
         "says whom a name in a boxscore means."),
    Verb("COLUMN", [Text("heading"), Text("= role", start=held_mail.EQUALS)], held_mail.column,
         "says what a boxscore's column is: ac, minutes, goals, assists...", capitals_only=True, retries_held=True),
    Verb("RETRY", [Items("held", "waiting", label="[id]")], held_mail.retry,
         "reads held mail again, or only that item."),
    Verb("RESEND", [], held_mail.resend,
         "queues mail that was refused or kept back."),

    FOR,
    Verb("TRADE", [Text("players FOR players", r".*\b(?:for|to)\b.*")], trades.trade,
         "makes a trade. An owner's counts once both owners have answered YES.", who="either",
         on_no=trades.turn_down),
    Verb("POSITION", [Player(), Choice("F|D", F="f|forward", D="d|defen[cs]e(?:man)?")], rosters.position,
         "says where a two-way player counts."),
    Verb("UNDO", [Text("[id]")], undoing.take_back,
         "takes back your latest step. With a number, a penalty or a move that is not published.", deputy="always",
         pin=undoing.pin),
    Verb("KEEP", [Player()], rosters.keep,
         "excuses a signing from his games.", is_everyday_word=True),

    Verb("SERIES", [Team(), Team(), Choice("[FINAL]", FINAL="finals?")], season.open_series,
         "opens a playoff series.", retries_held=True),
    Verb("RESCORE", [], season.rescore,
         "counts the season's published games by the config's present points.", capitals_only=True),
    Verb("SEASON", [Choice("NEW"), Text("name", r".+")], season.start,
         "starts the next season.", is_grave=_always),
    Verb("PICKS", [Choice("OPEN rounds|CLOSE", OPEN="open", CLOSE="close"), Number("", "rounds?", within=range(10**9))],
         picks.open_or_close, "starts the new season's entry draft, or ends it.", capitals_only=True),
    Verb("IMPORT", [season.TABLE, Text("", r"(?:\s*(?:replace|release|move))+")], season.import_,
         "reads the attached workbook or table.", retries_held=True, claims=season.attached_tables, imports=True,
         is_grave=_always),
    Verb("SHOW", [Text("table", r"\w+")], files.show,
         "mails you a table, for a spreadsheet.", changes=False),
    Verb("EXPORTS", [Choice("", NEW="new"), Number("[number|NEW]", before="biweek")], files.exports,
         "mails you the boxscores and exports, or only the exports since the last newsletter.", changes=False),
)
# fmt: on
VERBS = {verb.name: verb for verb in (*FOR_A_TEAM, *OWNERS, *COMMISSIONERS)}
