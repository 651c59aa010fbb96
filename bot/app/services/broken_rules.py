"""Broken rules as the commissioner hears of them, with each penalty ready to send."""

from collections.abc import Sequence

from bot.app import wording
from bot.app.core import App
from bot.league.model import Game, Violation
from bot.phrases import MOST_LISTED
from bot.store import inbox

OPENING = "Rule broken by"
REASONS = {
    "games_limit": "{who} played past his limit",
    "injured": "{who} dressed while injured",
    "suspended": "{who} dressed while suspended",
    "not_on_roster": "{who} was not on the roster",
}


def penalties_ready(game: str, team: str, rule: str, player: str | None) -> list[str]:
    reason = REASONS.get(rule, "the line-up was not legal")
    teams, his = reason.format(who=player), reason.format(who="he")
    return [
        f"To give the game away: FORFEIT {game} {team} {teams}",
        *([f"To suspend him: SUSPEND {player} 1 game: {his} in game {game}"] if player else []),
        f"To dock the team: DOCK {team} 1 point: {teams} in game {game}",
    ]


def report(app: App, game: Game, violations: Sequence[Violation]) -> None:
    """One entry of the digest for each team at fault."""
    for team in game.teams:
        if own := [violation for violation in violations if violation.team == team]:
            details = " ".join(violation.detail for violation in own[:MOST_LISTED])
            if unlisted := own[MOST_LISTED:]:
                details += f" The table of violations has {len(unlisted)} more."
            text = f"{OPENING} {team} in game {game.number} ({wording.matchup(app.directory(), game)}). {details}"
            ready = penalties_ready(game.number, team, own[0].rule, own[0].player.name if own[0].player else None)
            inbox.add_notice(app.db, f"{text} A penalty is up to you.", "\n".join(ready))
