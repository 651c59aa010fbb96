"""Match tables with the rosters, to tell which tables are line-ups and whose."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean

from bot.formats.boxscore.figures import length_of
from bot.formats.boxscore.headings import GOALIE_ROLES
from bot.formats.boxscore.rows import Row, is_position, kind_of
from bot.formats.boxscore.tables import Table
from bot.formats.names import Directory
from bot.league.model import Player

FEWEST_SKATERS = 10
FEWEST_ROWS = 4  # that show a team to be playing
STRANGERS = 8  # rows that fit nobody, which make a table another league's


@dataclass(slots=True, eq=False)
class Entry:
    """A row, and the ways to read its name, the likeliest first."""

    table: Table
    row: Row
    names: list[str]
    teams: frozenset[str]  # those that its own tag or its table's label fits
    is_goalie: bool | None  # where the table or the position tells

    def fits(self, team: str | None, directory: Directory) -> Sequence[Player]:
        for name in self.names:
            if fits := directory.fits(name, team, typed=team is None):
                if len(fits) > 1 and self.is_goalie is not None:
                    return [player for player in fits if player.is_goalie == self.is_goalie] or fits
                return fits
        return ()


@dataclass(eq=False)
class MatchedTable:
    """A table, with the players and teams that its rows name."""

    table: Table
    entries: list[Entry]
    players: list[Player] = field(default_factory=list)  # the likeliest for each row that fits anybody
    teams: Counter[str] = field(default_factory=Counter)  # how many rows each of its teams has

    @cached_property
    def skaters(self) -> set[int]:
        return {player.id for player in self.players if not player.is_goalie}

    @cached_property
    def is_for_goalies(self) -> bool:
        if self.players and not self.table.has("goalie"):
            return sum(player.is_goalie for player in self.players) * 2 > len(self.players)
        return self.table.has("goalie", *GOALIE_ROLES)

    @cached_property
    def is_line_up(self) -> bool:
        """Whether the table lists each player once, team by team, unlike a list of goals or leaders."""
        is_mixed = max(self.teams.values(), default=0) < 0.8 * self.teams.total()
        has_repeats = len(self.skaters) < min(0.8 * sum(not p.is_goalie for p in self.players), FEWEST_SKATERS)
        is_summary = len(self.skaters) < 2 * FEWEST_SKATERS and (self.table.has("event") or has_repeats or is_mixed)
        return len(self.skaters) > 2 and bool(self.teams) and not is_summary and not self.is_for_goalies

    @cached_property
    def is_timed(self) -> bool:
        """Whether a column could be ice time. With no heading, a short table's times may be of goals."""
        if self.table.has("ac", "minutes"):
            return True
        rows = [row.cells for row in self.table.rows if row.cells and not row.after_text]
        columns = zip(self.table.columns, zip(*rows, strict=True), strict=False)
        lengths = ([length_of(cell) or 0 for cell in cells] for column, cells in columns if column.role in ("", "time"))
        return bool(self.table.heading or len(rows) > 13) and any(8 * 60 < fmean(each) < 45 * 60 for each in lengths)

    @property
    def end(self) -> int:
        """The line number of the last player."""
        return max((row.line.number for row in self.table.rows if row.fits or not row.after_text), default=0)

    @property
    def is_foreign(self) -> bool:
        return len(self.entries) - len(self.players) >= max(STRANGERS, len(self.players) + 1)


def match_rosters(table: Table, directory: Directory) -> MatchedTable:
    match = MatchedTable(table, _entries(table, directory))
    entries = [entry for entry in match.entries if entry.row.cells and entry.row.figures] or match.entries
    votes = Counter(team for entry in entries for team in _votes(entry, directory))
    most = max(votes.values(), default=0)
    likely = [team for team, count in votes.most_common() if count * 2 >= most]
    teams, seen = [], set[int]()
    for entry in match.entries:
        tried = entry.teams if len(entry.teams) == 1 else [t for t in likely if t in entry.teams or not entry.teams][:3]
        found = [(team, fits[0]) for team in tried if (fits := entry.fits(team, directory))]
        team, player = next((each for each in found if each[1].team == each[0]), found[0] if found else ("", None))
        if player and not (entry.row.after_text and player.id in seen):
            seen.add(player.id)
            match.players.append(player)
            teams += [team] if player.team == team or entry.teams else []
    match.teams = Counter(teams if len(teams) * 2 >= len(match.players) else ())
    return match


def _votes(entry: Entry, directory: Directory) -> Collection[str]:
    if len(entry.teams) == 1:
        return entry.teams
    owners = {player.team for player in entry.fits(None, directory) or entry.row.fits}
    return sorted(owners & (entry.teams or directory.teams.keys()))


def _entries(table: Table, directory: Directory) -> list[Entry]:
    """Read each row's name. The C of "Adams C" is a position where rows have them, and otherwise first an initial."""
    tagged = [(row, *_without_tag(row, table, directory)) for row in table.rows]
    sample = [words for row, words, _ in tagged if row.cells and row.figures and len(words) > 1]
    leads, trails = (sum(is_position(w[end]) for w in sample) >= max(4, 0.7 * len(sample)) for end in (0, -1))
    is_for_goalies = table.has("goalie") or (table.has(*GOALIE_ROLES) and len(table.rows) < 7)
    entries = []
    for row, words, tag in tagged:
        positions = []
        for end, has_position in ((-1, trails), (0, leads)):
            if has_position and len(words) > 1 and is_position(words[end]):
                positions.append(words.pop(end).upper())
        names = [" ".join(words)]
        for end, rest in ((-1, words[:-1]), (0, words[1:])) if len(words) > 1 else ():
            if _is_no_initial(words[end], row, end):
                names.append(" ".join(rest))
        if len(names) == 3 and len(words) > 2:
            names.append(" ".join(words[1:-1]))
        if "-" in names[0] and is_position((joined := names[0].rpartition("-"))[2]):
            names.append(joined[0])
        is_goalie = is_for_goalies or (positions[0].startswith("G") if positions else None)
        entries.append(Entry(table, row, names, tag or table.teams, is_goalie))
    return entries


def _is_no_initial(word: str, row: Row, end: int) -> bool:
    """Return whether a word beside a name may be dropped. A letter may be another player's initial."""
    if kind_of(word) == "w" or len(word) > 1 or word in "Gg":
        return kind_of(word) != "w"
    return len(row.name) > 2 or not row.line.is_joined(*(row.name[-2:] if end else row.name[:2]))


def _without_tag(row: Row, table: Table, directory: Directory) -> tuple[list[str], frozenset[str]]:
    """Separate a team's name or code from the player's name, unless it is part of it, as in Dallas Drake."""
    words = [token[0] for token in row.name]
    if noted := directory.mentions_in(row.notes) if row.notes else ():
        return words, noted[0].teams
    if len(words) < 2 or not directory.mentions_in(" ".join(words)) or _is_somebody(words, table.teams, directory):
        return words, frozenset()
    ways = []
    for length in range(min(len(words) - 1, 4), 0, -1):
        for start in range(len(words) - length + 1):
            rest = words[:start] + words[start + length :]
            teams = directory.teams_called(" ".join(words[start : start + length]))
            is_at_an_end = all(map(is_position, words[:start])) or all(map(is_position, words[start + length :]))
            name = [word for word in rest if not is_position(word)]
            # The Chi of a Chistov cut short is no team.
            if teams and is_at_an_end and name and (len(name) > 1 or _is_somebody(rest, teams, directory)):
                ways.append((rest, teams))
    # After a team's code, a surname may be another team's city.
    return max(ways, key=lambda way: _is_somebody(way[0], way[1], directory), default=(words, frozenset()))


def _is_somebody(words: list[str], teams: frozenset[str], directory: Directory) -> bool:
    parts = [words, *(rest for end, rest in ((-1, words[:-1]), (0, words[1:])) if is_position(words[end]))]
    names = [" ".join(part) for part in parts]
    return any(directory.fits(n, typed=True) or any(directory.fits(n, team) for team in teams) for n in names)


def ranked(matches: Sequence[MatchedTable]) -> list[MatchedTable]:
    """Sort the line-ups, likeliest layout first: one that gives time and goals, else the one with most players."""
    line_ups = [match for match in matches if match.is_line_up]
    skaters: dict[tuple[str, ...], set[int]] = {}
    for match in line_ups:
        skaters.setdefault(match.table.keys, set()).update(match.skaters)

    def rank(match: MatchedTable) -> tuple[int, ...]:
        size, table = len(skaters[match.table.keys]), match.table
        signs = match.is_timed, not table.has("games"), table.has("ac", "minutes"), table.has("goals")
        return *(sign and size >= FEWEST_SKATERS for sign in signs), size

    return sorted(line_ups, key=rank, reverse=True)


def playing_teams(matches: Sequence[MatchedTable]) -> list[str]:
    """Return the teams that have line-ups, in the order of the page."""
    line_ups = ranked(matches)
    rows: Counter[str] = Counter()
    for match in (match for match in matches if match.is_line_up):
        is_like_the_best = match.is_timed == line_ups[0].is_timed and len(match.skaters) >= FEWEST_SKATERS
        if match.table.keys == line_ups[0].table.keys or is_like_the_best:
            rows.update(match.teams)
    return [team for team, count in rows.items() if count >= FEWEST_ROWS]
