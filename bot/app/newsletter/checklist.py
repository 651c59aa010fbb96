"""What teams still owe, and what the commissioner has to do: his checklist, and the owners' reminders."""

from dataclasses import dataclass
from datetime import timedelta

from bot.app import outgoing, wording
from bot.app.core import App
from bot.app.newsletter import digest, edition
from bot.app.newsletter.edition import Edition
from bot.app.services import deadlines, manager_filing, standings
from bot.league import playoffs
from bot.league.model import Game
from bot.phrases import listed
from bot.store import calendar, deliveries, penalties, results, rulings

Checklist = dict[str, list[str]]


@dataclass(frozen=True)
class Owed:
    games: list[Game]
    exports: list[Game]
    managers: list[Game]


def owed(app: App) -> Owed:
    """The home team plays a game and reports it; the visitor sends a manager for it."""
    open_games = app.open_games()
    forfeited = penalties.forfeited_plays(app.db)
    unplayed = [game for game in open_games if not game.played and game.play not in forfeited]
    return Owed(
        unplayed,
        [game for game in open_games if game.result and _lacks_export(app, game, forfeited)],
        manager_filing.lacking(app, [game for game in unplayed if game.biweek == app.open_biweek]),
    )


def _lacks_export(app: App, game: Game, forfeited: set[int]) -> bool:
    """A score that was entered by hand needs none if it is forfeited, or if nobody was injured: it was never played."""
    if results.has_export(app.db, game.play):
        return False
    if results.seconds(app.db, game):
        return True
    ruling = rulings.current(app.db, game.play)
    return game.play not in forfeited and ruling is not None and (ruling.status == "pending" or bool(ruling.player))


def _by_home_team(games: list[Game]) -> list[str]:
    homes = sorted({game.home for game in games})
    return [f"{home}: game {listed(game.number for game in games if game.home == home)}" for home in homes]


def outstanding(app: App) -> Checklist:
    missing = owed(app)
    return {
        "Decisions waiting": [entry.as_line() for entry in digest.decisions(app)],
        "Games not reported, by home team": _by_home_team(missing.games),
        "Exports missing, by home team": _by_home_team(missing.exports),
        "Managers missing": [", ".join(sorted({game.visitor for game in missing.managers}))]
        if missing.managers
        else [],
    }


def to_enter(made: Edition) -> Checklist:
    return {"Roster moves to enter in the game": [*made.picks, *made.signings, *made.releases, *made.trades]}


def after_publishing(app: App, made: Edition) -> Checklist:
    seeded = edition.suggested_seeds(app, standings.table(app)).values() if made.closing else ()
    series = [f"To open it: SERIES {first} {second}" for teams in seeded for first, second in playoffs.pairings(teams)]
    return to_enter(made) | {"The first round, if you take the suggested seeds": series}


def remind_if_due(app: App) -> None:
    deadline, days = deadlines.next_deadline(app), app.settings.remind_days
    if not deadline or not days or not deadline - timedelta(days) <= app.now() < deadline:
        deliveries.withdraw(app.db, "reminder")  # any that the server has not taken are out of date
        return
    moved = calendar.deadline(app.db, app.open_biweek).moved  # a moved deadline has its own reminders
    if not app.first_time(f"reminders {app.db.season}/{app.open_biweek}" + (f" for {moved}" if moved else "")):
        return
    missing, directory = owed(app), app.directory()
    for team in directory.teams.values():
        unplayed = [(game.number, wording.matchup(directory, game)) for game in missing.games if game.home == team.code]
        exports = [game.number for game in missing.exports if game.home == team.code]
        visits = [game for game in missing.managers if game.visitor == team.code]
        if unplayed or exports or visits:
            text = app.render(
                "mail/reminder.txt",
                team=team,
                deadline=wording.moment(deadline),
                games=unplayed,
                exports=exports,
                manager=[f"game {game.number} {wording.fixture(directory, game, team.code)}" for game in visits],
            )
            outgoing.send(
                app,
                team.emails,
                f"Reminder for {app.rules.period_name} {app.open_biweek}: {team.name}",
                text,
                kind="reminder",
            )
