"""Each team's regular season in figures, from the games that the bot has recorded."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter

from bot.app.services.season_view import SeasonView
from bot.league import form
from bot.league.model import Appearance, Game
from bot.league.standings import Record, Scoring
from bot.league.statistics import known_sum


@dataclass(frozen=True)
class TeamFigures:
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
    own = [[row for row in season.dressed[game.id] if row.team == team] for game in played]
    other = [[row for row in season.dressed[game.id] if row.team != team] for game in played]

    def total(rows: list[Appearance], figure: str) -> int | None:
        return known_sum(map(attrgetter(figure), rows))

    def shots(shooters: list[Appearance], defenders: list[Appearance]) -> int | None:
        return total(shooters, "shots") or total(defenders, "shots_against")

    whole = form.record_in(played, team, scoring)
    return TeamFigures(
        games=len(played),
        goals_for=Fraction(whole.goals_for, len(played)),
        goals_against=Fraction(whole.goals_against, len(played)),
        shots_for=_average(map(shots, own, other)),
        shots_against=_average(map(shots, other, own)),
        penalty_minutes=_average(total(rows, "penalty_minutes") for rows in own),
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
