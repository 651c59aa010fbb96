"""Who is giving a command, and what came with it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.app.core import App
from bot.app.incoming import Incoming
from bot.app.newsletter.publishing import StaleDraft
from bot.app.services import deputy
from bot.app.services.undo import Step
from bot.errors import Refusal
from bot.formats.names import Directory
from bot.league.model import Game
from bot.mail.parts import Attachment
from bot.store import games
from bot.store.newsletters import NOTHING_SINCE, SinceDraft

NO_TOKEN = "This waits for your YES, as it was no reply to a fresh mail of mine."


class NeedsYes(Exception):
    """The command is valid, but acts only once its sender has confirmed it."""

    def __init__(self, lines: str | list[str], question: str) -> None:
        super().__init__(question)
        self.lines = [lines] if isinstance(lines, str) else lines


class NeedsTeam(Refusal):
    """The sender owns no team or several, and has not said which one the command is for."""


@dataclass
class Call:
    app: App
    sender: str
    teams: tuple[str, ...] = ()  # the sender's, or the one named after FOR
    is_commissioner: bool = False
    confirmed: bool = False  # by a token, or by being typed at the terminal
    incoming: Incoming | None = None
    attached: tuple[Attachment, ...] = ()
    enclosures: list[Attachment] = field(default_factory=list)
    draft: SinceDraft | StaleDraft = NOTHING_SINCE  # what PUBLISH must leave out, or why it must refuse
    will_publish: bool = False  # a PUBLISH came with this command, and has not acted yet
    imports: bool = False  # an IMPORT came with this command
    step: Step = field(default_factory=Step)
    is_rehearsal: bool = False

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
    def may_publish(self) -> bool:
        return self.is_commissioner or self.sender == deputy.acting_deputy(self.app)

    def may_see_all(self, teams: Iterable[str]) -> bool:
        """Return whether the sender may see these teams' unpublished games, as an owner may see his own."""
        return self.is_commissioner or not set(teams).isdisjoint(self.teams)

    @property
    def directory(self) -> Directory:
        return self.app.directory()

    @property
    def mail_id(self) -> int | None:
        return self.incoming.id if self.incoming else None

    @property
    def game(self) -> Game | None:
        """The game that the mail's thread is about, as it stands now."""
        implied = self.incoming and self.incoming.game
        return games.by_play(self.app.db, implied.play) if implied else None

    @property
    def team(self) -> str:
        """The one team that the command is for."""
        if len(self.teams) != 1:
            raise NeedsTeam
        return self.teams[0]
