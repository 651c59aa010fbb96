"""The season without the results that a reader is not to see yet. Every section is made from this."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.app.core import App
from bot.app.services import standings
from bot.league import bracket, playoffs
from bot.league.model import Appearance, Game
from bot.league.playoffs import Series
from bot.league.standings import Record
from bot.league.statistics import Totals, by_player
from bot.store import games, results
from bot.store.newsletters import SinceDraft


@dataclass(frozen=True)
class SeasonView:
    biweek: int  # the open one, or the one that the newsletter opens
    is_closed: bool  # the regular season
    games: list[Game]  # a hidden result looks unplayed
    series: list[Series]
    table: list[Record]
    seeds: dict[str, list[str]]
    used: dict[int, int]
    dressed: dict[int, list[Appearance]]  # by game id

    @property
    def regular(self) -> list[Game]:
        return [game for game in self.games if game.played and not game.series]

    @property
    def playoffs(self) -> list[Game]:
        return [game for game in self.games if game.played and game.series]

    @property
    def coming(self) -> list[Game]:
        """Unplayed, in the open biweek or a series."""
        return [game for game in self.games if not game.played and game.biweek in (self.biweek, None)]

    @property
    def overdue(self) -> list[Game]:
        return [game for game in self.games if not game.played and game.biweek and game.biweek < self.biweek]

    def totals(self, played: Iterable[Game]) -> dict[int, Totals]:
        return by_player(appearance for game in played for appearance in self.dressed[game.id])


def unpublished_plays(app: App) -> frozenset[int]:
    """A playoff game needs no newsletter."""
    carried = results.published_plays(app.db)
    return frozenset(game.play for game in games.all_games(app.db) if not (game.series or game.play in carried))


def without(app: App, hidden: frozenset[int], biweek: int) -> SeasonView:
    """`hidden` are plays."""

    def as_seen(game: Game) -> Game:
        if game.play not in hidden:
            return game
        if game.forfeited_by:
            return replace(game, result=None)
        return replace(game, result=None, visitor_goals=None, home_goals=None, decided=None)

    db, directory, table = app.db, app.directory(), standings.table(app, hidden)
    all_series = [replace(series, games=tuple(map(as_seen, series.games))) for series in games.all_series(db)]
    schedule = [as_seen(game) for game in games.all_games(db) if not game.series]
    schedule += [game for series in all_series for game in bracket.needed(series)]
    return SeasonView(
        biweek=biweek,
        is_closed=biweek > games.last_biweek(db) > 0,
        games=schedule,
        series=all_series,
        table=table,
        seeds=playoffs.seeds((record.team for record in table), directory.teams, app.rules.playoff_teams),
        used=standings.games_used(app, SinceDraft(results=hidden)),
        dressed={game.id: results.appearances(db, game, directory.players) for game in schedule if game.played},
    )
