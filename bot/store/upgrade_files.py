"""The part of migration 009 that SQL cannot do: moving the attachments out of the database."""

from bot.store import backup_state, files, mail_bytes
from bot.store.database import Database


def move_out(db: Database) -> None:
    """Run inside the migration's transaction. A kill leaves the old database, and files that the next try reuses."""
    if key := db.value("SELECT key FROM season ORDER BY id"):
        backup_state.update(db, league=files.digest_of(f"league {key}".encode())[:16])  # the same in its old backups
    for table in ("export", "manager", "league_file"):
        for row in db.column(f"SELECT id FROM {table}"):
            content = db.value(f"SELECT content FROM {table} WHERE id = ?", row)
            db.run(f"UPDATE {table} SET digest = ?, content = x'' WHERE id = ?", _store(db, content), row)
        db.run(f"ALTER TABLE {table} DROP COLUMN content")
    for table in ("mail_bytes", "outgoing"):
        for row in db.column(f"SELECT rowid FROM {table}"):
            raw = db.value(f"SELECT raw FROM {table} WHERE rowid = ?", row)
            is_ours = table == "outgoing"
            rest, parts = mail_bytes.split_composed(db, raw) if is_ours else mail_bytes.split_received(db, raw, _store)
            if rest != raw:
                db.run(f"UPDATE {table} SET raw = ?, parts = ? WHERE rowid = ?", rest, parts, row)


def _store(db: Database, content: bytes) -> str:
    """Write the file at once: a season's files would not fit in memory until the commit."""
    digest = files.digest_of(content)
    db.run("INSERT OR IGNORE INTO file VALUES (?, ?)", digest, len(content))
    files.write(db, digest, content)
    return digest
