"""A line sheet: who plays where and when. It holds only what its owner wrote down, which may be a part."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

from bot.league.model import DEFENSE_POSITIONS, Player

PERIODS = (1, 2, 3)
OVERTIME = 4
SHIFTS_A_PERIOD = 10
FULL_LINE_UP = 18


class Situation(Enum):
    EVEN = "even strength"
    POWER_PLAY = "PP"
    SHORT_HANDED = "SH"
    FOUR_ON_FOUR = "4-on-4"
    THREE_ON_THREE = "3-on-3"


def side_of(position: str) -> str:
    return "D" if position in DEFENSE_POSITIONS else "G" if position == "G" else "F"


def period_name(period: int) -> str:
    return "overtime" if period == OVERTIME else f"period {period}"


@dataclass(frozen=True)
class Spot:
    player: Player
    position: str  # a roster position, or W for either wing, or F for any forward position

    @property
    def side(self) -> str:
        return side_of(self.position)


@dataclass(frozen=True)
class Group:
    """A line, a pair, a special unit or the goalies."""

    name: str
    spots: tuple[Spot, ...]
    situation: Situation = Situation.EVEN


@dataclass(frozen=True)
class Shift:
    period: int
    number: int
    spots: tuple[Spot, ...]  # its forwards, its defensemen or both
    situation: Situation = Situation.EVEN


@dataclass(frozen=True)
class LineSheet:
    team: str
    lines: tuple[Group, ...] = ()  # and pairs
    shifts: tuple[Shift, ...] = ()  # in the order of play
    units: tuple[Group, ...] = ()
    goalies: tuple[Player, ...] = ()
    extras: tuple[Player, ...] = ()  # said to be dressed, whether or not they are used
    shot_order: tuple[Player, ...] = ()  # may list players who are not dressed
    title: str = field(default="", compare=False)  # the words that may say which game it is for
    assumed: tuple[str, ...] = field(default=(), compare=False)  # what the reader took for granted, as sentences

    @cached_property
    def dressed(self) -> tuple[Player, ...]:
        places: tuple[Group | Shift, ...] = (*self.lines, *self.shifts, *self.units)
        used = [spot.player for place in places for spot in place.spots]
        return tuple(dict.fromkeys([*used, *self.extras, *self.goalies]))

    @cached_property
    def skaters(self) -> tuple[Player, ...]:
        return tuple(player for player in self.dressed if not player.is_goalie)

    @property
    def complete(self) -> bool:
        """Return whether the sheet shows every skater: it fills all the shifts, or names as many as may dress."""
        return len(self.skaters) >= FULL_LINE_UP or not (self.blanks("F") or self.blanks("D"))

    @cached_property
    def main_positions(self) -> dict[int, str]:
        """Map ids to F or D by shifts, then lines, card and units. A two-way player used evenly is left out."""
        tallies = [
            Counter((spot.player.id, spot.side) for place in places for spot in place.spots)
            for places in (self.shifts, self.lines)
        ]
        on_units = Counter((spot.player.id, spot.side) for unit in self.units for spot in unit.spots)
        main = {}
        for player in self.skaters:
            # His card comes before his units, or a forward who only plays the point would be a defenseman.
            up, back = (
                (*(tally[player.id, side] for tally in tallies), carded, on_units[player.id, side])
                for side, carded in (("F", player.is_forward), ("D", player.is_defenseman))
            )
            if up != back:
                main[player.id] = "F" if up > back else "D"
        return main

    def blanks(self, side: str) -> list[tuple[int, int]]:
        """List the regulation shifts, as (period, number), that have no forwards (F) or no defensemen (D)."""
        given = {(shift.period, shift.number) for shift in self.shifts for spot in shift.spots if spot.side == side}
        every = [(period, number) for period in PERIODS for number in range(1, SHIFTS_A_PERIOD + 1)]
        return [shift for shift in every if shift not in given]

    def shifts_of(self, player: Player, period: int) -> list[int]:
        return [
            shift.number
            for shift in self.shifts
            if shift.period == period and any(spot.player == player for spot in shift.spots)
        ]

    def turns(self, period: int) -> dict[str, list[str]] | None:
        """Return which line and pair takes each shift, with - for none. Return None if a shift has other players."""
        keys = {tuple(s for s in g.spots if s.side == side): g.name.split()[-1] for g in self.lines for side in "FD"}
        keys[()] = "-"
        by_number = {shift.number: shift.spots for shift in self.shifts if shift.period == period}
        numbers = range(1, max(by_number, default=0) + 1)
        found = {}
        for side, noun in (("F", "lines"), ("D", "pairs")):
            turns = [tuple(spot for spot in by_number.get(number, ()) if spot.side == side) for number in numbers]
            if not all(turn in keys for turn in turns):
                return None
            if any(turns):
                found[noun] = [keys[turn] for turn in turns]
        return found
