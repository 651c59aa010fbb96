"""The season as one reader may see it. Look-ups, briefings, the newsletter, the site and `show` all read this."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from bot.app.core import App
from bot.league import bracket, playoffs
from bot.league.model import Appearance, Game, Player
from bot.league.playoffs import Series
from bot.league.standings import Record, percentage_text, standings
from bot.league.statistics import Totals, by_player
from bot.phrases import listed
from bot.store import absences, games, moves, penalties, results, rulebooks, teams
from bot.store.absences import SENTENCES, Sentence
from bot.store.moves import Move

Why = Literal[Sentence, "limit"]


@dataclass(frozen=True)
class Out:
    """A player who may not dress for a game."""

    player: Player  # as he stood in the game's own biweek, so `player.team` is the side that lacks him
    why: Why
    die: int | None = None  # what picked the first game of an injury's run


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
    def is_closed(self) -> bool:
        """Whether the regular season is over."""
        return self.biweek > games.last_biweek(self.app.db) > 0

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
        """Every team's record, best first."""
        db, scoring = self.app.db, self.app.rules.scoring
        docked, scoring_then, before = penalties.points_docked(db), rulebooks.scoring_before_the_bot(db) or scoring, {}
        for team, record in teams.records_before(db).items():
            before[team] = replace(record, scoring=scoring, docked=docked.get(team, 0))
            before[team].keep_worth_of(replace(record, scoring=scoring_then))
        return standings(before, self.regular, scoring)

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
            details = r.goals_for, r.goals_against, before[r.team].games, r.docked, self._level_with(r)
            row = Standing(team.code, team.name, *record, *details, team.code in self.seeds[team.conference])
            groups.setdefault(", ".join(filter(None, (team.conference, team.division))) or "League", []).append(row)
        return dict(sorted(groups.items()))

    @cached_property
    def used(self) -> dict[int, int]:
        """The games that count toward each player's limit, by player id."""
        unseen = results.games_used_in(self.app.db, self.hidden, self.app.rules.limit_counts_playoffs)
        return {player: used - unseen.get(player, 0) for player, used in self.app.games_used().items()}

    @cached_property
    def owed(self) -> dict[Sentence, dict[int, int]]:
        """The games of injury and of suspension that each player must serve beyond those that he is listed out of."""
        queues = {why: absences.owed(self.app.db, why) for why in SENTENCES}
        return {why: {player: len(queue) for player, queue in owed.items()} for why, owed in queues.items()}

    @cached_property
    def signings(self) -> list[Move]:
        """The signings of the latest newsletter, whose players have a duty to dress."""
        signed = (move for move in moves.all_moves(self.app.db) if (move.kind, move.status) == ("claim", "done"))
        return [move for move in signed if move.published == self.biweek and not (move.duty_waived or self.is_closed)]

    @cached_property
    def dressed(self) -> dict[int, list[Appearance]]:
        """Each played game's line-ups, by game id."""
        players = self.app.directory().players
        return {game.id: results.appearances(self.app.db, game, players) for game in self.games if game.played}

    def _level_with(self, record: Record) -> str:
        """Name the teams of the same conference that no tie-break separates from this one."""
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
        """Return both teams' players who may not dress, in roster order. Every mail and page takes that from here."""
        rules, directory = self.app.rules, self.app.directory(game.biweek)
        placed, found = absences.of_game(self.app.db, game.id), []
        limit_applies = not game.played and rules.counts_toward_limit(game)
        for player in (player for team in game.teams for player in directory.roster(team)):
            if absence := placed.get(player.id):
                found.append(Out(player, absence.cause.kind, absence.die))
            elif limit_applies and not rules.may_play(player, self.used[player.id]):
                found.append(Out(player, "limit"))
        return found

    def missed(self, team: str, some: Iterable[Game]) -> dict[tuple[int, Why], list[Game]]:
        """Return which of these games the team's players are out of, by player id and reason."""
        found: dict[tuple[int, Why], list[Game]] = {}
        for game in some:
            for out in self.out_of(game):
                if out.player.team == team:
                    found.setdefault((out.player.id, out.why), []).append(game)
        return found

    def near_limit(self, players: Iterable[Player]) -> list[tuple[Player, int]]:
        """Return the players with few games left, and how many, fewest first."""
        rules, used = self.app.rules, self.used
        near = [(p, rules.games_left(p, used[p.id]) or 0) for p in players if rules.is_near_limit(p, used[p.id])]
        return sorted(near, key=lambda pair: pair[1])

    def totals(self, played: Iterable[Game]) -> dict[int, Totals]:
        """Add up each player's figures over these games."""
        return by_player(appearance for game in played for appearance in self.dressed[game.id])


def published(app: App) -> SeasonView:
    """Return the view that anyone may have. It hides what no newsletter has carried, but no playoff game."""
    carried = results.published_plays(app.db)
    hidden = (g.play for g in games.all_games(app.db) if g.result and not (g.series or g.play in carried))
    return SeasonView(app, frozenset(hidden))
