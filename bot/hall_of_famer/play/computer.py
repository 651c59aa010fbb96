"""Computer players. They look only at what a person in their seat could see."""

from collections.abc import Callable

from bot.hall_of_famer.rules import cards, offseason, playoffs, teams
from bot.hall_of_famer.rules.moves import Decision, Move
from bot.hall_of_famer.rules.state import CONFERENCES, CUP_FINAL, STATS, Game, Player, Series

Strategy = Callable[[Game, int, Decision], Move]

# Defence alone decides a trophy and lifts the team. Two stats feed each of the other trophies.
TRAINING_ORDER = ("defence", "scoring", "passing", "checking", "fighting", "penalty")
POOR_CARD = 5  # a hand that holds one is worth a test sim
POOR_HAND = 6.5  # an average under this is worth a SimonT; the pack's is 8


def sensible(game: Game, seat: int, decision: Decision) -> Move:
    """Choose a move as the game's computer players do."""
    if series := game.series_of(seat):
        return _in_series(game, series, seat, decision)
    player = game.players[seat]
    if decision == "open":
        return Move("open") if _worth_opening(game, player) else Move("stop")
    if decision == "pts":
        useful = player.total_room(game.cap) - player.room("penalty", game.cap) - player.summer.tpe
        return Move("pt", max(0, min(useful, offseason.most_pts(player))))
    if decision == "train":
        wishes = [stat for stat in TRAINING_ORDER for _ in range(player.room(stat, game.cap))]
        return Move("train", wishes[: player.summer.tpe])
    if decision == "conference":
        return Move("conference", CONFERENCES[game.dice.below(2)])
    return Move("team", next(team for team in teams.STOCK_TEAMS if teams.is_free(game, team)))


def _worth_opening(game: Game, player: Player) -> bool:
    if offseason.aces_to_fold(player) == 1:
        # An ace would end the game, which suits only the leader.
        return all(len(player.honours) > len(rival.honours) for rival in game.players if rival is not player)
    if cards.SIMMER in player.summer.opened:
        return not game.gold_taken
    # A card is a sure TPE as a PT, and about half of one when opened. The gold makes up the difference.
    return not game.gold_taken or len(player.unopened) > offseason.MOST_PTS


def _in_series(game: Game, series: Series, seat: int, decision: Decision) -> Move:
    player, hand = game.players[seat], series.facing(seat)[0].hand
    if decision == "give":
        return Move("give", min(hand))
    if player.unopened and (series.round == CUP_FINAL or min(hand) <= POOR_CARD):
        return Move("sim")
    if cards.SIMONT not in player.kept:
        # Any fixed order could be learnt and beaten.
        return Move("play", hand[game.dice.below(len(hand))])
    # With a SimonT: spend the good cards, then have the rest dealt again.
    if series.matches and sum(hand) < POOR_HAND * len(hand):
        return Move("simont")
    return Move("play", max(hand))


def at_random(game: Game, seat: int, decision: Decision) -> Move:
    """Choose any legal move. This is the baseline against which `sensible` is measured."""
    player = game.players[seat]
    if series := game.series_of(seat):
        legal = [Move("give" if decision == "give" else "play", card) for card in series.facing(seat)[0].hand]
        if decision == "card" and player.unopened:
            legal.append(Move("sim"))
        if decision == "card" and playoffs.may_play_simont(game, series, seat):
            legal.append(Move("simont"))
    elif decision == "open":
        legal = [Move("open"), Move("stop")]
    elif decision == "pts":
        legal = [Move("pt", count) for count in range(offseason.most_pts(player) + 1)]
    elif decision == "train":
        legal = [Move("train", [stat]) for stat in STATS if player.room(stat, game.cap)]
    else:
        return sensible(game, seat, decision)
    return legal[game.dice.below(len(legal))]
