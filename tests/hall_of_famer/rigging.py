"""Games set up for one rule at a time."""

from collections.abc import Iterable

from bot.hall_of_famer.play import computer
from bot.hall_of_famer.rules import engine, playoffs
from bot.hall_of_famer.rules.dice import Dice
from bot.hall_of_famer.rules.moves import Move
from bot.hall_of_famer.rules.state import Line


class Loaded(Dice):
    """Gives these totals first, and notes how many dice each roll asked for."""

    def __init__(self, totals: Iterable[int] = ()):
        super().__init__("loaded")
        self.totals, self.asked = list(totals), []

    def roll(self, dice):
        self.asked.append(dice)
        return self.totals.pop(0) if self.totals else super().roll(dice)


def play_until(game, done, strategy=computer.sensible):
    while not done():
        seat, decision = next(iter(engine.waiting(game).items()))
        engine.apply(game, seat, strategy(game, seat, decision))
    return game


def first_offseason(players=4, seed="test"):
    """Seat 0 is to open. Odd seats are in the West."""
    game = engine.new_game([f"P{seat}" for seat in range(players)], seed)
    game.starter = game.turn = 1
    engine.apply(game, 1, Move("conference", "West"))
    return play_until(game, lambda: game.phase == "offseason")


def opens(game, *cards, stop=False):
    """The player on turn opens these cards, put on top of his hand. The pack is not kept whole."""
    seat = game.turn
    for card in cards:
        game.players[seat].unopened[0] = card
        engine.apply(game, seat, Move("open"))
    if stop:
        engine.apply(game, seat, Move("stop"))
    return game.players[seat]


def to_training(game):
    while game.phase == "offseason":
        engine.apply(game, game.turn, Move("stop"))
    return game


def playoffs_with(scores, sims=0):
    """Each seat's team score is given; equal ones are seeded by seat."""
    game = first_offseason(len(scores))
    for player in game.players:
        game.discards += player.unopened[sims:]
        del player.unopened[sims:]
    lines = [Line(seat, score, 0, 0, 0, 0) for seat, score in enumerate(scores)]
    game.phase, game.standings = "playoffs", sorted(lines, key=lambda line: -line.score)
    playoffs.start(game)
    return game


def a_series(home=None, visitor=None, sims=0):
    """Seat 0 at home to seat 2."""
    game = playoffs_with([40, 30, 20, 10], sims)
    series = game.series_of(0)
    for side, hand in zip(series.sides, (home, visitor), strict=True):
        if hand:
            series.deck += side.hand
            side.hand = list(hand)
    for card in (home or []) + (visitor or []):
        series.deck.remove(card)
    return game, series


def match(game, home_card, visitor_card):
    engine.apply(game, 0, Move("play", home_card))
    engine.apply(game, 2, Move("play", visitor_card))


def news(game, kind):
    return [event.facts for event in game.news if event.kind == kind]
