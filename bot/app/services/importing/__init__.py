"""Importing the league's tables. Importing again updates, and never re-counts or moves what has been played."""

from collections.abc import Callable

from bot.app.core import App
from bot.app.services.importing import changes
from bot.app.services.importing.options import Options
from bot.app.services.importing.rosters import MassRelease, import_rosters
from bot.app.services.importing.schedule import import_schedule
from bot.app.services.importing.teams import import_teams
from bot.errors import Refusal
from bot.formats.tables import league as league_tables
from bot.phrases import plural
from bot.store import rulings

__all__ = ["IMPORTERS", "MassRelease", "import_table"]


def import_chart(app: App, data: bytes, options: Options) -> list[str]:
    chart = league_tables.read_chart(data, app.rules.immune_at)
    rulings.save_chart(app.db, chart)
    return [f"Imported a chart of {plural(len(chart.columns), 'column')}. It applies to rolls from now on."]


IMPORTERS: dict[str, Callable[[App, bytes, Options], list[str]]] = {
    "teams": import_teams,
    "rosters": import_rosters,
    "schedule": import_schedule,
    "chart": import_chart,
}


def import_table(app: App, table: str, data: bytes, remove: bool = False, release: bool = False) -> str:
    if table in ("rosters", "schedule") and not app.directory().teams:
        raise Refusal("Import the teams first.")
    before, chart = changes.SNAPSHOTS[table](app), app.chart
    count, *notes = IMPORTERS[table](app, data, Options(remove, release))
    after = changes.SNAPSHOTS[table](app)
    is_the_same = after == before and app.chart == chart
    return "\n".join([count, *(["Nothing has changed."] if is_the_same else changes.describe(before, after)), *notes])
