"""The types of argument. Each knows how to read itself, and how to ask for itself."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bot.app.attachments import held
from bot.app.commands.call import Call
from bot.app.commands.parsing import PUNCTUATION, Argument, Cursor, Malformed
from bot.app.services import outlook, privacy
from bot.app.services.season_view import SeasonView
from bot.errors import Refusal, UnknownName
from bot.formats import typed_day
from bot.formats.commands import ANYTHING, GAME, NAME
from bot.formats.names import Directory
from bot.formats.tables import cells
from bot.league import model
from bot.league.model import FREE_AGENT, Decided
from bot.phrases import without_token
from bot.store import games, inbox, results

NOBODY = r"(?:no ?(?:body|one)|none|off)$"
LEAD_IN = re.compile(r"(?:(?:for|of|on|the|vs\.?|versus|against|at|my|our|team|games?|no\.?)\s+|[#@]\s*)*", re.I)
OR = r"(?:or(?:\s+else)?|else|otherwise|(?:(?:and|or)\s+)?(?:failing\s+that|if\s+not))"
ELSE = re.compile(rf"[\s,;]+{OR}[\s,:]+(?:sign\s+)?", re.I)
PLACEHOLDER = re.compile(r"[\W_]*(?:(?:(?:your|my|the|a) )?(?:reason|words)|why|text)?(?: here)?[\W_]*", re.I)


def subject_of(words: str) -> str:
    """Remove words such as "for the" from before a name or number."""
    return LEAD_IN.sub("", f"{words} ", count=1).strip(" ?")


def own_words(text: str) -> str:
    """Return words that others will read, or nothing for a placeholder. A token would lend them the writer's power."""
    text = without_token(text)
    return "" if len(text) < 40 and PLACEHOLDER.fullmatch(text) else text


class Game(Argument):
    """A game's number. Before a reason or a count, a reply about one game may leave it out."""

    pattern, lead_in, question = GAME, " game ", "Say which game: reply with its number, or put that first."
    LEADING = re.compile(r"(game\s*#?|#)?\s*([a-z0-9-]*\d[a-z0-9]*)\b[\s:,.;–—-]*(.*)", re.I | re.S)
    QUANTITY = re.compile(
        r"(?:games?|min\w*|ac|cards?|shifts?|is|was|seems|of|times?|players?|goals?|injur\w+|in a row)\b", re.I
    )

    def __init__(self, label: str = "game", in_thread: bool = True, strict: bool = False) -> None:
        """With `strict`, a reply about one game can name another only with the word "game"."""
        self.label, self.optional, self.may_be_absent, self.strict = label, False, in_thread, strict

    def read(self, at: Cursor) -> model.Game | None:
        thread, typed = at.call.game if self.may_be_absent else None, self.LEADING.fullmatch(at.text)
        if not typed:
            return thread
        label, number, rest = typed.groups()
        named = games.by_number(at.call.app.db, number)
        if thread and not label and named != thread:
            if not self._names_a_game(at, named, rest):
                return thread
            if self.strict:
                raise Refusal(f'This thread is about game {thread.number}. For another, write "game {number}".')
        if not named:
            raise Refusal(f"There is no game {number}.")
        at.text = rest
        return named

    def _names_a_game(self, at: Cursor, named: model.Game | None, rest: str) -> bool:
        """In a reply about one game, neither "DISPUTE 3 games is too many" nor "OVERRULE 3: why" names game 3."""
        if isinstance(at.following, Number):
            return re.match(r"(?:to\s+)?\d", rest, re.I) is not None
        if not isinstance(at.following, Reason):
            return True
        is_relevant = named and named.played and (at.call.is_deputy or at.call.may_see_all(named.teams))
        return bool(is_relevant) and not self.QUANTITY.match(rest)


class Fixture(Argument):
    """A game's number, "next", or "vs Boston". The value lists the games that fit, soonest first."""

    label, question = "[game]", "Say which game: reply with its number."
    pattern = rf"(?:for\s+)?(?:{GAME}|(?:(?:my|the)\s+)?next(?:\s+game)?|(?:vs\.?|against|at)\s+[\w .]{{2,30}})"

    def read(self, at: Cursor) -> list[model.Game] | None:
        if not (words := at.take_words()):
            return None
        app, name = at.call.app, subject_of(words)
        own = [game for team in at.call.teams for game in SeasonView(app).unplayed(team)]
        own.sort(key=lambda game: outlook.is_overdue(app, game))
        in_own_series = (game for game in own if game.series and game.number.endswith(f"-{name}"))
        if game := next(in_own_series, None) or games.by_number(app.db, name):
            return [game]
        if name.isdecimal():
            own, fault = [], f"There is no game {name}."
        elif re.fullmatch(r"(?i)(?:next(?:\s+game)?)?", name):
            own, fault = own[:1], "You have no game to come. Give a game's number."
        else:
            other = at.call.directory.team(name)
            own, fault = [g for g in own if other.code in g.teams], f"You have no game to come against {other.name}."
        if not own:
            raise Refusal(fault)
        return own


class Team(Argument):
    """A team's code or name. The value is its code."""

    label, pattern, question = "team", NAME, "Say which team: reply with its name."

    def read(self, at: Cursor) -> object:
        directory = at.call.directory
        if not at.following:
            name = subject_of(at.take_words())
            return directory.team(name).code if name else None
        at.take(r"[\s-]*(?:(?:by|vs?\.?|and)\s+)?")
        word = r"[^\s-]+" if isinstance(at.following, Team) else r"\S+"  # as in "SERIES SEA-POR"
        ends = [found.end() for found in re.finditer(word, re.split(r"[:,;\n]", at.text[:200])[0])][:5]
        if not ends:
            return None
        end = next((end for end in reversed(ends) if len(directory.teams_called(at.text[:end])) == 1), ends[0])
        name, at.text = at.text[:end], re.sub(r"^[\s:,;]*(?:[-–—]+(?!\d))?\s*", "", at.text[end:])
        return directory.team(name).code


class Player(Argument):
    """One player. After a game, he is looked for in that game's two teams. With `or_nobody`, NOBODY gives False."""

    label, pattern, question = "player", NAME, "Say which player: reply with his name."

    def __init__(self, label: str = "player", or_nobody: bool = False) -> None:
        super().__init__(label)
        self.or_nobody = or_nobody

    def read(self, at: Cursor) -> model.Player | bool | None:
        if self.or_nobody and at.take(NOBODY):
            return False
        call, name = at.call, re.sub(r"(?i)^for\s+", "", at.take_words().strip("[]"))
        if not name:
            return None
        if at.following and not at.text and not call.directory.fits(name, typed=True):
            raise Malformed  # nothing shows where the name ends
        game = next((value for value in at.values if isinstance(value, model.Game)), None)
        if not game:
            return call.directory.player(name)
        whole = call.app.directory(game.biweek)
        sides = sides_of(call, game)
        aliases = {text: player for text, player in whole.aliases.items() if player in sides}
        try:
            return Directory(whole.teams.values(), map(whole.players.__getitem__, sides), aliases).player(name)
        except UnknownName as error:
            raise UnknownName(f"Among the two teams of game {game.number}: {error}", name, error.choices) from None


def sides_of(call: Call, game: model.Game) -> dict[int, str]:
    """Return the team of each player who dressed for the game, or was on either roster."""
    whole = call.app.directory(game.biweek)
    sides = {player.id: team for team in game.teams for player in whole.roster(team)}
    return sides | {each.player.id: each.team for each in results.appearances(call.app.db, game, whole.players)}


class Players(Argument):
    """One player, or several with commas or "and" between them. A surname is looked for in the sender's team first."""

    label, pattern, question = "player", NAME, Player.question

    def read(self, at: Cursor) -> object:
        names = at.take_words().rstrip("?")
        return self.players(at.call, names, next(iter(at.call.teams), None)) if names else None

    @staticmethod
    def players(call: Call, text: str, team: str | None) -> list[model.Player]:
        try:
            return [call.directory.player(text, team)]
        except Refusal:
            names = [name for name in re.split(r"\s*(?:[,;&+]|\band\b)\s*", text, flags=re.I) if name]
            if len(names) < 2:
                raise
            return list(dict.fromkeys(call.directory.player(name, team) for name in names))


class RankedPlayers(Players):
    """Free agents. The value is a list of claims: "A and B" is two, and "A or B" is one with two choices."""

    label, pattern = "player [OR player...]", rf"{NAME}(?:\s+{OR},?\s+{NAME}){{0,8}}"

    def read(self, at: Cursor) -> object:
        parts = ELSE.split(at.take_words())
        if len(parts) > 1 and any(re.search(r"[&+]|\band\b", part, re.I) for part in parts):
            raise Refusal("A ranked claim gets one player. For two, send two lines like this: SIGN player OR player")
        named = list(dict.fromkeys(p for part in parts if part for p in self.players(at.call, part, FREE_AGENT)))
        return ([named] if len(parts) > 1 else [[player] for player in named]) or None


class Number(Argument):
    """A whole number. `before` and `unit` are patterns for the words that may stand around it."""

    start, question = r"[\s,:]+(?:(?:for|by)\s+)?\d", "Say how many: reply with the number."
    UNITS = r"[\s-]*(?:games?|points?|pts?|days?|(?:bi)?weeks?|seasons?)\b"

    def __init__(self, label: str, unit: str = "", before: str = "for|by|to", within: range = range(1, 1000)) -> None:
        super().__init__(label)
        self.within = within
        digits = r"(\d{1,9})(?![.,]?\d|[^\W_])" + (rf"(?:[\s-]*(?:{unit})\b)?" if unit else "")
        self.pattern = rf"(?:(?:{before})\s*)?#?(?:{digits}){'?' * self.optional}"

    def read(self, at: Cursor) -> int | None:
        at.take(re.escape(at.call.app.rules.period_name))
        found = at.take(self.pattern)
        if not (found and found[1]):
            if at.text:
                raise Malformed
            return None
        if int(found[1]) not in self.within or re.match(self.UNITS, at.text, re.I):
            raise Malformed
        return int(found[1])


class Score(Argument):
    label, pattern = "visitor-home [OT|SO]", r"\d+\s*[-–]\s*\d+.*"
    DECIDED: Mapping[str, Decided] = {"": "regulation", "OT": "overtime", "SO": "shootout"}

    def read(self, at: Cursor) -> tuple[int, int, Decided] | None:
        found = at.take(r"(\d{1,2})\s*[-–]\s*(\d{1,2})(?!\d)[\s,(]*(OT|SO)?\)?")
        return (int(found[1]), int(found[2]), self.DECIDED[(found[3] or "").upper()]) if found else None


class Choice(Argument):
    """One of the label's words, which is the value. `spellings` gives patterns for them, by default the words."""

    def __init__(self, label: str, **spellings: str) -> None:
        super().__init__(label)
        self.spellings = spellings or {word: word for word in label.strip("[]").split("|")}
        self.pattern = "|".join(self.spellings.values())
        self.start = rf"[\s:=,]+(?:{self.pattern})$"

    def read(self, at: Cursor) -> str | None:
        found = (word for word, typed in self.spellings.items() if at.take(rf"[\s=(\[-]*(?:{typed})(?![\w.@+-])[)\]]?"))
        return next(found, None)


class Items(Argument):
    """The numbers of one or more inbox items, each with one of the given outcomes."""

    label, pattern, question = "id", r"(?:items?\s*)?#?\d+", "Say which item: reply with its number."

    def __init__(self, *outcomes: str, label: str = "id") -> None:
        super().__init__(label)
        self.outcomes = outcomes

    def read(self, at: Cursor) -> list[inbox.Item] | None:
        typed = at.take(r"(?:items?\s*)?(?:#?\d{1,9}\b(?:\s*(?:,|\band\b)\s*(?=#?\d))?)+")
        return [self.item(at.call, int(n)) for n in dict.fromkeys(re.findall(r"\d+", typed[0]))] if typed else None

    def item(self, call: Call, number: int) -> inbox.Item:
        item = inbox.item(call.app.db, number)
        if call.is_deputy and not (item and held.is_for_deputy(call.app, item)):
            raise Refusal(f"Only the commissioner can decide item {number}.")
        if not item:
            raise Refusal(f"There is no item {number}.")
        if item.outcome not in self.outcomes or item.kind == "command":
            raise Refusal(f"Item {number} is not held. It is {item.outcome}: {item.reason}")
        return item


class Day(Argument):
    """The words of a date, or of a number of days. If the label offers NONE, that gives False."""

    pattern, question = f"{typed_day.SHAPE}|none", "Say which day: reply with the date."

    def read(self, at: Cursor) -> str | bool | None:
        if "NONE" in self.label and at.take(NOBODY):
            return False
        return at.take_words() or None


class Mailboxes(NamedTuple):
    addresses: tuple[str, ...]
    name: str = ""


class Addresses(Argument):
    """Mail addresses, perhaps after a person's name. NONE gives none, and with `or_team` a team gives its owner's."""

    pattern = rf"[^@]+@.*|{NOBODY}"
    NAMED = re.compile(r'"?([A-Z][^<>@"]*?)"?(?: ?(?=<)|[ ,]+(?=[^\s<]+@))')
    LINK = re.compile(r" ?<mailto:[^<>]*>")  # what Outlook adds to a typed address

    def __init__(self, label: str, or_team: bool = False) -> None:
        super().__init__(label)
        self.or_team, self.pattern = or_team, rf"{NAME}|[^@]+@\S+" if or_team else self.pattern

    def read(self, at: Cursor) -> Mailboxes | None:
        if "NONE" in self.label and at.take(NOBODY):
            return Mailboxes(())
        app, text = at.call.app, at.take_words()
        if not text:
            return None
        if self.or_team and "@" not in text and (owners := app.owners(app.directory().team(text).code)):
            return Mailboxes((owners[0],))
        plain = self.LINK.sub("", text).strip(" .")
        named = self.NAMED.match(plain)
        if named and ((len(named[1].split()) < 2 and "<" not in text) or re.search(r"\b[A-Z]{3,}\b", named[1])):
            # "OWNER SEA REMOVE ann@..." must not make her the owner.
            raise Refusal(f'I do not know "{named[1]}" here. If it is a name, write: Pat Roe <pat@example.org>')
        try:
            found = cells.addresses(plain[named.end() :] if named else plain)
        except cells.BadCell:
            raise Refusal(f'"{text}" is not a mail address. Write it like ann@example.org.') from None
        if own := {app.settings.address, app.settings.list_address} & set(found):
            raise Refusal(f"{own.pop()} is the bot's or the list's own address.")
        return Mailboxes(found, named[1].strip() if named else "")


class Reason(Argument):
    """The rest of the line, which others will read. It is required unless there is a default."""

    start, lead_in, question = ":", ": ", "Give a reason, which others will read."
    is_reason = is_verbatim = True

    def __init__(self, label: str = "reason", default: str | None = None) -> None:
        self.label, self.default = label, default
        self.optional = self.may_be_absent = default is not None

    def read(self, at: Cursor) -> str | None:
        text, at.text = at.text.lstrip(PUNCTUATION), ""
        return privacy.without_filed_codes(at.call.app, own_words(text)) or self.default


class Text(Argument):
    """Words that the handler interprets, up to the next argument. `pattern` only tells the command from a sentence."""

    def __init__(self, label: str, pattern: str = ANYTHING, start: str = "", is_verbatim: bool = False) -> None:
        super().__init__(label)
        self.pattern, self.start, self.is_verbatim = pattern, start, is_verbatim

    def read(self, at: Cursor) -> str | None:
        if self.start:
            return at.take_words() if at.take(self.start) else None
        return at.take_words() or None


class Message(Argument):
    """The commissioner's words, with their line breaks."""

    label, is_verbatim = "text", True

    def read(self, at: Cursor) -> str | None:
        return own_words(at.take_words()) or None
