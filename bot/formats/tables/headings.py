"""Finding a table in a file's cells, by matching its headings to the columns that the bot reads."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise, zip_longest

from rapidfuzz.distance import OSA

from bot.errors import BadTable
from bot.formats.position_words import position_in_words
from bot.formats.tables.sources import Grid, Source
from bot.formats.tables.table import Row, Table, key, quoted
from bot.phrases import fold

MAX_TITLE_ROWS = 50
LETTER = re.compile("[A-Za-z]")


class NoHeadings(BadTable):
    """Nothing in the file resembles the table's row of headings."""


@dataclass(frozen=True, eq=False)
class Columns:
    """A table's columns. Patterns are matched against a heading's `key`."""

    required: tuple[str, ...]  # "player|last" is satisfied by either column
    optional: tuple[str, ...] = ()
    synonyms: Mapping[str, str] = field(default_factory=dict)  # by column: space-separated patterns, best first
    statistics: str = "(?!)"  # headings that mark a statistics table, whose other headings are not checked
    precise: Mapping[str, str] = field(default_factory=dict)  # by column: headings that outrank even its own name

    def names(self, headings: Sequence[str]) -> list[str | None]:
        """Return the column under each heading. Of rival headings for one column, the best wins."""
        matches = [self.match(heading) if LETTER.search(heading) else None for heading in headings]
        best = dict(sorted(filter(None, matches), reverse=True))
        return [match[0] if match and best[match[0]] == match[1] else None for match in matches]

    @lru_cache(maxsize=4096)  # noqa: B019 (there are few instances)
    def match(self, heading: str) -> tuple[str, int] | None:
        """Return the column that a heading can name, and its rank: 0 for the column's own name."""
        text = key(heading)
        for name in (name for name, pattern in self.precise.items() if re.fullmatch(pattern, text)):
            return name, -1
        for name in "|".join((*self.required, *self.optional)).split("|"):
            if text == name.replace("_", ""):
                return name, 0
        for name, patterns in self.synonyms.items():
            for rank, pattern in enumerate(patterns.split(), 1):
                if re.fullmatch(pattern, text):
                    return name, rank
        return None

    def missing(self, cells: Sequence[str]) -> list[str]:
        names = set(self.names(cells))
        choices = [either.split("|") for either in self.required]
        return list(dict.fromkeys(choice[0] for choice in choices if names.isdisjoint(choice)))

    def is_heading_row(self, cells: Sequence[str]) -> bool:
        return not self.missing(cells) and sum(map(bool, cells)) > 1 and not re.search(r"\w@\w", " ".join(cells))

    def has_statistics(self, headings: Sequence[str]) -> bool:
        return any(re.fullmatch(self.statistics, key(heading)) for heading in headings)

    def faults(self, headings: Sequence[str]) -> Iterator[str]:
        """Describe each missing, repeated or misspelt heading."""
        names = self.names(headings)
        spare = [heading for heading in headings if heading and not self.match(heading)]
        for name in self.missing(headings):
            near = [heading for heading in spare if _is_misspelling(heading, name) or name in fold(heading).split()]
            yield f'there is no "{name}" heading. {_how_to_add(name, near, spare)}'
        if self.has_statistics(headings):
            return
        for at, column in enumerate(names):
            if column and column in names[:at]:
                both = f"{quoted(headings[names.index(column)])} and {quoted(headings[at])}"
                yield f'{both} both head the "{column}" column. Remove or rename one.'
        for name in (name for name in self.optional if name not in names):
            for heading in (heading for heading in spare if _is_misspelling(heading, name)):
                yield f'the heading {quoted(heading)} looks like "{name}". Rename it to that, or to "notes" to skip it.'


def _how_to_add(name: str, near: list[str], spare: list[str]) -> str:
    if len(near) == 1:
        return f'Rename {quoted(near[0])} to "{name}".'
    if spare:
        return f"If {' or '.join(map(quoted, (near or spare)[:6]))} is that column, rename it. If not, add one."
    return "Add that column."


def _is_misspelling(heading: str, name: str) -> bool:
    """Allow a short name no wrong letter, since "OT" is not "out" and "Term" is not "team"."""
    typed, right = key(heading), key(name)
    slips = 0 if len(right) < 5 else 1 if len(right) < 7 else 2
    is_cut_short = len(typed) >= 3 and right.startswith(typed)
    return OSA.distance(typed, right) <= slips or sorted(typed) == sorted(right) or is_cut_short


def heading_row(grid: Grid, columns: Columns) -> list[str]:
    """Return the grid's first row of headings, or an empty list."""
    return next(filter(columns.is_heading_row, grid.rows[:MAX_TITLE_ROWS]), [])


def find_table(source: Source, columns: Columns, unit: str = "Row") -> Table:
    """Read the rows under every row of headings, on all of the source's sheets or tables."""
    table, length = Table(unit), 0
    headings: list[str] = []
    for grid in source.grids:
        own = heading_row(grid, columns)
        # A page's table that has no headings inherits those of the one before, if it is as wide.
        inherits = source.kind == "page" and headings and max(map(len, grid.rows), default=0) == len(headings)
        if not (own or inherits):
            continue
        headings = own or headings
        for block in _blocks(grid, columns):
            if source.kind != "page":  # a page's rows are numbered through all its tables
                table.starts.append((length, grid.name if source.has_several_sheets else ""))
            _add_rows(table, block, length, [] if own else headings, columns, source.kind)
            length += len(block.rows)
        if source.kind == "text":  # the other grids are the same text, split at other separators
            break
    if not table.heading_row:
        raise _why_no_table(source, columns)
    return table


def _blocks(grid: Grid, columns: Columns) -> list[Grid]:
    """Cut apart tables that stand side by side, where the headings start again."""
    headings, cuts = heading_row(grid, columns), [0]
    labels = [match[0] if (match := columns.match(heading)) else heading for heading in headings]
    for at, label in enumerate(labels):
        left, right = headings[cuts[-1] : at], headings[at:]
        if label and label in labels[cuts[-1] : at] and columns.is_heading_row(left) and columns.is_heading_row(right):
            cuts.append(at)
    return [replace(grid, rows=[row[start:end] for row in grid.rows]) for start, end in pairwise([*cuts, None])]


def _add_rows(table: Table, grid: Grid, rows_before: int, headings: list[str], columns: Columns, kind: str) -> None:
    names, headed_at, table.titles = columns.names(headings), rows_before, list(grid.above)
    width = sum(map(bool, heading_row(grid, columns)))
    for number, cells in enumerate(grid.rows, rows_before + 1):
        filled = tuple(filter(None, cells))
        if columns.is_heading_row(cells):
            headings, names, headed_at = cells, columns.names(cells), number
            table.heading_row = table.heading_row or number
            table.titles += [cell for at, cell in enumerate(cells) if names[at] == "player" and position_in_words(cell)]
            table.headings |= {heading: name for heading, name in zip(headings, names, strict=True) if heading}
            table.faults += [(number, fault) for fault in columns.faults(headings)]
        elif filled and (not headings or (kind == "page" and len(cells) == 1)):
            table.add_title("\t".join(filled))
            if len(filled) >= max(width, 3) and any(cell.isdigit() and len(cell) < 4 for cell in filled):
                table.fault(number, "this row is above the headings. Move it below them, or delete it.")
        elif filled:
            # Reversed, so that the first of two like headings wins: a site's second GP is for the playoffs.
            under = list(zip_longest(headings, names, cells, fillvalue=""))[::-1]
            known = {name: cell for _, name, cell in under if name}
            others = {heading: cell for heading, name, cell in reversed(under) if heading and not name}
            table.add_row(Row(number, known, others, filled, grid.name, headed_at))
            if kind == "workbook":
                table.notes += [cell for heading, _, cell in under if not heading and " " in cell]
            elif extra := next(filter(None, cells[len(headings) :]), None):
                fix = " Put quotes round a cell that holds a separator." if kind == "text" else ""
                table.fault(number, f"{quoted(extra)} is under no heading.{fix}")
    if grid.broken:
        table.fault(len(grid.rows) + 1, "a quotation mark is not closed at the end of its cell. Remove it.")


def _why_no_table(source: Source, columns: Columns) -> BadTable:
    """Explain what is wrong with the row that is nearest to a row of headings."""
    rows = [(grid, at, row) for grid in source.grids for at, row in enumerate(grid.rows[:MAX_TITLE_ROWS], 1)]
    grid, number, cells = max(rows, key=lambda each: len({*columns.names(each[2]), None}), default=(Grid([]), 0, []))
    sheet = f" of {quoted(grid.name)}" if source.has_several_sheets else ""
    if any(columns.names(cells)) and columns.missing(cells) and sum(map(bool, cells)) > 1:
        return BadTable([f"Row {number}{sheet}: {fault}" for fault in columns.faults(cells)])
    needed = ", ".join(columns.missing([]))
    where = sheet.replace("of", "on", 1)
    return NoHeadings([f"No row of headings was found{where}. The table needs one with: {needed}."])
