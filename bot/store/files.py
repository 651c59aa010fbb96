"""Attachments. Each is stored once, outside the database, in a file that is named by its SHA-256.

The table `file` lists the files that the league should have. A file can be lost while its row remains.
"""

import hashlib
import os
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from bot.store.database import PRIVATE, Database


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def add(db: Database, content: bytes) -> str:
    """Store a file, and return its digest. It is written just before the commit, so a rollback leaves nothing."""
    digest = digest_of(content)
    with db.transaction():
        db.run("INSERT OR IGNORE INTO file VALUES (?, ?)", digest, len(content))
        if digest in db.unwritten_files or not _has_sound_copy(db, digest, content):
            db.unwritten_files[digest] = content
            db.before_commit(partial(_write_all, db))
    return digest


def _write_all(db: Database) -> None:
    unwritten = {digest: content for digest, content in db.unwritten_files.items() if is_listed(db, digest)}
    db.unwritten_files = {}
    if unwritten:
        with _replacing_all(db.files_folder, unwritten) as paths:
            for path, content in zip(paths, unwritten.values(), strict=True):
                path.write_bytes(content)


def write(db: Database, digest: str, content: bytes) -> None:
    """Write the file now, unless a sound copy is on the disk."""
    if not _has_sound_copy(db, digest, content):
        with replacing(db.files_folder / digest) as file:
            file.write(content)


def _has_sound_copy(db: Database, digest: str, content: bytes) -> bool:
    path = db.files_folder / digest
    return path.is_file() and path.read_bytes() == content


def read(db: Database, digest: str) -> bytes | None:
    """Return None if the file is lost or damaged."""
    if digest in db.unwritten_files:
        return db.unwritten_files[digest]
    try:
        content = (db.files_folder / digest).read_bytes()
    except FileNotFoundError:
        return None
    return content if digest_of(content) == digest else None


def is_present(db: Database, digest: str) -> bool:
    return digest in db.unwritten_files or (db.files_folder / digest).is_file()


def is_listed(db: Database, digest: str) -> bool:
    return bool(db.value("SELECT 1 FROM file WHERE digest = ?", digest))


def listed(db: Database) -> list[str]:
    return db.column("SELECT digest FROM file")


def lost(db: Database) -> set[str]:
    """Return the digests of the files that are missing or damaged. This reads every file."""
    return {digest for digest in listed(db) if read(db, digest) is None}


def describe(db: Database, digests: set[str]) -> list[str]:
    """Name each file by its use in the league, or else by the mail that brought it."""
    sql = """SELECT json_extract(value, '$[1]'), 'an attachment of the mail from ' || sender || ' on '
        || substr(arrived_at, 1, 10) FROM mail JOIN mail_bytes ON mail = mail.id, json_each(parts)
    UNION ALL SELECT digest, 'the league file ' || name FROM league_file
    UNION ALL SELECT digest, name || ', a computer manager of ' || team FROM manager
    UNION ALL SELECT digest, export.name || ', the export of game ' || number || ' of ' || season.name FROM export
        JOIN play ON play.id = play JOIN game ON game.id = game JOIN season ON season.id = game.season"""
    names = db.mapping(sql)  # the last row for a digest wins
    return sorted(names.get(digest, "a file that the league no longer uses") for digest in digests)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a private file that takes the place of `path`, whole and on the disk, when the block ends."""
    with _replacing_all(path.parent, [path.name]) as (unfinished,), unfinished.open("wb") as file:
        yield file


@contextmanager
def _replacing_all(folder: Path, names: Collection[str]) -> Iterator[list[Path]]:
    """Yield a path to write for each name. They are synced together, since each sync waits for the disk."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    unfinished = [folder / f"{name}.partial" for name in names]
    try:
        for path in unfinished:
            path.touch(mode=PRIVATE)
        yield unfinished
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(_sync, unfinished))
        for path, name in zip(unfinished, names, strict=True):
            path.replace(folder / name)
    except BaseException:
        for path in unfinished:
            path.unlink(missing_ok=True)
        raise
    with suppress(OSError):  # Windows and network shares cannot sync a folder
        _sync(folder, os.O_RDONLY)


def _sync(path: Path, mode: int = os.O_RDWR) -> None:
    """Make a file's content, or a folder's new names, reach the disk."""
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
