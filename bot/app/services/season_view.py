"""The season as one reader may see it. Look-ups, briefings, the newsletter, the site and `show` all read this."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from bot.app.core import App
from bot.app.services import standings, who_is_out
from bot.app.services.who_is_out import Out
from bot.league import bracket, playoffs
from bot.league.model import Appearance, Game
from bot.league.playoffs import Series
from bot.league.standings import Record, percentage_text
from bot.league.statistics import Totals, by_player
from bot.phrases import listed
from bot.store import games, results, teams
from bot.store.absences import SENTENCES, Sentence
from bot.store.newsletters import SinceDraft


@dataclass(frozen=True)
class Standing:
    """A team's row in the standings. Its fields are documented template variables."""

    code: str
    name: str
    games: int
    wins: int
    losses: int
    ties: int
    overtime_losses: int
    points: int
    percentage: str
    goals_for: int
    goals_against: int
    earlier_games: int
    docked: int
    level_with: str = field(repr=False)  # the teams of its conference from which no tie-break separates it
    in_playoffs: bool = field(repr=False)  # follows from the other fields, so a draft's digest leaves it out

    @property
    def has_goals(self) -> bool:
        """False if the team played all of its games before the league had the bot."""
        return self.games > self.earlier_games or not self.games


class SeasonView:
    """The season without the results of the `hidden` plays, whose games look unplayed.

    Each part is read on first use and then kept, so make a new view after a change to the league.
    """

    def __init__(self, app: App, hidden: frozenset[int] = frozenset(), biweek: int | None = None) -> None:
        self.app, self.hidden = app, hidden
        self.biweek = app.open_biweek if biweek is None else biweek
        self.is_closed = self.biweek > games.last_biweek(app.db) > 0  # whether the regular season is over

    def detach(self) -> None:
        """Read every part now, and drop the way back to the hidden results and the rest of the database."""
        for name, member in vars(SeasonView).items():
            if isinstance(member, cached_property):
                getattr(self, name)
        del self.app, self.hidden

    def _as_seen(self, game: Game) -> Game:
        if game.play not in self.hidden:
            return game
        if game.forfeited_by:
            return replace(game, result=None)
        return replace(game, result=None, visitor_goals=None, home_goals=None, decided=None)

    @cached_property
    def series(self) -> list[Series]:
        return [replace(each, games=tuple(map(self._as_seen, each.games))) for each in games.all_series(self.app.db)]

    @cached_property
    def games(self) -> list[Game]:
        regular = [self._as_seen(game) for game in games.all_games(self.app.db) if not game.series]
        return regular + [game for series in self.series for game in bracket.needed(series)]

    @cached_property
    def regular(self) -> list[Game]:
        """The played games of the regular season."""
        return [game for game in self.games if game.played and not game.series]

    @cached_property
    def playoffs(self) -> list[Game]:
        """The played games of the playoffs."""
        return [game for game in self.games if game.played and game.series]

    @cached_property
    def coming(self) -> list[Game]:
        """The unplayed games of the open biweek and of the playoffs."""
        return [game for game in self.games if not game.played and game.biweek in (self.biweek, None)]

    @cached_property
    def overdue(self) -> list[Game]:
        return [game for game in self.games if not game.played and game.biweek and game.biweek < self.biweek]

    @cached_property
    def table(self) -> list[Record]:
        return standings.table(self.app, self.hidden)

    @cached_property
    def seeds(self) -> dict[str, list[str]]:
        """The teams that hold each conference's playoff places, best first."""
        ranked = (record.team for record in self.table)
        return playoffs.seeds(ranked, self.app.directory().teams, self.app.rules.playoff_teams)

    @cached_property
    def divisions(self) -> dict[str, list[Standing]]:
        groups: dict[str, list[Standing]] = {}
        before = teams.records_before(self.app.db)
        for r in self.table:
            team = self.app.directory().teams[r.team]
            record = r.games, r.wins, r.losses, r.ties, r.overtime_losses, r.points, percentage_text(r.percentage)
            details = r.goals_for, r.goals_against, before[r.team].games, r.docked, self.level_with(r)
            row = Standing(team.code, team.name, *record, *details, team.code in self.seeds[team.conference])
            groups.setdefault(", ".join(filter(None, (team.conference, team.division))) or "League", []).append(row)
        return dict(sorted(groups.items()))

    @cached_property
    def used(self) -> dict[int, int]:
        """The games that count toward each player's limit, by player id."""
        return standings.games_used(self.app, SinceDraft(results=self.hidden))

    @cached_property
    def out(self) -> dict[int, list[Out]]:
        """Who may not dress for each overdue or coming game, by game id."""
        return who_is_out.of_games(self.app, [*self.overdue, *self.coming], self.used)

    @cached_property
    def owed(self) -> dict[Sentence, dict[int, int]]:
        """The games of injury and of suspension that each player must serve beyond those in `out`."""
        return {why: who_is_out.still_to_serve(self.app, why) for why in SENTENCES}

    @cached_property
    def dressed(self) -> dict[int, list[Appearance]]:
        """Each played game's line-ups, by game id."""
        players = self.app.directory().players
        return {game.id: results.appearances(self.app.db, game, players) for game in self.games if game.played}

    def level_with(self, record: Record) -> str:
        """Name the teams of the same conference that only the alphabet puts above or below this one."""
        teams = self.app.directory().teams
        conference = teams[record.team].conference
        rivals = [teams[code].name for code in record.level_with if teams[code].conference == conference]
        return listed(rivals) if rivals and record.games else ""

    def unplayed(self, team: str) -> list[Game]:
        """Return a team's games to the end of the season, open or not, but for those with a hidden result."""
        return [game for game in self.games if team in game.teams and not game.played and game.play not in self.hidden]

    def open_games(self, team: str) -> list[Game]:
        return [game for game in self.unplayed(team) if self.app.is_open(game)]

    def out_of(self, game: Game) -> list[Out]:
        """Return who may not dress for any game, open or not."""
        return self.out[game.id] if game.id in self.out else who_is_out.of_games(self.app, [game], self.used)[game.id]

    def totals(self, played: Iterable[Game]) -> dict[int, Totals]:
        """Add up each player's figures over these games."""
        return by_player(appearance for game in played for appearance in self.dressed[game.id])


def published(app: App) -> SeasonView:
    """Return the view that anyone may have. It hides what no newsletter has carried, but no playoff game."""
    carried = results.published_plays(app.db)
    hidden = (g.play for g in games.all_games(app.db) if g.result and not (g.series or g.play in carried))
    return SeasonView(app, frozenset(hidden))
