"""Reducing a statistics site's table to one row for each player's regular season."""

import re
from dataclasses import replace
from itertools import pairwise

from bot.formats.tables import cells
from bot.formats.tables.grid import Row, RowId, Tell, heading_row
from bot.formats.tables.headings import Columns, key
from bot.formats.tables.sources import Source
from bot.league.model import Player
from bot.phrases import fold, some

GOALIE_STATISTICS = re.compile(r"gaa|sv|svpct|savepct|saves")
STATISTICS = rf"g|a|goals|assists|pts|points|pim|a?toi|toigp|icetime|{GOALIE_STATISTICS.pattern}"
IDENTITY = re.compile(r"age|born|birth(date|day)|(player)?id|playeradditional|9999")
ALL_TEAMS = re.compile(r"tot(als?)?|\d ?(tm|teams)|all")
MOST_GAMES = 88  # a traded player can play a few more games than a season has


def regular_season(source: Source, columns: Columns) -> Source:
    """Drop a page's playoff tables, and join a table of names to the table of figures that is shown beside it."""
    grids = [grid for grid in source.grids if not (grid.above and re.search(r"(?i)playoffs?\b", grid.above[-1][:60]))]
    for at, (left, right) in enumerate(pairwise(grids)):
        joined = replace(left, rows=[one + other for one, other in zip(left.rows, right.rows, strict=False)])
        has_headings = [bool(heading_row(grid, columns)) for grid in (left, right, joined)]
        if has_headings == [False, False, True] and len(left.rows) == len(right.rows):
            grids[at] = joined
    return replace(source, grids=grids) if any(heading_row(grid, columns) for grid in grids) else source


def has_goalie_statistics(row: Row) -> bool:
    return any(GOALIE_STATISTICS.fullmatch(key(heading)) for heading, cell in row.others.items() if cell)


def one_row_each(rows: list[Row], known: dict[RowId, Player], tell: Tell) -> list[Row]:
    """Merge the rows of each player. `known` gives the league's player for a row's id."""
    by_name: dict[str, list[Row]] = {}
    for row in rows:
        by_name.setdefault(fold(row.cells["player"]), []).append(row)
    kept, added_up, namesakes = [], [], []
    for same_name in by_name.values():
        player = known.get(same_name[0].id)
        own_unit = cells.unit(player.positions) if player else ""
        people = _people(same_name, own_unit)
        if people[1:]:
            fitting = [each for each in people if player and _unit(each[0]) in ("", own_unit)]
            people = fitting if len(fitting) == 1 else []
            namesakes.append(same_name[0].cells["player"])
        for stints in people:
            season = _whole_season(stints)
            kept += season
            added_up += [row.cells["player"] for row in season if row.cells["gp"] not in _games(stints)]
    if added_up:
        tell(f"Added up the games for several clubs: {some(added_up)}.")
    if namesakes:
        fix = "To add another, give him a middle initial in the file."
        tell(f"Namesakes, of whom I took only the one that the league has at that position: {some(namesakes)}. {fix}")
    return sorted(kept, key=lambda row: row.id)


def _unit(row: Row) -> str:
    position = row.cells["position"]
    return cells.unit(cells.positions(position)) if cells.is_position(position) else ""


def _games(rows: list[Row]) -> list[str]:
    return [row.cells["gp"] for row in rows]


def _people(rows: list[Row], usual_unit: str) -> list[list[Row]]:
    """Group the rows of one name by person: by position, and by the age or id that all the rows have."""
    marks = [heading for heading in rows[0].others if all(row.others.get(heading) for row in rows)] if rows[1:] else []
    marks = [heading for heading in marks if IDENTITY.fullmatch(key(heading))]
    people: dict[tuple[str, ...], list[Row]] = {}
    for row in rows:
        people.setdefault((_unit(row) or usual_unit, *(row.others[heading] for heading in marks)), []).append(row)
    return list(people.values())


def _whole_season(stints: list[Row]) -> list[Row]:
    """Return a player's total row, or the sum of his clubs' rows. Rows that are neither come back as they are."""
    stints = list({(row.cells.get("team"), row.cells["gp"]): row for row in stints}.values())  # one for each situation
    clubs = [row.cells.get("team", "") for row in stints]
    totals = [row for row, club in zip(stints, clubs, strict=True) if ALL_TEAMS.fullmatch(fold(club))]
    games = _games(totals if len(totals) == 1 else stints)
    if all(clubs) and len(set(clubs)) == len(games) and all(map(str.isdecimal, games)):
        total = sum(int(gp[:4]) for gp in games)
        games = [str(total)] if total <= MOST_GAMES else []
    return [replace(stints[-1], cells=stints[-1].cells | {"gp": games[0]})] if len(set(games)) == 1 else stints
