"""The leader boards. A statistic that no boxscore gave has no board."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from bot.league.standings import decimal_text, percentage_text
from bot.league.statistics import Totals

QUALIFYING_SHARE = 3  # a rate needs a third of the busiest goalie's games


@dataclass(frozen=True)
class Leader:
    rank: int
    name: str
    team: str
    games: int
    figure: str


@dataclass(frozen=True)
class Board:
    title: str
    for_goalies: bool
    least_games: int
    leaders: list[Leader]
    more: int = field(repr=False)  # the players who are level with the last one listed, and did not fit

    @property
    def firsts(self) -> list[Leader]:
        return [leader for leader in self.leaders if leader.rank == 1]

    @property
    def more_firsts(self) -> int:
        return self.more if self.leaders[-1].rank == 1 else 0


@dataclass(frozen=True)
class _Contest:
    title: str
    statistic: str
    for_goalies: bool = False
    text: Callable[[Any], str] = str
    is_rate: bool = False
    lowest_wins: bool = False


def signed(figure: int) -> str:
    return f"{figure:+}" if figure else "0"


def average_text(average: Fraction) -> str:
    return decimal_text(average, 2)


CONTESTS = (
    _Contest("Points", "points"),
    _Contest("Goals", "goals"),
    _Contest("Assists", "assists"),
    _Contest("Plus-minus", "plus_minus", text=signed),
    _Contest("Shots", "shots"),
    _Contest("Penalty minutes", "penalty_minutes"),
    _Contest("Save percentage", "save_percentage", True, percentage_text, is_rate=True),
    _Contest("Goals-against average", "goals_against_average", True, average_text, is_rate=True, lowest_wins=True),
    _Contest("Shutouts", "shutouts", True),
    _Contest("Games in goal", "games", True),
)
MAIN = ("Points", "Goals", "Save percentage", "Goals-against average")


def _board(contest: _Contest, everyone: Collection[Totals], places: int) -> Board:
    eligible = [totals for totals in everyone if totals.player.is_goalie == contest.for_goalies]
    least = -(-max((totals.games for totals in eligible), default=1) // QUALIFYING_SHARE) if contest.is_rate else 1
    entries = [
        (figure, totals)
        for totals in eligible
        if (figure := getattr(totals, contest.statistic)) is not None
        and (totals.games >= least if contest.is_rate else figure > 0)
    ]
    entries.sort(key=lambda e: (e[0] if contest.lowest_wins else -e[0], e[1].games, e[1].player.name))
    figures = [figure for figure, _ in entries[:places]]
    leaders = [
        Leader(figures.index(figure) + 1, totals.player.name, totals.team, totals.games, contest.text(figure))
        for figure, totals in entries[:places]
    ]
    more = sum(figure == figures[-1] for figure, _ in entries[places:])
    return Board(contest.title, contest.for_goalies, least, leaders, more)


def boards(everyone: Collection[Totals], places: int, contests: Iterable[_Contest] = CONTESTS) -> list[Board]:
    """Make the boards. Players who are level share a rank, and the one with fewer games comes first."""
    return [board for contest in contests if (board := _board(contest, everyone, places)).leaders]


def main_boards(everyone: Collection[Totals], places: int = 5) -> list[Board]:
    """Make the few boards that a newsletter and the front page have room for."""
    return boards(everyone, places, (contest for contest in CONTESTS if contest.title in MAIN))
