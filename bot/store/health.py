"""Checking a database for damage, without writing to it."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from bot.store import database


@dataclass(frozen=True)
class Condition:
    damage: str = ""
    is_outdated: bool = False
    has_teams: bool = False


def condition(path: Path) -> Condition:
    """Examine the database without bringing its format up to date."""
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
