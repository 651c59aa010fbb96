"""What a team must plan around: who is out of each game, the games that its players must sit out, and duties."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.app import wording
from bot.app.core import App
from bot.app.services import manager_filing, roster_moves
from bot.app.services.season_view import SeasonView
from bot.league.model import Game, Player
from bot.phrases import plural

WHY = {"injury": "injured", "suspension": "suspended", "limit": "limit"}


@dataclass(frozen=True)
class Fixture:
    """A game, seen from one of its teams."""

    number: str
    fixture: str  # "vs Seattle" or "at Seattle"
    day: str
    overdue_from: int | None  # its biweek, if that is over
    opponent: str
    out: list[str]
    opponents_out: list[str]
    at_home: bool
    has_manager: bool


def next_game(app: App, team: str) -> Game | None:
    """Return the team's first open game that is not overdue, or else its first overdue game."""
    coming = SeasonView(app).open_games(team)
    return next((game for game in coming if not is_overdue(app, game)), coming[0] if coming else None)


def is_overdue(app: App, game: Game) -> bool:
    return not game.played and game.biweek is not None and game.biweek < app.open_biweek


def fixtures(season: SeasonView, team: str, own: Sequence[Game]) -> list[Fixture]:
    app, directory, filed = season.app, season.app.directory(), manager_filing.in_force(season.app, own)

    def names_out(game: Game, side: str) -> list[str]:
        return [f"{out.player.name} ({WHY[out.why]})" for out in season.out_of(game) if out.player.team == side]

    return [
        Fixture(
            number=game.number,
            fixture=wording.fixture(directory, game, team),
            day=wording.day(game.day) if game.day else "",
            overdue_from=game.biweek if is_overdue(app, game) else None,
            opponent=wording.place(directory, game.opponent(team)),
            out=names_out(game, team),
            opponents_out=names_out(game, game.opponent(team)),
            at_home=game.home == team,
            has_manager=bool(filed[game]),
        )
        for game in own
    ]


def games_to_sit_out(season: SeasonView, team: str) -> dict[Player, int]:
    """Count the team's remaining games that each player's limit forbids, beyond those that he misses anyway."""
    rules, found = season.app.rules, {}
    to_come = [g for g in season.games if team in g.teams and not g.played and rules.counts_toward_limit(g)]
    missed = season.missed(team, filter(season.app.is_open, to_come))
    for player in season.app.directory().roster(team):
        left = rules.games_left(player, season.used[player.id])
        away = sum(len(missed.get((player.id, why), ())) + owed.get(player.id, 0) for why, owed in season.owed.items())
        if left is not None and (surplus := len(to_come) - away - left) > 0:
            found[player] = surplus
    return found


def time_to_serve(season: SeasonView, roster: Sequence[Player]) -> list[str]:
    return [
        f"{player.name} has {plural(games_owed[player.id], 'more game')} of {why} to serve after these."
        for why, games_owed in season.owed.items()
        for player in roster
        if player.id in games_owed
    ]


def absences_brought(app: App, players: Sequence[Player]) -> list[str]:
    """Say which of these players would bring an injury or a suspension to a new team."""
    states = {"injury": "hurt", "suspension": "suspended"}
    return [
        f"{player.name} is {states[why]}, and would miss {plural(games_owed[player.id], 'game')} for his new team."
        for why, games_owed in SeasonView(app).owed.items()
        for player in players
        if player.id in games_owed
    ]


@dataclass(frozen=True)
class OnDuty:
    """A signing, and how far he is with the games for which he must dress."""

    player: Player
    dressed: int
    demanded: int
    chances: tuple[Game, ...]  # the biweek's unplayed games that he is not out of

    @property
    def owed(self) -> int:
        return max(0, self.demanded - self.dressed)

    @property
    def slack(self) -> int:
        """The games that he can still afford to miss."""
        return len(self.chances) - self.owed

    def __str__(self) -> str:
        news = f"{self.player.name}, newly signed, has dressed for {self.dressed} of {self.demanded} games."
        if not self.owed:
            return f"{news} His duty is done."
        if self.slack < 0:
            return f"{news} He can no longer reach that, and may be released in the next newsletter."
        if not self.slack:
            return f"{news} Warning: dress him for {wording.games(self.chances)}, or he may be released."
        return f"{news} If he misses more than {self.slack} of the rest, he may be released."


def duties(season: SeasonView, team: str) -> list[OnDuty]:
    """Return how far each of the team's signings is with his duty to dress."""
    everyone, found = season.app.directory().players, []
    for signing in (move for move in season.signings if move.team == team == everyone[move.player].team):
        duty, to_come = roster_moves.duty_of(season, signing), [game for game in season.coming if team in game.teams]
        chances = tuple(g for g in to_come if all(out.player.id != signing.player for out in season.out_of(g)))
        found.append(OnDuty(everyone[signing.player], duty.dressed, duty.demanded, chances))
    return [duty for duty in found if duty.demanded]
