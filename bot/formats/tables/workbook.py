"""Deciding which sheets of a workbook hold which table."""

import re

from bot.errors import BadTable
from bot.formats.names import Directory
from bot.formats.tables import chart, rosters, schedule, team_headings, teams
from bot.formats.tables.headings import Columns, find_table, heading_row
from bot.formats.tables.sources import Grid, Source
from bot.formats.tables.table import quoted
from bot.phrases import fold, listed

SHEET_NAMES = {
    "teams": r"teams|owners|gms|directory",
    "rosters": r"rosters?",
    "schedule": r"schedule|sched",
    "chart": r"(injury )?chart",
}
# A sheet with no value of its own in these columns only repeats other sheets.
KEY_COLUMNS = ("player", "first", "last", "biweek", "roll")


def select(table: str, source: Source, league: Directory, period_name: str = "biweek") -> Source | None:
    """Return the part of a file that holds a table, or None if no part does."""
    columns = {
        "teams": teams.TEAMS,
        "rosters": rosters.ROSTERS,
        "schedule": schedule.columns_for(source, period_name),
        "chart": chart.CHART,
    }[table]
    headed = [grid for grid in source.grids if heading_row(grid, columns)]
    if source.kind != "workbook":
        return source if headed else None

    def is_section(sheet: Grid) -> bool:
        if table == "schedule":
            return bool(schedule.biweek_heading(source, period_name).search(fold(sheet.name)))
        return table == "rosters" and bool(team_headings.teams_headed(sheet.name, league))

    def only(sheets: list[Grid]) -> Source:
        others = [sheet for sheet in source.grids if sheet not in sheets]
        return Source.of_sheets([sheet for sheet in source.grids if sheet in sheets], others)

    filled = [sheet for sheet in source.grids if any(map(any, sheet.rows))]
    own_name = rf"([\d ]+|league )?({SHEET_NAMES[table]})[\d ]*"
    named = [sheet for sheet in filled if is_section(sheet) or re.fullmatch(own_name, fold(sheet.name))]
    if not headed:
        return only(named) if named else None  # a printout, or a table whose reader will say what is missing
    for sheet in named:
        if sheet not in headed and is_section(sheet) and sum(map(any, sheet.rows)) > 1:
            find_table(only([sheet]), columns)  # raises, so that no team's or biweek's sheet is skipped
    chosen = [sheet for sheet in named if sheet in headed and is_section(sheet)]
    keys = {sheet.name: _keys(only([sheet]), columns) for sheet in headed} if headed[1:] else {}
    for sheet in sorted((sheet for sheet in headed if sheet not in chosen), key=lambda sheet: sheet not in named):
        if rivals := [other.name for other in chosen if keys[other.name] & keys[sheet.name]]:
            on_named_sheets = {key for other in chosen if other in named for key in keys[other.name]}
            if sheet not in named and keys[sheet.name] <= on_named_sheets:
                continue
            names = listed(map(quoted, [*rivals, sheet.name]))
            raise BadTable([f"Several sheets hold the same {table}: {names}. Hide the sheets that are not to be used."])
        chosen.append(sheet)
    return only(chosen)


def _keys(sheet: Source, columns: Columns) -> set[str]:
    rows = [row.cells for row in find_table(sheet, columns).rows if len(row.filled) > 1]
    if columns is teams.TEAMS:
        return {cells["email"].lower() for cells in rows} - {""}
    return {fold(" ".join(cells.get(column, "") for column in KEY_COLUMNS)) for cells in rows} - {""}
