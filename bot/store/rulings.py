"""Rulings with their revisions, and the injury chart."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Literal

from bot.league.chart import Chart, Column
from bot.store.database import Database

Status = Literal["pending", "standing", "disputed", "upheld", "overruled"]
NEWEST = """SELECT ruling.* FROM ruling JOIN play ON play.id = ruling.play JOIN game ON game.id = play.game
WHERE season = ? AND voided IS NULL AND ruling.id = (SELECT max(id) FROM ruling AS other WHERE other.play = play.id)"""


@dataclass(frozen=True)
class Ruling:
    play: int
    status: Status
    author: str
    made_at: datetime
    player: int | None = None
    team: str | None = None
    length: int | None = None
    reason: str = ""
    witness: str = ""
    proof: str = ""  # the dice block or, while the roll waits for a witness, its frozen inputs
    waits_until: datetime | None = None
    published: int | None = None


def add(db: Database, ruling: Ruling) -> None:
    db.insert("ruling", **vars(ruling) | {"published": None})


def revisions(db: Database, play: int) -> list[Ruling]:
    return db.records(Ruling, "SELECT * FROM ruling WHERE play = ? ORDER BY id", play)


def current(db: Database, play: int) -> Ruling | None:
    return next(reversed(revisions(db, play)), None)


def all_current(db: Database) -> dict[int, Ruling]:
    return {ruling.play: ruling for ruling in db.records(Ruling, NEWEST, db.season)}


def with_status(db: Database, status: Status) -> list[Ruling]:
    return db.records(Ruling, NEWEST + " AND status = ? ORDER BY ruling.id", db.season, status)


def first_published(db: Database) -> dict[int, int]:
    return db.mapping("SELECT play, min(published) FROM ruling WHERE published GROUP BY play")


def publish(db: Database, play: int, number: int) -> None:
    db.run("UPDATE ruling SET published = ? WHERE play = ? AND published IS NULL", number, play)


def save_chart(db: Database, chart: Chart) -> None:
    db.insert("chart", columns=json.dumps(asdict(chart)["columns"]))


def columns_from(stored: list[dict[str, Any]]) -> tuple[Column, ...]:
    return tuple(Column(c["lowest"], c["highest"], tuple((a, b) for a, b in c["rows"])) for c in stored)


def chart(db: Database) -> Chart | None:
    stored = db.value("SELECT columns FROM chart ORDER BY id DESC")
    return Chart(columns_from(json.loads(stored))) if stored else None
