"""Find the columns for time and goals by their sums. Headings break ties."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any, NamedTuple

from bot.errors import Unreadable
from bot.formats.boxscore.figures import REGULATION, count_of, is_blank, length_of
from bot.formats.boxscore.grid import Column
from bot.formats.boxscore.headings import TIME_ROLES
from bot.formats.boxscore.lineups import Listing
from bot.league.model import SECONDS_PER_AC

LONGEST_GAME = 240  # minutes
# Five skaters for an hour make 300 minutes or 450 AC. Penalties take some away, and overtime adds some.
MINUTES = range(240, 385)
CARDS = range(385, 520)
LEAST_MINUTES = 150  # under a heading that may as well mean penalty minutes
_NEVER_TIME = ("goals", "shifts", "games", "jersey", "penalty_minutes", "event")

Sums = dict[str, int]  # by team


class TimeColumn(NamedTuple):
    """The column that gives the time on the ice, and its unit."""

    column: Column
    in_cards: bool

    @property
    def as_taught(self) -> str:
        """The words after COLUMN that name this column."""
        return f"{self.column.heading} = {'ac' if self.in_cards else 'minutes'}"

    def total(self, listings: Iterable[Listing]) -> int:
        return sum(self.seconds(listing.cells.get(self.column.key, "")) or 0 for listing in listings)

    def seconds(self, cell: str) -> int | None:
        if not self.in_cards:
            return length_of(cell)
        cards = None if ":" in cell.strip("-:") else count_of(cell)
        return None if cards is None or cards < 0 else cards * SECONDS_PER_AC


@dataclass
class PlayerColumns:
    """Some players' rows, with every column that they all have."""

    listings: Sequence[Listing]
    columns: list[Column]

    @classmethod
    def of(cls, listings: Sequence[Listing], further: Sequence[Listing] = ()) -> "PlayerColumns":
        """Collect the rows' columns, and those of further tables. A player who is not in one has blanks there."""
        tables = {listing.table: None for listing in listings}
        columns = {column.key: column for table in tables for column in table.columns}
        columns = {key: column for key, column in columns.items() if all(key in table.keys for table in tables)}
        more = {(listing.player.id, key): cell for listing in further[::-1] for key, cell in listing.cells.items()}
        teams = {listing.team for listing in listings}
        for column in (column for table in {each.table: None for each in further} for column in table.columns):
            has_it = {listing.team for listing in listings if (listing.player.id, column.key) in more}
            if column.key not in columns and column.role not in TIME_ROLES and has_it == teams:
                columns[column.key] = column
                for listing in listings:
                    listing.cells[column.key] = more.get((listing.player.id, column.key), "")
        return cls(listings, list(columns.values()))

    def with_goalies(self, listings: Sequence[Listing]) -> "PlayerColumns":
        """Add the goalies who stand in the skaters' tables, where they may have goals and assists."""
        layouts = {listing.table.keys for listing in self.listings}
        return PlayerColumns([listing for listing in listings if listing.table.keys in layouts], self.columns)

    def is_exact(self, column: Column) -> bool:
        """Return whether a column gives minutes and seconds."""
        return any(":" in cell and not is_blank(cell) for cell in self.cells(column))

    def cells(self, column: Column) -> list[str]:
        return [listing.cells.get(column.key, "") for listing in self.listings]

    def counts(self, column: Column) -> list[int] | None:
        counts = [count for count in map(count_of, self.cells(column)) if count is not None]
        return counts if len(counts) == len(self.listings) else None

    def sums(self, figures: Sequence[int]) -> Sums:
        sums: Sums = {}
        for listing, figure in zip(self.listings, figures, strict=True):
            sums[listing.team] = sums.get(listing.team, 0) + figure
        return sums

    def headed(self, *roles: str) -> list[Column]:
        """Return the columns with these roles: those that the league has taught, then in the order given."""
        found = [column for role in roles for column in self.columns if column.role == role]
        return sorted(found, key=lambda column: not column.is_taught)

    def minutes(self, column: Column) -> list[int]:
        """Add up each team's cells as minutes. Return nothing if a cell is no length of time."""
        lengths = [length_of(cell) for cell in self.cells(column)]
        return [] if None in lengths else [total // 60 for total in self.sums([n or 0 for n in lengths]).values()]

    def describe(self) -> str:
        """List each column with its sums, for a commissioner who must name one."""
        told = []
        for column in self.columns:
            counts = self.counts(column)
            sums = self.sums(counts).values() if counts and not self.is_exact(column) else self.minutes(column)
            told.append(f"{column.heading} ({', '.join(map(str, sums)) or 'no sum'})")
        return ", ".join(told)


def find_time_column(skaters: PlayerColumns) -> TimeColumn:
    """Find the ice time: under a heading for AC or minutes, or else in a column whose sums fit a game."""
    headed = [TimeColumn(c, c.role == "ac") for c in skaters.headed("ac", "minutes") if _could_be_one_game(skaters, c)]
    if headed and (headed[0].column.is_taught or (headed[0].in_cards and len(skaters.headed("ac")) == 1)):
        return headed[0]
    timed = {each.table: each.table.has("ac", "minutes") for each in skaters.listings}
    if any(timed.values()) and not all(timed.values()):  # what they share may be a part of the time
        raise min(timed, key=timed.__getitem__).top.fault("A line-up lacks the heading for time that another has.")
    fitting = [clock for column in skaters.columns if (clock := _by_sums(skaters, column))]
    exact = [clock for clock in fitting if skaters.is_exact(clock.column)]
    tiers = (
        [clock for clock in headed if clock.in_cards],
        [clock for clock in headed if min(skaters.minutes(clock.column), default=LEAST_MINUTES) >= LEAST_MINUTES],
        [clock for clock in fitting if clock.column.role == "time"],
        exact,
        [clock for clock in fitting if not clock.column.role],
        fitting,
    )
    clocks = next(filter(None, tiers), [])
    if not clocks:
        raise _no_clock(skaters)
    # The whole time is never less than a part of it, such as the time at even strength.
    is_exact = skaters.is_exact(clocks[0].column)
    rivals = clocks + exact if is_exact else clocks
    whole = [clock for clock in rivals if all(_covers(skaters, clock, other) for other in clocks)]
    if not whole or not (is_exact or clocks[0] in headed or len(clocks) == 1):
        names = " and ".join(f'"{clock.column.heading}"' for clock in clocks)
        cause = f"{names} could each be the time on the ice."
        raise skaters.listings[0].table.top.fault(cause, column=clocks[0].as_taught)
    return max(whole, key=lambda clock: sum(skaters.minutes(clock.column)))


def _could_be_one_game(skaters: PlayerColumns, column: Column) -> bool:
    """Tell a game's times from a season's. A cell that is no time is left for its row's check."""
    return column.is_taught or median(length_of(cell) or 0 for cell in skaters.cells(column)) < REGULATION


def _by_sums(skaters: PlayerColumns, column: Column) -> TimeColumn | None:
    if column.role in _NEVER_TIME or column.is_taught or "%" in column.heading:
        return None
    minutes = skaters.minutes(column)
    if not minutes or not _could_be_one_game(skaters, column):
        return None
    is_cards = all(total in CARDS for total in minutes) and not skaters.is_exact(column) and skaters.counts(column)
    if is_cards and not column.heading.lower().startswith("min"):
        return TimeColumn(column, True)
    if column.role == "time":
        return TimeColumn(column, False) if min(minutes) >= LEAST_MINUTES else None
    if skaters.is_exact(column):
        return TimeColumn(column, False) if min(minutes) >= MINUTES[0] and max(minutes) < 1.3 * min(minutes) else None
    return TimeColumn(column, False) if all(total in MINUTES for total in minutes) else None


def _covers(skaters: PlayerColumns, clock: TimeColumn, other: TimeColumn) -> bool:
    return all(clock.total([listing]) >= other.total([listing]) for listing in skaters.listings)


def _no_clock(skaters: PlayerColumns) -> Unreadable:
    cause = "No column adds up to the AC or minutes of a game, which are about 450 or 300 for a team's skaters."
    guess = "heading = ac"
    largest = max(skaters.columns, key=lambda column: min(skaters.minutes(column), default=0), default=None)
    if largest and (total := min(skaters.minutes(largest), default=0)) >= LEAST_MINUTES:
        guess = TimeColumn(largest, in_cards=total >= CARDS[0] and not skaters.is_exact(largest)).as_taught
    return skaters.listings[0].table.top.fault(cause, column=guess)


def seconds_of(listing: Listing, clock: TimeColumn) -> int | None:
    """Return a player's time, or None if his cell is blank."""
    cell = listing.cells.get(clock.column.key, "")
    seconds = clock.seconds(cell)
    if seconds is None:
        raise listing.row.line.fault(
            f'A figure under "{clock.column.heading}" is not {"AC" if clock.in_cards else "a length of time"}.'
        )
    if seconds > LONGEST_GAME * 60:
        raise listing.row.line.fault("A player's AC or minutes are more than a game has.")
    return None if is_blank(cell) else seconds


def find_goals(players: PlayerColumns, scores: Sequence[Mapping[str, int]]) -> Column | None:
    """Find the column that is headed as goals, or else the one that adds up to a possible score."""

    def adds_up(column: Column) -> bool:
        counts = players.counts(column)
        return counts is not None and min(counts) >= 0 and players.sums(counts) in scores

    headed = [column for column in players.headed("goals") if column.is_taught or set(players.cells(column)) != {"1"}]
    if headed:
        return next(filter(adds_up, headed[: 1 if headed[0].is_taught else None]), headed[0])
    fitting = [column for column in players.headed("") if adds_up(column)]
    if len({tuple(players.counts(column) or ()) for column in fitting}) > 1:
        fitting = [column for column in fitting if assists_beside(players, column)][:1]
    return fitting[0] if fitting else None


def assists_beside(players: PlayerColumns, goals: Column) -> Column | None:
    """Return the column after the goals, if the two add up to the next one, the points."""
    three = players.columns[players.columns.index(goals) :][:3]
    counts = [players.counts(column) or [] for column in three]
    if len(three) < 3 or not all(counts) or not any(counts[1]):
        return None
    return three[1] if all(g + a == p for g, a, p in zip(*counts, strict=True)) else None


def statistics(players: PlayerColumns, goals: Column | None, score: Mapping[str, int]) -> dict[int, dict[str, Any]]:
    """Return each player's figures, leaving out any doubtful column."""

    def first(*roles: str) -> list[list[int]]:
        return [counts for column in players.headed(*roles) if (counts := players.counts(column)) is not None]

    scored = players.counts(goals) if goals else None
    unheaded = assists_beside(players, goals) if goals else None
    assists = first("assists")[:1] or ([players.counts(unheaded) or []] if unheaded else [])
    points = first("points")[:1] if scored and assists else []
    if points and points[0] != [g + a for g, a in zip(scored or (), assists[0], strict=True)]:
        assists = []
    found = {
        "goals": [scored] if scored else [],
        "assists": [c for c in assists if min(c) >= 0 and all(n <= 2 * score[t] for t, n in players.sums(c).items())],
        "penalty_minutes": [c for c in first("penalty_minutes")[:1] if min(c) >= 0 and max(c) < 100]
        + [c for c in first("pm") if min(c) >= 0 and any(c) and not {1, 3} & set(c)],
        "shots": [
            c for c in first("shots", "sh") if all(max(score[t], 8) <= n < 150 for t, n in players.sums(c).items())
        ],
        "plus_minus": [c for c in first("plus_minus")[:1] if max(map(abs, c)) <= sum(score.values())]
        + [c for c in first("pm") if min(c) < 0],
    }
    kept = {name: columns[0] for name, columns in found.items() if columns}
    return {each.player.id: {name: kept[name][at] for name in kept} for at, each in enumerate(players.listings)}
