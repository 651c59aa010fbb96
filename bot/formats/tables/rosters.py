"""The rosters: a full table, a printout under team headings, new cards, or a statistics site's table."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from bot.errors import BadTable
from bot.formats.names import Directory
from bot.formats.position_words import position_in_words
from bot.formats.tables import cells, player_names, printout, site_tables, team_headings
from bot.formats.tables.headings import MAX_TITLE_ROWS, Columns, NoHeadings, find_table
from bot.formats.tables.sources import Grid, Source, clean
from bot.formats.tables.table import Row, Table, Tell, is_note, quoted, tell_nobody
from bot.league.model import FREE_AGENT
from bot.phrases import fold, some

ROSTERS = Columns(
    ("player|first", "player|last", "gp"),
    ("team", "position", "offense", "point", "gi", "played", "out"),
    {
        "player": r"(player|skater|goalie)?(full)?name players|skaters?|goal(ie|tender)s? forwards?|defen[cs]em[ae]n",
        "first": r"(first|given)name",
        "last": r"(last|family)name|surname",
        "gp": r"gpgi gamesplayed \d+(gp|games(played)?)|gp\d+ games|gms",
        "team": r"tm|teams|club|teamabbrevs?",
        "position": r"pos|posn|positions|positioncode",
        "offense": r"offen[sc]e(rating)?",
        "gi": r"gamesinjured",
        "out": r"gamesout",
    },
    site_tables.STATISTICS,
    {"gp": r"(nhl|real|actual)(gp|games(played)?)|gpnhl", "team": r"((?!nhl)[a-z]{1,4}hl|league|strat)team"},
)
SUMMARY_ROW = re.compile(r"((team|league|grand|roster) )?(totals?|averages?|avg)\b.*|bench|empty net|opponents?|team")
FEW_MOVES = 5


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


@dataclass(frozen=True)
class Rosters:
    rows: list[RosterRow]
    ignored_teams: str = ""  # why the file's teams were taken for the NHL's, if they were


def read_rosters(source: Source, league: Directory, move: bool = False, tell: Tell = tell_nobody) -> Rosters:
    """Read the players. A known player keeps whatever the file does not give. `move` trusts any team column."""
    table = _table(source, league)
    table.keep(lambda row: _could_be_a_player(row, league))
    has_statistics = ROSTERS.has_statistics(list(table.headings))
    in_titles = team_headings.teams_in_titles(table.rows, league)
    # A site's table for one NHL club has the club's name above it.
    is_a_clubs = has_statistics and not move and (source.kind == "page" or (len(in_titles) == 1 and league.players))
    headed = {} if is_a_clubs else team_headings.teams_of(table, league)
    in_column = [row for row in table.rows if "team" in row.cells and row not in headed]
    why_a_site = "" if headed else _why_a_site(in_column, has_statistics, league)
    player_names.identify(table.rows, league, bool(why_a_site), tell)
    _imply_positions(table.rows)
    rows = site_tables.usable_rows(table.rows, not league.players, tell) if why_a_site else table.rows
    if not why_a_site:
        _check_teams_filled_down(table, in_column)
    names_teams = in_column or (is_a_clubs and in_titles)
    ignored = "" if move or not names_teams else why_a_site or _why_a_new_deal(in_column, league)
    for row in rows:
        if row in headed:
            row.cells["team"] = headed[row]
        elif ignored or (why_a_site and not _code(row.cells.get("team", ""), league)):
            row.cells["team"] = row.player.team if row.player else FREE_AGENT
    code_of = cells.team_finder(league)
    players = [player for row in rows if (player := _roster_row(table, row, league, code_of))]
    table.raise_faults()
    table.report(tell, lambda note: team_headings.is_heading(note, league))
    return Rosters(players, ignored)


def _table(source: Source, league: Directory) -> Table:
    try:
        return find_table(site_tables.regular_season(source, ROSTERS) if source.kind == "page" else source, ROSTERS)
    except BadTable as fault:
        table = printout.read(source.lines, league)
        if isinstance(fault, NoHeadings) and (table.faults or not table.rows) and (spaced := _spaced_table(source)):
            return spaced
        # Another table of the page, such as the standings, may have some of the headings.
        is_beside_one = source.kind == "page" and team_headings.teams_in_titles(table.rows, league)
        is_printout = table.rows or (table.faults and any(map(league.teams_called, source.lines[:MAX_TITLE_ROWS])))
        if is_printout and (isinstance(fault, NoHeadings) or is_beside_one):
            return table
        raise


def _spaced_table(source: Source) -> Table | None:
    """Read columns that only spaces separate. An empty cell cannot be seen, so every row must have them all."""
    rows = [[clean(cell) for cell in re.split(r"\s\s+|\t", line.strip())] for line in source.lines]
    rows = [cells if fold("".join(cells)) else [] for cells in rows]
    if len({len(cells) for cells in rows if len(cells) > 1}) != 1:
        return None
    try:
        return find_table(Source("page", [Grid(rows)]), ROSTERS, unit="Line")
    except BadTable:
        return None


def _could_be_a_player(row: Row, league: Directory) -> bool:
    """Return False only for a total, a heading or a note. A doubtful row is kept, and reported if it is no player."""
    name, text = player_names.whole_name(row), "\t".join(row.filled)
    has_position, has_games = cells.unit_named(row.cells.get("position", "")), row.cells["gp"].strip("[")[:1].isdigit()
    if SUMMARY_ROW.fullmatch(fold(name or row.filled[0])):
        return False
    if has_position and (name or has_games):
        return True
    if has_games and name:
        return not _is_label(name, league) or bool(league.fits(name, typed=True))
    if has_games and row.cells["gp"].isdecimal() and int(row.cells["gp"][:4]) <= site_tables.MOST_GAMES:
        return not re.search("[a-z]", fold(text)) or not is_note(text)  # his name may be missing; a sum is larger
    if len(row.filled) > 1 and not any(row.cells.values()):  # a site's row of headings over its headings
        return False
    if name and not is_note(name) and (row.cells.get("team") or not _is_label(row.filled[0], league)):
        return True
    return not _is_label(text, league)


def _is_label(text: str, league: Directory) -> bool:
    return team_headings.is_heading(text, league) or (is_note(text) and not player_names.starts_with_a_name(text))


def _code(cell: str, league: Directory) -> str:
    """Return the code of the one team that a cell names, or an empty string."""
    codes = league.teams_called(cell[:100])
    return min(codes) if len(codes) == 1 else ""


def _why_a_site(rows: list[Row], has_statistics: bool, league: Directory) -> str:
    if has_statistics:
        return "the table has playing statistics"
    named = [row.cells["team"] for row in rows if not team_headings.means_free_agent(row.cells["team"])]
    strangers = [cell for cell in named if not league.teams_called(cell[:100])]
    if league.players and len(strangers) * 2 > len(named):
        return f"it mostly names teams that the league lacks ({some(strangers)})"
    return ""


def _why_a_new_deal(rows: list[Row], league: Directory) -> str:
    moved = sum(_code(row.cells["team"], league) not in ("", row.player.team) for row in rows if row.player)
    return f"it would move {moved} of its {len(rows)} players" if moved > max(FEW_MOVES, len(rows) / 2) else ""


def _imply_positions(rows: list[Row]) -> None:
    """Give a new player with no position that of a title such as "Goalies", or that which his statistics show."""
    headed = ""
    for row in rows:
        for title in filter(None, (fold(title[:300]) for title in row.titles)):  # any other title ends the section
            headed = position_in_words(title.rstrip(" 0123456789"))  # a count may follow
        implied = "" if row.player else "G" if site_tables.has_goalie_statistics(row) else headed
        row.cells["position"] = row.cells.get("position") or implied


def _roster_row(table: Table, row: Row, league: Directory, code_of: Callable[[str], str]) -> RosterRow | None:
    player, name = row.player, table.required(row, "player", cells.name)
    if name:
        fix = "If they are two players, add a middle initial or Jr. to one; if not, delete a row."
        table.unique(row, "player", fold(name), fix)
    if name and not player and (fault := _newcomers_fault(name, row, league)):
        table.fault(row.number, f"{quoted(name)} {fault}")
        return None
    if player:
        row.cells = {"team": player.team, "gp": str(player.gp)} | row.cells
    is_free = team_headings.means_free_agent(row.cells.get("team", ""))
    team = FREE_AGENT if is_free else table.required(row, "team", code_of)
    known = player.positions if player else ()
    positions = table.optional(row, "position", lambda cell: cells.positions(cell, known)) or known
    gp, bracketed_gi = (table.required(row, "gp", cells.gp_and_gi) if "gp" in row.cells else None) or (None, None)
    gi, played, out = (table.optional(row, column, cells.count) for column in ("gi", "played", "out"))
    offense = table.optional(row, "offense", cells.offense)
    point = (table.optional(row, "point", cells.point_stars) or 0) if "point" in row.cells else None
    if None not in (gi, bracketed_gi) and gi != bracketed_gi:
        clash = f"gi {quoted(row.cells['gi'])} disagrees with gp {quoted(row.cells['gp'])}."
        table.fault(row.number, f"{clash} Make them agree, or empty the gi cell.")
    if not (team and name and positions) or gp is None:
        return None
    return RosterRow(name, team, positions, gp, bracketed_gi if gi is None else gi, played, out, offense, point)


def _newcomers_fault(name: str, row: Row, league: Directory) -> str:
    given = {
        "team": "team" in row.cells or bool(league.players),  # new cards bring free agents, but not a whole league
        "position": bool(row.cells["position"]),
        "GP": "gp" in row.cells,
    }
    if not (lacking := [what for what, is_given in given.items() if not is_given]):
        has_comma = player_names.COMMA.search(name)  # "Roe Vane, Al", or "Al Roe, Det"
        return "may be more than a name. Write his given name first, with no comma." if has_comma else ""
    if len(fits := league.fits(name, typed=True)) > 1:
        return f"could be {' or '.join(player.name for player in fits)}. Write his whole name."
    hint = f" If he is {guess}, spell him so." if (guess := league.suggest(name)) else ""
    return f"is new to the league, so give his {' and '.join(lacking)}, or leave him out.{hint}"


def _check_teams_filled_down(table: Table, rows: list[Row]) -> None:
    """Report teams that are named only beside their first players, as the others would become free agents."""
    runs = [list(run) for _, run in groupby(rows, key=lambda row: row.cells["team"])]
    named, unnamed = runs[::2], runs[1::2]
    if (
        len(unnamed) >= 2
        and all(len(run) == 1 and run[0].cells["team"] for run in named)
        and len({run[0].cells["team"] for run in named}) == len(named)
        and not any(run[0].cells["team"] for run in unnamed)
    ):
        cause = "the team cell is empty, and each team is named only once."
        table.fault(unnamed[0][0].number, f"{cause} Give every player his team, and every free agent FA.")
