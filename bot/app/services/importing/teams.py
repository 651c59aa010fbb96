"""Importing the teams. What the file does not say of a team is kept."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.core import App
from bot.app.services import people
from bot.app.services.importing import Options, Report
from bot.errors import BadTable
from bot.formats.tables.sources import Source
from bot.formats.tables.teams import RECORD, TeamRow, read_teams
from bot.league.standings import Record
from bot.phrases import plural
from bot.store import games, seasons, teams

DETAILS = ("emails", "owner", "conference", "division")


def import_teams(app: App, source: Source, options: Options, report: Report) -> str:
    rows = read_teams(source, app.directory(), app.rules.scoring, report.lines.append)
    robots = {app.settings.address, app.settings.list_address}
    if clashes := [row.team.code for row in rows if not robots.isdisjoint(row.team.emails)]:
        raise BadTable([f"{code}'s email is the bot's or the list's own address." for code in clashes])
    report.lines += _save_teams(app, rows)
    report.name("Records are left as they were for teams that have played", _save_records(app, rows))
    absent = sorted(app.directory().teams.keys() - {row.team.code for row in rows})
    report.leftovers(absent, _remove_unused(app, absent) if options.remove else [], options)
    return f"Imported {plural(len(rows), 'team')}."


def _save_teams(app: App, rows: Sequence[TeamRow]) -> list[str]:
    """Save the teams, and return notes on changes of owner. A missing or wholly empty column changes nothing."""
    known, notes = app.directory().teams, []
    unsaid = [detail for detail in DETAILS if not any(getattr(row.team, detail) for row in rows)]
    earlier = [teams.previous_percentages(app.db, season) for season in seasons.before(app.db)]
    for row in rows:
        code = row.team.code
        kept = {detail: getattr(known[code], detail) for detail in unsaid if code in known}
        # An earlier season's file, with an address changed, must not bring back that season's figures.
        is_old = any(percentages.get(code) == row.previous_pct for percentages in earlier)
        team = replace(row.team, **kept)
        if code in known and people.is_out_of_date(app, code, team.emails):
            team = replace(team, owner=known[code].owner)
        teams.save(app.db, team, None if is_old else row.previous_pct)
        notes += people.import_owners(app, code, team.emails)
    return notes


def _save_records(app: App, rows: Sequence[TeamRow]) -> list[str]:
    """Save the records from before the bot. Return the teams whose record it is too late to change."""
    before, frozen = teams.records_before(app.db), []
    earlier = [teams.records_before(app.db, season) for season in seasons.before(app.db)]
    have_played = {code for game in games.all_games(app.db) if game.played for code in game.teams}
    for row in rows:
        code = row.team.code
        given = {name: count for name in RECORD if (count := getattr(row, name)) is not None}
        record = replace(before[code], **given)
        if record == before[code] or any(records.get(code) == Record(code, **given) for records in earlier):
            continue
        if code in have_played:
            frozen.append(code)
        else:
            teams.save_record_before(app.db, record)
    return frozen


def _remove_unused(app: App, codes: Sequence[str]) -> list[str]:
    in_use = {code for game in games.all_games(app.db) for code in game.teams}
    unused = [code for code in codes if code not in in_use and not app.directory().roster(code)]
    for code in unused:
        people.set_owners(app, code, [])
        teams.remove(app.db, code)
    return unused
