"""Read the goalies' rows, and assume their time where the boxscore gives none."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.formats.boxscore.figures import count_of
from bot.formats.boxscore.headings import TIME_ROLES
from bot.formats.boxscore.lines import Line
from bot.formats.boxscore.lineups import Listing
from bot.formats.boxscore.sums import PlayerColumns, TimeColumn, seconds_of
from bot.league.model import SECONDS_PER_AC, Appearance, Player

_PAIR = re.compile(r"([0-9]+) ?[-/ ] ?([0-9]+)")


@dataclass
class Goalie:
    line: Line
    team: str
    player: Player
    seconds: int | None = None  # None where the boxscore gives no time
    in_cards: bool = False
    shots: int | None = None
    goals: int | None = None
    saves: int | None = None
    is_bare: bool = False  # his row has no figures at all, where a column could give his time
    went_in: bool = False  # a sentence gives his figures, even if they are zeros

    def fill_from(self, other: "Goalie") -> None:
        if other.seconds and (not self.seconds or (other.in_cards and not self.in_cards)):
            self.seconds, self.in_cards = other.seconds, other.in_cards
        for name in ("seconds", "shots", "goals", "saves"):
            if getattr(self, name) is None:
                setattr(self, name, getattr(other, name))
        self.is_bare &= other.is_bare

    def against(self) -> tuple[int | None, int | None]:
        """Return shots and goals against. Two of the three figures give the third; three that disagree, nothing."""
        shots, goals, saves = self.shots, self.goals, self.saves
        if shots is not None and saves is not None:
            return (shots, shots - saves) if goals in (None, shots - saves) and saves <= shots else (None, None)
        if goals is not None and saves is not None:
            return goals + saves, goals
        return (shots, goals) if shots is None or (goals or 0) <= shots else (None, None)


def from_rows(listings: Sequence[Listing], clock: TimeColumn | None, skaters: PlayerColumns) -> list[Goalie]:
    """Return one value for each goalie, who may be listed both with the skaters and with the goalies."""
    found: dict[int, Goalie] = {}
    layouts: dict[tuple[str, ...], list[Listing]] = {}
    for listing in listings:
        layouts.setdefault(listing.table.keys, []).append(listing)
    skaters_layouts = {listing.table.keys for listing in skaters.listings}
    for keys, rows in layouts.items():
        sheet, is_own_table = PlayerColumns.of(rows), keys not in skaters_layouts
        time = _clock(sheet, clock) if is_own_table else clock
        for listing in rows:
            goalie = _from_row(listing, sheet, time, is_own_table)
            if (first := found.setdefault(goalie.player.id, goalie)) is goalie:
                continue
            slack = 0 if first.in_cards == goalie.in_cards else 60
            differs = first.seconds and goalie.seconds and abs(first.seconds - goalie.seconds) > slack
            if differs or first.team != goalie.team or sum(row.player == goalie.player for row in rows) > 1:
                raise goalie.line.fault("A player is listed twice.")
            first.fill_from(goalie)
    return list(found.values())


def _clock(goalies: PlayerColumns, skaters: TimeColumn | None) -> TimeColumn | None:
    """Find the goalies' time by its heading, or else as the column in which each team adds up to a game."""
    in_cards = bool(skaters and skaters.in_cards)
    headed = [c for c in goalies.headed(*TIME_ROLES) if c.role != "time" or max(goalies.minutes(c), default=99) > 20]
    if headed:
        alike = [column for column in headed if column.role == headed[0].role]
        best = max(alike, key=lambda column: (column.is_taught, sum(goalies.minutes(column))))
        is_like_theirs = in_cards and skaters is not None and best.key == skaters.column.key
        return TimeColumn(best, best.role == "ac" or is_like_theirs)
    for column in goalies.headed(""):
        is_exact, minutes = goalies.is_exact(column), goalies.minutes(column)
        game = range(56, 200) if is_exact else range(84, 100) if in_cards else range(56, 67)
        is_named_alike = skaters and column.key == skaters.column.key and not column.key.startswith("column")
        if is_named_alike or (minutes and all(total in game for total in minutes) and "%" not in column.heading):
            return TimeColumn(column, in_cards and not is_exact)
    return None


def _from_row(listing: Listing, sheet: PlayerColumns, clock: TimeColumn | None, is_own_table: bool) -> Goalie:
    row = listing.row
    goalie = Goalie(row.line, listing.team, listing.player, is_bare=bool(clock) and not row.figures)
    if clock:
        goalie.seconds, goalie.in_cards = seconds_of(listing, clock), clock.in_cards
    if row.absence and not goalie.seconds:
        goalie.seconds = 0
    for name, roles in (
        ("shots", ("shots_against", "shots", "sh") if is_own_table else ("shots_against",)),
        ("goals", ("goals_against",)),
        ("saves", ("saves",)),
    ):
        if (columns := sheet.headed(*roles)) and row.figures:
            cell = listing.cells.get(columns[0].key, "")
            if pair := _PAIR.fullmatch(cell):
                goalie.saves, goalie.shots = sorted(map(int, pair.groups()))
            elif (count := count_of(cell)) is not None and count >= 0:
                setattr(goalie, name, count)
    return goalie


def appearances(
    goalies: Sequence[Goalie], score: Mapping[str, int], length: int, in_cards: bool
) -> Iterator[Appearance]:
    """Yield the goalies' appearances. Where none has a time, each team's goalies share a game of this length."""
    is_timed = any(goalie.seconds for goalie in goalies)
    for team in score:
        own = [goalie for goalie in goalies if goalie.team == team]
        against = [goalie.against() for goalie in own]
        if sum(goals or 0 for _, goals in against) > sum(score.values()) - score[team]:
            against = [(None, None)] * len(own)
        shares = [0] * len(own) if is_timed else _shares(own, length, SECONDS_PER_AC if in_cards else 1)
        for goalie, share, figures in zip(own, shares, against, strict=True):
            seconds = share or goalie.seconds or 0
            ac = seconds // SECONDS_PER_AC if (goalie.in_cards if goalie.seconds else in_cards) else None
            shots, goals = figures if seconds else (None, None)
            yield Appearance(
                team, goalie.player, seconds, ac, shots_against=shots, goals_against=goals, time_is_assumed=share > 0
            )


def _shares(goalies: Sequence[Goalie], length: int, unit: int) -> list[int]:
    """Share a game by shots faced, or else equally. A goalie who went in and faced none gets one unit."""
    may_have_played = [int(goalie.seconds is None) for goalie in goalies]
    faced = [(goalie.against()[0] or goalie.saves or 0) if goalie.seconds is None else 0 for goalie in goalies]
    weights = faced if any(faced) else may_have_played
    return [
        max(round(length * weight / sum(weights) / unit), 1) * unit if weight or goalie.went_in else 0
        for goalie, weight in zip(goalies, weights, strict=True)
    ]
