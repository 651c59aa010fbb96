"""Each team's regular season in figures, from the games that the bot has recorded."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from bot.app.services.season_view import SeasonView
from bot.league import form
from bot.league.model import Game
from bot.league.standings import Record, Scoring
from bot.league.statistics import known_sum


@dataclass(frozen=True)
class TeamFigures:
    code: str
    games: int
    goals_for: Fraction | None  # this and the next four are averages per game
    goals_against: Fraction | None
    shots_for: Fraction | None
    shots_against: Fraction | None
    penalty_minutes: Fraction | None
    home: Record
    road: Record
    last_ten: Record
    streak: str


def _average(figures: Iterable[int | None]) -> Fraction | None:
    known = [figure for figure in figures if figure is not None]
    return Fraction(sum(known), len(known)) if known else None


def _figures(season: SeasonView, team: str, played: list[Game], scoring: Scoring) -> TeamFigures:
    def total(game: Game, side: str, field: str) -> int | None:
        return known_sum(getattr(row, field) for row in season.dressed[game.id] if row.team == side)

    def shots(game: Game, side: str) -> int | None:
        return total(game, side, "shots") or total(game, game.opponent(side), "shots_against")

    whole = form.record_in(played, team, scoring)
    return TeamFigures(
        code=team,
        games=len(played),
        goals_for=Fraction(whole.goals_for, len(played)),
        goals_against=Fraction(whole.goals_against, len(played)),
        shots_for=_average(shots(game, team) for game in played),
        shots_against=_average(shots(game, game.opponent(team)) for game in played),
        penalty_minutes=_average(total(game, team, "penalty_minutes") for game in played),
        home=form.record_in((game for game in played if game.home == team), team, scoring),
        road=form.record_in((game for game in played if game.visitor == team), team, scoring),
        last_ten=form.record_in(played[-10:], team, scoring),
        streak="{}{}".format(*form.streak(played, team)),
    )


def of_teams(season: SeasonView, scoring: Scoring) -> dict[str, TeamFigures]:
    """Return the figures of each team that has played, in the order of the standings."""
    regular = season.regular
    played = {record.team: [game for game in regular if record.team in game.teams] for record in season.table}
    return {team: _figures(season, team, own, scoring) for team, own in played.items() if own}
