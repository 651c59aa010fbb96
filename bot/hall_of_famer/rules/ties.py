"""All ties are resolved with a penalty shot."""

from collections.abc import Mapping

from bot.hall_of_famer.rules.state import Game


def best(game: Game, scores: Mapping[int, int], prize: str) -> int:
    """Return the seat with the highest score. Those still tied after a shot shoot again."""
    while len(leaders := _with_score(scores, max(scores.values()))) > 1:
        scores = _shoot(game, leaders, prize)
    return leaders[0]


def ranking(game: Game, scores: Mapping[int, int], prize: str) -> list[int]:
    """Return every seat, highest score first."""
    order = []
    for score in sorted(set(scores.values()), reverse=True):
        tied = _with_score(scores, score)
        order += tied if len(tied) == 1 else ranking(game, _shoot(game, tied, prize), prize)
    return order


def _with_score(scores: Mapping[int, int], score: int) -> list[int]:
    return [seat for seat in scores if scores[seat] == score]


def _shoot(game: Game, seats: list[int], prize: str) -> dict[int, int]:
    shots = {seat: game.dice.roll(game.players[seat].stats["penalty"]) for seat in seats}
    game.announce("shots", prize=prize, seats=seats, rolls=list(shots.values()))
    return shots
