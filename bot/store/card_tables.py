"""The card game's tables. Their state is opaque here, and the caller holds the transaction."""

from datetime import datetime, timedelta

from bot.store.database import Database


def add(db: Database, state: str) -> int:
    return db.insert("card_table", state=state)


def update(db: Database, table_id: int, state: str, finished: bool, due_at: datetime | None) -> None:
    db.run("UPDATE card_table SET state = ?, finished = ?, due_at = ? WHERE id = ?", state, finished, due_at, table_id)


def unfinished(db: Database) -> dict[int, str]:
    return db.mapping("SELECT id, state FROM card_table WHERE NOT finished ORDER BY id")


def due(db: Database, now: datetime, patience: timedelta) -> dict[int, str]:
    """Return the tables whose time is up, and those whose time a wrong clock has put too far ahead."""
    sql = "SELECT id, state FROM card_table WHERE NOT finished AND (due_at <= ? OR due_at > ?) ORDER BY id"
    return db.mapping(sql, now, now + patience)
