"""Questions about the state of the database itself. None of them writes."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from bot.store import database
from bot.store.database import Database, stamp


@dataclass(frozen=True)
class Condition:
    damage: str = ""
    is_outdated: bool = False
    has_teams: bool = False


@dataclass(frozen=True)
class Undelivered:
    address: str
    error: str


def condition(path: Path) -> Condition:
    """Looks without bringing the format up to date."""
    try:
        with closing(sqlite3.connect(path, timeout=120)) as db:
            version = database.format_version(db, path)
            if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                return Condition(damage=" ".join(verdict.split()))
            if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
                return Condition(damage=f"a row of {orphan[0]} refers to a missing row of {orphan[2]}")
            has_teams = bool(version and db.execute("SELECT 1 FROM team").fetchone())
            return Condition(is_outdated=version < len(database.MIGRATIONS), has_teams=has_teams)
    except sqlite3.OperationalError:
        raise  # a lock or a permission: the league may be sound
    except sqlite3.DatabaseError as error:
        return Condition(damage=str(error))


def still_waiting(db: Database, composed_by: datetime) -> list[Undelivered]:
    """Return the mail that was composed by that time and has not been sent, oldest first."""
    sql = """SELECT address, error FROM delivery JOIN outgoing ON id = outgoing
    WHERE status = 'waiting' AND created_at <= ? ORDER BY id"""
    return db.records(Undelivered, sql, stamp(composed_by))
