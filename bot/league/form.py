"""How a team has been doing: its results in order, its streak, and its record over any games."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Literal

from bot.league.model import Game
from bot.league.standings import Record, Scoring, standings

Outcome = Literal["W", "L", "T"]


def outcome(game: Game, team: str) -> Outcome:
    return "T" if game.winner is None else "W" if game.winner == team else "L"


def streak(games: Sequence[Game], team: str) -> tuple[Outcome, int]:
    """Return a team's current streak, given at least one of its played games, in order."""
    last = outcome(games[-1], team)
    return last, len(list(takewhile(lambda game: outcome(game, team) == last, reversed(games))))


def record_in(games: Iterable[Game], team: str, scoring: Scoring) -> Record:
    counted = list(games)
    blank = {code: Record(code) for game in counted for code in game.teams} | {team: Record(team)}
    return next(record for record in standings(blank, counted, scoring) if record.team == team)
