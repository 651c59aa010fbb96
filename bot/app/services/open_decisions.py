"""The decisions that offers belong to. Once a decision is made, in whatever way, the buttons for it do nothing.

A decision is named by its kind and a number, such as "item 4". Whether it is open is read from the league's records.
"""

import re
from functools import partial

from bot.app.core import App
from bot.app.services import deadlines
from bot.league.model import Game
from bot.messages.blocks import Offer
from bot.store import games, inbox, penalties, rulings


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


def for_deadline(app: App) -> str:
    """Name the present deadline, so that a button cannot move one that has replaced it."""
    return f"deadline {app.open_biweek} {deadlines.next_deadline(app)}"


def _has_status(app: App, play: int, status: rulings.Status) -> bool:
    return any(ruling.play == play for ruling in rulings.with_status(app.db, status))


def _is_unplayed(app: App, play: int) -> bool:
    game = games.by_play(app.db, play)
    return game is not None and not game.played and not penalties.forfeit_of(app.db, play)


def _is_unpunished(app: App, number: str, team: str, name: str) -> bool:
    """Return whether every penalty since the game's ruling is for another game, team or player than this offence."""
    game, directory = games.by_number(app.db, number), app.directory()
    if not game or not (ruled := rulings.revisions(app.db, game.play)):
        return False
    for penalty in penalties.given_since(app.db, ruled[0].made_at):
        numbers = re.findall(r"\bGAME #?([\w-]*\d)", penalty.reason.upper())
        is_for_the_game = penalty.play == game.play if penalty.play else not numbers or number.upper() in numbers
        named = [directory.players[penalty.player]] if penalty.player else directory.players_in(penalty.reason)
        if is_for_the_game and (any(player.name == name for player in named) if named else penalty.team == team):
            return False
    return True


def is_open(app: App, decision: str) -> bool:
    match decision.split():
        case ["item", number]:
            return (item := inbox.item(app.db, int(number))) is not None and item.is_open
        case ["dispute", play, _]:
            return decision == _dispute(app, int(play)) and _has_status(app, int(play), "disputed")
        case ["injury", play]:
            return _has_status(app, int(play), "pending")
        case ["unplayed", play]:
            return _is_unplayed(app, int(play))
        case ["deadline", *_]:
            return decision == for_deadline(app)
        case ["breach", game, team, *name]:
            return _is_unpunished(app, game, team, " ".join(name))
    return True
