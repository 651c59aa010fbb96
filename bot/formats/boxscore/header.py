"""Read the lines outside the tables for the title, the home team and the date."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import NamedTuple

from bot.formats.boxscore.lines import Line
from bot.formats.boxscore.linescore import MOST_GOALS, ByPeriod
from bot.formats.boxscore.rows import Row
from bot.formats.boxscore.titles import HOME_WORDS, STATISTIC, VISITOR_WORDS, Sentence, mark_in, read_sentence
from bot.formats.dates import dates_in
from bot.formats.names import Directory, Mention

MOST_NOTES = 400  # lines on each side of the tables, in which a title is looked for
_BOTH_AT_HOME = "The text gives each team as the home team."

_RECORD = r"\b[0-9]{1,2}-[0-9]{1,2}-[0-9]{1,2}\b"
_NOT_PLAYED_ON = re.compile(r"\b(?:created|generated|printed|updated|copyright)\b|©", re.I)

Score = dict[str, int]


class Note(NamedTuple):
    """A line outside the tables, with the game's teams that it names, in order."""

    line: Line
    sentence: Sentence
    named: dict[str, Mention]

    @property
    def is_plain(self) -> bool:
        return not self.sentence.other_words

    @property
    def is_about_this_game(self) -> bool:
        """Whether the line names no other team."""
        return len(self.named) >= len({mention.teams for mention in self.sentence.mentions})


@dataclass
class Header:
    """All that the lines outside the tables say."""

    visitor: str
    home: str
    title: Note | None
    notes: list[Note]  # from the title on
    earlier: list[Note]  # above that, and perhaps of this game
    line_scores: list[ByPeriod]  # of these teams, the likeliest to give the goals first
    line_score: ByPeriod | None
    repeated: Line | None = None  # a row of an export, which may repeat the date and the overtime mark

    @property
    def teams(self) -> tuple[str, str]:
        return self.visitor, self.home

    def take_from_row(self, row: Row, team: str, is_export: bool) -> None:
        """Take the side, date and overtime mark from a row, since an export may repeat them in each."""
        self.repeated = row.line if is_export and row.line.delimiter else None
        side = row.side.lower()
        if side in (("h", *HOME_WORDS) if team == self.visitor else ("a", "v", *VISITOR_WORDS)):
            self.visitor, self.home = self.home, self.visitor


def read_header(
    lines: Sequence[Line], by_period: Sequence[ByPeriod], teams: Sequence[str], top: int, directory: Directory
) -> Header:
    """Read the header. `teams` are in the order of their tables, the first of which begins at line `top`."""
    above, below = [line for line in lines if line.number < top], [line for line in lines if line.number >= top]
    told = [*above[-MOST_NOTES:], *islice(_about_the_game(below, directory), MOST_NOTES)]
    notes = [_note(line, teams, directory) for line in _stacked(told, directory)]
    title = _title([*notes, *_two_line_titles(notes, teams, top, directory)], top)
    if not title:
        _check_no_other_title(notes, top)
    scores = [score.between(teams) for score in by_period if score.may_be_between(teams)]
    scores.sort(key=lambda score: (not score.is_goals, score.is_guessed, not score.adds_up))
    line_score = next((score for score in scores if score.is_goals and not score.is_guessed), None)
    firsts = [title.line if title else None, line_score.lines[0] if line_score else None]
    start = _first_line(notes, min([top, *(line.number for line in firsts if line)]), has_title=bool(title))
    earlier = [note for note in notes if note.line.number < start and len(note.sentence.other_words) < 2][-8:]
    earlier = [note for note in earlier if not title or "final" in note.sentence.words]
    notes = [note for note in notes if note.line.number >= start]
    home = _told_home(notes, title, teams) or _first_named(title, line_score, notes, teams)[1]
    return Header(_other(home, teams), home, title, notes, earlier, scores, line_score)


def _about_the_game(lines: Sequence[Line], directory: Directory) -> Iterator[Line]:
    """Yield the lines that name a team, give a date or mention overtime, and the line under such a mention."""
    follows_mark = False
    for line in lines:
        has_mark = bool(mark_in(line))
        is_score = line.text.strip().isdigit()
        if has_mark or follows_mark or is_score or directory.mentions_in(line.text) or dates_in(line.text):
            yield line
        follows_mark = has_mark


def _stacked(lines: Sequence[Line], directory: Directory) -> list[Line]:
    """Join a team's side, score and name, where a page sets them on lines of their own."""
    joined: list[Line] = []
    for line in lines:
        joined.append(line)
        texts = [each.text.strip() for each in joined[-3:]]
        is_goals = [text.isdigit() and len(text) <= 2 for text in texts]
        if len(texts) > 1 and is_goals[-1] != is_goals[-2] and line.number - joined[-2].number <= 3:
            team, goals = texts[-2:] if is_goals[-1] else texts[:-3:-1]
            if directory.teams_called(team):
                has_side = len(texts) == 3 and texts[0].lower() in HOME_WORDS | VISITOR_WORDS
                first = -3 if has_side else -2
                joined[first:] = [joined[first].reading(f"{texts[0] if has_side else ''} {team} {goals}")]
    return joined


def _first_line(notes: Sequence[Note], start: int, has_title: bool) -> int:
    """Extend the start upwards over a league's name, a date and the like, but not into a mail's remarks."""
    for note in reversed([note for note in notes if note.line.number < start]):
        is_opening = note.is_plain or (note.named and (note.sentence.is_label or not has_title)) or is_dateline(note)
        is_remark = has_title and start - note.line.number > 1 and (note.named or mark_in(note.line))
        if not is_opening or is_remark:
            break
        start = note.line.number
    return start


def _check_no_other_title(notes: Sequence[Note], top: int) -> None:
    for note in notes:
        teams = {mention.teams for mention in note.sentence.mentions}
        if note.line.number < top and note.is_plain and len(teams) == 2 and all(len(fits) == 1 for fits in teams):
            raise note.line.fault("The title and the tables name different teams.")


def _note(line: Line, teams: Sequence[str], directory: Directory) -> Note:
    sentence = read_sentence(line.text, directory)
    named: dict[str, Mention] = {}
    for mention in sentence.mentions:
        if len(fits := mention.teams.intersection(teams)) == 1:
            earlier = named.get(min(fits))
            if earlier is None or earlier.end == mention.start:
                named[min(fits)] = mention._replace(start=earlier.start) if earlier else mention
    return Note(line, sentence, named)


def is_dateline(note: Note) -> bool:
    has_date = bool(dates_in(note.line.text))
    return len(note.sentence.other_words) <= 3 and not note.line.text.rstrip().endswith((":", ".")) and has_date


def _other(team: str, teams: Sequence[str]) -> str:
    return teams[1 - teams.index(team)]


def _two_line_titles(notes: Sequence[Note], teams: Sequence[str], top: int, directory: Directory) -> list[Note]:
    """Join titles such as "Visitor: A" above "Home: B"."""
    joined = []
    singles = [note for note in notes if len(note.named) == 1 and note.is_plain and note.line.number < top]
    while len(singles) > 1:
        first, second = singles.pop(0), singles[0]
        is_alike = bool(score_in(first)) == bool(score_in(second))
        reach = 24 if score_in(first) else 2
        if is_alike and first.named.keys() != second.named.keys() and second.line.number <= first.line.number + reach:
            joined.append(_note(first.line.reading(f"{first.line.text}  {singles.pop(0).line.text}"), teams, directory))
    return joined


def _title(notes: Sequence[Note], top: int) -> Note | None:
    """Choose the line that names both teams with the fewest other words, then the nearest above the tables."""

    def rank(note: Note) -> tuple[int, ...]:
        says_nothing = not _home_in(note) and not score_in(note)
        distance = note.line.number - top
        return distance > 0, _verbs(note), len(note.sentence.other_words), says_nothing, abs(distance)

    titles = sorted((note for note in notes if len(note.named) == 2 and _is_title(note)), key=rank)
    rivals = [note for note in titles if note.line.number < top and (note.is_plain or not titles[0].is_plain)]
    homes = {(told[0] == min(note.named)) == told[1] for note in rivals if (told := _home_in(note))}
    if len(homes) > 1:
        raise rivals[1].line.fault(_BOTH_AT_HOME)
    return titles[0] if titles else None


def _is_title(note: Note) -> bool:
    """Allow a league's name or an arena before or after the teams, and between them only a verb."""
    is_short = len(note.sentence.other_words) <= (2 if _verbs(note) else 6)
    return is_short and _verbs(note) <= 1 and not STATISTIC.search(note.line.text)


def _verbs(note: Note) -> int:
    first, second = note.named.values()
    return sum(word in note.sentence.other_words for word in note.sentence.words[first.end : second.start])


def _home_in(note: Note) -> tuple[str, bool] | None:
    """Return a team whose side the line gives, and whether it is at home."""
    words = note.sentence.words
    sides = [at for at, word in enumerate(words) if word in HOME_WORDS or word in VISITOR_WORDS]
    mentions = [(min(m.teams & note.named.keys()), m) for m in note.sentence.mentions if m.teams & note.named.keys()]
    for team, mention in mentions:
        before = [word for word in words[: mention.start] if word != "the" and not word.isdigit()]
        if before[-1:] == ["at"] or words[mention.end : mention.end + 1] == ["hosts"]:
            return team, True
    if sides and mentions:
        return mentions[0][0], words[sides[0]] in HOME_WORDS
    return None


def _told_home(notes: Sequence[Note], title: Note | None, teams: Sequence[str]) -> str | None:
    home = None
    for note in notes:
        is_label_line = len(note.named) == 1 and note.sentence.is_label
        if (note is title or is_label_line or (not home and note.is_plain)) and (told := _home_in(note)):
            said = told[0] if told[1] else _other(told[0], teams)
            if home and said != home:
                raise note.line.fault(_BOTH_AT_HOME)
            home = said
    return home


def _first_named(
    title: Note | None, line_score: ByPeriod | None, notes: Sequence[Note], teams: Sequence[str]
) -> Sequence[str]:
    """Return the visitor and the home team by their order, except in a headline, which puts the winner first."""
    if line_score and len(first := line_score.rows[0].teams.intersection(teams)) == 1:
        return min(first), _other(min(first), teams)
    if title:
        goals = list((score_in(title) or {}).values())
        return teams if _verbs(title) or (goals and goals[0] > goals[1]) else list(title.named)
    named = [team for note in notes if note.sentence.is_label for team in note.named]
    return list(dict.fromkeys([*named, *teams])) if len(set(named)) == 2 else teams


def score_in(note: Note) -> Score | None:
    """Read "A 1, B 4", "A 1-4 B", "1 A, 4 B" and "A at B 1-4"."""
    words, figures = note.sentence.words, note.sentence.figures
    after = [mention.end for mention in note.named.values()]
    if any({at, at + 1, at + 2} <= set(figures) for at in after):
        return None  # figures by period
    if not set(after) <= set(figures):
        if len(figures) != len(note.named) or not note.is_plain:
            return None
        after = figures
    score = {team: int(words[at]) for team, at in zip(note.named, after, strict=True)}
    return score if score and sum(score.values()) <= MOST_GOALS + 15 else None


def read_date(header: Header, bottom: int) -> tuple[date, ...]:
    """Read the date from the title or a line near it, or from a line below the tables that says little else."""
    texts = []
    for note in filter(None, (header.title, *header.notes)):
        if note.line.number < bottom or note.is_plain or "date" in note.sentence.words:
            is_about_the_game = note is header.title or (len(note.sentence.other_words) < 2 and not note.named)
            # Elsewhere, 10-8-11 is a record of wins, losses and ties.
            texts.append(re.sub(rf"\({_RECORD}\)" if is_about_the_game else _RECORD, "", note.line.text))
    texts += [header.repeated.text] if header.repeated else []
    return next((dates for text in texts if not _NOT_PLAYED_ON.search(text) and (dates := dates_in(text))), ())
