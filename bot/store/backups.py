"""Putting a backup in place of the live league."""

import secrets
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from bot.errors import StoreError
from bot.store import database, facts
from bot.store.database import READING_FAULTS, Database, stamp

ANSWERED_UNTIL = "answered until"
FIRST_KEY = "SELECT key FROM season ORDER BY id"


@dataclass(frozen=True)
class Swap:
    """Both leagues, as working copies."""

    restored: Database
    replaced: Database | None  # None if it is lost, is past reading, or was another league
    kept: Path | None  # where the replaced league's file is kept


@contextmanager
def swapping(backup: Path, live: Path, now: datetime) -> Iterator[Swap]:
    """The live league is overwritten, in one transaction, only when the block ends without a fault."""
    with tempfile.TemporaryDirectory(dir=live.parent) as folder, ExitStack() as connections:
        restored = connections.enter_context(closing(_open_backup(backup, Path(folder, "restored"))))
        kept, is_sound = _keep(live, now)
        replaced = kept and connections.enter_context(closing(_open_replaced(kept, Path(folder, "replaced"))))
        yield Swap(restored, replaced if replaced and _is_same_league(restored, replaced) else None, kept)
        for suffix in () if is_sound else ("", "-wal", "-shm"):
            Path(f"{live}{suffix}").unlink(missing_ok=True)
        if not live.exists():
            live.touch(mode=database.PRIVATE)
        with closing(sqlite3.connect(live, timeout=120)) as target:
            restored.backup(target)


def _copy_files(source: Path, target: Path) -> None:
    """As plain bytes: SQLite cannot be trusted with a network share, nor with a damaged file."""
    for suffix in ("", "-wal"):
        if Path(f"{source}{suffix}").exists():
            Path(f"{target}{suffix}").touch(mode=database.PRIVATE)
            shutil.copyfile(f"{source}{suffix}", f"{target}{suffix}")


def _open_backup(backup: Path, copy: Path) -> Database:
    if not backup.is_file():
        raise StoreError(f"There is no file {backup}.")
    _copy_files(backup, copy)
    try:
        with closing(sqlite3.connect(copy)) as db:
            sound = database.format_version(db, backup) and db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
    except READING_FAULTS:
        sound = False
    if not sound:
        raise StoreError(f"{backup} is not a backup of nshl-bot, or is damaged. Nothing was changed.")
    return database.connect(copy)


def _keep(live: Path, now: datetime) -> tuple[Path | None, bool]:
    """Returns where a copy is, and whether SQLite could make it."""
    if not live.exists():
        return None, False
    names = (live.parent / "backups" / f"before-restore-{now:%Y%m%d-%H%M%S}-{number}.sqlite3" for number in count(1))
    kept = next(name for name in names if not name.exists())
    try:
        database.copy(live, kept)
    except READING_FAULTS as error:
        if not database.is_damage(error):
            raise  # a full disk or a lock: the live league may be sound
        _copy_files(live, kept)
        return kept, False
    return kept, True


def _open_replaced(kept: Path, copy: Path) -> Database:
    """One that is damaged, or of a newer format, is read as far as it goes."""
    _copy_files(kept, copy)
    with suppress(StoreError, *READING_FAULTS):
        return database.connect(copy)
    db = sqlite3.connect(copy, isolation_level=None, factory=Database)
    db.row_factory = sqlite3.Row
    with suppress(*READING_FAULTS):
        db.execute("PRAGMA writable_schema=ON")  # which lets a file that is cut short be read
    return db


def _is_same_league(restored: Database, replaced: Database) -> bool:
    try:
        return bool(replaced.value(FIRST_KEY) == restored.value(FIRST_KEY))
    except READING_FAULTS:
        return False


def ends_a_trial(swap: Swap, mark: str) -> bool:
    """Whether a trial, whose mail has that mark, is being cleared away by a backup from before the schedule."""
    if not swap.replaced or swap.restored.value("SELECT 1 FROM game"):
        return False
    try:
        return bool(swap.replaced.value("SELECT 1 FROM outgoing WHERE instr(subject, ?) = 1", mark))
    except READING_FAULTS:
        return False


def change_keys(db: Database) -> None:
    db.run("UPDATE season SET key = ?", secrets.token_hex(32))


def withhold_replies(db: Database, now: datetime) -> None:
    """Keep back the replies that the lost league may have sent."""
    db.run("UPDATE delivery SET status = 'withheld' WHERE status = 'waiting'")
    db.run("UPDATE mail SET replies = 'withhold' WHERE NOT done AND replies = 'send'")
    facts.put(db, ANSWERED_UNTIL, stamp(now))


def was_answered(db: Database, arrived_at: datetime) -> bool:
    """Whether a mail that is being fetched may have had its replies from a league that is lost."""
    return stamp(arrived_at) < (facts.get(db, ANSWERED_UNTIL) or "")
