"""One newsletter as plain values. The field names are documented template variables, so none may be renamed."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.app import wording
from bot.app.core import App
from bot.app.newsletter.sections import headlines, leaders, team_pages
from bot.app.newsletter.sections.leaders import Board
from bot.app.newsletter.sections.team_pages import PlayerLine, TeamPage, player_line
from bot.app.services import deadlines, roster_moves
from bot.app.services.season_view import SeasonView, Standing
from bot.league.model import FREE_AGENT, Game
from bot.messages.blocks import Content
from bot.store import games, moves, penalties, results, rulings, seasons
from bot.store.rulings import Ruling


@dataclass(frozen=True)
class GameLine:
    game: str
    score: str


@dataclass(frozen=True)
class Injury:
    game: str
    score: str
    team: str
    name: str
    length: int
    disputed: bool = field(repr=False)


@dataclass(frozen=True)
class Edition:
    season: str
    number: int
    closing: bool
    headlines: list[str]
    deadline: str | None = field(repr=False)
    teams: list[TeamPage]
    injuries: list[Injury]
    disputes: list[str] = field(repr=False)
    scores: list[GameLine]
    overdue: list[GameLine]
    series: list[str]
    leaders: list[Board]
    playoff_leaders: list[Board]
    signings: list[str]
    releases: list[str]
    trades: list[str]
    free_agents: list[PlayerLine]
    standings: dict[str, list[Standing]]
    seeds: dict[str, list[str]]
    violations: list[str]
    near_limit: list[PlayerLine]
    corrections: list[str]
    questions: Sequence[Content] = field(repr=False)
    notes: list[str] = field(default_factory=list)
    penalties: list[str] = field(default_factory=list)
    picks: list[str] = field(default_factory=list)

    @property
    def digest(self) -> str:
        """A hash of the contents, which tells PUBLISH whether a draft has changed. It omits the `repr=False` fields."""
        return hashlib.sha256(repr(self).encode()).hexdigest()


def _injury(app: App, game: Game, ruling: Ruling) -> Injury:
    score, name = wording.matchup(app.directory(), game), app.directory().players[ruling.player or 0].name
    return Injury(game.number, score, ruling.team or "", name, ruling.length or 0, ruling.status == "disputed")


def _earlier_disputes(app: App, schedule: list[Game]) -> list[str]:
    """Return the numbers of the games whose rulings were published before, and are now disputed."""
    disputed, first = {r.play for r in rulings.with_status(app.db, "disputed")}, rulings.first_published(app.db)
    number = app.next_newsletter
    return [game.number for game in schedule if game.play in disputed and first.get(game.play, number) < number]


def assemble(
    season: SeasonView, new_rulings: list[tuple[Game, Ruling]], corrections: list[str], questions: list[Content]
) -> Edition:
    """Gather the newsletter's values. Call this after its moves and rulings have been made official."""
    app, db, number = season.app, season.app.db, season.biweek
    directory, carried = app.directory(), results.published_plays(db)
    recent = [game for game in season.games if carried.get(game.play) == number]
    forfeited = {penalty.play for penalty in penalties.standing(db) if penalty.published == number}
    closing, deadline = number == games.last_biweek(db) + 1, deadlines.if_published_now(app)
    made = [move for move in moves.all_moves(db) if move.published == number and move.status == "done"]
    has_begun = [p for p in directory.players.values() if p.team != FREE_AGENT and season.used[p.id]]
    near_limit = [player_line(app, p, season.used) for p, _ in season.near_limit(has_begun)]

    def described(*kinds: str) -> list[str]:
        return [roster_moves.describe(app, move) for move in made if move.kind in kinds]

    def seed(code: str) -> str:
        row = next(row for rows in season.divisions.values() for row in rows if row.code == code)
        return f"{row.name} (level with {row.level_with})" if row.level_with else row.name

    def lines(some: list[Game]) -> list[GameLine]:
        return [GameLine(game.number, wording.matchup(directory, game)) for game in some]

    return Edition(
        season=seasons.name(db),
        number=number,
        closing=closing,
        headlines=headlines.headlines(app, season, recent),
        deadline=wording.moment(deadline) if deadline else None,
        teams=team_pages.team_pages(app, season),
        injuries=[_injury(app, game, ruling) for game, ruling in new_rulings],
        disputes=_earlier_disputes(app, season.games),
        scores=lines([game for game in season.games if game.play in forfeited or carried.get(game.play) == number]),
        overdue=lines(season.overdue),
        series=[headlines.series_news(app, series) for series in reversed(season.series)],
        leaders=leaders.main_boards(season.totals(season.regular).values()),
        playoff_leaders=leaders.main_boards(season.totals(season.playoffs).values()),
        signings=described("claim"),
        releases=described("release", "duty", "return"),
        trades=described("trade"),
        free_agents=sorted(team_pages.free_agents(app, season), key=lambda p: (p.position, p.name)),
        standings=season.divisions,
        seeds={
            conference or "League": [seed(code) for code in codes]
            for conference, codes in (season.seeds if closing else {}).items()
        },
        violations=[f"Game {v.game}, {v.team}: {v.detail}" for v in results.violations(db) if v.published == number],
        near_limit=sorted(near_limit, key=lambda p: p.team),
        corrections=corrections,
        questions=questions,
    )
