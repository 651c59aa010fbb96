"""Mail that the bot has composed, and the tokens that it carries."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Literal

from bot.messages.blocks import Offer
from bot.store import mail_bytes
from bot.store.database import Database

# "witness" is a ruling whose roll waits for a witness, and "answer" is the reply to a member's mail.
Kind = Literal[
    "ruling", "witness", "answer", "draft", "digest", "dispute", "briefing", "reminder", "card game", "other"
]
REVOKED = 2  # in `token.spent`: it was never used, but its holder has lost his role


@dataclass(frozen=True)
class SentMail:
    """A mail that the bot has composed, whether or not it has gone yet."""

    id: int
    created_at: datetime
    kind: Kind
    offers: list[Offer]
    subject: str
    play: int | None
    token: str | None
    opening: str  # its first words
    raw: bytes  # with empty attachments, unless it comes from `outgoing`
    without_files: bytes | None  # the same mail, for a server that refuses its attachments
    parts: str  # the attachments that are stored apart from `raw`


@dataclass(frozen=True)
class Token:
    token: str
    holder: str
    live: bool
    spent: bool
    draft: int | None
    commands: str  # what a YES confirms
    mail: int | None  # where those commands came from
    parent: str | None  # for a button's token: the token of the mail that has the button
    button: str  # and the command that it stands for
    decision: str


def add(db: Database, recipients: Iterable[str], status: str, now: datetime, raw: bytes, **values: object) -> None:
    rest, parts = mail_bytes.split_composed(db, raw) if values.get("without_files") else (raw, "[]")
    outgoing = db.insert("outgoing", created_at=now, raw=rest, parts=parts, **values)
    # Of a person's several roles, a mail with a token is for his office, and any other for his team.
    sql = """INSERT INTO delivery (outgoing, address, status, role) VALUES (:outgoing, :address, :status, (
        SELECT id FROM role WHERE address = :address AND until IS NULL ORDER BY (kind = 'owner') = :has_token, id))"""
    mail = {"outgoing": outgoing, "status": status, "has_token": bool(values.get("token"))}
    db.executemany(sql, [mail | {"address": address} for address in recipients])


def outgoing(db: Database, outgoing_id: int) -> SentMail:
    """Return a mail as it is to be sent: whole, or in its form without files if one of those is lost."""
    mail = db.records(SentMail, "SELECT * FROM outgoing WHERE id = ?", outgoing_id)[0]
    raw, is_whole = mail_bytes.join(db, mail.raw, mail.parts)
    return replace(mail, raw=raw if is_whole else mail.without_files or raw)


def by_message_id(db: Database, message_id: str) -> SentMail | None:
    return db.record(SentMail, "SELECT * FROM outgoing WHERE message_id = ?", message_id)


def by_token(db: Database, text: str) -> SentMail | None:
    return db.record(SentMail, "SELECT * FROM outgoing WHERE token = ?", text)


def by_subject(db: Database, address: str, subject: str) -> list[SentMail]:
    """The latest few that went to an address under this subject, or as a reply under it."""
    sql = """SELECT outgoing.* FROM outgoing JOIN delivery ON delivery.outgoing = outgoing.id
    WHERE address = ? AND subject IN (?, ?) ORDER BY outgoing.id DESC LIMIT 10"""
    return db.records(SentMail, sql, address, subject, f"Re: {subject}")


def every_mail(db: Database) -> Iterator[SentMail]:
    """Return the mails that are sent or waiting, one at a time, as they may be large."""
    sql = """SELECT id FROM outgoing WHERE raw != x''
    AND id IN (SELECT outgoing FROM delivery WHERE status != 'withdrawn') ORDER BY id"""
    return (outgoing(db, outgoing_id) for outgoing_id in db.column(sql))


def count_capped_reply(db: Database, address: str, day: date) -> int:
    key = address, day
    sql = "INSERT INTO capped_reply VALUES (?, ?, 1) ON CONFLICT (address, day) DO UPDATE SET count = count + 1"
    db.run(sql, *key)
    return int(db.value("SELECT count FROM capped_reply WHERE address = ? AND day = ?", *key))


def add_token(
    db: Database, token: str, holder: str, expires_at: datetime, draft: int | None, commands: str, mail: int | None
) -> None:
    db.insert("token", token=token, holder=holder, expires_at=expires_at, draft=draft, commands=commands, mail=mail)


def add_button(db: Database, token: str, parent: str, offer: Offer) -> None:
    """Store a button's token, with the holder, expiry and draft of its mail's. YES and NO also get the question."""
    question = {} if offer.command in ("YES", "NO") else {"commands": "", "mail": None}
    own = {"token": token, "parent": parent, "button": offer.command, "decision": offer.decision}
    db.insert("token", **dict(db.rows("SELECT * FROM token WHERE token = ?", parent)[0]) | question | own)


def token(db: Database, text: str, now: datetime) -> Token | None:
    sql = "SELECT *, NOT spent AND expires_at > ? AS live FROM token WHERE token = ?"
    return db.record(Token, sql, now, text.lower())


def spend(db: Database, spent: Token) -> None:
    """A question is answered once, so its mail's token and those of its YES and NO are spent together."""
    question = (spent.parent or spent.token) if spent.commands else None
    sql = "UPDATE token SET spent = 1 WHERE token = ? OR (commands != '' AND coalesce(parent, token) = ?)"
    db.run(sql, spent.token, question)


def revoke_tokens(db: Database, holder: str) -> None:
    db.run("UPDATE token SET spent = ? WHERE holder = ? AND NOT spent", REVOKED, holder)


def restore_tokens(db: Database, holder: str) -> None:
    db.run("UPDATE token SET spent = 0 WHERE holder = ? AND spent = ?", holder, REVOKED)
