"""Reducing a statistics site's table to one row for each player's regular season."""

import re
from dataclasses import replace
from itertools import pairwise

from bot.formats.tables import cells
from bot.formats.tables.headings import Columns, heading_row
from bot.formats.tables.sources import Source
from bot.formats.tables.table import Row, Tell, key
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


def usable_rows(rows: list[Row], takes_everyone: bool, tell: Tell) -> list[Row]:
    """Return one row for each player. Unless the league `takes_everyone`, a new player needs a position."""
    usable, left_out = [], []
    for row in _one_row_each(rows, tell):
        if row.cells["gp"] in ("-", "--") or not (row.player or row.cells["position"] or takes_everyone):
            left_out.append(row.cells["player"])
        else:
            usable.append(row)
        if row.player:
            row.cells["position"] = ""  # a site gives a known player only his GP
    if left_out := list(filter(None, left_out)):
        tell(f"Left out, as they have no GP, or are new to the league and have no position: {some(left_out)}.")
    return usable


def _one_row_each(rows: list[Row], tell: Tell) -> list[Row]:
    by_name: dict[str, list[Row]] = {}
    for row in rows:
        by_name.setdefault(fold(row.cells["player"]), []).append(row)
    kept, added_up, namesakes = [], [], []
    for same_name in by_name.values():
        player, name = same_name[0].player, same_name[0].cells["player"]
        own_unit = cells.unit(player.positions) if player else ""
        people = _people(same_name, own_unit)
        if len(people) > 1:
            people = {who: stints for who, stints in people.items() if player and who[0] == own_unit}
            namesakes.append(name)
        for stints in people.values() if len(people) == 1 else ():
            season = _whole_season(stints)
            kept += season
            added_up += [name] if all(season[0].cells["gp"] != row.cells["gp"] for row in stints) else []
    if added_up:
        tell(f"Added up the games for several clubs: {some(added_up)}.")
    if namesakes:
        fix = "To add another, give him a middle initial in the file."
        tell(f"Namesakes, of whom I took only one whom the league has at that position: {some(namesakes)}. {fix}")
    return sorted(kept, key=lambda row: row.number)


def _people(rows: list[Row], usual_unit: str) -> dict[tuple[str, ...], list[Row]]:
    """Group the rows of one name by person: by position, and by the age or id that all the rows have."""
    marks = [heading for heading in rows[0].others if all(row.others.get(heading) for row in rows)] if rows[1:] else []
    marks = [heading for heading in marks if IDENTITY.fullmatch(key(heading))]
    people: dict[tuple[str, ...], list[Row]] = {}
    for row in rows:
        unit = cells.unit_named(row.cells["position"]) or usual_unit
        people.setdefault((unit, *(row.others[heading] for heading in marks)), []).append(row)
    return people


def _whole_season(stints: list[Row]) -> list[Row]:
    """Return a player's total row, or the sum of his clubs' rows. Rows that are neither come back as they are."""
    stints = list({(row.cells.get("team"), row.cells["gp"]): row for row in stints}.values())  # one for each situation
    clubs = [row.cells.get("team", "") for row in stints]
    totals = [row for row, club in zip(stints, clubs, strict=True) if ALL_TEAMS.fullmatch(fold(club))]
    games = [row.cells["gp"] for row in (totals if len(totals) == 1 else stints)]
    if all(clubs) and len(set(clubs)) == len(games) and all(map(str.isdecimal, games)):
        total = sum(int(gp[:4]) for gp in games)
        games = [str(total)] if total <= MOST_GAMES else []
    return [replace(stints[-1], cells=stints[-1].cells | {"gp": games[0]})] if len(set(games)) == 1 else stints
