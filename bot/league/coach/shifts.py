"""Every even-strength shift for the skaters who dress, as near to the owner's last sheet as the rules allow."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from bot.league.coach.choices import Choices
from bot.league.line_sheet import PERIODS, SHIFTS_A_PERIOD, Group, LineSheet, Shift, Spot, side_of
from bot.league.model import Player
from bot.league.usage import CARDED, DEFENSE_SHIFTS, FORWARD_SHIFTS, LAST_COUNTED_SHIFT, MINIMUM_SHIFTS

POSITIONS = ("LW", "C", "RW", "LD", "RD")
NUMBERS = range(1, SHIFTS_A_PERIOD + 1)
SHIFTS = list(product(PERIODS, NUMBERS))
# The line that takes each shift, with three lines or four. The last two shifts leave room to double-shift.
TURNS = {3: "1231231231", 4: "1234123421"}
MOST_LINES = 9  # that a rotation can name with one digit each

Depth = Mapping[str, Sequence[Player]]


class Dresses(NamedTuple):
    player: Player
    position: str  # the main one


class Takes(NamedTuple):
    player: Player
    position: str
    period: int
    number: int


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


def possible_shifts(players: Sequence[Player]) -> list[Takes]:
    return [Takes(p, position, *shift) for p in players for position in positions_of(p) for shift in SHIFTS]


def keep_shift_rules(choices: Choices, players: Sequence[Player]) -> None:
    """State the rules on shifts as limits for the solver. `usage` checks the same rules on a finished sheet."""
    for position, shift in product(POSITIONS, SHIFTS):
        choices.limit((Takes(player, position, *shift) for player in players), 1, 1)
    for player in players:
        _limit_player(choices, player)


def _limit_player(choices: Choices, player: Player) -> None:
    positions = positions_of(player)
    dressed = [Dresses(player, position) for position in positions]

    def takes(periods: Sequence[int], numbers: Sequence[int], sides: str = "FD") -> list[Takes]:
        return [Takes(player, *at) for at in product(positions, periods, numbers) if side_of(at[0]) in sides]

    for period in PERIODS:
        limits = {"F": FORWARD_SHIFTS[period], "D": DEFENSE_SHIFTS[period]}
        allowed = [(limits[counted_side(*dresses)], dresses) for dresses in dressed]
        choices.limit(takes([period], NUMBERS), most=0, less=allowed)
        for number in NUMBERS[:-1]:
            choices.limit(takes([period], [number, number + 1]), most=0, less=[(1, dresses) for dresses in dressed])
    counted = takes(PERIODS, NUMBERS[:LAST_COUNTED_SHIFT])
    choices.limit(counted, least=0, less=[(MINIMUM_SHIFTS, dresses) for dresses in dressed])
    if player.is_forward and player.is_defenseman and not player.counts_as:
        # A two-way player counts on the side where he takes more shifts.
        for side, other in ("FD", "DF"):
            lead = [(1 if side_of(dresses.position) == side else -len(SHIFTS), dresses) for dresses in dressed]
            elsewhere = [(1, shift) for shift in takes(PERIODS, NUMBERS, other)]
            choices.limit(takes(PERIODS, NUMBERS, side), least=0, less=[*lead, *elsewhere])


def new_depth_chart(dressed: Sequence[Dresses], last: LineSheet) -> tuple[Depth, dict[Player, Player]]:
    """Return each position's players, and who stands in for whom. `dressed` comes best first."""
    depth: dict[str, list[Player]] = {}
    stand_ins: dict[Player, Player] = {}
    for position, before in depth_chart(last).items():
        now = [dresses.player for dresses in dressed if dresses.position == position]
        new, gone = [p for p in now if p not in before], [p for p in before if p not in now]
        places = dict(zip(gone, new, strict=False))
        depth[position] = [places.get(p, p) for p in before if p in now or p in places] + new[len(gone) :]
        stand_ins |= places
    return depth, stand_ins


def schedule(depth: Depth, stand_ins: Mapping[Player, Player], last: LineSheet) -> tuple[Shift, ...] | None:
    choices, wishes = Choices(), _wishes(depth, stand_ins, last)
    rank = {Dresses(player, position): at for position in POSITIONS for at, player in enumerate(depth[position])}
    players = [dresses.player for dresses in rank]
    for dresses in rank:
        choices.offer(dresses)
        choices.limit([dresses], least=1)
    possible = possible_shifts(players)
    for takes in possible:
        at = rank.get(Dresses(takes.player, takes.position))
        # A shift that nobody is meant for goes to the highest line's player who is free.
        choices.offer(takes, 100 * (takes in wishes) - (10 if at is None else at))
    keep_shift_rules(choices, players)
    if (best := choices.best()) is None:
        return None
    who = {takes[1:]: takes.player for takes in possible if takes in best}
    return tuple(Shift(*shift, tuple(Spot(who[at, *shift], at) for at in POSITIONS)) for shift in SHIFTS)


def _wishes(depth: Depth, stand_ins: Mapping[Player, Player], last: LineSheet) -> set[Takes]:
    """Return who would take each shift if there were no rules."""
    before = {(shift.period, shift.number): exact_positions(shift.spots) for shift in last.shifts}
    charted = depth_chart(last)
    wishes = set()
    for side in "FD":
        positions = [position for position in POSITIONS if side_of(position) == side]
        turns = TURNS[4 if any(len(depth[position]) > 3 for position in positions) else 3]
        has_room = all(len(depth[position]) <= len(charted[position]) for position in positions)
        for position in positions:
            for period, number in SHIFTS:
                line = int(turns[number - 1])
                wished = list(depth[position][line - 1 : line])
                if has_room and (player := before.get((period, number), {}).get(position)):
                    wished = [player if player in depth[position] else stand_ins.get(player, player)]
                wishes |= {Takes(player, position, period, number) for player in wished}
    return wishes


def lines_in(shifts: Sequence[Shift], depth: Depth) -> tuple[Group, ...]:
    """Return the lines and pairs that the shifts use, in depth order, or none if they are too many to number."""

    def order(spots: tuple[Spot, ...]) -> tuple[bool, list[int]]:
        ranks = [[*depth[spot.position], spot.player].index(spot.player) for spot in spots]
        return len(set(ranks)) > 1, sorted(ranks, reverse=True)

    groups = []
    for side, title in (("F", "Line"), ("D", "Pair")):
        used = dict.fromkeys(tuple(spot for spot in shift.spots if spot.side == side) for shift in shifts)
        if len(used) > MOST_LINES:
            return ()
        groups += [Group(f"{title} {number}", spots) for number, spots in enumerate(sorted(used, key=order), 1)]
    return tuple(groups)
