"""Which of his team's games an injury costs a player."""

from collections.abc import Sequence

from bot.league import dice
from bot.league.model import Game
from bot.league.rulebook import Rulebook


def first_game_die(key: str, biweek: int, games: int) -> int:
    """Roll the league's d8, which has one side for each game that the team has."""
    return dice.roll(key, f"first-game-{biweek}", games)


def games_missed(games: int, left: int, first: int, wrap: bool) -> list[int]:
    """Return which of a biweek's games a player misses, counted from 0, in the order that he serves them."""
    order = [*range(first, games), *(range(first) if wrap else ())]
    return order[:left]


def choose(
    own: Sequence[Game], missing: Sequence[int], left: int, key: str, from_the_top: bool, rules: Rulebook
) -> tuple[list[Game], int | None]:
    """Return the games to miss, in order, and the die that picked the first. He already misses those in `missing`."""
    wrap = rules.overflow == "wrap"
    free = [game for game in own if not game.played and game.id not in missing]
    positions = {game.id: index for index, game in enumerate(own)}
    run = [positions[game] for game in missing if game in positions]
    # A run that met the end of the biweek waits for the next, however few games are left to play before it.
    is_cut_short = bool(run) and not wrap and left + len(run) < len(own)
    if from_the_top or (left >= len(free) and not is_cut_short):
        return free[:left], None
    if run:  # a ruling has been lengthened, and the run goes on
        order = games_missed(len(own), len(own), run[-1] + 1, wrap)
        return [own[index] for index in order if own[index] in free][:left], None
    die = first_game_die(key, free[0].biweek or 0, len(free))
    return [free[index] for index in games_missed(len(free), left, die - 1, wrap)], die
