"""Check the line-ups. Each failure names its cause and the line."""

from collections.abc import Mapping, Sequence
from itertools import chain
from statistics import median

from bot.errors import Unreadable
from bot.formats.boxscore.figures import REGULATION, count_of, is_blank
from bot.formats.boxscore.goalies import Goalie
from bot.formats.boxscore.grid import Column
from bot.formats.boxscore.lines import Line
from bot.formats.boxscore.lineups import OTHER_TEAMS_PLAYERS, Listing
from bot.formats.boxscore.matched import FEWEST_SKATERS, MatchedTable, playing_teams
from bot.formats.boxscore.rows import Row
from bot.formats.boxscore.sums import PlayerColumns, TimeColumn, seconds_of
from bot.formats.boxscore.titles import SECOND_OVERTIME
from bot.formats.names import Directory

MOST_SPARE = 8  # skaters more than a team dresses
EMPTY_NET = 4 * 60  # seconds that a team's goalies may be short of the game's length
FEWEST_OVERTIME_CARDS = 420  # of the team with more; fewer would take 20 minutes short-handed
_WRONG_TOTALS = "The Totals row does not agree with the rows above it."
_MIXED_UNITS = "The goalies' time is too long for the skaters'. One may be in AC and the other in minutes."
_CUT_SHORT = "The boxscore stops in the middle of a row."


def two_teams(matches: Sequence[MatchedTable], lines: Sequence[Line], directory: Directory) -> tuple[str, str]:
    teams = playing_teams(matches)
    if len(teams) == 2:
        return teams[0], teams[1]
    if len(teams) > 2:
        third = next(match for match in matches if match.is_line_up and teams[2] in match.teams)
        raise third.table.top.fault("The text holds more than one game.")
    if foreign := next((match for match in matches if match.is_foreign), None):
        entry = next((e for e in foreign.entries if not e.fits(None, directory)), foreign.entries[0])
        name = entry.names[-1]
        cause = "Most names in a table fit no player on the rosters. The rosters may be missing, or another season's."
        raise entry.row.line.fault(cause, name=name, suggestion=directory.suggest(name) or "")
    if not teams:
        cause = "I found no line-up: no run of rows that each give a player's name and figures."
        raise lines[-1].fault(cause) if lines else Unreadable(cause)
    last = [match for match in matches if match.is_line_up][-1].entries[-1].row.line
    raise last.fault("I found the line-up of only one team." + _if_at_the_end(last, lines[-1]))


def _if_at_the_end(line: Line, end: Line) -> str:
    return " The text ends there, so it may be cut short." if end.number - line.number < 8 else ""


def each_once(listings: Sequence[Listing], teams: Sequence[str], usual: int, end: Line) -> None:
    seen = set()
    for listing in listings:
        if listing.player.id in seen and not listing.player.is_goalie:
            raise listing.row.line.fault("A player is listed twice.")
        seen.add(listing.player.id)
    for team in teams:
        own = [listing for listing in listings if listing.team == team and not listing.player.is_goalie]
        last = (own or listings)[-1].row.line if listings else end
        if len(own) < min(FEWEST_SKATERS, usual - 2):
            raise last.fault("A team has too few skaters for a game." + _if_at_the_end(last, end))
        if len(own) > usual + MOST_SPARE:
            raise last.fault("A team has too many skaters for one game.")
        if sum(listing.player.team in teams and listing.player.team != team for listing in own) * 2 > len(own):
            raise last.fault(OTHER_TEAMS_PLAYERS)


def skater_seconds(listing: Listing, clock: TimeColumn | None, needs_time: bool) -> int:
    """Read a skater's time. A dash for one who did nothing is zero, but an empty cell may be a lost figure."""
    seconds = seconds_of(listing, clock) if clock else 0
    if clock and seconds is None and needs_time:
        did_nothing = all(is_blank(cell) or count_of(cell) == 0 for cell in listing.cells.values())
        if not (did_nothing and listing.cells[clock.column.key]):
            raise listing.row.line.fault("A skater's row gives neither AC nor minutes.")
    return seconds or 0


def unit(skaters: PlayerColumns, clock: TimeColumn, lines: Sequence[Line]) -> None:
    """Check the time's unit in an overtime game: from 77 minutes on, minutes add up as an hour's AC do."""
    if not clock.in_cards or clock.column.role == "ac":
        return
    is_too_little = max(skaters.minutes(clock.column)) < FEWEST_OVERTIME_CARDS
    if is_too_little or any(SECOND_OVERTIME.search(line.text) for line in lines):
        top, heading = skaters.listings[0].table.top, clock.column.heading
        raise top.fault(f'"{heading}" could be AC, or the minutes of a long overtime.', column=f"{heading} = minutes")


def goals_of(players: PlayerColumns, column: Column | None) -> list[int] | None:
    if column is None:
        return None
    for listing, cell in zip(players.listings, players.cells(column), strict=True):
        if (goals := count_of(cell)) is None or goals < 0:
            raise listing.row.line.fault("A figure for goals is not a whole number.")
    return players.counts(column)


def totals(listings: Sequence[Listing], clock: TimeColumn | None, goals: Column | None) -> None:
    """Check each Totals row against the rows since the last, or all its team's, with or without the goalies."""
    for table in dict.fromkeys(listing.table for listing in listings if not listing.player.is_goalie):
        start = 0
        for row in table.totals:
            above = [listing for listing in listings if listing.row.line.number <= row.line.number]
            own = [listing for listing in above if listing.table is table]
            if own:
                since = [listing for listing in own if listing.row.line.number > start]
                mixed = [since, [listing for listing in above if listing.team == own[-1].team], own]
                groups = chain(mixed, ([x for x in group if not x.player.is_goalie] for group in mixed))
                cells = dict(zip(table.keys, row.cells, strict=True)) if row.cells else None
                if not any(_adds_up(row, cells, group, clock, goals) for group in groups):
                    raise row.line.fault(_WRONG_TOTALS)
            start = row.line.number


def _adds_up(
    row: Row, cells: dict[str, str] | None, group: Sequence[Listing], clock: TimeColumn | None, goals: Column | None
) -> bool:
    """Check one Totals row. If its figures fit no columns, a large one must be the sum of the AC."""
    if clock:
        seconds = clock.total(group)
        stated = [cells[clock.column.key]] if cells else [token[0] for token in row.figures if clock.in_cards]
        large = [total for cell in stated if (total := clock.seconds(cell) or 0) * 2 > seconds]
        slack = 0 if clock.in_cards or any(":" in cell for cell in stated) else 30 * len(group)
        if large and all(abs(total - seconds) > slack for total in large):
            return False
    if not (cells and goals) or is_blank(cells.get(goals.key, "")):
        return True
    return count_of(cells[goals.key]) == sum(count_of(listing.cells.get(goals.key, "")) or 0 for listing in group)


def ending(listings: Sequence[Listing], clock: TimeColumn | None, end: Line, unended: int, usual: int) -> None:
    """Check that a file that ends in a row has not lost the rest of the row, or the rows below."""
    ends = end.number, unended - 1  # what is left of a row may be too little to be one
    last = next((listing for listing in reversed(listings) if listing.row.line.number in ends), None)
    if not last:
        return
    row, skaters = last.row, [listing for listing in listings if not listing.player.is_goalie]
    own, others = [x for x in skaters if x.team == last.team], [x for x in skaters if x.team != last.team]
    lacks_time = clock and clock.total(own) < 0.98 * clock.total(others)  # more than penalties explain
    alike = [x.row.figures for x in listings if x.table.keys == last.table.keys and x is not last and x.row.figures]
    if row.line.number == unended and alike and not row.absence:
        if len(row.figures) < min(map(len, alike)):
            raise end.fault(_CUT_SHORT)
        cell = row.figures[-1][0]
        is_time = clock and row.cells and last.table.keys[-1] == clock.column.key and end.source.endswith(cell)
        is_short = len(cell) < median(len(figures[-1][0]) for figures in alike)
        if is_time and is_short and cell.strip("0:") and (last.player.is_goalie or lacks_time):
            raise end.fault(_CUT_SHORT)
    is_fewer = len(own) < min(usual, len(others)) - (not unended)
    if not last.player.is_goalie and is_fewer and (not clock or lacks_time):
        raise end.fault("The text ends in a line-up that is short of skaters, so it may be cut short.")


def goalies(found: Sequence[Goalie], skaters: PlayerColumns, skated: Mapping[str, int]) -> None:
    """Check that both teams' goalies have times that make up a game, or that none has a time."""
    in_goal = {team: sum(goalie.seconds or 0 for goalie in found if goalie.team == team) for team in skated}
    # Side by side, one lost line takes both starters and leaves their bare backups.
    are_backups = len(found) == 2 and all(goalie.is_bare and goalie.line is found[0].line for goalie in found)
    for team in skated:
        own = [goalie for goalie in found if goalie.team == team]
        last = own[-1].line if own else [each for each in skaters.listings if each.team == team][-1].row.line
        if are_backups or all(goalie.seconds == 0 for goalie in own):
            raise last.fault("I found no goalie who played for one of the teams, in a table or in a sentence.")
        for goalie in own if any(in_goal.values()) else ():
            if goalie.seconds is None and (goalie.shots or goalie.saves or not in_goal[team]):
                raise goalie.line.fault("A goalie who played has neither AC nor minutes, though another has.")
        if in_goal[team] and max(REGULATION, *in_goal.values()) - in_goal[team] > EMPTY_NET:
            raise last.fault("A team's goalies did not play the whole game. A row may be lost or cut short.")
        if in_goal[team] > 1.2 * REGULATION and 0 < skated[team] < 4.2 * in_goal[team]:
            raise last.fault(_MIXED_UNITS)
