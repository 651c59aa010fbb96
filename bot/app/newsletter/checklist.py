"""What the teams still owe, and their reminders."""

from dataclasses import dataclass
from datetime import timedelta

from bot.app import outgoing, wording
from bot.app.core import App
from bot.app.services import deadlines, manager_filing, proposals
from bot.league.model import Game
from bot.store import calendar, deliveries, managers, penalties, results, rulings


@dataclass(frozen=True)
class Owed:
    games: list[Game]
    exports: list[Game]
    managers: list[Game]


def owed(app: App) -> Owed:
    """Return what is missing. The home team plays a game and reports it, and the visitor sends a manager for it."""
    open_games = app.open_games()
    forfeited = penalties.forfeited_plays(app.db)
    unplayed = [game for game in open_games if not game.played and game.play not in forfeited]
    return Owed(
        unplayed,
        [game for game in open_games if game.result and _lacks_export(app, game, forfeited)],
        manager_filing.lacking(app, [game for game in unplayed if game.biweek == app.open_biweek]),
    )


def _lacks_export(app: App, game: Game, forfeited: set[int]) -> bool:
    """Return whether an export is owed. A typed score that is forfeited, or has no injury, needs none."""
    if results.has_export(app.db, game.play):
        return False
    if results.seconds(app.db, game):
        return True
    ruling = rulings.current(app.db, game.play)
    return game.play not in forfeited and ruling is not None and (ruling.status == "pending" or bool(ruling.player))


def remind_if_due(app: App) -> None:
    deadline, days = deadlines.next_deadline(app), app.settings.remind_days
    if not deadline or not days or not deadline - timedelta(days) <= app.now() < deadline:
        deliveries.withdraw(app.db, "reminder")  # any that the server has not taken are out of date
        return
    moved = calendar.deadline(app.db, app.open_biweek).moved  # a moved deadline has its own reminders
    if not app.first_time(f"reminders {app.db.season}/{app.open_biweek}" + (f" for {moved}" if moved else "")):
        return
    missing, directory, proposed = owed(app), app.directory(), proposals.claims(app)
    for team in directory.teams.values():
        unplayed = [(game.number, wording.matchup(directory, game)) for game in missing.games if game.home == team.code]
        exports = [game.number for game in missing.exports if game.home == team.code]
        visits = [game for game in missing.managers if game.visitor == team.code]
        claims = list(dict.fromkeys(claim.command for claim in proposed if claim.team == team.code))
        if unplayed or exports or visits or claims:
            text = app.message(
                "mail/reminder.txt",
                team=team,
                deadline=wording.moment(deadline),
                games=unplayed,
                exports=exports,
                claims=claims,
                has_filed=any(row.team == team.code for row in managers.filed(app.db)),
                manager=[f"game {game.number} {wording.fixture(directory, game, team.code)}" for game in visits],
            )
            subject = f"Reminder for {app.rules.period_name} {app.open_biweek}: {team.name}"
            outgoing.send(app, team.emails, subject, text, kind="reminder")
