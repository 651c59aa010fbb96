"""The decisions that offers belong to. Once a decision is made, in whatever way, the buttons for it do nothing.

A decision is named by its kind and a number, such as "item 4". One of a kind that IS_OPEN lacks is made by
using one of its buttons.
"""

from collections.abc import Callable
from functools import partial

from bot.app.core import App
from bot.league.model import Game
from bot.messages.blocks import Offer
from bot.store import games, inbox, outbox, penalties, rulings


def _dispute(app: App, play: int) -> str:
    """Name a game's present dispute, apart from any that were decided before it."""
    decided = sum(ruling.status in ("upheld", "overruled") for ruling in rulings.revisions(app.db, play))
    return f"dispute {play} {decided}"


def for_dispute(app: App, game: Game) -> list[Offer]:
    number, offer = game.number, partial(Offer, decision=_dispute(app, game.play))
    return [
        offer("Let it stand", f"UPHOLD {number}", reason="The ruling stands as it was rolled."),
        offer("Cancel the injury", f"OVERRULE {number} 0:", reason="The dispute is accepted."),
        offer("Have it played again", f"VOID {number}", reason="The dispute is accepted."),
        offer("Change the injury", f"OVERRULE {number}", blank="length [player]: your reason"),
    ]


def for_injury(game: Game) -> list[Offer]:
    """Offer the ways to settle the injury of a game whose score was entered by hand."""
    offer = partial(Offer, decision=f"injury {game.play}")
    return [
        offer("Roll an injury", f"INJURE {game.number}", blank="the player"),
        offer("Give no injury", f"INJURE {game.number} NOBODY"),
    ]


def _has_status(app: App, play: int, status: rulings.Status) -> bool:
    return any(ruling.play == play for ruling in rulings.with_status(app.db, status))


def _is_unplayed(app: App, play: int) -> bool:
    game = games.by_play(app.db, play)
    return game is not None and not game.played and not penalties.forfeit_of(app.db, play)


IS_OPEN: dict[str, Callable[[App, int], bool]] = {
    "item": lambda app, number: (item := inbox.item(app.db, number)) is not None and item.is_open,
    "dispute": lambda app, play: _has_status(app, play, "disputed"),
    "injury": lambda app, play: _has_status(app, play, "pending"),
    "unplayed": _is_unplayed,
}


def is_open(app: App, decision: str) -> bool:
    kind, number, *_ = [*decision.split(), "", ""]
    if kind == "dispute" and decision != _dispute(app, int(number)):
        return False
    return kind not in IS_OPEN or IS_OPEN[kind](app, int(number))


def record_use(app: App, decision: str) -> None:
    """Note that one of the decision's buttons has acted."""
    if decision and decision.split()[0] not in IS_OPEN:
        outbox.spend_rivals(app.db, decision)
