"""The roster limit. A release or trade that waits for its newsletter counts as made."""

from collections import Counter

from bot.app.core import App
from bot.phrases import plural
from bot.store import moves


def destinations(app: App) -> dict[int, str]:
    """Return each player's team once the waiting releases and trades are published."""
    team_of = {player.id: player.team for player in app.directory().players.values()}
    for move in (move for move in moves.pending(app.db) if move.kind != "claim"):
        team_of |= {transfer.player: transfer.target for transfer in move.transfers}
    return team_of


def obstacle(app: App, team: str, more: int = 1) -> str | None:
    """Return why the team cannot take so many more players."""
    if app.rules.roster_limit is None or more < 1:
        return None
    size = list(destinations(app).values()).count(team) + more
    if not (over := app.rules.over_roster_limit(size)):
        return None
    return (
        f"That would give {team} {size} players, and the roster limit is {app.rules.roster_limit}. "
        f"It must release {plural(over, 'player')} first."
    )


def cuts_due(app: App) -> dict[str, str]:
    """Return a sentence for each team that is over the limit. The bot never chooses whom to cut."""
    size, limit = Counter(destinations(app).values()), app.rules.roster_limit
    return {
        team: f"{team} has {size[team]} players, and must release {over} to meet the roster limit of {limit}."
        for team in app.directory().teams
        if (over := app.rules.over_roster_limit(size[team]))
    }
