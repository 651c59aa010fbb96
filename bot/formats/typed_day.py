"""A day as someone types it in a command: 2031-03-17, 17 March, Monday 3/17, or +3."""

import re
from contextlib import suppress
from datetime import date, timedelta

from bot.errors import Refusal
from bot.formats.tables import dates
from bot.formats.tables.cells import BadCell

SHAPE = r"(?=.*\d)\S+(?:\s+\S+){0,5}"
OFFSET = re.compile(r"\+ ?(\d{1,3}) ?(?:d|days?|(w|weeks?))?", re.I)
HOW = "Write a date like 2031-03-17 or 17 March, or a number of days like +3."


def read(text: str, today: date, counted_from: date, order: str | None) -> date:
    """A day without a year is the nearest one. `order` is the config's date_order."""
    text = re.sub(r"(?i)^(?:(?:to|until|till|on|is|the)\s+)+", "", text[:100])
    if offset := OFFSET.fullmatch(text):
        return counted_from + timedelta(int(offset[1]) * (7 if offset[2] else 1))
    if ":" in text:
        raise Refusal(f"Give the day alone, with no time. {HOW}")
    orders = [order] if order else [dates.MONTH_FIRST, dates.DAY_FIRST]
    days = sorted({day for each in orders if (day := _day(text, today, each))})
    fitting = [day for day in days if dates.fits_weekday(text, day)]
    if days and not fitting:
        raise Refusal(f"{days[0].day} {days[0]:%B %Y} is a {days[0]:%A}. {HOW}")
    days = fitting
    if len(days) != 1:
        raise Refusal(f'"{text}" {"could be day or month first" if days else "is not a day that I can read"}. {HOW}')
    return days[0]


def _day(text: str, today: date, order: str) -> date | None:
    days = []
    for year in range(today.year - 1, today.year + 2):
        with suppress(BadCell, ValueError):  # 29 February is not in every year
            day = dates.read_date(text, order)
            days.append(day.replace(year=year) if dates.lacks_year(text) else day)
    return min(days, key=lambda day: abs(day - today), default=None)
