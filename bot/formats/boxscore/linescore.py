"""Read line scores: two lines that give each team's goals or shots by period."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise

from bot.formats.boxscore.lines import Line
from bot.formats.boxscore.rows import players_called
from bot.formats.boxscore.titles import HOME_WORDS, VISITOR_WORDS
from bot.formats.names import Directory
from bot.league.model import Decided
from bot.phrases import words_of

MOST_GOALS = 25  # by both teams; more are shots
_BRACKETS = re.compile(r"\([^()]{0,40}\)|\b(?:19|20)[0-9]{2}(?:-[0-9]{2})?\b")
_THREE_FIGURES = re.compile(r"[0-9][^0-9A-Za-z]+[0-9]+[^0-9A-Za-z]+[0-9]")
_PERIODS = re.compile(r"1(?<![0-9a-oq-z]1)(?:st|p)?\W+p?2(?:nd|p)?\W+p?3(?:rd|p)?\b", re.I)
_FIGURE_BEFORE = re.compile(r"(?<!game)(?<!#)[\s|,;][-+]?[0-9]{1,3}(?::[0-9]{2})?[\s|,;]+$", re.I)
_NO_PERIOD = re.compile(r"^(?![\s|,;]+4\b)[\s|,;]+[-+]?[0-9]+(?![0-9A-Za-z])|^[\s|,;]+4[\s|,;]+(?!5\b)[-+]?[0-9]+\b")
_OTHER_CAPTION = re.compile(r"\b(?:shots?|sog|power|penalt\w*|pim|face-?offs?|hits|saves|standings|w\W+l)\b", re.I)
_GOALS_CAPTION = re.compile(r"^(?:goals|scor(?:e|ing))(?: by periods?)?\W*", re.I)
_STATISTICS = re.compile(r"\b(?:G|A|PTS|AC|W|PP)\b")
_TOTAL_LABELS = ("t", "f", "tot", "total", "totals", "final", "score")
_CELL = re.compile(r" *(?:[0-9]{1,2}|1st|2nd|3rd|[0-9]?OT[0-9]?|SO|T|F|Total|Final) *", re.I)
_OPENING = re.compile(r"[\W0-9]*([^\W0-9][^0-9]*)")
_OPENERS = HOME_WORDS | VISITOR_WORDS | {"at"}


@dataclass(frozen=True)
class PeriodRow:
    line: Line
    teams: frozenset[str]
    figures: list[int]

    @property
    def adds_up(self) -> bool:
        return len(self.figures) > 3 and self.figures[-1] - sum(self.figures[:-1]) in (0, 1)


@dataclass(frozen=True)
class ByPeriod:
    rows: tuple[PeriodRow, PeriodRow]
    header: Line | None  # such as "1 2 3 OT T"
    is_goals: bool  # as far as its caption and its size tell
    is_guessed: bool = False  # it calls neither team by a name that the league knows

    @cached_property
    def _outcome(self) -> tuple[tuple[int, int], Decided]:
        """The two totals, in the order of the lines, and what the periods show of overtime."""
        labels = _labels_after_third(self.header) if self.header else []
        (*first, first_total), (*second, second_total) = (_periods_and_total(row, labels) for row in self.rows)
        totals = first_total, second_total
        in_play = 3 + labels.index("so") if "so" in labels else 4
        level = sum(first[:in_play])
        is_one_more = level == sum(second[:in_play]) and sorted(totals) == [level, level + 1]
        if is_one_more and ("so" in labels or (sum(first), sum(second)) != totals):
            return totals, "shootout"
        for row, goals, total in zip(self.rows, (first, second), totals, strict=True):
            if sum(goals) != total:
                raise row.line.fault("The periods of the line score do not add up to its total.")
        has_overtime = sum(first[:3]) == sum(second[:3]) and max(len(first), len(second)) > 3
        return totals, "overtime" if has_overtime else "regulation"

    @property
    def score(self) -> dict[str, int]:
        return {min(row.teams): total for row, total in zip(self.rows, self._outcome[0], strict=True)}

    @property
    def decided(self) -> Decided:
        return self._outcome[1]

    def may_be_between(self, teams: Sequence[str]) -> bool:
        return all(not row.teams or not row.teams.isdisjoint(teams) for row in self.rows)

    def between(self, teams: Sequence[str]) -> "ByPeriod":
        """Assign a team to each row. A row that names neither gets the other team, or else they go in order."""
        first, second = (row.teams.intersection(teams) for row in self.rows)
        order = teams[::-1] if first == {teams[1]} or second == {teams[0]} else teams
        top, bottom = (replace(row, teams=frozenset([team])) for row, team in zip(self.rows, order, strict=True))
        return replace(self, rows=(top, bottom), is_guessed=not (first or second))

    @property
    def lines(self) -> list[Line]:
        return [*filter(None, [self.header]), *(row.line for row in self.rows)]

    @property
    def adds_up(self) -> bool:
        return all(row.adds_up for row in self.rows)


def with_periods_joined(lines: Sequence[Line], directory: Directory) -> list[Line]:
    """Rejoin a line score that a browser copied a cell to a line, whose first period looks like the score."""
    done: list[Line] = []
    for is_cells, run in groupby(lines, key=lambda line: bool(_CELL.fullmatch(line.text))):
        cells = list(run)
        if is_cells and 3 <= len(cells) <= 9:
            joined = cells[0].reading(" ".join(cell.text for cell in cells))
            if _PERIODS.match(joined.text.lstrip()) and not cells[-1].text.strip().isdigit():
                cells = [joined]
            elif done and (directory.teams_called(done[-1].text) or any(_is_header(x, directory) for x in done[-3:-1])):
                name = done.pop()
                cells = [name.reading(f"{name.text} {joined.text}")]
        done += cells
    return done


def find_by_period(lines: Sequence[Line], directory: Directory) -> list[ByPeriod]:
    found: list[ByPeriod] = []
    under = {at + down for at, line in enumerate(lines) if _is_header(line, directory) for down in (1, 2)}
    rows = [_period_rows(line, directory, at in under) for at, line in enumerate(lines)]
    for at, (own, below) in enumerate(pairwise([*rows, []])):
        if not own or (found and found[-1].rows[1].line is lines[at]):
            continue
        above = lines[max(at - 2, 0) : at][::-1]
        header = above[0] if above and _is_header(above[0], directory) and not rows[at - 1] else None
        is_both = len(own) == 2 and own[0].teams != own[1].teams and all(row.adds_up and row.teams for row in own)
        for first, second in [own] if is_both else zip(own, below, strict=False):
            if not header:
                first, second = _without_further_totals(first, second)
            is_named = first.teams and second.teams and len(first.teams | second.teams) > 1
            if is_named or (header and not (first.teams and second.teams) and first.adds_up and second.adds_up):
                found.append(ByPeriod((first, second), header, _is_goals(first, second, above[: 2 if header else 1])))
    return found


def _is_header(line: Line, directory: Directory) -> bool:
    """Tell a heading of periods from a player's row in which the figures 1 2 3 happen to stand."""
    if not _PERIODS.search(line.text):
        return False
    before, *after = _PERIODS.split(line.text)
    has_other_figures = _FIGURE_BEFORE.search(before) or any(_NO_PERIOD.search(part) for part in after)
    return not has_other_figures and not players_called(tuple(words_of(before)), directory)


def _without_further_totals(first: PeriodRow, second: PeriodRow) -> tuple[PeriodRow, PeriodRow]:
    """Drop what follows the score, such as the shots: the score is the last figure that totals those before it."""
    for length in range(max(len(first.figures), len(second.figures)), 3, -1):
        top, bottom = (replace(row, figures=row.figures[:length]) for row in (first, second))
        if top.adds_up and bottom.adds_up:
            return top, bottom
    return first, second


def _period_rows(line: Line, directory: Directory, is_under_periods: bool) -> list[PeriodRow]:
    """Read one team's figures from a line, or both teams' in turn, or one team's shots beside its goals."""
    opening = _OPENING.match(line.text)
    if not opening or not (is_under_periods or directory.mentions_in(opening[1].rstrip())):
        return []
    if line.is_prose or not _THREE_FIGURES.search(line.text):
        return []
    text = _GOALS_CAPTION.sub("", line.text.lstrip())
    words = [word for word in words_of(_BRACKETS.sub(" ", text)) if word.lower() not in (*_OPENERS, "x")]
    runs = [list(run) for _, run in groupby(words, key=str.isdigit)]
    rows = []
    for name, figures in zip(runs[0:4:2], runs[1:4:2], strict=False):
        if len(figures) < 3 or name[0].isdigit():
            break
        row = PeriodRow(line, directory.teams_called(" ".join(name)), [int(figure[:4]) for figure in figures])
        if not row.teams and not row.adds_up:
            break
        rows.append(row)
    return rows


def _is_goals(first: PeriodRow, second: PeriodRow, above: Sequence[Line]) -> bool:
    """Return whether the figures are goals. A caption such as "Shots on goal" rules that out."""
    for line in above:
        caption = _PERIODS.split(line.text)[0]
        if re.search(r"\b(?:scor|goals\b|final)", caption, re.I) and "shots" not in caption.lower():
            break
        is_other_table = _STATISTICS.search(caption) and not (first.adds_up and second.adds_up)
        if (is_other_table or _OTHER_CAPTION.search(caption)) and not re.search("[0-9]", caption):
            return False
    return sum(first.figures[:3] + second.figures[:3]) <= MOST_GOALS


def _labels_after_third(header: Line) -> list[str]:
    """Return labels such as ot, so and t, leaving out a second table on the same line."""
    labels = re.findall(r"[a-z0-9]+", _PERIODS.split(header.text)[1].lower())
    labels = ["t" if label in _TOTAL_LABELS else "ot" if "ot" in label else label for label in labels]
    return labels[: labels.index("t") + 1] if "t" in labels and len(_PERIODS.findall(header.text)) > 1 else labels


def _periods_and_total(row: PeriodRow, labels: Sequence[str]) -> list[int]:
    figures = row.figures
    cells = [token[0] for token in row.line.tokens() if token.lastgroup in ("number", "blank")]
    if "so" in labels and len(figures) < len(cells) == 3 + len(labels) and all(len(cell) <= 2 for cell in cells):
        figures = [int(cell) if cell.isdigit() else 0 for cell in cells]  # a dash keeps OT and SO in their places
    beyond = len(labels) - labels.index("t") - 1 if "t" in labels else 0
    if beyond and len(figures) >= 4 + beyond:
        return figures[:-beyond]
    has_no_total = len(figures) == 3 or (set(labels) <= {"ot", "so"} and len(figures) == 3 + len(labels))
    return [*figures, sum(figures)] if has_no_total else figures
