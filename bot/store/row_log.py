"""Record which rows a piece of work changes, and put them back. Triggers do the recording, so no writer can forget."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from bot.store.database import Database

# Every other table is the league's, and so is any table that is added later.
UNLOGGED = frozenset(
    {"mail", "mail_bytes", "file", "set_aside", "outgoing", "delivery", "capped_reply", "card_table", "clock"}  # mail
    | {"token", "draft"}
    | {"history", "fact", "step", "undone_roll", "backup_state", "sqlite_sequence"}
)
# Every game changes the running sums, which `results.recount` derives again. An absence is known by game and player.
UNLOGGED_COLUMNS = {"player_season": ("regular_games", "playoff_games"), "absence": ("id",)}
# The bot changes these rows by itself, so a later change to one does not prevent an undo.
UNGUARDED = ("absence", "notice", "manager_check")
# What may still refer to a row that has been removed. None of it was a reason to keep that row.
CLEAN_UP = (
    "UPDATE token SET draft = NULL WHERE draft IN (SELECT id FROM draft WHERE season NOT IN (SELECT id FROM season))",
    "DELETE FROM draft WHERE season NOT IN (SELECT id FROM season)",
    "DELETE FROM deadline WHERE season NOT IN (SELECT id FROM season)",
    "DELETE FROM absence WHERE game NOT IN (SELECT id FROM game) OR cause NOT IN (SELECT id FROM play)",
    "UPDATE outgoing SET play = NULL WHERE play NOT IN (SELECT id FROM play)",
)
Row = dict[str, Any]


class Change(NamedTuple):
    table: str
    key: Row
    before: Row | None  # the cells that changed, all of a deleted row, or None for an inserted row
    after: str | None  # a hash of those cells or of the inserted row, or None for a deleted row


class Conflict(Exception):
    """A row has changed again since, or another row refers to it."""

    def __init__(self, table: str, key: Row | None = None) -> None:
        self.table, self.key = table, key


def _layout(db: Database, table: str) -> tuple[list[str], list[str]]:
    """Return the table's logged columns, and those that identify a row."""
    found = db.mapping("SELECT name, pk FROM pragma_table_info(?)", table)
    columns = [name for name in found if name not in UNLOGGED_COLUMNS.get(table, ())]
    return columns, ["game", "player"] if table == "absence" else [name for name in columns if found[name]] or columns


def _where(key: Row) -> str:
    return " AND ".join(f'"{name}" IS ?' for name in key)


def current(db: Database, table: str, key: Row) -> Row | None:
    found = db.row(f"SELECT * FROM {table} WHERE {_where(key)}", *key.values())
    unlogged = UNLOGGED_COLUMNS.get(table, ())
    return {name: value for name, value in dict(found).items() if name not in unlogged} if found else None


def _digest(row: Row | None, columns: Row | None) -> str | None:
    return hashlib.sha256(repr([row[name] for name in columns or row]).encode()).hexdigest()[:20] if row else None


@contextmanager
def recording(db: Database) -> Iterator[list[Change]]:
    """Fill the list, when the block ends, with the net change to each row. Call it inside a transaction."""
    tables = [name for name in db.column("SELECT name FROM sqlite_master WHERE type = 'table'") if name not in UNLOGGED]
    layouts = {table: _layout(db, table) for table in tables}
    first_seen: dict[tuple[str, tuple[Any, ...]], Row | None] = {}

    def note(table: str, existed: int, *values: object) -> None:
        row = dict(zip(layouts[table][0], values, strict=True))
        first_seen.setdefault((table, tuple(row[name] for name in layouts[table][1])), row if existed else None)

    db.create_function("log_row", -1, note)
    db.execute("PRAGMA recursive_triggers=ON")  # or the row that an INSERT OR REPLACE deletes is missed
    for table, (columns, _) in layouts.items():
        old, new = (", ".join(f'{row}."{name}"' for name in columns) for row in ("OLD", "NEW"))
        old, new = f"SELECT log_row('{table}', 1, {old});", f"SELECT log_row('{table}', 0, {new});"
        for event, body in (("INSERT", new), ("UPDATE", old + new), ("DELETE", old)):
            db.execute(f"CREATE TEMP TRIGGER log_{table}_{event} AFTER {event} ON {table} BEGIN {body} END")
    changes: list[Change] = []
    yield changes  # after an error, the caller's rollback drops the triggers
    for name in db.column("SELECT name FROM sqlite_temp_master WHERE name GLOB 'log_*'"):
        db.execute(f"DROP TRIGGER {name}")
    for (table, values), before in first_seen.items():
        key = dict(zip(layouts[table][1], values, strict=True))
        if (after := current(db, table, key)) != before:
            cells = before and {name: old for name, old in before.items() if not after or after[name] != old}
            changes.append(Change(table, key, cells, _digest(after, cells)))


def revert(db: Database, changes: Sequence[Change]) -> None:
    """Put the rows back. After a Conflict, the caller must roll its transaction back."""
    for table, key, before, after in changes:
        if table not in UNGUARDED and _digest(current(db, table, key), before) != after:
            raise Conflict(table, key)
    db.execute("PRAGMA defer_foreign_keys=ON")
    try:
        for change in sorted(changes, key=lambda change: change.before is not None):  # deleting frees unique values
            _revert_one(db, change)
        for sql in CLEAN_UP:
            db.run(sql)
        if orphan := db.value("PRAGMA foreign_key_check"):
            raise Conflict(orphan)
    finally:
        db.execute("PRAGMA defer_foreign_keys=OFF")


def _revert_one(db: Database, change: Change) -> None:
    table, key, before, after = change
    try:
        if before is None:
            db.run(f"DELETE FROM {table} WHERE {_where(key)}", *key.values())
        elif after is not None:
            cells = ", ".join(f'"{name}" = ?' for name in before)
            db.run(f"UPDATE {table} SET {cells} WHERE {_where(key)}", *before.values(), *key.values())
        elif not current(db, table, key):
            db.insert(table, **before)
    except sqlite3.IntegrityError:
        raise Conflict(table, key) from None
