"""Everything there is to know about a game. Players are named by seat, counted from 0 to the left.

These fields are the saved format: see saved.py before changing one.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from bot.hall_of_famer.rules.cards import PACK
from bot.hall_of_famer.rules.dice import Dice

FEWEST_SEATS, MOST_SEATS = 4, 8
SEASONS = 7
STATS = ("checking", "fighting", "scoring", "passing", "defence", "penalty")
CONFERENCES = ("West", "East")
FIRST_ROUND, CONFERENCE_FINAL, CUP_FINAL = 1, 2, 3

Phase = Literal["teams", "offseason", "training", "playoffs", "over"]
Honour = Literal["cup", "gold", "karpotsov", "dar", "ferguson"]


@dataclass(slots=True)
class Summer:
    """What one off-season has brought a player."""

    opened: list[int] = field(default_factory=list)  # a record only: the cards themselves are kept or discarded
    turn_over: bool = False
    pts_done: bool = False
    tpe: int = 0


@dataclass(slots=True)
class Player:
    name: str
    team: str = ""
    conference: str = ""
    stats: dict[str, int] = field(default_factory=lambda: dict.fromkeys(STATS, 1))
    unopened: list[int] = field(default_factory=list)  # face down, also to their holder
    kept: list[int] = field(default_factory=list)  # 7s and kings
    summer: Summer = field(default_factory=Summer)
    honours: list[Honour] = field(default_factory=list)

    def room(self, stat: str, cap: int) -> int:
        return max(0, cap - self.stats[stat])

    def total_room(self, cap: int) -> int:
        return sum(cap - dice for dice in self.stats.values() if dice < cap)


@dataclass(slots=True)
class Line:
    """A row of the standings."""

    seat: int
    goals: int
    assists: int
    plus_minus: int
    pim: int
    depth: int

    @property
    def points(self) -> int:
        return self.goals + self.assists

    @property
    def score(self) -> int:
        return self.goals + self.assists + self.plus_minus + self.depth


@dataclass(slots=True)
class Side:
    seat: int
    hand: list[int] = field(default_factory=list)
    chosen: int | None = None  # stays in the hand until both sides show
    drawn: int | None = None  # taken by a test sim, until a card is given back
    wins: int = 0


@dataclass(slots=True)
class Series:
    round: int
    conference: str  # empty for the Cup final
    sides: list[Side]  # home first; alone for a bye
    deck: list[int] = field(default_factory=lambda: list(PACK))  # in no order: cards are drawn from it blind
    shown: list[int] = field(default_factory=list)
    hand_changes: int = 0
    winner: int | None = None

    @property
    def seats(self) -> list[int]:
        return [side.seat for side in self.sides]

    @property
    def wins(self) -> list[int]:
        return [side.wins for side in self.sides]

    @property
    def matches(self) -> int:
        return len(self.shown) // 2

    def facing(self, seat: int) -> tuple[Side, Side]:
        """Return this player's side, and then the opponent's."""
        home, visitor = self.sides
        return (home, visitor) if home.seat == seat else (visitor, home)


@dataclass(slots=True)
class Event:
    """One item of news. templates/hof/news.txt has the words for each kind."""

    season: int
    kind: str
    facts: dict[str, Any]
    secret_of: int | None = None


@dataclass(slots=True)
class Game:
    dice: Dice
    players: list[Player]
    phase: Phase = "teams"
    season: int = 0
    cap: int = 5
    starter: int = 0  # who picks first, and then who begins this off-season
    turn: int = 0
    gold_taken: bool = False
    deck: list[int] = field(default_factory=lambda: list(PACK))
    discards: list[int] = field(default_factory=list)
    # These two stay on show through the next off-season.
    standings: list[Line] = field(default_factory=list)
    bracket: list[Series] = field(default_factory=list)
    folded: bool = False
    winner: int | None = None
    news: list[Event] = field(default_factory=list)

    @property
    def seasons_completed(self) -> int:
        return self.season if self.phase == "over" and not self.folded else max(0, self.season - 1)

    @property
    def standings_season(self) -> int:
        return self.season if self.phase == "playoffs" else self.seasons_completed

    def round_from(self, seat: int) -> list[int]:
        return [(seat + step) % len(self.players) for step in range(len(self.players))]

    def series_of(self, seat: int) -> Series | None:
        """Return the series that this player is in now."""
        for series in reversed(self.bracket):
            if series.winner is None and seat in series.seats:
                return series
        return None

    def announce(self, kind: str, **facts: object) -> None:
        self.news.append(Event(self.season, kind, facts))

    def tell(self, listener: int, kind: str, **facts: object) -> None:
        self.news.append(Event(self.season, kind, facts, listener))
