"""The biweekly deadlines."""

from datetime import date, datetime, timedelta

WEEK = timedelta(7)


def first_after(start: datetime, period: timedelta, moment: datetime) -> datetime:
    """Return the first of start, start + period, ... that is later than `moment`."""
    return start if start > moment else start + period * ((moment - start) // period + 1)


def latest_by(start: datetime, period: timedelta, moment: datetime) -> datetime | None:
    """Return the last of start, start + period, ... that has come by `moment`."""
    return None if start > moment else first_after(start, period, moment) - period


def next_due(previous: date | None, published: date, period: timedelta) -> date:
    """Return the deadline that follows `previous`, whose newsletter came out on `published`.

    A newsletter that is a little early or late moves nothing. After one that is half a period out or more, the
    teams get a whole period, to the nearest day that keeps the deadlines' weekday.
    """
    if previous and abs(published - previous) < period / 2:
        return previous + period
    if previous and not period % WEEK:
        return previous + period + WEEK * round((published - previous) / WEEK)
    return published + period


def nearest_weekday(day: date, weekday: int | None) -> date:
    """Return the nearest day that falls on `weekday`, where Monday is 0. With no weekday, return the day itself."""
    return day if weekday is None else day + timedelta((weekday - day.weekday() + 3) % 7 - 3)
