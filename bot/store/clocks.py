"""Clocks that run from the delivery of a mail, such as a team's time to pick."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.store.database import Database


@dataclass(frozen=True)
class Clock:
    started_at: datetime
    addresses: str  # of those whom it runs against, separated by spaces


def start(db: Database, name: str, addresses: Sequence[str], now: datetime) -> None:
    sql = "INSERT OR REPLACE INTO clock SELECT ?, ?, ?, coalesce(max(id), 0) FROM outgoing"
    db.run(sql, name, now, " ".join(addresses))


def get(db: Database, name: str) -> Clock | None:
    return db.record(Clock, "SELECT * FROM clock WHERE name = ?", name)


def stop(db: Database, prefix: str) -> None:
    db.run("DELETE FROM clock WHERE instr(name, ?) = 1", prefix)


def hold_back(db: Database, now: datetime, token_expiry: datetime) -> None:
    """Restart each clock and token whose mail has not been delivered yet, or whose start lies in the future."""
    first_mail = """SELECT 1 FROM delivery AS own WHERE outgoing > after_mail
    AND instr(' ' || addresses || ' ', ' ' || address || ' ')
    AND outgoing = (SELECT min(outgoing) FROM delivery WHERE outgoing > after_mail AND address = own.address)"""
    # Only trouble with the bot's own account makes a mail bounce more than twice.
    sql = f"""UPDATE clock SET started_at = ? WHERE started_at > ?
    OR (EXISTS ({first_mail} AND (status = 'waiting' OR (status = 'failed' AND bounces > 2)))
    AND NOT EXISTS ({first_mail} AND status = 'sent'))"""
    db.run(sql, now, now)
    sql = """UPDATE token SET expires_at = ? WHERE expires_at > ? OR coalesce(parent, token) IN (
    SELECT token FROM outgoing JOIN delivery ON delivery.outgoing = outgoing.id WHERE status = 'waiting')"""
    db.run(sql, token_expiry, token_expiry)
