"""The backup file: a zip of the database, the league's settings and, in a complete backup, its files.

Up to format 8 a backup was a bare database with everything in it. Those are still read.
"""

import io
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock

from bot.errors import StoreError
from bot.store import database, files
from bot.store.database import READING_FAULTS, Database

DATABASE, FILES = "league.sqlite3", "files/"
LEVEL = 2  # of compression: a little larger than zlib's default, in half the time
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)


class NotABackup(StoreError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is not a backup of nshl-bot, or is damaged. Nothing was changed.")


def write(
    db: Database,
    target: BinaryIO,
    settings: Mapping[str, bytes],
    with_files: bool = False,
    sent_since: datetime | None = None,
) -> set[str]:
    """Write what has been committed. Return the digests of the files that should be in the backup, but are lost.

    With `sent_since`, the text of any mail that the bot delivered before that time is left out.
    """
    lost = set()
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=LEVEL, strict_timestamps=False) as archive:
        with _working_copy(db.path.parent / "backing-up") as copy:
            database.copy(db.path, copy)
            if sent_since:
                _drop_sent_mail(copy, sent_since)
            archive.write(copy, DATABASE)
        for name, text in settings.items():
            archive.writestr(name, text)
        for digest in files.listed(db) if with_files else ():
            if (content := files.read(db, digest)) is None:
                lost.add(digest)
            else:
                archive.writestr(FILES + digest, content, zipfile.ZIP_STORED)
    return lost


def _drop_sent_mail(copy: Path, before: datetime) -> None:
    sql = """UPDATE outgoing SET raw = x'', without_files = NULL, parts = '[]'
    WHERE created_at < ? AND id NOT IN (SELECT outgoing FROM delivery WHERE status != 'sent')"""
    with closing(sqlite3.connect(copy)) as db, db:
        db.execute("PRAGMA secure_delete=ON")  # zeros take no room in the zip
        db.execute(sql, [database.stamp(before)])


@contextmanager
def _working_copy(folder: Path) -> Iterator[Path]:
    """Yield a path for a database. The folder's name is fixed, so what a killed process left there is removed."""
    with FileLock(folder.with_suffix(".lock"), mode=database.PRIVATE):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(mode=0o700)
        try:
            yield folder / DATABASE
        finally:
            shutil.rmtree(folder, ignore_errors=True)


class Backup:
    """An open backup, from the disk or from the mailbox. `settings` is empty for a bare database."""

    def __init__(self, name: str, source: Path | bytes) -> None:
        self.name, self._path = name, source if isinstance(source, Path) else None
        self._archive: zipfile.ZipFile | None = None
        self.settings: dict[str, bytes] = {}
        if self._path:
            with self._path.open("rb") as file:
                if file.read(15) == b"SQLite format 3":
                    return
        try:
            self._archive = archive = zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source))
            names = [name for name in archive.namelist() if name != DATABASE and not name.startswith(FILES)]
            self.settings = {name: archive.read(name) for name in names}
        except ZIP_FAULTS:
            raise NotABackup(name) from None

    def close(self) -> None:
        if self._archive:
            self._archive.close()

    @contextmanager
    def database(self, data_dir: Path) -> Iterator[Database]:
        """Yield a working copy of the database, in the current format, whose files are those of `data_dir`."""
        with _working_copy(data_dir / "restoring") as copy:
            try:
                if self._archive:
                    self._archive.extract(DATABASE, copy.parent)
                    copy.chmod(database.PRIVATE)
                elif self._path:
                    database.copy_bytes(self._path, copy)
                with closing(sqlite3.connect(copy)) as db:
                    version = database.format_version(db, self.name)
                    is_sound = version and db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
            except (*ZIP_FAULTS, *READING_FAULTS):
                is_sound = False
            if not is_sound:
                raise NotABackup(self.name)
            with closing(database.connect(copy, files_of=data_dir)) as restored:
                yield restored

    def file(self, digest: str) -> bytes | None:
        """Look in the backup, and then in the data folder that the backup lies in, if it lies in one."""
        with suppress(*ZIP_FAULTS):
            if self._archive:
                return self._archive.read(FILES + digest)
        for folder in list(self._path.resolve().parents)[:2] if self._path else []:
            with suppress(OSError):
                return (folder / FILES / digest).read_bytes()
        return None
