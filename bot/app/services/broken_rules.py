"""Broken rules as the commissioner hears of them, with each penalty ready to send."""

from collections.abc import Sequence
from functools import partial

from bot.app import wording
from bot.app.core import App
from bot.league.model import Game, Violation
from bot.messages.blocks import Offer
from bot.phrases import MOST_LISTED
from bot.store import inbox

REASONS = {
    "games_limit": "{who} played past his limit",
    "injured": "{who} dressed while injured",
    "suspended": "{who} dressed while suspended",
    "not_on_roster": "{who} was not on the roster",
}


def penalties_for(game: str, team: str, rule: str, player: str | None) -> list[Offer]:
    reason, offer = (
        REASONS.get(rule, "the line-up was not legal"),
        partial(Offer, decision=f"breach {game} {team} {player}"),
    )
    teams, his = reason.format(who=player), reason.format(who="he")
    return [
        offer("Forfeit the game", f"FORFEIT {game} {team}", reason=teams),
        *([offer("Suspend him 1 game", f"SUSPEND {player} 1 game:", reason=f"{his} in game {game}")] if player else []),
        offer("Dock 1 point", f"DOCK {team} 1 point:", reason=f"{teams} in game {game}"),
    ]


def report(app: App, game: Game, violations: Sequence[Violation]) -> None:
    """Add a notice for each team at fault."""
    for team in game.teams:
        if own := [violation for violation in violations if violation.team == team]:
            details = " ".join(violation.detail for violation in own[:MOST_LISTED])
            if unlisted := own[MOST_LISTED:]:
                details += f" The table of violations has {len(unlisted)} more."
            text = f"Rule broken by {team} in game {game.number} ({wording.matchup(app.directory(), game)}). {details}"
            rule, player = own[0].rule, own[0].player.name if own[0].player else None
            offers = penalties_for(game.number, team, rule, player)
            inbox.add_notice(app.db, text, *offers, kind="rule", about=f"{team} {rule} {player}")
