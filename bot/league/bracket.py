"""The shape of the playoffs, worked out from the series that the commissioner has opened."""

from collections.abc import Iterable, Sequence

from bot.league.model import Game
from bot.league.playoffs import Series


def loser(series: Series) -> str | None:
    return {series.first: series.second, series.second: series.first}.get(series.winner or "")


def needed(series: Series) -> list[Game]:
    return [game for game in series.games if game.played or not series.winner]


def cup_final(opened: Iterable[Series]) -> Series | None:
    """Return the final series, once it has a winner."""
    return next((series for series in opened if series.final and series.winner), None)


def still_in(opened: Sequence[Series], seeded: Iterable[str]) -> set[str]:
    """Return the teams that may play again. A seeded team may be waiting for its first series."""
    if cup_final(opened):
        return set()
    entered = {team for series in opened for team in (series.first, series.second)}
    return {team for team in entered.union(seeded) if team not in map(loser, opened)}


def rounds(opened: Sequence[Series]) -> list[list[Series]]:
    """Return the rounds, first to last, each ordered so that a series stands beside those that led to it."""
    feeders: dict[int, list[Series]] = {}
    depth: dict[int, int] = {}
    latest: dict[str, Series] = {}
    for series in opened:
        feeders[series.id] = [latest[team] for team in (series.first, series.second) if team in latest]
        depth[series.id] = 1 + max((depth[feeder.id] for feeder in feeders[series.id]), default=-1)
        latest |= {series.first: series, series.second: series}

    def with_feeders(series: Series) -> list[Series]:
        return [earlier for feeder in feeders[series.id] for earlier in with_feeders(feeder)] + [series]

    deepest_first = sorted(opened, key=lambda series: -depth[series.id])
    ordered = {series.id: series for top in deepest_first for series in with_feeders(top)}.values()
    return [[series for series in ordered if depth[series.id] == n] for n in sorted(set(depth.values()))]
