"""Published newsletters, mailed drafts, and corrections."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from datetime import datetime

from bot.store.database import Database


@dataclass(frozen=True)
class Issue:
    """A newsletter as it was published."""

    number: int
    published_at: datetime
    deadline: datetime | None  # the one that it met
    text: str
    markdown: str
    html: str


@dataclass(frozen=True)
class Marks:
    """The ids of the newest rows at some moment."""

    last_result: int
    last_ruling: int
    last_move: int
    last_export: int


@dataclass(frozen=True)
class SinceDraft:
    """What arrived after a draft was made, and so belongs to the newsletter after it."""

    results: frozenset[int] = frozenset()  # plays
    rulings: frozenset[int] = frozenset()  # plays
    moves: frozenset[int] = frozenset()
    exports: frozenset[int] = frozenset()


NOTHING_SINCE = SinceDraft()


@dataclass(frozen=True)
class Draft:
    season: int
    number: int
    digest: str
    since: SinceDraft


def numbers(db: Database) -> list[int]:
    return db.column("SELECT number FROM newsletter WHERE season = ? ORDER BY number", db.season)


def latest(db: Database) -> Issue | None:
    return db.record(Issue, "SELECT * FROM newsletter WHERE season = ? ORDER BY number DESC", db.season)


def add(db: Database, number: int, now: datetime, deadline: datetime | None, forms: Mapping[str, str]) -> None:
    db.insert("newsletter", season=db.season, number=number, published_at=now, deadline=deadline, **forms)


def all_published(db: Database) -> list[Issue]:
    return db.records(Issue, "SELECT * FROM newsletter WHERE season = ? ORDER BY number", db.season)


def marks(db: Database) -> Marks:
    tables = "result", "ruling", "move", "export"
    return Marks(*(db.value(f"SELECT coalesce(max(id), 0) FROM {table}") for table in tables))


def add_draft(db: Database, number: int, digest: str) -> int:
    return db.insert("draft", season=db.season, number=number, digest=digest, **asdict(marks(db)))


def draft(db: Database, draft_id: int) -> Draft:
    """Return a draft, with all that has arrived since it was first made."""
    row, now = db.rows("SELECT * FROM draft WHERE id = ?", draft_id)[0], marks(db)
    first_rows = "SELECT play FROM {} GROUP BY play HAVING min(id) > ?"
    since_marks: dict[str, Iterable[int]] = {
        "results": db.column(first_rows.format("result"), row["last_result"]),
        "rulings": db.column(first_rows.format("ruling WHERE status != 'pending'"), row["last_ruling"]),
        "moves": range(row["last_move"] + 1, now.last_move + 1),
        "exports": range(row["last_export"] + 1, now.last_export + 1),
    }
    left_out = json.loads(row["left_out"])  # arrived before `amend_draft` last moved the marks
    since = SinceDraft(**{name: frozenset([*ids, *left_out.get(name, ())]) for name, ids in since_marks.items()})
    return Draft(row["season"], row["number"], row["digest"], since)


def amend_draft(db: Database, draft_id: int, digest: str, left_out: SinceDraft) -> None:
    sql = """UPDATE draft SET digest = ?, left_out = ?, last_result = ?, last_ruling = ?, last_move = ?, last_export = ?
    WHERE id = ?"""
    db.run(sql, digest, json.dumps(vars(left_out), default=sorted), *vars(marks(db)).values(), draft_id)


def add_correction(db: Database, text: str) -> None:
    db.insert("correction", season=db.season, text=text)


def publish_corrections(db: Database, number: int) -> list[str]:
    db.run("UPDATE correction SET published = ? WHERE season = ? AND published IS NULL", number, db.season)
    return db.column("SELECT text FROM correction WHERE season = ? AND published = ? ORDER BY id", db.season, number)
