"""Downloading mail from the open folder, so that no one mail can stop the others."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.errors import ServerError
from bot.mail.imap import Answer, Mailbox
from bot.mail.limits import HEADER_BYTES, MAIL_BYTES, header_length

BATCH_MAILS = 100
BATCH_BYTES = 8_000_000
MOST_LOST_CONNECTIONS = 3  # in a row; past that the trouble is the server's, not one mail's
WHOLE, HEADERS = "BODY.PEEK[]", f"BODY.PEEK[HEADER]<0.{HEADER_BYTES}>"
MULTIPART = re.compile(rb"^content-type:\s*multipart/", re.I | re.M)


@dataclass(frozen=True)
class Fetched:
    """One mail. With neither `raw` nor `error`, it is too old to read."""

    uid: int
    raw: bytes = b""
    arrived_at: datetime | None = None
    oversize: int = 0  # the mail's size, if only its headers were fetched
    seems_cut: bool = False
    error: str = ""


def batches(mailbox: Mailbox, uids: list[int], since: datetime) -> Iterator[list[Fetched]]:
    """Yield the mails in order, a few megabytes at a time. Stop early if the server keeps dropping the connection."""
    lost_connections = 0
    for group in _groups(mailbox, uids):
        ordinary = [uid for uid, facts in group.items() if _section(facts) == WHOLE and not _is_older(facts, since)]
        answers = _ask(mailbox, ordinary, WHOLE) if len(ordinary) > 1 else {}
        batch = [_read(uid, facts | answers.get(uid, {}), since) for uid, facts in group.items()]
        if not any(mail.error for mail in batch):
            lost_connections = 0
            yield batch
            continue
        for mail in batch:
            yield [_fetch_alone(mailbox, mail.uid, group[mail.uid], since) if mail.error else mail]
            lost_connections = lost_connections + 1 if mail.error and mailbox.is_broken else 0
            if lost_connections == MOST_LOST_CONNECTIONS:
                return


def headers(mailbox: Mailbox, uid: int) -> bytes:
    """Return a mail's headers, or b"" if the server will not give even those."""
    return body_in(_ask(mailbox, [uid], HEADERS).get(uid, {}))


def body_in(answer: Answer) -> bytes:
    bodies = (value for name, value in answer.items() if name.startswith(b"BODY[") and isinstance(value, bytes))
    return next(bodies, b"")


def _groups(mailbox: Mailbox, uids: list[int]) -> Iterator[dict[int, Answer]]:
    """Yield each batch's UIDs, with the sizes and dates that the server gives."""
    for start in range(0, len(uids), BATCH_MAILS):
        chunk = uids[start : start + BATCH_MAILS]
        answers = _ask(mailbox, chunk, "RFC822.SIZE", "INTERNALDATE")
        group: dict[int, Answer] = {}
        for uid in chunk:
            group[uid] = answers.get(uid, {})
            if uid == chunk[-1] or sum(map(_size, group.values())) > BATCH_BYTES:
                yield group
                group = {}


def _ask(mailbox: Mailbox, uids: list[int], *items: str) -> dict[int, Answer]:
    """Return nothing if the fetch fails, since one mail can spoil the answer for all."""
    mailbox.reconnect_if_broken()  # a failed login is no mail's fault, so it is raised
    with suppress(ServerError):
        return mailbox.fetch(uids, *items)
    return {}


def _fetch_alone(mailbox: Mailbox, uid: int, facts: Answer, since: datetime) -> Fetched:
    mailbox.reconnect_if_broken()
    try:
        return _read(uid, facts | mailbox.fetch([uid], "INTERNALDATE", _section(facts)).get(uid, {}), since)
    except ServerError as error:
        return Fetched(uid, error=str(error))


def _size(facts: Answer) -> int:
    """Return 0 if the server gives no size."""
    size = facts.get(b"RFC822.SIZE")
    return size if isinstance(size, int) else 0


def _is_older(facts: Answer, since: datetime) -> bool:
    return (facts.get(b"INTERNALDATE") or since) < since


def _section(facts: Answer) -> str:
    """Return how much of a mail to ask for."""
    if not _size(facts):
        return f"{WHOLE}<0.{MAIL_BYTES + 1}>"
    return HEADERS if _size(facts) > MAIL_BYTES else WHOLE


def _read(uid: int, answer: Answer, since: datetime) -> Fetched:
    raw, size, arrived = body_in(answer), _size(answer), answer.get(b"INTERNALDATE")
    if _is_older(answer, since):
        return Fetched(uid)
    if not raw or raw.isspace():
        return Fetched(uid, error="The IMAP server handed over nothing for it.")
    arrived_at = arrived.astimezone(UTC) if arrived else None
    if (at_least := max(size, len(raw))) > MAIL_BYTES:  # the server may give no size, or too small a one
        return Fetched(uid, raw, arrived_at, oversize=at_least)
    return Fetched(uid, raw, arrived_at, seems_cut=len(raw) < size and _lacks_its_end(raw))


def _lacks_its_end(raw: bytes) -> bool:
    """Look for a second sign that a short mail is cut, since Exchange only estimates sizes."""
    head = header_length(raw)
    return head == len(raw) or bool(MULTIPART.search(raw, 0, head) and not re.search(rb"\n--.+--\s", raw[-2000:]))
