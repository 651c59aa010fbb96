"""The roll-over from one season to the next."""

from datetime import UTC, datetime

from bot.app.core import App
from bot.app.services import injury_rolls, roster_moves, standings
from bot.errors import Refusal
from bot.phrases import listed
from bot.store import games, penalties, picks, seasons

END_OF_TIME = datetime(9999, 1, 1, tzinfo=UTC)


def begin(app: App, name: str) -> str:
    db, name = app.db, " ".join(name.split())
    if not name or name in seasons.all_seasons(db):
        raise Refusal(f'The new season needs a name of its own; "{name}" will not do.')
    if not app.season_closed:
        raise Refusal(f"The season is not over: newsletter {games.last_biweek(db) + 1} has to close it first.")
    if running := [f"{series.first}-{series.second}" for series in games.all_series(db) if not series.winner]:
        raise Refusal(f"Series {listed(running)} is not finished.")
    if waiting := [f"UNDO {penalty.id}" for penalty in penalties.waiting(db)]:
        raise Refusal(f"A penalty waits for this season's newsletter. Publish one more, or send {listed(waiting)}.")
    injury_rolls.roll_unwitnessed(app, END_OF_TIME)
    roster_moves.return_late_signings(app, season_over=True)
    standings.fix_points(app)
    percentages = {record.team: record.percentage for record in standings.table(app)}
    new = seasons.add(db, name)
    seasons.carry_over(db, new, app.directory().players.values(), percentages)
    db.season = new
    news = f"Season {name} has begun. Import its schedule and the players' new GP, then publish newsletter 1."
    if not app.rules.entry_draft:
        return news
    picks.set_state(db, "awaited")
    return f"{news} Claims wait for the entry draft: once the new players are imported, send PICKS OPEN and its rounds."
