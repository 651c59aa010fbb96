"""What each command does to a sitting. The caller plays on afterwards."""

from bot.hall_of_famer.play.commands import Command
from bot.hall_of_famer.play.progress import CardPlan, Sitting
from bot.hall_of_famer.rules import engine, offseason
from bot.hall_of_famer.rules.moves import IllegalMove, Move


def obey(sitting: Sitting, seat: int, command: Command, chapter: str) -> None:
    """Make or queue a move. `chapter` is the one that the player was shown: an earlier command may have ended it."""
    game = sitting.game
    if game.phase == "over":
        raise IllegalMove("game_over")
    if command.verb != "manual" and not command.scope and chapter != sitting.chapter(seat):
        raise IllegalMove("moved_on")
    match command.verb:
        case "open" | "stop":
            _plan_turn(sitting, seat, command)
        case "pt" if game.phase == "offseason":
            if (command.number or 0) > offseason.MOST_PTS:
                raise IllegalMove("too_many_pts", most=offseason.MOST_PTS)
            sitting.summer_plan(seat).pts = command.number
        case "pt":
            engine.apply(game, seat, Move("pt", command.number))
        case "train" if game.phase == "offseason" or engine.decision(game, seat) == "pts":
            sitting.summer_plan(seat).training = command.stats
        case "train":
            engine.apply(game, seat, Move("train", command.stats))
        case "play" | "sim" | "simont":
            _act_in_series(sitting, seat, command)
        case "give":
            engine.apply(game, seat, Move("give", command.cards[0]))
        case "auto":
            scope = f"season {game.season}" if command.scope == "season" else command.scope or chapter
            if not scope:
                raise engine.out_of_turn(game, seat)
            sitting.hand_over(seat, scope)
        case "manual":
            sitting.orders[seat].handed_over = []


def _plan_turn(sitting: Sitting, seat: int, command: Command) -> None:
    summer = sitting.game.players[seat].summer
    if sitting.game.phase != "offseason" or summer.turn_over:
        raise engine.out_of_turn(sitting.game, seat)
    plan, most = sitting.summer_plan(seat), offseason.MOST_OPENED - len(summer.opened)
    if command.verb == "stop":
        plan.then_stop = True
        return
    opens = command.number if command.number is not None else 1 if plan.then_stop else plan.opens + 1
    if opens > most:
        raise IllegalMove("too_many_opened", most=most)
    plan.opens, plan.then_stop = opens, command.number is not None


def _act_in_series(sitting: Sitting, seat: int, command: Command) -> None:
    game, series = sitting.game, sitting.game.series_of(seat)
    if not series or engine.decision(game, seat) != "card":
        raise engine.out_of_turn(game, seat)
    hand, planned = series.facing(seat)[0].hand, sitting.planned_cards(seat)
    if command.verb == "play":
        cards = planned + command.cards
        for card in cards:
            if cards.count(card) > hand.count(card):
                raise IllegalMove("not_that_many", card=card, held=hand.count(card))
        sitting.orders[seat].series = CardPlan(sitting.chapter(seat), series.hand_changes, series.matches, cards)
    elif planned:  # the player means this for after those matches, but it would happen now
        raise IllegalMove("cards_go_last")
    elif command.number is None:
        engine.apply(game, seat, Move("sim" if command.verb == "sim" else "simont"))
    elif command.number > len(game.players[seat].unopened):
        raise IllegalMove("not_that_many_sims", sims=len(game.players[seat].unopened))
    else:
        for _ in range(command.number):
            engine.apply(game, seat, Move("sim"))
            engine.apply(game, seat, Move("give", min(hand)))


def is_queued(sitting: Sitting, seat: int, verb: str) -> bool:
    """Return whether a player's order with this verb still waits, once play has gone as far as it can."""
    game, plan = sitting.game, sitting.orders[seat].summer
    if game.series_of(seat):
        return verb == "play" and bool(sitting.planned_cards(seat))
    summer = game.players[seat].summer
    if game.phase == "over" or plan.season != game.season or summer.pts_done:
        return False
    if verb in ("open", "stop"):
        return not summer.turn_over and bool(plan.opens or plan.then_stop)
    return verb in ("pt", "train")
