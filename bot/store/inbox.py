"""Received mail, the items in it, and notices for the commissioner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from bot.messages.blocks import Offer, dump_offers
from bot.store import files, mail_bytes
from bot.store.database import Database

Outcome = Literal["processed", "duplicate", "waiting", "held", "refused", "ignored"]
Kind = Literal["game", "file", "export", "manager", "line sheet", "command", "card game", "note", "robot", "mail"]
NoticeKind = Literal["words", "rule", "other"]
Replies = Literal["send", "withhold", "none"]
ITEMS = "SELECT item.*, message_id, sender, subject, arrived_at FROM item JOIN mail ON mail.id = item.mail"
KEPT = "kind = 'words' AND NOT closed"
# Neither delivered in a digest, nor on its way in one.
UNTOLD = """NOT reported
AND (carrier IS NULL OR carrier NOT IN (SELECT outgoing FROM delivery WHERE status = 'waiting'))"""


@dataclass(frozen=True)
class ItemOutcome:
    """What became of one item."""

    outcome: Outcome
    reason: str
    cause: str = ""  # the same for all items that are held for one reason
    offers: Sequence[Offer] = ()  # for the commissioner, with {id} for the item's number
    fingerprint: str | None = None
    instead_of: str | None = None  # the game whose record it would replace; only ACCEPT can let it


@dataclass(frozen=True)
class Item:
    """A game, a file or a command, with the mail that brought it."""

    id: int
    mail: int
    kind: Kind
    slot: str  # finds it in its mail again
    outcome: Outcome
    reason: str
    cause: str
    offers: list[Offer]
    fingerprint: str | None
    instead_of: str | None
    trusted: bool  # the commissioner has vouched for its sender
    message_id: str | None
    sender: str
    subject: str
    arrived_at: datetime

    @property
    def is_open(self) -> bool:
        return self.outcome in ("held", "waiting")

    @property
    def is_unreadable(self) -> bool:
        """A boxscore that could not be read has no fingerprint but that of its text."""
        return self.fingerprint == self.slot


@dataclass(frozen=True)
class Notice:
    id: int
    kind: NoticeKind
    text: str
    words: str
    about: str
    offers: list[Offer]


@dataclass(frozen=True)
class StoredMail:
    id: int
    oversize: int
    replies: Replies
    in_spam: bool
    digest: str
    arrived_at: datetime
    raw: bytes = b""
    apart: dict[bytes, bytes] | None = None  # attachments that are kept out of `raw`; see `mail_bytes.join`


def add_mail(db: Database, raw: bytes, arrived_at: datetime, oversize: int, replies: Replies) -> tuple[int, bool]:
    """Its id, and whether it is new."""
    digest = files.digest_of(raw)
    rest, parts = mail_bytes.split_received(db, raw)  # even a known mail may bring a lost file back
    if known := db.value("SELECT id FROM mail WHERE digest = ?", digest):
        return known, False
    mail = db.insert("mail", digest=digest, arrived_at=arrived_at, oversize=oversize, replies=replies)
    db.insert("mail_bytes", mail=mail, raw=rest, parts=parts)
    return mail, True


def mark_as_spam(db: Database, mail_id: int) -> None:
    db.run("UPDATE mail SET in_spam = 1 WHERE id = ?", mail_id)


def mail(db: Database, mail_id: int, apart: dict[bytes, bytes] | None = None) -> StoredMail:
    """Return a mail as it came, except that an attachment whose file is lost is empty."""
    rest, parts = db.rows("SELECT raw, parts FROM mail_bytes WHERE mail = ?", mail_id)[0]
    raw, _ = mail_bytes.join(db, rest, parts, apart)
    stored = db.records(StoredMail, "SELECT * FROM mail WHERE id = ?", mail_id)[0]
    return replace(stored, raw=raw, apart=apart)


def arrived_at(db: Database, mail_id: int) -> datetime:
    return datetime.fromisoformat(db.value("SELECT arrived_at FROM mail WHERE id = ?", mail_id))


def next_to_do(db: Database) -> StoredMail | None:
    found = db.value("SELECT id FROM mail WHERE NOT done ORDER BY id LIMIT 1")
    return mail(db, found, apart={}) if found else None


def count_to_do(db: Database) -> int:
    return int(db.value("SELECT count(*) FROM mail WHERE NOT done"))


def mark_done(db: Database, mail_id: int, message_id: str | None, sender: str, subject: str) -> None:
    sql = """UPDATE mail SET done = 1, read_in = coalesce(read_in, ?), message_id = ?, sender = ?, subject = ?
    WHERE id = ?"""
    db.run(sql, db.season, message_id, sender, subject, mail_id)


def is_from_an_earlier_season(db: Database, mail_id: int) -> bool:
    """Return whether the mail was first read before this season began."""
    return bool(db.value("SELECT read_in < ? FROM mail WHERE id = ?", db.season, mail_id))


def twin(db: Database, mail_id: int, message_id: str) -> int | None:
    """Return the id of another copy of this mail that has been read already, having come by another route."""
    found: int | None = db.value("SELECT min(id) FROM mail WHERE message_id = ? AND id != ?", message_id, mail_id)
    return found


def do_again(db: Database, item: Item) -> None:
    """What the mail has done already is known by its fingerprints, and is not done twice."""
    db.run("DELETE FROM item WHERE id = ?", item.id)
    read_again(db, item.mail)


def read_again(db: Database, mail_id: int) -> None:
    db.run("UPDATE mail SET done = 0 WHERE id = ?", mail_id)


def _columns(verdict: ItemOutcome) -> dict[str, object]:
    return vars(verdict) | {"offers": dump_offers(verdict.offers)}


def add_item(db: Database, mail_id: int, kind: Kind, verdict: ItemOutcome, slot: str = "") -> int:
    return db.insert("item", mail=mail_id, kind=kind, slot=slot, **_columns(verdict))


def update_item(db: Database, item_id: int, verdict: ItemOutcome, trusted: bool = False) -> None:
    sql = """UPDATE item SET outcome = ?, reason = ?, cause = ?, offers = ?, fingerprint = coalesce(?, fingerprint),
    instead_of = ?, trusted = trusted OR ? WHERE id = ?"""
    db.run(sql, *_columns(verdict).values(), trusted, item_id)


def item(db: Database, item_id: int) -> Item | None:
    return db.record(Item, f"{ITEMS} WHERE item.id = ?", item_id)


def items(db: Database, outcome: Outcome | None = None) -> list[Item]:
    if outcome is None:
        return db.records(Item, f"{ITEMS} ORDER BY item.id")
    return db.records(Item, f"{ITEMS} WHERE outcome = ? ORDER BY item.id", outcome)


def items_of(db: Database, mail_id: int) -> list[Item]:
    return db.records(Item, f"{ITEMS} WHERE item.mail = ? ORDER BY item.id", mail_id)


def is_vouched(db: Database, mail_id: int, address: str) -> bool:
    """Return whether the mail, which came from another address, has been confirmed as this address's."""
    return bool(db.value("SELECT 1 FROM item WHERE mail = ? AND trusted AND slot = ?", mail_id, address))


def items_like(db: Database, fingerprint: str) -> list[Item]:
    return db.records(Item, f"{ITEMS} WHERE fingerprint = ? ORDER BY item.id", fingerprint)


def close_questions(db: Database, mail_id: int, outcome: Outcome, reason: str) -> None:
    """The commands of a mail that waited for an answer."""
    sql = "UPDATE item SET outcome = ?, reason = ? WHERE mail = ? AND kind = 'command' AND outcome = 'waiting'"
    db.run(sql, outcome, reason, mail_id)


def close_same_question(db: Database, sender: str, command: str) -> None:
    """Close a command that waits for this sender's yes, as he has now given it again and it is done."""
    sql = """UPDATE item SET outcome = 'processed', reason = 'Confirmed later.' WHERE outcome = 'waiting'
    AND kind = 'command' AND slot = ? COLLATE NOCASE AND (SELECT sender FROM mail WHERE id = item.mail) = ?"""
    db.run(sql, command, sender)


def unconfirmed(db: Database, now: datetime) -> list[Item]:
    """Return the commands that wait for a yes, though no token for one is live any more."""
    sql = f"""{ITEMS} WHERE outcome = 'waiting' AND kind = 'command'
    AND item.mail NOT IN (SELECT mail FROM token WHERE mail IS NOT NULL AND NOT spent AND expires_at > ?)"""
    return db.records(Item, sql, now)


def add_notice(
    db: Database, text: str, *offers: Offer, kind: NoticeKind = "other", about: str = "", words: str = ""
) -> None:
    """Add to the commissioner's next digest, which groups the notices that are `about` the same thing.

    A notice of kind "words" is about their writer's address, and is kept until it is answered or dismissed.
    """
    if not db.value(f"SELECT 1 FROM notice WHERE {UNTOLD} AND NOT closed AND text = ? AND words = ?", text, words):
        db.insert("notice", text=text, offers=dump_offers(offers), kind=kind, about=about, words=words)


def show_kept_notices(db: Database) -> list[Notice]:
    """Return people's words that are neither answered nor dismissed, and note that the commissioner is shown them."""
    db.run(f"UPDATE notice SET shown = 1 WHERE {KEPT} AND NOT shown")
    return db.records(Notice, f"SELECT * FROM notice WHERE {KEPT} ORDER BY id")


def dismiss_notice(db: Database, notice: int) -> bool:
    return db.run(f"UPDATE notice SET closed = 1 WHERE {KEPT} AND id = ?", notice) > 0


def close_answered_notices(db: Database, address: str) -> None:
    """Words that the commissioner has not been shown yet cannot have been answered."""
    db.run(f"UPDATE notice SET closed = 1 WHERE {KEPT} AND shown AND about = ?", address)


def notices(db: Database) -> list[Notice]:
    return db.records(Notice, f"SELECT * FROM notice WHERE {UNTOLD} AND NOT closed ORDER BY id")


def put_notices_in_latest_mail(db: Database) -> None:
    """They count as reported once it is delivered. If it never is, they are told again."""
    db.run(f"UPDATE notice SET carrier = (SELECT max(id) FROM outgoing) WHERE {UNTOLD}")


def carries_notices(db: Database, outgoing_id: int) -> bool:
    return bool(db.value("SELECT 1 FROM notice WHERE NOT reported AND carrier = ?", outgoing_id))
