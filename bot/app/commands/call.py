"""Who is giving a command, and the look-ups that commands share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.app.core import App
from bot.app.incoming import Incoming
from bot.app.newsletter.publishing import StaleDraft
from bot.app.questions import BLANK
from bot.app.services import deputy
from bot.errors import Refusal, UnknownName
from bot.formats.commands import Command
from bot.formats.names import Directory
from bot.league.model import Game, Player
from bot.mail.parts import Attachment
from bot.store import games, results, rulings
from bot.store.newsletters import NOTHING_SINCE, SinceDraft
from bot.store.rulings import Ruling

LEADING_GAME = re.compile(
    r"(?P<label>game\s*#?|#)?\s*(?P<number>[A-Za-z0-9-]*\d[A-Za-z0-9]*)\b[\s:,.;–—-]*(?P<rest>.*)", re.I
)
QUANTITY = re.compile(
    r"(?:games?|min\w*|ac|cards?|shifts?|is|was|seems|of|times?|players?|goals?|injur\w+|in a row)\b", re.I
)
NO_TOKEN = "This waits for your YES, as it was no reply to a fresh mail of mine."


class NeedsYes(Exception):
    """The command is sound, but acts only once its sender has confirmed it."""

    def __init__(self, line: str, question: str) -> None:
        super().__init__(question)
        self.line = line


class NeedsWord(Refusal):
    """The command lacks one name or number, which a reply may give.

    `line` has a BLANK in its place, and may start with "{verb}" for the command's own.
    """

    def __init__(self, line: str, question: str, choices: Sequence[str] = ()) -> None:
        super().__init__(question)
        self.line, self.choices = line, choices


@dataclass
class Call:
    app: App
    sender: str
    teams: tuple[str, ...] = ()
    is_commissioner: bool = False
    confirmed: bool = False  # by a token, or by being typed at the terminal
    incoming: Incoming | None = None
    attached: tuple[Attachment, ...] = ()
    enclosures: list[Attachment] = field(default_factory=list)
    draft: SinceDraft | StaleDraft = NOTHING_SINCE  # what PUBLISH must leave out, or why it must refuse
    verbs: set[str] = field(default_factory=set)  # all that came together; PUBLISH leaves once it has acted

    @classmethod
    def of(cls, incoming: Incoming) -> "Call":
        has_token = bool(incoming.token and incoming.token.live)
        return cls(
            incoming.app,
            incoming.mail.sender,
            incoming.teams,
            is_commissioner=incoming.from_commissioner,
            confirmed=incoming.from_an_official and has_token,
            incoming=incoming,
            attached=incoming.mail.files,
            enclosures=incoming.enclosures,
        )

    @property
    def is_deputy(self) -> bool:
        return not self.is_commissioner and self.sender == self.app.deputy

    @property
    def holds_office(self) -> bool:
        return self.is_commissioner or self.is_deputy

    @property
    def may_publish(self) -> bool:
        return self.is_commissioner or self.sender == deputy.acting_deputy(self.app)

    @property
    def directory(self) -> Directory:
        return self.app.directory()

    @property
    def game(self) -> Game | None:
        """The game that the mail's thread is about, as it stands now."""
        implied = self.incoming and self.incoming.game
        return games.by_play(self.app.db, implied.play) if implied else None

    def usage(self, command: Command) -> Refusal:
        return Refusal(f"I could not follow that. It goes like this: {self.app.grammar[command.verb].usage}")

    def team(self, command: Command) -> str:
        if len(self.teams) != 1:
            example = f"FOR {(*self.teams, 'team')[0]} {command.verb} ..."
            question = f"Say which team this is for: reply with its name, or write {example}"
            raise NeedsWord(f"FOR {BLANK} {command.in_full}", question, self.teams)
        return self.teams[0]

    def team_and_rest(self, text: str) -> tuple[str, str]:
        """The longest name of a team that opens the text. It ends at a colon, a comma or the end of the line."""
        words = list(re.finditer(r"[^\s:,;]+", re.split(r"[:,;\n]", text[:200])[0]))
        for word in reversed(words[:5]):
            name = text[: word.end()]
            if word[0].strip("-\u2013\u2014") and len(codes := self.directory.teams_called(name)) == 1:
                return min(codes), text[word.end() :].lstrip(" \t\n:,;-\u2013\u2014")
        if not words:
            raise Refusal("Say which team: put its code or name first.")
        return self.directory.team(words[0][0]).code, text[words[0].end() :].lstrip(" \t\n:,;")

    def game_and_rest(self, text: str, implied: bool = True, cannot_be_undone: bool = False) -> tuple[Game, str]:
        """In a reply about one game, "3 games is too many" does not name game 3."""
        in_thread = self.game if implied else None
        typed = LEADING_GAME.fullmatch(text)
        named = typed and games.by_number(self.app.db, typed["number"])
        if typed and named:
            could_be_meant = named.played and (self.holds_office or not set(named.teams).isdisjoint(self.teams))
            is_meant = typed["label"] or named == in_thread or (could_be_meant and not QUANTITY.match(typed["rest"]))
            if cannot_be_undone and in_thread and is_meant and named != in_thread and not typed["label"]:
                raise Refusal(
                    f'This thread is about game {in_thread.number}. For another, write "game {named.number}".'
                )
            if is_meant or not in_thread:
                return named, typed["rest"]
        if in_thread and not (typed and typed["label"]):
            return in_thread, text
        if typed:
            raise Refusal(f"There is no game {typed['number']}.")
        raise NeedsWord(f"{{verb}} game {BLANK} {text}", "Say which game: reply with its number, or put that first.")

    def ruling_of(self, game: Game, may_be_pending: bool = False) -> Ruling:
        ruling = rulings.current(self.app.db, game.play)
        if not ruling and game.forfeited_by:
            raise Refusal(f"Game {game.number} was forfeited, and never played. UNDO takes a forfeit back.")
        if not ruling:
            raise Refusal(f"Game {game.number} has no result yet.")
        if not ruling.player and not may_be_pending:
            if ruling.status != "pending":
                raise Refusal(f"Nobody was injured in game {game.number}.")
            raise Refusal(f"The injury of game {game.number} has not been rolled yet.")
        return ruling

    def player_in(self, game: Game, name: str) -> tuple[Player, str]:
        """One who dressed for that game or was on either roster, and his team in it."""
        whole = self.app.directory(game.biweek)
        sides = {player.id: team for team in game.teams for player in whole.roster(team)}
        sides |= {a.player.id: a.team for a in results.appearances(self.app.db, game, whole.players)}
        aliases = {text: player for text, player in whole.aliases.items() if player in sides}
        try:
            player = Directory(whole.teams.values(), map(whole.players.__getitem__, sides), aliases).player(name)
        except UnknownName as error:
            raise UnknownName(f"Among the two teams of game {game.number}: {error}", name, error.choices) from None
        return player, sides[player.id]

    def players(self, text: str, team: str | None = None) -> list[Player]:
        """One name, or several with commas or "and" between them."""
        try:
            return [self.directory.player(text, team)]
        except Refusal:
            names = [name for name in re.split(r"\s*(?:[,;&+]|\band\b)\s*", text, flags=re.I) if name]
            if len(names) < 2:
                raise
            return list(dict.fromkeys(self.directory.player(name, team) for name in names))
