"""Recognising the label of each line of a line sheet, without the rosters."""

import csv
import re
from dataclasses import dataclass, replace

from bot.formats.line_sheet import shifts
from bot.formats.line_sheet.shifts import DEFENSE, FORWARDS, ORDINAL, PERIOD, REPEATS, Taken
from bot.patterns import lazy_pattern

MAX_LINES = 2000
MAX_LINE_LENGTH = 1000
LONGEST_CSV, MOST_CSV_ROWS = 100_000, 1000  # no line sheet is near these

POSITION = r"LW|RW|LD|RD|C|W|F|D"
_KEY = r"[\s-]?#?(?P<key>\d|(?<=\s)(?:one|two|three|four|five|[a-h](?=\s?[:(,)=]|\s-|\t|$)))"
_NTH = rf"(?P<nth>{ORDINAL}|top)"
_NICKNAME = r"(?:scoring|checking|energy|grind|shut-?down|kid)"
_UNITS = {
    "PP": r"pp|power[\s-]?play",
    "SH": r"sh|pk|short[\s-]?handed|penalty[\s-]?kill(?:ing|ers)?",
    "4-on-4": r"(?:4|four)[\s-]?(?:on|v|vs|x)[\s-]?(?:4|four)",
    "3-on-3": r"(?:3|three)[\s-]?(?:on|v|vs|x)[\s-]?(?:3|three)",
}
_COLUMN_TITLE = rf"(?>(?:shifts?|players?|names?|pos|position|{FORWARDS}|{DEFENSE}|line|pair|unit)\b)"
# The first that fits wins.
_LABELS = [
    (kind, lazy_pattern(rf"(?:{pattern})(?![^\W_])", re.IGNORECASE))
    for kind, pattern in (
        ("heading", rf"{_COLUMN_TITLE}(?:[\s,]+{_COLUMN_TITLE})+$"),
        ("heading", r"(?:(?:line|pair)\s?\d\s?){3,}$"),
        (
            "line",
            rf"(?:(?:forward\s|fwd\s)?line|l|f){_KEY}|line\s(?P<letter>[a-e])(?=\s)|(?:{_NTH}|{_NICKNAME})\s(?:forward\s)?line"
            r"|(?P<before>[a-e])[\s-]line(?=\s?:)",
        ),
        (
            "pair",
            rf"(?:(?:defen[sc]e\s|def\s|d[\s-])?pair(?:ing)?|defen[sc]e|def|d|p(?=\d)){_KEY}|(?:pair\s|(?-i:D(?=[A-D]\b)))(?P<letter>[a-e])(?=[\s:])"
            rf"|(?:{_NTH}|{_NICKNAME})\s(?:(?:d\s|defen[sc]e\s)?pair(?:ing)?|d)|(?P<before>[a-e])[\s-]pair(?=\s?:)",
        ),
        *((kind, rf"(?:{_NTH}\s)?(?:{names})(?:\s?(?:units?|lines?))?(?:{_KEY})?") for kind, names in _UNITS.items()),
        ("shot order", r"(?:any[\s-]player\s)?(?:shot|shooting)\sorder|shooters"),
        (
            "goalies",
            r"(?:starting\s|back-?up\s)?(?:goalies?|goaltenders?|goaltending|netminders?)|starter|back-?up"
            r"|in\s(?:goal|nets?)|(?:g[12]?|bu|goal|net)(?=[:\s,]|$)",
        ),
        ("unruled", r"(?:shoot-?out(?:\sorder)?|extra\sattackers?|captains?|pull(?:ed)?\s(?:the\s)?goalie)(?=:)"),
        ("extras", r"extras?(?:\s(?:skaters?|forwards?|[fd]))?|spares?|(?:also\s)?dressed|7th\sd(?:efen[sc]eman)?"),
        ("scratches", r"(?:healthy\s)?scratch(?:es|ed)?|(?:out|injured|sitting(?:\sout)?|not\sdressed|bench)(?=:)"),
        (
            "heading",
            r"(?:(?:even[\s-]strength|5[\s-]?(?:on|v)[\s-]?5|es|ev)(?:\s(?:lines|shifts))?|special\s(?:teams|units)"
            r"|player\sorder|units|shifts?(?:\s(?:by|per)\splayer)?|line[\s-]?up)(?=:?$)",
        ),
        ("row", rf"(?:shift\s?|unit\s?|#)?(?P<key>\d\d?)|(?P<letter>[a-e](?=[:)]))|{_NTH}(?:\sunit)?(?=\s?[:\t-])"),
    )
]
# One word of a heading such as "Forward rotation, all periods".
_SHIFT_HEADING = lazy_pattern(
    rf"[\s,:(/-]*(?:(?P<periods>{PERIOD})|(?P<F>{FORWARDS})|(?P<D>{DEFENSE})|(?P<rotation>rotations?|roll|rotate)"
    r"|shifts?|order|pattern|sequence|for|in|the|my|go(?:es)?|is|are)(?![^\W_])\)?",
    re.IGNORECASE,
)
# "Same for all periods", "That's for each period", "Repeat in the 2nd and 3rd".
_SAME_FOR = lazy_pattern(
    r"\(?(?:(?:(?:use|do)\s)?(?:the\s)?same|repeat(?:ed)?|ditto|th(?:at|is)(?:['\u2019]s|\sis|\sgoes)?(?=\sfor))\s"
    r"(?:(?:this|that|thing|rotation|shifts|for|in|the)\s){0,4}"
    rf"(?P<periods>{PERIOD}|{ORDINAL}(?:\s(?:and|&)\s{ORDINAL})?)[.:)]*",
    re.IGNORECASE,
)
_NEXT_LABEL = r"(?:(?:line|pair|period|pp|sh|pk|[ldp])\s?\d|pair\s[a-e]|goalies?)"
_COLUMNS = lazy_pattern(rf"\(?((?:(?:{POSITION})\b[\s,/-]*){{2,5}})(?:\)|:?$)", re.IGNORECASE)
_HALF_A_UNIT = lazy_pattern(rf"(?:(?P<F>{FORWARDS})|{DEFENSE}|points?)\s?:\s*(?!.*:)", re.IGNORECASE)
# These words add nothing: the players on the point are always listed last.
_POINTS_LAST = lazy_pattern(r"\s(?:on|at)\s(?:the\s)?points?\W*$|(?<=\w)[\s,;/-]+points?:", re.IGNORECASE)
_NOTE = lazy_pattern(r"#(?!\d)|notes?\s?:|page\s\d+(\sof\s\d+)?$", re.IGNORECASE)
_NICKNAME_IN_BRACKETS = lazy_pattern(
    rf"\s?\((?:the\s|my\s)?(?:{_NICKNAME}|top|captain)(?:\s(?:line|pair|unit))?\)"
    r"|(?<!line)(?<!pair)(?<=\w{3})\s\(A\)",
    re.I,
)
# Exclamations, times and scores, assists in brackets, and "Quimby was great".
_NOT_ONLY_NAMES = lazy_pattern(r"[!?]|\d[:\s-]\d|\(\w{3,},|\b[A-Z]\w+ (?!and |van |de )[a-z]{2,} [a-z]{2,}")
_NAME_BREAK = lazy_pattern(r"[,;/\t&+]|\s-\s|\sand\s")


@dataclass(frozen=True)
class Line:
    number: int
    text: str  # tidied: a tab stands for any gap between columns
    raw: str = ""  # as typed, for a grid's columns
    kind: str = ""  # one of the labels above, "when", "takes", "columns", "blank", or empty where it has no label
    key: str = ""  # which line, pair, unit or shift
    rest: str = ""  # what follows the label, less any shifts
    periods: tuple[int, ...] = ()
    side: str = ""  # F or D
    taken: tuple[Taken, ...] = ()  # the shifts that it gives to its players
    columns: tuple[str, ...] = ()  # the order of positions, where it gives one
    by_cards: bool = False  # its players stand in no order
    starts_like_a_label: bool = False  # but goes on like a sentence: "Power play was awful"

    @property
    def unlabelled(self) -> "Line":
        return Line(self.number, self.text, self.raw, rest=self.text)

    @property
    def as_heading(self) -> "Line":
        return Line(self.number, self.text, self.raw, kind="heading")

    @property
    def repeats(self) -> bool:
        return re.search(rf"(?i)\b(?:{REPEATS})\b|\.\.\.|\u2026", self.raw) is not None


def typed_lines(text: str) -> list[str]:
    """Split the text into lines, and stop one line past MAX_LINES."""
    return re.split(r"\r\n|[\r\n\u2028]", text, maxsplit=MAX_LINES)


def label_lines(text: str) -> list[Line]:
    return [
        label(number, part, raw[:MAX_LINE_LENGTH])
        for number, raw in enumerate(_with_tabs(typed_lines(text)), 1)
        for part in _rows_in(tidy(raw))
    ]


def _with_tabs(rows: list[str]) -> list[str]:
    """Put tabs between the cells of a CSV file. Typed rows have commas too, but no quoted or empty cells."""
    if sum(map(len, rows)) > LONGEST_CSV or len(rows) > MOST_CSV_ROWS:
        return rows
    for separator in ",;":
        if sum(separator in row for row in rows) * 2 <= sum(map(bool, rows)):
            continue
        table = [next(csv.reader([row], delimiter=separator, skipinitialspace=True), []) for row in rows]
        widths = [len(cells) for cells in table if cells]
        is_even = widths.count(max(widths)) * 2 > len(widths)
        if is_even and (any('"' in row for row in rows) or any(not cell for cells in table for cell in cells[:-1])):
            return ["\t".join(cell.strip() for cell in cells) for cells in table]
    return rows


def is_list(text: str, least: int) -> bool:
    """Return True if the text looks like at least so many names, and not like a sentence or statistics."""
    if _NOT_ONLY_NAMES.search(text):
        return False
    parts = [part.split() for part in _NAME_BREAK.split(text) if re.search(r"[^\W\d]", part)]
    words = re.findall(r"[^\W\d][\w'\u2019.]+", text)
    capitals = [word for word in words if not word.islower()]
    return (len(parts) >= least and max(map(len, parts)) <= 4) or len(capitals) >= max(least, len(words) - 1)


def tidy(line: str) -> str:
    if len(line) > MAX_LINE_LENGTH:
        return line[:MAX_LINE_LENGTH].strip() + " [cut short]" if line.strip() else ""
    # The game's print codes, bold or bullets in a mail, and a spreadsheet's quotation marks.
    line = re.sub(r"\[\d\]|[*\x00-\x08\x0e-\x1b\u200b\ufeff]|\"(?=\w)|(?<=\w)\"", "", line)
    line = _NICKNAME_IN_BRACKETS.sub("", re.sub(r"[\u2010-\u2015]", "-", line))
    line = re.sub(r"[\s|]{2,}|[\t|]|\.{3,}|[-=_]{3,}|[,;]{2,}", "\t", re.sub(r"(?i)\(point\)", "(D)", line))
    line = re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] else " ", line)
    return re.sub(r"^[-\u2022]\s|^[,;]", "", line.strip())


def _rows_in(text: str) -> list[str]:
    """Split a line that holds several rows, as phones and side-by-side tables produce."""
    if re.match(rf"(?i){_NEXT_LABEL}", text):
        return re.split(rf"(?i)(?<=\w)[\s;,./]+(?={_NEXT_LABEL}\s?:\s*\w)", text, maxsplit=20)
    return [text]


def label(number: int, text: str, raw: str = "") -> Line:
    """Make a line from tidied text, and recognise its label."""
    line = Line(number, text, raw, rest=text)
    if columns := _COLUMNS.fullmatch(re.sub(r"(?i)^(shift|line|pair|unit|no\.?|#)[\s,;]", "", text).replace(";", ",")):
        return replace(line, kind="columns", rest="", columns=_positions(columns[1]))
    if text != '"' and (not re.search(r"[^\W_]", text) or _NOTE.match(text)):
        return replace(line, kind="blank", rest="")
    when = _shift_heading(line)
    if when and (not when.rest or _gives_shifts(when)):
        return when
    if same := _SAME_FOR.fullmatch(text):
        periods = shifts.periods_in(same["periods"])
        return replace(line, kind="when", periods=periods, rest="same as period 1" if 1 in periods else "same")
    if listed := re.match(r"(?i)shifts?\s(\d\d?(?:[\s,/&]+(?:and\s)?\d\d?)+)\s?[:=\t-]\s*(\D.*)", text):
        return replace(line, kind="takes", rest=listed[2], taken=shifts.shifts_in(listed[1]))
    for kind, pattern in _LABELS:
        if (found := pattern.match(text)) and not (kind == "pair" and text[0] in "pP" and _is_not_a_pair(text)):
            return _labelled(line, kind, found)
    if when and re.search(r":\s*$", text.removesuffix(when.rest)) and len(text) - len(when.rest) > len("D: "):
        return when
    who, taken = shifts.split_off_shifts(text)
    if taken and who:
        return replace(line, kind="takes", rest=who, taken=taken)
    return replace(line, starts_like_a_label=bool(when and len(text) - len(when.rest) > len("D: ")))


def _is_not_a_pair(text: str) -> bool:
    """Return True for a "P1" that means period 1, because no two names follow it."""
    return bool(re.match(r"(?i)p\d", text)) and not is_list(text[2:].lower().title(), 2)


def _gives_shifts(when: Line) -> bool:
    is_bare_letter = re.match(r"(?i)[fd]\W", when.text) and not when.periods
    same = shifts.same_as(when.rest) is not None
    return same or shifts.longest_rotation(when.rest) > (2 if is_bare_letter else 0 if when.periods else 1)


def _shift_heading(line: Line) -> Line | None:
    """Read a heading made of periods, a side and words such as "rotation", in any order."""
    text = re.sub(rf"(?i)^({ORDINAL})(?=\s?[:\t-]\W*(?:\d|same|ditto|[fd]\b))", r"\1 period", line.text)
    periods: tuple[int, ...] = ()
    side, end, is_heading = "", 0, False
    while found := _SHIFT_HEADING.match(text, end):
        new_side = "F" if found["F"] else "D" if found["D"] else ""
        if (found["periods"] and periods) or (side and new_side not in ("", side)):
            break
        periods = shifts.periods_in(found["periods"]) if found["periods"] else periods
        side, end, is_heading = side or new_side, found.end(), is_heading or any(found.groups())
    if not is_heading:
        return None
    rest, columns = _split_off_columns(text[end:])
    rest = rest if shifts.same_as(rest) else re.sub(r"^[:=.,;)\s-]+", "", rest)
    last = re.search(rf"(?i)[\s,(]+(?:(?:in|for)\s)?({PERIOD})[).]*$", rest)
    if last and not periods and shifts.rotations_in(rest[: last.start()]):
        periods, rest = shifts.periods_in(last[1]), rest[: last.start()]
    return replace(line, kind="when", rest=rest, periods=periods, side=side, columns=columns)


def _split_off_columns(text: str) -> tuple[str, tuple[str, ...]]:
    start = text.lstrip(": \t")
    found = _COLUMNS.match(start)
    return (start[found.end() :].lstrip(), _positions(found[1])) if found else (text.lstrip(), ())


def _labelled(line: Line, kind: str, found: re.Match[str]) -> Line:
    parts = found.groupdict()
    after, columns = _split_off_columns(line.text[found.end() :])
    rest, taken = shifts.split_off_shifts(after) if kind in ("line", "pair") else (after, ())
    rest = re.sub(r"^[:=.,;)\s-]+", "", rest)
    key = parts.get("key") or parts.get("letter") or parts.get("before") or parts.get("nth") or ""
    key = "1" if key.lower() == "top" else str(shifts.numbers_in(key)[0]) if len(key) > 2 else key.upper()
    if kind == "goalies":
        key = "2" if re.match(r"(?i)back|bu|g2", found[0]) else "1"
    side = ""
    if kind in _UNITS:
        half = _HALF_A_UNIT.match(rest) if not after.startswith(":") else None
        side, rest = ("F" if half["F"] else "D", rest[half.end() :]) if half else ("", _POINTS_LAST.sub(";", rest))
    is_typed_plainly = bool(key) and rest.islower() and len(rest.split()) <= 7
    could_be_names = found[0] != "PK" and (is_list(rest, 1 if kind == "goalies" else 2) or is_typed_plainly)
    if rest and kind != "row" and not (after.startswith(":") or could_be_names):
        return replace(line, starts_like_a_label=True)
    return replace(line, kind=kind, key=key, rest=rest, columns=columns, taken=taken, side=side)


def _positions(text: str) -> tuple[str, ...]:
    return tuple(re.findall(POSITION, text.upper()))
