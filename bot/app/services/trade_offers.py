"""Trades that one owner has confirmed and the other has not."""

from collections.abc import Collection
from datetime import timedelta

from bot.app.core import App
from bot.app.services import briefings
from bot.phrases import plural
from bot.store import moves
from bot.store.moves import Move


def involving(app: App, teams: Collection[str]) -> list[Move]:
    return [offer for offer in _offers(app) if not (_has_lapsed(app, offer) or offer.teams.isdisjoint(teams))]


def close_lapsed(app: App) -> None:
    """Tells both owners, since one of them was promised an answer."""
    for offer in _offers(app):
        if _has_lapsed(app, offer):
            moves.close(app.db, offer.id, "cancelled")
            if app.first_time(f"lapse of the offer of {offer.made_at}: {offer.note}"):
                wait = plural(app.settings.token_days, "day")
                news = f"This offer had no answer in {wait}, so it is off: {offer.note} Either owner may make it again."
                briefings.tell(app, offer.teams, "A trade offer has lapsed", news)


def _offers(app: App) -> list[Move]:
    return [move for move in moves.all_moves(app.db) if move.status == "offered"]


def _has_lapsed(app: App, offer: Move) -> bool:
    """It does so with the token that would accept it."""
    return offer.made_at <= app.now() - timedelta(app.settings.token_days)
