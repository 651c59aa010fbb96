"""Mail that the server has listed, but has not handed over."""

from dataclasses import dataclass

from bot.store.database import Database


@dataclass(frozen=True)
class SetAside:
    folder: str
    uid: int
    name: str  # by which a person can find it
    tries: int
    error: str


def every(db: Database) -> list[SetAside]:
    """Return the least tried mail first, so that none can keep another from its turn."""
    return db.records(SetAside, "SELECT * FROM set_aside ORDER BY tries, uid")


def put(db: Database, mail: SetAside) -> None:
    db.run("INSERT OR REPLACE INTO set_aside VALUES (?, ?, ?, ?, ?)", *vars(mail).values())


def drop(db: Database, folder: str, uid: int) -> None:
    db.run("DELETE FROM set_aside WHERE folder = ? AND uid = ?", folder, uid)


def drop_all(db: Database, folder: str) -> None:
    db.run("DELETE FROM set_aside WHERE folder = ?", folder)
