"""Whether a text holds a boxscore at all, and how many."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from bot.formats.boxscore.headings import TIME_ROLES, key_of, vocabulary
from bot.formats.boxscore.lines import LINE_END, Line
from bot.formats.boxscore.rolls import FEWEST_SKATERS, Roll, playing_teams, ranked
from bot.formats.boxscore.scan import Headings, Scan, scan_text
from bot.formats.boxscore.titles import STATISTIC, label_teams, read_sentence
from bot.formats.names import Directory
from bot.league.model import Boxscore

FEWEST_ROWS = 8  # that make a table without a known heading
_LINE_SHEET = re.compile(r"\b(?:pp|pk|sh) ?[12]\b(?![-/])|\bshot order\b|\bcomputer manager\b|\bline sheet\b", re.I)
_ROSTER = re.compile(r"\[ ?[0-9]+ ?\+ ?[0-9]+ ?\]|\bgp\b", re.I)
_TELLS_SIDES = re.compile(r"\b(?:at|vs?|home)\b|@", re.I)
_HOUSE_TITLE = re.compile(r"\W*BOXSCORE: .*[0-9]")


def is_surely_boxscore(text: str, directory: Directory, headings: Headings | None = None) -> bool:
    """It has what no line sheet has, whatever lines and units it lists as well: players' goals, or two teams."""
    rolls = [roll for roll in scan_text(text, directory, headings).rolls if len(roll.entries) >= FEWEST_ROWS]
    if any(roll.table.has("goals") and roll.is_timed for roll in rolls):
        return True
    games = [roll for roll in rolls if (roll.is_timed or roll.table.has("goals")) and not roll.table.has("games")]
    return len(playing_teams(games)) == 2


def looks_like_boxscore(text: str, directory: Directory, headings: Headings | None = None) -> bool:
    """True also for one that is damaged or unfamiliar, so that it is held and not lost."""
    if not re.search("[0-9]", text):
        return False
    if is_surely_boxscore(text, directory, headings):
        return True
    if _LINE_SHEET.search(text):
        return False
    found = scan_text(text, directory, headings)
    if sum(len(roll.entries) for roll in found.rolls if roll.table.has(*TIME_ROLES) and roll.is_timed) >= 3:
        return True
    titles = [line for line in found.lines[:200] if _is_title(line, directory)]
    if titles and (_HOUSE_TITLE.match(found.lines[0].text) or any(map(_heads_time, found.lines))):
        return True
    rows = [entry.row for roll in found.rolls for entry in roll.entries if entry.row.fits]
    return sum(len(row.figures) >= (1 if titles else 2) for row in rows) >= FEWEST_ROWS and not _ROSTER.search(text)


def _heads_time(line: Line) -> bool:
    roles = [vocabulary(()).roles.get(key_of(word)) for word in line.text.split()[:12]]
    return ("ac" in roles or "minutes" in roles) and roles.count(None) * 2 <= len(roles) and not line.is_prose


def _is_title(line: Line, directory: Directory) -> bool:
    sentence = read_sentence(line.text, directory)
    return len(sentence.mentions) == 2 and len(sentence.strange) <= 1 and not STATISTIC.search(line.text)


def split_boxscores(text: str, directory: Directory, headings: Headings | None = None) -> list[str]:
    """One text for each game. Together they are the whole text."""
    found = scan_text(text, directory, headings)
    starts = [_first_line(found, after, top, directory) for after, top in new_games(found, directory)]
    if not starts:
        return [text]
    offsets = [0, *(match.end() for match in LINE_END.finditer(text))]
    cuts = [0, *(offsets[number - 1] for number in starts), len(text)]
    return [text[start:end] for start, end in pairwise(cuts) if start < end]


def new_games(found: Scan, directory: Directory) -> list[tuple[int, int]]:
    """For each table that has a third team or repeats a line-up: where the one before ends, and where it begins."""
    line_ups = ranked(found.rolls)
    rolls = [r for r in found.rolls if r.is_line_up and len(r.skaters) >= 5 and r.is_timed >= line_ups[0].is_timed]
    if len(rolls) <= 4 and len(found.without_farm_game().rolls) < len(found.rolls):
        return []
    games = []
    game: list[Roll] = []
    for roll in rolls:
        end, top = max((each.end for each in game), default=0), roll.table.top.number
        if top > end and _opens_another(roll, game, (x for x in found.lines if end < x.number < top), directory):
            games.append((end, top))
            game = []
        game.append(roll)
    return games


def _opens_another(roll: Roll, game: Sequence[Roll], between: Iterable[Line], directory: Directory) -> bool:
    """The same players in other columns are more of the same game, unless both teams are named between."""
    players = {player for each in game for player in each.skaters}
    if len(players) < FEWEST_SKATERS:
        return False
    if len({team for each in (*game, roll) for team, rows in each.teams.items() if rows > 3}) > 2:
        return True
    if len(players & roll.skaters) * 2 <= len(roll.skaters):
        return False
    sentences = (read_sentence(line.text, directory) for line in between)
    named = [mention for sentence in sentences if len(sentence.strange) <= 1 for mention in sentence.mentions]
    is_timed = roll.table.has(*TIME_ROLES) or not game[0].table.has(*TIME_ROLES)
    return roll.table.keys == game[0].table.keys or (is_timed and len(named) > 1)


def _first_line(found: Scan, after: int, top: int, directory: Directory) -> int:
    """The top of the paragraph that holds the next game's title, or else its line score or first table."""
    scores = [score.lines for score in found.by_period if after < score.lines[0].number < top]
    skipped = {line.number for lines in scores for line in lines}
    between = [line for line in found.lines if after < line.number <= top and line.number not in skipped]
    titles = {at: line.text for at, line in enumerate(between) if _is_title(line, directory)}
    for at, pair in enumerate(pairwise(between)):
        if all(_opens_game(line, directory) and label_teams(line.text, directory) for line in pair):
            titles[at] = f"{pair[0].text} {pair[1].text}"
    if scores and not titles:
        return scores[-1][0].number

    def rank(at: int) -> tuple[bool, bool, int]:
        """Two labels above side-by-side tables name the teams too, but say nothing more."""
        return bool(_TELLS_SIDES.search(titles[at])), any(map(str.isdigit, titles[at])), at

    at = max(titles, key=rank, default=len(between) - 1)
    while at and between[at - 1].number >= between[at].number - 2 and _opens_game(between[at - 1], directory):
        at -= 1
    return between[at].number


def _opens_game(line: Line, directory: Directory) -> bool:
    sentence = read_sentence(line.text, directory)
    return not sentence.strange and sum(map(str.isdigit, sentence.words)) <= 1


def without_boxscore(text: str, boxscore: Boxscore) -> str:
    """The remarks before and after a pasted boxscore."""
    lines = LINE_END.split(text)
    return "\n".join(lines[: boxscore.span[0] - 1] + lines[boxscore.span[1] :]).strip()
