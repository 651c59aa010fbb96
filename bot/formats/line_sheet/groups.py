"""The lines, pairs and special units of a sheet, and the faults found while it is read."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from bot.errors import Unreadable
from bot.formats.line_sheet.labels import Line
from bot.formats.line_sheet.names import Named, Roster, unreadable
from bot.formats.line_sheet.outline import GROUP_SIZES, UNIT_SIZES, Entry
from bot.formats.line_sheet.positions import place, place_by_cards
from bot.formats.line_sheet.shifts import rotations_in
from bot.league.line_sheet import Group, Situation, Spot
from bot.league.model import Player

T = TypeVar("T")

# Among names, "D A. Roe" is a position and an initial.
UNITS_PART = re.compile(r"\b(?:(line|[lf](?=\d))|pair|d(?=\d|\s\w\W*$))\s?(\d|(?<=\s)[a-h])\b", re.IGNORECASE)
LETTERS = "ABCDEFGH"


class AlreadyReported(Exception):
    """A row refers to another row whose fault has been reported."""


class Reading:
    """What has been read of one sheet. Faults are collected, so that all can be reported at once."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.groups: dict[tuple[str, str], Group | None] = {}  # by kind and number; None if it could not be read
        self.faults: list[Unreadable] = []
        self.assumed: list[str] = []

    def each(self, rows: Iterable[T], read: Callable[[T], object]) -> None:
        """Read every row, and record the fault of each that cannot be read."""
        for row in rows:
            try:
                read(row)
            except Unreadable as fault:
                self.faults.append(fault)
            except AlreadyReported:
                continue

    def names(self, entry: Entry, earlier: tuple[Player, ...] = ()) -> list[Named]:
        try:
            names = self.roster.read(entry.lines)
        except Unreadable as fault:
            if later := [line for line in entry.lines if line.number > (fault.line_number or 0)][:10]:
                self.each([replace(entry, lines=later)], self.names)
            raise
        if not names:
            raise unreadable("Players' names are expected here.", entry.line)
        for at, (player, _, line) in enumerate(names):
            if player in earlier or any(other.player == player for other in names[:at]):
                raise unreadable(f"{player.name} is listed twice.", line)
        return names

    def count(self, kind: str) -> int:
        return sum(each == kind for each, _ in self.groups)

    def spots_of(self, side: str, key: str, line: Line) -> tuple[Spot, ...]:
        """Return the players of a line (side F) or a pair (side D)."""
        kind = "pair" if side == "D" else "line"
        if group := self.groups.get((kind, as_number(key))):
            return group.spots
        if self.faults:
            raise AlreadyReported
        name = _group_name(kind, key.upper())
        raise unreadable(f'{name} is not on the sheet. Add a row that starts "{name}:" and names its players.', line)

    def add_group(self, entry: Entry) -> None:
        entry.key = entry.key or str(1 + self.count(entry.kind))
        which, name = (entry.kind, as_number(entry.key)), _group_name(entry.kind, entry.key)
        if which in self.groups:
            raise unreadable(f"{name} is given twice. Give each its own number.", entry.line)
        self.groups[which], situation = None, Situation.EVEN
        if entry.kind in UNIT_SIZES:
            situation, entry = Situation(entry.kind), replace(entry, lines=list(map(self._spelt_out, entry.lines)))
        names = self.names(entry)
        check_size(entry.line, names, name, GROUP_SIZES[entry.kind])
        if entry.line.by_cards:
            spots = place_by_cards(names, {}, situation)
            for spot in (spot for spot in spots if spot.side == "D" and not spot.player.is_defenseman):
                self.assumed.append(f"The sheet does not say who plays back on {name}, so I took {spot.player.name}.")
        else:
            spots = place(names, entry.order, situation)
        self.groups[which] = Group(name, spots, situation)

    def _spelt_out(self, line: Line) -> Line:
        """Replace each "Line 1" or "Pair 2" by its players."""

        def players(found: re.Match[str]) -> str:
            spots = self.spots_of("F" if found[1] else "D", found[2], line)
            return "".join(f";{spot.player.name} ({spot.position});" for spot in spots)

        return replace(line, rest=UNITS_PART.sub(players, line.rest))

    def add_units(self, entry: Entry) -> None:
        """Add a special unit. A row with no number may hold several, with a slash or a semicolon between them."""
        parts = [replace(entry.line, rest=part) for part in re.split(r"[/;]", entry.text)]
        are_units = all(len(self.roster.players_on(part)) in UNIT_SIZES[entry.kind] for part in parts)
        units = [replace(entry, lines=[part]) for part in parts] if parts[1:] and are_units else [entry]
        self.each([entry] if entry.key else units, self.add_group)

    def add_depth_chart(self, entries: list[Entry]) -> None:
        """Read rows such as "C: Birch, Eklund, Hale", whose columns are the lines, or else the pairs."""
        positions = ("LD", "RD") if entries[0].key.endswith("D") else ("LW", "C", "RW")
        depth: dict[str, list[Named]] = {}
        self.each(entries, lambda entry: depth.update({entry.key: self.names(entry)}))
        if any(entry.key not in depth for entry in entries):
            raise AlreadyReported
        if not len(entries) == len(depth) == len(positions) or len(set(map(len, depth.values()))) > 1:
            cause = f"Give one row each for {', '.join(positions)}, with as many names in each."
            raise unreadable(cause, entries[0].line)
        kind = "pair" if len(positions) == 2 else "line"
        for number, names in enumerate(zip(*(depth[position] for position in positions), strict=True), 1):
            spots = tuple(Spot(named.player, position) for named, position in zip(names, positions, strict=True))
            self.groups[kind, str(number)] = Group(_group_name(kind, str(number)), spots)

    def split_rows_of_five(self, entries: list[Entry]) -> None:
        """Split each row of five into a line and a pair, if the defense has a rotation of its own."""
        sides = {each.side or e.side for e in entries if e.kind == "rotation" for each in rotations_in(e.text)}
        if "D" not in sides or self.count("pair"):
            return
        for (_, number), group in list(self.groups.items()):
            if group and len(group.spots) == 5:
                forwards, defense = (tuple(spot for spot in group.spots if spot.side == side) for side in "FD")
                self.groups["line", number] = Group(group.name, forwards)
                self.groups["pair", number] = Group(group.name.replace("Line", "Pair"), defense)


def _group_name(kind: str, key: str) -> str:
    title = kind if kind in ("PP", "SH") else f"{kind.capitalize()} "
    return title + (as_number(key) if kind in UNIT_SIZES else key)


def as_number(key: str) -> str:
    return str(LETTERS.index(key.upper()) + 1) if key and key.upper() in LETTERS else key


def check_size(line: Line, names: list[Named], what: str, sizes: tuple[int, ...]) -> None:
    if len(names) not in sizes:
        raise unreadable(f"{what} needs {' or '.join(map(str, sizes))} players, but has {len(names)}.", line)
