"""Importing each table that a file holds, and reporting what changed."""

from dataclasses import replace

from bot.app.core import App
from bot.app.services.importing import IMPORTERS, Options, Report, changes
from bot.app.services.importing.rosters import import_rosters
from bot.app.services.importing.schedule import import_schedule
from bot.app.services.importing.teams import import_teams
from bot.errors import BadTable, Refusal
from bot.formats.tables import workbook
from bot.formats.tables.chart import read_chart
from bot.formats.tables.sources import Source, open_source
from bot.formats.tables.table import quoted
from bot.phrases import plural, some
from bot.store import rulings


def import_chart(app: App, source: Source, options: Options, report: Report) -> str:
    chart = read_chart(source, app.rules.immune_at, report.lines.append)
    rulings.save_chart(app.db, chart)
    return f"Imported a chart of {plural(len(chart.columns), 'column')}. It applies to rolls from now on."


# For each table: a function that imports it and returns a summary, and one that takes a snapshot of it.
STEPS = {
    "teams": (import_teams, changes.of_teams),
    "rosters": (import_rosters, changes.of_rosters),
    "schedule": (import_schedule, changes.of_schedule),
    "chart": (import_chart, changes.of_chart),
}


def import_tables(app: App, data: bytes, table: str | None, options: Options) -> Report:
    source = open_source(data)
    report, problems, unused = Report(), [], [grid.name for grid in source.grids if grid.name]
    for name in [table] if table else IMPORTERS:
        try:
            if part := workbook.select(name, source, app.directory(), app.settings.period_name) or (table and source):
                unused = [sheet for sheet in unused if sheet not in {grid.name for grid in part.grids}]
                _import_table(app, name, part, options, report)
                if name == "teams" and not app.directory().players:
                    options = replace(options, move=True)  # a workbook that starts a league is the league's own
        except BadTable as fault:
            problems += fault.problems
            if name == "teams":  # the other tables name the teams
                break
    if problems:
        raise BadTable(problems)
    if not report.lines:
        tables = "teams, rosters, schedule or chart"
        raise BadTable([f"I found no table's headings. Say which table the file holds: {tables}."])
    report.name("Sheets that I did not use", [] if table else list(map(quoted, unused)))
    if why := report.ignored_teams:
        report.lines.append(f"Nobody was moved: I took the rosters' team column for the NHL's, since {why}.")
    return report


def _import_table(app: App, table: str, source: Source, options: Options, report: Report) -> None:
    if table in ("rosters", "schedule") and not app.directory().teams:
        raise Refusal('Import the teams first. Their table needs the headings "team" and "email".')
    importer, snapshot = STEPS[table]
    before, chart, start = snapshot(app), app.chart, len(report.lines)
    summary = importer(app, source, options, report)
    if source.has_several_sheets:
        summary += f" From the sheet{'s' if source.grids[1:] else ''} {some(quoted(g.name) for g in source.grids)}."
    after = snapshot(app)
    changed = ["Nothing has changed."] if after == before and app.chart == chart else changes.describe(before, after)
    report.lines[start:start] = [summary, *changed]  # above the importer's notes
