"""Reading the mailbox. Nothing in it is ever deleted or flagged, and no one mail can stop the others."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from imapclient.datetime_util import format_criteria_date

from bot.config import Imap
from bot.errors import ServerError
from bot.mail.connection import never
from bot.mail.imap_session import Folder, Session
from bot.mail.limits import HEADER_BYTES, MAIL_BYTES, header_length

BATCH_MAILS = 100
BATCH_BYTES = 8_000_000
MOST_LOST_CONNECTIONS = 3  # in a row; past that the trouble is the server's, not one mail's
WHOLE, HEADERS = "BODY.PEEK[]", f"BODY.PEEK[HEADER]<0.{HEADER_BYTES}>"
MULTIPART = re.compile(rb"^content-type:\s*multipart/", re.I | re.M)

Answer = dict[bytes, Any]


@dataclass(frozen=True)
class Fetched:
    raw: bytes
    arrived_at: datetime | None
    oversize: int  # the mail's size if only its headers were fetched, else 0
    seems_cut: bool


@dataclass
class Batch:
    """A UID in neither `mails` nor `failures` is that of a mail too old to read."""

    uids: list[int]
    mails: dict[int, Fetched] = field(default_factory=dict)
    failures: dict[int, str] = field(default_factory=dict)


class Mailbox:
    """Reads one folder at a time, and logs in again when a mail has cost it the connection."""

    def __init__(self, server: Imap, data_dir: Path, should_stop: Callable[[], bool]) -> None:
        self._log_in = partial(Session, server, data_dir, should_stop)
        self._should_stop = should_stop
        self.session = self._log_in()
        self.folder: Folder | None = None

    def live(self) -> Session:
        """Return the session, after a new login if it has broken."""
        if self.session.is_broken:
            self.session.close()
            if self._should_stop():
                raise ServerError("The bot was stopped before the IMAP server answered.")
            self.session = self._log_in()
            if self.folder and self.session.select(self.folder.name).identity != self.folder.identity:
                raise ServerError("The IMAP server renumbered the mail while it was being read.")
        return self.session

    def open(self, name: str) -> Folder:
        self.folder = None
        self.folder = self.live().select(name)
        return self.folder

    def spam_folders(self) -> list[str]:
        return self.live().spam_folders()

    def new_uids(self, after: int, since: datetime) -> list[int]:
        assert self.folder
        if self.folder.is_empty or self.folder.next_uid == after + 1:
            return []
        # A day's margin, as the server's days may not be ours. `n:*` always holds the last mail.
        day = format_criteria_date(since - timedelta(days=1)).decode()
        return sorted(uid for uid in self.live().search(f"UID {after + 1}:* SINCE {day}") if uid > after)

    def has_lost(self, uid: int) -> bool:
        """Whether the mail is there no longer. A search that does not find even the last mail proves nothing."""
        if self.folder and self.folder.is_empty:
            return True
        try:
            found = self.live().search(f"UID {uid},*")
        except ServerError:
            return False
        return bool(found) and uid not in found

    def headers(self, uid: int) -> bytes:
        """Empty if the server will not give even those."""
        return body_in(self._ask([uid], [HEADERS]).get(uid, {}))

    def batches(self, uids: list[int], since: datetime) -> Iterator[Batch]:
        """Mails in order, a few megabytes at a time. It ends early if the server keeps dropping the connection."""
        lost_connections = 0
        for facts in self._groups(uids):
            batch = self._together(facts, since)
            if not batch.failures:
                lost_connections = 0
                yield batch
                continue
            for uid in facts:
                if uid in batch.failures:
                    yield self._alone(uid, facts[uid], since)
                else:
                    yield Batch([uid], {uid: batch.mails[uid]} if uid in batch.mails else {})
                lost_connections = lost_connections + 1 if self.session.is_broken and uid in batch.failures else 0
                if lost_connections == MOST_LOST_CONNECTIONS:
                    return

    def _groups(self, uids: list[int]) -> Iterator[dict[int, Answer]]:
        """Each mail's size and date, as far as the server gives them."""
        for start in range(0, len(uids), BATCH_MAILS):
            chunk = uids[start : start + BATCH_MAILS]
            answers = self._ask(chunk, ["RFC822.SIZE", "INTERNALDATE"])
            group: dict[int, Answer] = {}
            for uid in chunk:
                group[uid] = answers.get(uid, {})
                if uid == chunk[-1] or sum(_size(facts) or 0 for facts in group.values()) > BATCH_BYTES:
                    yield group
                    group = {}

    def _together(self, group: dict[int, Answer], since: datetime) -> Batch:
        """The quick way, for ordinary mails. Every other is left among the failures."""
        wanted = [uid for uid, facts in group.items() if not _is_older(facts, since)]
        ordinary = [uid for uid in wanted if _section(group[uid]) == WHOLE]
        answers = self._ask(ordinary, [WHOLE]) if len(ordinary) > 1 else {}
        mails = {uid: mail for uid, answer in answers.items() if (mail := _mail(group[uid] | answer))}
        return Batch(list(group), mails, {uid: "" for uid in wanted if uid not in mails})

    def _alone(self, uid: int, facts: Answer, since: datetime) -> Batch:
        session = self.live()
        try:
            facts = facts | session.fetch([uid], ["INTERNALDATE", _section(facts)]).get(uid, {})
        except ServerError as error:
            return Batch([uid], failures={uid: str(error)})
        if _is_older(facts, since):
            return Batch([uid])
        if mail := _mail(facts):
            return Batch([uid], {uid: mail})
        return Batch([uid], failures={uid: "The IMAP server handed over nothing for it."})

    def _ask(self, uids: list[int], items: list[str]) -> dict[int, Answer]:
        """Nothing if the server fails, since one mail can spoil the answer for all."""
        session = self.live()
        with suppress(ServerError):
            return session.fetch(uids, items)
        return {}


@contextmanager
def open_mailbox(server: Imap, data_dir: Path, should_stop: Callable[[], bool] = never) -> Iterator[Mailbox]:
    mailbox = Mailbox(server, data_dir, should_stop)
    try:
        yield mailbox
        mailbox.session.log_out()
    finally:
        mailbox.session.close()


def _size(facts: Answer) -> int | None:
    size = facts.get(b"RFC822.SIZE")
    return size if isinstance(size, int) else None


def _arrival(facts: Answer) -> datetime | None:
    arrived: datetime | None = facts.get(b"INTERNALDATE")
    return arrived.astimezone(UTC) if arrived else None


def _is_older(facts: Answer, since: datetime) -> bool:
    return (_arrival(facts) or since) < since


def _section(facts: Answer) -> str:
    size = _size(facts)
    if size is None:
        return f"{WHOLE}<0.{MAIL_BYTES + 1}>"
    return HEADERS if size > MAIL_BYTES else WHOLE


def body_in(answer: Answer) -> bytes:
    bodies = (value for name, value in answer.items() if name.startswith(b"BODY[") and isinstance(value, bytes))
    return next(bodies, b"")


def _mail(answer: Answer) -> Fetched | None:
    raw, size = body_in(answer), _size(answer) or 0
    if not raw or raw.isspace():
        return None
    if size > MAIL_BYTES:
        return Fetched(raw, _arrival(answer), size, seems_cut=False)
    return Fetched(raw, _arrival(answer), 0, seems_cut=len(raw) < size and _lacks_its_end(raw))


def _lacks_its_end(raw: bytes) -> bool:
    """Exchange only estimates sizes, so a short mail needs this second sign."""
    head = header_length(raw)
    return head == len(raw) or bool(MULTIPART.search(raw, 0, head) and not re.search(rb"\n--.+--\s", raw[-2000:]))
