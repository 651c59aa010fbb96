"""The data folder's own backups, and putting a restored database in place of the league's."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from bot.errors import StoreError
from bot.store import backup_file, database, files, health
from bot.store.backup_file import Backup
from bot.store.database import READING_FAULTS, Database

KEPT = 5


def save_before_newsletter(db: Database, season: int, number: int, settings: Mapping[str, bytes]) -> None:
    """Save the league as it was last committed, without its files, and delete the oldest such backups."""
    folder = db.path.parent / "backups"
    with files.replacing(folder / f"before-newsletter-{season:03}-{number:03}.zip") as file:
        backup_file.write(db, file, settings)
    for old in sorted(folder.glob("before-newsletter-*"))[:-KEPT]:
        old.unlink()


def shrink_old(data_dir: Path) -> None:
    """Rewrite the automatic backups of an earlier release, each of which holds every file."""
    for old in [*data_dir.glob("backups/before-newsletter-*.sqlite3"), *data_dir.glob("backups/format-[1-8].sqlite3")]:
        try:
            with Backup(old.name, old).database(data_dir) as db, files.replacing(old.with_suffix(".zip")) as file:
                backup_file.write(db, file, {})
            old.unlink()
        except (StoreError, OSError, sqlite3.Error):
            with suppress(OSError):
                old.rename(old.with_suffix(".old"))  # it is kept as it is, and not tried at every start


@contextmanager
def _unless_damaged() -> Iterator[None]:
    """Leave the block quietly if the database is damaged. A full disk or a lock is raised: the league may be sound."""
    try:
        yield
    except READING_FAULTS as error:
        if not database.is_damage(error):
            raise


def open_if_sound(live: Path) -> AbstractContextManager[Database | None]:
    """Open the league's database, or give None if it is lost or damaged."""
    with _unless_damaged():
        if live.is_file() and health.condition(live).has_teams:
            return closing(database.connect(live))
    return nullcontext()


def put_in_place(restored: Database, live: Path, now: datetime) -> Path | None:
    """Replace the league's database in one step. Return where the replaced one is kept, if there was one."""
    kept = _keep(live, now) if live.exists() else None
    if kept:
        with _unless_damaged(), closing(sqlite3.connect(live, timeout=120)) as target:
            restored.backup(target)  # through SQLite, since another process may have the database open
            return kept
    for suffix in ("", "-wal", "-shm"):
        Path(f"{live}{suffix}").unlink(missing_ok=True)
    database.copy(restored.path, live)
    return kept


def _keep(live: Path, now: datetime) -> Path:
    names = (live.parent / "backups" / f"before-restore-{now:%Y%m%d-%H%M%S}-{number}.sqlite3" for number in count(1))
    kept = next(name for name in names if not name.exists())
    with _unless_damaged():
        database.copy(live, kept)
        return kept
    database.copy_bytes(live, kept)
    return kept
