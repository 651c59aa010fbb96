"""Split text into lines of tokens, each with its position on the page."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate, islice

from bot.errors import Unreadable
from bot.patterns import lazy_pattern

MOST_LINES = 5000  # that are not empty; a page with a whole play-by-play has about 800
LONGEST_LINE = 600  # anything longer is prose
Token = re.Match[str]  # its `lastgroup` is "number", "blank", "note" or "word"
Span = tuple[int, int]

LINE_END = lazy_pattern(r"\r\n|\r|\n")
_PRINT_CODE = lazy_pattern(r"\[[0-9]{1,2}\]|\x1b\[[0-9;]{0,12}[A-Za-z]|\x1b[@-Z]")
_UNPRINTED = lazy_pattern(r"[\x00-\x08\x0b-\x1f\xad\u200b-\u200f\ufeff]")
_MARK_PILE = lazy_pattern(r"[\u0300-\u036f]{9,}")  # normalising sorts these slowly
_SAYS_SOMETHING = lazy_pattern(r"[^\W_]|^\s*(?:#|\+/-)\s*$")
_QUOTED = lazy_pattern(r"^(?: ?>){1,20} ?", re.M)
_DRAWN = lazy_pattern(r"\.\.+|--[-=]{2,}|__*|==*|~~*|\*\**")
_LOOKALIKES = str.maketrans(
    dict.fromkeys(range(0x2500, 0x25A0), "=")
    | dict.fromkeys(map(ord, "│┃║¦"), "|")
    | dict.fromkeys(map(ord, "‐‑‒–—−"), "-")
    | dict.fromkeys(map(ord, "‘’´"), "'")
    | dict.fromkeys(map(ord, "“”"), '"')
    | dict.fromkeys(map(ord, "\xa0\u2002\u2003\u2007\u2009\u202f•†"), " ")
    | {ord("·"): ".", ord("…"): " "}
)
_TOKEN = lazy_pattern(
    r"""(?=[^\s|;,"])(?![:/\\!+](?!\S))(?:
      (?P<number>(?<!,)[0-9]+,[0-9]+(?![0-9,])|[-+]?\.?[0-9](?:[0-9:./'%-]*[0-9%])?(?:m[0-9]*s?)?(?![0-9A-Za-z]))
    | (?P<note>\([^()]{0,40}\)|\[[^\[\]]{0,40}\]|\#[0-9]+)
    | (?P<blank>(?:[-.]{1,3}|--?:--)(?![^\s|;,"]))
    | (?P<word>(?:[LR][WD]|[CDGF])(?=-[A-Z][A-Za-z.'])|(?i:(?:left|right)\ wing|did\ not\ play)\b|[^\s|;,"()]+))""",
    re.VERBOSE,
)
_IN_QUOTES = lazy_pattern(r'"[^"]*"')
# Where spaces part figures too, tabs only save spaces, and part no cells.
_SPACED_FIGURE = lazy_pattern(r"[0-9] +[-+]?[0-9]|[0-9]  +\S|\S  +[-+]?[0-9]|\t +[-+]?[0-9]")
_TWO_FIGURES = lazy_pattern(r" [0-9]+ [-+]?[0-9]")
_COMMA_BY_FIGURE = lazy_pattern(r'[0-9]"?,|,"?[0-9]|,,')


@dataclass(slots=True)
class Line:
    number: int
    source: str  # as it was sent
    tabbed: str  # without print codes and rules
    text: str = field(init=False)  # the same with its tabs as spaces
    is_spaced: bool = field(init=False)  # HTML mail collapses spaces, and then a token's place tells nothing
    is_prose: bool = field(init=False)  # it ends as a sentence does, and no row
    delimiter: str = field(init=False)
    _fences: dict[str, list[int]] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        tabbed = self.tabbed
        text = self.text = tabbed.expandtabs()
        self.is_spaced = "  " in text.lstrip()
        is_sentence = text[-1:] in ".!" and text[-4:-1].isalpha() and text.count(" ") > 3
        self.is_prose = is_sentence and not self.is_spaced and not _TWO_FIGURES.search(text)
        marks = [mark for mark in "|\t;" if mark in tabbed]
        marks += [","] if text.count(",") > 1 and _COMMA_BY_FIGURE.search(text) else []
        self.delimiter = max(marks, key=tabbed.count) if marks else ""

    def tokens(self) -> list[Token]:
        return list(_TOKEN.finditer(self.text))

    def reading(self, text: str) -> "Line":
        """Return a line with this text, and this line's number and source."""
        return Line(self.number, self.source, text)

    def fault(self, cause: str, *, name: str = "", suggestion: str = "", column: str = "") -> Unreadable:
        return Unreadable(cause, self.number, self.source, name=name, suggestion=suggestion, column=column)

    def fences(self, delimiter: str) -> list[int]:
        """Return the position in `text` of each delimiter."""
        if delimiter not in self._fences:
            if delimiter == "\t":
                widths = [len(cell) // 8 * 8 + 8 for cell in self.tabbed.split("\t")]
            else:
                widths = [len(cell) + 1 for cell in _IN_QUOTES.sub(_spaces, self.text).split(delimiter)]
            self._fences[delimiter] = [end - 1 for end in accumulate(widths[:-1])]
        return self._fences[delimiter]

    def spans(self, tokens: Iterable[Token], delimiter: str) -> list[Span]:
        """Return the tokens' positions: by cell or, with no delimiter, by character."""
        if not delimiter:
            return [token.span() for token in tokens]
        fences = self.fences(delimiter)
        return [(cell := bisect_right(fences, token.start()), cell + 1) for token in tokens]

    def is_joined(self, first: Token, second: Token) -> bool:
        """Return whether only one space, or a name's comma, separates two tokens."""
        gap = self.text[first.end() : second.start()]
        if gap not in ("", " ", ",", ", "):
            return False
        return not self.delimiter or len(set(self.spans([first, second], self.delimiter))) == 1


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _plain(line: str) -> str:
    return unicodedata.normalize("NFC", _MARK_PILE.sub("", line)).translate(_LOOKALIKES)


def split_lines(text: str) -> list[Line]:
    """Return the lines that hold a letter or figure, up to `MOST_LINES`."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    clean = "\n".join([line if line.isascii() else _plain(line) for line in text.split("\n")])
    clean = _DRAWN.sub(_spaces, _UNPRINTED.sub("", _PRINT_CODE.sub("", clean)))
    clean = _QUOTED.sub("", clean) if ">" in clean else clean
    if "\t" in clean:
        with_tabs = [line for line in clean.split("\n") if "\t" in line]
        is_padding = sum(bool(_SPACED_FIGURE.search(line)) for line in with_tabs) * 4 > len(with_tabs)
        clean = clean.expandtabs() if is_padding else clean
    lines = (
        Line(number, source, tabbed)
        for number, (source, padded) in enumerate(zip(text.split("\n"), clean.split("\n"), strict=True), 1)
        if 0 < len(tabbed := padded.rstrip(" ")) <= LONGEST_LINE and _SAYS_SOMETHING.search(tabbed)
    )
    return list(islice(lines, MOST_LINES))


def text_of(tokens: Iterable[Token]) -> str:
    return " ".join([token[0] for token in tokens])


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]
