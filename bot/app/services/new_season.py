"""Rolling over from one season to the next."""

from collections import Counter
from dataclasses import replace

from bot.app.core import App
from bot.app.services import injury_rolls, roster_moves
from bot.app.services.season_view import SeasonView
from bot.errors import Refusal
from bot.phrases import listed, plural
from bot.store import absences, games, penalties, picks, rulebooks, seasons
from bot.store.penalties import Penalty


def begin(app: App, name: str) -> str:
    db, name = app.db, " ".join(name.split())
    if not name or name in seasons.all_seasons(db):
        raise Refusal(f'The new season needs a name that no other season has, so it cannot be "{name}".')
    if not app.season_closed:
        raise Refusal(f"The season is not over: newsletter {games.last_biweek(db) + 1} has to close it first.")
    if running := [series.name for series in games.all_series(db) if not series.winner]:
        raise Refusal(f"Series {listed(running)} is not finished.")
    if waiting := [f"UNDO {penalty.id}" for penalty in penalties.waiting(db)]:
        raise Refusal(f"A penalty waits for this season's newsletter. Publish one more, or send {listed(waiting)}.")
    injury_rolls.roll_unwitnessed(app, even_early=True)
    roster_moves.return_late_signings(app, season_over=True)
    season = SeasonView(app)
    rulebooks.fix_points(db, season.regular, app.rules.scoring)
    percentages = {record.team: record.percentage for record in season.table}
    unserved, players = _unserved_suspensions(app), app.directory().players
    new = seasons.add(db, name)
    seasons.carry_over(db, new, players.values(), percentages)
    db.season = new
    news = [f"Season {name} has begun. Import its schedule and the players' new GP, then publish newsletter 1."]
    for penalty in unserved:
        number, player = penalties.add(db, penalty, app.open_biweek, app.now()), players[penalty.player or 0]
        left = plural(penalty.amount, "game")
        news.append(f"{player.name} has {left} of his suspension left to serve. To let him off, send UNDO {number}.")
    if app.rules.entry_draft:
        picks.set_state(db, "awaited")
        news.append("Claims wait for the entry draft: import the new players, then send PICKS OPEN and its rounds.")
    return " ".join(news)


def _unserved_suspensions(app: App) -> list[Penalty]:
    """Return what is left of each suspension, as a penalty for the next season's first newsletter."""
    played = {game.id for game in games.all_games(app.db) if game.played}
    served = Counter(absence.cause.penalty for absence in absences.all_absences(app.db) if absence.game in played)
    players, found = app.directory().players, []
    for penalty in penalties.standing(app.db):
        if penalty.player in players and (left := penalty.amount - served[penalty.id]) > 0:
            team = players[penalty.player].team
            team = team if team in app.directory().teams else penalty.team
            reason = f"{penalty.reason.rstrip('.')} (left over from {seasons.name(app.db)})"
            found.append(replace(penalty, team=team, reason=reason, amount=left, published=None))
    return found
