"""The card game's tables. Their state is opaque here, and the caller holds the transaction."""

import sqlite3
from datetime import datetime, timedelta

from bot.store.database import stamp


def add(db: sqlite3.Connection, state: str) -> int:
    return db.execute("INSERT INTO card_table (state) VALUES (?)", (state,)).lastrowid or 0


def update(db: sqlite3.Connection, table_id: int, state: str, finished: bool, due_at: datetime | None) -> None:
    db.execute(
        "UPDATE card_table SET state = ?, finished = ?, due_at = ? WHERE id = ?",
        (state, finished, stamp(due_at) if due_at else None, table_id),
    )


def unfinished(db: sqlite3.Connection) -> dict[int, str]:
    return {row["id"]: row["state"] for row in db.execute("SELECT * FROM card_table WHERE NOT finished ORDER BY id")}


def due(db: sqlite3.Connection, now: datetime, patience: timedelta) -> dict[int, str]:
    """Return the tables whose time is up, and those whose time a wrong clock has put too far ahead."""
    sql = "SELECT * FROM card_table WHERE NOT finished AND (due_at <= ? OR due_at > ?) ORDER BY id"
    return {row["id"]: row["state"] for row in db.execute(sql, (stamp(now), stamp(now + patience)))}
