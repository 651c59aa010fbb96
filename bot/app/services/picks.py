"""How the entry draft stands: who holds which pick, whose turn it is, and whether claims must wait."""

from dataclasses import replace

from bot.app import wording
from bot.app.core import App
from bot.league import entry_draft
from bot.league.model import FREE_AGENT, Player
from bot.store import games, moves, picks, seasons
from bot.store.moves import Move
from bot.store.picks import Pick


def holders(app: App) -> dict[tuple[int, int, str], str]:
    """A trade moves its picks as soon as it is entered, since no newsletter need come before their turn."""
    teams = app.directory().teams  # a team that leaves the league takes its own picks along, and no others
    held = entry_draft.holders(picks.transfers(app.db))
    return {pick: team for pick, team in held.items() if team in teams and pick[2] in teams}


def board(app: App) -> list[Pick]:
    """This season's picks, each with the team that made it or now holds it."""
    held = holders(app)
    return [
        pick if pick.player else replace(pick, team=held.get((app.db.season, pick.round, pick.origin), pick.origin))
        for pick in picks.all_picks(app.db)
    ]


def is_running(app: App) -> bool:
    held = picks.entry_draft(app.db)
    return held is not None and held.state == "running"


def still_to_make(app: App) -> list[Pick]:
    """Once the last turn is over, those passed over may pick until the next newsletter."""
    held = picks.entry_draft(app.db)
    if not held or not (held.state == "running" or held.late_until == app.next_newsletter):
        return []
    return [pick for pick in board(app) if not pick.player and pick.team in app.directory().teams]


def are_open(app: App) -> bool:
    return bool(still_to_make(app))


def on_the_clock(app: App) -> Pick | None:
    return next((pick for pick in still_to_make(app) if not pick.passed), None)


def is_off_season(app: App) -> bool:
    """Whether it is early enough for a draft. A league's first season may start with one."""
    if not seasons.before(app.db):
        return not app.opened
    return not app.season_closed and not any(game.played for game in games.all_games(app.db))


def is_to_come(app: App) -> bool:
    """Whether this season's draft may yet be opened."""
    held = picks.entry_draft(app.db)
    if held and held.state != "awaited":
        return False
    return is_off_season(app) or (held is not None and app.rules.entry_draft and not app.season_closed)


def claims_must_wait(app: App) -> bool:
    return is_running(app) or (app.rules.entry_draft and bool(seasons.before(app.db)) and is_to_come(app))


def wishes(app: App, team: str) -> list[Player]:
    """Those on its list who are still free."""
    free = {player.id: player for player in app.directory().roster(FREE_AGENT)}
    return [free[player] for player in picks.wish_list(app.db, team) if player in free]


def publish(app: App, number: int) -> list[str]:
    """The picks that no newsletter has carried yet."""
    new = [describe(app, pick) for pick in board(app) if pick.player and not pick.published]
    picks.publish(app.db, number)
    return new


def what_rests_on(app: App, trade: Move) -> str | None:
    """Why a trade of picks can no longer be struck."""
    given = {(pick.season, pick.round, pick.origin) for pick in trade.picks}
    for pick in board(app):
        if pick.player and (app.db.season, pick.round, pick.origin) in given:
            return describe(app, pick)
    for later in moves.pending(app.db):
        if later.id > trade.id and any((pick.season, pick.round, pick.origin) in given for pick in later.picks):
            return f"move {later.id} has passed one of its picks on. Undo that first."
    return None


def season_name(app: App, season: int) -> str:
    """For a season that has not begun, the name that it will likely have."""
    name, ahead = seasons.name(app.db), season - app.db.season
    return name if not ahead else entry_draft.season_after(name, ahead) or " ".join(["next"] * ahead)


def label(app: App, pick: Pick) -> str:
    came_from = f", from {wording.place(app.directory(), pick.origin)}" if pick.origin != pick.team else ""
    return f"pick {pick.number} (round {pick.round}{came_from})"


def describe(app: App, pick: Pick) -> str:
    team = wording.place(app.directory(), pick.team)
    if not pick.player:
        return f"{team} {'was passed over for' if pick.passed else 'holds'} {label(app, pick)}."
    player = app.directory().players[pick.player]
    return f"{team} takes {player.name} ({'/'.join(player.positions)}) with {label(app, pick)}."
