"""How the entry draft stands: who holds which pick, whose turn it is, and whether claims must wait."""

from dataclasses import replace

from bot.app import wording
from bot.app.core import App
from bot.league import entry_draft
from bot.league.entry_draft import PickTransfer
from bot.league.model import FREE_AGENT, Player
from bot.store import games, picks, seasons
from bot.store.picks import Pick


def holders(app: App, before: int | None = None) -> dict[tuple[int, int, str], str]:
    """Return who holds each traded pick, by its season, round and origin: now, or just before a move.

    A trade moves its picks as soon as it is entered, since their turn may come before any newsletter.
    """
    teams = app.directory().teams  # a team that leaves the league takes only its own picks along
    held = entry_draft.holders(picks.transfers(app.db, before))
    return {pick: team for pick, team in held.items() if team in teams and pick[2] in teams}


def can_pass_on(app: App, given: PickTransfer, before: int | None) -> bool:
    """Return whether a team holds the pick that it gives in a waiting move or, with no `before`, in an offer."""
    made = {(app.db.season, pick.round, pick.origin) for pick in picks.all_picks(app.db) if pick.player}
    which = given.season, given.round, given.origin
    is_gone = before is None and (which in made or given.season < app.db.season)
    return not is_gone and holders(app, before).get(which, given.origin) == given.source


def made_without_holding(app: App) -> list[Pick]:
    """Return the picks that a team has made, although by the trades that now stand it never held them."""
    made = [pick for pick in picks.all_picks(app.db) if pick.player]
    held = holders(app) if made else {}
    return [pick for pick in made if held.get((app.db.season, pick.round, pick.origin), pick.origin) != pick.team]


def board(app: App) -> list[Pick]:
    """Return this season's picks, each with the team that made it or now holds it."""
    held = holders(app)
    return [
        pick if pick.player else replace(pick, team=held.get((app.db.season, pick.round, pick.origin), pick.origin))
        for pick in picks.all_picks(app.db)
    ]


def is_running(app: App) -> bool:
    held = picks.entry_draft(app.db)
    return held is not None and held.state == "running"


def still_to_make(app: App) -> list[Pick]:
    """Return the open picks. After the last turn, teams that were passed over may pick until the next newsletter."""
    held = picks.entry_draft(app.db)
    if not held or not (held.state == "running" or held.late_until == app.next_newsletter):
        return []
    return [pick for pick in board(app) if not pick.player and pick.team in app.directory().teams]


def are_open(app: App) -> bool:
    return bool(still_to_make(app))


def on_the_clock(app: App) -> Pick | None:
    return next((pick for pick in still_to_make(app) if not pick.passed), None)


def is_off_season(app: App) -> bool:
    """Return whether it is early enough for a draft. A league's first season may start with one."""
    if not seasons.before(app.db):
        return not app.opened
    return not app.season_closed and not any(game.played for game in games.all_games(app.db))


def is_to_come(app: App) -> bool:
    """Return whether this season's draft can still be opened."""
    held = picks.entry_draft(app.db)
    if held and held.state != "awaited":
        return False
    return is_off_season(app) or (held is not None and app.rules.entry_draft and not app.season_closed)


def claims_must_wait(app: App) -> bool:
    return is_running(app) or (app.rules.entry_draft and bool(seasons.before(app.db)) and is_to_come(app))


def wishes(app: App, team: str) -> list[Player]:
    """Return the players on a team's list who are still free agents."""
    free = {player.id: player for player in app.directory().roster(FREE_AGENT)}
    return [free[player] for player in picks.wish_list(app.db, team) if player in free]


def publish(app: App, number: int) -> list[str]:
    """Mark the new picks as published, and return their lines for the newsletter."""
    new = [describe(app, pick) for pick in board(app) if pick.player and not pick.published]
    picks.publish(app.db, number)
    return new


def season_name(app: App, season: int) -> str:
    """Return a season's name, or its likely name if it has not begun."""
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
