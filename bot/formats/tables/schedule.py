"""The schedule: a table, or lines such as "Oct 8  Toronto at Ottawa" under a heading for each biweek."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import accumulate

from bot.formats.names import Directory
from bot.formats.tables import cells, dates
from bot.formats.tables.cells import Problems
from bot.formats.tables.grid import (
    Columns,
    NoHeadings,
    Row,
    Table,
    Tell,
    find_table,
    quoted,
    tell_nobody,
    with_lone_cells_as_titles,
)
from bot.formats.tables.sources import clean, open_source
from bot.phrases import fold

SCHEDULE = Columns(
    ("biweek", "visitor", "home"),
    ("game", "date"),
    {"away": "visitor", "visitors": "visitor", "gameno": "game", "gamenumber": "game"},
    {
        "visitor": r"(visit(or|ing)|away|road)( team)?",
        "home": r"home team|hosts?",
        "game": r"gm( no)?|game (id|num)",
        "date": r"game date",
    },
)
# "Toronto vs Ottawa" does not say who is at home.
AT = re.compile(r"\s+at\s+|\s*@\s*", re.IGNORECASE)
GAME_NUMBER = re.compile(r"\(?(?:(?:game|gm)\.? ?#?|#)(\d+)\)?|^(\d+)(?:[.):](?= |$)|(?=\t)|$)", re.IGNORECASE)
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
    data: bytes,
    teams: Directory,
    date_order: str | None = None,
    season: str = "",
    period_name: str = "biweek",
    tell: Tell = tell_nobody,
) -> list[ScheduleRow]:
    """`season` is its name, which may give the year to dates without one."""
    # Only the league's own word will do: where a biweek is two weeks, week 3 is not biweek 3.
    word = rf"(?:bi ?week|{fold(period_name)})"
    numbered = re.compile(rf"^{word} ?(?:no )?(\d{{1,3}})\b")
    table = _table(data, teams, word, numbered)
    table.tell_unused(tell)
    problems = Problems(table)
    rows = [_with_both_teams(row, problems) for row in _under_headings(table.rows, numbered, problems)]
    rows = _filled_down(rows)
    code_of = cells.team_finder(teams)
    days = dates.read_dates(rows, date_order, season, problems)
    games = [_schedule_row(row, code_of, days.get(row.number), problems) for row in rows if "home" in row.cells]
    if table.rows and not rows:
        problems.add(table.heading_row, "there are no games under these headings.")
    problems.raise_any()
    if dated := [days[row.number] for row in rows if dates.lacks_year(row.cells.get("date", ""))]:
        tell(f"The dates have no year, so I went by the season's name: {min(dated)} to {max(dated)}.")
    return [game for game in games if game]


def _table(data: bytes, teams: Directory, word: str, numbered: re.Pattern[str]) -> Table:
    source = open_source(data)
    apart = replace(SCHEDULE, also={**SCHEDULE.also, "biweek": rf"{word}( no| number)?"})
    together = replace(
        apart,
        required=("biweek", "matchup"),
        also={**apart.also, "matchup": "match|teams|fixture"},
    )
    layouts = [apart, together]
    if any(AT.search(line[:LONGEST_LINE]) for line in source.lines):
        layouts.append(replace(together, synonyms={**apart.synonyms, "game": "matchup"}))
    if any(numbered.search(fold(line[:LONGEST_LINE])) for line in source.titles_and_lines):
        layouts += [replace(each, required=each.required[1:], optional=("biweek", *each.optional)) for each in layouts]
    try:
        return find_table(source, *layouts, is_section=lambda name: bool(numbered.search(fold(name))))
    except NoHeadings:
        if table := _printout(source.lines, teams):
            return table
        raise


def _printout(lines: list[str], teams: Directory) -> Table | None:
    table = Table(0, (), [], [], unit="Line")
    titles: list[str] = []
    for number, line in enumerate(lines, 1):
        if game := _game_on(line[:LONGEST_LINE], teams):
            table.rows.append(Row(number, game, titles=tuple(titles)))
            titles = []
        elif _is_like_a_game(line[:LONGEST_LINE], teams, among_games=bool(table.rows)):
            table.problems.append((number, _not_a_game(clean(line))))
        elif fold(line):
            titles.append(clean(line))
    return table if table.rows else None


def _is_like_a_game(line: str, teams: Directory, among_games: bool) -> bool:
    signs = len(teams.teams_in(line)) + bool(AT.search(line))
    return signs >= (1 if among_games else 2)


def _game_on(line: str, teams: Directory) -> dict[str, str] | None:
    """Its number and its date may stand before the teams or after them."""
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
    """A biweek or a date that has no column of its own holds from its heading down."""

    def is_heading(text: str) -> bool:
        return bool(numbered.search(fold(text)) or dates.is_a_day(text))

    held: dict[str, str] = {}
    for at, row in enumerate(with_lone_cells_as_titles(rows, is_heading)):
        for title in row.titles:
            if found := numbered.search(fold(title[:LONGEST_LINE])):
                held = {"biweek": found[1]}
            elif dates.is_a_day(title) and held:
                held["date"] = title
            elif at and "biweek" not in row.cells:  # it may be a misspelt heading, or a misspelt game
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
    """Where each biweek is named only once, as in a merged cell, it holds for the rows below."""
    named = [row.cells["biweek"] for row in rows if row.cells["biweek"]]
    if len(set(named)) < len(named):
        return rows
    biweeks = accumulate([row.cells["biweek"] for row in rows], _or_above)
    return [replace(row, cells=row.cells | {"biweek": biweek}) for row, biweek in zip(rows, biweeks, strict=True)]


def _or_above(above: str, cell: str) -> str:
    return cell or above


def _with_both_teams(row: Row, problems: Problems) -> Row:
    if "matchup" not in row.cells:
        return row
    teams = AT.split(row.cells["matchup"][:LONGEST_LINE])
    if len(teams) != 2:
        problems.add(row.number, _not_a_game(row.cells["matchup"]))
        return row
    return replace(row, cells=row.cells | {"visitor": teams[0], "home": teams[1]})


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
