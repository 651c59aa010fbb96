"""Disputing, upholding, overruling and witnessing."""

import re
import unicodedata
from dataclasses import replace

from bot.app import outgoing, wording
from bot.app.commands.call import NO_TOKEN, Call, NeedsYes
from bot.app.core import App
from bot.app.services import deputy, injury_rolls
from bot.errors import Refusal
from bot.formats import english
from bot.formats.commands import Command
from bot.league import injuries
from bot.league.injuries import GOALIE_DIE
from bot.league.model import Game
from bot.store import games, inbox, penalties, rulings
from bot.store.rulings import Ruling, Status

OVERRULING = re.compile(
    r"(?:to\s+)?(?P<length>\d{1,3})\b(?:\s*games?\b)?[\s,]*(?:for\s+)?(?P<player>[^:]*):\s*(?P<reason>.+)", re.I
)
ONLY_A_LENGTH = re.compile(r"\d+\b(?![\s,]+(?:to\s+)?\d)")
LONGEST_WITNESS = 100


def _revised(call: Call, ruling: Ruling, status: Status, reason: str) -> Ruling:
    return replace(ruling, status=status, reason=reason, author=call.sender, made_at=call.app.now())


def dispute(call: Call, command: Command) -> str:
    app = call.app
    game, reason = call.game_and_rest(command.rest)
    if set(game.teams).isdisjoint(call.teams):
        if not call.is_commissioner:
            raise Refusal(f"Only the owners in game {game.number}, or the commissioner, can dispute it.")
        answers_its_ruling = call.incoming and call.incoming.answered and game == call.game
        if not (call.confirmed or answers_its_ruling):
            raise NeedsYes(f"DISPUTE game {game.number}: {reason}", NO_TOKEN)
    is_unplayed_forfeit = game.forfeited_by and not game.result
    if is_unplayed_forfeit or not (app.rules.injuries or call.ruling_of(game, may_be_pending=True).player):
        return _pass_on(call, game, reason)
    ruling = _revised(call, call.ruling_of(game), "disputed", reason or "No reason was given.")
    injury_rolls.revise(app, game, ruling)
    whole = english.without_lock_codes(call.incoming.words).strip() if call.incoming else ""
    _notify(app, app.settings.commissioner, game, ruling, whole[:3000] or ruling.reason)
    judge = "the commissioner"
    if app.deputy and deputy.may_decide(app, game):
        # He may be a rival, so he gets the reason alone, and not whatever else the mail says.
        _notify(app, app.deputy, game, ruling, deputy.fit_for_him(app, ruling.reason))
        judge += "'s deputy"
    return f"Your dispute of game {game.number} is with {judge}. The ruling stands until he decides."


def _pass_on(call: Call, game: Game, reason: str) -> str:
    """With no injury to rule on, it can only be about the score, a line-up or a forfeit."""
    words = wording.excerpt(english.without_lock_codes(reason), 1000)
    remedies = (
        f"To change the score: RESULT {game.number} visitor-home\nTo have it played again: VOID {game.number} why"
    )
    if forfeit := penalties.forfeit_of(call.app.db, game.play):
        remedies = f"To take its forfeit back: UNDO {forfeit.id}"
    inbox.add_notice(call.app.db, f'{call.sender} disputes game {game.number}: "{words}"', remedies)
    return (
        f"I have passed your dispute of game {game.number} to the commissioner. The result stands unless he changes it."
    )


def _notify(app: App, address: str, game: Game, ruling: Ruling, words: str) -> None:
    text = app.render(
        "mail/dispute.txt",
        game=game,
        matchup=wording.matchup(app.directory(), game),
        ruling=ruling,
        summary=injury_rolls.summary(app, ruling),
        words=words.splitlines(),
        left_to=app.deputy if address != app.deputy and deputy.decides_alone(app, game) else None,
    )
    outgoing.tell_with_token(app, address, f"Game {game.number} is disputed", text, game.play)


def check_may_decide(call: Call, game: Game) -> None:
    """For whatever would settle a dispute."""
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


def uphold(call: Call, command: Command) -> str:
    game, reason = call.game_and_rest(command.rest)
    check_may_decide(call, game)
    earlier = call.ruling_of(game)
    if earlier.status != "disputed":
        raise Refusal(f"Game {game.number} is not under dispute.")
    if not reason:
        raise Refusal("Give a reason, since both owners get it: UPHOLD game reason")
    return _decide(call, game, earlier, _revised(call, earlier, "upheld", reason))


def overrule(call: Call, command: Command) -> str:
    in_thread = call.game
    if in_thread and (length := ONLY_A_LENGTH.match(command.rest)) and length[0] != in_thread.number:
        game, rest = in_thread, command.rest
    else:
        game, rest = call.game_and_rest(command.rest, implied=False)
    check_may_decide(call, game)
    earlier, typed = call.ruling_of(game), OVERRULING.fullmatch(rest)
    if not typed:
        raise call.usage(command)
    ruling = replace(_revised(call, earlier, "overruled", typed["reason"]), length=int(typed["length"]), proof="")
    if name := typed["player"].strip(" []"):
        player, team = call.player_in(game, name)
        ruling = replace(ruling, player=player.id, team=team)
    return _decide(call, game, earlier, ruling) + _caution(call, game, ruling)


def _caution(call: Call, game: Game, ruling: Ruling) -> str:
    player, length = call.app.directory(game.biweek).players[ruling.player or 0], ruling.length or 0
    if player.is_goalie:
        return f" Note that the dice give a goalie 1 to {GOALIE_DIE} games." if length > GOALIE_DIE else ""
    is_immune = injuries.is_immune(player.gp, player.gi, call.app.rules.immune_at)
    return f" Note that at {wording.tag(player)} the dice could not have hurt him." if is_immune and length else ""


def _decide(call: Call, game: Game, earlier: Ruling, ruling: Ruling) -> str:
    app = call.app
    affected = injury_rolls.revise(app, game, ruling)
    verdict = f"Game {game.number} is {ruling.status}: {injury_rolls.summary(app, ruling)}."
    text = app.render(
        "mail/decision.txt",
        verdict=verdict,
        ruling=ruling,
        judge="deputy" if call.is_deputy else "commissioner",
        earlier=injury_rolls.summary(app, earlier),
        official=injury_rolls.when_official(app, game, ruling),
    )
    directory = app.directory()
    new_teams = {directory.players[player].team for player in affected} & set(directory.teams)  # after a trade
    outgoing.send(
        app, app.owners(*game.teams, *new_teams), f"Game {game.number} is {ruling.status}", text, play=game.play
    )
    return f"{verdict} Both owners have been told."


def witness(call: Call, command: Command) -> str:
    app = call.app
    if app.is_commissioner(call.sender):
        raise Refusal("The commissioner holds the keys, so he cannot be the witness.")
    waiting = {
        game.number.upper(): (game, ruling)
        for ruling in rulings.with_status(app.db, "pending")
        if ruling.waits_until and (game := games.by_play(app.db, ruling.play)) and set(game.teams) & set(call.teams)
    }
    words = unicodedata.normalize("NFC", command.rest)
    first, _, others = words.partition(" ")
    if others and first.upper() in waiting:
        number, words = first.upper(), others
    else:
        number = call.game.number.upper() if call.game else next(iter(waiting), "")
    if number not in waiting:
        raise Refusal(f"No roll of {f'game {number}' if number else 'yours'} is waiting for a witness.")
    if not words:
        raise Refusal("Add a few words of your own choosing, like this: WITNESS frozen puck")
    game, frozen = waiting[number]
    ruling = injury_rolls.roll_frozen(app, frozen, call.sender, words[:LONGEST_WITNESS].strip())
    return f"Game {game.number} is rolled with your words: {injury_rolls.summary(app, ruling)}."
