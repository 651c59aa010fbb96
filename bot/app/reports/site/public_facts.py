"""The league as the public may see it. The pages are given nothing else, so a template cannot let a secret out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from bot.app import wording
from bot.app.attachments import reading
from bot.app.core import App
from bot.app.newsletter.sections import headlines, team_pages
from bot.app.newsletter.sections.team_pages import PlayerLine, TeamPage
from bot.app.services import deadlines, penalty_wording, picks, privacy, roster_moves, season_view
from bot.app.services.season_view import SeasonView
from bot.league.model import Game, Player
from bot.league.rulebook import Rulebook
from bot.league.standings import Record
from bot.store import moves, newsletters, penalties, published, results, rulings, seasons, teams
from bot.store.picks import Pick
from bot.store.published import Version


@dataclass(frozen=True)
class Verdict:
    player: int | None  # None where the commissioner ruled that nobody is hurt
    team: str | None
    length: int
    status: str  # standing, upheld or overruled
    is_disputed: bool
    reason: str
    dice: str  # the block of the last roll, even if that roll was overruled


@dataclass(frozen=True)
class GameReport:
    """What the public may know of one game."""

    matchup: str
    voids: list[tuple[str, str]]  # each voided playing's score, and the reason once a newsletter has given it
    verdict: Verdict | None = None
    is_newly_corrected: bool = False
    first_published_as: str | None = None  # this and the next only where the score differs
    boxscore_says: str | None = None
    played_as: str | None = None  # the score of a game that was played, and then forfeited
    violations: list[tuple[str, str]] = field(default_factory=list)
    _file: bytes = b""
    _lock_codes: Sequence[str] = ()

    @property
    def boxscore(self) -> str:
        return privacy.without_private_words(reading.as_text(self._file) or "", self._lock_codes)


def _verdict(app: App, game: Game) -> Verdict | None:
    """Return the ruling in force, if it is official. A dispute shows once it is published, and never its words."""
    revisions = rulings.revisions(app.db, game.play)
    known = [r for r in revisions if r.status != "pending" and (r.published or r.status != "disputed")]
    decided = [ruling for ruling in known if ruling.status != "disputed"]
    # No newsletter carries a ruling of nobody, which is official with its game.
    if not decided or not (game.series or not decided[-1].player or any(ruling.published for ruling in decided)):
        return None
    last, is_disputed = decided[-1], known[-1].status == "disputed"
    reason = privacy.public(app, last.reason) if last.reason and (game.series or last.published) else ""
    dice = next((ruling.proof for ruling in reversed(decided) if ruling.proof), "")
    return Verdict(last.player, last.team, last.length or 0, last.status, is_disputed, reason, dice)


def _report(app: App, game: Game, voided: list[tuple[Version, str]], lock_codes: Sequence[str]) -> GameReport:
    def with_score(version: Version) -> str:
        was = replace(game, visitor_goals=version.visitor_goals, home_goals=version.home_goals, decided=version.decided)
        return wording.matchup(app.directory(), replace(was, result=version.id, forfeited_by=None))

    matchup = wording.matchup(app.directory(), game)
    voids = [(with_score(version), privacy.public(app, reason)) for version, reason in voided]
    if game.result is None:
        return GameReport(matchup, voids)
    versions = published.versions(app.db, game.play)
    current, carried = versions[-1], [version for version in versions if version.published]
    # A score typed by the commissioner keeps the file of the version before it.
    as_read = [version for version in versions if version.fingerprint and version.fingerprint == current.fingerprint]

    def if_different(earlier: list[Version]) -> str | None:
        return with_score(earlier[0]) if earlier and earlier[0].score != current.score else None

    return GameReport(
        matchup,
        voids,
        _verdict(app, game),
        is_newly_corrected=bool(carried) and not current.published and not game.series,
        first_published_as=if_different(carried),
        boxscore_says=if_different(as_read),
        played_as=with_score(current) if game.forfeited_by else None,
        violations=published.violations(app.db, game.result),
        _file=results.source(app.db, game.result).boxscore,
        _lock_codes=lock_codes,
    )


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
    """One season. It holds no set, whose order varies between runs and would make an unchanged site look stale."""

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
        codes = privacy.secret_codes(app, has_figures=True)
        recent = [game for game in season.regular if carried.get(game.play) == app.open_biweek]
        league = PublicLeague(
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
            reports={game.id: _report(app, game, voids.get(game.id, []), codes) for game in season.games},
            transactions=sorted(_transactions(app), key=lambda made: made.newsletter)[::-1],
            picks=picks.board(app),
            claims_must_wait=picks.claims_must_wait(app),
            newsletters=[
                BackNumber(issue.number, issue.published_at.astimezone(app.settings.timezone).date(), issue.html)
                for issue in newsletters.all_published(db)
            ],
        )
        season.detach()
    return league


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
