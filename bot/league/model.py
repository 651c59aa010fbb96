"""The league's basic values: teams, players, games and boxscores."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple

FREE_AGENT = "FA"
SECONDS_PER_AC = 40
FORWARD_POSITIONS = frozenset({"C", "LW", "RW"})
DEFENSE_POSITIONS = frozenset({"D", "LD", "RD"})

Decided = Literal["regulation", "overtime", "shootout"]


@dataclass(frozen=True)
class Team:
    code: str
    city: str
    nickname: str
    emails: tuple[str, ...] = ()
    owner: str = ""
    conference: str = ""
    division: str = ""

    @property
    def name(self) -> str:
        return f"{self.city} {self.nickname}"


@dataclass(frozen=True)
class Player:
    """A player as he stood when some biweek opened."""

    id: int
    name: str
    team: str
    positions: tuple[str, ...]
    gp: int
    gi: int = 0
    offense: int | None = None
    point: int | None = None  # stars of his POINT rating; None where the rosters give no ratings
    counts_as: str | None = None  # "F" or "D", where the commissioner has placed a two-way player

    @property
    def is_goalie(self) -> bool:
        return "G" in self.positions

    @property
    def is_forward(self) -> bool:
        return not FORWARD_POSITIONS.isdisjoint(self.positions)

    @property
    def is_defenseman(self) -> bool:
        return not DEFENSE_POSITIONS.isdisjoint(self.positions)


class Appearance(NamedTuple):
    """One row of a boxscore. A season has 35,000, and a tuple is several times quicker to make than a dataclass."""

    team: str  # whom he dressed for, which need not be the team that owns him
    player: Player
    seconds: int  # 40 for each AC, where the boxscore gives AC
    ac: int | None = None
    goals: int | None = None  # this and the figures below are None where the boxscore leaves them unknown
    assists: int | None = None
    penalty_minutes: int | None = None
    shots: int | None = None
    plus_minus: int | None = None
    shots_against: int | None = None
    goals_against: int | None = None
    time_is_assumed: bool = False  # a goalie's share of the game, where the boxscore gives him no time


def marks(appearances: Iterable[Appearance]) -> dict[int, object]:
    """Return what tells each player's game from his other games: his time or, without that, his figures."""
    return {a.player.id: a.seconds or (a.goals or 0, a.assists, a.penalty_minutes, a.shots) for a in appearances}


@dataclass(frozen=True)
class Boxscore:
    visitor: str
    home: str
    visitor_goals: int
    home_goals: int
    decided: Decided
    appearances: tuple[Appearance, ...]
    dates: tuple[date, ...] = ()  # two where day and month could be either way round, month first
    span: tuple[int, int] = (1, 1)  # first and last line that belong to it, counted from 1

    @property
    def is_timed(self) -> bool:
        """Return False only in a league without injuries, whose boxscores need give no AC or minutes."""
        return any(row.seconds for row in self.appearances if not row.player.is_goalie)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the boxscore's content, not its layout. It is stored, so its recipe must not change."""
        rows: list[object] = [*sorted((a.team, a.player.id, a.seconds, a.goals or 0) for a in self.appearances)]
        if not self.is_timed:  # then two games may differ in nothing else
            rows += [self.dates, *sorted(marks(self.appearances).items())]
        facts = (self.visitor, self.home, self.visitor_goals, self.home_goals, self.decided, rows)
        return hashlib.sha256(repr(facts).encode()).hexdigest()


@dataclass(frozen=True)
class Scoring:
    win: int = 2
    tie: int = 1
    overtime_loss: int = 1
    overtime_win: int | None = None  # otherwise as much as any win


@dataclass(frozen=True)
class Game:
    """A scheduled game, with its score once it has one."""

    id: int
    number: str
    biweek: int | None  # None in the playoffs
    visitor: str
    home: str
    play: int  # this playing of it; a voided game is played again under a new id and key
    day: date | None = None
    series: int | None = None
    result: int | None = None
    visitor_goals: int | None = None
    home_goals: int | None = None
    decided: Decided | None = None
    forfeited_by: str | None = None  # once published. The score is then 0-0, and there may be no result
    scoring: Scoring | None = None  # the points that it was worth when it was published

    @property
    def teams(self) -> tuple[str, str]:
        return self.visitor, self.home

    @property
    def played(self) -> bool:
        return self.result is not None or self.forfeited_by is not None

    @property
    def winner(self) -> str | None:
        if self.forfeited_by:
            return self.opponent(self.forfeited_by)
        if self.visitor_goals is None or self.home_goals is None or self.visitor_goals == self.home_goals:
            return None
        return self.visitor if self.visitor_goals > self.home_goals else self.home

    def opponent(self, team: str) -> str:
        return self.home if team == self.visitor else self.visitor


@dataclass(frozen=True)
class Violation:
    rule: str
    team: str
    player: Player | None  # None for a whole line-up
    detail: str  # a whole sentence
