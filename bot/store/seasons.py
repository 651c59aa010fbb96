"""Seasons, and the step from one to the next."""

import secrets
from collections.abc import Iterable, Mapping
from fractions import Fraction

from bot.league.model import Player
from bot.store.database import Database


def all_seasons(db: Database) -> dict[str, int]:
    """Return each season's id by its name, oldest first."""
    return db.mapping("SELECT name, id FROM season ORDER BY id")


def latest(db: Database) -> int:
    return int(db.value("SELECT coalesce(max(id), 0) FROM season"))


def before(db: Database) -> list[int]:
    return db.column("SELECT id FROM season WHERE id < ? ORDER BY id", db.season)


def name(db: Database) -> str:
    return str(db.value("SELECT name FROM season WHERE id = ?", db.season))


def key(db: Database) -> str:
    return str(db.value("SELECT key FROM season WHERE id = ?", db.season))


def add(db: Database, name: str) -> int:
    return db.insert("season", name=name, key=secrets.token_hex(32))


def is_started(db: Database) -> bool:
    return bool(db.value("SELECT 1 FROM team"))


def start(db: Database, name: str) -> None:
    """Add or rename the first season. Until teams are imported, it takes the config's name."""
    if not db.run("UPDATE season SET name = ?", name):
        add(db, name)


def carry_over(db: Database, new: int, players: Iterable[Player], percentages: Mapping[str, Fraction | None]) -> None:
    """Copy the teams, rosters and unpublished moves into a new season. Counts and records start again."""
    for team, percentage in percentages.items():
        db.insert("team_season", season=new, team=team, previous_pct=None if percentage is None else str(percentage))
    db.executemany(
        """INSERT INTO player_season (season, player, team, positions, gp, offense, point, counts_as)
        SELECT ?, player, ?, positions, gp, offense, point, counts_as
        FROM player_season WHERE season = ? AND player = ?""",
        [(new, player.team, db.season, player.id) for player in players],
    )
    sql = "UPDATE move SET season = ?, made_in = 0 WHERE season = ? AND status IN ('pending', 'offered')"
    db.run(sql, new, db.season)
    db.run("UPDATE correction SET season = ? WHERE season = ? AND published IS NULL", new, db.season)
