"""When the next newsletter is due. It is worked out afresh at each round, so a laptop that slept misses nothing."""

from datetime import date, datetime, time, timedelta

from bot.app import wording
from bot.app.core import App
from bot.errors import Refusal
from bot.league import calendar
from bot.store import facts, games, newsletters


def _period(app: App) -> timedelta:
    return timedelta(app.settings.deadline_days)


def _on_the_wall(app: App, moment: datetime) -> datetime:
    """Deadlines are counted in local time, so that they keep their hour when the clocks change."""
    return moment.astimezone(app.settings.timezone).replace(tzinfo=None)


def _with_zone(app: App, moment: datetime) -> datetime:
    return moment.replace(tzinfo=app.settings.timezone).astimezone(app.settings.timezone)


def _on(app: App, day: date) -> datetime:
    return _with_zone(app, datetime.combine(day, app.settings.deadline_time))


def _fact(app: App, what: str, biweek: int | None = None) -> str:
    return f"deadline {what} {app.db.season}/{biweek or app.open_biweek}"


def next_deadline(app: App) -> datetime | None:
    """None before the season's first newsletter and after its closing one."""
    regular, moved = _regular(app), facts.get(app.db, _fact(app, "moved"))
    if not (regular and moved and (last := newsletters.latest(app.db))):
        return regular
    due = _on(app, date.fromisoformat(moved))
    return due if due > last.published_at else regular  # it was set ahead, for a newsletter that then came out late


def _regular(app: App) -> datetime | None:
    settings, last = app.settings, newsletters.latest(app.db)
    if not last or app.season_closed:
        return None
    published = _on_the_wall(app, last.published_at)
    if not settings.first_deadline:
        return _on(app, published.date() + _period(app))
    # A newsletter that comes out early has met its deadline; one that comes out late skips those gone by.
    met = max(published, _on_the_wall(app, last.deadline)) if last.deadline else published
    if remembered := facts.get(app.db, _fact(app, "set")):
        first_then, due_then = map(date.fromisoformat, remembered.split())
        if settings.first_deadline > first_then:  # moving the series later never brings a deadline forward
            met = max(met, datetime.combine(due_then, time.min) - timedelta(seconds=1))
    return _in_series_after(app, settings.first_deadline, met)


def _in_series_after(app: App, first: date, moment: datetime) -> datetime:
    start = datetime.combine(first, app.settings.deadline_time)
    return _with_zone(app, calendar.first_after(start, _period(app), moment))


def remember(app: App) -> None:
    """Notes what the config first gave as this deadline, so that a change to first_deadline can be seen."""
    first, name = app.settings.first_deadline, _fact(app, "set")
    if first and not facts.get(app.db, name) and (due := _regular(app)):
        facts.put(app.db, name, f"{first} {due.date()}")


def move(app: App, day: date, biweek: int) -> datetime:
    """That biweek's deadline alone."""
    if (due := _on(app, day)) <= app.now():
        raise Refusal(f"{wording.moment(due)} ({due.year}) has passed. Give a later day.")
    facts.put(app.db, _fact(app, "moved", biweek), day.isoformat())
    return due


def moved_mark(app: App) -> str:
    """Sets apart what is done once for each deadline. Empty unless it has been moved."""
    moved = facts.get(app.db, _fact(app, "moved"))
    return f" for {moved}" if moved else ""


def being_met(app: App) -> datetime | None:
    """By a newsletter that comes out now. One that was moved forward has met the regular deadline too."""
    return max(filter(None, (_regular(app), next_deadline(app))), default=None)


def following(app: App) -> datetime | None:
    """The deadline after the next, where the config fixes them."""
    first, met = app.settings.first_deadline, being_met(app)
    return _in_series_after(app, first, _on_the_wall(app, met)) if first and met else None


def if_published_now(app: App) -> datetime | None:
    """The deadline of the biweek that the next newsletter opens."""
    with app.db.transaction(keep=False):
        forms = dict.fromkeys(("text", "markdown", "html"), "")
        newsletters.add(app.db, app.next_newsletter, app.now(), being_met(app), forms)
        return next_deadline(app)


def after_publishing_now(app: App) -> datetime | None:
    """The regular deadline of the biweek that the next newsletter opens."""
    if app.next_newsletter > games.last_biweek(app.db):
        return None
    if not (first := app.settings.first_deadline):
        return _on(app, app.today() + _period(app))
    return _in_series_after(app, first, _on_the_wall(app, max(app.now(), being_met(app) or app.now())))


def latest_passed(app: App) -> datetime | None:
    """The most recent deadline that the next newsletter has reached."""
    deadline = next_deadline(app)
    return deadline and calendar.latest_by(deadline, _period(app), app.now())
