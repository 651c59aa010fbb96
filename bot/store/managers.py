"""Computer managers and lock codes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.errors import Refusal
from bot.store import files
from bot.store.database import Database


@dataclass(frozen=True)
class FiledManager:
    id: int
    team: str
    biweek: int
    name: str
    received_at: datetime
    digest: str
    games: tuple[int, ...]
    is_general: bool  # for every game of its biweek that has no file of its own
    mail: int | None
    message_id: str | None

    def holds(self, content: bytes) -> bool:
        return self.digest == files.digest_of(content)


def add(db: Database, content: bytes, games: Sequence[int], now: datetime, **columns: object) -> FiledManager:
    """File a manager. `columns` are its team, biweek, name, is_general and mail."""
    digest = files.add(db, content)
    db.insert("manager", season=db.season, digest=digest, games=json.dumps(games), received_at=now, **columns)
    return filed(db)[-1]


def filed(db: Database) -> list[FiledManager]:
    sql = """SELECT manager.id, team, biweek, name, received_at, manager.digest, games, is_general, mail, message_id
    FROM manager LEFT JOIN mail ON mail.id = manager.mail WHERE season = ? ORDER BY manager.id"""
    return [replace(row, games=tuple(json.loads(str(row.games)))) for row in db.records(FiledManager, sql, db.season)]


def content(db: Database, row: FiledManager) -> bytes:
    if (found := files.read(db, row.digest)) is None:
        raise Refusal(f'The computer manager "{row.name}" is lost. The owner of {row.team} must send it again.')
    return found


def last_check(db: Database, row: FiledManager) -> tuple[list[int], list[str]] | None:
    """Return the ids of the players for whom a manager was made, and the keys of the warnings given about it."""
    stored = db.row("SELECT roster, warnings FROM manager_check WHERE manager = ?", row.id)
    return (json.loads(stored["roster"]), json.loads(stored["warnings"])) if stored else None


def save_check(db: Database, row: FiledManager, roster: Sequence[int], warnings: Sequence[str]) -> None:
    db.run("INSERT OR REPLACE INTO manager_check VALUES (?, ?, ?)", row.id, json.dumps(roster), json.dumps(warnings))


def add_lock_code(db: Database, team: str, code: str, now: datetime) -> None:
    db.insert("lock_code", team=team, code=code, filed_at=now)


def lock_codes(db: Database) -> dict[str, str]:
    return db.mapping("SELECT team, code FROM lock_code ORDER BY id")


def every_lock_code(db: Database) -> list[str]:
    """Return every filed code, with the replaced ones, which still open the managers that were filed with them."""
    return db.column("SELECT DISTINCT code FROM lock_code")
