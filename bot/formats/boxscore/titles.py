"""Read titles, teams' labels and dates."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from bot.formats.names import Directory, Mention
from bot.phrases import words_of

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY, _YEAR = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", r"(?P<year>(?:19|20)[0-9]{2})"
_DATES = [
    re.compile(rf"(?<![0-9A-Za-z])(?<![0-9][-/.]){pattern}(?![-/]?[0-9])", re.I)
    for pattern in (
        rf"{_YEAR}[-/.](?P<month>[0-9]{{1,2}})[-/.]{_DAY}",
        r"(?P<month>[0-9]{1,2})(?P<mark>[-/.])(?P<day>[0-9]{1,2})(?P=mark)(?P<year>(?:19|20)?[0-9]{2})",
        rf"{_MONTH} {{1,2}}{_DAY},? {_YEAR}",
        rf"{_DAY}[ -]{_MONTH},?[ -](?P<year>(?:19|20)[0-9]{{2}}|(?<=-)[0-9]{{2}})",
    )
]
# Figures that are no score: a won-lost record, a game's number, a year, a time of day, a date without a year.
_OTHER_FIGURES = re.compile(
    r"\b[0-9]{1,3}(?:-[0-9]{1,3}){2,3}\b|(?:\b(?:game|gm|week|biweek|day|page|no)\b\.?|#)[ :#,]{0,3}[0-9]+"
    r"|\b(?:19|20)[0-9]{2}(?:[-/][0-9]{2,4})?\b|\b[0-9]{1,2}:[0-9]{2}\b|'[0-9]{2}\b|\b[0-9]{1,2}/[0-9]{1,2}\b"
    rf"|\b{_MONTH} [0-9]{{1,2}}\b|\([0-9]+[-:][0-9]+(?:[,;] ?[0-9]+[-:][0-9]+)*\)|\b[0-9](?=OT\b)",
    re.I,
)
_MAY_BE_DATED = re.compile(r"[0-9](?:[0-9]{3}|[-/.]\w+[-/.][0-9])")
_DIGIT = re.compile("[0-9]")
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
STATISTIC = re.compile(
    r"\b(?:shots?|sog|power|pp|penalt\w*|pim|face-?offs?|hits|saves|series|records?|next|last|previous)\b", re.I
)


@dataclass(frozen=True)
class Sentence:
    """A line's words, without its dates and the figures that are no score."""

    words: list[str]  # in lower case
    mentions: list[Mention]
    other_words: list[str]  # the words that a title would not have


@lru_cache(maxsize=256)
def read_sentence(text: str, directory: Directory) -> Sentence:
    if _DIGIT.search(text):
        for pattern in (*(_DATES if _MAY_BE_DATED.search(text) else ()), _OTHER_FIGURES):
            text = pattern.sub(" ", text)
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
    figures = sum(word.isdigit() for word in sentence.words)
    if not sentence.mentions or figures > 1 or not _LABEL_WORDS.issuperset(sentence.other_words):
        return frozenset()
    return frozenset.intersection(*(mention.teams for mention in sentence.mentions))


def is_label(sentence: Sentence) -> bool:
    return _LABEL_WORDS.issuperset(sentence.other_words)


def read_dates(text: str) -> tuple[date, ...]:
    """Read a line's first date. Where day and month could be swapped, return both readings, month first."""
    for pattern in _DATES if _MAY_BE_DATED.search(text) else ():
        if found := pattern.search(text):
            year, day, named = int(found["year"]), int(found["day"]), found["month"].lower()
            if year < 100:
                year += 2000 if year < 70 else 1900
            month = int(named) if named.isdigit() else _MONTHS.index(named) + 1 if named in _MONTHS else 0
            days = []
            for pair in [(month, day), (day, month)] if "mark" in pattern.groupindex else [(month, day)]:
                with suppress(ValueError):
                    days.append(date(year, *pair))
            return tuple(dict.fromkeys(days))
    return ()
