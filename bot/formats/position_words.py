"""Positions, by their letters or their names."""

import re

from bot.league.model import DEFENSE_POSITIONS, FORWARD_POSITIONS
from bot.phrases import fold

ORDER = ("C", "LW", "RW", "D", "LD", "RD", "G")
NAMES = {
    r"c|cent(?:er|re)(?:s|m[ae]n)?": {"C"},
    r"lws?|left ?wing(?:er)?s?": {"LW"},
    r"rws?|right ?wing(?:er)?s?": {"RW"},
    r"w|(?<!left )(?<!right )(?<!red )wing(?:er)?s?": {"LW", "RW"},
    r"f|forwards?": FORWARD_POSITIONS,
    r"ld": {"D", "LD"},
    r"rd": {"D", "RD"},
    r"d|d ?m[ae]n|defen[cs]e(?: ?m[ae]n)?|defenders?|blue ?liners?": DEFENSE_POSITIONS,
    r"g|goalies?|goaltenders?|netminders?|keepers?": {"G"},
}


def positions_in(text: str) -> set[str]:
    """The positions on a card that its words ask for."""
    words = fold(text)
    return {position for name, cards in NAMES.items() if re.search(rf"\b(?:{name})\b", words) for position in cards}
