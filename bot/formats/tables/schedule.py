"""The schedule: a table, or lines such as "Oct 8  Toronto at Ottawa" under a heading for each biweek."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from itertools import zip_longest

from bot.formats import dates
from bot.formats.names import Directory
from bot.formats.tables import cells, date_column
from bot.formats.tables.headings import MAX_TITLE_ROWS, Columns, NoHeadings, find_table
from bot.formats.tables.sources import Source, clean
from bot.formats.tables.table import Row, Table, Tell, is_note, quoted, tell_nobody
from bot.phrases import fold

REQUIRED = ("visitor|matchup", "home|matchup")
SYNONYMS = {
    "visitor": r"(visit(ors?|ing)|away|road|vis)(team)?",
    "home": r"hometeam|hosts?",
    "matchup": r"match|teams|fixture",
    "game": r"(game|gm)(no|num|number|id)?",
    "date": r"(game|start)date|dates",
}
# "Toronto vs Ottawa" does not say who is at home.
AT = re.compile(r"\s+at\s+|\s*@\s*", re.IGNORECASE)
GAME_NUMBER = re.compile(r"\(?(?:(?:game|gm)\.? ?#?|#)(\d+)\)?|^(\d+)(?:[.):](?= |$)|(?=\t)|$)", re.IGNORECASE)
WEEK = re.compile(r"^(?:week|wk) ?(?:no )?(\d{1,3})\b")
BIWEEK_CELL = re.compile(r"\D{0,12}\d[\d.,]*")
LONGEST_LINE = 200
NOT_A_GAME = "is not one game of this league's teams. Write it like TOR at OTT, the visitor first."


@dataclass(frozen=True)
class ScheduleRow:
    row: int
    number: str | None
    biweek: int
    visitor: str
    home: str
    day: date | None = None


def read_schedule(
    source: Source,
    teams: Directory,
    date_order: str | None = None,
    season: str = "",
    period_name: str = "biweek",
    tell: Tell = tell_nobody,
) -> list[ScheduleRow]:
    """Read the games. The name of the `season` gives the year to dates without one."""
    numbered = biweek_heading(source, period_name)
    try:
        table = find_table(source, columns_for(source, period_name))
    except NoHeadings:
        if not (table := _printout(source.lines, teams)).rows:
            raise
    _fill_down(table.rows)  # first, since a biweek may start on a row that is only a note
    table.keep(lambda row: _could_be_a_game(row, teams, numbered))
    _apply_titles(table, numbered)
    _check_repeated_tables(table)
    table.report(tell, lambda note: numbered.search(fold(note)) or _is_a_day(note))
    days, code_of = date_column.read(table, date_order, season, tell), cells.team_finder(teams)
    games = [game for row in table.rows if (game := _schedule_row(table, row, code_of, days.get(row)))]
    table.raise_faults()
    return games


def biweek_heading(source: Source, period_name: str) -> re.Pattern[str]:
    """Return a pattern for "Biweek 3". "Week 3" serves only in a file with no heading in the league's own word."""
    own = re.compile(rf"^(?:bi ?week|{fold(period_name)}) ?(?:no )?(\d{{1,3}})\b")
    lines = [*(title for grid in source.grids for title in grid.above), *source.lines]
    return own if any(own.search(fold(line[:LONGEST_LINE])) for line in lines) else WEEK


def columns_for(source: Source, period_name: str) -> Columns:
    words = ["biweek|biwk", fold(period_name).replace(" ", "")]
    words += ["week|wk", "period|block"] if biweek_heading(source, period_name) is WEEK else []
    synonyms = SYNONYMS | {"biweek": " ".join(f"({word})(no|number)?" for word in words)}
    columns = (column for grid in source.grids for column in zip_longest(*grid.rows[:MAX_TITLE_ROWS], fillvalue=""))
    if any("game" in map(str.lower, column) and any(map(AT.search, column)) for column in columns):
        return Columns(REQUIRED, ("biweek", "date"), synonyms | {"matchup": "game"})  # it holds "SEA at TOR"
    return Columns(REQUIRED, ("biweek", "game", "date"), synonyms)


def _could_be_a_game(row: Row, teams: Directory, numbered: re.Pattern[str]) -> bool:
    """Return False only for a heading, a note, or a day without teams. A doubtful row is kept, and reported."""
    sides = [cell for column in ("visitor", "home", "matchup") if (cell := row.cells.get(column))]
    text = " ".join(row.filled)[:LONGEST_LINE]
    if len(teams.teams_in(text)) > 1:
        return True
    if len(row.filled) == 1 and "biweek" in row.cells and not (sides or AT.search(text) or teams.teams_in(text)):
        return False
    if len(row.filled) == 1:
        return not (numbered.search(fold(text)) or _is_a_day(text) or is_note(text))
    if "bye" in map(fold, sides):
        return False
    return not all(map(is_note, sides)) or bool(teams.teams_in(text)) or not (sides or {"home"} & row.cells.keys())


def _is_a_day(text: str) -> bool:
    return bool((written := dates.parse(text)) and written.readings())


def _check_repeated_tables(table: Table) -> None:
    """Report a game that is in two tables, as on a page with a table for each team."""
    first: dict[frozenset[tuple[str, str]], Row] = {}
    for row in table.rows:
        twin = first.setdefault(frozenset(row.cells.items()), row)
        if twin.heading_row != row.heading_row:
            place = table.place(twin.number).lower()
            table.fault(row.number, f"this is {place} again, in another table. Keep one of the tables.")


def _printout(lines: list[str], teams: Directory) -> Table:
    table = Table("Line")
    for number, whole in enumerate(lines, 1):
        line = whole[:LONGEST_LINE]
        if game := _game_on(line, teams):
            table.add_row(Row(number, game))
        elif len(teams.teams_in(line)) + bool(AT.search(line)) >= (1 if table.rows else 2):  # too like a game to skip
            table.fault(number, f"{quoted(clean(line))} {NOT_A_GAME}")
        elif fold(line):
            table.add_title(clean(line))
    return table


def _game_on(line: str, teams: Directory) -> dict[str, str] | None:
    """Read a game from a line. Its number and its date may stand before the teams or after them."""
    if not (at := AT.search(line)):
        return None
    before, after = re.sub(r"\s\s+", "\t", line[: at.start()].strip()), line[at.end() :]
    starts, ends = re.finditer(r"\b(?=[^\W\d])", before), re.finditer(r"(?<=\w)\b", after)
    start = next((each.start() for each in starts if teams.teams_called(before[each.start() :])), None)
    end = max((each.end() for each in ends if teams.teams_called(after[: each.end()])), default=None)
    if start is None or end is None:
        return None
    rest = f"{before[:start]} {after[end:]}".strip(" ")
    number = GAME_NUMBER.search(rest)
    day = clean(GAME_NUMBER.sub("", rest, count=1)).strip(" ,;:|()*-")
    game = {"visitor": clean(before[start:]), "home": clean(after[:end])}
    return game | ({"game": number[1] or number[2]} if number else {}) | ({"date": day} if day else {})


def _apply_titles(table: Table, numbered: re.Pattern[str]) -> None:
    """Apply a title that gives a biweek or a date to the games below it. Report and drop games in no biweek."""
    held: dict[str, str] = {}
    for at, row in enumerate(table.rows):
        for title in row.titles:
            if found := numbered.search(fold(title[:LONGEST_LINE])):
                held = {"biweek": found[1]}
            elif _is_a_day(title) and held:
                held["date"] = title
            elif at and "biweek" not in row.cells and not (is_note(title) or WEEK.search(fold(title))):
                table.fault(row.number, f'above it, {quoted(title)} is no game, date or heading like "Biweek 2".')
        if found := numbered.fullmatch(fold(row.cells.get("biweek", ""))):
            row.cells["biweek"] = found[1]
        elif "biweek" not in row.cells:
            row.cells = held | row.cells
    if lost := next((row for row in table.rows if "biweek" not in row.cells), None):
        table.fault(lost.number, 'this game is in no biweek. Put "Biweek 1" above it, or add a "biweek" column.')
        table.rows = [row for row in table.rows if "biweek" in row.cells]


def _fill_down(rows: list[Row]) -> None:
    """Copy each biweek to the empty cells below it, if each is named only once, as in a merged cell."""
    named = [text for row in rows if BIWEEK_CELL.fullmatch(text := row.cells.get("biweek", ""))]
    above = ""
    for row in rows if len(set(named)) == len(named) else ():
        if row.cells.get("biweek") in named:
            above = row.cells["biweek"]
        elif row.cells.get("biweek") == "":
            row.cells["biweek"] = above


def _schedule_row(table: Table, row: Row, code_of: Callable[[str], str], day: date | None) -> ScheduleRow | None:
    if "visitor" not in row.cells or "home" not in row.cells:
        teams = AT.split(row.cells["matchup"][:LONGEST_LINE])
        if len(teams) != 2:
            table.fault(row.number, f"{quoted(row.cells['matchup'])} {NOT_A_GAME}")
            return None
        row.cells["visitor"], row.cells["home"] = teams
    number = table.optional(row, "game", cells.game_number)
    biweek = table.required(row, "biweek", cells.biweek)
    visitor = table.required(row, "visitor", code_of)
    home = table.required(row, "home", code_of)
    if number:
        table.unique(row, "game", number.upper(), "Give each game a number of its own.")
    if not (biweek and visitor and home):
        return None
    if visitor == home:
        table.fault(row.number, f"{home} is both visitor and home. Change one of them.")
    return ScheduleRow(row.number, number, biweek, visitor, home, day)
