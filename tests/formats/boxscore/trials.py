"""Reads generated boxscores, whole and damaged, and says how each came out."""

import random
import re

from bot.errors import Unreadable
from bot.formats.boxscore.reader import read_boxscore
from tests.formats.boxscore.games import LEAGUE, Dressed, Played, Side, expected, facts, play
from tests.formats.boxscore.layouts import render
from tests.formats.boxscore.samples import FIXTURES, HOUSE, text_of


def generated(seed, directory=LEAGUE):
    dice = random.Random(seed)
    game = play(dice, directory)
    return game, render(game, dice, directory)


def sample_game():
    """That of the fixtures."""
    box = read_boxscore(HOUSE, LEAGUE)

    def side(team, score):
        rows = [Dressed(row.player, 0, row.ac, row.goals) for row in box.appearances if row.team == team]
        return Side(LEAGUE.teams[team], rows[:-1], rows[-1:], [], score)

    return Played(side("CAR", 2), side("ORM", 3), box.decided, box.dates[0])


def outcome(game, text, directory=LEAGUE):
    try:
        box = read_boxscore(text, directory)
    except Unreadable as fault:
        return "held" if fault.line_number else "held with no line"
    goals = {d.player.id: d.goals for side in game.sides for d in side.skaters + side.goalies}
    if facts(box) == expected(game) and all(a.goals in (None, goals[a.player.id]) for a in box.appearances):
        return "exact" if not box.dates or game.day in box.dates else "misread"
    missing = expected(game)[-1] - facts(box)[-1]
    if facts(box)[:-1] != expected(game)[:-1] or not facts(box)[-1] <= expected(game)[-1]:
        return "misread"
    if any(directory.players[player].is_goalie and seconds for _, player, seconds in missing):
        return "misread"
    # The app reports a team that is short of skaters, and a boxscore may omit the backup goalie.
    return "short of skaters" if any(seconds for _, _, seconds in missing) else "no backup goalie"


def cut_short(game, text, dice):
    return text[: dice.randrange(len(text) // 10, len(text))]


def _rows(game, text):
    """The lines, and the indexes of those that have a player's surname and, if rows have them, a figure."""
    lines = text.splitlines(keepends=True)
    starts = [d.player.name.split()[-1][:4].lower() for side in game.sides for d in side.skaters + side.goalies]
    named = [at for at, line in enumerate(lines) if any(start in line.lower() for start in starts)]
    with_figures = [at for at in named if re.search(r"\d", lines[at])]
    return lines, with_figures if len(with_figures) > 1 else named[1:]


def row_lost(game, text, dice):
    lines, rows = _rows(game, text)
    del lines[dice.choice(rows)]
    return "".join(lines)


def row_doubled(game, text, dice):
    lines, rows = _rows(game, text)
    at = dice.choice(rows)
    lines.insert(at, lines[at])
    return "".join(lines)


def stranger(game, text, dice):
    side = dice.choice(game.sides)
    start = dice.choice(side.skaters + side.goalies).player.name.split()[-1][:4]
    return re.sub(rf"\b{re.escape(start)}", "Xyqz"[: len(start)], text, flags=re.I)


DAMAGES = [cut_short, row_lost, row_doubled, stranger]


def damaged(seed, directory=LEAGUE):
    game, text = generated(seed, directory)
    damage = DAMAGES[seed % len(DAMAGES)]
    return game, damage(game, text, random.Random(seed))


def damaged_fixture(seed):
    game, text = sample_game(), text_of(FIXTURES[seed // len(DAMAGES) % len(FIXTURES)])
    return game, DAMAGES[seed % len(DAMAGES)](game, text, random.Random(seed))
