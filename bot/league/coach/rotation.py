"""Every even-strength shift for the skaters who dress, as near to the owner's last sheet as the rules allow."""

from collections.abc import Mapping, Sequence

from bot.league.coach.candidates import POSITIONS, depth_chart, exact_positions
from bot.league.coach.choices import Choices
from bot.league.coach.shift_rules import SHIFTS, Dresses, Takes, keep_shift_rules, possible_shifts
from bot.league.line_sheet import Group, LineSheet, Shift, Spot, side_of
from bot.league.model import Player

# The line that takes each shift, with three lines or four. The last two shifts leave room to double-shift.
TURNS = {3: "1231231231", 4: "1234123421"}
MOST_LINES = 9  # that a rotation can name with one digit each

Depth = Mapping[str, Sequence[Player]]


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
    """Return the lines and pairs that the shifts use, in depth order, or None if they are too many to number."""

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
