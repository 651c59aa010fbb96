"""Counts and lists in words, words without their accents, and the patterns of a mail address and a token."""

import re
from collections.abc import Iterable

from anyascii import anyascii

MOST_LISTED = 8
ADDRESS = re.compile(r"(?<![\w.+%'=&-])[\w.+%'=&-]+@[\w-]+(?:\.[\w-]+)+")
TOKEN = re.compile(r"\[ref[\s>]*([0-9a-f]{24})\]", re.I)  # as a mail's subject and footer give it
_WORD = re.compile(r"[A-Za-z]+|[0-9]+")
_FOLDED_WORD = re.compile(r"[a-z0-9]+")


def _plain(text: str) -> str:
    return (text if text.isascii() else anyascii(text)).replace("'", "").replace("`", "")


def fold(text: str) -> str:
    """Lower-case words without accents or punctuation."""
    return " ".join(_FOLDED_WORD.findall(_plain(text).lower()))


def words_of(text: str) -> list[str]:
    """Words and numbers without accents, in their own case. An @ counts as "at"."""
    return _WORD.findall(_plain(text).replace("@", " at "))


def without_token(text: str) -> str:
    return TOKEN.sub("", text).strip()


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(items: Iterable[object]) -> str:
    *others, last = [str(item) for item in items] or ["none"]
    return f"{', '.join(others)} and {last}" if others else last


def some(items: Iterable[object]) -> str:
    """The first few that differ, and how many more there are."""
    names = list(dict.fromkeys(map(str, items)))
    return listed(names if len(names) <= MOST_LISTED else [*names[:MOST_LISTED], f"{len(names) - MOST_LISTED} more"])
