"""Who is hurt in a game, and for how long."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from math import gcd

from bot.league import dice
from bot.league.chart import Chart, Column
from bot.league.model import Appearance

GOALIE_SHARE = 6  # a goalie's time counts for a sixth
GOALIE_DIE = 6


@dataclass(frozen=True)
class Entrant:
    team: str
    name: str
    is_goalie: bool
    time: int  # in AC or in seconds; only the proportions matter


@dataclass(frozen=True)
class Inputs:
    """Everything that one ruling depends on."""

    game: str
    key: str
    witness: str
    entrants: tuple[Entrant, ...]
    unit: str  # "AC", "seconds", or "named" where the commissioner named the player
    immune_at: int
    gp: int = 0  # these three are of the player drawn
    gi: int = 0
    column: Column | None = None
    stand_in: bool = False

    @cached_property
    def draw(self) -> tuple[int, int, list[int]]:
        """The index of the entrant drawn, the ticket, and each entrant's last ticket."""
        ends = list(accumulate(tickets(self.entrants)))
        ticket = dice.roll(self.key, "player", ends[-1], self.witness)
        return bisect_left(ends, ticket), ticket, ends


@dataclass(frozen=True)
class Outcome:
    entrant: Entrant
    draw: int
    tickets: int
    first_ticket: int
    last_ticket: int
    roll: int | None  # None where he is immune
    length: int


def entrants_of(appearances: Iterable[Appearance]) -> tuple[tuple[Entrant, ...], str]:
    """Return the players who played, in an order that no layout changes, and the unit of their times."""
    played = [appearance for appearance in appearances if appearance.seconds]
    in_cards = all(appearance.ac is not None for appearance in played)
    entrants = (
        Entrant(a.team, a.player.name, a.player.is_goalie, a.ac if in_cards and a.ac else a.seconds) for a in played
    )
    return tuple(sorted(entrants, key=lambda entrant: (entrant.team, entrant.name))), "AC" if in_cards else "seconds"


def tickets(entrants: Sequence[Entrant]) -> list[int]:
    """Return whole-number weights in lowest terms, so that AC and minutes give the same draw."""
    weights = [entrant.time * (1 if entrant.is_goalie else GOALIE_SHARE) for entrant in entrants]
    common = gcd(*weights)
    return [weight // common for weight in weights]


def drawn(inputs: Inputs) -> Entrant:
    return inputs.entrants[inputs.draw[0]]


def is_immune(gp: int, gi: int, immune_at: int) -> bool:
    """Return whether a skater has too many games to be hurt. This never applies to a goalie."""
    return gp + gi >= immune_at


def with_player(inputs: Inputs, gp: int, gi: int, chart: Chart) -> Inputs:
    """Add what the injury's length depends on, once the player has been drawn."""
    if drawn(inputs).is_goalie or is_immune(gp, gi, inputs.immune_at):
        return replace(inputs, gp=gp, gi=gi)
    return replace(inputs, gp=gp, gi=gi, column=chart.column(gp + gi), stand_in=chart.stand_in)


def decide(inputs: Inputs) -> Outcome:
    index, draw, ends = inputs.draw
    entrant, roll, length = inputs.entrants[index], None, 0
    if entrant.is_goalie:
        roll = length = dice.roll(inputs.key, "goalie", GOALIE_DIE, inputs.witness)
    elif inputs.column and not is_immune(inputs.gp, inputs.gi, inputs.immune_at):
        roll = dice.roll(inputs.key, "chart", inputs.column.sides, inputs.witness)
        length = inputs.column.games_missed(roll)
    return Outcome(entrant, draw, ends[-1], ends[index - 1] + 1 if index else 1, ends[index], roll, length)
