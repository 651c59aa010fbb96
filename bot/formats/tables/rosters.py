"""The rosters: a full table, a printout under team headings, or new cards with only player and GP."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby

from bot.errors import BadTable
from bot.formats.names import Directory
from bot.formats.tables import cells, printout, team_headings
from bot.formats.tables.cells import Problems
from bot.formats.tables.grid import (
    MAX_TITLE_ROWS,
    Columns,
    NoHeadings,
    Row,
    Table,
    Tell,
    find_table,
    quoted,
    tell_nobody,
)
from bot.formats.tables.sources import Grid, Source, clean, open_source
from bot.league.model import FREE_AGENT, Player
from bot.phrases import fold

FOOTNOTE_MARKS = " *†‡"
ROSTERS = Columns(
    ("player", "gp"),
    ("team", "position", "offense", "point", "gi", "played", "out"),
    {
        "name": "player",
        "playername": "player",
        "goalie": "player",
        "gamesplayed": "gp",
        "pos": "position",
        "positions": "position",
        "gpgi": "gp",
        "gamesinjured": "gi",
        "offence": "offense",
    },
    also={
        "player": r"full name|players|skater",
        "gp": r"games|gms|(nhl|real|actual) (gp|games( played)?)|gp nhl",
        "team": r"((?!nhl)[a-z]{1,4}hl|league) team",
        "offense": r"offen[sc]e rating",
    },
    unrelated=r"(nhl|real) team",
)
NAME_IN_TWO = replace(
    ROSTERS,
    required=("first", "last", "gp"),
    also={**ROSTERS.also, "first": r"(first|given) ?name", "last": r"(last|family) ?name|surname"},
)
SHORTENED = re.compile(r"\w\.|\w |.*,")  # M. Sundin, or Sundin, Mats
COMMA = r", ?(?! |(?:Jr|Sr|II|III)\b)"
PARTICLE = r"(?:v[ao]n|de[lnr]?|d[aiu]|l[ae]|ma?c|ste?\.?|te[nr]) "
SURNAME_FIRST = re.compile(rf"((?:{PARTICLE})*[^, ]+) ?{COMMA}([^,]+)", re.IGNORECASE)


@dataclass(frozen=True)
class RosterRow:
    name: str
    team: str
    positions: tuple[str, ...]
    gp: int
    gi: int | None = None
    played: int | None = None
    out: int | None = None
    offense: int | None = None
    point: int | None = None


def read_rosters(data: bytes, league: Directory, tell: Tell = tell_nobody) -> list[RosterRow]:
    """A player whom the league knows keeps the team, position or GP that the file does not give."""
    table = _table(data, league)
    table.tell_unused(tell)
    problems = Problems(table)
    listed = [row for row in map(_with_whole_name, table.rows) if fold(row.cells["player"]) not in ("total", "totals")]
    rows = team_headings.with_teams(listed, league, problems)
    if table.rows and not rows:
        problems.add(table.heading_row, "there are no players under these headings.")
    _check_teams_filled_down([row for row in table.rows if "team" in row.cells], problems)
    code_of = cells.team_finder(league)
    known = {fold(player.name): player for player in league.players.values()}
    players = []
    for row, position in zip(rows, team_headings.positions_headed(rows), strict=True):
        player = _whose(row, known, league)
        players.append(_roster_row(row if player else _of_a_newcomer(row, position), player, league, code_of, problems))
    problems.raise_any()
    return [player for player in players if player]


def _table(data: bytes, league: Directory) -> Table:
    source = open_source(data)

    def is_team(title: str) -> bool:
        return bool(team_headings.teams_headed(title, league))

    try:
        return find_table(source, ROSTERS, NAME_IN_TWO, is_section=is_team)
    except BadTable as fault:
        table = printout.read(source.lines, league)
        if isinstance(fault, NoHeadings) and (table.problems or not table.rows) and (spaced := _spaced_table(source)):
            return spaced
        titles = [title for row in table.rows for title in row.titles]
        # Another table of the page, such as the standings, may have come near to the headings.
        is_beside_one = source.kind == "page" and any(map(is_team, titles))
        is_printout = table.rows or (table.problems and any(map(league.teams_called, source.lines[:MAX_TITLE_ROWS])))
        if is_printout and (isinstance(fault, NoHeadings) or is_beside_one):
            return table
        raise


def _spaced_table(source: Source) -> Table | None:
    """Columns that only spaces keep apart. An empty cell cannot be seen, so every row must have them all."""
    rows = [[clean(cell) for cell in re.split(r"\s\s+|\t", line.strip())] for line in source.lines]
    rows = [cells if fold("".join(cells)) else [] for cells in rows]
    if len({len(cells) for cells in rows if len(cells) > 1}) != 1:
        return None
    try:
        return replace(find_table(Source("page", [Grid(rows)]), ROSTERS, NAME_IN_TWO), unit="Line")
    except BadTable:
        return None


def _with_whole_name(row: Row) -> Row:
    if "player" in row.cells:
        return row
    rest = dict(row.cells)
    name = f"{rest.pop('first')} {rest.pop('last')}".strip()
    return replace(row, cells=rest | {"player": name})


def _of_a_newcomer(row: Row, position: str) -> Row:
    """Given name first, or "M. Sundin" in a boxscore would fit nobody. `position` is that of the heading above him."""
    name = row.cells["player"]
    if found := SURNAME_FIRST.fullmatch(name.strip(FOOTNOTE_MARKS)):
        name = f"{found[2]} {found[1].strip()}"
    position = row.cells.get("position") or position
    return replace(row, cells=row.cells | {"player": name} | ({"position": position} if position else {}))


def _whose(row: Row, known: dict[str, Player], league: Directory) -> Player | None:
    """The player whom the row names. A row that could bring a new player is not stretched to fit an old one."""
    name = row.cells["player"][:100]
    if player := known.get(fold(name)):
        return player
    if not name or (row.cells.get("position") and not SHORTENED.match(name)):
        return None
    fits = league.fits(name, typed=True)
    return fits[0] if len(fits) == 1 else None


def _roster_row(
    row: Row, player: Player | None, league: Directory, code_of: Callable[[str], str], problems: Problems
) -> RosterRow | None:
    name = problems.required(row, "player", lambda cell: cells.name(cell.strip(FOOTNOTE_MARKS)))
    if name and player and (fold(name) != fold(player.name) or name.isupper() or "position" not in row.cells):
        name = player.name
    if name:
        fix = "If they are two players, add a middle initial or Jr. to one; if not, delete a row."
        problems.unique(row, "player", fold(name), fix)
    if name and not player and (lacking := _lacking_for_a_newcomer(row, league)):
        problems.add(row.number, _not_known(name, lacking, league))
        return None
    if name and not player and re.search(COMMA, name, re.IGNORECASE):  # "Roe Vane, Al", or "Al Roe, Det"
        problems.add(row.number, f"{quoted(name)} may be more than a name. Write his given name first, with no comma.")
    team = _team(row, player, code_of, problems)
    positions = problems.optional(row, "position", cells.positions) or (player.positions if player else None)
    if "gp" in row.cells:
        gp, bracketed_gi = problems.required(row, "gp", cells.gp_and_gi) or (None, None)
    else:
        gp, bracketed_gi = player.gp if player else None, None
    gi, played, out = (problems.optional(row, column, cells.count) for column in ("gi", "played", "out"))
    offense = problems.optional(row, "offense", cells.offense)
    point = (problems.optional(row, "point", cells.point_stars) or 0) if "point" in row.cells else None
    if None not in (gi, bracketed_gi) and gi != bracketed_gi:
        clash = f"gi {quoted(row.cells['gi'])} disagrees with gp {quoted(row.cells['gp'])}."
        problems.add(row.number, f"{clash} Make them agree, or empty the gi cell.")
    if not (team and name and positions) or gp is None:
        return None
    return RosterRow(name, team, positions, gp, bracketed_gi if gi is None else gi, played, out, offense, point)


def _lacking_for_a_newcomer(row: Row, league: Directory) -> list[str]:
    given = {
        "team": "team" in row.cells or bool(league.players),  # new cards bring free agents, but not a whole league
        "position": bool(row.cells.get("position")),
        "GP": "gp" in row.cells,
    }
    return [what for what, is_given in given.items() if not is_given]


def _not_known(name: str, lacking: list[str], league: Directory) -> str:
    if len(fits := league.fits(name, typed=True)) > 1:
        return f"{quoted(name)} could be {' or '.join(player.name for player in fits)}. Write his whole name."
    guess = league.suggest(name)
    hint = f" If he is {guess}, spell him so." if guess else ""
    return f"{quoted(name)} is new to the league, so give his {' and '.join(lacking)}, or leave him out.{hint}"


def _team(row: Row, player: Player | None, code_of: Callable[[str], str], problems: Problems) -> str | None:
    if "team" not in row.cells:
        return player.team if player else FREE_AGENT
    if row.cells["team"].lower().replace(".", "") in ("", "fa", "free agent", "free agents"):
        return FREE_AGENT
    return problems.required(row, "team", code_of)


def _check_teams_filled_down(rows: list[Row], problems: Problems) -> None:
    """A team named once above its players, or in a merged cell, would make free agents of all but the first."""
    runs = [list(run) for _, run in groupby(rows, key=lambda row: row.cells["team"])]
    named, unnamed = runs[::2], runs[1::2]
    if (
        len(unnamed) >= 2
        and all(len(run) == 1 and run[0].cells["team"] for run in named)
        and len({run[0].cells["team"] for run in named}) == len(named)
        and not any(run[0].cells["team"] for run in unnamed)
    ):
        cause = "the team cell is empty, and each team is named only once."
        problems.add(unnamed[0][0].number, f"{cause} Give every player his team, and every free agent FA.")
