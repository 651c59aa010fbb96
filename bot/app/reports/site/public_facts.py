"""The league as the public may see it. The pages are given nothing else, so a template cannot let a secret out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from bot.app import wording
from bot.app.core import App
from bot.app.newsletter.sections import headlines, team_pages
from bot.app.newsletter.sections.privacy import without_addresses
from bot.app.newsletter.sections.team_pages import PlayerLine, TeamPage
from bot.app.reports.site import game_reports
from bot.app.reports.site.game_reports import Verdict
from bot.app.services import deadlines, penalty_wording, picks, roster_moves, season_view
from bot.app.services.season_view import SeasonView, Standing
from bot.league.model import Game, Player
from bot.league.standings import Record
from bot.league.statistics import Totals
from bot.store import moves, newsletters, penalties, results, seasons, teams
from bot.store.picks import Pick

POSITION_ORDER = ("C", "LW", "RW", "D", "LD", "RD", "G")


@dataclass(frozen=True)
class BackNumber:
    number: int
    date: date
    html: str


@dataclass(frozen=True)
class Transaction:
    newsletter: int
    is_pick: bool  # and so official without a newsletter
    text: str
    teams: set[str]
    players: set[int]


@dataclass(frozen=True)
class PublicLeague:
    name: str  # the season's
    season: SeasonView
    open_biweek: int | None
    deadline: str | None
    headlines: list[str]
    names: dict[str, str]
    places: dict[str, str]
    players: dict[int, Player]
    standings: dict[str, list[Standing]]
    records_before: dict[str, Record]
    teams: list[TeamPage]
    free_agents: list[PlayerLine]
    regular: dict[int, Totals]
    playoffs: dict[int, Totals]
    carried: dict[int, int]  # by play, the newsletter that first held it
    verdicts: dict[int, Verdict]  # by play
    transactions: list[Transaction]  # the latest first
    picks: list[Pick]
    claims_must_wait: bool
    newsletters: list[BackNumber]

    @cached_property
    def schedules(self) -> dict[str, list[Game]]:
        return {team: [game for game in self.season.games if team in game.teams] for team in self.names}

    @cached_property
    def injuries(self) -> list[tuple[Game, Verdict]]:
        ruled = ((game, self.verdicts.get(game.play)) for game in self.season.games)
        return [(game, verdict) for game, verdict in ruled if verdict and verdict.length]


def public_league(app: App) -> PublicLeague:
    db, directory, carried = app.db, app.directory(), results.published_plays(app.db)
    season = season_view.published(app)
    deadline = deadlines.next_deadline(app)
    recent = [game for game in season.regular if carried.get(game.play) == app.open_biweek]
    return PublicLeague(
        name=seasons.name(db),
        season=season,
        open_biweek=app.open_biweek if app.opened and not app.season_closed else None,
        deadline=wording.moment(deadline) if deadline else None,
        headlines=headlines.headlines(app, season, recent),
        names={code: team.name for code, team in directory.teams.items()},
        places={code: wording.place(directory, code) for code in directory.teams},
        players=dict(directory.players),
        standings=season.divisions,
        records_before=teams.records_before(db),
        teams=[replace(team, roster=_by_position(team.roster)) for team in team_pages.team_pages(app, season)],
        free_agents=_by_position(team_pages.free_agents(app, season)),
        regular=season.totals(season.regular),
        playoffs=season.totals(season.playoffs),
        carried=carried,
        verdicts={g.play: v for g in season.games if g.result and (v := game_reports.verdict(app, g))},
        transactions=sorted([*_moves(app), *_penalties(app)], key=lambda made: made.newsletter)[::-1],
        picks=picks.board(app),
        claims_must_wait=picks.claims_must_wait(app),
        newsletters=[
            BackNumber(issue.number, issue.published_at.astimezone(app.settings.timezone).date(), issue.html)
            for issue in newsletters.all_published(db)
        ],
    )


def _by_position(players: list[PlayerLine]) -> list[PlayerLine]:
    return sorted(players, key=lambda player: (POSITION_ORDER.index(player.position.split("/")[0]), -player.gp))


def _moves(app: App) -> Iterator[Transaction]:
    for move in moves.all_moves(app.db):
        if move.status == "done" and move.published is not None:
            text, players = roster_moves.describe(app, move), {transfer.player for transfer in move.transfers}
            yield Transaction(move.published, move.kind == "pick", without_addresses(text), set(move.teams), players)


def _penalties(app: App) -> Iterator[Transaction]:
    for penalty in penalties.standing(app.db):
        if penalty.published:
            text, concerned = penalty_wording.describe(app, penalty), penalty_wording.concerned(app, penalty)
            players = {penalty.player} if penalty.player else set()
            yield Transaction(penalty.published, False, without_addresses(text), concerned, players)
