"""The deputy, and what is his to decide."""

import re
from collections.abc import Collection
from datetime import date

from bot.app.core import App
from bot.formats import english
from bot.league.model import FREE_AGENT, Game
from bot.phrases import fold
from bot.store import calendar, managers, outbox, roles

PRIVATE_WORDS = {"code", "sign", "signing", "claim", "claims", "claimed", "claiming"}
WITHHELD = "[Words that may be private are left out.]"


def appoint(app: App, address: str | None) -> None:
    """His predecessor's tokens end with the office."""
    if app.deputy and app.deputy != address:
        outbox.spend_all(app.db, app.deputy)
    roles.replace_holders(app.db, "deputy", "", [address] if address else [], False, app.now())
    if not address:
        set_away(app, None)


def set_away(app: App, last_day: date | None) -> None:
    calendar.set_away(app.db, last_day)


def acting_deputy(app: App) -> str | None:
    """His address, while the commissioner is away."""
    last_day = calendar.away_until(app.db)
    return app.deputy if last_day and app.today() <= last_day else None


def is_party(app: App, teams: Collection[str]) -> bool:
    return app.deputy in app.owners(*teams)


def decides_alone(app: App, game: Game) -> bool:
    """A dispute in the commissioner's own game, unless the deputy played in it too."""
    is_own_game = any(map(app.is_commissioner, app.owners(*game.teams)))
    return bool(app.deputy) and is_own_game and not is_party(app, game.teams)


def may_decide(app: App, game: Game) -> bool:
    return decides_alone(app, game) or (bool(acting_deputy(app)) and not is_party(app, game.teams))


def fit_for_him(app: App, words: str) -> str:
    """An owner's words, without any sentence that could give away a lock code or a claim."""
    surnames = (fold(player.name).rpartition(" ")[2] for player in app.directory().roster(FREE_AGENT))
    private = {*PRIVATE_WORDS, *surnames, *map(fold, managers.lock_codes(app.db).values())}

    def is_private(sentence: str) -> bool:
        return not sentence or any(f" {each} " in f" {fold(sentence)} " for each in private)

    sentences = re.split(r"(?<=[.!?])\s+", english.without_lock_codes(words))
    return " ".join(WITHHELD if is_private(sentence) else sentence for sentence in sentences)
