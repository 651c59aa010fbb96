"""DISPUTE, UPHOLD, OVERRULE and WITNESS."""

import unicodedata
from dataclasses import replace

from bot.app import outgoing, wording
from bot.app.commands.arguments import sides_of
from bot.app.commands.call import NO_TOKEN, Call, NeedsYes
from bot.app.commands.parsing import Incomplete
from bot.app.core import App
from bot.app.incoming import BLANK
from bot.app.services import deputy, injury_rolls, open_decisions
from bot.errors import Refusal
from bot.formats import english
from bot.league import injuries
from bot.league.injuries import GOALIE_DIE
from bot.league.model import Game, Player
from bot.messages.blocks import Offer
from bot.store import games, inbox, penalties, rulings
from bot.store.rulings import Ruling, Status

LONGEST_WITNESS = 100


def ruling_of(app: App, game: Game, may_be_pending: bool = False) -> Ruling:
    ruling = rulings.current(app.db, game.play)
    if not ruling and game.forfeited_by:
        raise Refusal(f"Game {game.number} was forfeited, and never played. UNDO takes a forfeit back.")
    if not ruling:
        raise Refusal(f"Game {game.number} has no result yet.")
    if not ruling.player and not may_be_pending:
        if ruling.status != "pending":
            raise Refusal(f"Nobody was injured in game {game.number}.")
        raise Refusal(f"The injury of game {game.number} has not been rolled yet.")
    return ruling


def _revised(call: Call, ruling: Ruling, status: Status, reason: str) -> Ruling:
    return replace(ruling, status=status, reason=reason, author=call.sender, made_at=call.app.now())


def dispute(call: Call, game: Game, reason: str) -> str:
    app = call.app
    if set(game.teams).isdisjoint(call.teams):
        if not call.is_commissioner:
            raise Refusal(f"Only the owners in game {game.number}, or the commissioner, can dispute it.")
        answers_its_ruling = call.incoming and call.incoming.answered and game == call.game
        if not (call.confirmed or answers_its_ruling):
            raise NeedsYes(f"DISPUTE game {game.number}: {reason}", NO_TOKEN)
    if not reason and call.incoming and call.incoming.is_a_tap:
        raise Incomplete("Say why you dispute it.", f"DISPUTE game {game.number}: {BLANK}", is_reason=True)
    is_unplayed_forfeit = game.forfeited_by and not game.result
    if is_unplayed_forfeit or not (app.rules.injuries or ruling_of(call.app, game, may_be_pending=True).player):
        return _pass_on(call, game, reason)
    ruling = _revised(call, ruling_of(call.app, game), "disputed", reason or "No reason was given.")
    injury_rolls.revise(app, game, ruling)
    is_first_mail = call.incoming and not (call.incoming.question or call.incoming.is_a_tap)  # else it says little
    whole = english.without_lock_codes(call.incoming.words).strip() if call.incoming and is_first_mail else ""
    _notify(app, app.settings.commissioner, game, ruling, whole[:3000] or ruling.reason)
    judge = "the commissioner"
    if app.deputy and deputy.may_decide(app, game):
        # The deputy may be a rival, so he gets only the reason, and not the rest of the mail.
        _notify(app, app.deputy, game, ruling, deputy.fit_for_him(app, ruling.reason))
        judge += "'s deputy"
    return f"Your dispute of game {game.number} is with {judge}. The ruling stands until he decides."


def _pass_on(call: Call, game: Game, reason: str) -> str:
    """Give the commissioner a dispute of a game with no injury. It can only be about a score, line-up or forfeit."""
    words = wording.excerpt(english.without_lock_codes(reason), 1000)
    offers = [
        Offer("Change the score", f"RESULT {game.number}", blank="visitor-home"),
        Offer("Have it played again", f"VOID {game.number}", reason="The dispute is accepted."),
    ]
    if forfeit := penalties.forfeit_of(call.app.db, game.play):
        offers = [Offer("Take its forfeit back", f"UNDO {forfeit.id}")]
    text = f"{call.sender} disputes game {game.number}:"
    inbox.add_notice(call.app.db, text, *offers, kind="words", about=call.sender, words=words)
    return (
        f"I have passed your dispute of game {game.number} to the commissioner. The result stands unless he changes it."
    )


def _notify(app: App, address: str, game: Game, ruling: Ruling, words: str) -> None:
    text = app.message(
        "mail/dispute.txt",
        game=game,
        matchup=wording.matchup(app.directory(), game),
        ruling=ruling,
        summary=injury_rolls.summary(app, ruling),
        words=words,
        offers=open_decisions.for_dispute(app, game),
        left_to=app.deputy if address != app.deputy and deputy.decides_alone(app, game) else None,
    )
    outgoing.tell_with_token(app, address, f"Game {game.number} is disputed", text, game.play, "dispute")


def check_may_decide(call: Call, game: Game) -> None:
    """Refuse a command that would settle a dispute, unless the sender is that dispute's judge."""
    app, ruling = call.app, rulings.current(call.app.db, game.play)
    is_disputed = ruling is not None and ruling.status == "disputed"
    if call.is_commissioner:
        if is_disputed and deputy.decides_alone(app, game):
            raise Refusal(f"Game {game.number} is your own, so your deputy, {app.deputy}, decides its dispute.")
    elif deputy.is_party(app, game.teams):
        raise Refusal(f"You played in game {game.number}, so it is for the commissioner.")
    elif not deputy.may_decide(app, game):
        raise Refusal(f"Game {game.number} is for the commissioner, unless he is away.")
    elif not is_disputed:
        raise Refusal(f"Game {game.number} is not under dispute.")


def uphold(call: Call, game: Game, reason: str) -> str:
    check_may_decide(call, game)
    earlier = ruling_of(call.app, game)
    if earlier.status != "disputed":
        raise Refusal(f"Game {game.number} is not under dispute.")
    return _decide(call, game, earlier, _revised(call, earlier, "upheld", reason))


def overrule(call: Call, game: Game, length: int, player: Player | None, reason: str) -> str:
    check_may_decide(call, game)
    earlier = ruling_of(call.app, game)
    ruling = replace(_revised(call, earlier, "overruled", reason), length=length, proof="")
    if player:
        ruling = replace(ruling, player=player.id, team=sides_of(call, game)[player.id])
    return _decide(call, game, earlier, ruling) + _caution(call, game, ruling)


def _caution(call: Call, game: Game, ruling: Ruling) -> str:
    player, length = call.app.directory(game.biweek).players[ruling.player or 0], ruling.length or 0
    if player.is_goalie:
        return f" Note that the dice give a goalie 1 to {GOALIE_DIE} games." if length > GOALIE_DIE else ""
    is_immune = injuries.is_immune(player.gp, player.gi, call.app.rules.immune_at)
    return f" Note that at {wording.tag(player)} the dice could not have hurt him." if is_immune and length else ""


def _decide(call: Call, game: Game, earlier: Ruling, ruling: Ruling) -> str:
    app = call.app
    injury_rolls.revise(app, game, ruling)
    verdict = f"Game {game.number} is {ruling.status}: {injury_rolls.summary(app, ruling)}."
    text = app.message(
        "mail/decision.txt",
        verdict=verdict,
        ruling=ruling,
        judge="deputy" if call.is_deputy else "commissioner",
        earlier=injury_rolls.summary(app, earlier),
        official=injury_rolls.when_official(app, game, ruling),
    )
    outgoing.send(app, app.owners(*game.teams), f"Game {game.number} is {ruling.status}", text, play=game.play)
    return f"{verdict} Both owners have been told."


def witness(call: Call, typed: str) -> str:
    app = call.app
    if app.is_commissioner(call.sender):
        raise Refusal("The commissioner holds the keys, so he cannot be the witness.")
    waiting = {
        game.number.upper(): (game, ruling)
        for ruling in rulings.with_status(app.db, "pending")
        if ruling.waits_until and (game := games.by_play(app.db, ruling.play)) and set(game.teams) & set(call.teams)
    }
    words = unicodedata.normalize("NFC", typed)
    first, _, others = words.partition(" ")
    if first.upper() in waiting:
        number, words = first.upper(), others
    else:
        number = call.game.number.upper() if call.game else next(iter(waiting), "")
    if number not in waiting:
        raise Refusal(f"No roll of {f'game {number}' if number else 'yours'} is waiting for a witness.")
    if not words:
        raise Incomplete("Add a few words of your own choosing.", f"WITNESS {number} {BLANK}", is_reason=True)
    game, frozen = waiting[number]
    ruling = injury_rolls.roll_frozen(app, frozen, call.sender, words[:LONGEST_WITNESS].strip())
    return f"Game {game.number} is rolled with your words: {injury_rolls.summary(app, ruling)}."
