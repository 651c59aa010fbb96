"""How dressed players may be used: the league's type-two rules, one check each."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.league.line_sheet import OVERTIME, PERIODS, SHIFTS_A_PERIOD, Group, LineSheet, Situation, Spot, period_name
from bot.league.model import Player, Violation
from bot.phrases import listed

FORWARD_SHIFTS = {1: 4, 2: 4, 3: 4, OVERTIME: 4}
DEFENSE_SHIFTS = {1: 4, 2: 4, 3: 6}
MINIMUM_SHIFTS = 5
LAST_COUNTED_SHIFT = 8
USUAL_UNITS = ("PP1", "PP2", "SH1", "SH2", "4-on-4", "3-on-3")

# The positions on a card that allow each position on a sheet.
CARDED = {
    "C": {"C"},
    "LW": {"LW"},
    "RW": {"RW"},
    "W": {"LW", "RW"},
    "F": {"C", "LW", "RW"},
    "LD": {"D", "LD"},
    "RD": {"D", "RD"},
    "D": {"D", "LD", "RD"},
}


@dataclass(frozen=True)
class Findings:
    violations: list[Violation]
    not_checked: list[str]


class Breach(NamedTuple):
    player: Player
    detail: str


class NotChecked(NamedTuple):
    what: str


Verdicts = Iterator[Breach | NotChecked]


def forward_shifts(sheet: LineSheet) -> Verdicts:
    """A forward takes at most four even-strength shifts a period."""
    return _over_the_limit(sheet, "F", FORWARD_SHIFTS, "a forward")


def defense_shifts(sheet: LineSheet) -> Verdicts:
    """A defenseman takes at most four in the first and second periods, and six in the third."""
    return _over_the_limit(sheet, "D", DEFENSE_SHIFTS, "a defenseman")


def minimum_shifts(sheet: LineSheet) -> Verdicts:
    """Every skater takes five, counting only the first eight shifts of each regulation period."""
    unknown = {side: any(number <= LAST_COUNTED_SHIFT for _, number in sheet.blanks(side)) for side in "FD"}
    if any(unknown.values()):
        yield NotChecked("the five-shift minimum (it needs shifts 1-8 of all three periods)")
    for player in sheet.skaters:
        if (player.is_forward and unknown["F"]) or (player.is_defenseman and unknown["D"]):
            continue
        counted = [(p, n) for p in PERIODS for n in sheet.shifts_of(player, p) if n <= LAST_COUNTED_SHIFT]
        if len(counted) < MINIMUM_SHIFTS:
            has = f"only {len(counted)} ({_when(counted)})" if counted else "none"
            needs = f"{MINIMUM_SHIFTS} shifts among shifts 1-{LAST_COUNTED_SHIFT} of periods 1-3"
            yield Breach(player, f"{player.name} needs {needs}, and has {has}.")


def consecutive_shifts(sheet: LineSheet) -> Verdicts:
    """Nobody takes two shifts in a row. An intermission breaks the run."""
    for player in sheet.skaters:
        for period in (*PERIODS, OVERTIME):
            taken = sheet.shifts_of(player, period)
            if in_a_row := [(period, n) for n in taken if n - 1 in taken or n + 1 in taken]:
                yield Breach(player, f"{player.name} takes consecutive shifts: {_when(in_a_row)}.")


def special_units(sheet: LineSheet) -> Verdicts:
    """A player is on one power-play unit and one short-handed unit at most."""
    for situation, kind in ((Situation.POWER_PLAY, "power-play"), (Situation.SHORT_HANDED, "short-handed")):
        for player in sheet.dressed:
            units = [unit.name for unit, spot in _unit_spots(sheet, situation) if spot.player == player]
            if len(units) > 1:
                yield Breach(player, f"{player.name} is on {listed(units)}, but may be on only one {kind} unit.")


def point_rating(sheet: LineSheet) -> Verdicts:
    """A forward on the point needs POINT ** for either unit, or POINT * for PP2."""
    for unit, spot in _unit_spots(sheet, Situation.POWER_PLAY):
        player = spot.player
        if not _forward_on_the_point(spot, unit.situation):
            continue
        if player.point is None:
            yield NotChecked("forwards on the point (the rosters have no POINT ratings)")
        elif player.point < (1 if unit.name == "PP2" else 2):
            rating = "POINT * allows only PP2" if player.point else "he is a forward with no POINT rating"
            yield Breach(player, f"{player.name} plays the point on {unit.name}, but {rating}.")


def point_and_forward(sheet: LineSheet) -> Verdicts:
    """A forward who plays the point is a forward on no power-play unit."""
    places = _unit_spots(sheet, Situation.POWER_PLAY)
    for player in sheet.skaters:
        back, up = ([unit.name for unit, spot in places if spot.player == player and spot.side == s] for s in "DF")
        if player.is_forward and back and up:
            detail = f"{player.name} plays the point on {listed(back)}, so he may not be a forward on {listed(up)}."
            yield Breach(player, detail)


def shot_order(sheet: LineSheet) -> Verdicts:
    """Offense ratings never rise down the shot order."""
    ordered = [player for player in sheet.shot_order if not player.is_goalie]
    rated = [(player, player.offense) for player in ordered if player.offense is not None]
    if not rated:
        yield NotChecked(f"the shot order ({'the rosters have no Offense ratings' if ordered else 'not on the sheet'})")
        return
    if unrated := [player.name for player in ordered if player.offense is None]:
        yield NotChecked(f"the shot order of {_some(unrated)} (no Offense rating)")
    if unlisted := [player.name for player in sheet.skaters if player not in ordered]:
        yield NotChecked(f"the shot order of {_some(unlisted)} (not in the list)")
    for (above, above_offense), (player, offense) in zip(rated, rated[1:], strict=False):
        if offense > above_offense:
            order = f"{player.name} (Offense {offense}) comes after {above.name} (Offense {above_offense})"
            yield Breach(player, f"{order} in the shot order; higher ratings go first.")


def out_of_position(sheet: LineSheet) -> Verdicts:
    """A player keeps to the positions on his card, but for four exceptions."""
    in_shifts: defaultdict[Spot, list[tuple[int, int]]] = defaultdict(list)
    for shift in sheet.shifts:
        for spot in shift.spots:
            if not _may_play(spot, shift.situation):
                in_shifts[spot].append((shift.period, shift.number))
    places = defaultdict(list, {spot: [f"in {_when(shifts)}"] for spot, shifts in in_shifts.items()})
    for group in (*sheet.lines, *sheet.units):
        for spot in group.spots:
            if not _may_play(spot, group.situation) and not (group in sheet.lines and spot in in_shifts):
                places[spot].append(f"on {group.name}")
    for player in sheet.goalies:
        if not player.is_goalie:
            places[Spot(player, "G")].append("in goal")
    for spot, where in places.items():
        card = "/".join(spot.player.positions)
        yield Breach(spot.player, f"{spot.player.name} is carded at {card}, but plays {spot.position} {listed(where)}.")


RULES: dict[str, Callable[[LineSheet], Verdicts]] = {
    "forward_shifts": forward_shifts,
    "defense_shifts": defense_shifts,
    "minimum_shifts": minimum_shifts,
    "consecutive_shifts": consecutive_shifts,
    "special_units": special_units,
    "point_rating": point_rating,
    "point_and_forward": point_and_forward,
    "shot_order": shot_order,
    "out_of_position": out_of_position,
}


def check_usage(sheet: LineSheet) -> Findings:
    violations, not_checked = [], [*_missing_shifts(sheet), *_missing_units(sheet)]
    for rule, check in RULES.items():
        for verdict in check(sheet):
            if isinstance(verdict, Breach):
                violations.append(Violation(rule, sheet.team, verdict.player, verdict.detail))
            elif verdict.what not in not_checked:
                not_checked.append(verdict.what)
    return Findings(violations, not_checked)


def _missing_shifts(sheet: LineSheet) -> Iterator[str]:
    """Report a gap in the shifts once, although several rules need them."""
    forwards, defense = sheet.blanks("F"), sheet.blanks("D")
    sides = {"shifts": forwards} if forwards == defense else {"forwards' shifts": forwards, "defense shifts": defense}
    for what, blanks in sides.items():
        if len(blanks) == len(PERIODS) * SHIFTS_A_PERIOD:
            yield f"{what} (not on the sheet)"
        elif blanks:
            yield f"{what} in {_when(blanks)} (not on the sheet)"


def _missing_units(sheet: LineSheet) -> Iterator[str]:
    given = {unit.name.split()[0] for unit in sheet.units}
    if missing := [name for name in USUAL_UNITS if name not in given]:
        yield f"{listed(missing) if given else 'special units'} (not on the sheet)"


def _over_the_limit(sheet: LineSheet, side: str, limits: dict[int, int], who: str) -> Verdicts:
    for player in sheet.skaters:
        if _counts_as(sheet, player) != side:
            continue
        for period, limit in limits.items():
            taken = sheet.shifts_of(player, period)
            if len(taken) > limit:
                has = f"{len(taken)} shifts in {period_name(period)} ({listed(taken)})"
                yield Breach(player, f"{player.name} has {has}; {who} may have {limit}.")


def _counts_as(sheet: LineSheet, player: Player) -> str:
    if player.is_forward and player.is_defenseman:
        return player.counts_as or sheet.main_positions.get(player.id, "D")  # in doubt, the milder limits
    return "F" if player.is_forward else "D"


def _unit_spots(sheet: LineSheet, situation: Situation) -> list[tuple[Group, Spot]]:
    return [(unit, spot) for unit in sheet.units if unit.situation is situation for spot in unit.spots]


def _forward_on_the_point(spot: Spot, situation: Situation) -> bool:
    only_forward = spot.player.is_forward and not spot.player.is_defenseman
    return situation is Situation.POWER_PLAY and spot.side == "D" and only_forward


def _may_play(spot: Spot, situation: Situation) -> bool:
    player = spot.player
    centre_on_a_wing = "C" in player.positions and spot.position in ("LW", "RW", "W")
    return (
        not CARDED[spot.position].isdisjoint(player.positions)
        or (situation is Situation.SHORT_HANDED and centre_on_a_wing)
        or (situation is Situation.POWER_PLAY and player.is_defenseman and spot.side == "D")
        or (situation is Situation.FOUR_ON_FOUR and centre_on_a_wing)
        or (situation is Situation.THREE_ON_THREE and player.is_forward and spot.position == "C")
        or _forward_on_the_point(spot, situation)  # point_rating judges him
    )


def _when(shifts: list[tuple[int, int]]) -> str:
    parts = []
    for period in dict.fromkeys(period for period, _ in shifts):
        numbers = [number for p, number in shifts if p == period]
        which = f", shift{'s' * (len(numbers) > 1)} {listed(numbers)}"
        parts.append(period_name(period) + (which if len(numbers) < SHIFTS_A_PERIOD else ""))
    return "; ".join(parts)


def _some(names: list[str]) -> str:
    return listed(names) if len(names) <= 3 else f"{len(names)} skaters"
