"""Find a text's tables and line scores, before the game's teams are known."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.formats.boxscore.headings import Vocabulary, vocabulary
from bot.formats.boxscore.lines import MOST_LINES, Line, split_lines
from bot.formats.boxscore.linescore import ByPeriod, find_by_period, with_periods_joined
from bot.formats.boxscore.matched import FEWEST_SKATERS, MatchedTable, match_rosters
from bot.formats.boxscore.reflow import reflow
from bot.formats.boxscore.tables import find_tables
from bot.formats.names import Directory

Headings = Mapping[str, Sequence[str]]

_TELLING = re.compile(r"over-?time|shoot-? ?out|sudden|saves|shots| o\.?t\b")
_FARM = re.compile(r"\W*(?:\w+ )?(?:farm|minor[- ]league|minors)\b.{0,30}$", re.I)


@dataclass
class Scan:
    lines: list[Line]
    by_period: list[ByPeriod]
    matches: list[MatchedTable]

    @property
    def rank(self) -> tuple[int, int]:
        """How much of a game the scan shows: the count of rows with a time, and of all rows."""
        rows = [(match, row) for match in self.matches if match.is_line_up for row in match.table.rows if row.figures]
        return sum(match.is_timed and bool(row.fits and row.cells) for match, row in rows), len(rows)

    def without_farm_game(self) -> "Scan":
        """Cut the text at a farm team's caption. Its players may be on the rosters, so names cannot tell."""
        ends = [match.end for match in self.matches if len(match.skaters) >= FEWEST_SKATERS and match.is_line_up]
        below = [line for line in self.lines if line.number > ends[1]] if len(ends) > 1 else []
        if (end := next((line.number for line in below if _FARM.match(line.text)), None)) is None:
            return self
        return Scan(
            [line for line in self.lines if line.number < end],
            [score for score in self.by_period if score.lines[0].number < end],
            [match for match in self.matches if match.table.top.number < end],
        )

    def outside_tables(self) -> list[Line]:
        tables = [match.table for match in self.matches if match.is_line_up or match.is_for_goalies or match.is_foreign]
        rows = [row for table in tables for row in table.rows + table.totals if row.cells]
        taken = [row.line for row in rows if len(row.figures) > (0 if row.fits else 2)]
        taken += [table.heading.line for table in tables if table.heading]
        taken += [line for score in self.by_period for line in score.lines]
        numbers = {line.number for line in taken}
        return [line for line in self.lines if line.number not in numbers]


def scan_text(text: str, directory: Directory, headings: Headings | None) -> Scan:
    taught = tuple((role, heading) for role, spellings in (headings or {}).items() for heading in spellings)
    return _scan_text(text, directory, taught)


@lru_cache(maxsize=1)  # a text is surveyed, split and read in turn
def _scan_text(text: str, directory: Directory, taught: tuple[tuple[str, str], ...]) -> Scan:
    """Scan the tables. Look for line-ups in sentences and lists only if the tables show no whole game."""
    lines, words = with_periods_joined(split_lines(text), directory), vocabulary(taught)
    found = _scan(_without_narrative(lines), directory, words)
    if found.rank[0] >= 3 * FEWEST_SKATERS or (reflowed := reflow(lines, words)) == lines:
        return found
    return max(found, _scan(reflowed, directory, words), key=lambda scan: scan.rank)


def _without_narrative(lines: list[Line]) -> list[Line]:
    """Drop a long run of prose, such as a play-by-play, except its start and lines on overtime or saves."""
    if len(lines) >= MOST_LINES:
        return lines
    kept, run = [], 0
    for line in lines:
        run = run + 1 if line.is_prose else 0
        if run < 4 or _TELLING.search(line.text.lower()):
            kept.append(line)
    return kept


def _scan(lines: list[Line], directory: Directory, words: Vocabulary) -> Scan:
    by_period = find_by_period(lines, directory)
    tables = find_tables(lines, {line.number for found in by_period for line in found.lines}, directory, words)
    return Scan(lines, by_period, [match_rosters(table, directory) for table in tables])
