"""The files that every owner loads into the game. Only the current ones are kept."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from bot.store import files
from bot.store.database import Database


@dataclass(frozen=True)
class LeagueFile:
    name: str
    content: bytes
    sent_at: datetime | None


def stage(db: Database, new: Iterable[tuple[str, bytes]]) -> None:
    """Store files in place of any that are waiting. Nobody sees them until `release`."""
    db.run("DELETE FROM league_file WHERE sent_at IS NULL")
    for name, content in new:
        db.insert("league_file", name=name, digest=files.add(db, content))


def release(db: Database, now: datetime) -> list[LeagueFile]:
    """Make the waiting files the current ones, and return them."""
    if not db.value("SELECT 1 FROM league_file WHERE sent_at IS NULL"):
        return []
    db.run("DELETE FROM league_file WHERE sent_at IS NOT NULL")
    db.run("UPDATE league_file SET sent_at = ?", now)
    return current(db)


def current(db: Database) -> list[LeagueFile]:
    """Return the current files, except any that is lost."""
    rows = db.rows("SELECT name, digest, sent_at FROM league_file WHERE sent_at IS NOT NULL ORDER BY id")
    return [
        LeagueFile(name, content, datetime.fromisoformat(sent_at))
        for name, digest, sent_at in rows
        if (content := files.read(db, digest)) is not None
    ]


def holds(db: Database, content: bytes) -> bool:
    return bool(db.value("SELECT 1 FROM league_file WHERE digest = ?", files.digest_of(content)))
