"""A schedule's dates. The whole column shows whether day or month comes first."""

import re
from datetime import date

from bot.formats import dates
from bot.formats.dates import DAY_FIRST, MONTH_FIRST, Written
from bot.formats.tables.cells import BadCell
from bot.formats.tables.sources import DateCell
from bot.formats.tables.table import Row, Table, Tell, quoted

TWO_YEARS = re.compile(r"\b((?:19|20)\d\d) ?[-/\u2013] ?(?:\d\d){1,2}\b")
LONGEST_BREAK = 300  # days
WRITE_ISO = "Write dates like 2003-10-08."


def read(table: Table, date_order: str | None, season: str, tell: Tell) -> dict[Row, date]:
    """Return each row's date. `season` is the season's name."""
    written = {row: each for row in table.rows if (each := table.optional(row, "date", _written))}
    reversible = {row: each for row, each in written.items() if each.is_reversible}
    # A spreadsheet set to the other order swaps what it can (8/10) and leaves the rest (13/10) as text.
    converted = [each for row, each in written.items() if isinstance(row.cells["date"], DateCell)]
    if converted and reversible and all(each.day <= 12 for each in converted):
        cause = "is text among dates that the spreadsheet converted, so it may have swapped their days and months."
        _fault(table, next(iter(reversible)), cause)
    if not (order := _settle_order(table, reversible, date_order)):
        return {}
    days = {row: day for row, each in written.items() if each.year and (day := each.read(order))}
    if dated := _in_the_season(table, {row: each for row, each in written.items() if not each.year}, order, season):
        span = f"{min(dated.values())} to {max(dated.values())}"
        tell(f"The dates have no year, so I went by the season's name: {span}.")
    _check_one_season(table, days | dated)
    return days | dated


def _written(cell: str) -> Written:
    if re.fullmatch(r"\d{5}([.,]\d+)?", cell):
        raise BadCell("is a spreadsheet's count of days. Format the column as dates, and save it again.")
    if not (written := dates.parse(cell)):
        raise BadCell(f"is not a whole date. {WRITE_ISO}")
    if not written.readings():
        raise BadCell(f"is not a day of the calendar. {WRITE_ISO}")
    return written


def _fault(table: Table, row: Row, cause: str) -> None:
    table.bad_cell(row, "date", f"{cause} {WRITE_ISO}")


def _settle_order(table: Table, reversible: dict[Row, Written], configured: str | None) -> str | None:
    """Return the order that a date such as 10/19/2003 proves, else the config's. Report a clash or a doubt."""
    proofs = [(row, each.order) for row, each in reversible.items() if each.order]
    order = configured or (proofs[0][1] if proofs else None)
    for row, proven in proofs:
        if proven != order:
            first = f"{quoted(proofs[0][0].cells['date'])} in row {proofs[0][0].number} is {order}"
            rival = f'the config has date_order = "{order}"' if configured else first
            _fault(table, row, f"is {proven}, but {rival}. Correct the one that is wrong.")
            return None
    doubtful = [row for row, each in reversible.items() if each.month != each.day]
    if order or not doubtful:
        return order or MONTH_FIRST
    fix = f'Or put date_order = "{MONTH_FIRST}" or "{DAY_FIRST}" under [league] in the config.'
    table.bad_cell(doubtful[0], "date", f"could be day or month first. {WRITE_ISO} {fix}")
    return None


def _in_the_season(table: Table, yearless: dict[Row, Written], order: str, season: str) -> dict[Row, date]:
    """Put the first game of 2003-04 between July and June, and each other within half a year of the one before."""
    if not (years := TWO_YEARS.search(season)):
        if yearless:
            _fault(table, next(iter(yearless)), "has no year, and the season is not named like 2003-04.")
        return {}
    days, last = {}, date(int(years[1]) + 1, 1, 1)
    for row, written in sorted(yearless.items(), key=lambda each: each[0].cells["biweek"].zfill(9)):
        month = (written.read(order) or last).month
        year = last.year + (month < last.month - 6) - (month >= last.month + 6)
        if not (day := written.read(order, year)):
            _fault(table, row, f"is not a day of {year}.")
        elif not written.fits_weekday(day):
            _fault(table, row, f"is another weekday in {year}.")
        else:
            days[row] = last = day
    return days


def _check_one_season(table: Table, days: dict[Row, date]) -> None:
    """Catch a mistyped year, and 26-10-08 where the year comes first."""
    runs: list[list[date]] = []
    for day in sorted(days.values()):
        if not runs or (day - runs[-1][-1]).days > LONGEST_BREAK:
            runs.append([])
        runs[-1].append(day)
    season = max(runs, key=len, default=[])
    for row, day in days.items():
        if not season[0] <= day <= season[-1]:
            _fault(table, row, f"reads as {day}, about a year or more from the other games.")
