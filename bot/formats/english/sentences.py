"""A mail's words as sentences, however its program wrapped them.

A wrong break is cheap: the other half of the sentence is then more than courtesy, so nothing acts without a yes.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bot.formats import commands
from bot.formats.commands import Grammar
from bot.formats.english import courtesy
from bot.formats.names import Directory
from bot.patterns import lazy_pattern

# An initial or an abbreviation ends no sentence, and overtime belongs to the score before it.
END = lazy_pattern(
    r"(?<=[.!?…])(?<!\b[A-Z]\.)(?<!\b(?:St|Jr|Sr|Mr|Dr|vs)\.)(?<!\b[ei]\.[ge]\.)(?<!Ste\.)(?<!^\d\.)\s+(?![OS][TO]\W*$)"
)
ENDED = lazy_pattern(r"""[.!?…:]["”')\]*]*$""")
NEVER_LAST = lazy_pattern(
    r"[,&=+]$|\b(?i:an?|the|my|your|our|their|and|or|but|because|if|unless|until|than|plus|to|of|not|never|don.?t|i|we)$"
)
SELDOM_LAST = lazy_pattern(
    r"\b(?:his|so|when|as|that|then|for|FOR|in|on|at|by|with|from|before|after|no|\w+n['’]t|you|he|they|will|would"
    r"|should|could|can|might|must|is|are|was|were|be|have|has|had|just|also|only|still|send|say|said|type|reply|sign|claim|up)$"
)
JOINING_WORD = lazy_pattern(r"(?:and|or|OR|for|to|if|unless|but|OT|SO)\b")
LIST_ITEM = lazy_pattern(r"[-*•] |\d+[.)] ")
USUAL_WIDTH = 55  # mail programs wrap no narrower, but for a few phones


class Sentence(NamedTuple):
    gap: str  # before it: a space, one or two line breaks, and any indent
    text: str  # with the line breaks that the writer may have typed


def split(text: str) -> list[str]:
    """Split text into sentences, taking every line break inside a paragraph for a space."""
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n[ \t]*\n", text))
    return [sentence for paragraph in paragraphs for sentence in END.split(paragraph) if sentence]


def has_ended(line: str) -> bool:
    return ENDED.search(line[-10:]) is not None


def seems_unfinished(line: str) -> bool:
    return bool(NEVER_LAST.search(line[-20:]) or SELDOM_LAST.search(line[-20:]))


def unwrap(text: str, grammar: Grammar, directory: Directory) -> Iterator[Sentence]:
    """Split text into sentences, keeping each line break that the writer seems to have typed."""
    for paragraph in re.split(r"\n(?:[ \t]*\n)+", text):
        lines = [line.rstrip() for line in paragraph.split("\n") if line.strip()]
        widest = max((len(line) for line in lines if " " in line), default=0)
        gap, begun = "\n\n", ""
        for above, line in pairwise(["", *lines]):
            below = line.lstrip()
            needed = len(above) + 1 + len(below.split()[0])
            width = needed if needed > widest else 0  # a line on which the next word would have fitted is not wrapped
            if not above:
                gap, begun = gap + line.removesuffix(below), below
            elif _runs_on(" ".join(begun.split()), below, width, grammar, directory):
                begun += f" {below}" if width >= USUAL_WIDTH else f"\n{line}"
            else:
                yield Sentence(gap, begun)
                gap, begun = "\n" + line.removesuffix(below), below
            *finished, begun = END.split(begun)
            for sentence in finished:
                yield Sentence(gap, sentence)
                gap = " "
        if begun:
            yield Sentence(gap, begun)


def _runs_on(begun: str, below: str, width: int, grammar: Grammar, directory: Directory) -> bool:
    """Return whether a sentence goes on in the line below. `width` is what its line would have needed, if full."""
    end, start = begun[-20:], END.split(below, maxsplit=1)[0]
    if END.match(f"{end} {below[:20]}", len(end)) or LIST_ITEM.match(below) or len(begun) > commands.LONGEST_LINE:
        return False
    if _splits_a_name(begun, below, directory):
        return True
    if courtesy.is_courtesy(begun) or (courtesy.is_courtesy(start) and not NEVER_LAST.search(end.rstrip(","))):
        return False
    first, second = (commands.parse_line(each, grammar) for each in (begun, start))
    first = first if first and not first.mistyped else None
    is_whole = second and not second.mistyped and grammar[second.verb].fits(second.rest)
    if first and not grammar[first.verb].fits(first.rest):
        joined = commands.parse_line(f"{begun} {start}", grammar)
        if joined and grammar[joined.verb].fits(joined.rest) and (joined.team or not is_whole):
            return True
    if second and is_whole and (second.deliberate or not commands.reads_as_prose(second, grammar)):
        return NEVER_LAST.search(end.rstrip(",")) is not None
    if seems_unfinished(end) or JOINING_WORD.match(below):
        return True
    if first and not grammar[first.verb].is_open_ended:
        return False
    return (
        not begun.endswith(":")
        and width > 0
        and (below[0].islower() or width >= USUAL_WIDTH and not below[:4].isupper())
    )


def _splits_a_name(above: str, below: str, directory: Directory) -> bool:
    left, right = above.split()[-3:], below.split()[:3]
    if directory.teams_called(f"{left[-1]} {right[0]}") and left[-1].lower() != right[0].lower():
        return True
    across, *either = (set(directory.players_in(" ".join(words))) for words in (left + right, left, right))
    return bool(across.difference(*either))
