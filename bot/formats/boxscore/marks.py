"""Find a line's mark of overtime or of a shootout."""

import re

from bot.formats.boxscore.lines import Line
from bot.league.model import Decided

_MAY_HAVE_MARK = re.compile(r"\(|o(?:\.?t\b|ver-?time|ot-? ?out)|s(?:o\b|udden)|periods")  # quicker than the rest
_SHOOTOUT = re.compile(r"(?i:\bshoot-? ?out\b|[(/]so\b)|\bSO\b")
_OVERTIME = re.compile(
    r"\b[0-9]?OT\b|\bO\.T\.|\bover-?time\b|\bsudden death\b|\bperiods(?: played)? ?[:=] *[4-9]\b", re.I
)
_DENIED = re.compile(
    r"\b(?:OT|SO|overtime|shootout)(?:\W{1,12}(?:no|n|false)\b| ?[:=,;|] ?0\W{0,3}$)|\bshootout\W{1,12}none|\bno \w+",
    re.I,
)
SECOND_OVERTIME = re.compile(
    r"\b(?:[2-9]OT|OT[2-9]|(?:2nd|second|double) (?:OT|overtime))\b|\bovertime (?:period )?#?2(?![0-9.,]|:[0-9])"
    r"|\b1\W+2\W+3\W+(?:4\W+5|OT\W+OT)\W+(?:[6-9]\W+)*[TF]",
    re.I,
)
_FOUR_SCORES = re.compile(r"\((?:[0-9][-:][0-9][,;] ?){3}[0-9][-:][0-9]")
_FOUR_PERIODS = re.compile(r"\b([0-9]{1,2}) +\(([0-9])[-, ]+([0-9])[-, ]+([0-9])[-, ]+([0-9])\)")


def mark_in(line: Line) -> Decided | None:
    if not _MAY_HAVE_MARK.search(line.text.lower()):
        return None
    text = _DENIED.sub("", line.text)
    if _SHOOTOUT.search(text):
        return "shootout"
    return "overtime" if _OVERTIME.search(text) or _has_fourth_period(text) else None


def _has_fourth_period(text: str) -> bool:
    """Recognise "3-2 (1-0, 0-1, 1-1, 1-0)" and "A 3 (1-0-1-1), B 2 (0-1-1-0)", but no won-lost record."""
    teams = [[int(figure) for figure in found] for found in _FOUR_PERIODS.findall(text)]
    is_line_score = len(teams) == 2 and all(total == sum(periods) for total, *periods in teams)
    return bool(_FOUR_SCORES.search(text)) or (is_line_score and sum(teams[0][1:4]) == sum(teams[1][1:4]))
