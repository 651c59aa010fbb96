"""The lines with which a mail program introduces another mail. Each is known by its shape, in any language.

divider        -------- Ursprüngliche Nachricht --------
header block   Van: Ann <ann@example.org> / Verzonden: 13 oktober 2003 21:14 / Aan: ...
attribution    Dne 13. 10. 2003 v 21:14 Ann <ann@example.org> napsal(a):
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.patterns import lazy_pattern
from bot.phrases import ADDRESS

LONGEST = 400
CLOCK = lazy_pattern(r"\d[:h]\d\d(?!\d)|\d\.\d\d(?![\d.])")
DATE = lazy_pattern(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[./-]\d\d?[./-]\d\d")
MAY_BE_ONE = lazy_pattern(r"[:：@]|--|——")

DIVIDER = lazy_pattern(r"(?<![-—])[-—]{2,} ?([^\W\d_](?:[^-—]|-(?!-)){3,200}?) ?(?:[-—]{2,}|$)")
SAYS_MAIL = lazy_pattern(
    r"origin|forward|urspr|oorspr|messag|mensa[gj]|nachricht|bericht|medd|melding|viesti|wiadom|správa|zpráva|сообщ"
    r"|邮件|メッセージ",
    re.I,
)
SAYS_FORWARD = lazy_pattern(r"begin forwarded message|début du message (?:réexpédié|transféré)", re.I)

LABEL = lazy_pattern(r"\*?([^\W\d_][^\d:：@,!?*]{0,24})\*? ?[:：]")
SAYS_FROM = lazy_pattern(r"(?:from|de|von|van|da|od|fra|från|от)\s*", re.I)
SAYS_HEADER = lazy_pattern(r"(?:sent|date|to|subject|envoyé|à|objet|gesendet|an|datum|para|aan)\s*", re.I)

SAYS_WROTE = lazy_pattern(
    r"\b(?:wrote|writes|a écrit|schrieb|escribió|escreveu|skrev|scritto|schreef|geschreven|kirjoitti|napisał|napsal)\b"
    r"|пишет|написал|写道",
    re.I,
)
BRACKETED_ADDRESS = lazy_pattern(r"[<\[(] ?[^\s<>@]{1,80}@[^\s<>]{3,80} ?[>\])]")
PERSONAL = lazy_pattern(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|[Hh]ere|[Pp]lease|is|are|this|that|it|him)\b")
DATE_FIRST = lazy_pattern(r"\W*(?:\S+ ){0,5}\S*\d")
GLUED_ON = lazy_pattern(r"(?<=[\w.!])(?=-{0,5} ?(?:On|Le|Am|El|Op|Em|Den) (?:\w{2,9}\.?,? ){0,2}\d)")


@dataclass(frozen=True)
class Heading:
    start: int  # its lines are lines[start:end]
    end: int
    sure: bool  # a pasted report could not look so
    before: str = ""  # the writer's own words, where the heading is joined to them


def at(lines: Sequence[str], index: int) -> Heading | None:
    """Return the heading that this line belongs to, if any. It may start on an earlier line."""
    line = lines[index].strip()[:LONGEST]
    if not MAY_BE_ONE.search(line):
        return None
    return _divider(lines, index, line) or _header_block(lines, index, line) or _attribution(lines, index, line)


def _is_dated(text: str) -> bool:
    return bool(CLOCK.search(text) and DATE.search(text))


def _divider(lines: Sequence[str], index: int, line: str) -> Heading | None:
    if SAYS_FORWARD.match(line):
        return Heading(index, index + 1, sure=True)
    found = DIVIDER.search(line)
    if not found:
        return None
    title, before = found[1], line[: found.start()]
    is_closed, is_long = found[0].endswith(("--", "——")), found[0].startswith("----")
    if before and not (is_closed and is_long):
        return None
    below = f"{line[found.start() :]} {' '.join(later[:LONGEST] for later in lines[index + 1 : index + 4])}"
    says_mail = SAYS_MAIL.search(title) and len(title.split()) <= 6
    if (says_mail and (is_closed or is_long)) or (is_closed and ADDRESS.search(below)):
        return Heading(index, index + 1, True, before)
    is_title = 2 <= len(title.split()) <= 4 and not title.isupper() and not re.search(r"\d", title)
    if is_long and ((is_closed and is_title) or _is_dated(title)):
        return Heading(index, index + 1, False, before)
    return None


def _header_block(lines: Sequence[str], index: int, line: str) -> Heading | None:
    first = LABEL.match(line)
    if not first or len(first[1].split()) > 3:
        return None
    has_address, says_from = ADDRESS.search(line), SAYS_FROM.fullmatch(first[1])
    below = "".join(lines[index + 1 : index + 2]).strip()[:LONGEST]
    if not (has_address or says_from or _is_dated(below)):
        return None
    start = index
    while (
        start > max(0, index - 3)
        and (label := LABEL.match(lines[start - 1].strip()))
        and SAYS_HEADER.fullmatch(label[1])
    ):
        start -= 1  # Hotmail puts the date or the subject first
    fields = _fields(lines[start : index + 10])
    others = [text for _, text in fields if not text.startswith(line)]
    has_known_header = any(SAYS_HEADER.fullmatch(label) for label, _ in fields)
    if (says_from and (has_address or has_known_header)) or (has_address and any(map(_is_dated, others))):
        return Heading(start, index + 1, sure=True)
    if len(fields) < 3 or first[1].isupper():
        return None
    # A command such as "Sign: Gus Ashby" may stand right above a block, so only the date may follow a bare name.
    is_one = any(map(ADDRESS.search, others)) if has_address else LABEL.match(below) and not ADDRESS.search(below)
    return Heading(start, index + 1, sure=False) if is_one and (has_address or _is_dated(below)) else None


def _fields(lines: Sequence[str]) -> list[tuple[str, str]]:
    """Return the label and the whole text of each header at the top of these lines. A long one may be wrapped."""
    fields: list[tuple[str, str]] = []
    strays = 0
    for line in filter(None, (each.strip()[:LONGEST] for each in lines)):
        label = LABEL.match(line)
        strays = 0 if label else strays + 1
        if strays > 2 or line.startswith(">"):
            break
        if label:
            fields.append((label[1], line))
        else:
            fields[-1] = fields[-1][0], f"{fields[-1][1]} {line}"
    return fields


def _attribution(lines: Sequence[str], index: int, line: str) -> Heading | None:
    if line.startswith(">>>") and line.endswith(">>>"):
        return Heading(index, index + 1, sure=True)
    has_colon = line.rstrip("* ").endswith((":", "："))
    if not (has_colon or "@" in line):
        return None
    start = _wrapped_from(lines, index, line)
    whole, before = " ".join([*(earlier.strip()[:LONGEST] for earlier in lines[start:index]), line]), ""
    if (glued := GLUED_ON.search(whole)) and SAYS_WROTE.search(whole, glued.start()):
        before, whole = whole[: glued.start()], whole[glued.start() :].lstrip("- ")
    below = next((each.strip() for each in lines[index + 1 : index + 3] if each.strip()), "")
    sure = _with_colon(whole, below) if has_colon else _without_colon(whole, below)
    return None if sure is None else Heading(start, index + 1, sure, before)


def _with_colon(text: str, below: str) -> bool | None:
    """Return True for a sure attribution, False for a likely one, and None for other text."""
    address, says_wrote, is_personal = BRACKETED_ADDRESS.search(text), SAYS_WROTE.search(text), PERSONAL.search(text)
    is_short = len(text.split()) <= 5
    if address or (says_wrote and (is_short or ADDRESS.search(text) or re.search(r"\d", text))):
        return not is_personal or bool(address and says_wrote)
    is_a_name_above_a_quote = (
        is_short and below.startswith(">") and " " in text and (text[:2].istitle() or " bot " in text)
    )
    return False if not is_personal and (ADDRESS.search(text) or _is_dated(text) or is_a_name_above_a_quote) else None


def _without_colon(text: str, below: str) -> bool | None:
    """Judge a line with no final colon, as `_with_colon` does. A wrapped ">" can look like the quote's own."""
    address = BRACKETED_ADDRESS.search(f"{text}>" if below.startswith(">") else text)
    if not address or not DATE.search(text, 0, address.start()) or PERSONAL.search(text[:30]):
        return None
    ends_below = len(below) < 40 and below.endswith(":") and not below.startswith(">")
    return True if re.match(r"(?: \S+){0,3} ?:|>?$", text[address.end() :]) and not ends_below else None


def _wrapped_from(lines: Sequence[str], index: int, line: str) -> int:
    """Return the first line of an attribution. A wrapped one starts on the nearest line above with a date."""
    if DATE.search(line) and DATE_FIRST.match(line) and line[0].isupper() and len(line) > 30:
        return index
    for start in range(index - 1, max(-1, index - 4), -1):
        earlier = lines[start].strip()[:LONGEST]
        if not earlier or earlier.startswith(">"):
            break
        if DATE.search(earlier) and DATE_FIRST.match(earlier):
            return start
    return index
