"""Getting a league's lost files back from the mail that brought them."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from bot.app.core import Progress
from bot.errors import ServerError
from bot.mail import message
from bot.mail.imap import Mailbox
from bot.store import files, mail_bytes
from bot.store.database import Database

LONG_AGO = datetime(1980, 1, 1, tzinfo=UTC)


def refetch(db: Database, mailbox: Mailbox, folders: list[str], lost: set[str], progress: Progress) -> list[str]:
    """Write each file that is found, and take its digest out of `lost`. Return what kept a folder from being read.

    A file is known by its digest, so any folder and any sender will do.
    """
    faults = []
    for name in folders:
        try:
            for raw in _mails(mailbox, name, progress) if lost else ():
                for content in _contents(raw):
                    if (digest := files.digest_of(content)) in lost:
                        files.write(db, digest, content)
                        lost.remove(digest)
                if not lost:
                    break
        except ServerError as error:
            faults.append(f"The folder {name} could not be read to its end. {error}")
    return faults


def _mails(mailbox: Mailbox, folder: str, progress: Progress) -> Iterator[bytes]:
    mailbox.open(folder)
    uids, done = mailbox.new_uids(0, LONG_AGO), 0
    failures: list[str] = []
    for batch in mailbox.batches(uids, LONG_AGO):
        yield from (mail.raw for mail in batch.mails.values())
        failures += batch.failures.values()
        progress(f"Fetching files from {folder}", done := done + len(batch.uids), len(uids))
    if failures:
        raise ServerError(failures[0])


def _contents(raw: bytes) -> Iterator[bytes]:
    """Yield all that the bot may have stored of a mail: its pieces, and its attachments as the bot reads them."""
    yield from (piece.content for piece in mail_bytes.pieces(raw))
    with suppress(Exception):  # junk is malformed in every way, and must not stop the search
        yield from (file.content for file in message.read(raw, "", None).files)
