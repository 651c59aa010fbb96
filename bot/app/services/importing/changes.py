"""Snapshots of the league's tables, and what an import changed between two of them."""

from collections.abc import Mapping
from statistics import fmean

from bot.app.core import App
from bot.league.standings import percentage_text
from bot.phrases import fold, listed, plural, some
from bot.store import games, players, teams

Snapshot = Mapping[str, Mapping[str, object]]  # by a row's name, then by column
WEIGHTY = ("team", "email")  # these changes are listed in full, up to a page of them
MOST_WEIGHTY = 60


def of_teams(app: App) -> Snapshot:
    records, percentages = teams.records_before(app.db), teams.previous_percentages(app.db)
    return {
        code: {
            "name": team.name,
            "email": " ".join(team.emails),
            "owner": team.owner,
            "conference": team.conference,
            "division": team.division,
            "previous_pct": percentage_text(percentages[code]),
            "record": "{0.wins}-{0.losses}-{0.ties}-{0.overtime_losses}".format(records[code]),
        }
        for code, team in app.directory().teams.items()
    }


def of_rosters(app: App) -> Snapshot:
    now = app.directory().players
    return {
        row.name: {"team": now[row.id].team, "position": row.positions}
        | {column: getattr(row, column) for column in ("gp", "gi", "played", "out", "offense", "point")}
        for row in players.imported(app.db)
    }


def of_schedule(app: App) -> Snapshot:
    return {
        f"game {game.number}": {
            app.rules.period_name: game.biweek,
            "date": game.day,
            "teams": f"{game.visitor} at {game.home}",
        }
        for game in games.all_games(app.db)
    }


def of_chart(app: App) -> Snapshot:
    return {
        f"column {column.lowest}-{column.highest}": {
            "expected games lost": f"{fmean(map(column.games_missed, range(1, column.sides + 1))):.2f}"
        }
        for column in app.chart.columns
    }


def describe(before: Snapshot, after: Snapshot) -> list[str]:
    """List the new rows and changed values. The importers report the rows that are gone."""
    if not before:
        return []
    spelt = {fold(name): name for name in after}
    respelt = {name: spelt[fold(name)] for name in before if name not in after and fold(name) in spelt}
    before = {respelt.get(name, name): row for name, row in before.items()}
    new = [f"{name} ({row['team']})" if "team" in row else name for name, row in after.items() if name not in before]
    changed = {"spelling": [f"{old} (now {name})" for old, name in respelt.items()]} if respelt else {}
    for name in (name for name in after if name in before):
        for column, value in after[name].items():
            if (old := before[name][column]) != value:
                changed.setdefault(column, []).append(f"{name} ({_shown(old)} to {_shown(value)})")
    lines = [f"New: {some(new)}."] if new else []
    for column, rows in changed.items():
        named = listed(rows) if column in WEIGHTY and len(rows) <= MOST_WEIGHTY else some(rows)
        lines.append(f"Changed {column} in {plural(len(rows), 'row')}: {named}.")
    return lines


def _shown(value: object) -> object:
    return "none" if value in (None, "") else value
