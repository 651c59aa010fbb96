"""Rewriting tables whose columns are shifts or periods as plain rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from bot.formats.line_sheet import shifts
from bot.formats.line_sheet.labels import POSITION, Line, label, label_lines, tidy
from bot.formats.line_sheet.shifts import ORDINAL, PERIOD, Taken
from bot.league.line_sheet import PERIODS, SHIFTS_A_PERIOD

_ONE_PERIOD = [str(number) for number in range(1, SHIFTS_A_PERIOD + 1)]
_RULERS = ([str(n) for n in range(1, len(PERIODS) * SHIFTS_A_PERIOD + 1)], _ONE_PERIOD * len(PERIODS), _ONE_PERIOD)
_MARK = r"[xX\u2713\u2714\u2022*]"
_BLANK = r"[-._0\u00b7]?"
_A_PERIOD = rf"(?:{PERIOD}|{ORDINAL})\b"
_PERIOD_COLUMNS = re.compile(rf"(?:(?:shifts?|players?|names?|pos|no\.?|#)[\s,;]+)*(?:{_A_PERIOD}[\s,;]*){{3,4}}", re.I)
_PERIOD_AND_SHIFT = re.compile(r"(?:period|per|pd)[\s,;]+(shift\b.*)", re.I)
_PLAYER_COLUMNS = {
    "player": r"players?|names?|skaters?",
    "position": r"pos\.?|position",
    "line": r"line|line\s?/\s?pair",
    "shifts": rf"shifts|{_A_PERIOD}",
    "PP": r"(?:pp|power[\s-]?play)(?:\s?[1-4])?",
    "SH": r"(?:sh|pk|penalty\skill|short-?handed)(?:\s?[1-4])?",
}
_NUMBERED_TWICE = re.compile(r"([1-4])[\s,;]+(\d\d?)[\s,;]+(.+)")


def read_lines(text: str) -> list[Line]:
    """Return the text's labelled lines, without the blank ones, and with each grid rewritten as plain rows."""
    return [line for line in _without_grids(_without_player_tables(label_lines(text))) if line.kind != "blank"]


def _without_grids(lines: Iterable[Line]) -> Iterator[Line]:
    ruler: _Ruler | None = None
    periods: list[tuple[int, ...]] = []  # of each column
    has_period_column = False  # under "Period, Shift, ...", each row starts with two numbers
    for line in lines:
        if heading := _PERIOD_AND_SHIFT.fullmatch(line.text):
            has_period_column, line = True, label(line.number, heading[1], line.raw)
        elif has_period_column and (row := _NUMBERED_TWICE.fullmatch(line.text)):
            line = replace(line.unlabelled, kind="row", periods=(int(row[1]),), key=row[2], rest=row[3])
        if found := _Ruler.on(line):
            ruler, periods = found, []
            yield found.heading
        elif _PERIOD_COLUMNS.fullmatch(line.text) and not line.periods[1:]:
            ruler, periods = None, [shifts.periods_in(name) for name in re.findall(rf"(?i)\b{_A_PERIOD}", line.text)]
            yield line.as_heading
        elif ruler and (marked := ruler.read(line)):
            yield marked
        elif ruler and line.kind == "row" and line.key in ("1", "2", "3") and _is_ten_turns(line.rest):
            yield replace(line, kind="when", periods=(int(line.key),), side=ruler.heading.side)
        elif periods and line.kind == "row" and (cells := _cells(line.rest, len(periods))):
            yield from (replace(line, rest=cell, periods=when) for cell, when in zip(cells, periods, strict=True))
        else:
            periods = periods if line.kind in ("blank", "row", "heading") or line.side else []
            yield line


def _is_ten_turns(text: str) -> bool:
    return shifts.longest_rotation(text) == SHIFTS_A_PERIOD


def _without_player_tables(lines: Sequence[Line]) -> Iterator[Line]:
    """Rewrite a table with a row for each player, and columns for his position, shifts and special units."""
    table: _PlayerTable | None = None
    for line in lines:
        if table and (row := table.read(line)):
            yield row
            continue
        if table and line.kind != "blank":
            yield from table.units()
            table = None
        if not table and (table := _PlayerTable.headed(line)):
            line = line.as_heading
        yield line
    yield from table.units() if table else ()


class _PlayerTable:
    def __init__(self, gap: str, headings: list[str]) -> None:
        self._gap, self._headings = gap, headings
        self._units: dict[tuple[str, str], list[tuple[str, Line]]] = {}

    @classmethod
    def headed(cls, line: Line) -> "_PlayerTable | None":
        """Start a table at this line, if it is a row of headings. Empty cells show only between separators."""
        for gap in "\t|,;" if re.match(r"(?i)\W*(?:player|name|skater|pos)", line.text) else "":
            headings = [cell.strip() for cell in line.raw.split(gap)]
            kinds = [_column_kind(heading) for heading in headings if heading]
            if all(kinds) and kinds.count("player") == 1 and {"line", "shifts", "PP", "SH"} & set(kinds):
                return cls(gap, headings)
        return None

    def read(self, line: Line) -> Line | None:
        """Rewrite a player's row. Return None for any other row, or one whose cells do not fit the columns."""
        name, position, depth, when, units = "", "", "", [], []
        for heading, cell in zip_longest(self._headings, map(str.strip, line.raw.split(self._gap)), fillvalue=""):
            kind = _column_kind(heading)
            if re.fullmatch(_BLANK, cell):
                continue
            if kind == "player":
                name = tidy(cell)
            elif kind == "position":
                position = cell.upper()
            elif kind == "line" and re.fullmatch(r"[1-9A-H]", cell):
                depth = cell
            elif kind == "shifts" and re.fullmatch(r"[\d\s,;/-]+", cell):
                when.append(cell if heading.lower().startswith("shift") else f"{heading} {cell}")
            elif kind in ("PP", "SH") and (number := _unit_number(heading, cell)):
                units += [(kind, each) for each in number]
            else:
                return None
        taken = shifts.shifts_in(" ".join(when)) if when else ()
        if not name or (when and not taken) or label(line.number, name).kind:
            return None
        if depth and position != "G":
            if not re.fullmatch(rf"(?:{POSITION})(?:/(?:{POSITION}))*", position):
                return None
            units.append(("pair" if "D" in position.partition("/")[0] else "line", depth))
        for unit in units:
            self._units.setdefault(unit, []).append((name, line))
        if taken:
            mark = f" ({position})" if re.fullmatch(POSITION, position) else ""
            return replace(line.unlabelled, kind="takes", rest=name + mark, taken=taken)
        if position == "G":
            return replace(line.unlabelled, kind="goalies", key=depth or "1", rest=name)
        # Among players with shifts, one with none is a scratch. In a table of units alone, he is merely on none.
        return replace(line.unlabelled, kind="blank", rest="") if position or units or self._gap in line.raw else None

    def units(self) -> Iterator[Line]:
        for (kind, key), members in sorted(self._units.items()):
            names = "; ".join(name for name, _ in members)
            yield Line(members[-1][1].number, f"{kind} {key}: {names}", kind=kind, key=key, rest=names, by_cards=True)


def _column_kind(heading: str) -> str:
    return next((kind for kind, pattern in _PLAYER_COLUMNS.items() if re.fullmatch(pattern, heading, re.I)), "")


def _unit_number(heading: str, cell: str) -> list[str]:
    """Read the unit from a mark under "PP1", or from "1", "PP1" or "1, 2" under "PP"."""
    if heading[-1].isdigit():
        return [heading[-1]] if re.fullmatch(f"{_MARK}|1|(?i:y|yes)", cell) else []
    return re.findall(r"\d", cell) if re.fullmatch(r"(?i)(?:(?:pp|pk|sh)?\s?[1-4][\s,/&]*)+", cell) else []


def _cells(text: str, count: int) -> list[str]:
    for gap in (r"\t", r"[,;]", r"\s"):
        parts = re.split(gap, text)
        if len(parts) % count == 0:
            size = len(parts) // count
            cells = [" ".join(parts[at : at + size]) for at in range(0, len(parts), size)]
            for at in range(1, count):
                cells[at] = cells[at] if shifts.same_as(cells[at]) is None else cells[at - 1]
            return cells
    return []


class _Ruler:
    """A heading that numbers the shifts. Under it, a row may mark those that its player or line takes."""

    def __init__(self, line: Line, numbers: Sequence[re.Match[str]], raw: str) -> None:
        self._offsets = [number.start() for number in numbers]
        self._gap = next((gap for gap in "|\t,;" if line.raw.count(gap) >= len(numbers) - 1), "")
        if self._gap:
            cells = [cell.strip() for cell in line.raw.split(self._gap)]
            self._columns = [at for at, cell in enumerate(cells) if cell.isdigit()][-len(numbers) :]
        heading = label(line.number, tidy(raw[: numbers[0].start()]))
        self.heading = heading if heading.kind == "when" else line.as_heading

    @classmethod
    def on(cls, line: Line) -> "_Ruler | None":
        raw = line.raw.expandtabs().rstrip(" |,;")
        numbers = list(re.finditer(r"\d+", raw))
        for ruler in _RULERS:
            last = numbers[-len(ruler) :]
            if [number[0] for number in last] == ruler and last[-1].end() == len(raw):
                return cls(line, last, raw)
        return None

    def read(self, line: Line) -> Line | None:
        who, marked = self._delimited(line.raw) if self._gap else self._spaced(line.raw.expandtabs())
        if not marked or not (who := tidy(who)):
            return None
        is_whole_game = len(self._offsets) > SHIFTS_A_PERIOD
        taken = tuple(shifts.counted_through(at + 1) if is_whole_game else Taken(0, at + 1) for at in marked)
        named = label(line.number, who)
        if named.kind not in ("line", "pair"):
            named = replace(named.unlabelled, kind="takes")
        return replace(named, text=line.text, raw=line.raw, taken=taken)

    def _delimited(self, raw: str) -> tuple[str, list[int]]:
        cells = [cell.strip() for cell in raw.split(self._gap)] + [""] * (self._columns[-1] + 1)
        return " ".join(cells[: self._columns[0]]), _marked([cells[at] for at in self._columns])

    def _spaced(self, raw: str) -> tuple[str, list[int]]:
        words, count = raw.replace("|", " ").split(), len(self._offsets)
        if len(words) > count and (marked := _marked(words[-count:])):
            return " ".join(words[:-count]), marked
        # With blanks left empty, only a mark that stands under its number can be trusted.
        tail = re.search(rf"(?:[\s|]+{_MARK})+[\s|]*$", raw)
        if not tail:
            return "", []
        offsets = [tail.start() + mark.start() for mark in re.finditer(_MARK, tail[0])]
        under = {at: column for column, at in enumerate(self._offsets)}
        under = {at + 1: column for at, column in under.items() if (column + 1) % SHIFTS_A_PERIOD == 0} | under
        return raw[: tail.start()], [under[at] for at in offsets] if all(at in under for at in offsets) else []


def _marked(cells: Sequence[str]) -> list[int]:
    if not all(re.fullmatch(f"{_MARK}|1|{_BLANK}", cell) for cell in cells):
        return []
    return [at for at, cell in enumerate(cells) if not re.fullmatch(_BLANK, cell)]
