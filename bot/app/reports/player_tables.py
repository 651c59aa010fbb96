"""The skaters' and the goalies' figures, for `show`."""

from collections.abc import Iterator

from bot.app.core import App
from bot.league.statistics import Totals, by_player
from bot.store import games, results

SKATERS = "player team games goals assists points penalty_minutes shots plus_minus"
GOALIES = "player team games minutes shots_against goals_against"


def _totals(app: App, playoffs: bool) -> list[Totals]:
    """Each with the team that he last dressed for."""
    everyone = app.directory().players
    played = [game for game in games.all_games(app.db) if game.result and bool(game.series) == playoffs]
    played.sort(key=lambda game: (game.biweek or 0, game.series or 0))
    return list(by_player(row for game in played for row in results.appearances(app.db, game, everyone)).values())


def skaters(app: App, playoffs: bool = False) -> Iterator[tuple[object, ...]]:
    own = [each for each in _totals(app, playoffs) if not each.player.is_goalie]
    for s in sorted(own, key=lambda s: (-(s.points or 0), -(s.goals or 0), s.player.name)):
        yield s.player.name, s.team, s.games, s.goals, s.assists, s.points, s.penalty_minutes, s.shots, s.plus_minus


def goalies(app: App, playoffs: bool = False) -> Iterator[tuple[object, ...]]:
    own = [each for each in _totals(app, playoffs) if each.player.is_goalie]
    for g in sorted(own, key=lambda g: (-g.seconds, g.player.name)):
        yield g.player.name, g.team, g.games, round(g.seconds / 60), g.shots_against, g.goals_against
