"""The schedule: a table, or lines such as "Oct 8  Toronto at Ottawa" under a heading for each biweek."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import zip_longest

from bot.formats.names import Directory
from bot.formats.tables import cells, dates
from bot.formats.tables.cells import Problems
from bot.formats.tables.grid import MAX_TITLE_ROWS, NoHeadings, Row, Table, Tell, find_table, is_note, tell_nobody
from bot.formats.tables.headings import Columns, quoted
from bot.formats.tables.sources import Source, clean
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
    table.rows = _filled_down(table.rows)  # first, since a biweek may start on a row that is only a note
    table.set_aside(lambda row: _could_be_a_game(row, teams, numbered))
    problems = Problems(table)
    rows = [_with_both_teams(row, problems) for row in _under_headings(table.rows, numbered, problems)]
    _check_repeated_tables(rows, table, problems)
    code_of = cells.team_finder(teams)
    days = dates.read_dates(rows, date_order, season, problems)
    games = [_schedule_row(row, code_of, days.get(row.number), problems) for row in rows if "home" in row.cells]
    problems.raise_any()
    table.report(tell, lambda note: numbered.search(fold(note)) or dates.is_a_day(note))
    if dated := [days[row.number] for row in rows if dates.lacks_year(row.cells.get("date", ""))]:
        tell(f"The dates have no year, so I went by the season's name: {min(dated)} to {max(dated)}.")
    return [game for game in games if game]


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
        return not (numbered.search(fold(text)) or dates.is_a_day(text) or is_note(text))
    if "bye" in map(fold, sides):
        return False
    return not all(map(is_note, sides)) or bool(teams.teams_in(text)) or not (sides or {"home"} & row.cells.keys())


def _check_repeated_tables(rows: list[Row], table: Table, problems: Problems) -> None:
    """A page with a table for each team lists every game twice."""
    first: dict[frozenset[tuple[str, str]], Row] = {}
    for row in rows:
        twin = first.setdefault(frozenset(row.cells.items()), row)
        if twin.heading_row != row.heading_row:
            place = table.place(twin.number).lower()
            problems.add(row.number, f"this is {place} again, in another table. Keep one of the tables.")


def _printout(lines: list[str], teams: Directory) -> Table:
    table = Table("Line")
    titles: list[str] = []
    for number, line in enumerate(lines, 1):
        if game := _game_on(line[:LONGEST_LINE], teams):
            table.rows.append(Row(number, game, titles=tuple(titles)))
            titles = []
        elif _is_like_a_game(line[:LONGEST_LINE], teams, among_games=bool(table.rows)):
            table.problems.append((number, _not_a_game(clean(line))))
        elif fold(line):
            titles.append(clean(line))
            table.notes.append(clean(line))
    return table


def _is_like_a_game(line: str, teams: Directory, among_games: bool) -> bool:
    signs = len(teams.teams_in(line)) + bool(AT.search(line))
    return signs >= (1 if among_games else 2)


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


def _not_a_game(text: str) -> str:
    return f"{quoted(text)} is not one game of this league's teams. Write it like TOR at OTT, the visitor first."


def _under_headings(rows: list[Row], numbered: re.Pattern[str], problems: Problems) -> Iterator[Row]:
    """Apply a heading that gives a biweek or a date to the games below it."""
    held: dict[str, str] = {}
    for at, row in enumerate(rows):
        for title in row.titles:
            if found := numbered.search(fold(title[:LONGEST_LINE])):
                held = {"biweek": found[1]}
            elif dates.is_a_day(title) and held:
                held["date"] = title
            elif at and "biweek" not in row.cells and not (is_note(title) or WEEK.search(fold(title))):
                problems.add(row.number, f'above it, {quoted(title)} is no game, date or heading like "Biweek 2".')
        own = dict(row.cells)
        if found := numbered.fullmatch(fold(own.get("biweek", ""))):
            own["biweek"] = found[1]
        if "biweek" in own:
            yield replace(row, cells=own)
        elif held:
            yield replace(row, cells=held | own)
        elif not at:
            problems.add(row.number, 'this game is in no biweek. Put "Biweek 1" above it, or add a "biweek" column.')


def _filled_down(rows: list[Row]) -> list[Row]:
    """Copy each biweek to the empty cells below it, if each is named only once, as in a merged cell."""
    named = [text for row in rows if BIWEEK_CELL.fullmatch(text := row.cells.get("biweek", ""))]
    if len(set(named)) < len(named):
        return rows
    filled, above = [], ""
    for row in rows:
        cell = row.cells.get("biweek")
        above = cell if cell and cell in named else above
        filled.append(replace(row, cells=row.cells | {"biweek": above}) if cell == "" else row)
    return filled


def _with_both_teams(row: Row, problems: Problems) -> Row:
    if "visitor" in row.cells and "home" in row.cells:
        return row
    rest = {column: cell for column, cell in row.cells.items() if column != "home"}
    matchup = rest.pop("matchup")
    teams = AT.split(matchup[:LONGEST_LINE])
    if len(teams) != 2:
        problems.add(row.number, _not_a_game(matchup))
        return replace(row, cells=rest)
    return replace(row, cells=rest | {"visitor": teams[0], "home": teams[1]})


def _schedule_row(row: Row, code_of: Callable[[str], str], day: date | None, problems: Problems) -> ScheduleRow | None:
    number = problems.optional(row, "game", cells.game_number)
    biweek = problems.required(row, "biweek", cells.biweek)
    visitor = problems.required(row, "visitor", code_of)
    home = problems.required(row, "home", code_of)
    if number:
        problems.unique(row, "game", number.upper(), "Give each game a number of its own.")
    if not (biweek and visitor and home):
        return None
    if visitor == home:
        problems.add(row.number, f"{home} is both visitor and home. Change one of them.")
    return ScheduleRow(row.number, number, biweek, visitor, home, day)
