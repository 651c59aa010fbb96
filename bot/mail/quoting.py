"""Telling what a person has just written from what he quotes or forwards."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from bot.mail import quote_headings
from bot.mail.quote_headings import Heading

QUOTE_MARKS = re.compile(r"^(?:[ \t]*>)+ ?", re.M)
FORWARD = re.compile(r"^[ \t]*(?:-{2,} *(?:forwarded message|message transf)|begin forwarded message)", re.I | re.M)
WORD = re.compile(r"[^\W_]+")
FINISHED = tuple('.!?])"”')
OPENING_LETTERS = 24
LONGEST_COMPARED = 200
NARROWEST = 20


def unquoted(text: str) -> str:
    return QUOTE_MARKS.sub("", text)


def new_text(text: str) -> str:
    """Remove only what is surely a quote, so that nothing pasted is ever cut."""
    return _joined(_unquoted_lines(_without_spill(text.splitlines(), ""), only_sure=True))


def own_text(text: str, answered: str = "") -> str:
    """Remove anything that has the shape of a quote, or repeats the answered mail."""
    lines = _without_spill(above(text, answered).splitlines(), answered)
    return _joined(_unquoted_lines(lines, only_sure=False))


def encloses_a_mail(text: str) -> bool:
    """Return whether the text holds another mail's heading, with that mail unmarked below it."""
    lines = text.splitlines()
    headings = (quote_headings.at(lines, index) for index in range(len(lines)) if not _is_marked(lines[index]))
    return any(heading and heading.sure and not _marks_follow(lines, heading) for heading in headings)


def _joined(lines: list[str]) -> str:
    return "\n".join(lines).rstrip(" \n_").strip("\n")


def _is_marked(line: str) -> bool:
    return line.lstrip().startswith(">") and not line.rstrip().endswith(">>>")  # GroupWise's heading has both


def _marks_follow(lines: Sequence[str], heading: Heading) -> bool:
    return _is_marked(next((line for line in lines[heading.end : heading.end + 5] if line.strip()), ""))


def _unquoted_lines(lines: list[str], only_sure: bool) -> list[str]:
    """Keep text above, below or between lines marked with ">". An unmarked quote runs to the end of the mail."""
    kept: list[str] = []
    for index, line in enumerate(lines):
        if _is_marked(line):
            if kept and kept[-1] and not only_sure:
                kept.append("")  # what stands above and below a quote is not one sentence
            continue
        heading = quote_headings.at(lines, index)
        if not heading or (only_sure and not heading.sure):
            kept.append(line)
            continue
        del kept[max(0, len(kept) - (index - heading.start)) :]
        kept.append(heading.before)
        if not _marks_follow(lines, heading):
            break
    return kept


def _letters(text: str) -> str:
    return "".join(WORD.findall(text.lower()))


def _without_spill(lines: list[str], answered: str) -> list[str]:
    """Drop the unmarked ends of quoted lines, which a program leaves if it wraps a quote after marking it."""
    marked = [len(line.rstrip()) for line in lines if _is_marked(line)]
    if not marked:
        return lines
    width, known = max(NARROWEST, *marked), _letters(answered)
    word_ends = set(accumulate(map(len, WORD.findall(answered.lower()))))

    def is_full(upper: str, line: str) -> bool:
        return bool(line.strip()) and not _is_marked(line) and len(upper.rstrip()) + 1 + len(line.split()[0]) > width

    is_rewrapped = len(marked) > 1 and any(
        _is_marked(upper) and is_full(upper, line) and not upper.rstrip().endswith(FINISHED)
        for upper, line in pairwise(lines)
    )

    def spills(upper: str, line: str) -> bool:
        end, start = _letters(upper[-LONGEST_COMPARED:]), _letters(line[:LONGEST_COMPARED])
        if end and end in known:
            # A long word may be broken anywhere, but his "No" is not the start of the bot's "Nothing".
            at = known.find(end + start)
            return at >= 0 and (at + len(end + start) in word_ends or len(line) >= NARROWEST or not start.isalpha())
        return is_rewrapped and is_full(upper, line)

    kept, quoted = [], ""
    for line in lines:
        if quoted and line.strip() and not _is_marked(line) and spills(quoted, line):
            quoted = line
        else:
            quoted = line if _is_marked(line) else ""
            kept.append(line)
    return kept


def repeats(text: str, words: str) -> bool:
    """Return whether the text holds these words, however they are wrapped or marked."""
    return _letters(words) in _letters(text)


def above(text: str, answered: str) -> str:
    """Cut the text where the answered mail starts, even if no mark or heading shows the place."""
    opening = _letters(answered[:LONGEST_COMPARED])[:OPENING_LETTERS]
    if not opening:
        return text
    lines = text.split("\n")
    letters = [_letters(line[:LONGEST_COMPARED]) for line in lines]
    for index, first in enumerate(letters):
        if first and not _is_marked(lines[index]) and "".join(letters[index : index + 10]).startswith(opening):
            return _joined(lines[:index])
    return text


def unflowed(text: str, delete_space: bool) -> str:
    """Join the lines that a format=flowed sender wrapped."""
    paragraphs: list[tuple[str, list[str]]] = []
    continues = False
    for line in text.splitlines():
        words = line.lstrip(">")
        marks, words = line[: len(line) - len(words)], words.removeprefix(" ")
        if not (continues and words and paragraphs[-1][0] == marks):
            paragraphs.append((marks, []))
        continues = words.endswith(" ") and words != "-- "
        paragraphs[-1][1].append(words[:-1] if continues and delete_space else words)
    return "\n".join((marks and marks + " ") + "".join(pieces) for marks, pieces in paragraphs)
