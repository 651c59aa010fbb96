"""Giving positions to a row of names: by their marks, else by the column headings, else in the usual order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from bot.formats.line_sheet.names import Named, unreadable
from bot.league.line_sheet import Situation, Spot, side_of
from bot.league.model import Player
from bot.league.usage import CARDED

WINGS = ("LW", "RW", "W")
WING_FIRST, CENTRE_FIRST = ("LW", "C", "RW"), ("C", "LW", "RW")


@dataclass(frozen=True)
class Order:
    """The order of positions in a row, as the headings so far have set it."""

    forwards: tuple[str, ...] = WING_FIRST
    defense: tuple[str, ...] = ("LD", "RD")
    columns: tuple[str, ...] = ()  # the last heading, which holds until another kind of row comes
    rows: str = ""  # the kind of row that stands under it

    def headed(self, columns: tuple[str, ...]) -> "Order":
        forwards, defense = (tuple(column for column in columns if side_of(column) == side) for side in "FD")
        return Order(
            forwards if len(forwards) == 3 else self.forwards, defense if len(defense) == 2 else self.defense, columns
        )

    def used_for(self, rows: str) -> "Order":
        return replace(self, rows=rows, columns=self.columns if self.rows in ("", rows) else ())

    def positions(self, size: int, situation: Situation) -> tuple[str, ...]:
        if len(self.columns) == size:
            return self.columns
        if size == 3 and situation is Situation.EVEN:
            return self.forwards
        return {2: (), 3: ("C",), 4: ("C", "W"), 5: self.forwards}[size] + self.defense


def place(names: list[Named], order: Order, situation: Situation) -> tuple[Spot, ...]:
    marks, is_headed = [named.position for named in names], len(order.columns) == len(names)
    forwards = [named.player.is_forward for named in names]
    if len(names) >= 4 and not (is_headed or any(marks) or any(forwards[:2])) and all(forwards[2:]):
        names = names[2:] + names[:2]  # the defense comes first
    positions = order.positions(len(names), situation)
    centres = ["C" in named.player.positions for named in names[:2]]
    if len(names) == 4 and not (is_headed or any(marks[:2])) and centres == [False, True]:
        positions = ("W", "C", *positions[2:])  # two forwards may be written in either order
    if all(marks):
        positions = tuple(marks)
    elif any(marks):
        positions = _around_the_marks(names, positions)
    _check_formation(names, positions, situation)
    return tuple(Spot(named.player, position) for named, position in zip(names, positions, strict=True))


def place_by_cards(
    names: Sequence[Named], usual: Mapping[Player, str], situation: Situation = Situation.EVEN
) -> tuple[Spot, ...]:
    """Place players who come in no order: as marked, else by their cards, else as on their lines."""

    def misfit(named: Named, position: str) -> int:
        against_mark = bool(named.position) and CARDED[named.position].isdisjoint(CARDED[position])
        off_card = CARDED[position].isdisjoint(named.player.positions)
        wrong_end = not (named.player.is_forward if side_of(position) == "F" else named.player.is_defenseman)
        return 1000 * against_mark + 100 * wrong_end + 10 * off_card + (usual.get(named.player) != position)

    positions = Order().positions(len(names), situation)
    best = min(permutations(names), key=lambda order: sum(map(misfit, order, positions)))
    return tuple(Spot(named.player, position) for named, position in zip(best, positions, strict=True))


def _around_the_marks(names: list[Named], positions: tuple[str, ...]) -> tuple[str, ...]:
    """Give the unmarked players the remaining positions, in order."""
    left = list(positions)
    for named in names:
        if not named.position:
            continue
        same = [position for position in left if position == named.position]
        alike = [position for position in left if _kind(position) == _kind(named.position)]
        if not alike:
            cause = f"No place at {named.position} is left for {named.player.name}. Mark every player's position."
            raise unreadable(cause, named.line)
        left.remove((same or alike)[0])
    return tuple(named.position or left.pop(0) for named in names)


def _kind(position: str) -> str:
    return "W" if position in WINGS else "D" if side_of(position) == "D" else position


def _check_formation(names: list[Named], positions: tuple[str, ...], situation: Situation) -> None:
    back = sum(side_of(position) == "D" for position in positions)
    if situation is Situation.EVEN:
        balanced = back == (0 if len(positions) == 3 else 2)
    else:
        balanced = back in (1, 2) and len(positions) - back <= 3
    doubled = any(positions.count(position) > 1 for position in ("C", "LW", "RW", "LD", "RD"))
    if doubled or not balanced or sum(position in WINGS for position in positions) > 2:
        cause = f"{', '.join(positions)} is not a formation. Mark where each plays, which may differ from his card."
        raise unreadable(cause, names[0].line)
