"""Doubt a boxscore that seems to be of another season, or of the other part of this one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from bot.app.core import App
from bot.app.incoming import Incoming
from bot.formats import matching
from bot.league.model import Boxscore, Game
from bot.store import facts, games, inbox, seasons

OTHER_SEASON = "Its date is not of this season."
SLACK = timedelta(days=30)
PLAYOFFS = timedelta(days=120)
SEASON = timedelta(days=300)
ACCEPTED_TO_TRUST = 2  # odd dates that the commissioner has counted, after which similar ones pass

Span = tuple[date, date]  # a schedule's first and last day


@dataclass(frozen=True)
class Doubt:
    reason: str
    cause: str = ""  # shared by all boxscores that are held for the same kind of reason
    other_game: Game | None = None


def doubt(incoming: Incoming, box: Boxscore, game: Game, labels: Sequence[str]) -> Doubt | None:
    """Return why a boxscore may not be of the game that it was matched with."""
    app, dated = incoming.app, " or ".join(map(str, box.dates))
    if inbox.is_from_an_earlier_season(app.db, incoming.id):
        cause = "It was sent before this season began."
        return Doubt(f"{cause} It would count as game {game.number}.", cause)
    if not game.series and (not box.dates or game.day in box.dates) and not app.season_closed:
        return None
    schedule = games.span(app.db, app.db.season)
    if box.dates and not any(_is_of_this_season(incoming, day, schedule) for day in box.dates):
        reason = f"It is dated {dated}, which is not of this season. It would count as game {game.number}."
        return Doubt(reason, OTHER_SEASON)
    if game.series and (other := _regular_game_meant(app, box, labels, schedule)):
        why = f"It is dated {dated}, so it" if box.dates else "It"
        reason = f"{why} may be regular-season game {other.number}, and not playoff game {game.number}."
        return Doubt(reason, other_game=other)
    if not game.series and app.season_closed and box.dates and schedule and min(box.dates) - schedule[1] > SLACK:
        return Doubt(f"It is dated {dated}, after the regular season, so it may not be game {game.number}.")
    return None


def _is_of_this_season(incoming: Incoming, day: date, schedule: Span | None) -> bool:
    """Allow both the game's day in the schedule and the day on which it was really played."""
    db = incoming.app.db
    if _within(day, schedule):
        return True
    accepted = map(date.fromisoformat, (facts.get(db, _accepted_fact(incoming.app)) or "").split())
    if sum(abs(day - other) <= SEASON for other in accepted) >= ACCEPTED_TO_TRUST:
        return True  # the league's game program keeps a calendar of its own
    if any(_within(day, games.span(db, season)) for season in seasons.before(db)):
        return False
    if not schedule or abs(day - inbox.arrived_at(db, incoming.id).date()) <= SLACK:
        return True
    first, last = schedule
    return first - SLACK <= day <= max(first + SEASON, last + PLAYOFFS)


def _within(day: date, span: Span | None) -> bool:
    return span is not None and span[0] <= day <= span[1]


def _regular_game_meant(app: App, box: Boxscore, labels: Sequence[str], schedule: Span | None) -> Game | None:
    """Find a regular-season meeting that a boxscore taken for a playoff game may be instead."""
    regular = [game for game in games.between(app.db, box.visitor, box.home) if game.series is None]
    if dated := [game for game in regular if game.day in box.dates]:
        return dated[0]
    if any(map(matching.playoff_names_in, labels)):
        return None
    overdue = [game for game in regular if not game.played]
    named = [game for label in labels for game in matching.games_named(label, overdue)]
    if box.dates and schedule:
        return next(iter(named or overdue), None) if all(_within(day, schedule) for day in box.dates) else None
    return next(iter(named), None)


def _accepted_fact(app: App) -> str:
    return f"dates accepted in season {app.db.season}"


def note_accepted(incoming: Incoming, box: Boxscore, overruled: Doubt | None) -> None:
    """Remember an odd date that the commissioner has counted, so that he is not asked about every game."""
    if overruled and overruled.cause == OTHER_SEASON:
        db, name = incoming.app.db, _accepted_fact(incoming.app)
        facts.put(db, name, f"{facts.get(db, name) or ''} {box.dates[0]}")
