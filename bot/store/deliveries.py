"""How far each composed mail has got on its way to each address."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from bot.store.database import Database
from bot.store.outbox import Kind
from bot.store.roles import Role

# "unconfirmed" is mail that the server was sent whole, and never answered for.
Status = Literal["waiting", "sent", "failed", "unconfirmed"]
IS_PERSONAL = "(token IS NOT NULL OR outgoing.kind IN ('answer', 'card game'))"


@dataclass
class Waiting:
    outgoing: int
    without_files: bool
    tries: int
    unanswered: int
    error: str  # the last
    bounces: int
    bounced_at: datetime | None
    addresses: list[str] = field(default_factory=list)


def waiting(db: Database) -> list[Waiting]:
    """Return the mail that waits, oldest first. Recipients who are to get the same form of a mail share an entry."""
    sql = """SELECT address, bounced_at, outgoing, without_files, tries, unanswered, error, bounces FROM delivery
    WHERE status = 'waiting' ORDER BY outgoing"""
    found: dict[tuple[int, int], Waiting] = {}
    for address, bounced_at, outgoing, without_files, tries, unanswered, error, bounces in db.rows(sql):
        when = bounced_at and datetime.fromisoformat(bounced_at)
        mail = Waiting(outgoing, bool(without_files), tries, unanswered, error, bounces, when)
        found.setdefault((outgoing, without_files), mail).addresses.append(address)
    return list(found.values())


def forward_from_former_holders(db: Database) -> None:
    """Withdraw waiting mail whose recipient has lost the role in which it was addressed to him.

    His successors get the mail instead, unless it is personal.
    """
    sql = f"""SELECT outgoing.id, delivery.address, role, {IS_PERSONAL}
    FROM delivery JOIN outgoing ON outgoing.id = outgoing
    WHERE status = 'waiting' AND role IS NOT NULL AND role NOT IN (SELECT id FROM role WHERE until IS NULL)
    AND (token IS NOT NULL OR address NOT IN (SELECT address FROM role WHERE until IS NULL))"""
    to_successors = """INSERT OR IGNORE INTO delivery (outgoing, address, status, role)
    SELECT ?, successor.address, 'waiting', successor.id FROM role JOIN role AS successor USING (kind, team)
    WHERE role.id = ? AND successor.until IS NULL"""
    for outgoing, address, role, is_personal in db.rows(sql):
        db.run("UPDATE delivery SET status = 'withdrawn' WHERE outgoing = ? AND address = ?", outgoing, address)
        if not is_personal:
            db.run(to_successors, outgoing, role)


def hand_back(db: Database, undone: Role) -> None:
    """Queue the mail of a role whose appointment has been undone for those who hold it now."""
    sql = f"""INSERT INTO delivery (outgoing, address, status, role)
    SELECT outgoing.id, holder.address, 'waiting', holder.id FROM delivery JOIN outgoing ON outgoing.id = outgoing
    JOIN role AS holder ON (holder.kind, holder.team) = (?, ?) AND until IS NULL
    WHERE role = ? AND NOT is_undone AND NOT {IS_PERSONAL}
    ON CONFLICT (outgoing, address) DO UPDATE SET status = 'waiting' WHERE status = 'withdrawn'"""
    db.run(sql, undone.kind, undone.team, undone.id)
    db.run("UPDATE delivery SET status = 'withdrawn' WHERE status = 'waiting' AND role = ?", undone.id)


def withdraw(db: Database, kind: Kind) -> None:
    """Give up the waiting mail of one kind."""
    sql = """UPDATE delivery SET status = 'withdrawn'
    WHERE status = 'waiting' AND (SELECT kind FROM outgoing WHERE id = delivery.outgoing) = ?"""
    db.run(sql, kind)


def still_to_reach(db: Database, kind: Kind) -> set[str]:
    sql = "SELECT address FROM delivery JOIN outgoing ON id = delivery.outgoing WHERE status = 'waiting' AND kind = ?"
    return set(db.column(sql, kind))


def mark(db: Database, mail: Waiting, address: str, status: Status, error: str, now: datetime) -> None:
    sql = """UPDATE delivery SET status = ?, error = ?, sent_at = ?, tries = ?, unanswered = ?, without_files = ?
    WHERE outgoing = ? AND address = ?"""
    sent_at = now if status == "sent" else None
    db.run(sql, status, error, sent_at, mail.tries, mail.unanswered, mail.without_files, mail.outgoing, address)
    if status == "sent":
        db.run("UPDATE notice SET reported = 1 WHERE NOT reported AND carrier = ?", mail.outgoing)


def sent_in_the_last_day(db: Database, now: datetime) -> int:
    """Count the recipients, leaving out mail that a wrong clock has dated in the future."""
    sql = "SELECT count(*) FROM delivery WHERE status = 'sent' AND sent_at > ? AND sent_at <= ?"
    return int(db.value(sql, now - timedelta(1), now + timedelta(minutes=5)))


def divert(db: Database, address: str) -> None:
    """Send all waiting mail to this one address instead."""
    sql = "UPDATE OR REPLACE delivery SET address = ?, role = NULL WHERE status = 'waiting' AND address != ?"
    db.run(sql, address, address)
