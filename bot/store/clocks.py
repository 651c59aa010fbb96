"""Clocks that run from the delivery of a mail, such as a team's time to pick."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.store.database import Database, stamp


@dataclass(frozen=True)
class Clock:
    started_at: datetime
    addresses: str  # of those whom it runs against, separated by spaces


def start(db: Database, name: str, addresses: Sequence[str], now: datetime) -> None:
    sql = "INSERT OR REPLACE INTO clock SELECT ?, ?, ?, coalesce(max(id), 0) FROM outgoing"
    db.run(sql, name, stamp(now), " ".join(addresses))


def get(db: Database, name: str) -> Clock | None:
    return db.record(Clock, "SELECT * FROM clock WHERE name = ?", name)


def stop(db: Database, prefix: str) -> None:
    db.run("DELETE FROM clock WHERE instr(name, ?) = 1", prefix)


def hold_back(db: Database, now: datetime, token_expiry: datetime) -> None:
    """Restart each clock and token whose mail has not been delivered yet, or whose start lies in the future."""
    with_status = """EXISTS (SELECT 1 FROM delivery WHERE status = '{}' AND outgoing > after_mail
    AND instr(' ' || addresses || ' ', ' ' || address || ' '))"""
    is_over = f"{with_status.format('sent')} OR NOT {with_status.format('waiting')}"
    db.run(f"UPDATE clock SET after_mail = NULL WHERE after_mail IS NOT NULL AND ({is_over})")
    db.run("UPDATE clock SET started_at = ? WHERE after_mail IS NOT NULL OR started_at > ?", stamp(now), stamp(now))
    sql = """UPDATE token SET expires_at = ? WHERE expires_at > ? OR coalesce(parent, token) IN (
    SELECT token FROM outgoing JOIN delivery ON delivery.outgoing = outgoing.id WHERE status = 'waiting')"""
    db.run(sql, stamp(token_expiry), stamp(token_expiry))
