"""Identify the player and team of every row in the two line-ups."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import Unreadable
from bot.formats.boxscore.headings import GOALIE_ROLES, TIME_ROLES
from bot.formats.boxscore.lines import Line
from bot.formats.boxscore.matched import FEWEST_SKATERS, Entry, MatchedTable, ranked
from bot.formats.boxscore.rows import Row
from bot.formats.boxscore.tables import Table
from bot.formats.boxscore.titles import STATISTIC
from bot.formats.names import Directory
from bot.league.model import Player
from bot.patterns import lazy_pattern

OTHER_TEAMS_PLAYERS = "A team's table lists the other team's players."
NO_TEAM = "The boxscore does not show which team a player dressed for."
_MORE_SKATERS = "More skaters stand under other headings, so I cannot tell whether they played."
UNMATCHED = "A row's figures do not match the columns of its table."
_NO_PLAYER = lazy_pattern(
    r"(?:page|attendance|att|empty|en|open net|team|bench|period|game|referees?|time|goals|score|final)\b", re.I
)
_STRENGTH = lazy_pattern(r"\b[3-6][ -]?(?:on|vs?\.?)[ -]?[3-6]\b", re.I)  # as in "5 vs 5 Forward"


@dataclass(slots=True, eq=False)
class Listing:
    """A player's row in a line-up."""

    table: Table
    row: Row
    team: str
    player: Player
    cells: dict[str, str]  # by each column's key


def list_players(
    matches: Sequence[MatchedTable], teams: Sequence[str], directory: Directory
) -> tuple[list[Listing], list[Listing]]:
    """Return the rows of the line-ups and goalies' tables, and those of further tables of the same skaters."""
    line_ups, further = _line_ups(matches, teams)
    listed = {player for match in line_ups for player in match.skaters}
    layouts = {match.table.keys for match in matches if match in line_ups or _is_goalies_table(match, teams)}
    listings: list[Listing] = []
    is_elsewhere = False  # in another league's game
    for match in matches:
        is_elsewhere = match.is_foreign or (is_elsewhere and not match.players)
        is_new = bool(match.skaters) and match.skaters.isdisjoint(listed) and match.is_timed
        has_layout = match.table.keys in layouts and bool(match.table.heading) and not is_elsewhere
        adds_to_it = match.is_for_goalies or not match.skaters or not match.skaters <= listed
        is_as_wide = len(match.table.keys) == len(line_ups[0].table.keys)
        if match in line_ups or (has_layout and adds_to_it) or (is_new and _is_alike(match, line_ups[0])):
            listings += _listings(match, teams, listings, directory)
        elif is_new and is_as_wide and match.is_line_up and match.teams.keys() & teams:
            raise match.table.top.fault(_MORE_SKATERS)
    return listings, [listing for match in further for listing in _further(match, teams, directory)]


def _line_ups(matches: Sequence[MatchedTable], teams: Sequence[str]) -> tuple[list[MatchedTable], list[MatchedTable]]:
    """Return the tables that say who dressed, likeliest first, and those with further figures for the same players."""
    candidates = [match for match in ranked(matches) if match.teams.keys() & teams]
    line_ups, further, listed = [], [], set[int]()
    for match in candidates:
        is_new = len(match.skaters - listed) * 2 > len(match.skaters)
        is_like = _is_alike(match, candidates[0]) or len(match.skaters) >= FEWEST_SKATERS
        if match.table.keys == candidates[0].table.keys or (is_new and is_like):
            line_ups.append(match)
            listed |= match.skaters
        elif match.table.heading and len(match.skaters) == len(match.entries) and not match.table.has("games"):
            further.append(match)
    return line_ups, further


def _is_alike(match: MatchedTable, other: MatchedTable) -> bool:
    """Return whether two tables share most columns, as the defensemen's and the forwards' do."""
    shared = set(match.table.keys) & set(other.table.keys)
    return match.is_timed == other.is_timed and len(shared) * 2 > len(other.table.keys)


def _is_goalies_table(match: MatchedTable, teams: Sequence[str]) -> bool:
    is_named = match.table.has("goalie", *GOALIE_ROLES, *TIME_ROLES) or len(match.table.columns) > 2
    is_theirs = any(player.team in teams for player in match.players) or not match.table.teams.isdisjoint(teams)
    is_of_this_game = (is_theirs or not match.players) and not match.table.has("games", "event")
    return match.is_for_goalies and is_named and is_of_this_game


def _further(match: MatchedTable, teams: Sequence[str], directory: Directory) -> list[Listing]:
    found = [(entry, _fits_either(entry, teams, directory)) for entry in match.entries if entry.row.cells]
    return [_listing(entry, "", fits[0]) for entry, fits in found if len(fits) == 1]


def _listing(entry: Entry, team: str, player: Player) -> Listing:
    return Listing(
        entry.table, entry.row, team, player, dict(zip(entry.table.keys, entry.row.cells or (), strict=False))
    )


def _listings(
    match: MatchedTable, teams: Sequence[str], earlier: Sequence[Listing], directory: Directory
) -> list[Listing]:
    entries = _player_rows(match, teams, {listing.player.id for listing in earlier}, directory)
    listings = []
    for entry, team in zip(entries, _teams_of(entries, teams, earlier, directory), strict=True):
        fits = entry.fits(team, directory)
        if len(fits) != 1:
            raise name_fault(entry.row.line, entry.names[-1], fits, team, directory)
        if entry.row.cells is None and not (entry.row.absence and fits[0].is_goalie):
            raise entry.row.line.fault(UNMATCHED)
        listings.append(_listing(entry, team, fits[0]))
    return listings


def name_fault(line: Line, name: str, fits: Sequence[Player], team: str | None, directory: Directory) -> Unreadable:
    """Describe a name that fits nobody, or several players."""
    names = [player.name for player in fits]
    trouble = f"could be {' or '.join(names)}" if fits else "fits no player on the rosters"
    suggestion = names[0] if fits else directory.suggest(name, team)
    return line.fault(f'The name "{name}" {trouble}.', name=name, suggestion=suggestion or "")


def _fits_either(entry: Entry, teams: Sequence[str], directory: Directory) -> Sequence[Player]:
    first, second = teams if teams[0] in entry.teams else teams[::-1]
    return entry.fits(first, directory) or entry.fits(second, directory)


def _player_rows(match: MatchedTable, teams: Sequence[str], listed: set[int], directory: Directory) -> list[Entry]:
    """Drop the summaries and remarks that follow a table. Keep whatever stands among its rows."""
    kept: list[Entry] = []
    doubtful: list[Entry] = []  # kept only if the table goes on below them
    is_apart = False
    times = [at for at, column in enumerate(match.table.columns) if column.role in TIME_ROLES]
    half = len(match.entries[0].row.figures) / 2
    for entry in match.entries:
        row, fits = entry.row, _fits_either(entry, teams, directory)
        is_full = bool(row.cells and row.figures and (row.cells[times[0]] if times else len(row.figures) >= half))
        runs_on = bool(kept) and kept[-1].row.line.number + 1 >= row.line.number
        is_apart = not runs_on and (row.after_text or ((row.after_gap or is_apart) and not is_full))
        if row.absence.startswith("scratch") or (is_apart and any(player.id in listed for player in fits)):
            continue
        if fits:
            is_row = not is_apart or is_full or (fits[0].is_goalie and bool(row.absence or not row.after_text))
        else:
            is_row = (is_full or bool(row.absence and not is_apart)) and not _is_caption(entry, directory)
            if is_row and is_apart:  # only if it looks like a misspelt player
                is_row = bool(directory.suggest(entry.names[0], min(entry.teams, default=None)))
        if is_row:
            kept += [*doubtful, entry]
            doubtful.clear()
            listed.update(player.id for player in fits[: len(fits) == 1])
        elif len(row.figures) >= max(2, len(entry.table.columns) - 1) and not _is_caption(entry, directory):
            doubtful.append(entry)
    return kept


def _is_caption(entry: Entry, directory: Directory) -> bool:
    name = entry.names[0]
    is_teams = directory.teams_called(name) or len(directory.mentions_in(name)) > 1
    is_topic = _NO_PLAYER.match(name) or STATISTIC.match(name) or _STRENGTH.search(entry.row.line.text)
    return bool(is_topic or re.search("[-:] |[-:]$", name) or is_teams)


def _teams_of(run: list[Entry], teams: Sequence[str], earlier: Sequence[Listing], directory: Directory) -> list[str]:
    """Give each row a team: by its tag or label, or else by the rosters. One table may list both teams."""
    labels = [entry.teams.intersection(teams) for entry in run]
    if all(len(label) == 1 for label in labels):
        owned = (_owners(entry, teams, directory) for entry in run)
        if len(run) > 1 and all(owner and label.isdisjoint(owner) for label, owner in zip(labels, owned, strict=True)):
            raise run[0].row.line.fault(OTHER_TEAMS_PLAYERS)
        return [min(label) for label in labels]
    owners = [_owners(entry, teams, directory) for entry in run]
    count = Counter(owner[0] for owner in owners if len(owner) == 1)
    if not count and earlier:
        return [earlier[-1].team] * len(run)
    if count and (len(count) == 1 or (len(run) > 4 and min(count.values()) <= 2)):
        return [count.most_common(1)[0][0]] * len(run)
    known = [owner[0] if len(owner) == 1 else None for owner in owners]
    return [_between(known, at, entry) for at, entry in enumerate(run)]


def _owners(entry: Entry, teams: Sequence[str], directory: Directory) -> list[str]:
    """Return the teams that have such a player. Among goalies, a skater of the same name does not count."""
    own = [player for team in teams for player in entry.fits(team, directory) if player.team == team]
    alike = [player for player in own if player.is_goalie == entry.is_goalie]
    return list(dict.fromkeys(player.team for player in alike or own))


def _between(known: Sequence[str | None], at: int, entry: Entry) -> str:
    """Choose a row's team in a table of both teams: its neighbours' if they agree, else its player's."""
    before = [team for team in known[:at] if team][-2:]
    after = [team for team in known[at + 1 :] if team][:2]
    around = set(before + after)
    if len(around) == 1 and (known[at] is None or len(before + after) == 4):
        return around.pop()
    team = known[at]
    if team is None:
        raise entry.row.line.fault(NO_TEAM)
    return team
