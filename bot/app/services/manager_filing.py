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
    """The playoffs count as the biweek after the last."""
    return game.biweek or games.last_biweek(app.db) + 1


def road_games(app: App, team: str, biweek: int) -> list[Game]:
    """Those still to be played."""
    unplayed = (game for game in games.all_games(app.db) if game.visitor == team and not game.played)
    return [game for game in unplayed if biweek_of(app, game) == biweek]


def biweek_due(app: App, team: str) -> int:
    """The open one, or the next if the team has no road game left in it."""
    is_done = not app.season_closed and not road_games(app, team, app.open_biweek)
    return app.next_newsletter if is_done else app.open_biweek


def in_force(app: App, some: Sequence[Game]) -> dict[Game, list[FiledManager]]:
    """Each game's latest file of its own, else its biweek's latest general one, with any that came beside it."""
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


def pass_on(app: App, row: FiledManager, served: Sequence[Game], have_it: Collection[str], replaces: bool) -> list[str]:
    """Mails the file to each host of these games, unless one of his addresses is in `have_it`. Returns those hosts."""
    directory = app.directory()
    hosts = [host for host in dict.fromkeys(g.home for g in served) if not set(app.owners(host)) & set(have_it)]
    visitor, file = wording.place(directory, row.team), Attachment(row.name, managers.content(app.db, row))
    for host in hosts:
        which = wording.games([game for game in served if game.home == host])
        text = app.render(
            "mail/manager.txt", visitor=visitor, host=wording.place(directory, host), games=which, replaces=replaces
        )
        outgoing.send(app, app.owners(host), f"{visitor}'s computer manager for {which}", text, files=[file])
    return hosts


def file(
    app: App,
    team: str,
    biweek: int,
    sent: Attachment,
    own_games: Sequence[Game] | None,
    mail: int | None,
    have_it: Collection[str] = (),
) -> str:
    """Files a manager for its own games, or with None for all that have none. Returns the receipt."""
    meant = road_games(app, team, biweek) if own_games is None else own_games
    before = in_force(app, meant)
    row = managers.add(
        app.db,
        team,
        biweek,
        (sent.name, sent.content),
        [game.id for game in meant],
        own_games is None,
        mail,
        app.now(),
    )
    now = in_force(app, meant)
    served = [game for game in meant if row in now[game]]
    replaced = {old.name: None for game in served for old in before[game] if old not in now[game]}
    hosts = pass_on(app, row, served, have_it, bool(replaced))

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
        news += " It stands beside another file of this mail. To part them, put the game or host in each file's name."
    return news + (f" I passed it on to {listed(hosts)}." if hosts else "")
