"""A mail's words as sentences, however its program wrapped them.

A line is full if the next word would not have fitted on it. Only the break after a full line can be the program's,
and the words on both sides of it then decide.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.formats import commands
from bot.formats.commands import Command, Grammar
from bot.formats.english import courtesy, sentences
from bot.formats.names import Directory

# How wide the program must have wrapped, for a break to count as its own on ever weaker evidence.
NARROW, PHONE, USUAL = 20, 30, 55
JOINING_WORD = re.compile(r"(?:and|or|for|to|as|if|unless|but|only|when|final|ot|so|[fd]|\d{1,4}(?=\W*$))\b", re.I)
UNKNOWN_ORDER = re.compile(r"[A-Z]{4,}\b")
LIST_ITEM = re.compile(r"[-*•] |\d+[.)] ")


@dataclass(frozen=True)
class Sentence:
    gap: str  # before it: a space, one or two line breaks, and any indent
    text: str  # a break inside it stays, unless it is surely the program's
    follows_on: bool = False  # he may have typed it on the same line as the last
    may_run_on: bool = False  # it may also be the end of the sentence above


@dataclass(frozen=True)
class _Break:
    begun: str  # the sentence that stands before it
    above: str
    below: str
    width: int  # which the line above would have had with the next word, or 0 if it was not full
    grammar: Grammar
    directory: Directory

    @property
    def ends_a_sentence(self) -> bool:
        end = self.above[-20:]
        return sentences.END.match(f"{end} {self.below[:20]}", len(end)) is not None

    def command(self, text: str) -> Command | None:
        found = commands.parse_line(text, self.grammar)
        return found if found and not found.mistyped else None

    def is_courtesy(self, text: str) -> bool:
        return courtesy.is_courtesy(text) and not self.directory.players_in(text[:200])


def read(text: str, grammar: Grammar, directory: Directory, has_html: bool = False) -> Iterator[Sentence]:
    """A program that also sends HTML wraps at the usual width or not at all."""
    for paragraph in re.split(r"\n(?:[ \t]*\n)+", text):
        lines = [line.rstrip() for line in paragraph.split("\n") if line.strip()]
        if lines:
            yield from _paragraph(lines, grammar, directory, USUAL if has_html else NARROW)


def _paragraph(lines: list[str], grammar: Grammar, directory: Directory, narrowest: int) -> Iterator[Sentence]:
    widest = max((len(line) for line in lines if " " in line), default=0)
    begun = Sentence("\n\n", "")
    for above, line in pairwise(["", *lines]):
        below = line.lstrip()
        needed = len(above) + 1 + len(below.split(None, 1)[0])
        at = _Break(begun.text, above, below, needed if needed > widest else 0, grammar, directory)
        if not above:
            begun = Sentence(begun.gap + line.removesuffix(below), below)
        elif _runs_on(at):
            begun = replace(begun, text=begun.text + (f" {below}" if at.width >= USUAL else f"\n{line}"))
        else:
            yield begun
            follows_on = at.width >= NARROW and at.ends_a_sentence and not _stands_apart(at)
            may_run_on = at.width >= narrowest and _may_run_on(at)
            gap = " " if follows_on and at.width >= USUAL else f"\n{line.removesuffix(below)}"
            begun = Sentence(gap, below, follows_on, may_run_on)
        first, *more = sentences.END.split(begun.text)
        *finished, begun = replace(begun, text=first), *(Sentence(" ", text, follows_on=True) for text in more)
        yield from finished
    yield begun


def _runs_on(at: _Break) -> bool:
    """Whether the sentence goes on across the break."""
    if not at.width or at.ends_a_sentence or LIST_ITEM.match(at.below) or len(at.begun) > commands.LONGEST_LINE:
        return False
    begun, below = at.command(at.begun), at.command(sentences.END.split(at.below, 1)[0])
    if begun and begun.verb == "YES":
        begun = None if begun.words else begun
    if _splits_a_name(at) or (begun and _completes(at, begun, below)):
        return True
    if not begun and at.above.endswith(":"):
        return not below and at.below[0].islower()
    if not begun and at.begun == at.above.strip() and at.width < USUAL and at.is_courtesy(at.begun):
        return False
    if below:
        return _swallows(at, begun, below)
    if sentences.dangles(at.above):
        return not (at.above.endswith(",") and courtesy.is_pleasantry(at.below) and at.below[0].isupper())
    if begun and not (at.grammar[begun.verb].has_reason or at.grammar[begun.verb].takes_text):
        return _adds_to_a_command(at, begun)
    return not _stands_apart(at) and (at.below[0].islower() or at.width >= NARROW)


def _may_run_on(at: _Break) -> bool:
    """Whether a break that was taken for his own could as well be the program's."""
    if at.ends_a_sentence:
        return False
    is_mid_sentence = at.below[0].islower() and not at.command(at.begun)
    if at.width >= USUAL:
        return is_mid_sentence or sentences.dangles(at.above)
    # People end lines this short themselves too. Only words that are plainly whole show that he did.
    is_whole = at.is_courtesy(at.begun) or sentences.is_plainly_whole(at.begun)
    return is_mid_sentence and ("\n" in at.begun or (at.width > PHONE and not is_whole))


def _stands_apart(at: _Break) -> bool:
    """Whether the line below is a sign-off, an item of a list, or a command that the grammar lacks."""
    may_end_the_sentence = not at.ends_a_sentence and at.below.endswith((".", "?"))
    is_sign_off = courtesy.is_pleasantry(at.below) if may_end_the_sentence else True
    return bool(
        LIST_ITEM.match(at.below) or UNKNOWN_ORDER.match(at.below) or (is_sign_off and at.is_courtesy(at.below))
    )


def _adds_to_a_command(at: _Break, begun: Command) -> bool:
    """Whether words that are no command belong to one that is whole without them."""
    if (joining := JOINING_WORD.match(at.below)) and not (joining[0].istitle() and len(joining[0]) > 1):
        return True
    is_more = at.below[0].islower() and not at.below.isalpha() and not at.is_courtesy(at.below)
    return is_more and at.width >= (USUAL if begun.deliberate else NARROW)


def _completes(at: _Break, begun: Command, below: Command | None) -> bool:
    """Whether a command lacks words that the next line has, as TRADE lacks its FOR, or FOR its command."""
    syntax, last = at.grammar[begun.verb], at.above.split()[-1]
    if below and at.grammar[below.verb].fits(below.rest) and below.verb not in syntax.shape:
        return False
    if last in at.grammar and last in syntax.shape:
        return not at.grammar[last].fits("")
    return not syntax.fits(begun.rest) and syntax.fits(f"{begun.rest} {at.below}".strip())


def _swallows(at: _Break, begun: Command | None, below: Command) -> bool:
    """Whether a line that could be a command is only the rest of a sentence."""
    fits, is_lower_case = at.grammar[below.verb].fits(below.rest), at.below[0].islower()
    if not begun:
        looks_like_prose = not fits or sentences.has_ended(below.line) or sentences.dangles(below.line)
        return sentences.dangles(at.above) or (looks_like_prose and at.width >= (NARROW if is_lower_case else USUAL))
    if at.grammar[begun.verb].takes_text and at.width >= USUAL and sentences.has_ended(below.line):
        return True
    if not fits or commands.reads_as_prose(below, at.grammar):
        is_open = at.grammar[begun.verb].is_open_ended and below.verb != "YES"
        return sentences.dangles(at.above) or (is_open and at.width >= NARROW and not below.deliberate)
    return sentences.dangles(at.above, surely=True)


def _splits_a_name(at: _Break) -> bool:
    left, right = at.above.split()[-3:], at.below.split()[:3]
    if at.directory.teams_called(f"{left[-1]} {right[0]}") and left[-1].lower() != right[0].lower():
        return True
    across, *either = (set(at.directory.players_in(" ".join(words))) for words in (left + right, left, right))
    return bool(across.difference(*either))
