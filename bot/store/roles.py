"""Who holds which role, since when, and who held it before."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from bot.store.database import Database

Kind = Literal["owner", "deputy", "commissioner"]


@dataclass(frozen=True)
class Role:
    """One address's term in one role."""

    id: int
    kind: Kind
    team: str  # empty unless the kind is "owner"
    address: str
    imported: bool  # a teams file gave the address, not a command
    since: datetime
    until: datetime | None


def current(db: Database) -> list[Role]:
    """Return the roles that are held now, each team's first address first."""
    return db.records(Role, "SELECT * FROM role WHERE until IS NULL ORDER BY position, id")


def held(db: Database, kind: Kind, team: str = "") -> list[Role]:
    sql = "SELECT * FROM role WHERE kind = ? AND team = ? AND until IS NULL ORDER BY position, id"
    return db.records(Role, sql, kind, team)


def holders(db: Database, kind: Kind, team: str = "") -> list[str]:
    return [role.address for role in held(db, kind, team)]


def former_holders(db: Database, kind: Kind, team: str = "") -> set[str]:
    everyone = db.column("SELECT address FROM role WHERE kind = ? AND team = ?", kind, team)
    return set(everyone) - set(holders(db, kind, team))


def teams_left_since(db: Database, address: str, moment: datetime) -> list[str]:
    return db.column("SELECT team FROM role WHERE address = ? AND until > ?", address, moment)


def replace_holders(
    db: Database, kind: Kind, team: str, addresses: Sequence[str], imported: bool, now: datetime
) -> None:
    """Give the role to exactly these addresses. One that holds it already keeps its term."""
    terms = {role.address: role.id for role in held(db, kind, team)}
    for address in terms.keys() - addresses:
        db.run("UPDATE role SET until = ? WHERE id = ?", now, terms[address])
    for position, address in enumerate(addresses):
        values = {"kind": kind, "team": team, "address": address, "imported": imported, "since": now}
        db.run("UPDATE role SET position = ? WHERE id = ?", position, terms.get(address) or db.insert("role", **values))
