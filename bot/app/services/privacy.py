"""The gate that typed words pass before they are public: no address, token or lock code gets through."""

import re
from collections.abc import Sequence

from bot.app.core import App
from bot.formats import english
from bot.phrases import ADDRESS, TOKEN, fold
from bot.store import managers

PRINTER_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
MASK = "[private]"
LIKE_A_FIGURE = re.compile(r"\d{1,3}|[a-z]{1,2}", re.I)  # such as a score, a game's number or a column's heading


def public(app: App, text: str, has_figures: bool = False) -> str:
    """Make typed words fit for everyone to read."""
    return without_private_words(text, secret_codes(app, has_figures)) or (text and MASK)


def without_private_words(text: str, codes: Sequence[str]) -> str:
    """Remove these lock codes, addresses, tokens, control codes, and each sentence that speaks of a lock code."""
    return without_addresses(PRINTER_CODES.sub("", english.without_lock_codes(_masked(text, codes)))).strip("\n")


def without_addresses(text: str) -> str:
    """Remove mail addresses and tokens."""
    return ADDRESS.sub("[address]", TOKEN.sub("", text)) if "@" in text or "[" in text else text


def without_filed_codes(app: App, text: str, has_figures: bool = False) -> str:
    return _masked(text, secret_codes(app, has_figures))


def secret_codes(app: App, has_figures: bool) -> list[str]:
    """Return every lock code that was ever filed, except those that a mask would give away by its place.

    Those are the league's names and, in a boxscore or a sentence of the bot's that `has_figures`, codes like a figure.
    """
    codes = [code for code in managers.every_lock_code(app.db) if not (has_figures and LIKE_A_FIGURE.fullmatch(code))]
    teams, players = app.directory().teams, app.directory().players
    names = [*teams, *(team.name for team in teams.values()), *(player.name for player in players.values())]
    words = set(fold(" ".join(names)).split()) if codes else ()
    return [code for code in codes if fold(code) not in words]


def _masked(text: str, codes: Sequence[str]) -> str:
    """Mask each code where it is a whole word. The 12 in "game 12" is no code."""
    lowered = text.lower()
    for code in (code for code in codes if code.lower() in lowered):
        unless_a_game = "(?<!game )" if LIKE_A_FIGURE.fullmatch(code) else ""
        text = re.sub(rf"(?i){unless_a_game}(?<!\w){re.escape(code)}(?!\w)", MASK, text)
    return text
