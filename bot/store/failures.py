"""Deliveries that have failed: recording a bounce, and queueing again what the commissioner has been told of."""

from dataclasses import dataclass
from datetime import datetime

from bot.store.database import Database

DELIVERIES = """SELECT outgoing, address, subject, status, error, bounces, is_undone,
outgoing.without_files IS NOT NULL AND NOT delivery.without_files AS has_files
FROM delivery JOIN outgoing ON outgoing.id = outgoing"""


@dataclass(frozen=True)
class Delivery:
    outgoing: int
    address: str
    subject: str
    status: str
    error: str
    bounces: int
    is_undone: bool
    has_files: bool


def by_message_id(db: Database, message_id: str) -> list[Delivery]:
    return db.records(Delivery, f"{DELIVERIES} WHERE message_id = ?", message_id)


def latest_to(db: Database, address: str, subjects: list[str]) -> Delivery | None:
    """Return the latest delivery to the address whose subject is, or ends, one of these."""
    sql = f"{DELIVERIES} WHERE address = ? AND instr(?, subject || char(10)) ORDER BY outgoing DESC"
    return db.record(Delivery, sql, address, "\n".join([*subjects, ""]))


def mark_bounced(db: Database, delivery: Delivery, reason: str, retry: bool, drop_files: bool, now: datetime) -> None:
    """Mark the mail as undelivered, and any notices that it carried as unreported."""
    sql = """UPDATE delivery SET status = ?, error = ?, sent_at = NULL, bounces = bounces + 1, bounced_at = ?,
    without_files = without_files OR ? WHERE outgoing = ? AND address = ?"""
    db.run(sql, "waiting" if retry else "failed", reason, now, drop_files, delivery.outgoing, delivery.address)
    db.run("UPDATE notice SET reported = 0 WHERE carrier = ?", delivery.outgoing)


def link_to_notice(db: Database, outgoing: int, address: str, text: str) -> None:
    sql = """UPDATE delivery SET notice = (SELECT max(id) FROM notice WHERE NOT reported AND text = ?)
    WHERE outgoing = ? AND address = ?"""
    db.run(sql, text, outgoing, address)


def named_in(db: Database, digest: int | None) -> list[Delivery]:
    """Return the failures that a digest named. For None, return those that wait for the next digest."""
    sql = f"""{DELIVERIES} JOIN notice ON notice.id = notice
    WHERE status IN ('failed', 'unconfirmed') AND carrier IS ? ORDER BY outgoing"""
    return db.records(Delivery, sql, digest)


def latest(db: Database, since: datetime) -> list[Delivery]:
    """Return the failures in the latest digest since then that named any, or else those that wait for a digest."""
    sql = """SELECT max(carrier) FROM delivery JOIN notice ON notice.id = notice JOIN outgoing ON outgoing.id = carrier
    WHERE created_at > ?"""
    return named_in(db, db.value(sql, since)) or named_in(db, None)


def withheld(db: Database, since: datetime) -> list[Delivery]:
    """Return the replies that a restore has kept back since then."""
    sql = f"{DELIVERIES} WHERE status = 'withheld' AND created_at > ? ORDER BY outgoing"
    return db.records(Delivery, sql, since)


def still_waiting(db: Database, composed_by: datetime) -> list[Delivery]:
    sql = f"{DELIVERIES} WHERE status = 'waiting' AND created_at <= ? ORDER BY outgoing"
    return db.records(Delivery, sql, composed_by)


def queue_again(db: Database, deliveries: list[Delivery]) -> None:
    sql = """UPDATE delivery SET status = 'waiting', tries = 0, unanswered = 0, without_files = 0, bounces = 0
    WHERE outgoing = ? AND address = ?"""
    db.executemany(sql, [(delivery.outgoing, delivery.address) for delivery in deliveries])
