"""The words for positions, in a sentence, a table's heading or a boxscore."""

import re

from bot.league.model import DEFENSE_POSITIONS, FORWARD_POSITIONS
from bot.phrases import fold

ORDER = ("C", "LW", "RW", "D", "LD", "RD", "G")
WORDS = {
    "C": r"cent(?:er|re)(?:s|m[ae]n)?",
    "LW": r"left ?wing(?:er)?s?",
    "RW": r"right ?wing(?:er)?s?",
    "LD": r"left defen[cs]e(?:m[ae]n)?",
    "RD": r"right defen[cs]e(?:m[ae]n)?",
    "D": r"defen[cs]e(?: ?m[ae]n)?|d ?m[ae]n|defenders?|blue ?liners?",
    "F": r"forwards?",
    "W": r"(?<!red )wing(?:er)?s?",
    "G": r"goal(?:ies?|tenders?|tending)|netminders?|keepers?",
}
# The positions on a card that each code asks for, where that is more than itself.
CARDS = {"F": FORWARD_POSITIONS, "W": {"LW", "RW"}, "D": DEFENSE_POSITIONS, "LD": {"D", "LD"}, "RD": {"D", "RD"}}
IN_WORDS = f"(?:{'|'.join(WORDS.values())})"
ANY_POSITION = f"(?:{IN_WORDS}|[lr]ws?|[lr]d|[cdfwg])"


def position_in_words(text: str) -> str:
    """Return the code of the position that the whole text spells out, or an empty string."""
    words = re.sub(r"^goal$", "goalie", fold(text))
    return next((code for code, pattern in WORDS.items() if re.fullmatch(pattern, words)), "")


def positions_in(text: str) -> set[str]:
    """Return the positions on a card that a sentence asks for."""
    named = re.findall(rf"\b{ANY_POSITION}\b", fold(text))
    codes = (position_in_words(words) or words[:2].upper() for words in named)
    return {position for code in codes for position in CARDS.get(code, {code})}
