"""Importing the schedule. A game that has a result stays as it is."""

from collections.abc import Sequence

from bot.app.core import App
from bot.app.services.importing import Options, Report
from bot.errors import Refusal
from bot.formats.tables.schedule import ScheduleRow, read_schedule
from bot.formats.tables.sources import Source
from bot.league.model import Game
from bot.phrases import plural, some
from bot.store import games


def _pair_with_games(rows: Sequence[ScheduleRow], existing: Sequence[Game]) -> dict[int, Game]:
    """Pair rows with games by number; else with the same teams' game of that date, of that biweek, or any."""
    by_number = {game.number.upper(): game for game in existing}
    paired = {row.row: by_number[row.number.upper()] for row in rows if row.number and row.number.upper() in by_number}
    taken = {game.id for game in paired.values()}
    for shared in (("visitor", "home", "biweek", "day"), ("visitor", "home", "biweek"), ("visitor", "home")):
        free: dict[tuple[object, ...], list[Game]] = {}
        for game in (game for game in existing if game.id not in taken):
            free.setdefault(tuple(getattr(game, name) for name in shared), []).append(game)
        if len(shared) == 2 and len(paired) * 2 < len(existing):
            break  # the file adds to the schedule, so these are further meetings and not postponements
        for row in (row for row in rows if not row.number and row.row not in paired):
            if alike := free.get(tuple(getattr(row, name) for name in shared)):
                paired[row.row] = alike.pop(0)
                taken.add(paired[row.row].id)
    return paired


def _check_numbers(rows: Sequence[ScheduleRow], existing: Sequence[Game]) -> None:
    """Refuse a file that gives a played game another number, since that game would then be scheduled twice."""
    teams_of = {game.number.upper(): game.teams for game in existing}
    numbered = {row.number.upper(): row for row in rows if row.number}
    agreed = {number for number, row in numbered.items() if teams_of.get(number) == (row.visitor, row.home)}
    others, is_whole = [row for number, row in numbered.items() if number not in agreed], len(rows) * 2 >= len(existing)
    renumbered = [
        f"game {game.number} ({game.visitor} at {game.home}) is number {row.number}"
        for game in existing
        if game.played and game.number.upper() not in agreed
        for row in others
        if (row.visitor, row.home) == game.teams
        and ((row.day and row.day == game.day) or (is_whole and row.biweek == game.biweek))
    ]
    if renumbered:
        raise Refusal(
            f"Nothing was imported: a played game keeps its number, but in this file {some(renumbered)}. "
            "Keep the old numbers and give added games new ones, or delete the column of game numbers."
        )


def import_schedule(app: App, source: Source, options: Options, report: Report) -> str:
    db, settings, tell = app.db, app.settings, report.lines.append
    rows = read_schedule(source, app.directory(), settings.date_order, settings.season, settings.period_name, tell)
    if games.all_series(db):
        raise Refusal("The playoffs have begun. Start the new season before importing its schedule.")
    existing, frozen = games.all_games(db), []
    _check_numbers(rows, existing)
    paired = _pair_with_games(rows, existing)
    numbers = [game.number for game in existing] + [row.number for row in rows if row.number]
    last_number = max(map(int, filter(str.isdigit, numbers)), default=0)
    for row in rows:
        game = paired.get(row.row)
        if not game:
            last_number += row.number is None
            number = row.number or str(last_number)
            games.add(db, number, row.day, biweek=row.biweek, visitor=row.visitor, home=row.home)
        elif (row.biweek, row.day or game.day, row.visitor, row.home) != (game.biweek, game.day, *game.teams):
            if game.played:
                frozen.append(f"game {game.number}")
            else:
                games.reschedule(db, game, row.biweek, row.day or game.day, row.visitor, row.home)
    kept = {game.id for game in paired.values()}
    absent = [game for game in existing if game.id not in kept]
    removed = [game.number for game in absent if options.remove and games.remove_if_untouched(db, game)]
    report.name("Left as they were, having been played", frozen)
    report.leftovers([game.number for game in absent], removed, options)
    biweeks = plural(len({row.biweek for row in rows}), settings.period_name)
    return f"Imported {plural(len(rows), 'game')}, in {biweeks}."
