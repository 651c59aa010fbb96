"""Read the final score, and how the game was decided."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from bot.errors import Unreadable
from bot.formats.boxscore.figures import REGULATION
from bot.formats.boxscore.header import Header, Note, Score, is_dateline, score_in
from bot.formats.boxscore.lines import Line
from bot.formats.boxscore.titles import mark_in
from bot.league.model import Decided

_OPENS_WITH_MARK = re.compile(r"\W*(?:[0-9]?OT|(?i:overtime|shootout|periods))\b")
_NO_GOAL = re.compile(
    r"\W*(?:OT|overtime|shootout)(?: (?:period|goals?|scoring|summary))?\W+(?:none|nil|n/?a|0|no (?:scor|goal)\w*)\W*",
    re.I,
)
_BARE_SHOOTOUT = re.compile(r"\W*shoot-? ?outs?\W*", re.I)
_LEGEND = re.compile(r"\b(?:OT|SO) ?[=:-] ?(?:overtime|shoot-? ?outs?)\b", re.I)
_OTHER_GAMES = re.compile(r"\b(?:season series|records?|next|last|previous)\b", re.I)
# The most minutes that a team's skaters can have in regulation. An extra attacker adds a little, and rounding more.
EXACT_MINUTES, ROUNDED_MINUTES, DOUBTFUL_MINUTES = 301, 310, 303


class LineUpEvidence(NamedTuple):
    """What the line-ups show, for each team."""

    goals: Mapping[str, int] | None
    in_goal: Mapping[str, int]  # seconds; 0 where the goalies have no time
    skated: Mapping[str, int]  # seconds
    is_exact: bool  # the times are minutes and seconds
    in_cards: bool  # the times are AC
    is_short: bool  # of skaters, so that a scorer may be lost
    stops_in_a_line: bool  # below the tables, so that a line score may be lost

    def skaters_exceed(self, minutes: int) -> bool:
        """Return whether both teams' skaters have more than these minutes, and no more than a game could give them.

        Five skaters have 300 minutes in regulation. Where the goalies have times, those are the better evidence.
        """
        least, most = sorted(self.skated.values())
        return not any(self.in_goal.values()) and least > minutes * 60 and most < 355 * 60 and most - least < 20 * 60

    @property
    def runs_over(self) -> bool:
        """Whether the times prove that the game lasted longer than regulation."""
        is_rounded = not (self.is_exact or self.in_cards)
        least, most = sorted(self.in_goal.values())  # the losers may have pulled their goalie
        if least > REGULATION + 5 or most > REGULATION + (60 if is_rounded else 5):
            return True
        return self.skaters_exceed(ROUNDED_MINUTES if is_rounded else EXACT_MINUTES)

    def length(self, decided: Decided) -> int:
        """Return the game's seconds: an hour, or with overtime a fifth of the skaters' time if that is more."""
        return REGULATION if decided == "regulation" else max(REGULATION, min(self.skated.values()) // 5)


def _in_play(score: Mapping[str, int]) -> Score:
    """Return the score without a shootout's goal, which nobody scores."""
    return dict.fromkeys(score, min(score.values())) if max(score.values()) - min(score.values()) == 1 else dict(score)


def possible_scores(header: Header) -> list[Score]:
    """Return the scores that the players' goals may add up to."""
    scores = [score for _, score in _stated_scores(header)]
    for line_score in (each for each in header.line_scores if each.is_goals and not scores):
        with suppress(Unreadable):
            scores.append(line_score.score)
    is_shootout = (header.line_score and header.line_score.decided == "shootout") or _speaks_of_shootout(header)
    return scores + [_in_play(score) for score in scores if is_shootout]


def _speaks_of_shootout(header: Header) -> bool:
    return any(mark_in(note.line) == "shootout" for note in header.notes)


def _choose_line_score(header: Header, goals: Mapping[str, int] | None) -> None:
    """Choose the line score that agrees with the players' goals, where several fit or one is doubtful."""
    for line_score in header.line_scores if goals else ():
        with suppress(Unreadable):
            score = line_score.score
            if goals == score or (goals == _in_play(score) and line_score.decided == "shootout"):
                if line_score.is_goals or not header.line_score:
                    header.line_score = line_score
                return


def _stated_scores(header: Header) -> list[tuple[Line, Score]]:
    """Find each place that states the final score: the title, the line score, the teams' labels."""
    stated = []
    if header.title and (score := score_in(header.title)):
        stated.append((header.title.line, score))
    if header.line_score:
        stated.append((header.line_score.rows[0].line, header.line_score.score))
    plain = [note for note in header.notes if note.is_plain and note is not header.title and score_in(note)]
    finals = [note for note in plain if len(note.named) == 2 and "final" in note.sentence.words]
    stated += [(note.line, score_in(note) or {}) for note in finals]
    singles = [note for note in plain if len(note.named) == 1 and len(note.sentence.figures) == 1]
    if not stated and len(singles) >= 2 and singles[0].named.keys() != singles[1].named.keys():
        stated.append((singles[0].line, (score_in(singles[0]) or {}) | (score_in(singles[1]) or {})))
    return stated or [(note.line, score_in(note) or {}) for note in plain if len(note.named) == 2][:1]


def read_result(header: Header, play: LineUpEvidence, bottom: int) -> tuple[Score, Decided]:
    """Return the score and how it was decided. The tables end at line `bottom`."""
    _choose_line_score(header, play.goals)
    stated, scored = _stated_scores(header), play.goals
    if not stated and (scored is None or play.is_short):
        raise _fault(header, "The boxscore gives no final score.")
    line, score = stated[0] if stated else (None, dict(scored or {}))
    for other_line, other in stated[1:]:
        if other != score:
            raise other_line.fault("The boxscore gives two different final scores.")
    margin = max(score.values()) - min(score.values())
    lacks_one = scored is not None and scored != score and scored == _in_play(score)
    went_the_distance = (play.runs_over and not any(play.in_goal.values())) or min(play.in_goal.values()) >= 64 * 60
    if lacks_one and went_the_distance and not play.is_short and not header.line_score:
        decided: Decided = "shootout"
    else:
        decided = _decided(header, margin, bottom, play, adds_up=scored == score)
    if not stated and margin == 0 and (decided == "regulation" or _speaks_of_shootout(header)):
        raise _fault(header, "The boxscore gives no final score, and the players' goals are level.")
    if not stated and margin == 1 and decided == "regulation" and play.stops_in_a_line:
        cause = "The boxscore gives no final score, and stops in a line, so a mark of overtime may be lost."
        raise _fault(header, cause)
    may_hide_overtime = decided == "regulation" and not header.line_score and margin < 2
    if may_hide_overtime and (half := next(filter(_is_half_a_line_score, header.notes), None)):
        raise half.line.fault("The line score has a row for only one team.")
    if line and scored is not None and scored != score and not (lacks_one and decided == "shootout"):
        raise line.fault("The players' goals do not add up to the final score.")
    return score, decided


def _is_half_a_line_score(note: Note) -> bool:
    *periods, total = [0, *(int(word) for word in note.sentence.words if word.isdigit() and len(word) < 3)]
    return note.is_plain and len(note.named) == 1 and len(periods) > 4 and sum(periods) == total < 12


def _fault(header: Header, cause: str) -> Unreadable:
    return header.title.line.fault(cause) if header.title else Unreadable(cause)


def _decided(header: Header, margin: int, bottom: int, play: LineUpEvidence, adds_up: bool) -> Decided:
    by_periods = header.line_score.decided if header.line_score else None
    is_possible = margin <= 1 and by_periods != "regulation"
    empty = _empty_captions(header) if margin else []
    telling = (line for line in _telling_lines(header, bottom, is_possible) if line not in empty)
    # Over a list of those who would shoot, the bare word tells nothing: the goals and the line score must allow it.
    is_settled = adds_up or by_periods == "overtime"
    telling = (line for line in telling if not (is_settled and _BARE_SHOOTOUT.fullmatch(line.text)))
    marks = {mark: line for line in telling if (mark := mark_in(line))}
    if "shootout" in marks and margin != 1:
        raise marks["shootout"].fault("The game is marked as a shootout, but the score is not a win by one goal.")
    if marks and (margin > 1 or _was_won_in_regulation(header)):
        raise next(iter(marks.values())).fault("The game is marked as overtime, but the score does not allow it.")
    if "shootout" in marks or by_periods == "shootout":
        return "shootout"
    if marks or (play.runs_over and (is_possible or margin == 0)):
        return "overtime"
    if by_periods:
        return by_periods
    if not is_possible:
        return "regulation"
    remarks = [note for note in header.notes + header.earlier if note.is_about_this_game and mark_in(note.line)]
    legends = [note for note in remarks if _LEGEND.search(note.line.source)]  # the program knows overtime
    if margin and play.skaters_exceed(DOUBTFUL_MINUTES):
        cause = "The ice time seems too long for regulation, and nothing marks overtime."
        raise _fault(header, f"{cause} If there was one, add (OT) after the score. If not, add the goals by period.")
    ended_on_time = play.is_exact and 0 < max(play.in_goal.values()) <= REGULATION
    for note in [] if ended_on_time else remarks:
        if note not in legends and note.line not in empty and not _OTHER_GAMES.search(note.line.text):
            raise note.line.fault("I cannot tell whether the game went to overtime.")
    return "regulation"


def _empty_captions(header: Header) -> list[Line]:
    """Find captions for overtime with no goal under them, which show that no overtime decided the game."""
    lines = [note.line for note in header.notes]
    return [
        line
        for line, below in zip(lines, [*lines[1:], None], strict=False)
        if _OPENS_WITH_MARK.match(line.text)
        and any(_NO_GOAL.fullmatch(text) for text in (line.text, f"{line.text} {below.text if below else ''}"))
    ]


def _telling_lines(header: Header, bottom: int, is_possible: bool) -> list[Line]:
    """Return the lines in which a mark counts. A summary's caption counts only if the score allows overtime."""
    lines = [line for line in (header.repeated, header.title.line if header.title else None) if line]
    lines += [row.line for row in header.line_score.rows] if header.line_score else []
    for note in header.notes:
        is_stated = note.is_plain and ("final" in note.sentence.words or (note.named and note.line.number < bottom))
        is_caption = note.is_plain or _OPENS_WITH_MARK.match(note.line.text) or is_dateline(note)
        if note.is_about_this_game and (is_stated or (is_possible and is_caption)):
            lines.append(note.line)
    return lines


def _was_won_in_regulation(header: Header) -> bool:
    """Go by three periods, since some line scores give an overtime goal in the total alone."""
    if not header.line_score:
        return False
    first, second = (sum(row.figures[:3]) for row in header.line_score.rows)
    return first != second
