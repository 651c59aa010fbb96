"""Checking line-ups against the league's records after a game, from its boxscore."""

from collections.abc import Sequence

from bot.app.core import App
from bot.league import eligibility
from bot.league.eligibility import LineUp
from bot.league.model import Appearance, Game, Player, Violation
from bot.league.rulebook import Rulebook
from bot.store import absences, players, results

LAST_WARNING = 2  # games left at which every ruling says so


def used_before(app: App, game: Game, appearances: Sequence[Appearance], rules: Rulebook) -> dict[int, int]:
    """Return the games used before this one by those for whom it counts. A correction keeps its game's place."""
    with_playoffs = rules.limit_counts_playoffs
    if not rules.counts_toward_limit(game):
        return {}
    counted = [appearance.player.id for appearance in appearances if eligibility.uses_a_game(appearance)]
    used = players.games_used(app.db, with_playoffs, counted)
    if not game.result:
        return used
    since = results.games_used_in(
        app.db, [game.play, *results.plays_recorded_after(app.db, game.result)], with_playoffs
    )
    return {player: games - since.get(player, 0) for player, games in used.items()}


def violations(
    app: App, game: Game, appearances: Sequence[Appearance], used: dict[int, int], rules: Rulebook
) -> list[Violation]:
    injured, suspended = absences.out_of(app.db, game.id), absences.out_of(app.db, game.id, "suspension")

    def line_up(team: str) -> LineUp:
        main_positions = players.main_positions(app.db, team, game.biweek)
        return LineUp(team, _dressed(appearances, team), used, injured, main_positions, suspended=suspended)

    return [violation for team in game.teams for violation in eligibility.check(line_up(team), rules)]


def remarks(app: App, appearances: Sequence[Appearance], used: dict[int, int]) -> list[str]:
    """Warn of the players who are about to reach their limits."""
    low = []
    for player in (appearance.player for appearance in appearances if appearance.player.id in used):
        left = app.rules.games_left(player, used[player.id] + 1)
        if left is not None and left <= LAST_WARNING and app.rules.may_play(player, used[player.id]):
            low.append(f"{player.name} ({player.team}) {left}")
    return [f"Games left under the limit: {', '.join(low)}."] if low else []


def _dressed(appearances: Sequence[Appearance], team: str) -> list[Player]:
    return [appearance.player for appearance in appearances if appearance.team == team]


def near_limit(app: App, roster: Sequence[Player], used: dict[int, int]) -> list[tuple[Player, int]]:
    """Return the players with few games left, and how many, fewest first."""
    near = (player for player in roster if app.rules.is_near_limit(player, used[player.id]))
    return sorted(((p, app.rules.games_left(p, used[p.id]) or 0) for p in near), key=lambda pair: pair[1])
