"""The lines, pairs and special units of a sheet."""

import re
from dataclasses import replace

from bot.formats.line_sheet.labels import Line
from bot.formats.line_sheet.names import Named, unreadable
from bot.formats.line_sheet.outline import GROUP_SIZES, UNIT_SIZES, Entry
from bot.formats.line_sheet.positions import place, place_by_cards
from bot.formats.line_sheet.rows import AlreadyReported, Rows, check_size
from bot.formats.line_sheet.shifts import rotations_in
from bot.league.line_sheet import Group, Situation, Spot

# Among names, "D A. Roe" is a position and an initial.
UNITS_PART = re.compile(r"\b(?:(line|[lf](?=\d))|pair|d(?=\d|\s\w\W*$))\s?(\d|(?<=\s)[a-h])\b", re.IGNORECASE)
LETTERS = "ABCDEFGH"


class Groups:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.by_name: dict[str, Group | None] = {}  # None for one that could not be read

    def add(self, entry: Entry) -> None:
        is_unit = entry.kind in UNIT_SIZES
        title = entry.kind if entry.kind in ("PP", "SH") else f"{entry.kind.capitalize()} "
        entry.key = entry.key or str(1 + sum(name.startswith(title) for name in self.by_name))
        name = title + (as_number(entry.key) if is_unit else entry.key)
        if name in self.by_name:
            raise unreadable(f"{name} is given twice. Give each its own number.", entry.line)
        self.by_name[name] = None
        situation = Situation(entry.kind) if is_unit else Situation.EVEN
        names = self._rows.names(replace(entry, lines=list(map(self._spelt_out, entry.lines))) if is_unit else entry)
        check_size(entry.line, names, name, GROUP_SIZES[entry.kind])
        if not entry.line.by_cards:
            self.by_name[name] = Group(name, place(names, entry.order, situation), situation)
            return
        spots = place_by_cards(names, {}, situation)
        self.by_name[name] = Group(name, spots, situation)
        for spot in (spot for spot in spots if spot.side == "D" and not spot.player.is_defenseman):
            self._rows.assumed.append(f"The sheet does not say who plays back on {name}, so I took {spot.player.name}.")

    def _spelt_out(self, line: Line) -> Line:
        """Replace each "Line 1" or "Pair 2" by its players."""

        def players(found: re.Match[str]) -> str:
            spots = self.find("F" if found[1] else "D", found[2], line).spots
            return "".join(f";{spot.player.name} ({spot.position});" for spot in spots)

        return replace(line, rest=UNITS_PART.sub(players, line.rest))

    def each_unit(self, entry: Entry) -> list[Entry]:
        """Split a row with no number that holds both units, with a slash or a semicolon between them."""
        halves = [replace(entry.line, rest=half) for half in re.split(r"[/;]", entry.text)]
        are_units = all(len(self._rows.roster.players_on(half)) in UNIT_SIZES[entry.kind] for half in halves)
        return (
            [replace(entry, lines=[half]) for half in halves] if halves[1:] and are_units and not entry.key else [entry]
        )

    def add_depth_chart(self, entries: list[Entry]) -> None:
        """Read rows such as "C: Birch, Eklund, Hale", whose columns are the lines."""
        depth: dict[str, list[Named]] = {}
        self._rows.each(entries, lambda entry: depth.update({entry.key: self._rows.names(entry)}))
        for title, positions in (("Line", ("LW", "C", "RW")), ("Pair", ("LD", "RD"))):
            rows = [entry for entry in entries if entry.key in positions]
            if not rows or any(entry.key not in depth for entry in rows):
                continue
            if len(rows) != len(positions) or len({len(depth.get(position, ())) for position in positions}) > 1:
                cause = f"Give one row each for {', '.join(positions)}, with as many names in each."
                self._rows.faults.append(unreadable(cause, rows[0].line))
                continue
            for number, names in enumerate(zip(*(depth[position] for position in positions), strict=True), 1):
                spots = tuple(Spot(named.player, position) for named, position in zip(names, positions, strict=True))
                self.by_name[f"{title} {number}"] = Group(f"{title} {number}", spots)

    def split_rows_of_five(self, entries: list[Entry]) -> None:
        """Split each row of five into a line and a pair, if the defense has a rotation of its own."""
        sides = {each.side or e.side for e in entries if e.kind == "rotation" for each in rotations_in(e.text)}
        if "D" not in sides or any(name.startswith("Pair") for name in self.by_name):
            return
        for name, group in list(self.by_name.items()):
            if group and len(group.spots) == 5:
                for part, side in ((name, "F"), (name.replace("Line", "Pair"), "D")):
                    self.by_name[part] = Group(part, tuple(spot for spot in group.spots if spot.side == side))

    def find(self, side: str, key: str, line: Line) -> Group:
        title = "Pair" if side == "D" else "Line"
        name = f"{title} {key.upper()}"
        alike = [other for other in self.by_name if other.startswith(title) and as_number(other[5:]) == as_number(key)]
        if not alike:
            if self._rows.faults:
                raise AlreadyReported
            raise unreadable(
                f'{name} is not on the sheet. Add a row that starts "{name}:" and names its players.', line
            )
        if not (group := self.by_name[name if name in alike else alike[0]]):
            raise AlreadyReported
        return group


def as_number(key: str) -> str:
    return str(LETTERS.index(key.upper()) + 1) if key and key.upper() in LETTERS else key
