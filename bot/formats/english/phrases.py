"""Lists of phrases as patterns. They are matched against folded text: lower case, with no accents or punctuation."""

import re

from bot.patterns import lazy_pattern
from bot.phrases import fold

LONGEST_SENTENCE = 1000


def folded(sentence: str) -> str:
    return fold(sentence[:LONGEST_SENTENCE])


def one_of(phrases: str) -> str:
    """Return a pattern for any of the phrases, which are patterns themselves, separated by ", " or line breaks."""
    return "(?:" + re.sub(r"(?:, |\n)\s*", "|", phrases.strip()) + ")"


def anywhere(phrases: str) -> re.Pattern[str]:
    """Return a pattern that finds any of the phrases as whole words."""
    return lazy_pattern(rf"\b{one_of(phrases)}\b")


def nothing_but(phrases: str) -> re.Pattern[str]:
    """Return a pattern that fully matches a short run of the phrases, or no words at all."""
    return lazy_pattern(rf"(?=.{{0,150}}$) *(?:{one_of(phrases)}\b *){{0,12}}")
