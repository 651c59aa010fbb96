"""Importing the league's tables. Importing again updates, and never re-counts or moves what has been played."""

from collections.abc import Callable
from dataclasses import replace

from bot.app.core import App
from bot.app.services import waiting
from bot.app.services.importing import changes
from bot.app.services.importing.options import Options, Report
from bot.app.services.importing.rosters import MassRelease, import_rosters
from bot.app.services.importing.schedule import import_schedule
from bot.app.services.importing.teams import import_teams
from bot.errors import BadTable, Refusal
from bot.formats.tables import workbook
from bot.formats.tables.chart import read_chart
from bot.formats.tables.headings import quoted
from bot.formats.tables.sources import Source, open_source
from bot.phrases import plural, some
from bot.store import rulings

__all__ = ["IMPORTERS", "MassRelease", "Options", "Report", "import_file"]


def import_chart(app: App, source: Source, options: Options) -> Report:
    notes: list[str] = []
    chart = read_chart(source, app.rules.immune_at, notes.append)
    rulings.save_chart(app.db, chart)
    return Report(
        [f"Imported a chart of {plural(len(chart.columns), 'column')}. It applies to rolls from now on.", *notes]
    )


IMPORTERS: dict[str, Callable[[App, Source, Options], Report]] = {
    "teams": import_teams,
    "rosters": import_rosters,
    "schedule": import_schedule,
    "chart": import_chart,
}


def import_file(app: App, data: bytes, table: str | None = None, options: Options | None = None) -> Report:
    """Import one table, or every table that the file holds. The caller's transaction makes it all or nothing."""
    with waiting.reviewed(app) as closed:
        report = _import_source(app, open_source(data), table, options or Options())
    return replace(report, lines=[*report.lines, *closed])


def _import_source(app: App, source: Source, table: str | None, options: Options) -> Report:
    reports, problems, unused = [], [], [grid.name for grid in source.grids if grid.name]
    for name in [table] if table else IMPORTERS:
        try:
            if part := workbook.select(name, source, app.directory(), app.settings.period_name) or (table and source):
                unused = [sheet for sheet in unused if sheet not in {grid.name for grid in part.grids}]
                reports.append(_import_table(app, name, part, options))
                if name == "teams" and not app.directory().players:
                    options = replace(options, move=True)  # a workbook that starts a league is the league's own
        except BadTable as fault:
            problems += fault.problems
            if name == "teams":  # the other tables name the teams
                break
    if problems:
        raise BadTable(problems)
    if not reports:
        raise BadTable(
            ["I found no table's headings. Say which table the file holds: teams, rosters, schedule or chart."]
        )
    lines = [line for report in reports for line in report.lines]
    lines += [f"Sheets that I did not use: {some(map(quoted, unused))}."] if unused and not table else []
    if ignored := "".join(report.ignored_teams for report in reports):
        lines.append(f"Nobody was moved: I took the rosters' team column for the NHL's, since {ignored}.")
    return Report(lines, ignored)


def _import_table(app: App, table: str, source: Source, options: Options) -> Report:
    if table in ("rosters", "schedule") and not app.directory().teams:
        raise Refusal('Import the teams first. Their table needs the headings "team" and "email".')
    before, chart = changes.SNAPSHOTS[table](app), app.chart
    carded = app.directory().players if app.season_closed else {}
    report = IMPORTERS[table](app, source, options)
    if any(carded.get(player.id, player).gp != player.gp for player in app.directory().players.values()):
        raise Refusal(
            "Nothing was imported: the file has new GP, and this season's last newsletter is out. "
            "If these are next season's cards, first start that season: SEASON NEW its name"
        )
    after = changes.SNAPSHOTS[table](app)
    count, *notes = report.lines
    sheets = [f"From the sheet{'s' if source.grids[1:] else ''} {some(quoted(grid.name) for grid in source.grids)}."]
    changed = ["Nothing has changed."] if after == before and app.chart == chart else changes.describe(before, after)
    return replace(report, lines=[" ".join([count, *(sheets if source.has_several_sheets else [])]), *changed, *notes])
