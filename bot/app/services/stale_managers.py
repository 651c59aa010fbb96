"""Warning an owner when his filed computer manager may no longer be legal.

The bot cannot open a manager, so it names each player whom the file must leave out or dress. Each warning is given
once: in the receipt, the briefing or the ruling that is being written, or else in a mail of its own.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.app import outgoing, wording
from bot.app.core import App
from bot.app.services import manager_filing, outlook, roster_moves, who_is_out
from bot.app.services.who_is_out import Out
from bot.league.model import Game, Player
from bot.messages.blocks import Content, Offer
from bot.phrases import plural
from bot.store import games, manager_checks, managers
from bot.store.manager_checks import Check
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
    served = _games_served(app, filed)
    if not served:
        return {}
    used, with_duties = app.games_used(), {move.team for move in roster_moves.on_duty(app)}
    out = who_is_out.of_games(app, [game for some in served.values() for game in some], used)
    warnings: dict[str, list[str]] = {}
    for row, some in served.items():
        stored = manager_checks.get(app.db, row.id)
        check = stored or Check(_roster_when_made(app, row, filed), [])
        changes = [
            *_departures(app, row.team, check.roster, some),
            *_absences(some, out),
            *_limits(app, row.team, some, used),
            *(_duties(app, row.team, some) if row.team in with_duties else ()),
        ]
        new = [change for change in changes if not change.keys <= set(check.warnings)]
        if new or not stored:
            given = sorted(set(check.warnings).union(*(change.keys for change in new)))
            manager_checks.save(app.db, row.id, Check(check.roster, given))
        if new:
            whose = f'{wording.place(app.directory(), row.team)}\'s manager "{row.name}"'
            facts = "; ".join(f"{change.player.name} {change.predicate}" for change in new)
            text = f"Check {whose}: {facts}."
            warnings.setdefault(row.team, []).append(f"{text} If it does not allow for that, send a new one.")
    return warnings


def _games_served(app: App, filed: Sequence[FiledManager]) -> dict[FiledManager, list[Game]]:
    """Return the unplayed games for which each manager is in force."""
    biweeks = {(row.team, row.biweek) for row in filed}
    named = {game for row in filed for game in row.games}
    unplayed = [game for game in games.all_games(app.db) if not game.played] if filed else []
    last = games.last_biweek(app.db)
    possible = [game for game in unplayed if game.id in named or (game.visitor, game.biweek or last + 1) in biweeks]
    served: dict[FiledManager, list[Game]] = {}
    for game, rows in manager_filing.in_force(app, possible).items():
        for row in rows:
            served.setdefault(row, []).append(game)
    return served


def _roster_when_made(app: App, row: FiledManager, filed: Sequence[FiledManager]) -> list[int]:
    """A file that is reused, or sent again, is as old as its first copy."""
    first = next(other for other in filed if (other.team, other.digest) == (row.team, row.digest))
    check = manager_checks.get(app.db, first.id)
    return check.roster if check else [player.id for player in app.directory(first.biweek).roster(row.team)]


def _departures(app: App, team: str, roster: Sequence[int], served: list[Game]) -> Iterator[Change]:
    everyone = app.directory().players
    for player in (everyone[id_] for id_ in roster if id_ in everyone and everyone[id_].team != team):
        # An overdue game keeps the rosters of its own biweek.
        if gone := [game for game in served if app.directory(game.biweek).players[player.id].team != team]:
            yield Change("gone", player, "has left the team", gone)


def _absences(served: list[Game], out: Mapping[int, list[Out]]) -> Iterator[Change]:
    own = [(game, each) for game in served for each in out[game.id] if each.player.team == game.visitor]
    for (id_, why), player in {(each.player.id, each.why): each.player for _, each in own}.items():
        missed = [game for game, each in own if (each.player.id, each.why) == (id_, why)]
        yield Change(why, player, f"{WHY_OUT[why]} for {wording.games(missed)}", missed)


def _limits(app: App, team: str, served: list[Game], used: Mapping[int, int]) -> Iterator[Change]:
    counting = [game for game in served if app.rules.counts_toward_limit(game)]
    for player in app.directory().roster(team):
        if (left := app.rules.games_left(player, used[player.id])) and 0 < left < len(counting):
            yield Change("low", player, f"may play only {plural(left, 'more game')}", counting)


def _duties(app: App, team: str, served: list[Game]) -> Iterator[Change]:
    for duty in outlook.duties(app, team):
        chances = [game for game in served if game in duty.chances]
        if duty.owed and 0 <= duty.slack < len(chances):
            yield Change(
                "duty", duty.player, f"is newly signed, and must dress for {plural(duty.owed, 'more game')}", chances
            )
