"""Published newsletters, mailed drafts, and corrections."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import datetime

from bot.store.database import Database, stamp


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
    """The newest rows at some moment."""

    last_result: int
    last_ruling: int
    last_move: int
    last_export: int


@dataclass(frozen=True)
class Draft:
    season: int
    number: int
    digest: str
    marks: Marks
    left_out: "SinceDraft"  # arrived after it was made, though before its marks were last moved


@dataclass(frozen=True)
class SinceDraft:
    """What arrived after a draft was made, and so belongs to the newsletter after it."""

    results: frozenset[int] = frozenset()  # plays
    rulings: frozenset[int] = frozenset()  # plays
    moves: frozenset[int] = frozenset()
    exports: frozenset[int] = frozenset()

    def __or__(self, other: "SinceDraft") -> "SinceDraft":
        return SinceDraft(**{name: ids | getattr(other, name) for name, ids in vars(self).items()})


NOTHING_SINCE = SinceDraft()


def numbers(db: Database) -> list[int]:
    return db.column("SELECT number FROM newsletter WHERE season = ? ORDER BY number", db.season)


def latest(db: Database) -> Issue | None:
    return db.record(Issue, "SELECT * FROM newsletter WHERE season = ? ORDER BY number DESC", db.season)


def add(db: Database, number: int, now: datetime, deadline: datetime | None, forms: Mapping[str, str]) -> None:
    times = {"published_at": stamp(now), "deadline": deadline and stamp(deadline)}
    db.insert("newsletter", season=db.season, number=number, **times, **forms)


def all_published(db: Database) -> list[Issue]:
    return db.records(Issue, "SELECT * FROM newsletter WHERE season = ? ORDER BY number", db.season)


def marks(db: Database) -> Marks:
    tables = "result", "ruling", "move", "export"
    return Marks(*(db.value(f"SELECT coalesce(max(id), 0) FROM {table}") for table in tables))


def arrived_between(db: Database, start: Marks, end: Marks) -> SinceDraft:
    first_rows = "SELECT play FROM {} GROUP BY play HAVING min(id) > ? AND min(id) <= ?"
    return SinceDraft(
        frozenset(db.column(first_rows.format("result"), start.last_result, end.last_result)),
        frozenset(db.column(first_rows.format("ruling WHERE status != 'pending'"), start.last_ruling, end.last_ruling)),
        frozenset(range(start.last_move + 1, end.last_move + 1)),
        frozenset(range(start.last_export + 1, end.last_export + 1)),
    )


def add_draft(db: Database, number: int, digest: str) -> int:
    return db.insert("draft", season=db.season, number=number, digest=digest, **asdict(marks(db)))


def draft(db: Database, draft_id: int) -> Draft:
    row = db.rows("SELECT * FROM draft WHERE id = ?", draft_id)[0]
    seen = Marks(row["last_result"], row["last_ruling"], row["last_move"], row["last_export"])
    left_out = {name: frozenset(ids) for name, ids in json.loads(row["left_out"]).items()}
    return Draft(row["season"], row["number"], row["digest"], seen, SinceDraft(**left_out))


def amend_draft(db: Database, draft_id: int, digest: str, left_out: SinceDraft) -> None:
    sql = """UPDATE draft SET digest = ?, left_out = ?, last_result = ?, last_ruling = ?, last_move = ?, last_export = ?
    WHERE id = ?"""
    db.run(sql, digest, json.dumps(vars(left_out), default=sorted), *vars(marks(db)).values(), draft_id)


def add_correction(db: Database, text: str) -> None:
    db.insert("correction", season=db.season, text=text)


def publish_corrections(db: Database, number: int) -> list[str]:
    db.run("UPDATE correction SET published = ? WHERE season = ? AND published IS NULL", number, db.season)
    return db.column("SELECT text FROM correction WHERE season = ? AND published = ? ORDER BY id", db.season, number)
