"""Which computer manager is for which game, and passing it on to the host."""

from collections.abc import Collection, Sequence

from bot.app import outgoing, wording
from bot.app.core import App
from bot.league.model import Game
from bot.mail.parts import Attachment
from bot.phrases import listed
from bot.store import games, managers
from bot.store.managers import FiledManager


def biweek_of(app: App, game: Game) -> int:
    """Return the game's biweek. The playoffs count as the biweek after the last."""
    return game.biweek or games.last_biweek(app.db) + 1


def road_games(app: App, team: str, biweek: int) -> list[Game]:
    """Return the team's unplayed road games in a biweek."""
    unplayed = (game for game in games.all_games(app.db) if game.visitor == team and not game.played)
    return [game for game in unplayed if biweek_of(app, game) == biweek]


def biweek_due(app: App, team: str) -> int:
    """Return the open biweek, or the next if the team has no road game left in it."""
    is_done = not app.season_closed and not road_games(app, team, app.open_biweek)
    return app.next_newsletter if is_done else app.open_biweek


def in_force(app: App, some: Sequence[Game]) -> dict[Game, list[FiledManager]]:
    """Return each game's latest own file, else its biweek's latest general file, and others from the same mail."""
    filed = managers.filed(app.db)

    def of(game: Game) -> list[FiledManager]:
        visitors = [row for row in filed if row.team == game.visitor]
        own = [row for row in visitors if not row.is_general and game.id in row.games]
        general = [row for row in visitors if row.is_general and row.biweek == biweek_of(app, game)]
        if game.series:  # a file for one round does not serve in the next
            general = [row for row in general if game.id in row.games or not row.games]
        rows = own or general
        return list({row.name: row for row in rows if row.mail == rows[-1].mail}.values())

    return {game: of(game) for game in some}


def lacking(app: App, some: Sequence[Game]) -> list[Game]:
    return [game for game, files in in_force(app, some).items() if not files]


def _send(app: App, row: FiledManager, served: Sequence[Game], to: Sequence[str], replaces: bool = False) -> None:
    """Mail a manager to the host of these games."""
    visitor, host = (wording.place(app.directory(), team) for team in served[0].teams)
    which, file = wording.games(served), Attachment(row.name, managers.content(app.db, row))
    text = app.message("mail/manager.txt", visitor=visitor, host=host, games=which, replaces=replaces)
    outgoing.send(app, to, f"{visitor}'s computer manager for {which}", text, files=[file])


def send_to_new_host(app: App, team: str, addresses: Sequence[str]) -> None:
    """Give a new owner the managers on file for his unplayed home games."""
    files = in_force(app, [game for game in games.all_games(app.db) if game.home == team and not game.played])
    for row in dict.fromkeys(row for rows in files.values() for row in rows):
        _send(app, row, [game for game, rows in files.items() if row in rows], addresses)


def file(
    app: App,
    team: str,
    biweek: int,
    sent: Attachment,
    own_games: Sequence[Game] | None,
    mail: int | None,
    have_it: Collection[str] = (),
) -> str:
    """File a manager, mail it to each host with no address in `have_it`, and return the receipt.

    If `own_games` is None, the manager is for every road game that has no file of its own.
    """
    meant = road_games(app, team, biweek) if own_games is None else own_games
    before = in_force(app, meant)
    columns = {"team": team, "biweek": biweek, "name": sent.name, "is_general": own_games is None, "mail": mail}
    row = managers.add(app.db, sent.content, [game.id for game in meant], app.now(), **columns)
    now = in_force(app, meant)
    served = [game for game in meant if row in now[game]]
    replaced = {old.name: None for game in served for old in before[game] if old not in now[game]}
    hosts = [host for host in dict.fromkeys(g.home for g in served) if not set(app.owners(host)) & set(have_it)]
    for host in hosts:
        _send(app, row, [game for game in served if game.home == host], app.owners(host), bool(replaced))

    directory = app.directory()
    period = "the playoffs" if app.season_closed else f"{app.rules.period_name} {biweek}"
    named = [f"game {game.number} {wording.fixture(directory, game, team)}" for game in served]
    news = f'I filed "{sent.name}" as {wording.place(directory, team)}\'s computer manager for {period}'
    news += f": {listed(named)}." if served else ", but for no game as yet."
    if replaced:
        news += " It replaces " + listed(f'"{name}"' for name in replaced) + " there."
    if kept := [game for game in meant if game not in served]:
        news += f" You sent another for {wording.games(kept)}, which stays."
    if any(len(now[game]) > 1 for game in served):
        news += " Another of these files is for the same games. To tell them apart, name each for its game or host."
    return news + (f" I passed it on to {listed(hosts)}." if hosts else "")
