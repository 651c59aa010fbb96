"""Read one line of text: a title, a team's label, or a mark of overtime."""

import re
from dataclasses import dataclass
from functools import lru_cache

from bot.formats import dates
from bot.formats.boxscore.lines import Line
from bot.formats.names import Directory, Mention
from bot.league.model import Decided
from bot.patterns import lazy_pattern
from bot.phrases import words_of

# Figures that are no score: a won-lost record, a game's number, a year, a time of day, a date without a year.
_OTHER_FIGURES = lazy_pattern(
    r"\b[0-9]{1,3}(?:-[0-9]{1,3}){2,3}\b|(?:\b(?:game|gm|week|biweek|day|page|no)\b\.?|#)[ :#,]{0,3}[0-9]+"
    r"|\b(?:19|20)[0-9]{2}(?:[-/][0-9]{2,4})?\b|\b[0-9]{1,2}:[0-9]{2}\b|'[0-9]{2}\b|\b[0-9]{1,2}/[0-9]{1,2}\b"
    rf"|\b{dates.MONTH} [0-9]{{1,2}}\b|\([0-9]+[-:][0-9]+(?:[,;] ?[0-9]+[-:][0-9]+)*\)|\b[0-9](?=OT\b)",
    re.I,
)
_DIGIT = lazy_pattern("[0-9]")
HOME_WORDS = frozenset({"home", "host"})
VISITOR_WORDS = frozenset({"visitor", "visitors", "visiting", "away", "road", "vis"})
_TITLE_WORDS = (
    HOME_WORDS
    | VISITOR_WORDS
    | frozenset(
        re.findall(
            r"\w+",
            """box boxscore score scores final f result game summary report recap at v vs versus hosts team teams
            date played on of the in a an after decided by ot so overtime shootout shoot out sudden death tie tied
            wins won win ended regulation regular season playoff playoffs hockey league nshl nhl strat o matic
            this went to official am pm
            mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday""",
        )
    )
)
_LABEL_WORDS = frozenset(
    re.findall(
        r"\w+",
        """skaters skater skating players player forwards defense defence defensemen goalies goalie goaltenders
        goaltending statistics stats scoring individual lineup line up roster continued cont contd h goals""",
    )
)
STATISTIC = lazy_pattern(
    r"\b(?:shots?|sog|power|pp|penalt\w*|pim|face-?offs?|hits|saves|series|records?|next|last|previous)\b", re.I
)
_MAY_HAVE_MARK = lazy_pattern(r"\(|o(?:\.?t\b|ver-?time|ot-? ?out)|s(?:o\b|udden)|periods")  # quicker than the rest
_SHOOTOUT = lazy_pattern(r"(?i:\bshoot-? ?out\b|[(/]so\b)|\bSO\b")
_OVERTIME = lazy_pattern(
    r"\b[0-9]?OT\b|\bO\.T\.|\bover-?time\b|\bsudden death\b|\bperiods(?: played)? ?[:=] *[4-9]\b", re.I
)
_DENIED = lazy_pattern(
    r"\b(?:OT|SO|overtime|shootout)(?:\W{1,12}(?:no|n|false)\b| ?[:=,;|] ?0\W{0,3}$)|\bshootout\W{1,12}none|\bno \w+",
    re.I,
)
SECOND_OVERTIME = lazy_pattern(
    r"\b(?:[2-9]OT|OT[2-9]|(?:2nd|second|double) (?:OT|overtime))\b|\bovertime (?:period )?#?2(?![0-9.,]|:[0-9])"
    r"|\b1\W+2\W+3\W+(?:4\W+5|OT\W+OT)\W+(?:[6-9]\W+)*[TF]",
    re.I,
)
_FOUR_SCORES = lazy_pattern(r"\((?:[0-9][-:][0-9][,;] ?){3}[0-9][-:][0-9]")
_FOUR_PERIODS = lazy_pattern(r"\b([0-9]{1,2}) +\(([0-9])[-, ]+([0-9])[-, ]+([0-9])[-, ]+([0-9])\)")


@dataclass(frozen=True)
class Sentence:
    """A line's words, without its dates and the figures that are no score."""

    words: list[str]  # in lower case
    mentions: list[Mention]
    other_words: list[str]  # the words that a title would not have

    @property
    def is_label(self) -> bool:
        return _LABEL_WORDS.issuperset(self.other_words)

    @property
    def figures(self) -> list[int]:
        """The positions of the words that are numbers."""
        return [at for at, word in enumerate(self.words) if word.isdigit()]


@lru_cache(maxsize=256)
def read_sentence(text: str, directory: Directory) -> Sentence:
    if _DIGIT.search(text):
        text = _OTHER_FIGURES.sub(" ", dates.removed_from(text))
    words = [word.lower() for word in words_of(text)]
    mentions = directory.mentions(words)
    named = {at for mention in mentions for at in range(mention.start, mention.end)}
    other_words = [w for at, w in enumerate(words) if at not in named and w not in _TITLE_WORDS and not w.isdigit()]
    return Sentence(words, mentions, other_words)


def label_teams(text: str, directory: Directory) -> frozenset[str]:
    """Return the teams that fit a label such as "Home: Dallas Stars (3-1-0)" above a table."""
    if not directory.mentions_in(text):
        return frozenset()
    sentence = read_sentence(text, directory)
    if not sentence.mentions or len(sentence.figures) > 1 or not sentence.is_label:
        return frozenset()
    return frozenset.intersection(*(mention.teams for mention in sentence.mentions))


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
