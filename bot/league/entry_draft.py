"""The entry draft: the order of picking, who holds a traded pick, and what a coming season is called."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from bot.league.dice import game_key
from bot.league.standings import Record

MOST_ROUNDS = 50


@dataclass(frozen=True)
class PickTransfer:
    season: int  # of the draft. Seasons are numbered in order, so it may be one that has not begun
    round: int
    origin: str  # the team whose pick it was
    source: str
    target: str


def order(percentages: Mapping[str, Fraction | None], table: Sequence[Record], season_key: str) -> list[list[str]]:
    """Order the teams worst first, after any with no record. On equal percentages, the lower in `table` picks first.

    Teams that are still level form one group, whose order is drawn from the season's key.
    """
    index = {record.team: number for number, record in enumerate(table)}
    place = {record.team: min(index[team] for team in (record.team, *record.level_with)) for record in table}

    def standing(team: str) -> tuple[Fraction, int]:
        percentage = percentages[team]
        return Fraction(-1) if percentage is None else percentage, -place.get(team, len(table))

    drawn = sorted(percentages, key=lambda team: game_key(season_key, f"draft order {team}", 0))
    return [list(group) for _, group in groupby(sorted(drawn, key=standing), standing)]


def holders(transfers: Iterable[PickTransfer]) -> dict[tuple[int, int, str], str]:
    """Return who holds each traded pick, by season, round and origin. Only its holder can pass a pick on."""
    held: dict[tuple[int, int, str], str] = {}
    for transfer in transfers:
        pick = transfer.season, transfer.round, transfer.origin
        if held.get(pick, transfer.origin) == transfer.source:
            held[pick] = transfer.target
    return {pick: team for pick, team in held.items() if team != pick[2]}


def season_after(name: str, seasons: int) -> str | None:
    """Name a later season: 2031-32 follows 2030-31, and Season 10 follows Season 9. None if there is no number."""

    def later(number: re.Match[str]) -> str:
        digits, is_short_year = len(number[0]), len(number[0]) == 2 and len(re.findall(r"\d+", name)) > 1
        value = int(number[0]) + seasons
        return str(value % 100 if is_short_year else value).zfill(digits)

    return re.sub(r"\d+", later, name) if re.search(r"\d", name) else None
