"""The league as the public may see it. The pages are given nothing else, so a template cannot let a secret out."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from bot.app import wording
from bot.app.core import App
from bot.app.newsletter.sections import headlines, team_pages
from bot.app.newsletter.sections.team_pages import PlayerLine, TeamPage
from bot.app.reports.site.game_reports import GameReport, report
from bot.app.services import deadlines, penalty_wording, picks, roster_moves, season_view
from bot.app.services.season_view import SeasonView
from bot.league.model import Game, Player
from bot.league.rulebook import Rulebook
from bot.league.standings import Record
from bot.store import moves, newsletters, penalties, published, results, seasons, teams
from bot.store.picks import Pick


@dataclass(frozen=True)
class BackNumber:
    number: int
    date: date
    html: str


@dataclass(frozen=True)
class Transaction:
    newsletter: int
    text: str
    teams: list[str]
    players: list[int]
    is_pick: bool = False  # a pick is official without a newsletter
    play: int | None = None  # of a forfeit


@dataclass(frozen=True)
class PublicLeague:
    """It holds no sets: their order varies between runs, which would make an unchanged site look stale."""

    league: str
    name: str  # the season's
    rules: Rulebook
    season: SeasonView
    open_biweek: int | None
    deadline: str | None
    headlines: list[str]
    names: dict[str, str]
    places: dict[str, str]
    players: dict[int, Player]
    records_before: dict[str, Record]
    teams: dict[str, TeamPage]
    free_agents: list[PlayerLine]
    carried: dict[int, int]  # by play, the newsletter that first held it
    reports: dict[int, GameReport]  # by game id
    transactions: list[Transaction]  # the latest first
    picks: list[Pick]
    claims_must_wait: bool
    newsletters: list[BackNumber]

    @property
    def stages(self) -> dict[str, list[Game]]:
        return {"Regular season": self.season.regular, "Playoffs": self.season.playoffs}


def public_league(app: App) -> PublicLeague:
    db = app.db
    with db.transaction(keep=False):  # one state of the league, even while a poll runs
        directory, carried, voids = app.directory(), results.published_plays(db), published.voids(db)
        season, deadline = season_view.published(app), deadlines.next_deadline(app)
        season.detach()
        recent = [game for game in season.regular if carried.get(game.play) == app.open_biweek]
        return PublicLeague(
            league=app.settings.name,
            name=seasons.name(db),
            rules=app.rules,
            season=season,
            open_biweek=app.open_biweek if app.opened and not app.season_closed else None,
            deadline=wording.moment(deadline) if deadline else None,
            headlines=headlines.headlines(app, season, recent),
            names={code: team.name for code, team in directory.teams.items()},
            places={code: wording.place(directory, code) for code in directory.teams},
            players=dict(directory.players),
            records_before=teams.records_before(db),
            teams={team.code: team for team in team_pages.team_pages(app, season)},
            free_agents=team_pages.free_agents(app, season),
            carried=carried,
            reports={game.id: report(app, game, voids.get(game.id, [])) for game in season.games},
            transactions=sorted(_transactions(app), key=lambda made: made.newsletter)[::-1],
            picks=picks.board(app),
            claims_must_wait=picks.claims_must_wait(app),
            newsletters=[
                BackNumber(issue.number, issue.published_at.astimezone(app.settings.timezone).date(), issue.html)
                for issue in newsletters.all_published(db)
            ],
        )


def _transactions(app: App) -> Iterator[Transaction]:
    for move in moves.all_moves(app.db):
        if move.status == "done" and move.published is not None:
            text, players = roster_moves.describe(app, move), [transfer.player for transfer in move.transfers]
            yield Transaction(move.published, text, sorted(move.teams), players, move.kind == "pick")
    for penalty in penalties.standing(app.db):
        if penalty.published:
            text, concerned = penalty_wording.describe(app, penalty), sorted(penalty_wording.concerned(app, penalty))
            players = [penalty.player] if penalty.player else []
            yield Transaction(penalty.published, text, concerned, players, play=penalty.play)
