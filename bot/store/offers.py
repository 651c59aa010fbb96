"""Trade offers. The players and picks of each are those of its move."""

import json
from collections.abc import Mapping, Sequence

from bot.store.database import Database


def add(db: Database, move: int, roles: Mapping[str, int], extras: Sequence[str]) -> int:
    return db.insert("offer", move=move, roles=json.dumps(roles), extras=json.dumps(list(extras)))


def move_of(db: Database, offer: int) -> int | None:
    move: int | None = db.value("SELECT move FROM offer WHERE id = ?", offer)
    return move


def has_extras(db: Database, move: int, extras: Sequence[str]) -> bool:
    """Return whether an offer has this free text. If that was never stored, any fits."""
    sql = "SELECT 1 FROM offer WHERE move = ? AND coalesce(extras = ?, 1)"
    return bool(db.value(sql, move, json.dumps(list(extras))))


def teams_given_up(db: Database, move: int) -> list[str]:
    """Return the teams whose owner has left since the offer was made, or whose appointment has been undone."""
    sql = """SELECT key FROM offer, json_each(roles)
    WHERE move = ? AND value NOT IN (SELECT role.id FROM role WHERE until IS NULL)"""
    return db.column(sql, move)
