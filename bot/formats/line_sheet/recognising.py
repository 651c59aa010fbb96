"""Telling a line sheet from talk about lines, and from a boxscore that lists them."""

import re
from collections.abc import Sequence

from bot.formats.line_sheet.bounds import team_of_the_names
from bot.formats.line_sheet.grids import read_lines
from bot.formats.line_sheet.labels import POSITION, Line, is_list
from bot.formats.line_sheet.names import Roster
from bot.formats.line_sheet.remarks import without_remark
from bot.formats.line_sheet.shifts import longest_rotation
from bot.formats.names import Directory

ROWS_OF_FIGURES = 8  # a text with this many is a boxscore
_FIGURE = re.compile(r"(?<![^\s,;])[-+]?\d+(?:[:.]\d+)?(?![^\s,;])")


def looks_like_line_sheet(text: str, directory: Directory | None = None) -> bool:
    """Return True for a line sheet. With `directory`, one that is nothing but rows of names is recognised too."""
    lines = read_lines(text)
    if sum(map(_is_statistics, lines)) >= ROWS_OF_FIGURES:
        return False
    if sum(map(_evidence, lines)) >= 2:
        return True
    # Bare rows under headings might be a boxscore's scoring summary, so they count only where nothing suggests one.
    if any(
        re.search(r"(?i:box\s?score|scoring|totals)|\b(AC|TOI|PIM)\b|\d:\d\d", line.text)
        for line in lines
        if _is_tabular(line)
    ):
        return False
    return _rows_under_headings(lines) >= 4 or (directory is not None and _is_rows_of_teammates(lines, directory))


def _is_statistics(line: Line) -> bool:
    """Return True for a name with figures that cannot be shifts, such as 0 or a time."""
    figures = _FIGURE.findall(line.text)
    has_a_name = re.search(r"[^\W\d]{3}", line.text) is not None
    is_no_shift = any(figure == "0" or not figure.isdigit() for figure in figures)
    return len(figures) >= 3 and has_a_name and is_no_shift and not line.taken


def _is_tabular(line: Line) -> bool:
    return line.kind == "row" or "\t" in line.text or len(line.text.split()) <= 2


def _evidence(line: Line) -> float:
    if line.kind == "shot order":
        return 2 if is_list(line.rest, 5) or not line.rest else 0
    if line.kind == "when":
        return longest_rotation(line.rest) >= 8
    if line.taken and line.kind == "takes":
        return min(len(line.taken), 8) / 12 if is_list(line.rest.title(), 1) else 0
    if line.kind == "row":
        return line.text.lower().startswith("shift") and is_list(line.rest, 2)
    if not line.key or line.kind == "goalies":
        return 0
    if line.text.islower() and not re.search(r"[,:]", line.text):  # "l1 ashby birch corvin", or "line 1 was so bad"
        return 0.5 * bool(line.rest)
    lists = (line.rest, re.sub(r"\s[(<].*", "", line.rest))  # a remark may follow the names
    return any(is_list(each, 2 if line.kind == "pair" else 3) for each in lists) or 0.5 * bool(line.rest.islower())


def _rows_under_headings(lines: Sequence[Line]) -> int:
    rows, under_heading = 0, False
    for line in lines:
        if re.match(rf"({POSITION})[:\s]", line.text) or (line.kind == "row" and is_list(line.rest, 2)):
            rows += under_heading
        else:
            under_heading = line.kind not in ("", "row", "goalies", "scratches", "extras") and not line.rest
    return rows


def _is_rows_of_teammates(lines: Sequence[Line], directory: Directory) -> bool:
    could_be_rows = sum(
        3 <= len(re.findall(r"[^\W\d]{3,}", line.text)) <= 10 and line.text[-1] not in ".!?" for line in lines
    )
    if could_be_rows < 2 or not (team := team_of_the_names(lines, directory)):
        return False
    roster = Roster(directory, team)
    rows = (without_remark(line, roster)[0] for line in lines[:200] if not line.text.startswith(">"))
    sizes = [len(roster.players_on(row)) for row in rows]
    return sum(size >= 3 for size in sizes) >= 2 and sum(size for size in sizes if size >= 2) >= 9
