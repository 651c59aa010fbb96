"""Reading dates, singly or as a schedule's column. The whole column shows whether day or month comes first."""

import re
from calendar import isleap
from contextlib import suppress
from datetime import date
from functools import partial

from bot.formats.tables.cells import BadCell, Problems
from bot.formats.tables.grid import Row
from bot.formats.tables.headings import quoted
from bot.formats.tables.sources import DateCell
from bot.phrases import fold

MONTH_FIRST, DAY_FIRST = "month-first", "day-first"
MONTHS = "january february march april may june july august september october november december"
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
WEEKDAY = re.compile(rf"^({'|'.join(WEEKDAYS)})[a-z]*\.?,? ", re.IGNORECASE)
TIME = re.compile(r"(,? |T)\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(Z|UTC|[+-]\d\d:?\d\d)?$", re.IGNORECASE)
YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)|(\d{4})(\d\d)(\d\d)")
YEAR_LAST = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)")
_DAY = r"\d\d?(?:st|nd|rd|th)?"
NO_YEAR = re.compile(
    rf"(?P<figures>\d\d?[-/]\d\d?|\d\d?\.\d\d?\.?)|[a-z]{{3,9}}\.?[ -]?{_DAY}|{_DAY}(?: of |[ -])?[a-z]{{3,9}}\.?", re.I
)
TWO_YEARS = re.compile(r"\b((?:19|20)\d\d) ?[-/\u2013] ?(?:\d\d){1,2}\b")
LEAP_YEAR = 2000  # stands in for a missing year until the day and month are known
LONGEST_BREAK = 300  # days
WRITE_ISO = "Write dates like 2003-10-08."


def read_dates(rows: list[Row], date_order: str | None, season: str, problems: Problems) -> dict[int, date]:
    """Return each row's date, by row number. `season` is the season's name."""
    texts = [(row, _in_any_year(row.cells.get("date", ""))) for row in rows]
    pairs = [(row, int(found[1]), int(found[2])) for row, text in texts if (found := YEAR_LAST.fullmatch(text))]
    order = _settle_order(pairs, date_order, problems)
    unsettled = set() if order else {row.number for row, _, _ in pairs}
    read = partial(read_date, order=order)
    days = {r.number: day for r in rows if r.number not in unsettled and (day := problems.optional(r, "date", read))}
    yearless = [(row, days.pop(row.number)) for row in rows if row.number in days and lacks_year(row.cells["date"])]
    days |= _in_the_season(yearless, season, problems)
    _check_half_converted(rows, pairs, problems)
    _check_one_season(rows, days, problems)
    return days


def lacks_year(cell: str) -> bool:
    return NO_YEAR.fullmatch(_bare(cell)) is not None


def fits_weekday(text: str, day: date) -> bool:
    named = WEEKDAY.match(text)
    return not named or WEEKDAYS.index(named[1].lower()) == day.weekday()


def is_a_day(text: str) -> bool:
    for order in (MONTH_FIRST, DAY_FIRST):
        with suppress(BadCell):
            return bool(read_date(text, order))
    return False


def _in_any_year(cell: str) -> str:
    text = _bare(cell)
    if not (found := NO_YEAR.fullmatch(text)):
        return text
    return f"{text.rstrip('.')}{'/' if found['figures'] else ' '}{LEAP_YEAR}"


def _in_the_season(yearless: list[tuple[Row, date]], season: str, problems: Problems) -> dict[int, date]:
    """The first game of 2003-04 is between July and June. Each other is within half a year of the one before."""
    if not yearless:
        return {}
    if not (years := TWO_YEARS.search(season)):
        row, cause = yearless[0][0], "has no year, and the season is not named like 2003-04."
        problems.add(row.number, f"date {quoted(row.cells['date'])} {cause} {WRITE_ISO}")
        return {}
    days, last = {}, date(int(years[1]) + 1, 1, 1)
    for row, day in sorted(yearless, key=lambda each: each[0].cells["biweek"].zfill(9)):
        year = last.year + (day.month < last.month - 6) - (day.month >= last.month + 6)
        if (day.month, day.day) == (2, 29) and not isleap(year):
            problems.add(row.number, f"date {quoted(row.cells['date'])} is not a day of {year}. {WRITE_ISO}")
            continue
        days[row.number] = last = day.replace(year=year)
        if not fits_weekday(row.cells["date"], last):
            problems.add(row.number, f"date {quoted(row.cells['date'])} is another weekday in {year}. {WRITE_ISO}")
    return days


def _bare(cell: str) -> str:
    return TIME.sub("", WEEKDAY.sub("", cell[:100]))


def _settle_order(pairs: list[tuple[Row, int, int]], configured: str | None, problems: Problems) -> str | None:
    proofs: dict[str, Row] = {}
    for row, first, second in pairs:
        if min(first, second) <= 12 < max(first, second):
            proofs.setdefault(DAY_FIRST if first > 12 else MONTH_FIRST, row)
    if len(proofs) == 2:
        (order, row), (other_order, other) = proofs.items()
        clash = f"is {other_order}, but {quoted(row.cells['date'])} in row {row.number} is {order}."
        problems.add(other.number, f"date {quoted(other.cells['date'])} {clash} {WRITE_ISO}")
        return None
    for order, row in proofs.items():
        if configured in (None, order):
            return order
        clash = f'is {order}, but the config has date_order = "{configured}". Correct the one that is wrong.'
        problems.add(row.number, f"date {quoted(row.cells['date'])} {clash}")
        return None
    doubtful = next((row for row, first, second in pairs if first != second and first <= 12), None)
    if configured or not doubtful:
        return configured or MONTH_FIRST
    fix = f'Or put date_order = "{MONTH_FIRST}" or "{DAY_FIRST}" under [league] in the config.'
    problems.add(
        doubtful.number, f"date {quoted(doubtful.cells['date'])} could be day or month first. {WRITE_ISO} {fix}"
    )
    return None


def read_date(cell: str, order: str | None) -> date:
    """Read one date. One that `lacks_year` comes back in LEAP_YEAR."""
    text = _in_any_year(cell)
    if found := YEAR_FIRST.fullmatch(text):
        year, month, day = (int(part) for part in found.groups() if part)
    elif found := YEAR_LAST.fullmatch(text):
        month, day, year = map(int, found.groups())
        if order == DAY_FIRST:
            month, day = day, month
    elif re.fullmatch(r"\d{5}([.,]\d+)?", text):
        raise BadCell("is a spreadsheet's count of days. Format the column as dates, and save it again.")
    else:
        year, month, day = _with_month_name(text)
    if year < 100:
        year += 1900 if year >= 69 else 2000
    try:
        return date(year, month, day)
    except ValueError:
        raise BadCell(f"is not a day of the calendar. {WRITE_ISO}") from None


def _with_month_name(text: str) -> tuple[int, int, int]:
    words = re.findall(r"[a-z]+|\d+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", fold(text)))
    numbers = [word for word in words if word.isdigit()]
    letters = "".join(word for word in words if word.isalpha() and word != "of")
    months = [number for number, name in enumerate(MONTHS.split(), 1) if len(letters) >= 3 and name.startswith(letters)]
    if not months or len(numbers) != 2 or max(map(len, numbers)) not in (2, 4):
        raise BadCell(f"is not a whole date. {WRITE_ISO}")
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return int(year), months[0], int(day)


def _check_half_converted(rows: list[Row], pairs: list[tuple[Row, int, int]], problems: Problems) -> None:
    """A spreadsheet set to the other order swaps what it can (8/10) and leaves the rest (13/10) as text."""
    converted = [cell for row in rows if isinstance(cell := row.cells.get("date"), DateCell)]
    if converted and pairs and all(int(cell[-2:]) <= 12 for cell in converted):
        row = pairs[0][0]
        cause = "is text among dates that the spreadsheet converted, so it may have swapped their days and months."
        problems.add(row.number, f"date {quoted(row.cells['date'])} {cause} {WRITE_ISO}")


def _check_one_season(rows: list[Row], days: dict[int, date], problems: Problems) -> None:
    """Catch a mistyped year, and 26-10-08 where the year comes first."""
    runs: list[list[date]] = []
    for day in sorted(days.values()):
        if not runs or (day - runs[-1][-1]).days > LONGEST_BREAK:
            runs.append([])
        runs[-1].append(day)
    season = max(runs, key=len, default=[])
    for row in rows:
        if row.number in days and not season[0] <= days[row.number] <= season[-1]:
            cause = f"reads as {days[row.number]}, about a year or more from the other games."
            problems.add(row.number, f"date {quoted(row.cells['date'])} {cause} {WRITE_ISO}")
