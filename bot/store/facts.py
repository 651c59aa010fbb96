"""Single values, and the record of who changed what."""

from dataclasses import dataclass
from datetime import datetime

from bot.store.database import Database


@dataclass(frozen=True)
class Change:
    at: datetime
    who: str
    what: str
    why: str


def get(db: Database, name: str) -> str | None:
    value: str | None = db.value("SELECT value FROM fact WHERE name = ?", name)
    return value


def put(db: Database, name: str, value: str) -> None:
    db.run("INSERT OR REPLACE INTO fact VALUES (?, ?)", name, value)


def drop(db: Database, name: str) -> None:
    db.run("DELETE FROM fact WHERE name = ?", name)


def log(db: Database, now: datetime, who: str, what: str, why: str) -> None:
    db.insert("history", at=now, who=who, what=what, why=why)


def history(db: Database) -> list[Change]:
    return db.records(Change, "SELECT * FROM history ORDER BY id")
