"""Making typed words fit for everyone to read."""

import re

from bot.app import outgoing
from bot.formats import english

MAIL_ADDRESS = re.compile(r"(?<![\w.+%'-])[\w.+%'-]+@[\w-]+(?:\.[\w-]+)+")
PRINTER_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def without_addresses(text: str) -> str:
    """Or tokens."""
    return MAIL_ADDRESS.sub("[address]", outgoing.TOKEN.sub("", text)) if "@" in text or "[" in text else text


def without_private_words(text: str) -> str:
    """Owners type into boxscore files, and the commissioner may paste anything into a reason."""
    return without_addresses(PRINTER_CODES.sub("", english.without_lock_codes(text))).strip("\n")
