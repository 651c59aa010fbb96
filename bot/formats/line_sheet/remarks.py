"""A remark beside a row, as in "Ashby - Birch - Corvin (my best line)"."""

import re
from collections.abc import Iterator

from bot.formats.line_sheet.labels import POSITION, Line, label
from bot.formats.line_sheet.names import Roster
from bot.formats.line_sheet.shifts import ORDINAL, REPEATS, rotations_in, same_as

_IN_BRACKETS = re.compile(r"\s?[(\[]([^()\[\]]{2,})[)\]]")
_SET_OFF = re.compile(r"\s?(?:<-*|<=|--|//|\t|\s-\s|\s#\s|\.\s)\s?")
# A remark that may change who takes a shift, or where he plays, must not be skipped.
_AFFECTS_PLAY = re.compile(
    rf"(?i:\b(?:periods?|shifts?|double|point|wing|cent(?:er|re)|left|right|back-?\s?up|p[1-3]|(?:in|for)\sthe\s{ORDINAL}"
    rf"|cut\sshort|{REPEATS})\b)|\b(?:{POSITION})\b"
)
_MOST_CUTS = 12


def without_remark(line: Line, roster: Roster) -> tuple[Line, str]:
    """Split a line into its row and its remark, if the row can be read only without the remark."""
    for text, remark in _cuts(line.text, roster):
        row = label(line.number, text, line.raw)
        if _is_complete(row, roster):
            return (line, "") if _is_complete(line, roster) else (row, remark)
    return line, ""


def _cuts(text: str, roster: Roster) -> Iterator[tuple[str, str]]:
    """Yield each way to split the text into a row and a remark, the longest row first."""
    asides = [found for found in _IN_BRACKETS.finditer(text) if _is_remark(found[1], roster)][:_MOST_CUTS]
    if asides:
        kept = _IN_BRACKETS.sub(lambda found: "" if _is_remark(found[1], roster) else found[0], text)
        yield kept.strip(), "; ".join(found[1] for found in asides)
    for gap in list(_SET_OFF.finditer(text))[:_MOST_CUTS][::-1]:
        tail = text[gap.end() :]
        # Without brackets, one or two words could be a name that the roster lacks.
        if len(tail.split()) >= (1 if "<" in gap[0] else 2) and _is_prose(tail, text) and _is_remark(tail, roster):
            yield text[: gap.start()], tail


def _is_prose(tail: str, text: str) -> bool:
    return bool(re.search(r"\b[a-z]{2,}\b", tail)) and (len(tail.split()) > 2 or not text.islower())


def _is_remark(text: str, roster: Roster) -> bool:
    return bool(re.search(r"[^\W\d]{2}", text)) and not _AFFECTS_PLAY.search(text) and not roster.is_mostly_names(text)


def _is_complete(row: Line, roster: Roster) -> bool:
    if row.kind == "when" and (rotations_in(row.rest) or same_as(row.rest) is not None):
        return True
    return len(roster.players_on(row)) >= (1 if row.kind else 2)
