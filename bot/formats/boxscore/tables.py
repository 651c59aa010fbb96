"""Group rows into tables: runs of rows in one pane, under one heading and one team's label."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from bot.formats.boxscore.grid import Column, lay_out
from bot.formats.boxscore.heading_rows import Heading, find_heading, part_above
from bot.formats.boxscore.headings import NAME_ROLES, Vocabulary, key_of
from bot.formats.boxscore.lines import Line, text_of
from bot.formats.boxscore.rows import Row, RowSplitter
from bot.formats.boxscore.titles import label_teams
from bot.formats.names import Directory

_NEW_SECTION = re.compile(
    r"\W*(?:(?:healthy )?scratch|not dressed|did not dress|injur|(?:three|3|game) stars|stars of|shootout|overtime"
    r"|(?:1st|2nd|3rd|first|second|third) period|(?:goals|scoring|penalt(?:y|ies))(?: summary)? ?(?::|$))",
    re.I,
)
_CAPTIONED_LIST = re.compile(r"\s*\w[\w ]{0,20}[-:] ?[^,]+,")
_FIGURES_APART = re.compile(r"[0-9] +[-+]?[0-9]|\S  +[0-9]")
_LINES_ABOVE = 4  # in which a table's heading and label are sought


@dataclass(eq=False)
class Table:
    heading: Heading | None
    teams: frozenset[str]  # those that its label fits
    top: Line  # its heading, or else its first row
    rows: list[Row] = field(default_factory=list)
    totals: list[Row] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    keys: tuple[str, ...] = ()  # the columns'; tables with the same keys have one layout
    roles: frozenset[str] = frozenset()  # of every label, over names or figures

    def lay_out(self, words: Vocabulary) -> None:
        self.columns = lay_out(self.rows, self.totals, self.heading, words)
        self.keys = tuple(column.key for column in self.columns)
        self.roles = frozenset(each.role for each in (*self.columns, *(self.heading.labels if self.heading else ())))

    def has(self, *roles: str) -> bool:
        return not self.roles.isdisjoint(roles)


@dataclass
class _Pane:
    """The left or right of the page, or all of it, as far as it has been read."""

    table: Table | None = None
    above: list[Row] = field(default_factory=list)  # the text since its last row
    last: int = 0  # that row's line


def find_tables(lines: Sequence[Line], taken: Collection[int], directory: Directory, words: Vocabulary) -> list[Table]:
    """Find the tables, skipping the lines whose numbers are in `taken`."""
    page, splitter = _Page(directory, words), RowSplitter(directory, words)
    note: Line | None = None  # the latest line of text
    for line in lines:
        rows = [Row(line, [])] if line.number in taken or _continues(note, line) else splitter.rows(line)
        if len(rows) == 1 and rows[0].kind == "text":
            note = line
            for pane in page.panes:
                pane.above.append(rows[0])
            continue
        for row in rows:
            page.add(row)
    tables = [table for table in page.tables if table.rows]
    for table in tables:
        table.lay_out(words)
    return tables


def _continues(note: Line | None, line: Line) -> bool:
    """Return whether a line is the rest of a wrapped list of names, and so no row."""
    if not note or note.number + 1 != line.number or line.delimiter or _FIGURES_APART.search(line.text):
        return False
    return note.text.endswith((",", ";")) or (bool(_CAPTIONED_LIST.match(note.text)) and line.text.startswith("  "))


class _Page:
    def __init__(self, directory: Directory, words: Vocabulary) -> None:
        self.directory, self.words = directory, words
        self.tables: list[Table] = []
        self.panes = _Pane(), _Pane(), _Pane()

    def add(self, row: Row) -> None:
        pane = self._pane_of(row)
        if row.kind == "text":
            pane.above.append(row)
            return
        if row.kind == "player" and (pane.above or not pane.table):
            self._open(pane, row)
        if table := pane.table:
            is_interrupted = bool(table.rows) and any(map(self._is_other_text, pane.above))
            row.after_text = is_interrupted or (bool(table.rows) and table.rows[-1].after_text)
            row.after_gap = bool(table.rows) and (is_interrupted or row.line.number > pane.last + 1 + len(pane.above))
            if row.kind == "player":
                table.rows.append(row)
            elif not is_interrupted:
                table.totals.append(row)
        if row.kind == "player" or not pane.above:
            pane.above, pane.last = [], row.line.number

    def _is_other_text(self, text: Row) -> bool:
        """Return whether text interrupts a table. A word such as Defense, or a remark beside a row, does not."""
        return self.words.roles.get(key_of(text_of(text.tokens))) not in NAME_ROLES and not text.abreast

    def _open(self, pane: _Pane, row: Row) -> None:
        """Begin a new table if a heading, a label or a caption stands above the row."""
        above = pane.above[-_LINES_ABOVE:]
        heading = self._heading(pane, row)
        teams = (heading and heading.teams) or self._label(above, heading, row)
        is_new_section = any(_NEW_SECTION.match(text.line.text) for text in pane.above)
        if heading or teams or is_new_section or not pane.table:
            inherited = pane.table.heading if pane.table and not is_new_section else None
            if not (heading or inherited or is_new_section) and row.pane and self.panes[0].table:
                inherited = self.panes[0].table.heading
            pane.table = Table(heading or inherited, teams, heading.line if heading else row.line)
            self.tables.append(pane.table)

    def _label(self, above: Sequence[Row], heading: Heading | None, row: Row) -> frozenset[str]:
        """Return the team that is named just above. Two such lines in a row are a score, and no label."""
        texts = [
            part_above(text, row, self.directory) for text in above if not heading or text.line not in heading.lines
        ]
        texts = ["", "", *(text for text in texts if self.words.roles.get(key_of(text)) not in NAME_ROLES)]
        before, last = (label_teams(text, self.directory) for text in texts[-2:])
        return frozenset() if before and before.isdisjoint(last) else last

    def _pane_of(self, row: Row) -> _Pane:
        """Choose a row's pane. Mail can lose a lone row's indent, so go by the unfinished table, then the player."""
        left, right = self.panes[:2]
        if row.abreast or row.pane or not (left.table and right.table and right.table.rows):
            return self.panes[row.pane]
        model = right.table.rows[0].line
        has_places = model.is_spaced or bool(model.delimiter)
        is_headed = left.above and (has_places or (row.name and self._heading(left, row)))
        if is_headed or left.table.top.number > right.last or row.line.number > max(left.last, right.last) + 12:
            return left
        if bool(left.table.totals) != bool(right.table.totals):
            return right if left.table.totals else left
        if row.kind == "totals":
            is_indented = row.tokens[0].start() > 20  # a rule under the left table stood before it
            return right if is_indented and not has_places else left
        teams = {player.team for player in row.fits}
        mates = [sum(p.team in teams for each in table.rows for p in each.fits) for table in (left.table, right.table)]
        return right if (mates[1], 0 if has_places else right.last) > (mates[0], left.last) else left

    def _heading(self, pane: _Pane, row: Row) -> Heading | None:
        return find_heading(pane.above[-_LINES_ABOVE:], row, self.directory, self.words)
