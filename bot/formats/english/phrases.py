"""Lists of phrases as patterns. They are matched against folded text: lower case, with no accents or punctuation."""

import re

from bot.phrases import fold

LONGEST_SENTENCE = 600


def folded(sentence: str) -> str:
    return fold(sentence[:LONGEST_SENTENCE])


def one_of(phrases: str) -> str:
    """A pattern for any of these, which are patterns themselves, parted by ", " or by line breaks."""
    return "(?:" + re.sub(r", |\n *", "|", phrases.strip()) + ")"


def anywhere(phrases: str) -> re.Pattern[str]:
    """Finds one of them as whole words."""
    return re.compile(rf"\b{one_of(phrases)}\b")
