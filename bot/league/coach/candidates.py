"""The players who could dress, and how much each is wanted."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.league.line_sheet import LineSheet, Spot, side_of
from bot.league.model import Player
from bot.league.usage import CARDED

POSITIONS = ("LW", "C", "RW", "LD", "RD")

# What speaks for a line-up, weightiest first. A player's merit adds less than 1.
DUTY = 20_000
STEADY_LINES = 2_000  # nobody has to change position during the game
GAME_SAVED = 100
KEPT_FROM_LAST_SHEET = 10
USUAL_LINE_UP = 3


@dataclass(frozen=True)
class Candidate:
    """A player of the team who is not injured or suspended."""

    player: Player
    at_limit: bool = False  # so he can only be the backup goalie
    save: int | None = None  # his games left, if they are so few that he should play only when needed
    duty_slack: int | None = None  # for a signing who still owes games: how many he can afford to miss
    seconds: float = 0  # his usual ice time
    is_back: bool = False  # he was out when the last sheet was made, which is thus no choice against him

    @property
    def need(self) -> float:
        """How much the team needs this player to dress."""
        return 0 if self.duty_slack is None else DUTY * (1 + 1 / (1 + max(0, self.duty_slack)))

    @property
    def cost(self) -> float:
        """What it costs the team for this player to use a game."""
        return 0 if self.save is None else GAME_SAVED * (1 + 1 / (1 + self.save))


def merits(candidates: Sequence[Candidate]) -> dict[Player, float]:
    """Rate the players from 0 to 1, best first: by Offense rating, then ice time, then NHL games."""
    ranked = sorted(candidates, key=lambda c: (-(c.player.offense or 0), -c.seconds, -c.player.gp))
    return {candidate.player: 1 - rank / len(ranked) for rank, candidate in enumerate(ranked)}


def positions_of(player: Player) -> list[str]:
    return [position for position in POSITIONS if not CARDED[position].isdisjoint(player.positions)]


def counted_side(player: Player, position: str) -> str:
    """Return F or D, for a player who mainly plays this position."""
    return (player.counts_as if player.is_forward and player.is_defenseman else None) or side_of(position)


def depth_chart(sheet: LineSheet) -> dict[str, list[Player]]:
    """Return who plays each position on a sheet, first line first."""
    rows = [place.spots for place in sheet.lines] + [shift.spots for shift in sheet.shifts]
    chart: dict[str, dict[Player, None]] = {position: {} for position in POSITIONS}
    for spots in rows:
        for position, player in exact_positions(spots).items():
            chart[position][player] = None
    return {position: list(players) for position, players in chart.items()}


def exact_positions(spots: Sequence[Spot]) -> dict[str, Player]:
    """Give each player whom a sheet lists only as W, F or D one of the free positions, from left to right."""
    exact = {spot.position: spot.player for spot in spots if spot.position in POSITIONS}
    for spot in (spot for spot in spots if spot.position not in POSITIONS):
        free = (position for position in POSITIONS if position in CARDED[spot.position] and position not in exact)
        if position := next(free, None):
            exact[position] = spot.player
    return exact
