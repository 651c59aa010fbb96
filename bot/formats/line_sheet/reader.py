"""Text to a LineSheet: a typed sheet or a pasted report, read by its headings."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Unreadable
from bot.formats.line_sheet.bounds import NAME_THE_TEAM, NOT_UNDERSTOOD, find_bounds, find_team
from bot.formats.line_sheet.builder import Builder
from bot.formats.line_sheet.grids import without_grids
from bot.formats.line_sheet.labels import MAX_LINES, Line, label_lines, typed_lines
from bot.formats.line_sheet.names import Roster, unreadable
from bot.formats.line_sheet.outline import Outline
from bot.formats.line_sheet.rows import Rows
from bot.formats.names import Directory
from bot.league.line_sheet import LineSheet


class UnreadableRows(Unreadable):
    """Every row of a sheet that was not understood. Its own cause and line are the first's."""

    def __init__(self, faults: Sequence[Unreadable], understood: LineSheet) -> None:
        self.faults = sorted({str(fault): fault for fault in faults}.values(), key=lambda f: f.line_number or 0)
        self.understood = understood
        super().__init__(self.faults[0].cause, self.faults[0].line_number)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def rows_of(text: str, directory: Directory, team: str | None = None) -> list[str]:
    """The lines of a mail that are the sheet itself. Empty where not even that can be told."""
    lines = _lines(text)
    try:
        bounds = find_bounds(lines, Roster(directory, find_team(lines, directory, team)))
    except Unreadable:
        return []
    typed = typed_lines(text)
    return [typed[line.number - 1] for line in bounds.rows]


def _lines(text: str) -> list[Line]:
    return [line for line in without_grids(label_lines(text)) if line.kind != "blank"]


def read_line_sheet(text: str, directory: Directory, team: str | None = None) -> LineSheet:
    """`team` is the sender's, and serves if the sheet names none."""
    if len(text.splitlines()) > MAX_LINES:
        raise Unreadable(f"The text is over {MAX_LINES:,} lines long. Send the line sheet by itself.")
    lines = _lines(text)
    roster = Roster(directory, find_team(lines, directory, team))
    bounds, outline, rows = find_bounds(lines, roster), Outline(roster), Rows(roster)
    for line in bounds.rows:
        outline.take(line)
    rows.faults += [*outline.faults, *(unreadable(NOT_UNDERSTOOD, line) for line in bounds.strays)]
    sheet = Builder(rows).build(outline.entries)
    passed_over = (f'I passed over the remark "{remark}".' for remark in bounds.remarks)
    sheet = replace(sheet, title=bounds.title, assumed=(*sheet.assumed, *passed_over))
    named = {*sheet.dressed, *sheet.shot_order}
    if 2 * sum(player.team == roster.team for player in named) < len(named):
        raise Unreadable(f"Most of these players are not on {roster.team}. {NAME_THE_TEAM}")
    if rows.faults:
        raise UnreadableRows(rows.faults, sheet)
    if not named:
        raise Unreadable('The sheet names no players. Add rows like "Line 1: Smith, Jones, Brown".')
    return sheet
