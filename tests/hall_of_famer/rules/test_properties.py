import random
from collections import Counter
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.hall_of_famer import simulation
from bot.hall_of_famer.play import computer
from bot.hall_of_famer.play.view import explain, view_of
from bot.hall_of_famer.rules import engine
from bot.hall_of_famer.rules.moves import IllegalMove, Move

PACK = Counter(dict.fromkeys(range(2, 15), 4))
tables = st.lists(st.sampled_from([computer.sensible, computer.at_random]), min_size=4, max_size=8)


def any_game(examples):
    seeded = settings(derandomize=True, deadline=None, database=None, max_examples=examples)
    return lambda test: seeded(given(strategies=tables, seed=st.integers())(test))


def positions(strategies, seed):
    """The game before its first move and after each, with the open decisions answered in any order."""
    game, order = engine.new_game([f"P{seat}" for seat in range(len(strategies))], str(seed)), random.Random(seed)
    yield game
    while waiting := engine.waiting(game):
        seat = order.choice(list(waiting))
        engine.apply(game, seat, strategies[seat](game, seat, waiting[seat]))
        yield game


def without_news(game):
    news, game.news = game.news, []
    copy, game.news = deepcopy(game), news
    return copy


@any_game(20)
def test_both_packs_always_hold_their_52_cards(strategies, seed):
    for game in positions(strategies, seed):
        held = [card for player in game.players for card in player.unopened + player.kept]
        assert Counter(game.deck + game.discards + held) == PACK
        for series in game.bracket[-4:]:
            assert Counter(series.deck + series.shown + [card for side in series.sides for card in side.hand]) == PACK


@any_game(25)
def test_stats_stay_between_one_and_the_cap_but_for_scoring_after_an_ace(strategies, seed):
    coached = set()
    for game in positions(strategies, seed):
        for seat, player in enumerate(game.players):
            coached |= {seat} if 14 in player.summer.opened else set()
            for stat, dice in player.stats.items():
                most = game.cap if stat != "scoring" or seat not in coached else 15 if game.folded else 10
                assert 1 <= dice <= most


@any_game(60)
def test_every_game_ends_with_the_most_honoured_in_the_hall(strategies, seed):
    for count, game in enumerate(positions(strategies, seed)):
        assert count < 3000 and game.season <= 7
    honours = Counter(honour for player in game.players for honour in player.honours)
    assert game.phase == "over" and (game.seasons_completed == 7) != game.folded
    assert [honours[name] for name in ("cup", "karpotsov", "dar", "ferguson")] == [game.seasons_completed] * 4
    assert honours["gold"] <= game.season
    assert len(game.players[game.winner].honours) == max(len(player.honours) for player in game.players)


@any_game(5)
def test_a_seed_decides_the_whole_game(strategies, seed):
    assert simulation.play_out(strategies, str(seed)) == simulation.play_out(strategies, str(seed))


@any_game(5)
def test_an_illegal_move_changes_nothing_and_has_words(strategies, seed):
    pick = random.Random(seed)
    tries = [Move("open"), Move("stop"), Move("pt", -1), Move("pt", 5), Move("train", []), Move("sim")]
    tries += [Move("train", ["defence"] * 3), Move("play", 9), Move("give", 1), Move("simont")]
    tries += [Move("team", "a\nb"), Move("conference", "North")]
    for step, game in enumerate(positions(strategies, seed)):
        if step % 5 == 0:
            trial = without_news(game)
            try:
                engine.apply(trial, pick.choice(list(engine.waiting(game)) or [0]), pick.choice(tries))
            except IllegalMove as error:
                assert trial == without_news(game)
                assert explain(error).endswith(".")


def with_other_secrets(game, seat):
    """The same game, but with every card that he cannot see changed."""
    other = without_news(game)
    other.news = [event for event in game.news if event.secret_of in (None, seat)]
    other.deck, other.discards = [2] * len(game.deck), [2] * len(game.discards)
    for player in other.players:
        player.unopened = [2] * len(player.unopened)
    for series in other.bracket:
        series.deck = [2] * len(series.deck)
        for side in series.sides:
            if side.seat != seat:
                side.hand, side.chosen, side.drawn = [2] * len(side.hand), side.chosen and 2, side.drawn and 2
    return other


@any_game(5)
def test_neither_a_view_nor_the_computer_depends_on_hidden_cards(strategies, seed):
    for step, game in enumerate(positions(strategies, seed)):
        if step % 7 == 0:
            seat = next(iter(engine.waiting(game)), 0)
            other = with_other_secrets(game, seat)
            assert view_of(other, seat) == view_of(game, seat)
            if decision := engine.decision(game, seat):
                assert computer.sensible(other, seat, decision) == computer.sensible(without_news(game), seat, decision)


@pytest.mark.parametrize("seat", [0, 3])
def test_the_computer_beats_three_random_players_most_of_the_time(seat):
    strategies = [computer.sensible if each == seat else computer.at_random for each in range(4)]
    wins = sum(result.winner == f"Seat {seat + 1}" for result in simulation.simulate(strategies, 50, seed=1))
    assert wins >= 38
