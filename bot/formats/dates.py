"""Reading a date: in a line of a boxscore, in a table's cell, or as typed in a command."""

import re
from datetime import date
from typing import NamedTuple

from bot.patterns import lazy_pattern

MONTH_FIRST, DAY_FIRST = ORDERS = ("month-first", "day-first")
LEAP_YEAR = 2000  # stands in for a missing year, since it has every day
_MONTHS = "january february march april may june july august september october november december"
_SHORT_MONTHS = [name[:3] for name in _MONTHS.split()]
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MONTH = rf"(?P<month>{'|'.join(_SHORT_MONTHS)})[a-z]{{0,6}}\.?"
_DAY, _YEAR = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", r"(?:19|20)[0-9]{2}"
_FORMS = [
    re.compile(rf"(?<![0-9A-Za-z])(?<![0-9][-/.]){pattern}(?![-/]?[0-9])", re.I)
    for pattern in (
        rf"(?P<year>{_YEAR})[-/.](?P<month>[0-9]{{1,2}})[-/.]{_DAY}",
        r"(?P<month>[0-9]{1,2})(?P<mark>[-/.])(?P<day>[0-9]{1,2})(?P=mark)(?P<year>(?:19|20)?[0-9]{2})",
        rf"{MONTH} {{1,2}}{_DAY},? (?P<year>{_YEAR})",
        rf"{_DAY}[ -]{MONTH},?[ -](?P<year>{_YEAR}|(?<=-)[0-9]{{2}})",
    )
]
_MAY_BE_DATED = lazy_pattern(r"[0-9](?:[0-9]{3}|[-/.]\w+[-/.][0-9])")  # a quick test, as most lines have no date
_WEEKDAY = lazy_pattern(rf"^({'|'.join(_WEEKDAYS)})[a-z]*\.?,? ")
_TIME = lazy_pattern(r"(,? |(?<=\d)t)\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|utc|[+-]\d\d:?\d\d)?$")


class Written(NamedTuple):
    """A date as it was written, which may leave its year and the order of its day and month open."""

    year: int | None
    month: int
    day: int
    is_reversible: bool  # as in 10/8/2003, where `month` is merely the first figure
    weekday: int | None = None

    def read(self, order: str, missing_year: int = LEAP_YEAR) -> date | None:
        """Return the date, or None if the calendar has no such day."""
        month, day = (self.day, self.month) if self.is_reversible and order == DAY_FIRST else (self.month, self.day)
        try:
            return date(self.year or missing_year, month, day)
        except ValueError:
            return None

    @property
    def order(self) -> str | None:
        """The order of two reversible figures, if one of them cannot be a month."""
        return DAY_FIRST if self.month > 12 else MONTH_FIRST if self.day > 12 else None

    def readings(self) -> tuple[date, ...]:
        return tuple(dict.fromkeys(filter(None, map(self.read, ORDERS))))

    def fits_weekday(self, day: date) -> bool:
        return self.weekday in (None, day.weekday())


def dates_in(text: str) -> tuple[date, ...]:
    """Read a line's first date that has a year. If day and month could be swapped, return both, month first."""
    for form in _FORMS if _MAY_BE_DATED.search(text) else ():
        if found := form.search(text):
            return _written(found).readings()
    return ()


def removed_from(text: str) -> str:
    """Replace each date that has a year by a space."""
    for form in _FORMS if _MAY_BE_DATED.search(text) else ():
        text = form.sub(" ", text)
    return text


def parse(text: str) -> Written | None:
    """Read a text that is one date and nothing more, except for a weekday and a time. The year may be missing."""
    text = text[:100].lower()
    named = _WEEKDAY.match(text)
    weekday = _WEEKDAYS.index(named[1]) if named else None
    text = _hyphenated(_TIME.sub("", _WEEKDAY.sub("", text)))
    for whole in (text, f"{text}-{LEAP_YEAR}"):
        if found := next(filter(None, (form.fullmatch(whole) for form in _FORMS)), None):
            written = _written(found)
            return written._replace(year=written.year if whole == text else None, weekday=weekday)
    return None


def _hyphenated(text: str) -> str:
    """Respell "October 8th, 2003" as 8-october-2003, "8. 10. 2003" as 8-10-2003, and 20031008 as 2003-10-08."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text)
    words, numbers = re.findall(r"[^\W\d]+", text), re.findall(r"\d+", text)
    if len(words) == 1 and numbers and any(name.startswith(words[0]) for name in _MONTHS.split()):
        day, *year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return "-".join([day, words[0], *year])
    return "" if words else re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", re.sub(r"[-/.] ?", "-", text.rstrip(".")))


def _written(found: re.Match[str]) -> Written:
    year, month = int(found["year"]), found["month"].lower()
    if year < 100:
        year += 2000 if year < 70 else 1900
    number = int(month) if month.isdigit() else _SHORT_MONTHS.index(month) + 1 if month in _SHORT_MONTHS else 0
    return Written(year, number, int(found["day"]), is_reversible="mark" in found.re.groupindex)
