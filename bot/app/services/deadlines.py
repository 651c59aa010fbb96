"""When the next newsletter is due. Each round works that out again, so a computer that slept misses nothing.

Deadlines are counted in local time, so that they keep their hour when the clocks change.
"""

from datetime import date, datetime, timedelta

from bot.app import wording
from bot.app.core import App
from bot.errors import Refusal
from bot.league import calendar
from bot.store import calendar as stored
from bot.store import games, newsletters


def _period(app: App) -> timedelta:
    return timedelta(app.settings.deadline_days)


def _local(app: App, moment: datetime) -> datetime:
    return moment.astimezone(app.settings.timezone).replace(tzinfo=None)


def _on(app: App, day: date) -> datetime:
    zone = app.settings.timezone
    return datetime.combine(day, app.settings.deadline_time, zone).astimezone(zone)


def _regular_deadline(app: App, biweek: int, opened_at: datetime, met: datetime | None) -> datetime | None:
    """Return a biweek's deadline unless it is moved. Its newsletter came out at `opened_at`, for the deadline `met`."""
    if biweek > games.last_biweek(app.db):
        return None
    if not (first := app.settings.first_deadline):
        previous = stored.deadline(app.db, biweek - 1).regular
        due = calendar.next_due(previous, _local(app, opened_at).date(), _period(app))
        return _on(app, calendar.nearest_weekday(due, app.settings.deadline_day))
    # An early newsletter has met its deadline, and a late one skips those that have passed.
    start, after = datetime.combine(first, app.settings.deadline_time), _local(app, max(opened_at, met or opened_at))
    due, was = calendar.first_after(start, _period(app), after).date(), stored.deadline(app.db, biweek)
    while was.regular and was.first_deadline and first > was.first_deadline and due < was.regular:
        due += _period(app)  # a later first_deadline never brings the coming deadline forward
    return _on(app, due)


def _moved_deadline(app: App, biweek: int, opened_at: datetime) -> datetime | None:
    """Return the deadline that DEADLINE set, unless it had passed by the time that the biweek opened."""
    day = stored.deadline(app.db, biweek).moved
    return _on(app, day) if day and _on(app, day) > min(opened_at, app.now()) else None


def _open_biweek(app: App) -> tuple[datetime | None, datetime | None]:
    """Return the open biweek's regular deadline and its moved one."""
    if not (last := newsletters.latest(app.db)):
        return None, None
    is_misdated = last.published_at > app.now()  # the computer's clock was ahead
    opened_at = last.deadline if is_misdated and last.deadline else last.published_at
    regular = _regular_deadline(app, last.number, opened_at, last.deadline)
    return regular, regular and _moved_deadline(app, last.number, opened_at)


def next_deadline(app: App) -> datetime | None:
    """Return None before the season's first newsletter and after its closing one."""
    regular, moved = _open_biweek(app)
    return moved or regular


def stage(app: App) -> str:
    """Say which biweek is open, and until when."""
    period, deadline = app.rules.period_name, next_deadline(app)
    news = f"{period.capitalize()} {app.open_biweek} is open." if app.opened else f"No {period} is open yet."
    news = "The regular season is over." if app.season_closed else news
    return news + (f" The deadline is {wording.moment(deadline)}." if deadline else "")


def being_met(app: App) -> datetime | None:
    """Return the deadline that a newsletter would meet now. If it was moved forward, that is the regular one."""
    return max(filter(None, _open_biweek(app)), default=None)


def remember(app: App) -> None:
    """Store the open biweek's regular deadline once. The next deadline follows on from it."""
    if not stored.deadline(app.db, app.open_biweek).regular and (due := _open_biweek(app)[0]):
        stored.save_deadline(app.db, app.open_biweek, first_deadline=app.settings.first_deadline, regular=due.date())


def move(app: App, day: date, biweek: int) -> datetime:
    """Move one biweek's deadline."""
    if (due := _on(app, day)) <= app.now():
        raise Refusal(f"{wording.moment(due)} ({due.year}) has passed. Give a later day.")
    stored.save_deadline(app.db, biweek, moved=day)
    return due


def following(app: App) -> datetime | None:
    """Return the deadline after the next, where the config fixes it."""
    met = being_met(app)
    return _regular_deadline(app, app.next_newsletter, met, met) if met and app.settings.first_deadline else None


def after_publishing_now(app: App) -> datetime | None:
    """Return the regular deadline of the biweek that the next newsletter opens."""
    return _regular_deadline(app, app.next_newsletter, app.now(), being_met(app))


def if_published_now(app: App) -> datetime | None:
    """Return the deadline of the biweek that the next newsletter opens, moved or not."""
    regular = after_publishing_now(app)
    return regular and (_moved_deadline(app, app.next_newsletter, app.now()) or regular)


def latest_passed(app: App) -> datetime | None:
    """Return the most recent deadline that the next newsletter has reached."""
    deadline = next_deadline(app)
    return deadline and calendar.latest_by(deadline, _period(app), app.now())
