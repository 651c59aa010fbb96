"""The entry draft: the order of picking, who holds a traded pick, and what a coming season is called."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

MOST_ROUNDS = 50


@dataclass(frozen=True)
class PickTransfer:
    season: int  # of the draft. Seasons are numbered in order, so it may be one that has not begun
    round: int
    origin: str  # the team whose pick it was
    source: str
    target: str


def order(percentages: Mapping[str, Fraction | None], finish: Sequence[str]) -> list[str]:
    """Order the teams worst first, after any with no record. Of two level teams, the lower finisher picks first."""
    place = {team: index for index, team in enumerate(finish)}

    def standing(team: str) -> tuple[Fraction, int, str]:
        percentage = percentages[team]
        return Fraction(-1) if percentage is None else percentage, -place.get(team, len(finish)), team

    return sorted(percentages, key=standing)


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
