"""Cells to rows under headings."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz.distance import OSA

from bot.errors import BadTable
from bot.formats.tables.sources import Grid, Source, open_source
from bot.phrases import fold, some

MAX_TITLE_ROWS = 50

Tell = Callable[[str], object]  # takes a sentence on what a reader passed over or took for granted


def tell_nobody(sentence: str) -> None:
    pass


class NoHeadings(BadTable):
    """Nothing in the file is even near to a row of headings."""


@dataclass(frozen=True)
class Columns:
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    synonyms: Mapping[str, str] = field(default_factory=dict)
    also: Mapping[str, str] = field(default_factory=dict)  # by column, a pattern for headings that serve if none has it
    unrelated: str = "(?!)"  # a pattern for headings that are like a column's, but mean something else

    def named_by(self, heading: str) -> str | None:
        key = _key(heading)
        own = (name for name in self.required + self.optional if _key(name) == key)
        return self.synonyms.get(key) or next(own, None)

    def names(self, headings: Sequence[str]) -> list[str | None]:
        """The column that each heading opens."""
        names = [self.named_by(heading) if heading else None for heading in headings]
        for name, pattern in self.also.items():
            fits = [at for at, text in enumerate(headings) if text and not names[at] and _says(text, pattern)]
            if name not in names and len(fits) == 1:
                names[fits[0]] = name
        return names


@dataclass(frozen=True)
class Row:
    number: int  # as the spreadsheet shows it
    cells: dict[str, str]  # for the known columns that are present
    others: tuple[str, ...] = ()  # under Table.other_headings
    titles: tuple[str, ...] = ()  # the lines that stand between it and the row before


@dataclass(frozen=True)
class Table:
    heading_row: int
    other_headings: tuple[str, ...]
    rows: list[Row]
    problems: list[tuple[int, str]]  # by row number; the caller adds its own and reports them together
    unit: str = "Row"
    sheets: list[tuple[int, str]] = field(default_factory=list)  # if there are several: the rows before each, its name

    def tell_unused(self, tell: Tell) -> None:
        filled = (heading for at, heading in enumerate(self.other_headings) if any(row.others[at] for row in self.rows))
        if unused := [quoted(heading) for heading in dict.fromkeys(filled)]:
            tell(f"Columns that I did not use: {some(unused)}.")

    def place(self, number: int) -> str:
        before, sheet = max((each for each in self.sheets if each[0] < number), default=(0, ""))
        return f"{self.unit} {number - before}" + (f" of {quoted(sheet)}" if sheet else "")


@dataclass(frozen=True)
class _Part:
    """Where the table, or a stretch of it, lies in a grid."""

    grid: Grid
    headings: list[str]
    start: int  # the first row under the headings


def read_table(data: bytes, columns: Columns) -> Table:
    return find_table(open_source(data), columns)


def find_table(source: Source, *layouts: Columns, is_section: Callable[[str], bool] = lambda _: False) -> Table:
    """By the first layout that fits. A workbook's sheets are read together if each one's name `is_section`."""
    columns = next((each for each in layouts if any(_headed(grid, each) for grid in source.grids)), layouts[0])
    parts = _parts(source, columns, is_section)
    first = parts[0]
    named = zip(first.headings, columns.names(first.headings), strict=True)
    table, rows_before = (
        Table(first.start, tuple(heading for heading, name in named if heading and not name), [], []),
        0,
    )
    for part in parts:
        if source.kind == "workbook" and len(parts) > 1:
            table.sheets.append((rows_before, part.grid.above[0]))
        _add_rows(table, part, rows_before, columns, source)
        rows_before += len(part.grid.rows)
    if not table.rows and not table.problems:
        table.problems.append((first.start, "there are no rows under these headings."))
    return table


def with_lone_cells_as_titles(rows: list[Row], is_title: Callable[[str], bool]) -> list[Row]:
    """In a spreadsheet a heading is a row with one cell filled. It becomes a title of the next row."""
    kept: list[Row] = []
    titles: tuple[str, ...] = ()
    for row in rows:
        titles += row.titles
        filled = [cell for cell in (*row.cells.values(), *row.others) if cell]
        lone = filled[0][:300] if len(filled) == 1 and not filled[0].isdigit() else ""
        if fold(lone) and is_title(lone):
            titles += (lone,)
        else:
            kept.append(replace(row, titles=titles))
            titles = ()
    return kept


def quoted(cell: str) -> str:
    return f'"{cell}"' if len(cell) <= 60 else f'"{cell[:57]}..."'


def _key(heading: str) -> str:
    return fold(heading[:100].replace("%", "pct")).replace(" ", "")


def _says(heading: str, pattern: str) -> bool:
    return re.fullmatch(pattern, fold(heading[:100])) is not None


def _add_rows(table: Table, part: _Part, rows_before: int, columns: Columns, source: Source) -> None:
    grid, headings = part.grid, part.headings
    names = columns.names(headings)
    table.problems.extend((rows_before + part.start, fault) for fault in _heading_problems(headings, names, columns))
    earlier = {tuple(row.cells.items()): row.number for row in table.rows}
    titles = [*grid.above, *("\t".join(filter(None, cells)) for cells in grid.rows[: part.start][:-1])]
    for number, cells in enumerate(grid.rows[part.start :], rows_before + part.start + 1):
        if not any(cells) or cells == headings:
            continue
        if source.kind == "page" and len(cells) == 1:  # one cell across the table
            titles += cells
        elif source.kind != "workbook" and (extra := next(filter(None, cells[len(headings) :]), None)):
            fix = " Put quotes round a cell that holds a separator." if source.kind == "text" else ""
            table.problems.append((number, f"{quoted(extra)} is under no heading.{fix}"))
        else:
            cells = cells + [""] * (len(headings) - len(cells))
            known = {name: cell for name, cell in zip(names, cells, strict=False) if name}
            by_heading = dict(zip(headings, cells, strict=False))
            others = tuple(by_heading.get(heading, "") for heading in table.other_headings)
            table.rows.append(Row(number, known, others, tuple(filter(None, titles))))
            titles = []
            if twin := earlier.get(tuple(known.items())):
                table.problems.append(
                    (number, f"this is {table.place(twin).lower()} again, in another table. Keep one of the tables.")
                )
    if grid.broken:
        table.problems.append((len(grid.rows) + 1, "a quotation mark is not closed at the end of its cell. Remove it."))


def _parts(source: Source, columns: Columns, is_section: Callable[[str], bool]) -> list[_Part]:
    found = [_headed(grid, columns) for grid in source.grids]
    parts = [part for part in found if part]
    if not parts:
        raise _why_none(source.grids, columns)
    if source.kind == "page":
        return list(_with_continuations(source.grids, found))
    if source.kind == "workbook" and len(parts) > 1:
        if all(is_section(part.grid.above[0]) for part in parts):
            return parts
        sheets = ", ".join(quoted(part.grid.above[0]) for part in parts)
        raise BadTable([f"Several sheets have this table's headings: {sheets}. Put all the rows on one sheet."])
    return parts[:1]


def _headed(grid: Grid, columns: Columns) -> _Part | None:
    """Under the first row that has every required heading."""
    for at, cells in enumerate(grid.rows[:MAX_TITLE_ROWS]):
        if _names(cells, columns).issuperset(columns.required) and sum(map(bool, cells)) > 1:
            return _Part(grid, cells, at + 1)
    return None


def _with_continuations(grids: list[Grid], found: list[_Part | None]) -> Iterator[_Part]:
    """A page may print its headings once, and go on in further tables of the same width."""
    last = None
    for grid, part in zip(grids, found, strict=True):
        if not part and last and max(map(len, grid.rows), default=0) == len(last.headings):
            part = _Part(grid, last.headings, 0)
        if part:
            last = part
            yield part


def _names(cells: list[str], columns: Columns) -> set[str]:
    return set(filter(None, columns.names(cells)))


def _why_none(grids: list[Grid], columns: Columns) -> BadTable:
    """About the row that is nearest to a row of headings."""
    rows = [numbered for grid in grids for numbered in enumerate(grid.rows[:MAX_TITLE_ROWS], 1)]
    number, cells = max(rows, key=lambda numbered: len(_names(numbered[1], columns)), default=(0, []))
    names = _names(cells, columns)
    missing = [name for name in columns.required if name not in names]
    if not names or not missing or sum(map(bool, cells)) == 1:
        return NoHeadings([f"No row of headings was found. The table needs one with: {', '.join(columns.required)}."])
    return BadTable([f"Row {number}: {_missing_heading(name, cells, columns)}" for name in missing])


def _missing_heading(name: str, headings: list[str], columns: Columns) -> str:
    spare = [heading for heading, known in zip(headings, columns.names(headings), strict=True) if heading and not known]
    near = [heading for heading in spare if _resembles(heading, name)]
    if len(near) == 1:
        fix = f'Rename {quoted(near[0])} to "{name}".'
    elif spare:
        fix = f"If {' or '.join(map(quoted, (near or spare)[:6]))} is that column, rename it. If not, add one."
    else:
        fix = "Add that column."
    return f'there is no "{name}" heading. {fix}'


def _heading_problems(headings: list[str], names: list[str | None], columns: Columns) -> Iterable[str]:
    absent = [name for name in columns.optional if name not in names]
    for index, (heading, name) in enumerate(zip(headings, names, strict=True)):
        if name and name in names[:index]:
            first = headings[names.index(name)]
            yield f'{quoted(first)} and {quoted(heading)} both head the "{name}" column. Remove or rename one.'
        elif name or _says(heading, columns.unrelated):
            continue
        elif near := next((other for other in absent if _resembles(heading, other)), None):
            yield f'the heading {quoted(heading)} looks like "{near}". Rename it to that, or to "notes" to skip it.'


def _resembles(heading: str, name: str) -> bool:
    typed, right = _key(heading), _key(name)
    slips = 0 if len(right) < 3 else 1 if len(right) < 7 else 2
    return (
        OSA.distance(typed, right) <= slips
        or sorted(typed) == sorted(right)
        or (len(typed) >= 3 and right.startswith(typed))
        or fold(name).split()[-1] in fold(heading[:100].replace("%", " pct")).split()
    )
