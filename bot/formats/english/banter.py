"""Banter, which wants no answer. It decides only whether the bot stays silent, and never whether a command acts."""

import re
from collections.abc import Collection

from bot.formats.english import courtesy
from bot.formats.english.phrases import anywhere, folded

PLEASANTRY = anywhere(rf"""
    ^{courtesy.SIGN_OFF}, lol, lmao, (?:ha ?)+, ouch, ugh, oof, argh, yikes, wow, bummer, congrat\w+, phew, woo+\w*
    ^(?:damn|darn|rats|awesome|cool|noted|understood|will do|nice|super|go \w+)$, brutal, next time, fingers crossed
    (?:good|great|nice|tough|close|fun|bad|rough|ugly|what a) (?:games?|one|luck|job|work|win|loss|break|series|night)
    well played, fair enough, oh well, thats hockey, my luck, that hurts, no (?:worries|dispute|complaints?)
    (?:youre|you are) the best, cant (?:argue|complain), not (?:him )?again
""")
WANTS_SOMETHING = anywhere(r"""
    but, however, wrong, mistake, error, incorrect, should\w*, please, need, want, (?:can|could|would) (?:you|i|we)
    id like, not(?! (?:him )?again| bad), \w*(?:does|did|is|was)nt, never, missing, fix, change, check, why, how
    address, quit\w*, leav\w+, away, late, trade, instead, vacation, holiday, hospital, computer, eject\w*, my team
""")
ASKS = anywhere(r"(?:can|could|would|will) you, please(?! find| see), i need, id like, i would like, commish\w*")
LONGEST_PLEASANTRY, MOST_IDLE_WORDS = 10, 12  # words


def is_banter(sentences: Collection[str], is_about_a_game: bool = False) -> bool:
    """Return whether the sentences need no answer. Under a ruling, a few other words may go with an "ouch"."""
    rest = [each for each in sentences if not courtesy.is_courtesy(each)]
    if any("?" in each or WANTS_SOMETHING.search(folded(each)) for each in rest):
        return False
    clauses = [folded(clause) for each in sentences for clause in re.split(r"[,;:]| - ", each)]
    pleasant = [each for each in clauses if PLEASANTRY.search(each) and len(each.split()) <= LONGEST_PLEASANTRY]
    idle = sum(len(each.split()) for each in clauses if each not in pleasant and not courtesy.is_courtesy(each))
    is_of_the_game = is_about_a_game and any(
        not re.fullmatch(rf"{courtesy.THANKS}(?: \w+)?", each) for each in pleasant
    )
    return not rest or (bool(pleasant) and idle <= (MOST_IDLE_WORDS if is_of_the_game else 1))


def asks_something(sentence: str) -> bool:
    return "?" in sentence or ASKS.search(folded(sentence)) is not None
