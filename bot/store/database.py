"""One SQLite file: opening it, bringing it up to date, and transactions."""

import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, date, datetime
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar, cast, get_args, get_type_hints

from filelock import FileLock

from bot.errors import StoreError
from bot.messages.blocks import Offer, load_offers

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
APPLICATION_ID = int.from_bytes(b"NSHL")
FILES_FORMAT = 9  # the first that keeps attachments outside the database
PRIVATE = 0o600
# What the teams, the rosters, the chart and the open biweek are read from. A write to any moves `Database.revision`.
WATCHED = {
    "team": "UPDATE",
    "role": "UPDATE",
    "team_season": "UPDATE",
    "player": "UPDATE",
    "player_season": "UPDATE OF team, positions, gp, gi, offense, point, counts_as",
    "alias": "UPDATE",
    "heading": "UPDATE",
    "chart": "UPDATE",
    "game": "UPDATE OF biweek",
    "injury": "UPDATE",
    "move": "UPDATE OF status, published",
    "newsletter": "UPDATE",
}
READING_FAULTS = (sqlite3.DatabaseError, ValueError, TypeError, LookupError)  # the rest come of garbled values
Record = TypeVar("Record")


def stamp(moment: datetime) -> str:
    """Return a time as it is stored, which sorts as text."""
    return moment.astimezone(UTC).isoformat(timespec="seconds")


def _as_text(when: date) -> str:
    return stamp(when) if isinstance(when, datetime) else when.isoformat()


FROM_STORED: dict[object, Callable[[Any], Any]] = {
    datetime: datetime.fromisoformat,
    date: date.fromisoformat,
    bool: bool,
    Offer: load_offers,
}


@cache
def _converters(kind: type) -> dict[str, Callable[[Any], Any] | None]:
    """Return, for each field of a dataclass, any function that makes its value from what SQLite stores."""
    return {
        name: next((FROM_STORED[each] for each in (hint, *get_args(hint)) if each in FROM_STORED), None)
        for name, hint in get_type_hints(kind).items()
    }


class Database(sqlite3.Connection):
    season: int = 0  # the season that queries speak of
    _changes: int = 0
    _data_version: int = 0

    def __init__(self, path: Path, files_folder: Path) -> None:
        super().__init__(path, timeout=120, isolation_level=None, cached_statements=256)
        self.path, self.files_folder = path, files_folder
        self.unwritten_files: dict[str, bytes] = {}  # by digest, until the transaction ends
        self._before_commit: list[Callable[[], object]] = []

    def _query(self, sql: str, values: Iterable[object]) -> sqlite3.Cursor:
        # SQLite's adapters would do this for the exact types only, and refuse a subclass of `datetime`.
        return self.execute(sql, [_as_text(value) if isinstance(value, date) else value for value in values])

    def records(self, kind: type[Record], sql: str, *values: object) -> list[Record]:
        """Return each row as a dataclass, whose fields take the columns of the same names or else their defaults."""
        rows, converters = self._query(sql, values), _converters(cast(type, kind))
        columns = [(name, converters[name]) for name, *_ in rows.description if name in converters]
        return [
            kind(**{name: read(row[name]) if read and row[name] is not None else row[name] for name, read in columns})
            for row in rows
        ]

    def record(self, kind: type[Record], sql: str, *values: object) -> Record | None:
        return next(iter(self.records(kind, f"{sql} LIMIT 1", *values)), None)

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return self._query(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> sqlite3.Row | None:
        found: sqlite3.Row | None = self._query(sql, values).fetchone()
        return found

    def value(self, sql: str, *values: object) -> Any:
        found = self.row(sql, *values)
        return found[0] if found else None

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self._query(sql, values)]

    def mapping(self, sql: str, *values: object) -> dict[Any, Any]:
        return {row[0]: row[1] for row in self._query(sql, values)}

    def run(self, sql: str, *values: object) -> int:
        return self._query(sql, values).rowcount

    def insert(self, table: str, /, **values: object) -> int:
        sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        return self._query(sql, values.values()).lastrowid or 0

    @property
    def revision(self) -> tuple[int, int, int]:
        """A value that changes with a watched table, a rollback, another process's commit or the season."""
        if not self.in_transaction:  # in one, nobody else can commit
            self._look_for_others_changes()
        return self.season, self._changes, self._data_version

    def _look_for_others_changes(self) -> None:
        self._data_version = self.value("PRAGMA data_version")

    def watch(self) -> None:
        """Add temporary triggers that move `revision`, so that no writer has to report what it changed."""
        self.create_function("note_change", 0, self._note_change)
        for table, update in WATCHED.items():
            for event in ("INSERT", update, "DELETE"):
                name = f"{table}_{event.split()[0]}"
                self.execute(f"CREATE TEMP TRIGGER {name} AFTER {event} ON {table} BEGIN SELECT note_change(); END")

    def _note_change(self) -> None:
        self._changes += 1

    def before_commit(self, write: Callable[[], object]) -> None:
        """Put off a write to the disk until the transaction is about to commit. A rollback cancels it."""
        self._before_commit.append(write)

    @contextmanager
    def transaction(self, keep: bool = True) -> Iterator[None]:
        """Run a block all or nothing. Transactions may be nested, and with `keep` false one is always undone."""
        nested, earlier = self.in_transaction, (len(self._before_commit), len(self.unwritten_files))
        self.execute("SAVEPOINT step" if nested else "BEGIN IMMEDIATE")
        try:
            if not nested:
                self._look_for_others_changes()
            yield
            if keep:
                for write in () if nested else self._before_commit:
                    write()
                self.execute("RELEASE step" if nested else "COMMIT")
                return
        except BaseException:
            self._undo(nested, *earlier)
            raise
        finally:
            if not nested:
                self.unwritten_files, self._before_commit = {}, []
        self._undo(nested, *earlier)

    def _undo(self, nested: bool, earlier_writes: int, earlier_files: int) -> None:
        del self._before_commit[earlier_writes:]
        self.unwritten_files = dict(islice(self.unwritten_files.items(), earlier_files))
        self._note_change()
        if not self.in_transaction:  # a full disk has rolled everything back already
            return
        for sql in ("ROLLBACK TO step", "RELEASE step") if nested else ("ROLLBACK",):
            self.execute(sql)


def connect(path: Path, create: bool = False, files_of: Path | None = None) -> Database:
    """Open a league's database. For a working copy, `files_of` is the data folder that has its files."""
    if sqlite3.sqlite_version_info < (3, 35):  # the first with DROP COLUMN
        raise StoreError(f"This Python has SQLite {sqlite3.sqlite_version}, and nshl-bot needs 3.35 or later.")
    if create:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=PRIVATE)
    elif not path.is_file():
        raise StoreError(
            f"There is no league in {path.parent} yet. Start one with: nshl-bot import teams FILE\n"
            "To bring back a league that is lost: nshl-bot restore --from-mailbox"
        )
    db = Database(path, (files_of or path.parent) / "files")
    try:
        db.row_factory = sqlite3.Row
        # A Mac's disk may hold a write back unless it is given fullfsync.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "temp_store=MEMORY"):
            db.execute(f"PRAGMA {pragma}")
        if format_version(db, path) < len(MIGRATIONS):
            with FileLock(path.with_name("upgrade.lock"), mode=PRIVATE):
                _migrate(db, keep_a_copy=not files_of)
        _free_space(db)
        db.watch()
    except BaseException:
        db.close()
        raise
    return db


def is_damage(error: Exception) -> bool:
    """Return whether one of READING_FAULTS lies in the file, and is not a full disk or a lock."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


def format_version(db: sqlite3.Connection, path: Path | str) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise StoreError(f"{path} is not a league of nshl-bot.")
    if version > len(MIGRATIONS):
        raise StoreError(f"{path} was written by a newer nshl-bot (format {version}). Upgrade nshl-bot to open it.")
    return version


def _migrate(db: Database, keep_a_copy: bool) -> None:
    """Run each migration in a transaction of its own. The copy is made once the attachments are out of the database."""
    from bot.store import upgrade_files

    version = format_version(db, db.path)  # another process may have got there first
    db.execute("PRAGMA secure_delete=FAST")  # or every attachment that leaves the database is overwritten first
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        if keep_a_copy and version and number - 1 == max(version, FILES_FORMAT):
            _free_space(db)
            copy(db.path, db.path.parent / "backups" / f"format-{number - 1}.sqlite3")
        db.executescript(f"BEGIN IMMEDIATE; {script.read_text(encoding='utf-8')}")
        if number == FILES_FORMAT:
            upgrade_files.move_out(db)
        db.execute(f"PRAGMA application_id={APPLICATION_ID}")
        db.execute(f"PRAGMA user_version={number}")
        db.commit()


def _free_space(db: Database) -> None:
    """Shrink a file that is mostly empty. On a full disk, the next opening tries again."""
    if db.value("PRAGMA freelist_count") * 2 > db.value("PRAGMA page_count"):
        with suppress(sqlite3.OperationalError):
            db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")


def copy(source: Path, target: Path) -> None:
    """Write what has been committed to one file, which appears whole or not at all."""
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = target.with_name(target.name + ".partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=PRIVATE)
    try:
        with closing(sqlite3.connect(source, timeout=120)) as live, closing(sqlite3.connect(partial)) as spare:
            live.backup(spare)
            spare.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def copy_bytes(source: Path, target: Path) -> None:
    """Copy a database without SQLite, which cannot be trusted with a network share or a damaged file."""
    for suffix in ("", "-wal"):
        if Path(f"{source}{suffix}").exists():
            Path(f"{target}{suffix}").touch(mode=PRIVATE)
            shutil.copyfile(f"{source}{suffix}", f"{target}{suffix}")
