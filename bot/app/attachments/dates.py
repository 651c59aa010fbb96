"""Holding a boxscore that seems to be of another season, or of the other part of this one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from bot.app.core import App
from bot.app.incoming import Incoming
from bot.formats import dating
from bot.formats.dating import Calendar
from bot.league.model import Boxscore, Game
from bot.store import facts, games, inbox, seasons

OTHER_SEASON = "Its date is not of this season."


@dataclass(frozen=True)
class Doubt:
    reason: str
    cause: str = ""  # where others may be held for the same
    other_game: Game | None = None


def _accepted_fact(app: App) -> str:
    return f"dates accepted in season {app.db.season}"


def calendar(app: App) -> Calendar:
    earlier = [span for season in seasons.before(app.db) if (span := games.span(app.db, season))]
    accepted = (facts.get(app.db, _accepted_fact(app)) or "").split()
    return Calendar(games.span(app.db, app.db.season), earlier, [date.fromisoformat(day) for day in accepted])


def doubt(incoming: Incoming, box: Boxscore, game: Game, labels: Sequence[str]) -> Doubt | None:
    app, dated = incoming.app, " or ".join(map(str, box.dates))
    if inbox.is_from_an_earlier_season(app.db, incoming.id):
        cause = "It was sent before this season began."
        return Doubt(f"{cause} It would count as game {game.number}.", cause)
    if not game.series and (not box.dates or game.day in box.dates) and not app.season_closed:
        return None
    days = calendar(app)
    if box.dates and not any(days.fits(day, _mailed(incoming)) for day in box.dates):
        reason = f"It is dated {dated}, which is not of this season. It would count as game {game.number}."
        return Doubt(reason, OTHER_SEASON)
    if game.series:
        other = dating.regular_game_meant(box.dates, labels, games.between(app.db, *game.teams), days.schedule)
        why = f"It is dated {dated}, so it" if box.dates else "It"
        reason = f"{why} may be regular-season game {other and other.number}, and not playoff game {game.number}."
        return Doubt(reason, other_game=other) if other else None
    if app.season_closed and days.is_past_the_schedule(box.dates):
        return Doubt(f"It is dated {dated}, after the regular season, so it may not be game {game.number}.")
    return None


def _mailed(incoming: Incoming) -> date:
    return inbox.arrived_at(incoming.app.db, incoming.id).date()


def note_accepted(incoming: Incoming, box: Boxscore, overruled: Doubt | None) -> None:
    """So that a league whose boxscores keep another calendar is not asked about each."""
    if overruled and overruled.cause == OTHER_SEASON:
        db, name = incoming.app.db, _accepted_fact(incoming.app)
        facts.put(db, name, f"{facts.get(db, name) or ''} {box.dates[0]}")
