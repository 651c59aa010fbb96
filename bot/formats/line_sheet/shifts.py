"""Reading when somebody plays: periods, a rotation of lines, a player's own shifts, "same as period 1"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.league.line_sheet import OVERTIME, PERIODS, SHIFTS_A_PERIOD
from bot.patterns import lazy_pattern

ORDINAL = r"(?:1st|2nd|3rd|4th|5th|first|second|third|fourth|fifth)"
_PERIOD_NUMBER = r"(?:[1-4]|one|two|three)"
_AND = r"\s?(?:-|to|,\sand|,|and|&|\+|/)\s?"
PERIOD = (
    r"(?:all(?:\s(?:3|three))?|every|each)\speriods?|(?:all|whole|entire|full)\sgame|overtime|ot"
    r"|(?:first|last)\s(?:two|2)\speriods|(?:last|final)\speriod"
    rf"|periods\s?[1-4](?:{_AND}[1-4]){{1,2}}|p[1-4](?:{_AND}p[1-4]|[-&][1-4](?![-\d])){{0,2}}"
    rf"|(?:period|per\.?|pd\.?)\s?#?{_PERIOD_NUMBER}(?:(?:-|\s(?:and|&)\s)(?:period\s)?[1-4](?![-\d]))?"
    rf"|{ORDINAL}(?:{_AND}{ORDINAL}){{0,2}}\s(?:periods?|per|pd)"
)
FORWARDS = r"forward\slines?(?!\s?\d\s?:)|forwards?|fwds?|lines|line(?=\s(?:rotation|order))|offen[sc]e(?!\s\d:)|f"
DEFENSE = (
    r"(?:defen[sc]e|defensive|d)[\s-]pair(?:ing)?s|defen[sc]emen|defen[sc]e|def|d-?men|blue\s?line"
    r"|pair(?:ing)?s|pair(?=\s(?:rotation|order))|d"
)
REPEATS = r"repeat(?:ed|ing|s)?|roll(?:ing|ed)?|rotate|etc|and\sso\son|throughout|over\sand\sover"

_NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_NUMBER_WORDS |= {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_SIDE = lazy_pattern(
    rf"\b(?:(?P<F>{FORWARDS})|{DEFENSE})\s?:|\b(?:(?P<word>forwards|fwds?|lines)|defen[sc]e|def|pairs)\b", re.I
)
_TURN = r"[LFDP]?\d|[A-H]"
_BOTH = lazy_pattern(r"[LF]?(\d)(?:[/+-]?([A-H])|[/+-]?[DP](\d)|[/+-](\d))")
_SAME = lazy_pattern(
    r"\(?(?:the\s)?(?:(?:same|repeat|ditto|identical|copy|see|like|as|unchanged|no\schanges?)\b|[\"=])"
    r"(?:\s?\b(?:as|to|of|in|for|the|again|above|before|thing|lines|rotation|shifts)\b)*"
    rf"\s?(?P<period>{PERIOD}|{ORDINAL}|[1-3])?[.)]*",
    re.IGNORECASE,
)
_WHEN = lazy_pattern(
    rf"(?:^|(?<=[\s:=,(]))(?:(?>(?:{PERIOD}|{ORDINAL}|shifts?|\d\d?|and|in|of|on|plays|takes)\b|[\s,;:/&().-]))+$",
    re.IGNORECASE,
)


class Rotation(NamedTuple):
    side: str  # F, D, or empty where it does not say
    keys: tuple[str, ...]  # the line or pair of each shift


class Taken(NamedTuple):
    period: int  # 0 where it does not say
    number: int


def numbers_in(text: str) -> list[int]:
    found = re.findall("|".join([r"\d", *_NUMBER_WORDS]), text.lower())
    return [_NUMBER_WORDS.get(word) or int(word) for word in found]


def periods_in(text: str) -> tuple[int, ...]:
    """Return the periods in a text that `PERIOD` matches."""
    text = text.lower()
    if text.startswith(("all", "every", "each")) or text.endswith("game"):
        return PERIODS
    if re.match(r"(?:first|last)\s(?:two|2)\s", text):
        return PERIODS[:2] if text.startswith("first") else PERIODS[1:]
    if text.startswith(("last", "final")):
        return PERIODS[-1:]
    numbers = numbers_in(text) or [OVERTIME]
    if re.search("-|to", text):
        return tuple(range(min(numbers), max(numbers) + 1))
    return tuple(dict.fromkeys(numbers))


def same_as(text: str) -> int | None:
    """Return the period in "same as period 1"; 0 for a bare "same"; None for anything else."""
    if not (found := _SAME.fullmatch(text)):
        return None
    return periods_in(found["period"])[0] if found["period"] else 0


def rotations_in(text: str) -> list[Rotation]:
    """Read "1 2 3 1", "F1-F2", "ABCABCABCA", "1A 2B 3C" and "F: 1 2 3 D: A B C". Empty for anything else."""
    text = re.sub(rf"(?i)\b(?:(?:and|then)\s)?(?:{REPEATS}|the)\b|\band\b(?=\s[a-z]{{3}})|[().\u2026]", " ", text)
    text = re.sub(r"(?<=\d)([\s,;/]+D)(?=\s+\w(?:\W*\w){7})", r"\1:", text)  # after figures, a D is no pair's letter
    marks = list(_SIDE.finditer(text))
    sides = ["", *("F" if mark["F"] or mark["word"] else "D" for mark in marks)]
    starts, ends = [0, *(mark.end() for mark in marks)], [*(mark.start() for mark in marks), len(text)]
    parts = [text[start:end].upper().strip(" \t,;:/-") for start, end in zip(starts, ends, strict=True)]
    found = [_rotations(side, part) for side, part in zip(sides, parts, strict=True) if part]
    return [rotation for rotations in found for rotation in rotations] if all(found) else []


def longest_rotation(text: str) -> int:
    return max((len(rotation.keys) for rotation in rotations_in(text)), default=0)


def _rotations(side: str, text: str) -> list[Rotation]:
    both = [_BOTH.fullmatch(word) for word in re.split(r"[\s,;]+(?:-\s)?", text)]
    if len(both) > 1 and all(both):
        keys = [[key for key in found.groups() if key] for found in both if found]
        return [Rotation("F", tuple(key[0] for key in keys)), Rotation("D", tuple(key[1] for key in keys))]
    words = re.split(r"[\s,;/>-]+", text)
    if all(re.fullmatch(_TURN, word) for word in words):
        if all(re.fullmatch(r"[DP]\d", word) for word in words):
            side = side or "D"
        return [Rotation(side, tuple(word[-1] for word in words))]
    # Words such as "bad" and "face" are spelt with the pairs' letters, so those must start at A, B.
    if all(re.fullmatch(r"\d+|[A-H]+", word) for word in words) and re.match(r"\d|AB|[A-D]{10}", text):
        return [Rotation(side, tuple("".join(words)))]
    return []


def split_off_shifts(text: str) -> tuple[str, tuple[Taken, ...]]:
    """Split "Sundin: 1, 5, 9" into the name and the shifts. The text comes back whole if it ends in none."""
    found = _WHEN.search(text[-200:])
    if found and re.search(r"(?i)\d[\s,/&-]+(?:and\s)?\d|shifts?\W+\d|^\W*:\W*\d|(?<=p\d)\W+\d", found[0]):
        who = text[: len(text) - len(found[0])]
        if taken := shifts_in(found[0]):
            return who.rstrip(" \t:=,(-"), taken
    return text, ()


def shifts_in(text: str) -> tuple[Taken, ...]:
    """Read "1, 5, 9", "1 5 9 / 2 6 / 1 4 8" and "P1: 1, 5 P2: 3". Empty if the numbers make no sense as shifts."""
    parts = re.split(rf"(?i)\b({PERIOD}|{ORDINAL})\b", text)
    named, lists = parts[1::2], parts[::2]
    if not named:
        return _without_periods(text)
    # The periods stand either before their shifts, or after them as in "1, 5, 9 in every period".
    before, after = (bool(re.search(r"\d", part)) for part in (lists[0], lists[-1]))
    numbers = [_figures(part) for part in (lists[:-1] if before else lists[1:])]
    if (before and after) or not all(_is_a_period(some) for some in numbers):
        return ()
    return tuple(
        Taken(period, n) for name, some in zip(named, numbers, strict=True) for period in periods_in(name) for n in some
    )


def _without_periods(text: str) -> tuple[Taken, ...]:
    numbers = _figures(text)
    groups = [_figures(part) for part in re.split(r"[/;\t]", text) if re.search(r"\d", part)]
    if len(groups) != len(PERIODS) or len(numbers) == len(PERIODS):
        groups = []
        for number in numbers:
            if not groups or number <= groups[-1][-1]:
                groups.append([])
            groups[-1].append(number)
    if len(groups) == len(PERIODS) and all(map(_is_a_period, groups)):
        return tuple(Taken(period, n) for period, some in zip(PERIODS, groups, strict=True) for n in some)
    if len(groups) != 1 or numbers[0] < 1 or numbers[-1] > len(PERIODS) * SHIFTS_A_PERIOD:
        return ()
    if numbers[-1] <= SHIFTS_A_PERIOD:
        return tuple(Taken(0, number) for number in numbers)
    return tuple(counted_through(number) for number in numbers) if len(numbers) > 3 else ()


def counted_through(number: int) -> Taken:
    """Convert a shift that is counted through the whole game: 11 is the first of period 2."""
    return Taken((number - 1) // SHIFTS_A_PERIOD + 1, (number - 1) % SHIFTS_A_PERIOD + 1)


def _figures(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]+", text)]


def _is_a_period(numbers: Sequence[int]) -> bool:
    return list(numbers) == sorted(set(numbers)) and all(1 <= number <= SHIFTS_A_PERIOD for number in numbers)
