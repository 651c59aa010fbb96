"""The gate that typed words pass before they are public: no address, token or lock code gets through."""

import re

from bot.app import outgoing
from bot.app.core import App
from bot.formats import english
from bot.phrases import ADDRESS, fold
from bot.store import managers

PRINTER_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
MASK = "[private]"
SHORTEST_CODE = 4  # a shorter one cannot be told from a game's number or a word


def public(app: App, text: str) -> str:
    """Make a typed reason fit for everyone to read."""
    return without_private_words(without_filed_codes(app, text)) or (text and MASK)


def without_private_words(text: str) -> str:
    """Remove addresses, tokens, control codes, and each sentence that speaks of a lock code."""
    return without_addresses(PRINTER_CODES.sub("", english.without_lock_codes(text))).strip("\n")


def without_addresses(text: str) -> str:
    """Remove mail addresses and tokens."""
    return ADDRESS.sub("[address]", outgoing.TOKEN.sub("", text)) if "@" in text or "[" in text else text


def without_filed_codes(app: App, text: str) -> str:
    """Mask every lock code that was ever filed, unless it is a name in the league: masking that would reveal it."""
    lowered, directory = text.lower(), app.directory()
    for code in managers.every_lock_code(app.db):
        if len(code) >= SHORTEST_CODE and code.lower() in lowered:
            names = [team.name for team in directory.teams.values()] + [p.name for p in directory.players.values()]
            if not any(fold(code) in fold(name).split() for name in names):
                text = re.sub(rf"(?i)(?<!\w){re.escape(code)}(?!\w)", MASK, text)
    return text
