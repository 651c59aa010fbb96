"""Reading a list of players, however it is punctuated. The roster shows where one name ends and the next begins."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.errors import UnknownName, Unreadable
from bot.formats.line_sheet.labels import POSITION, Line
from bot.formats.names import Directory
from bot.league.model import Player
from bot.phrases import fold

MAX_WORDS = 200
LONGEST_NAME = 5  # words
SPACE, COMMA, SEPARATOR = range(3)  # the gap before a word; a name may span one comma or line break

# Of all the ways to cut a list into names, the one that goes least against its punctuation is taken.
AGAINST_PUNCTUATION = 2
STRANGER_IN_FULL, STRANGER_IN_PART = 1, 5  # the cost of another team's player, by how fully he is named

_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|['`\u2019.\u0300-\u036f])*")
_NO_NAME = re.compile(r"\b(?:and|with)\b|(?i:\boffen[sc]e\b)")


class Named(NamedTuple):
    player: Player
    position: str  # empty unless the sheet marks one beside the name
    line: Line


class _Word(NamedTuple):
    text: str
    gap: int
    marks: str  # "previous" in "Quimby (C)", "next" in "C: Quimby"
    line: Line

    @property
    def is_position(self) -> bool:
        return re.fullmatch(POSITION, self.text.upper()) is not None


class _Piece(NamedTuple):
    start: int
    end: int
    player: Player | None  # None for a position
    cost: int


class _Parse(NamedTuple):
    cost: int
    pieces: tuple[_Piece, ...]
    tied: bool = False

    @property
    def players(self) -> list[Player]:
        return [piece.player for piece in self.pieces if piece.player]


def unreadable(cause: str, line: Line) -> Unreadable:
    return Unreadable(cause, line.number, line.text)


class Roster:
    """One team's players, and tests of whether a row holds their names."""

    def __init__(self, directory: Directory, team: str) -> None:
        self.directory, self.team = directory, team
        names = [fold(player.name).split() for player in directory.roster(team)]
        self._given = {word for name in names for word in name[:1]}
        surnames = sorted({word for name in names for word in name[1:] or name})
        self._surnames = {name[-1] for name in names if name}
        self._near_a_surname = cache(
            lambda word: process.extractOne(word, surnames, scorer=fuzz.ratio, score_cutoff=80)
        )

    def read(self, lines: Sequence[Line]) -> list[Named]:
        for line in lines:
            if line.rest and not _WORD.search(line.rest):
                raise unreadable("Players' names are expected here.", line)
        above = ["", *(line.rest for line in lines)]
        words = [word for line, text in zip(lines, above, strict=False) for word in _words(line, _is_wrapped(text))]
        if len(words) > MAX_WORDS:
            raise unreadable("This list has more names than a team has players.", lines[0])
        pieces = [piece for start in range(len(words)) for piece in _pieces_at(words, start, self)]
        # Prefer a reading where every name has a given name: "Pyatt, Taylor" is one man, even beside another Taylor.
        reading = _parses(piece for piece in pieces if _has_given_name(piece, words, self.team)).get(len(words))
        if reading is None or len(reading.players) < 2:
            readings = _parses(pieces)
            if len(words) not in readings:
                raise _unknown_name(words, max(readings), self)
            reading = readings[len(words)]
        if reading.tied:
            raise unreadable("These names can be read in two ways. Put semicolons between the players.", lines[0])
        return _with_positions(words, reading.pieces)

    def players_on(self, *lines: Line) -> list[Player]:
        """Return the players, or none unless the rows hold nothing but names."""
        if not any(self.is_mostly_names(line.rest) for line in lines):
            return []
        try:
            return [named.player for named in self.read(lines)]
        except Unreadable:
            return []

    def is_named_in(self, text: str) -> bool:
        """Return True if the text has a surname from this roster that is not also the name of a team."""
        return any(word in self._surnames and not self.directory.teams_called(word) for word in fold(text).split())

    def is_mostly_names(self, text: str) -> bool:
        """Return True if most of the words are this team's names, perhaps misspelt."""
        words = [word for word in fold(text).split()[:40] if len(word) > 2 and word.isalpha()]
        surnames = [word for word in words if self._near_a_surname(word)]
        known = [word for word in words if word in self._given or word in surnames]
        return bool(surnames) and len(known) >= 0.6 * len(words)


def _parses(pieces: Iterable[_Piece]) -> dict[int, _Parse]:
    """Return the cheapest reading up to each word. The pieces must come in the order of their first words."""
    best = {0: _Parse(0, ())}
    for piece in pieces:
        if before := best.get(piece.start):
            new, old = _Parse(before.cost + piece.cost, (*before.pieces, piece), before.tied), best.get(piece.end)
            if old is None or new.cost < old.cost:
                best[piece.end] = new
            elif new.cost == old.cost and (new.tied or new.players != old.players):
                best[piece.end] = old._replace(tied=True)
    return best


def _has_given_name(piece: _Piece, words: list[_Word], team: str) -> bool:
    span = words[piece.start : piece.end]
    if not piece.player or (piece.player.team != team and any(word.is_position for word in span)):
        return False
    typed, name = fold(" ".join(word.text for word in span)), fold(piece.player.name)
    return " " in typed and not name.endswith(f" {typed}")


def _is_wrapped(text: str) -> bool:
    """Return True if a punctuated list ends without punctuation, as when a mail program wraps it inside a name."""
    return re.search(r"[,;/]|\s-\s", text) is not None and re.search(r"\w[.-]?$", text) is not None


def _words(line: Line, is_continuation: bool) -> Iterator[_Word]:
    text, end = _NO_NAME.sub(";", line.rest), 0
    for found in _WORD.finditer(text):
        between, after = text[end : found.start()], text[found.end() :].lstrip()
        is_space = between in (" ", "-") if end else is_continuation and not between
        gap = SPACE if is_space else SEPARATOR if between.strip(" ,") else COMMA
        marks = "previous" if between.endswith("(") else "next" if after.startswith((":", "=")) else ""
        end = found.end()
        yield _Word(found[0], gap, marks, line)


def _pieces_at(words: list[_Word], start: int, roster: Roster) -> Iterator[_Piece]:
    directory, team = roster.directory, roster.team
    cost = AGAINST_PUNCTUATION * (words[start].gap == SPACE)
    if words[start].is_position:
        yield _Piece(start, start + 1, None, cost)
    for end in range(start + 1, min(start + LONGEST_NAME, len(words)) + 1):
        span = words[start:end]
        inner = [word.gap for word in span[1:]]
        if SEPARATOR in inner or inner.count(COMMA) > 1:
            return
        text = " ".join(word.text for word in span)
        fits = directory.fits(text, team, typed=True) or directory.fits(text, team)
        if len(fits) != 1:
            continue
        extra = AGAINST_PUNCTUATION * inner.count(COMMA)
        if fits[0].team != team:
            if len(span) == 1 and any(_runs_on(words, at) for at in (start, end)):
                continue  # the "Mark" of a misspelt "Mark Quimby" is not another team's player
            in_full = len(span) > 1 and not any(word.is_position for word in span)
            extra += STRANGER_IN_FULL if in_full else STRANGER_IN_PART
        yield _Piece(start, end, fits[0], cost + extra)


def _runs_on(words: list[_Word], at: int) -> bool:
    """Return True if only a space separates this word from the one before, and neither is a position."""
    return 0 < at < len(words) and words[at].gap == SPACE and not (words[at].is_position or words[at - 1].is_position)


def _unknown_name(words: list[_Word], stuck: int, roster: Roster) -> Unreadable:
    directory, team, end = roster.directory, roster.team, stuck + 1
    while _runs_on(words, end):
        end += 1
    if _runs_on(words, stuck) or end - stuck > 3:  # only spaces separate these names
        end = stuck + 1
    name = " ".join(word.text for word in words[stuck:end])[:100]
    line = words[stuck].line
    if name.islower() and not line.rest.islower() and not directory.suggest(name, team) and line.kind:
        said = " ".join(word.text for word in words[stuck:][:8] if word.line is line)
        return unreadable(f'"{said}" is not a name. If it is a remark, put it on a line that starts "Note:".', line)
    cause = f'"{name}" is not clearly one player.'
    try:
        directory.player(name, team)
    except UnknownName as unknown:
        cause = str(unknown)
    if not line.kind:
        cause += ' If the line is only a remark, start it with "Note:".'
    suggestion = "" if directory.fits(name, team, typed=True) else directory.suggest(name, team) or ""
    return Unreadable(cause, line.number, line.text, name=name, suggestion=suggestion)


def _with_positions(words: list[_Word], pieces: tuple[_Piece, ...]) -> list[Named]:
    named = {at: Named(piece.player, "", words[piece.start].line) for at, piece in enumerate(pieces) if piece.player}
    for at, piece in enumerate(pieces):
        if piece.player:
            continue
        word, owner = words[piece.start], at + _direction(words, piece.start)
        if owner not in named or named[owner].position:
            cause = f'It is not clear who plays {word.text.upper()}. Mark one position for each, like "Smith (C)".'
            raise unreadable(cause, word.line)
        named[owner] = named[owner]._replace(position=word.text.upper())
    return list(named.values())


def _direction(words: list[_Word], at: int) -> int:
    """Return 1 if a position belongs to the name after it, -1 if to the name before."""
    if words[at].marks:
        return 1 if words[at].marks == "next" or words[0].marks == "previous" else -1  # or as in "(C) Quimby"
    joins_previous = words[at].gap == SPACE
    joins_next = at + 1 < len(words) and words[at + 1].gap == SPACE
    if joins_previous != joins_next:
        return 1 if joins_next else -1
    return -1 if words[-1].is_position and not words[0].is_position else 1
