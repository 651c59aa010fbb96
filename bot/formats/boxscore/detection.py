"""Tell whether a text holds a boxscore, and split a text that holds several."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from bot.formats.boxscore.headings import TIME_ROLES, key_of, vocabulary
from bot.formats.boxscore.lines import LINE_END, Line
from bot.formats.boxscore.matched import FEWEST_SKATERS, MatchedTable, playing_teams, ranked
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
    """Return whether the text has what no line sheet has: players' goals, or two teams."""
    matches = [match for match in scan_text(text, directory, headings).matches if len(match.entries) >= FEWEST_ROWS]
    if any(match.table.has("goals") and match.is_timed for match in matches):
        return True
    games = [
        match for match in matches if (match.is_timed or match.table.has("goals")) and not match.table.has("games")
    ]
    return len(playing_teams(games)) == 2


def looks_like_boxscore(text: str, directory: Directory, headings: Headings | None = None) -> bool:
    """Return True also for a damaged or unfamiliar boxscore, so that it is held and not lost."""
    if not re.search("[0-9]", text):
        return False
    if is_surely_boxscore(text, directory, headings):
        return True
    if _LINE_SHEET.search(text):
        return False
    found = scan_text(text, directory, headings)
    if sum(len(match.entries) for match in found.matches if match.table.has(*TIME_ROLES) and match.is_timed) >= 3:
        return True
    titles = [line for line in found.lines[:200] if _is_title(line, directory)]
    if titles and (_HOUSE_TITLE.match(found.lines[0].text) or any(map(_heads_time, found.lines))):
        return True
    rows = [entry.row for match in found.matches for entry in match.entries if entry.row.fits]
    return sum(len(row.figures) >= (1 if titles else 2) for row in rows) >= FEWEST_ROWS and not _ROSTER.search(text)


def _heads_time(line: Line) -> bool:
    roles = [vocabulary(()).roles.get(key_of(word)) for word in line.text.split()[:12]]
    return ("ac" in roles or "minutes" in roles) and roles.count(None) * 2 <= len(roles) and not line.is_prose


def _is_title(line: Line, directory: Directory) -> bool:
    sentence = read_sentence(line.text, directory)
    return len(sentence.mentions) == 2 and len(sentence.other_words) <= 1 and not STATISTIC.search(line.text)


def split_boxscores(text: str, directory: Directory, headings: Headings | None = None) -> list[str]:
    """Split a text into one part for each game, dropping nothing."""
    found = scan_text(text, directory, headings)
    starts = [_first_line(found, after, top, directory) for after, top in new_games(found, directory)]
    if not starts:
        return [text]
    offsets = [0, *(match.end() for match in LINE_END.finditer(text))]
    cuts = [0, *(offsets[number - 1] for number in starts), len(text)]
    return [text[start:end] for start, end in pairwise(cuts) if start < end]


def new_games(found: Scan, directory: Directory) -> list[tuple[int, int]]:
    """Find each table that opens another game. Return the last line of the game before, and the table's first."""
    line_ups = ranked(found.matches)
    matches = [r for r in found.matches if r.is_line_up and len(r.skaters) >= 5 and r.is_timed >= line_ups[0].is_timed]
    if len(matches) <= 4 and len(found.without_farm_game().matches) < len(found.matches):
        return []
    games = []
    game: list[MatchedTable] = []
    for match in matches:
        end, top = max((each.end for each in game), default=0), match.table.top.number
        if top > end and _opens_another(match, game, (x for x in found.lines if end < x.number < top), directory):
            games.append((end, top))
            game = []
        game.append(match)
    return games


def _opens_another(
    match: MatchedTable, game: Sequence[MatchedTable], between: Iterable[Line], directory: Directory
) -> bool:
    """Return whether a table has a third team, or repeats a line-up in the same layout or under a new title."""
    players = {player for each in game for player in each.skaters}
    if len(players) < FEWEST_SKATERS:
        return False
    if len({team for each in (*game, match) for team, rows in each.teams.items() if rows > 3}) > 2:
        return True
    if len(players & match.skaters) * 2 <= len(match.skaters):
        return False
    sentences = (read_sentence(line.text, directory) for line in between)
    named = [mention for sentence in sentences if len(sentence.other_words) <= 1 for mention in sentence.mentions]
    is_timed = match.table.has(*TIME_ROLES) or not game[0].table.has(*TIME_ROLES)
    return match.table.keys == game[0].table.keys or (is_timed and len(named) > 1)


def _first_line(found: Scan, after: int, top: int, directory: Directory) -> int:
    """Return the top of the paragraph with the next game's title, or else its line score or first table."""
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
        """Prefer a title to two labels above side-by-side tables, which name the teams and no more."""
        return bool(_TELLS_SIDES.search(titles[at])), any(map(str.isdigit, titles[at])), at

    at = max(titles, key=rank, default=len(between) - 1)
    while at and between[at - 1].number >= between[at].number - 2 and _opens_game(between[at - 1], directory):
        at -= 1
    return between[at].number


def _opens_game(line: Line, directory: Directory) -> bool:
    sentence = read_sentence(line.text, directory)
    return not sentence.other_words and len(sentence.figures) <= 1


def without_boxscore(text: str, boxscore: Boxscore) -> str:
    """Return the remarks before and after a pasted boxscore."""
    lines = LINE_END.split(text)
    return "\n".join(lines[: boxscore.span[0] - 1] + lines[boxscore.span[1] :]).strip()
