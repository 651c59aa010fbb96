"""The one answer to who may not dress for a game, and why. Every mail and page takes it from here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.app.core import App
from bot.league.model import Game, Player
from bot.store import absences
from bot.store.absences import Sentence


@dataclass(frozen=True)
class Out:
    player: Player  # as he stood in the game's own biweek, so `player.team` is the side that lacks him
    why: Literal[Sentence, "limit"]
    die: int | None = None  # what picked the first game of an injury's run


def of_games(app: App, games: Sequence[Game], used: Mapping[int, int] | None = None) -> dict[int, list[Out]]:
    """Return, by game id, both teams' players who may not dress, in roster order and each once.

    `used` replaces the recorded count of each player's games. A played game lists no limits.
    """
    earliest = min((game.biweek or app.open_biweek for game in games), default=app.open_biweek)
    placed = {(absence.game, absence.player): absence for absence in absences.all_absences(app.db, earliest)}
    counts = app.games_used() if used is None else used

    def reason(game: Game, player: Player) -> Out | None:
        if absence := placed.get((game.id, player.id)):
            return Out(player, absence.cause.kind, absence.die)
        limit_applies = not game.played and app.rules.counts_toward_limit(game)
        return Out(player, "limit") if limit_applies and not app.rules.may_play(player, counts[player.id]) else None

    return {game.id: [out for player in _rosters(app, game) if (out := reason(game, player))] for game in games}


def _rosters(app: App, game: Game) -> list[Player]:
    directory = app.directory(game.biweek)
    return [player for team in game.teams for player in directory.roster(team)]


def still_to_serve(app: App, why: Sentence = "injury") -> dict[int, int]:
    """Return, by player id, the games that he owes beyond those in which he is listed as out."""
    return {player: len(queue) for player, queue in absences.owed(app.db, why).items()}
