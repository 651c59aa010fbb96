"""Each team's games, who is out of them, and its roster. The field names are documented template variables."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from bot.app import wording
from bot.app.core import App
from bot.app.services import outlook
from bot.app.services.season_view import Out, SeasonView
from bot.formats.position_words import ORDER
from bot.league import bracket
from bot.league.model import FREE_AGENT, Game, Player, Team
from bot.store.absences import Sentence


@dataclass(frozen=True)
class PlayerLine:
    name: str
    team: str
    position: str
    gp: int
    gi: int
    tag: str
    played: int
    limit: int | None  # both None for a player with no limit
    left: int | None
    hurt: int


@dataclass(frozen=True)
class Fixture:
    number: str
    date: date | None
    opponent: str
    at_home: bool
    out: list[str]
    reasons: dict[str, str]


@dataclass(frozen=True)
class Sidelined:
    name: str
    tag: str
    misses: list[str]
    left: int
    die: int | None


@dataclass(frozen=True)
class TeamPage:
    code: str
    name: str
    games: list[Fixture]
    overdue: list[Fixture]
    injured: list[Sidelined]
    suspended: list[Sidelined]
    at_limit: list[str]
    roster: list[PlayerLine]

    @property
    def has_news(self) -> bool:
        return bool(self.games or self.overdue or self.injured or self.suspended)


def player_line(app: App, player: Player, used: dict[int, int], hurt: int = 0) -> PlayerLine:
    played, position = used[player.id], "/".join(player.positions)
    limit, left = app.rules.games_limit(player.gp), app.rules.games_left(player, played)
    return PlayerLine(
        player.name, player.team, position, player.gp, player.gi, wording.tag(player), played, limit, left, hurt
    )


def by_position(players: list[PlayerLine]) -> list[PlayerLine]:
    """Sort from centers to goalies, and within a position by real games played."""
    return sorted(players, key=lambda player: (ORDER.index(player.position.split("/")[0]), -player.gp))


def free_agents(app: App, season: SeasonView) -> list[PlayerLine]:
    owed = {} if bracket.cup_final(season.series) else season.owed["injury"]
    return [player_line(app, p, season.used, owed.get(p.id, 0)) for p in app.directory().roster(FREE_AGENT)]


def _fixture(game: Game, team: str, missing: list[Out]) -> Fixture:
    own = [out for out in missing if out.player.team == team]
    absent = [out.player.name for out in own if out.why != "limit"]
    reasons = {out.player.name: outlook.WHY[out.why] for out in own}
    return Fixture(game.number, game.day, game.opponent(team), game.home == team, absent, reasons)


def team_pages(app: App, season: SeasonView) -> list[TeamPage]:
    directory, coming, overdue = app.directory(), season.coming, season.overdue
    missing, owed = {game.id: season.out_of(game) for game in (*overdue, *coming)}, season.owed
    seeded = (code for codes in season.seeds.values() for code in codes)
    still_in = bracket.still_in(season.series, seeded) if season.series else set(directory.teams)

    def sidelined(player: Player, own: list[Game], why: Sentence) -> Sidelined:
        dice = {g.number: out.die for g in own for out in missing[g.id] if (out.player.id, out.why) == (player.id, why)}
        left = owed[why].get(player.id, 0) if player.team in still_in else 0
        return Sidelined(player.name, wording.tag(player), list(dice), left, next(iter(dice.values()), None))

    def page(team: Team) -> TeamPage:
        own, roster = [game for game in coming if team.code in game.teams], directory.roster(team.code)
        fixtures = [_fixture(game, team.code, missing[game.id]) for game in own]
        injured, suspended = (
            [line for player in roster if (line := sidelined(player, own, why)).misses or line.left] for why in owed
        )
        hurt = Counter({line.name: len(line.misses) + line.left for line in injured})
        return TeamPage(
            team.code,
            team.name,
            fixtures,
            overdue=[_fixture(game, team.code, missing[game.id]) for game in overdue if team.code in game.teams],
            injured=injured,
            suspended=suspended,
            at_limit=[p.name for p in roster if any(game.reasons.get(p.name) == "limit" for game in fixtures)],
            roster=[player_line(app, player, season.used, hurt[player.name]) for player in roster],
        )

    return [page(team) for team in sorted(directory.teams.values(), key=lambda team: team.name)]
