"""RESULT, INJURE and VOID: entering, correcting and discarding results."""

from typing import Literal

from bot.app import outgoing, wording
from bot.app.commands import disputes
from bot.app.commands.arguments import sides_of
from bot.app.commands.call import Call
from bot.app.services import injury_rolls, injury_time, open_decisions, playoff_series, scores
from bot.app.services.injury_rolls import Report
from bot.errors import Refusal
from bot.league import dice
from bot.league.model import Decided, Game, Player
from bot.league.playoffs import may_end_tied
from bot.messages.blocks import Content
from bot.store import games, newsletters, results, rulings
from bot.store.results import Source
from bot.store.rulings import Ruling


def enter_result(call: Call, game: Game, score: tuple[int, int, Decided]) -> Content:
    app, (visitor_goals, home_goals, decided) = call.app, score
    if game.forfeited_by:
        raise Refusal(f"Game {game.number} is forfeited. To give it a score, first take that back with UNDO.")
    if game.biweek and game.biweek >= app.next_newsletter:
        raise Refusal(f"Game {game.number} is in {app.rules.period_name} {game.biweek}, which is not open yet.")
    if visitor_goals == home_goals and (not may_end_tied(game) or decided == "shootout"):
        raise Refusal("A playoff game or a shootout cannot end in a tie.")
    if score == (game.visitor_goals, game.home_goals, game.decided):
        raise Refusal(f"Game {game.number} has that score already.")
    # Only the score changes: who dressed, the violations and the ruling stay.
    appearances = results.appearances(app.db, game, app.directory(game.biweek).players)
    source = results.source(app.db, game.result) if game.result else Source()
    stored = scores.store(app, game, score, appearances, source)
    if game.result and stored.result:
        results.copy_violations(app.db, game.result, stored.result)
    ruling = rulings.current(app.db, game.play)
    if not ruling and not injury_rolls.is_due(app, game):
        ruling = injury_rolls.nobody(app, game)
    elif not ruling:
        rulings.add(app.db, ruling := Ruling(game.play, "pending", call.sender, app.now()))
    remarks = [*playoff_series.settle(app, stored), "The commissioner entered the score."]
    injury_rolls.announce(app, stored, ruling, Report("is corrected" if game.played else "is in", remarks=remarks))
    advice = "" if game.played else " No games played were counted."
    offers = open_decisions.for_injury(game) if not game.played and ruling.status == "pending" else []
    return [f"Game {game.number} is in: {wording.matchup(app.directory(), stored)}.{advice}", offers]


def enter_injury(call: Call, game: Game, player: Player | Literal[False]) -> str:
    app = call.app
    earlier = disputes.ruling_of(app, game, may_be_pending=True)
    if earlier.player or earlier.waits_until:
        raise Refusal(f"Game {game.number} has its roll, or is waiting for it. To change a ruling, use OVERRULE.")
    if not player:
        return _injure_nobody(call, game, earlier)
    if not app.rules.injuries and earlier.status != "pending":
        raise Refusal("This league rolls no injuries. To keep a player out of games, use SUSPEND.")
    team = sides_of(call, game)[player.id]
    ruling = injury_rolls.roll(app, game, injury_rolls.freeze_for_one(app, player, team), call.sender)
    remarks = ["Nobody watched this roll."] if injury_rolls.needs_witness(app, game) else []
    injury_rolls.announce(app, game, ruling, Report("is rolled", remarks=remarks))
    return f"Game {game.number}: {injury_rolls.summary(app, ruling)}. Both owners have the ruling."


def _injure_nobody(call: Call, game: Game, earlier: Ruling) -> str:
    app, news = call.app, f"Nobody was injured in game {game.number}, and it needs no export."
    if earlier.status == "pending":
        rulings.add(app.db, Ruling(game.play, "standing", call.sender, app.now(), reason="Nobody was injured."))
        outgoing.send(app, app.owners(*game.teams), f"Game {game.number} has no injury", news, play=game.play)
    return f"{news} Both owners have been told."


def void(call: Call, game: Game, reason: str) -> str:
    app = call.app
    disputes.check_may_decide(call, game)
    ruling = disputes.ruling_of(app, game, may_be_pending=True)
    discarded = f", and its ruling ({injury_rolls.summary(app, ruling)}) is discarded"
    playoff_series.check_may_reopen(app, game)
    was = wording.matchup(app.directory(), game)
    results.withdraw(app.db, game)
    games.void(app.db, game, reason)
    replay = games.by_number(app.db, game.number) or game
    injury_time.apply_at_once(app, game.play, None, None)
    playoff_series.settle(app, replay)
    news = f"Game {game.number} ({was}) is void{discarded if ruling.player or app.rules.injuries else ''}."
    newsletters.add_correction(app.db, f"{news} {reason}")
    hashes = [(replay, dice.commitment(games.key(app.db, replay.play)))] if app.rules.injuries else []
    text = app.message(
        "mail/void.txt", news=news, reason=reason, judge="deputy" if call.is_deputy else "commissioner", hashes=hashes
    )
    outgoing.send(app, app.owners(*game.teams), f"Game {game.number} is void", text, play=replay.play)
    games.mark_announced(app.db, [replay], with_hash=bool(hashes))
    return f"{news} Both owners have {'the hash of its new key' if hashes else 'been told'}."
