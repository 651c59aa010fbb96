"""Players' figures added up over any games. A figure that no boxscore gave is None."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.league.eligibility import uses_a_game
from bot.league.model import Appearance, Player

GAME_SECONDS = 3600
SUMMED = ("goals", "assists", "penalty_minutes", "shots", "plus_minus", "shots_against", "goals_against")


@dataclass(frozen=True)
class Totals:
    player: Player
    team: str  # the last that he dressed for
    games: int
    seconds: int
    goals: int | None
    assists: int | None
    penalty_minutes: int | None
    shots: int | None
    plus_minus: int | None
    shots_against: int | None
    goals_against: int | None
    shutouts: int | None
    save_percentage: Fraction | None  # each rate is over the games that give both of its terms
    goals_against_average: Fraction | None

    @property
    def points(self) -> int | None:
        return None if self.goals is None or self.assists is None else self.goals + self.assists


def known_sum(figures: Iterable[int | None]) -> int | None:
    known = [figure for figure in figures if figure is not None]
    return sum(known) if known else None


def _rate(pairs: Iterable[tuple[int, int]]) -> Fraction | None:
    parts = list(pairs)
    whole = sum(below for _, below in parts)
    return Fraction(sum(above for above, _ in parts), whole) if whole else None


def _totals(games: Sequence[Appearance]) -> Totals:
    columns = dict(zip(Appearance._fields, zip(*games, strict=True), strict=True))
    in_goal = [(game.goals_against, game) for game in games if game.goals_against is not None]
    return Totals(
        player=games[-1].player,
        team=games[-1].team,
        games=len(games),
        seconds=sum(columns["seconds"]),
        **{figure: known_sum(columns[figure]) for figure in SUMMED},
        shutouts=known_sum(int(not allowed and game.seconds > GAME_SECONDS * 0.95) for allowed, game in in_goal),
        save_percentage=_rate(
            (g.shots_against - allowed, g.shots_against) for allowed, g in in_goal if g.shots_against
        ),
        goals_against_average=_rate((allowed * GAME_SECONDS, game.seconds) for allowed, game in in_goal),
    )


def by_player(appearances: Iterable[Appearance]) -> dict[int, Totals]:
    """Add up appearances, given in the order of play. A goalie who sat on the bench has no game."""
    games: dict[int, list[Appearance]] = {}
    for appearance in filter(uses_a_game, appearances):
        games.setdefault(appearance.player.id, []).append(appearance)
    return {player: _totals(own) for player, own in games.items()}
