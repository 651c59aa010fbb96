"""An imported table: its rows, the titles and notes among them, and its faults."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from bot.errors import BadTable
from bot.formats.tables.cells import BadCell
from bot.league.model import Player
from bot.phrases import fold, listed, some

T = TypeVar("T")

MOST_FAULTS_LISTED = 25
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


@dataclass(eq=False)
class Row:
    """One row. Readers complete its cells in place, for instance with the team that a heading above it names."""

    number: int  # counted through the whole file; Table.place gives the number that the user sees
    cells: dict[str, str]  # by column, for the columns that are present
    others: dict[str, str] = field(default_factory=dict)  # by heading, for the columns that the bot does not read
    filled: tuple[str, ...] = ()  # every cell that is not empty
    sheet: str = ""
    heading_row: int = 0
    titles: list[str] = field(default_factory=list)  # the lines between this row and the one before
    player: Player | None = None  # in the rosters, if the league has him already


class Table:
    """A table that is being read. It collects every fault, so that the user can correct them all at once."""

    def __init__(self, unit: str = "Row") -> None:
        self.unit = unit
        self.rows: list[Row] = []
        self.faults: list[tuple[int, str]] = []  # by row number
        self.notes: list[str] = []  # text that belongs to no row
        self.titles: list[str] = []  # for the next row
        self.headings: dict[str, str | None] = {}  # the column under each heading
        self.heading_row = 0
        self.starts: list[tuple[int, str]] = []  # for each sheet, the rows before it and its name
        self._first_rows: dict[tuple[str, str], Row] = {}

    def add_title(self, text: str) -> None:
        self.titles.append(text)
        self.notes.append(text)

    def add_row(self, row: Row) -> None:
        row.titles, self.titles = list(filter(None, self.titles + row.titles)), []
        self.rows.append(row)

    def keep(self, is_data: Callable[[Row], bool]) -> None:
        """Turn every other row into a note, and into a title of the next row on its sheet."""
        rows, self.rows, sheet, skipped = self.rows, [], None, set()
        for row in rows:
            if row.sheet != sheet:
                self.titles, sheet = [], row.sheet
            if not row.filled or is_data(row):
                self.add_row(row)
            else:
                skipped.add(row.number)
                self.titles += row.titles
                self.add_title("\t".join(row.filled)[:300])
        self.faults = [fault for fault in self.faults if fault[0] not in skipped]
        if not self.rows and not self.faults:
            self.fault(self.heading_row, "there are no rows to import under these headings.")

    def place(self, number: int) -> str:
        before, sheet = max((start for start in self.starts if start[0] < number), default=(0, ""))
        return f"{self.unit} {number - before}" + (f" of {quoted(sheet)}" if sheet else "")

    def fault(self, number: int, text: str) -> None:
        self.faults.append((number, text))

    def bad_cell(self, row: Row, column: str, cause: str) -> None:
        self.fault(row.number, f"{column} {quoted(row.cells[column])} {cause}")

    def optional(self, row: Row, column: str, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(cell) if (cell := row.cells.get(column)) else None
        except BadCell as cause:
            self.bad_cell(row, column, str(cause))
            return None

    def required(self, row: Row, column: str, parse: Callable[[str], T]) -> T | None:
        if not row.cells[column]:
            self.fault(row.number, f"the {column} cell is empty. Fill it in, or delete the row.")
        return self.optional(row, column, parse)

    def unique(self, row: Row, column: str, value: str, fix: str) -> None:
        if (first := self._first_rows.setdefault((column, value), row)) is not row:
            self.bad_cell(row, column, f"is also in {self.place(first.number).lower()}. {fix}")

    def raise_faults(self) -> None:
        """Raise BadTable if there are faults. A long list has one line for each kind of fault."""
        kinds: dict[object, list[tuple[int, str]]] = {}
        for at, (row, text) in enumerate(sorted(self.faults, key=lambda found: found[0])):
            kind = re.sub(r'"[^"]*"|\d+', "", text).split()[:3] if len(self.faults) > MOST_FAULTS_LISTED else at
            kinds.setdefault(str(kind), []).append((row, text))
        if kinds:
            raise BadTable([self._describe(faults) for faults in kinds.values()])

    def _describe(self, faults: list[tuple[int, str]]) -> str:
        (row, text), *others = faults
        places = some(" ".join([self.place(row), *re.findall(r'"[^"]*"', text)[:1]]) for row, text in others)
        return f"{self.place(row)}: {text}" + (f"\n  The same in {len(others)} more: {places}." if others else "")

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


@lru_cache(maxsize=4096)
def key(heading: str) -> str:
    """Reduce a heading to lower-case letters and digits: "Win %" is "winpct"."""
    return fold(heading[:100].replace("%", "pct").strip("▲▼")).replace(" ", "")


def quoted(cell: str) -> str:
    return f'"{cell}"' if len(cell) <= 60 else f'"{cell[:57]}..."'
