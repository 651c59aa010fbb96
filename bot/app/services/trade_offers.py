"""Trades that one owner has confirmed and the other has not yet answered."""

from collections.abc import Collection, Sequence

from bot.app import wording
from bot.app.core import App
from bot.app.services import clocks
from bot.store import moves, offers, roles
from bot.store.moves import Move


def make(app: App, move: int, proposer: str, asked: str, extras: Sequence[str]) -> int:
    """Turn a move into one team's offer to another, and return the offer's number. The caller then mails it."""
    moves.close(app.db, move, "offered")
    clocks.start(app, f"offer {move}", app.owners(asked))
    owners = {team: role.id for team in (proposer, asked) for role in roles.held(app.db, "owner", team)[:1]}
    return offers.add(app.db, move, owners, extras)


def involving(app: App, teams: Collection[str]) -> list[Move]:
    return [move for move in moves.all_moves(app.db) if move.status == "offered" and not move.teams.isdisjoint(teams)]


def obstacle(app: App, offer: Move) -> str | None:
    """An offer is between two people, so it ends when either of them gives up his team."""
    left = offers.teams_given_up(app.db, offer.id)
    return f"{wording.place(app.directory(), left[0])} has a new owner." if left else None
