"""Warning an owner when his filed computer manager may no longer be legal.

The bot cannot open a manager, so it names each player whom the file must leave out or dress. Each warning is given
once: in the receipt, the briefing or the ruling that is being written, or else in a mail of its own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.app import outgoing, wording
from bot.app.core import App
from bot.app.services import manager_filing, outlook
from bot.app.services.season_view import SeasonView
from bot.league.model import Game, Player
from bot.messages.blocks import Content, Offer
from bot.phrases import plural
from bot.store import games, managers
from bot.store.managers import FiledManager

WHY_OUT = {"injury": "is injured", "suspension": "is suspended", "limit": "is at his limit"}


@dataclass(frozen=True)
class Change:
    """Something about a player that a manager must allow for."""

    kind: str
    player: Player
    predicate: str
    games: list[Game]

    @property
    def keys(self) -> set[str]:
        return {f"{self.kind} {self.player.id} {game.id}" for game in self.games}


def new_warnings(app: App, team: str) -> list[str]:
    """Return a warning for each of the team's managers that needs one, and record that it has been given."""
    return _new_warnings(app, [row for row in managers.filed(app.db) if row.team == team]).get(team, [])


def mail_new_warnings(app: App) -> None:
    """Mail the warnings that no other mail has carried."""
    for team, warnings in _new_warnings(app, managers.filed(app.db)).items():
        content: Content = [warnings, Offer("Get legal lines", "LINES")]
        outgoing.send(app, app.owners(team), "Your computer manager may be out of date", content)


def _new_warnings(app: App, filed: Sequence[FiledManager]) -> dict[str, list[str]]:
    season = SeasonView(app)
    warnings: dict[str, list[str]] = {}
    for row, some in _games_served(season, filed).items():
        stored = managers.last_check(app.db, row)
        roster, given = stored or (_roster_when_made(app, row, filed), [])
        new = [change for change in _changes(season, row.team, roster, some) if not change.keys <= set(given)]
        if new or not stored:
            managers.save_check(app.db, row, roster, sorted(set(given).union(*(change.keys for change in new))))
        if new:
            whose = f'{wording.place(app.directory(), row.team)}\'s manager "{row.name}"'
            facts = "; ".join(f"{change.player.name} {change.predicate}" for change in new)
            text = f"Check {whose}: {facts}. If it does not allow for that, send a new one."
            warnings.setdefault(row.team, []).append(text)
    return warnings


def _games_served(season: SeasonView, filed: Sequence[FiledManager]) -> dict[FiledManager, list[Game]]:
    """Return the unplayed games for which each manager is in force."""
    biweeks = {(row.team, row.biweek) for row in filed}
    named = {game for row in filed for game in row.games}
    unplayed = [game for game in season.games if not game.played] if filed else []
    last = games.last_biweek(season.app.db)
    possible = [game for game in unplayed if game.id in named or (game.visitor, game.biweek or last + 1) in biweeks]
    served: dict[FiledManager, list[Game]] = {}
    for game, rows in manager_filing.in_force(season.app, possible).items():
        for row in rows:
            served.setdefault(row, []).append(game)
    return served


def _roster_when_made(app: App, row: FiledManager, filed: Sequence[FiledManager]) -> list[int]:
    """Return the roster for which a manager was made. A file that is sent again is as old as its first copy."""
    first = next(other for other in filed if (other.team, other.digest) == (row.team, row.digest))
    check = managers.last_check(app.db, first)
    return check[0] if check else [player.id for player in app.directory(first.biweek).roster(row.team)]


def _changes(season: SeasonView, team: str, roster: Sequence[int], served: list[Game]) -> Iterator[Change]:
    """Yield what a manager that was made for this roster must allow for: departures, absences, limits and duties."""
    app, everyone = season.app, season.app.directory().players
    for player in (everyone[id_] for id_ in roster if id_ in everyone and everyone[id_].team != team):
        # An overdue game keeps the rosters of its own biweek.
        if gone := [game for game in served if app.directory(game.biweek).players[player.id].team != team]:
            yield Change("gone", player, "has left the team", gone)
    for (id_, why), missed in season.missed(team, served).items():
        yield Change(why, everyone[id_], f"{WHY_OUT[why]} for {wording.games(missed)}", missed)
    counting = [game for game in served if app.rules.counts_toward_limit(game)]
    for player in app.directory().roster(team):
        if 0 < (left := app.rules.games_left(player, season.used[player.id]) or 0) < len(counting):
            yield Change("low", player, f"may play only {plural(left, 'more game')}", counting)
    for duty in outlook.duties(season, team):
        chances = [game for game in served if game in duty.chances]
        if duty.owed and 0 <= duty.slack < len(chances):
            owed = plural(duty.owed, "more game")
            yield Change("duty", duty.player, f"is newly signed, and must dress for {owed}", chances)
