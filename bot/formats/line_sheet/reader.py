"""Reading a typed line sheet or a pasted report into a LineSheet."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Unreadable
from bot.formats.line_sheet.bounds import NAME_THE_TEAM, NOT_UNDERSTOOD, find_bounds, find_team
from bot.formats.line_sheet.builder import Builder
from bot.formats.line_sheet.grids import read_lines
from bot.formats.line_sheet.labels import MAX_LINES, typed_lines
from bot.formats.line_sheet.names import Roster, unreadable
from bot.formats.line_sheet.outline import Outline
from bot.formats.line_sheet.rows import Rows
from bot.formats.names import Directory
from bot.league.line_sheet import LineSheet

MAX_ENTRIES = 300


class UnreadableRows(Unreadable):
    """The faults of all the rows that could not be read. `cause` and `line_number` are those of the first."""

    def __init__(self, faults: Sequence[Unreadable], understood: LineSheet) -> None:
        self.faults = sorted({str(fault): fault for fault in faults}.values(), key=lambda f: f.line_number or 0)
        self.understood = understood
        super().__init__(self.faults[0].cause, self.faults[0].line_number)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def rows_of(text: str, directory: Directory, team: str | None = None) -> list[str]:
    """Return the lines of a mail that belong to the sheet, or none if the sheet cannot be found."""
    lines = read_lines(text)
    try:
        bounds = find_bounds(lines, Roster(directory, find_team(lines, directory, team)))
    except Unreadable:
        return []
    typed = typed_lines(text)
    return [typed[line.number - 1] for line in bounds.rows]


def read_line_sheet(text: str, directory: Directory, team: str | None = None) -> LineSheet:
    """Read a sheet. `team` is the sender's team, and is used if the sheet names none."""
    if len(text.splitlines()) > MAX_LINES:
        raise Unreadable(f"The text is over {MAX_LINES:,} lines long. Send the line sheet by itself.")
    lines = read_lines(text)
    roster = Roster(directory, find_team(lines, directory, team))
    bounds, outline, rows = find_bounds(lines, roster), Outline(roster), Rows(roster)
    for line in bounds.rows:
        if len(outline.entries) > MAX_ENTRIES:
            raise unreadable(f"The sheet has over {MAX_ENTRIES} rows. Send one sheet at a time.", line)
        rows.each([line], outline.take)
    rows.faults += [unreadable(NOT_UNDERSTOOD, line) for line in bounds.strays]
    sheet = Builder(rows).build(outline.entries)
    skipped = (f'I skipped the remark "{remark}".' for remark in bounds.remarks)
    sheet = replace(sheet, title=bounds.title, assumed=(*sheet.assumed, *skipped))
    named = {*sheet.dressed, *sheet.shot_order}
    if 2 * sum(player.team == roster.team for player in named) < len(named):
        raise Unreadable(f"Most of these players are not on {roster.team}. {NAME_THE_TEAM}")
    if rows.faults:
        raise UnreadableRows(rows.faults, sheet)
    if not named:
        raise Unreadable('The sheet names no players. Add rows like "Line 1: Smith, Jones, Brown".')
    return sheet
