import pytest

from bot.hall_of_famer.rules import engine, playoffs
from bot.hall_of_famer.rules.moves import IllegalMove, Move
from tests.hall_of_famer.rigging import Loaded, a_series, match, news, play_until, playoffs_with

HIGH, LOW = [14, 13, 12, 11, 10, 9, 8], [8, 7, 6, 5, 4, 3, 2]


def pairings(game, stage):
    return [[side.seat for side in series.sides] for series in game.bracket if series.round == stage]


@pytest.mark.parametrize(
    ("players", "first_round", "finals"),
    [
        (8, [[1, 7], [3, 5], [0, 6], [2, 4]], []),
        (7, [[0, 5], [1, 3], [2], [4, 6]], []),
        (6, [[1], [3, 5], [0], [2, 4]], []),
        (5, [[0], [1, 3], [2], [4]], [[2, 4]]),
        (4, [[1], [3], [0], [2]], [[1, 3], [0, 2]]),
    ],
)
def test_first_meets_fourth_and_second_third_with_byes(players, first_round, finals):
    game = playoffs_with(range(50, 50 - players, -1))
    assert (pairings(game, 1), pairings(game, 2)) == (first_round, finals)


def test_the_conference_winners_meet_for_the_cup_at_the_higher_scores_home():
    game = playoffs_with([10, 20, 30, 40, 50, 60])
    play_until(game, lambda: game.season == 2)
    winners = sorted((series.winner for series in game.bracket if series.round == 2), reverse=True)
    assert pairings(game, 3) == [winners]
    assert game.players[game.bracket[-1].winner].honours == ["cup"]


def test_equal_scores_shoot_for_home_advantage():
    game = playoffs_with([30, 20, 30, 10])
    game.dice = Loaded([2, 6])
    playoffs.start(game)
    assert pairings(game, 2)[1] == [2, 0]


def test_the_visitor_takes_two_of_the_home_sides_nine():
    game, series = a_series()
    assert [len(side.hand) for side in series.sides] == [7, 7]
    assert len(series.deck) == 52 - 14
    assert series.sides[1].hand[5:] == news(game, "lost_blind")[-1]["cards"]


def test_cards_are_shown_together_and_the_ace_is_high():
    game, series = a_series([14, *LOW[1:]], HIGH)
    engine.apply(game, 0, Move("play", 14))
    assert (news(game, "match"), engine.decision(game, 0)) == ([], None)
    engine.apply(game, 2, Move("play", 13))
    assert [side.wins for side in series.sides] == [1, 0]


def test_a_tied_match_goes_to_a_penalty_shot():
    game, series = a_series(HIGH, LOW)
    game.dice = Loaded([3, 3, 1, 2])
    match(game, 8, 8)
    assert [side.wins for side in series.sides] == [0, 1]


def test_four_wins_take_the_series():
    game, series = a_series(HIGH, LOW)
    for cards in zip(HIGH[:4], LOW, strict=False):
        assert series.winner is None
        match(game, *cards)
    assert (series.winner, engine.decision(game, 2)) == (0, None)


def test_only_a_card_in_hand_can_be_played():
    game, _ = a_series(HIGH, LOW)
    with pytest.raises(IllegalMove, match="not_in_hand"):
        engine.apply(game, 0, Move("play", 2))


def test_a_test_sim_swaps_a_blind_card_and_is_used_up():
    game, series = a_series(LOW, HIGH, sims=1)
    engine.apply(game, 0, Move("sim"))
    drawn = series.sides[0].drawn
    assert (engine.decision(game, 0), engine.decision(game, 2)) == ("give", None)
    engine.apply(game, 0, Move("give", 2))
    assert sorted(series.sides[0].hand) == sorted([*LOW[:-1], drawn])
    assert sorted([*series.sides[1].hand, drawn]) == sorted([*HIGH, 2])
    with pytest.raises(IllegalMove, match="not_that_many_sims"):
        engine.apply(game, 0, Move("sim"))


def test_the_drawn_card_may_go_back():
    game, series = a_series(HIGH, LOW, sims=1)
    engine.apply(game, 0, Move("sim"))
    engine.apply(game, 0, Move("give", series.sides[0].drawn))
    assert sorted(series.sides[1].hand) == sorted(LOW)


def test_an_opponent_who_had_chosen_chooses_again_after_a_sim():
    game, _ = a_series(LOW, HIGH, sims=1)
    engine.apply(game, 2, Move("play", 14))
    engine.apply(game, 0, Move("sim"))
    engine.apply(game, 0, Move("give", 2))
    assert engine.decision(game, 2) == "card"


def test_simont_deals_both_hands_again_between_matches_and_returns_to_the_deck():
    game, series = a_series(LOW, HIGH)
    game.players[0].kept = [7]
    with pytest.raises(IllegalMove, match="simont_too_early"):
        engine.apply(game, 0, Move("simont"))
    match(game, 2, 14)
    engine.apply(game, 0, Move("simont"))
    home, visitor = series.sides
    assert (len(home.hand), len(visitor.hand), visitor.wins, series.shown) == (6, 6, 1, [2, 14])
    assert sorted(home.hand) != sorted(LOW[:-1]) and sorted(visitor.hand) != sorted(HIGH[1:])
    assert (game.players[0].kept, game.discards[-1]) == ([], 7)
    with pytest.raises(IllegalMove, match="no_simont"):
        engine.apply(game, 0, Move("simont"))
