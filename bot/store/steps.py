"""The steps that UNDO can take back. A step is the commands of one mail, or of one call at the terminal."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from bot.store import row_log
from bot.store.database import MIGRATIONS, Database
from bot.store.row_log import Change

NEWSLETTERS_KEPT = 3  # steps from before the third-latest newsletter are forgotten
GAME_OF_ROW = {"game": "id", "play": "game"} | dict.fromkeys(
    ("result", "ruling", "penalty"), "(SELECT game FROM play AS own WHERE own.id = play)"
)


@dataclass(frozen=True)
class Entry:
    """One command of a step."""

    id: int
    number: int  # of its step
    season: int  # once it had acted
    who: str
    line: str
    changes: str  # JSON
    mails: str  # JSON: the mail that it queued has ids from the first up to, but not including, the second
    last_ruling: int  # the newest rows once it had acted. Every result has a ruling
    last_move: int
    rereads: bool  # it had a whole mail read again, which happens after the step has ended

    @cached_property
    def rows(self) -> list[Change]:
        stored = json.loads(self.changes, object_hook=lambda o: bytes.fromhex(o["$hex"]) if "$hex" in o else o)
        return [Change(*change) for change in stored]

    @property
    def is_empty(self) -> bool:
        return not self.rows and len(set(json.loads(self.mails))) == 1


@dataclass(frozen=True)
class UndoneRoll:
    player: int
    team: str
    length: int
    witness: str
    proof: str


def next_mail(db: Database) -> int:
    return int(db.value("SELECT coalesce(max(id), 0) + 1 FROM outgoing"))


def add(db: Database, number: int | None, at: datetime, changes: list[Change], mails_from: int, **more: object) -> int:
    """Add a command to that step, or else to a new one. Return the step's number."""
    number = number or int(db.value("SELECT coalesce(max(number), 0) + 1 FROM step"))
    marks = {f"last_{table}": db.value(f"SELECT coalesce(max(id), 0) FROM {table}") for table in ("ruling", "move")}
    stored = json.dumps(changes, default=lambda blob: {"$hex": blob.hex()})
    more |= {"changes": stored, "mails": json.dumps([mails_from, next_mail(db)]), **marks}
    db.insert("step", number=number, format=len(MIGRATIONS), season=db.season, at=at, **more)
    oldest = "SELECT published_at FROM newsletter ORDER BY season DESC, number DESC LIMIT 1 OFFSET ?"
    db.run(f"DELETE FROM step WHERE number < ? AND at < ({oldest})", number, NEWSLETTERS_KEPT - 1)
    return number


def standing(db: Database) -> list[Entry]:
    """Return the commands that are not undone, newest first. Rows that an older format logged cannot be put back."""
    return db.records(Entry, "SELECT * FROM step WHERE NOT undone AND format = ? ORDER BY id DESC", len(MIGRATIONS))


def mark_undone(db: Database, entry: Entry) -> None:
    db.run("UPDATE step SET undone = 1, changes = '[]' WHERE id = ?", entry.id)
    db.run(
        "UPDATE step SET last_ruling = min(last_ruling, (SELECT coalesce(max(id), 0) FROM ruling))"
    )  # ids are reused


def count_undone(db: Database) -> int:
    return int(db.value("SELECT count(*) FROM step WHERE undone"))


def games_changed(db: Database, changes: Sequence[Change]) -> set[int]:
    """Return the ids of the games whose schedule, result or ruling changed. Being published is no such change."""
    own = (c for c in changes if c.table in GAME_OF_ROW and not _is_bookkeeping(c))
    return {db.value(f"SELECT {GAME_OF_ROW[c.table]} FROM {c.table} WHERE id = ?", c.key["id"]) for c in own} - {None}


def _is_bookkeeping(change: Change) -> bool:
    return change.before is not None and change.before.keys() <= {"published", "announced", "scoring"}


def games_ruled_since(db: Database, entry: Entry) -> set[int]:
    return set(db.column("SELECT game FROM ruling JOIN play ON play.id = play WHERE ruling.id > ?", entry.last_ruling))


def revert(db: Database, entry: Entry) -> None:
    """Put the command's rows back, but remember its rolls. Nobody is made absent from a game that has been played."""
    sql = """INSERT OR IGNORE INTO undone_roll SELECT key, player, team, length, witness, proof
    FROM ruling JOIN play ON play.id = play WHERE ruling.id = ? AND status = 'standing' AND proof != ''"""
    db.executemany(sql, [(c.key["id"],) for c in entry.rows if c.table == "ruling" and c.before is None])
    since, last_move = games_ruled_since(db, entry), db.value("SELECT max(id) FROM move")
    row_log.revert(db, [c for c in entry.rows if c.table != "absence" or c.key["game"] not in since])
    opened = "(SELECT coalesce(max(number), 0) FROM newsletter WHERE season = move.season)"
    db.run(f"UPDATE move SET made_in = min(made_in, {opened}) WHERE status IN ('pending', 'offered')")
    # Mails have named the removed moves by number. An empty row keeps those numbers from being given out again.
    sql = """INSERT OR IGNORE INTO move (id, season, kind, team, status, made_in, made_at, note)
    SELECT ?, min(id), 'penalty', '', 'cancelled', 0, '', '' FROM season"""
    db.executemany(sql, [(last_move,)] if last_move else [])


def undone_roll(db: Database, key: str) -> UndoneRoll | None:
    return db.record(UndoneRoll, "SELECT * FROM undone_roll WHERE key = ?", key)


def withdraw_mail(db: Database, entry: Entry) -> list[tuple[str, str]]:
    """Withdraw the command's unsent mail, and revoke its tokens. Return the address and subject of each sent one."""
    first, end = json.loads(entry.mails)
    tokens = "SELECT token FROM outgoing WHERE id >= ? AND id < ?"
    db.run(f"UPDATE token SET spent = 1 WHERE coalesce(parent, token) IN ({tokens})", first, end)
    db.run("UPDATE outgoing SET is_undone = 1 WHERE id >= ? AND id < ?", first, end)
    # A backup is made before sending, so mail that waits in a restored league may have gone from the lost computer.
    own, gone = "outgoing >= ? AND outgoing < ?", "status IN ('sent', 'unconfirmed')"
    sql = f"""SELECT address, subject FROM delivery JOIN outgoing ON id = outgoing, backup_state WHERE {own}
    AND ({gone} OR (status != 'withdrawn' AND strftime('%s', created_at) * 1000 < restored_at)) ORDER BY id"""
    told = [(address, subject) for address, subject in db.rows(sql, first, end)]
    db.run(f"UPDATE delivery SET status = 'withdrawn' WHERE {own} AND NOT {gone}", first, end)
    return told


def recipients_from(db: Database, first_mail: int) -> list[str]:
    return db.column("SELECT DISTINCT address FROM delivery WHERE outgoing >= ? ORDER BY outgoing", first_mail)
