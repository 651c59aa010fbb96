"""The injury chart as a table: a row for each range of rolls, a column for each range of GP+GI."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.formats.tables.cells import BadCell, count
from bot.formats.tables.headings import Columns, find_table
from bot.formats.tables.sources import Source, open_source
from bot.formats.tables.table import Row, Table, Tell, is_note, quoted, tell_nobody
from bot.league.chart import Chart, Column

CHART = Columns(("roll",), synonyms={"roll": r"rolls|(d100|dice|die)(roll)?"})
RANGE = re.compile(r"([0-9]{1,4})(?:[.,]00?| ?(?:[-\u2010-\u2015\u2212]|to) ?([0-9]{1,4})| ?(\+))?")
DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+.*|\d+/\d+|\d+[-. ]+[^\W\d]{3,5}\.?(-\d+)?|[^\W\d]{3,5}\.?[- ]\d+|\d{5}")


class Span(NamedTuple):
    lowest: int
    highest: int
    row: int
    text: str


def read_chart(source: Source, immune_at: int = 82, tell: Tell = tell_nobody) -> Chart:
    table = find_table(source, CHART)
    table.keep(lambda row: row.filled[0][0].isdigit() or not is_note(row.filled[0]))
    rolls, columns = _rolls(table), []
    for span in _columns(table, immune_at):
        games = {row.number: _games(table, row, span, immune_at) for row in table.rows}
        if span.lowest < immune_at:
            by_roll = tuple((roll.highest, games[roll.row]) for roll in rolls)
            columns.append(Column(span.lowest, min(span.highest, immune_at - 1), by_roll))
    table.raise_faults()
    table.rows = []  # or the report would list the columns of GP+GI as unused
    table.report(tell)
    return Chart(tuple(columns))


@cache
def stand_in_chart() -> Chart:
    source = open_source((files("bot") / "data" / "stand_in_chart.csv").read_bytes())
    return Chart(read_chart(source).columns, stand_in=True)


def _range(cell: str, open_end: int | None = None) -> tuple[int, int]:
    """Read a range of GP+GI, where "70+" ends at `open_end`; without one, a range of rolls, where "00" is 100."""
    found = RANGE.fullmatch(cell)
    if not found and DATE.fullmatch(cell[:40]):
        raise BadCell("is a range that the spreadsheet turned into a date. Format the cells as text and type it again.")
    if not found or (found[3] and open_end is None):
        raise BadCell("is not a range. Write both its ends, like 1-40, or a single number.")
    ends = (found[1], found[2] or found[1])
    lowest, highest = (100 if end == "00" and open_end is None else int(end) for end in ends)
    if found[3] and open_end is not None:
        highest = max(lowest, open_end)
    if lowest > highest:
        raise BadCell("runs backwards. Put the lower number first.")
    return lowest, highest


def _rolls(table: Table) -> list[Span]:
    ranges = [(row, table.required(row, "roll", _range)) for row in table.rows]
    spans = sorted(Span(*ends, row.number, row.cells["roll"]) for row, ends in ranges if ends)
    if len(spans) == len(table.rows):  # otherwise each bad range would be reported again as a gap
        _check_cover(table, spans, "roll", 1)
    return spans


def _columns(table: Table, immune_at: int) -> list[Span]:
    spans, all_read = [], True
    for heading, name in table.headings.items():
        if name or not re.search(r"\d", heading):
            continue  # notes, such as the injury's name
        try:
            ends = _range(re.sub(r"(?i)^GP ?\+ ?GI:? ?", "", heading), open_end=immune_at - 1)
            spans.append(Span(*ends, table.heading_row, heading))
        except BadCell as fault:
            table.fault(table.heading_row, f"heading {quoted(heading)} {fault}")
            all_read = False
    spans.sort()
    if all_read and (following := _check_cover(table, spans, "GP+GI", 0)) < immune_at:
        table.fault(table.heading_row, f'no column covers GP+GI {following}. Add one headed "{following}+".')
    return spans


def _check_cover(table: Table, spans: list[Span], what: str, first: int) -> int:
    """Report gaps and overlaps, and return the first number past the ranges."""
    following = first
    for span in spans:
        if span.lowest != following:
            fault = "leaves a gap" if span.lowest > following else "overlaps" if following > first else "starts too low"
            table.fault(span.row, f"{what} {quoted(span.text)} {fault}. The next range must start at {following}.")
        following = max(following, span.highest + 1)
    return following


def _games(table: Table, row: Row, column: Span, immune_at: int) -> int:
    cell = row.others.get(column.text, "")
    try:
        games = count(cell)
    except BadCell:
        what = quoted(cell) if cell else "the empty cell"
        table.fault(row.number, f"{what} under {column.text} is not a number of games. Write one, or 0 for none.")
        return 0
    if games and column.lowest >= immune_at:
        table.fault(row.number, f"{quoted(cell)} under {column.text} must be 0: nobody is hurt at {immune_at} or more.")
    return games
