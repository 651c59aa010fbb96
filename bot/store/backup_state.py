"""What the league knows about its backups in the mailbox."""

from dataclasses import dataclass
from datetime import datetime

from bot.store.database import Database


@dataclass(frozen=True)
class BackupState:
    league: str  # an id that never changes
    generation: int  # raised by each restore
    restored_at: int  # in milliseconds; it orders two restores of one backup
    serial: int  # raised by each upload
    changes: int  # counts the changes that reading the mailbox again would not repeat
    uploaded: str  # stands for the changes and the settings that the last upload held
    uploaded_at: datetime | None
    bytes_that_day: int
    fault: str  # why the last upload failed, if it did
    conflict: str  # why this computer must not act for the league, if it must not
    answered_until: datetime | None  # a lost computer has answered the mail that arrived before this


def get(db: Database) -> BackupState:
    return db.records(BackupState, "SELECT * FROM backup_state")[0]


def update(db: Database, **values: object) -> None:
    db.run(f"UPDATE backup_state SET {', '.join(f'{name} = ?' for name in values)}", *values.values())


def note_change(db: Database) -> None:
    """Make the next round upload a backup before it sends anything."""
    db.run("UPDATE backup_state SET changes = changes + 1")


def count_changes(db: Database) -> int:
    """Count each question and draft as a change too: a restored league needs its token to take the answer."""
    sql = "SELECT changes + (SELECT count(*) FROM token WHERE draft IS NOT NULL OR commands != '') FROM backup_state"
    return int(db.value(sql))


def was_answered(db: Database, arrived_at: datetime) -> bool:
    return bool(db.value("SELECT ? < answered_until FROM backup_state", arrived_at))


def withhold_replies(db: Database, until: datetime) -> None:
    """Keep back the mail that a lost computer had sent by that time, and the replies to mail that it had read."""
    update(db, answered_until=until)
    sql = """UPDATE delivery SET status = 'withheld'
    WHERE status = 'waiting' AND outgoing IN (SELECT id FROM outgoing WHERE created_at < ?)"""
    db.run(sql, until)
    db.run("UPDATE mail SET replies = 'withhold' WHERE NOT done AND replies = 'send' AND arrived_at < ?", until)
