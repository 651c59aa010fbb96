"""A season's entry draft: its picks, and the teams' private lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.league.entry_draft import PickTransfer
from bot.store.database import Database

State = Literal["awaited", "running", "ended"]


@dataclass(frozen=True)
class EntryDraft:
    state: State
    late_until: int | None  # the newsletter before which a team that was passed over may still pick


@dataclass(frozen=True)
class Pick:
    number: int  # through the whole draft
    round: int
    origin: str
    team: str  # the team that made it. Until then, `services.picks.board` gives its holder
    player: int | None
    passed: bool
    published: int | None


def entry_draft(db: Database) -> EntryDraft | None:
    return db.record(EntryDraft, "SELECT * FROM entry_draft WHERE season = ?", db.season)


def set_state(db: Database, state: State, late_until: int | None = None) -> None:
    sql = """INSERT INTO entry_draft VALUES (?, ?, ?)
    ON CONFLICT (season) DO UPDATE SET state = excluded.state, late_until = excluded.late_until"""
    db.run(sql, db.season, state, late_until)


def lay_out(db: Database, rounds: int, order: Sequence[str]) -> None:
    for table in ("pick", "pick_list"):
        db.run(f"DELETE FROM {table} WHERE season = ?", db.season)
    for index, team in enumerate(list(order) * rounds):
        db.insert("pick", season=db.season, number=index + 1, round=index // len(order) + 1, origin=team, team=team)


def all_picks(db: Database) -> list[Pick]:
    return db.records(Pick, "SELECT * FROM pick WHERE season = ? ORDER BY number", db.season)


def _change(db: Database, pick: Pick, changes: str, *values: object) -> None:
    db.run(f"UPDATE pick SET {changes} WHERE season = ? AND number = ?", *values, db.season, pick.number)


def mark_passed(db: Database, pick: Pick) -> None:
    _change(db, pick, "passed = 1")


def make(db: Database, pick: Pick, player: int) -> None:
    _change(db, pick, "team = ?, player = ?, passed = 0", pick.team, player)


def publish(db: Database, number: int) -> None:
    sql = "UPDATE pick SET published = ? WHERE season = ? AND player IS NOT NULL AND published IS NULL"
    db.run(sql, number, db.season)


def transfers(db: Database, before: int | None = None) -> list[PickTransfer]:
    """Return the picks of every published or waiting trade in any season, oldest first, or of those before a move."""
    sql = """SELECT pick_transfer.* FROM pick_transfer JOIN move ON move.id = move
    WHERE status = 'done' OR (status = 'pending' AND move < coalesce(?, move + 1)) ORDER BY move"""
    return db.records(PickTransfer, sql, before)


def wish_list(db: Database, team: str, from_mail: int | None = None) -> list[int]:
    sql = "SELECT player FROM pick_list WHERE season = ? AND team = ? AND (? IS NULL OR mail = ?) ORDER BY id"
    return db.column(sql, db.season, team, from_mail, from_mail)


def save_wish_list(db: Database, team: str, players: Sequence[int], mail: int | None = None) -> None:
    db.run("DELETE FROM pick_list WHERE season = ? AND team = ?", db.season, team)
    for player in players:
        db.insert("pick_list", season=db.season, team=team, player=player, mail=mail)
