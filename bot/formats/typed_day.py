"""A day as someone types it in a command: 2031-03-17, 17 March, Monday 3/17, or +3."""

import re
from datetime import date, timedelta

from bot.errors import Refusal
from bot.formats import dates

SHAPE = r"(?=.*\d)\S+(?:\s+\S+){0,5}"
OFFSET = re.compile(r"\+ ?(\d{1,3}) ?(?:d|days?|(w|weeks?))?", re.I)
HOW = "Write a date like 2031-03-17 or 17 March, or a number of days like +3."


def read(text: str, today: date, counted_from: date, order: str | None) -> date:
    """Read a day. One without a year is the nearest such day. `order` is the config's date_order."""
    text = re.sub(r"(?i)^(?:(?:to|until|till|on|is|the)\s+)+", "", text[:100])
    if offset := OFFSET.fullmatch(text):
        return counted_from + timedelta(int(offset[1]) * (7 if offset[2] else 1))
    if ":" in text:
        raise Refusal(f"Give the day alone, with no time. {HOW}")
    written, days = dates.parse(text), set()
    for each in [order] if order else dates.ORDERS:
        nearby = [day for years in (-1, 0, 1) if written and (day := written.read(each, today.year + years))]
        days.update(sorted(nearby, key=lambda day: abs(day - today))[:1])
    if not (written and days):
        raise Refusal(f'"{text}" is not a day that I can read. {HOW}')
    fitting = list(filter(written.fits_weekday, days))
    if not fitting:
        raise Refusal(f"{min(days).day} {min(days):%B %Y} is a {min(days):%A}. {HOW}")
    if len(fitting) > 1:
        raise Refusal(f'"{text}" could be day or month first. {HOW}')
    return fitting[0]
