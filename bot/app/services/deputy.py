"""When the deputy stands in, and what he may decide and read."""

import re
from collections.abc import Collection

from bot.app.core import App
from bot.formats import english
from bot.league.model import FREE_AGENT, Game
from bot.phrases import fold
from bot.store import calendar, managers

PRIVATE_WORDS = {"code", "sign", "signing", "claim", "claims", "claimed", "claiming"}
WITHHELD = "[Words that may be private are left out.]"


def acting_deputy(app: App) -> str | None:
    """Return the deputy's address while the commissioner is away. A mail is judged by the day that it came."""
    last_day, day = calendar.away_until(app.db), (app.asked_at or app.now()).astimezone(app.settings.timezone).date()
    return app.deputy if last_day and day <= last_day else None


def is_party(app: App, teams: Collection[str]) -> bool:
    return app.deputy in app.owners(*teams)


def decides_alone(app: App, game: Game) -> bool:
    """Return whether only the deputy may decide a dispute: the commissioner played in the game, and he did not."""
    is_own_game = any(map(app.is_commissioner, app.owners(*game.teams)))
    return bool(app.deputy) and is_own_game and not is_party(app, game.teams)


def may_decide(app: App, game: Game) -> bool:
    return decides_alone(app, game) or (bool(acting_deputy(app)) and not is_party(app, game.teams))


def fit_for_him(app: App, words: str) -> str:
    """Return an owner's words for the deputy, less any sentence that could give away a lock code or a claim."""
    surnames = (fold(player.name).rpartition(" ")[2] for player in app.directory().roster(FREE_AGENT))
    private = {*PRIVATE_WORDS, *surnames, *map(fold, managers.lock_codes(app.db).values())}

    def is_private(sentence: str) -> bool:
        return not sentence or any(f" {each} " in f" {fold(sentence)} " for each in private)

    sentences = re.split(r"(?<=[.!?])\s+", english.without_lock_codes(words))
    return " ".join(WITHHELD if is_private(sentence) else sentence for sentence in sentences)
