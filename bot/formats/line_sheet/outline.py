"""Turning labelled lines into entries, using the headings above each row."""

import re
from dataclasses import dataclass, field, replace

from bot.formats.line_sheet.bounds import NOT_UNDERSTOOD, without_letter
from bot.formats.line_sheet.labels import Line
from bot.formats.line_sheet.names import Roster, unreadable
from bot.formats.line_sheet.positions import Order
from bot.formats.line_sheet.shifts import longest_rotation, same_as
from bot.league.line_sheet import OVERTIME, PERIODS

WHICH_PERIOD = 'It is not clear which period this is. Put "Period 1" or "All periods" before it.'
UNIT_SIZES = {"PP": (4, 5), "SH": (3, 4), "4-on-4": (4,), "3-on-3": (3,)}
GROUP_SIZES = {"line": (3, 5), "pair": (2,), **UNIT_SIZES}
SHIFT_SIZES = {"F": (3, 5), "D": (2,), "": (2, 3, 5)}
LISTS = ("shot order", "goalies", "extras", "scratches", "unruled")
SHIFT_COLUMN = re.compile(r"shift(?:[\s,;]+[a-z]+){2,}", re.IGNORECASE)  # heads a table with a row for each shift


@dataclass
class Entry:
    """A line, pair, unit or list; one shift; a rotation; a player's shifts ("takes"); or a position's depth chart."""

    kind: str
    key: str  # empty where the sheet leaves it to the order of the rows
    lines: list[Line]
    periods: tuple[int, ...] = ()
    side: str = ""
    order: Order = field(default_factory=Order)

    @property
    def line(self) -> Line:
        return self.lines[0]

    @property
    def text(self) -> str:
        return " ".join(line.rest for line in self.lines).strip()


class Outline:
    def __init__(self, roster: Roster) -> None:
        self.entries: list[Entry] = []
        self._roster = roster
        self._section = ""  # what a row with no label, or only a number, is
        self._periods: tuple[int, ...] = ()
        self._side = ""
        self._order = Order()
        self._open = False  # whether a line with no label may continue the last entry

    def take(self, line: Line) -> None:
        if line.columns and not line.rest:
            self._order = self._order.headed(line.columns)
        if line.kind in ("heading", "columns") and not self._periods and SHIFT_COLUMN.fullmatch(line.text):
            self._section, self._periods = "shift", PERIODS
        if line.kind == "when":
            self._take_shift_heading(line)
        elif line.kind == "heading":
            self._open = False
            self._section = self._section if self._section not in LISTS else ""
        elif line.kind == "takes":
            self._start("takes", "", line)
        elif line.kind in ("", "row"):
            self._take_row(line)
        elif self._is_other_half(line):
            self.entries[-1].lines.insert(0 if line.side == "F" else 1, line)
        elif line.kind != "columns":
            self._section, self._side = line.kind, ""
            self._start(line.kind, line.key, line)

    def _is_other_half(self, line: Line) -> bool:
        """Return True for the second row of a unit that is written as "PP1 F:" and "PP1 D:"."""
        last = self.entries[-1] if self.entries and line.kind in UNIT_SIZES else None
        is_same = last and (last.kind, last.key, len(last.lines)) == (line.kind, line.key, 1)
        return bool(last and is_same and {last.line.side, line.side} == {"F", "D"})

    def _take_shift_heading(self, line: Line) -> None:
        if line.periods == (OVERTIME,) and self._roster.is_mostly_names(line.rest):
            self._start("shift", "", line)
            return
        self._periods = line.periods or self._periods
        self._side, self._open = line.side, False
        self._section = "shift" if self._periods else "pair" if line.side == "D" else "line"
        if not line.rest:
            return
        if same_as(line.rest) is not None:
            self._start("same", "", line)
        elif line.periods or not self._roster.is_mostly_names(line.rest):
            self._start("rotation", "", line)
        else:
            self._take_run_of_groups(line)

    def _take_run_of_groups(self, line: Line) -> None:
        """Read "Defense: Marsh-Norrby, O'Dray-Van Pelt" as pairs, and a plain list as players who dress."""
        kind = "pair" if line.side == "D" else "line"
        parts = [replace(line, rest=part) for part in re.split(r"[,;/\t]", line.rest) if part.strip()]
        for rows in (parts, [line]):
            if all(len(self._roster.players_on(row)) == GROUP_SIZES[kind][0] for row in rows):
                for row in rows:
                    self._start(kind, "", row)
                return
        self._start("extras", "", line)

    def _take_row(self, line: Line) -> None:
        whole = replace(line, rest=line.text)
        if line.periods:
            self._start("shift", line.key, line)
        elif line.kind == "row" and line.text.lower().startswith("shift") and self._section != "shift":
            raise unreadable(WHICH_PERIOD, line)
        elif self._section in ("shift", "line", "pair") and longest_rotation(line.text) > 4:
            self._start("rotation", "", whole)
        elif self._section == "shift" and same_as(line.text) is not None:
            self._start("same", "", whole)
        elif self._section in LISTS and self._open and not self._ends_the_goalies(line):
            self.entries[-1].lines.append(whole)
        elif (depth := self._depth_chart_row(line)) and not self._is_next_letter(line):
            self._start("depth", depth.key, depth)
        elif line.kind == "row" and line.rest:
            self._start_row(line)
        elif line.kind == "row" or line.text.startswith(">"):
            raise unreadable(NOT_UNDERSTOOD, line)
        else:
            self._take_unlabelled(line)

    def _ends_the_goalies(self, line: Line) -> bool:
        players = self._roster.players_on(without_letter(line)) if self._section == "goalies" else []
        return len(players) > 1 and not any(player.is_goalie for player in players)

    def _depth_chart_row(self, line: Line) -> Line | None:
        """Read a row with one position and all who play it, as in "C: Birch, Eklund, Hale"."""
        depth = re.match(r"(LW|C|RW|LD|RD)\s?[:\t,]\s*(?!.*\b(?:LW|C|RW|LD|RD)\b[^.])(.+)", line.text, re.IGNORECASE)
        row = depth and replace(line, key=depth[1].upper(), rest=depth[2])
        return row if row and len(self._roster.players_on(row)) > 2 else None

    def _take_unlabelled(self, line: Line) -> None:
        players = self._roster.players_on(line)
        if players and all(player.is_goalie for player in players):
            self._start("goalies", "1", line)
        elif self._continues_the_entry(line):
            self.entries[-1].lines.append(line)
        elif self._is_next_letter(lettered := without_letter(line)):
            self._start_row(lettered)
        elif len(players) > 1 or (not players and self._roster.is_mostly_names(line.text) and ":" not in line.text):
            self._start_row(line)
        else:
            raise unreadable(NOT_UNDERSTOOD, line)

    def _continues_the_entry(self, line: Line) -> bool:
        """Return True if the last entry lacks names without this line, or is a larger whole group with it."""
        if not self._open:
            return False
        entry = self.entries[-1]
        if not entry.text:
            return bool(entry.key) or without_letter(line) == line or bool(self._roster.players_on(line))
        sizes = SHIFT_SIZES[entry.side] if entry.kind == "shift" else GROUP_SIZES.get(entry.kind, ())
        alone, joined = (len(self._roster.players_on(*entry.lines, *more)) for more in ((), (line,)))
        if alone not in sizes:
            return 0 < joined <= max(sizes, default=0) or entry.text.endswith(",")
        is_labelled = entry.line.kind != "" or entry.kind != "line"
        follows = line.number == entry.lines[-1].number + 1 or entry.text.endswith(",") or entry.kind != "line"
        return joined in sizes and is_labelled and follows and not self._is_next_letter(without_letter(line))

    def _is_next_letter(self, row: Line) -> bool:
        """Return True if the letter before the names continues A, B, C, and so is no initial or position."""
        last = self.entries[-1].key if self.entries else ""
        is_next = row.key == "A" or (len(row.key) == len(last) == 1 and ord(row.key) == ord(last) + 1)
        return is_next and len(self._roster.players_on(row)) > 1

    def _start_row(self, line: Line) -> None:
        kind, key = self._section, line.key.lstrip("0") or line.key[:1]
        size = len(self._roster.players_on(line))
        if kind not in (*UNIT_SIZES, "shift") or (kind == "shift" and key.isalpha()):
            if not size and kind not in ("line", "pair") and not self._roster.is_mostly_names(line.rest):
                raise unreadable(NOT_UNDERSTOOD, line)
            is_short_line = kind == "line" and not any(p.is_defenseman for p in self._roster.players_on(line))
            kind = "pair" if (size == 2 and not is_short_line) or (not size and kind == "pair") else "line"
            self._section = kind
        self._start(kind, key, line)

    def _start(self, kind: str, key: str, line: Line) -> None:
        side = (line.side if line.kind == "when" else self._side) if kind in ("shift", "rotation", "same") else ""
        self._order = self._order.used_for(kind + side)
        order = self._order.headed(line.columns) if line.columns else self._order
        periods = line.periods if kind == "shift" and line.periods else self._periods
        self.entries.append(Entry(kind, key, [line], periods, side, order))
        self._open = kind in (*GROUP_SIZES, *LISTS, "shift") and not line.taken
