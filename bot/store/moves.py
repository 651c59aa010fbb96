"""Claims, releases, trades and trade offers."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Literal

from bot.league.entry_draft import PickTransfer
from bot.store.database import Database

Kind = Literal["claim", "release", "trade", "duty", "return", "import", "pick"]
# An owner's trade is "offered" until the other owner answers. Once it is "agreed", a new move carries it out.
Status = Literal["pending", "done", "lost", "failed", "cancelled", "offered", "agreed"]


@dataclass(frozen=True)
class Transfer:
    player: int
    source: str
    target: str


@dataclass(frozen=True)
class Move:
    id: int
    kind: Kind
    team: str
    status: Status
    made_in: int  # the biweek that was open
    made_at: datetime
    note: str
    published: int | None
    duty_waived: bool
    ranked_with: int | None  # the first choice of the ranked claim that it belongs to
    transfers: tuple[Transfer, ...] = ()
    picks: tuple[PickTransfer, ...] = ()

    @property
    def teams(self) -> frozenset[str]:
        moved: list[Transfer | PickTransfer] = [*self.transfers, *self.picks]
        return frozenset({self.team, *(end for t in moved for end in (t.source, t.target))})

    @property
    def players(self) -> list[int]:
        return [transfer.player for transfer in self.transfers]

    @property
    def player(self) -> int:
        """The player whom any move but a trade is about."""
        return self.transfers[0].player


def add(
    db: Database, kind: Kind, team: str, transfers: Sequence[Transfer], biweek: int, now: datetime, note: str = ""
) -> int:
    move = db.insert(
        "move", season=db.season, kind=kind, team=team, status="pending", made_in=biweek, made_at=now, note=note
    )
    db.executemany(
        "INSERT INTO transfer VALUES (?, ?, ?, ?)", [(move, t.player, t.source, t.target) for t in transfers]
    )
    return move


def add_picks(db: Database, move: int, picks: Iterable[PickTransfer]) -> None:
    for pick in picks:
        db.insert("pick_transfer", move=move, **asdict(pick))


def all_moves(db: Database, season: int | None = None) -> list[Move]:
    transfers: dict[int, list[Transfer]] = {}
    for move, *values in db.rows("SELECT move, player, source, target FROM transfer ORDER BY rowid"):
        transfers.setdefault(move, []).append(Transfer(*values))
    picks: dict[int, list[PickTransfer]] = {}
    for move, *values in db.rows(
        "SELECT move, season, round, origin, source, target FROM pick_transfer ORDER BY rowid"
    ):
        picks.setdefault(move, []).append(PickTransfer(*values))
    sql = "SELECT * FROM move WHERE season = ? AND kind != 'penalty' ORDER BY id"
    bare = db.records(Move, sql, season or db.season)
    return [
        replace(move, transfers=tuple(transfers.get(move.id, ())), picks=tuple(picks.get(move.id, ()))) for move in bare
    ]


def pending(db: Database) -> list[Move]:
    return [move for move in all_moves(db) if move.status == "pending"]


def close(db: Database, move: int, status: Status, published: int | None = None, note: str | None = None) -> None:
    sql = "UPDATE move SET status = ?, published = ?, note = coalesce(?, note) WHERE id = ?"
    db.run(sql, status, published, note, move)


def rank_together(db: Database, choices: Sequence[int]) -> None:
    db.executemany("UPDATE move SET ranked_with = ? WHERE id = ?", [(choices[0], move) for move in choices])


def ranked_claims(some: Iterable[Move]) -> list[list[Move]]:
    """Return the claims among these moves, each as its choices in order."""
    claims: dict[int, list[Move]] = {}
    for move in (move for move in some if move.kind == "claim"):
        claims.setdefault(move.ranked_with or move.id, []).append(move)
    return list(claims.values())


def drop_other_choices(db: Database, won: Move) -> None:
    sql = "UPDATE move SET status = 'cancelled', note = ? WHERE ranked_with = ? AND status = 'pending'"
    db.run(sql, "A higher choice succeeded.", won.ranked_with)


def waive_duty(db: Database, move: int) -> None:
    db.run("UPDATE move SET duty_waived = 1 WHERE id = ?", move)


def add_offer(db: Database, move: int, roles: Mapping[str, int], extras: Sequence[str]) -> int:
    """Store what an offer has besides its move: its owners' role ids by team, and its free text."""
    return db.insert("offer", move=move, roles=json.dumps(roles), extras=json.dumps(list(extras)))


def of_offer(db: Database, offer: int) -> int | None:
    move: int | None = db.value("SELECT move FROM offer WHERE id = ?", offer)
    return move


def offer_has_extras(db: Database, move: int, extras: Sequence[str]) -> bool:
    """Return whether an offer has this free text. If that was never stored, any fits."""
    sql = "SELECT 1 FROM offer WHERE move = ? AND coalesce(extras = ?, 1)"
    return bool(db.value(sql, move, json.dumps(list(extras))))


def teams_given_up(db: Database, move: int) -> list[str]:
    """Return the teams whose owner has left since the offer was made, or whose appointment has been undone."""
    sql = """SELECT key FROM offer, json_each(roles)
    WHERE move = ? AND value NOT IN (SELECT role.id FROM role WHERE until IS NULL)"""
    return db.column(sql, move)
