"""Forfeits, suspensions and docked points."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from bot.store.database import Database

Kind = Literal["forfeit", "suspension", "dock"]
STANDING = """SELECT penalty.* FROM penalty LEFT JOIN play ON play.id = penalty.play
WHERE season = ? AND NOT undone AND voided IS NULL ORDER BY penalty.id"""


@dataclass(frozen=True)
class Penalty:
    kind: Kind
    team: str
    reason: str
    play: int | None = None  # of a forfeit
    opponent: str | None = None  # the team that a forfeit gives the game to
    player: int | None = None  # of a suspension
    amount: int = 0  # games or points
    id: int = 0
    published: int | None = None


def add(db: Database, penalty: Penalty, biweek: int, now: datetime) -> int:
    move = {"kind": "penalty", "team": penalty.team, "status": "done", "made_in": biweek, "made_at": now}
    number = db.insert("move", season=db.season, note="", **move)
    return db.insert("penalty", season=db.season, **vars(penalty) | {"id": number})


def standing(db: Database) -> list[Penalty]:
    """Return the penalties in force, published or not. Voiding a game ends its forfeit."""
    return db.records(Penalty, STANDING, db.season)


def waiting(db: Database) -> list[Penalty]:
    return [penalty for penalty in standing(db) if penalty.published is None]


def given_since(db: Database, moment: datetime) -> list[Penalty]:
    recent = set(db.column("SELECT id FROM move WHERE kind = 'penalty' AND made_at >= ?", moment))
    return [penalty for penalty in standing(db) if penalty.id in recent]


def forfeit_of(db: Database, play: int) -> Penalty | None:
    return next((penalty for penalty in standing(db) if penalty.play == play), None)


def forfeited_plays(db: Database) -> set[int]:
    """Include forfeits that wait for a newsletter."""
    return {penalty.play for penalty in standing(db) if penalty.play}


def points_docked(db: Database) -> dict[str, int]:
    sql = """SELECT team, sum(amount) FROM penalty
    WHERE season = ? AND kind = 'dock' AND published AND NOT undone GROUP BY team"""
    return db.mapping(sql, db.season)


def publish(db: Database, penalty: Penalty, number: int) -> None:
    db.run("UPDATE penalty SET published = ? WHERE id = ?", number, penalty.id)


def undo(db: Database, penalty: Penalty) -> None:
    db.run("UPDATE penalty SET undone = 1 WHERE id = ?", penalty.id)
