"""Each biweek's deadline, and how long the commissioner is away."""

from dataclasses import dataclass
from datetime import date

from bot.store.database import Database


@dataclass(frozen=True)
class Deadline:
    first_deadline: date | None = None  # the config's, when the biweek opened
    regular: date | None = None  # as it was when the biweek opened
    moved: date | None = None


def deadline(db: Database, biweek: int) -> Deadline:
    sql = "SELECT first_deadline, regular, moved FROM deadline WHERE season = ? AND biweek = ?"
    return db.record(Deadline, sql, db.season, biweek) or Deadline()


def save_deadline(db: Database, biweek: int, **days: date | None) -> None:
    db.run("INSERT OR IGNORE INTO deadline (season, biweek) VALUES (?, ?)", db.season, biweek)
    for column, day in days.items():
        sql = f"UPDATE deadline SET {column} = ? WHERE season = ? AND biweek = ?"
        db.run(sql, day, db.season, biweek)


def away_until(db: Database) -> date | None:
    last_day = db.value("SELECT last_day FROM away")
    return date.fromisoformat(last_day) if last_day else None


def set_away(db: Database, last_day: date | None) -> None:
    db.run("DELETE FROM away")
    if last_day:
        db.insert("away", last_day=last_day)
