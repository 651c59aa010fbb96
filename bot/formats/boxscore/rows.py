"""Split lines into rows, each a name with figures. A line may hold two or three, side by side."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Literal

from bot.formats.boxscore.headings import Vocabulary, key_of
from bot.formats.boxscore.lines import Line, Span, Token, text_of
from bot.formats.boxscore.titles import read_sentence
from bot.formats.dates import dates_in
from bot.formats.names import Directory
from bot.league.model import Player

MOST_ABREAST = 3
_PAIR_LASTS = 25  # lines after the last rows side by side, in which a lone row may still be of either side
_LONGEST_NAME = 8  # words, with a team and a position
_POSITION = r"(?:[LR][WD]?|[CDGFW])[1-4]?"
_POSITIONS = re.compile(
    rf"{_POSITION}(?:[/-]{_POSITION}){{0,3}}|cent(?:er|re)|defen[cs]e(?:man)?|goalie|forward|(?:left|right) wing", re.I
)
ABSENT = re.compile(r"\b(?:dnp|did not play|back-?up|unused|scratch(?:ed)?)\b", re.I)
_WORD_FIGURES = frozenset({"w", "l", "t", "otl", "sol", "otw", "sow", "nd", "e", "even", "n/a", "na", "x", "y", "n"})
_WORD_FIGURES |= {"win", "loss", "tie", "yes", "no"}
_YEAR = re.compile(r"(?:19|20)[0-9][0-9]")
_TOTALS = re.compile(r"\b(?:totals?|totaux|tot|sum)\b", re.I)
_IN_WORDS = re.compile(  # figures in a sentence, or a page's number
    r"[0-9] (?:(?i:saves?|shots)|AC|of|for|out|on|min\w*|goals?)\b|\b(?:AC|TOI|GA):? [0-9]+(?::|\W*$)"
    r"|(?:^ ?|  )(?i:page) [0-9]\W*$"
)
# A line's shape has a letter for each token: Number, Blank, noTe, Absent, Position, figure in words such as Even,
# L or W (which are either), and any other Word.
_KINDS: dict[str | None, str] = {"number": "n", "blank": "b", "note": "t"}
_NAME = re.compile(r"[pel]*w(?:[wpelt]*[wpel])?")


@dataclass(slots=True, eq=False)
class Row:
    """A line, or its left or right part."""

    line: Line
    tokens: list[Token]
    kind: Literal["player", "totals", "text"] = "text"
    pane: int = 0  # 1 for the second of the tables side by side
    abreast: bool = False  # it shares its line
    lead: list[Token] = field(default_factory=list)  # figures before the name
    name: list[Token] = field(default_factory=list)  # with any position or team beside it
    figures: list[Token] = field(default_factory=list)
    notes: str = ""  # what else it says
    fits: Sequence[Player] = ()  # a first guess, made without knowing the team
    neighbour: "Row | None" = None  # on its right
    after_text: bool = False  # other text stands between it and its table's heading
    after_gap: bool = False  # an empty line or a rule stands above it
    side: str = ""  # home or away, where that is a column
    cells: list[str] | None = None  # one for each column of its table; None if the figures do not match them

    def cell_of_name(self, delimiter: str) -> int:
        first = next((token for token in self.name if kind_of(token[0]) == "w"), self.tokens[0])
        return self.line.spans([first], delimiter)[0][0]

    @property
    def absence(self) -> str:
        return found[0].lower() if self.notes and (found := ABSENT.search(self.notes)) else ""


def is_position(word: str) -> bool:
    return kind_of(word) in "pl"


@lru_cache(maxsize=16384)
def kind_of(word: str) -> str:
    if word.lower() in _WORD_FIGURES:
        return "l" if _POSITIONS.fullmatch(word) else "e"
    return "p" if _POSITIONS.fullmatch(word) else "a" if ABSENT.fullmatch(word) else "w"


def shape_of(tokens: Sequence[Token]) -> str:
    return "".join([_KINDS.get(token.lastgroup) or kind_of(token[0]) for token in tokens])


def _only(kinds: str, tokens: list[Token], shape: str) -> list[Token]:
    return [token for token, kind in zip(tokens, shape, strict=True) if kind in kinds] if shape.strip(kinds) else tokens


@lru_cache(maxsize=8192)
def players_called(words: tuple[str, ...], directory: Directory, teams: tuple[str, ...] = ()) -> Sequence[Player]:
    """Find the players whom the words name, with or without a position. A truncated name is sought only in `teams`."""
    inner = [word for word in words if kind_of(word) == "w"]
    if not inner or len(words) > _LONGEST_NAME:
        return ()
    name = " ".join(inner)
    fits = directory.fits(name, typed=True) or directory.fits(" ".join(words), typed=True)
    return fits or [player for team in teams if len(inner) <= 3 for player in directory.fits(name, team)]


class RowSplitter:
    """Splits successive lines into rows, and remembers the gutter between side-by-side tables."""

    def __init__(self, directory: Directory, words: Vocabulary) -> None:
        self.directory, self.words = directory, words
        self.seen: Counter[str] = Counter()  # the teams of the players so far
        self.pair: list[Row] = []  # the latest rows that stood side by side
        self.cut_before: dict[str, list[tuple[slice, Span]]] = {}  # for a shape: each row's tokens, and its name's
        self.lead = ""  # the shape of what stands before a name, such as a jersey number

    def rows(self, line: Line) -> list[Row]:
        tokens = [] if line.is_prose else line.tokens()
        shape = shape_of(tokens)
        if not tokens or ("nnn" not in shape and _IN_WORDS.search(line.text)):
            return [Row(line, [])]
        if self.pair and line.number > self.pair[0].line.number + _PAIR_LASTS:
            self.pair = []
        if "wwww" in shape and not self.pair and self._is_list_of_names(tokens, shape):
            return [Row(line, [])]
        rows = self._as_before(line, tokens, shape) or self._afresh(line, tokens, shape)
        if not rows:
            return [Row(line, tokens)]
        for player in (row.fits[0] for row in rows if row.fits):
            self.seen[player.team] += 1
        if len(rows) == 1:
            rows[0].pane = self._pane(rows[0])
            return rows
        for pane, row in enumerate(rows):
            row.pane, row.abreast, row.neighbour = pane, True, rows[pane + 1] if pane + 1 < len(rows) else None
        if all(row.kind == "player" and row.figures for row in rows) and any(row.fits for row in rows):
            self.pair = rows
        return rows

    def _as_before(self, line: Line, tokens: list[Token], shape: str) -> list[Row]:
        """Split a line as an earlier line of the same shape was split, which is quicker."""
        rows = [self._row(line, tokens[part], shape[part], name) for part, name in self.cut_before.get(shape, ())]
        return rows if all(row.fits and row.kind == "player" for row in rows) else []

    def _afresh(self, line: Line, tokens: list[Token], shape: str) -> list[Row]:
        """Split a line of a new shape. Return no rows for a line that is all text."""
        if self._is_title(line) if _YEAR.search(line.text) else self._is_heading(tokens, shape):
            return []
        cuts = self._between_rows(line, tokens, shape) or self._at_gutter(line, tokens, shape)
        if len(cuts) >= MOST_ABREAST:
            return []
        parts = [slice(*part) for part in pairwise([0, *cuts, len(tokens)])]
        names = [next(iter(self._names(line, tokens[part], shape[part])), (0, 0)) for part in parts]
        rows = [self._row(line, tokens[part], shape[part], name) for part, name in zip(parts, names, strict=True)]
        is_named = all(row.fits or row.kind == "totals" for row in rows)
        is_full = any(len(row.figures) > (1 if row.fits else 3) for row in rows)
        if all(row.kind == "text" for row in rows) or (not (is_named or is_full) and self._is_title(line)):
            return []
        if all(row.fits and len(row.figures) > 1 for row in rows) and not {"e", "l"} & set(shape):
            self.cut_before[shape] = list(zip(parts, names, strict=True))
        return rows

    def _is_list_of_names(self, tokens: Sequence[Token], shape: str) -> bool:
        """Return whether several names stand together, as in a line combination."""
        start = shape.index("wwww")
        return len(self.directory.players_in(text_of(tokens[start : start + 5]))) > 1

    def _is_heading(self, tokens: Sequence[Token], shape: str) -> bool:
        """Return whether the line holds only known headings and teams, so that no player need be sought in it."""
        others = [token[0] for token in tokens if key_of(token[0]) not in self.words.roles]
        return "n" not in shape and len(tokens) > len(others) + 2 and all(map(self.directory.teams_called, others))

    def _is_title(self, line: Line) -> bool:
        """Return whether the line is a title, a date or both teams' shots."""
        sentence = read_sentence(line.text, self.directory)
        is_dateline = len(sentence.figures) < 3 and not line.delimiter and bool(dates_in(line.text))
        return is_dateline or len(sentence.other_words) < max(len(sentence.mentions), 1)

    def who(self, name: Sequence[Token]) -> Sequence[Player]:
        """Find the players whom a name may mean. Look for a truncated name in the teams seen so far."""
        words = tuple([token[0] for token in name if token.lastgroup == "word"])
        if fits := players_called(words, self.directory):
            return fits
        return players_called(words, self.directory, tuple(team for team, _ in self.seen.most_common()[:2]))

    def _who_among(self, line: Line, words: Sequence[Token]) -> Sequence[Player]:
        """Find the one player's name in a run of words that also has a team, or other cells."""
        if not line.delimiter and not self.directory.mentions_in(text_of(words)):
            return ()
        if line.delimiter:
            cells = groupby(zip(line.spans(words, line.delimiter), words, strict=True), key=lambda pair: pair[0])
            parts = [[word for _, word in cell] for _, cell in cells]
        else:
            parts = [list(words[at:]) for at in range(1, len(words)) if self._is_team(words[:at])][-1:]
            parts += [list(words[:-1])] if not parts and self._is_team(words[-1:]) else []
        names = [part for part in parts if len(part) < len(words) and not self._is_team(part)]
        found = list(filter(None, map(self.who, names)))
        return found[0] if len(found) == 1 else ()

    def _is_team(self, words: Sequence[Token]) -> bool:
        return bool(self.directory.teams_called(text_of(words)))

    def _names(self, line: Line, tokens: list[Token], shape: str) -> list[Span]:
        """Find the runs of words that may be names, skipping a column of teams or of a word such as Yes."""
        runs = [run.span() for run in _NAME.finditer(shape)]
        if len(runs) < 2:
            return runs
        names = []
        for start, end in runs:
            text = " ".join([tokens[at][0] for at in range(start, end) if shape[at] == "w"])
            is_team = bool(self.directory.teams_called(text))
            is_code = text in self.directory.teams and bool(line.delimiter) and shape[end : end + 2] == "nw"
            is_small = is_team or (len(text) <= 4 and end - start == 1)
            if not is_code and (not is_small or _TOTALS.search(text) or self.who(tokens[start:end])):
                names.append((start, end))
        return names or runs[:1]

    def _between_rows(self, line: Line, tokens: list[Token], shape: str) -> list[int]:
        """Return where each further row starts: at its name, less as many figures as precede the first."""
        if len(names := self._names(line, tokens, shape)) < 2:
            return []
        if not _TOTALS.search(text_of(tokens[: names[0][1]])):
            self.lead = shape[: names[0][0]].replace("l", "p")
        cuts = []
        for (first, floor), (start, end) in pairwise(names):
            is_decision = shape[start] == "l" and any(player.is_goalie for player in self.who(tokens[first:floor]))
            is_apart = shape[start] != "w" and not line.is_joined(tokens[start], tokens[start + 1])
            if (shape[start] == "e" and is_apart) or (is_decision and (is_apart or shape[start + 1] == "p")):
                cuts.append(start + 1)
                continue
            for kind in "" if _TOTALS.search(text_of(tokens[start:end])) else reversed(self.lead):
                start -= start > floor and shape[start - 1].replace("l", "p") == kind
            cuts.append(start)
        return cuts

    def _at_gutter(self, line: Line, tokens: list[Token], shape: str) -> list[int]:
        """Split by position, for a side with a bare name, a heading or bare totals."""
        if not self.pair or len(tokens) < 2:
            return []
        model = self.pair[1]
        if model.line.is_spaced or model.line.delimiter:
            cut = bisect_left(tokens, True, key=lambda token: self._is_right_of(model, line, token))
            is_clear = 0 < cut < len(tokens) and not line.is_joined(tokens[cut - 1], tokens[cut])
            opens = "w" in shape[cut : cut + 4] or ("w" not in shape and len(tokens) > 3)
            return [cut] if is_clear and opens and (shape[:cut].strip("npl") or "w" not in shape) else []
        end = len(shape) - len(shape.lstrip("wpelta"))
        if not 1 < end <= 12 or ("a" not in shape and self.who(tokens[:end])):
            return []
        cuts = [at for at in range(1, end) if shape[at] != "a" and self.who(tokens[:at]) and self.who(tokens[at:end])]
        # A position between them goes with the second name if the first has one before it.
        return cuts[:1] if shape[0] == "p" else cuts[-1:]

    @staticmethod
    def _is_right_of(model: Row, line: Line, token: Token) -> bool:
        """Return whether a token stands in the model row's pane, or beyond it."""
        delimiter = model.line.delimiter
        if delimiter and (delimiter != "|" or not line.is_spaced):
            return line.spans([token], delimiter) >= model.line.spans(model.tokens[:1], delimiter)
        return token.end() >= model.tokens[0].start() - 1 and token.start() >= model.tokens[0].start() - 8

    def _pane(self, row: Row) -> int:
        if not self.pair or not (self.pair[0].line.is_spaced or self.pair[0].line.delimiter):
            return 0
        first = (row.name or row.tokens)[0]
        return sum(self._is_right_of(model, row.line, first) for model in self.pair[1:])

    def _row(self, line: Line, tokens: list[Token], shape: str, name: Span) -> Row:
        row = Row(line, tokens)
        start, end = name
        while end > start + 1 and shape[end - 1] == "e":
            if len(tokens[end - 1][0]) <= 2 and line.is_joined(tokens[end - 2], tokens[end - 1]):
                break  # an initial, and no figure such as Even
            end -= 1
        row.lead = _only("nb", tokens[:start], shape[:start])
        row.name = _only("wpel", tokens[start:end], shape[start:end])
        row.figures = _only("nbel", tokens[end:], shape[end:])
        if len(row.lead) + len(row.name) + len(row.figures) < len(tokens):
            row.notes = text_of([token for token in tokens if token not in (*row.lead, *row.name, *row.figures)])
        if len(row.name) <= _LONGEST_NAME:
            row.fits = (self.who(row.name) or self._who_among(line, row.name)) if row.name else ()
            row.kind = self._kind(row, shape)
        return row

    def _kind(self, row: Row, shape: str) -> Literal["player", "totals", "text"]:
        if row.fits and len(row.figures) > 1:
            return "player"
        numbers = shape.count("n")
        if self._is_team(row.name):  # a score, unless a player of that name has more
            return "player" if row.fits and (row.lead or (row.figures and len(row.figures[0][0]) > 1)) else "text"
        if row.fits:
            return "player"
        if not row.name:
            return "totals" if numbers > 1 else "text"
        if _TOTALS.search(text_of(row.name)):
            return "totals" if numbers else "text"
        words = [token[0] for token in row.tokens if token.lastgroup == "word"]
        headings = sum(kind_of(word) == "w" and key_of(word) in self.words.roles for word in words)
        if headings > 1 or (headings and words[-1] == row.tokens[-1][0] and kind_of(words[-1]) == "w"):
            return "text"
        return "player" if (numbers and row.figures) or len(row.lead) > 1 or row.absence else "text"
