"""Finding a table in a file's cells: its headings, its rows, and the titles and notes among them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, zip_longest

from bot.errors import BadTable
from bot.formats.position_words import position_in_words
from bot.formats.tables.headings import Columns, key, quoted
from bot.formats.tables.sources import Grid, Source
from bot.phrases import fold, listed, some

MAX_TITLE_ROWS = 50
# Words of a label or a sentence. None is part of a player's name.
NOTE_WORDS = re.compile(
    r"\b(gm|owners?|coach|captains?|commissioner|e ?mail|draft|picks?|notes?|updated?|dues|cap|salary|payroll|record"
    r"|totals?|averages?|count|stats|statistics|source|provided|copyright|trades?|deadline|break|bye|playoffs?"
    r"|conference|division|season|is|are|be|has|have|to|of|by|for|with|from|when|must|needs?)\b"
)
LOWER_CASE_WORD = re.compile(r"(?<= )(?!(?:v[ao]n|de[lnr]?|d[aiu]|l[ae]|te[nr]|at|vs?)\b)[a-z]{2,}\b")
NOTE_SHAPE = re.compile(r"[a-z]{3}[.!]$|^\*|:\s[$\d]|^\d+(?:st|nd|rd|th)? [a-z]+$")

Tell = Callable[[str], object]  # receives a sentence about what a reader skipped or assumed


def tell_nobody(sentence: str) -> None:
    pass


class NoHeadings(BadTable):
    """Nothing in the file resembles the table's row of headings."""


@dataclass(frozen=True)
class Row:
    number: int  # counted through the whole file; Table.place gives the number that the user sees
    cells: dict[str, str]  # by column, for the columns that are present
    titles: tuple[str, ...] = ()  # the lines between this row and the one before
    others: dict[str, str] = field(default_factory=dict)  # by heading, for the columns that the bot does not read
    filled: tuple[str, ...] = ()  # every cell that is not empty
    sheet: str = ""
    heading_row: int = 0
    part: int = 0  # a printout may have several players on one line

    @property
    def id(self) -> tuple[int, int]:
        return self.number, self.part


RowId = tuple[int, int]


@dataclass
class Table:
    unit: str = "Row"
    rows: list[Row] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)  # by row number
    notes: list[str] = field(default_factory=list)  # text that belongs to no row
    headings: dict[str, str | None] = field(default_factory=dict)  # the column under each heading
    heading_row: int = 0
    starts: list[tuple[int, str]] = field(default_factory=list)  # for each sheet, the rows before it and its name

    def place(self, number: int) -> str:
        before, sheet = max((start for start in self.starts if start[0] < number), default=(0, ""))
        return f"{self.unit} {number - before}" + (f" of {quoted(sheet)}" if sheet else "")

    def set_aside(self, is_data: Callable[[Row], bool]) -> None:
        """Turn every other row into a note, and into a title of the next row on its sheet."""
        kept, aside = [], set()
        titles: dict[str, tuple[str, ...]] = {}
        for row in self.rows:
            above = titles.pop(row.sheet, ()) + row.titles
            if not row.filled or is_data(row):
                kept.append(replace(row, titles=above))
            else:
                aside.add(row.number)
                self.notes.append("\t".join(row.filled)[:300])
                titles[row.sheet] = (*above, self.notes[-1])
        self.rows, self.problems = kept, [problem for problem in self.problems if problem[0] not in aside]
        if not self.rows and not self.problems:
            self.problems.append((self.heading_row, "there are no rows to import under these headings."))

    def report(self, tell: Tell, was_used: Callable[[str], object] = lambda note: False) -> None:
        """Tell how the headings were read, and what was skipped."""
        renamed = [
            f"{quoted(text)} as {name}" for text, name in self.headings.items() if name and key(text) != key(name)
        ]
        if renamed:
            tell(f"Read {listed(renamed)}.")
        if unused := {heading: None for row in self.rows for heading, cell in row.others.items() if cell}:
            tell(f"Columns that I did not use: {some(map(quoted, unused))}.")
        if notes := [quoted(note.replace("\t", " ")) for note in self.notes if fold(note) and not was_used(note)]:
            tell(f"Skipped as titles or notes: {some(notes)}.")


def is_note(text: str) -> bool:
    """Return True for a label, a remark or a sentence, as opposed to something that could be a name."""
    text, words = text[:300], fold(text[:300])
    is_prose = not text.islower() and len(text.split()) > 2 and LOWER_CASE_WORD.search(text)
    return bool(not re.search("[a-z]", words) or is_prose or NOTE_WORDS.search(words) or NOTE_SHAPE.search(text))


def heading_row(grid: Grid, columns: Columns) -> list[str]:
    """Return the grid's first row of headings, or an empty list."""
    return next(filter(columns.is_heading_row, grid.rows[:MAX_TITLE_ROWS]), [])


def find_table(source: Source, columns: Columns) -> Table:
    """Read the rows under every row of headings, on all of the source's sheets or tables."""
    table, length = Table(), 0
    for grid, headings in _grids_to_read(source, columns):
        for block in _blocks(grid, columns):
            if source.kind != "page":  # a page's rows are numbered through all its tables
                table.starts.append((length, grid.name if source.has_several_sheets else ""))
            _add_rows(table, block, length, headings, columns, source.kind)
            length += len(block.rows)
    if not table.heading_row:
        raise _why_no_table(source, columns)
    return table


def _grids_to_read(source: Source, columns: Columns) -> Iterator[tuple[Grid, list[str]]]:
    """Yield each grid of the table, with the headings that it inherits if it has none of its own."""
    last: list[str] = []
    for grid in source.grids:
        if headings := heading_row(grid, columns):
            yield grid, []
            if source.kind == "text":  # the other grids are the same text, split at other separators
                return
            last = headings
        elif source.kind == "page" and last and max(map(len, grid.rows), default=0) == len(last):
            yield grid, last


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
    names, titles, headed_at = columns.names(headings), list(grid.above), rows_before
    width = sum(map(bool, heading_row(grid, columns)))
    for number, cells in enumerate(grid.rows, rows_before + 1):
        filled = tuple(filter(None, cells))
        if columns.is_heading_row(cells):
            headings, names, headed_at = cells, columns.names(cells), number
            table.heading_row = table.heading_row or number
            titles += [
                cell for cell, name in zip(cells, names, strict=True) if name == "player" and position_in_words(cell)
            ]
            table.headings |= {heading: name for heading, name in zip(headings, names, strict=True) if heading}
            table.problems += [(number, fault) for fault in columns.faults(headings)]
        elif filled and (not headings or (kind == "page" and len(cells) == 1)):
            titles.append("\t".join(filled))
            table.notes.append(titles[-1])
            if len(filled) >= max(width, 3) and any(cell.isdigit() and len(cell) < 4 for cell in filled):
                table.problems.append((number, "this row is above the headings. Move it below them, or delete it."))
        elif filled:
            # Reversed, so that the first of two like headings wins: a site's second GP is for the playoffs.
            under = list(zip_longest(headings, names, cells, fillvalue=""))[::-1]
            known = {name: cell for _, name, cell in under if name}
            others = {heading: cell for heading, name, cell in reversed(under) if heading and not name}
            table.rows.append(Row(number, known, tuple(titles), others, filled, grid.name, headed_at))
            titles = []
            if kind == "workbook":
                table.notes += [cell for heading, _, cell in under if not heading and " " in cell]
            elif extra := next(filter(None, cells[len(headings) :]), None):
                fix = " Put quotes round a cell that holds a separator." if kind == "text" else ""
                table.problems.append((number, f"{quoted(extra)} is under no heading.{fix}"))
    if grid.broken:
        table.problems.append((len(grid.rows) + 1, "a quotation mark is not closed at the end of its cell. Remove it."))


def _why_no_table(source: Source, columns: Columns) -> BadTable:
    """Explain what is wrong with the row that is nearest to a row of headings."""
    rows = [(grid, at, row) for grid in source.grids for at, row in enumerate(grid.rows[:MAX_TITLE_ROWS], 1)]
    grid, number, cells = max(rows, key=lambda each: len({*columns.names(each[2]), None}), default=(Grid([]), 0, []))
    sheet = f" of {quoted(grid.name)}" if source.has_several_sheets else ""
    if any(columns.names(cells)) and columns.missing(cells) and sum(map(bool, cells)) > 1:
        return BadTable([f"Row {number}{sheet}: {fault}" for fault in columns.faults(cells)])
    needed = ", ".join(columns.missing([]))
    return NoHeadings(
        [f"No row of headings was found{sheet.replace('of', 'on', 1)}. The table needs one with: {needed}."]
    )
