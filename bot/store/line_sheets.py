"""Each team's latest line sheet, and the ice time from which one can be made without it."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.league.line_sheet import Group, LineSheet, Shift, Situation, Spot
from bot.league.model import Player
from bot.store.database import Database
from bot.store.results import IN_SEASON


@dataclass(frozen=True)
class LastSheet:
    sheet: LineSheet
    were_out: frozenset[int]  # those whom it could not have used


def save(db: Database, sheet: LineSheet, were_out: Collection[int]) -> None:
    def plain(spots: Iterable[Spot]) -> list[tuple[int, str]]:
        return [(spot.player.id, spot.position) for spot in spots]

    stored = {
        "groups": [(g.name, plain(g.spots), g.situation.value) for g in (*sheet.lines, *sheet.units)],
        "shifts": [(s.period, s.number, plain(s.spots), s.situation.value) for s in sheet.shifts],
        "lists": [[player.id for player in players] for players in (sheet.goalies, sheet.extras, sheet.shot_order)],
        "were_out": sorted(were_out),
    }
    db.run("INSERT OR REPLACE INTO last_sheet VALUES (?, ?)", sheet.team, json.dumps(stored))


def last(db: Database, team: str, players: Mapping[int, Player]) -> LastSheet | None:
    """Return the team's latest sheet, unless it names a player who has left the league."""
    if not (text := db.value("SELECT sheet FROM last_sheet WHERE team = ?", team)):
        return None

    def spots(plain: Sequence[tuple[int, str]]) -> tuple[Spot, ...]:
        return tuple(Spot(players[player], position) for player, position in plain)

    stored = json.loads(text)
    try:
        groups = [Group(name, spots(plain), Situation(situation)) for name, plain, situation in stored["groups"]]
        shifts = [
            Shift(period, number, spots(plain), Situation(kind)) for period, number, plain, kind in stored["shifts"]
        ]
        goalies, extras, shot_order = (tuple(players[player] for player in ids) for ids in stored["lists"])
    except KeyError:
        return None
    lines = tuple(group for group in groups if group.situation is Situation.EVEN)
    units = tuple(group for group in groups if group not in lines)
    sheet = LineSheet(team, lines, tuple(shifts), units, goalies, extras, shot_order)
    return LastSheet(sheet, frozenset(stored["were_out"]))


def usual_seconds(db: Database, team: str) -> dict[int, float]:
    """Return each player's mean ice time for the team this season."""
    sql = f"""SELECT player, coalesce(avg(seconds), 0) FROM appearance JOIN result ON result.id = appearance.result
    {IN_SEASON} WHERE current AND appearance.team = ? GROUP BY player"""
    return db.mapping(sql, db.season, team)
