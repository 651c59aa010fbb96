import pytest

from bot.hall_of_famer.rules import engine, offseason, season, teams
from bot.hall_of_famer.rules.moves import IllegalMove, Move
from bot.hall_of_famer.rules.state import STATS, Game, Player
from tests.hall_of_famer.rigging import Loaded, first_offseason, news, opens, play_until, to_training


@pytest.fixture
def game():
    return first_offseason()


@pytest.mark.parametrize("seats", [3, 9])
def test_a_table_seats_4_to_8(seats):
    with pytest.raises(IllegalMove, match="seats"):
        engine.new_game(["P"] * seats, "1")


def test_those_tied_for_first_pick_roll_again():
    game = Game(Loaded([9, 11, 4, 11, 7, 7, 3, 5]), [Player(name) for name in "ABCD"])
    teams.roll_for_first_pick(game)
    assert game.starter == 3
    assert [roll["seats"] for roll in news(game, "first_roll")] == [[0, 1, 2, 3], [1, 3], [1, 3]]
    assert set(game.dice.asked) == {2}


def test_conferences_alternate_from_the_first_pick():
    game = first_offseason(5)
    assert [game.players[seat].conference for seat in (1, 2, 3, 4, 0)] == ["West", "East", "West", "East", "West"]


def test_two_players_cannot_have_one_team():
    game = engine.new_game(list("ABCD"), "1")
    engine.apply(game, game.turn, Move("conference", "East"))
    engine.apply(game, game.turn, Move("team", "Otters"))
    with pytest.raises(IllegalMove, match="team_taken"):
        engine.apply(game, game.turn, Move("team", "OTTERS"))


def test_the_last_to_pick_opens_first_and_turns_go_round(game):
    order = []
    while game.phase == "offseason":
        order += engine.waiting(game)
        engine.apply(game, game.turn, Move("stop"))
    assert order == [0, 1, 2, 3]
    assert engine.waiting(game) == dict.fromkeys(range(4), "pts")


def test_the_cup_holder_opens_the_next_offseason(game):
    play_until(game, lambda: game.season == 2)
    assert game.turn == news(game, "cup")[0]["seat"]


def test_nobody_opens_out_of_turn(game):
    with pytest.raises(IllegalMove, match="out_of_turn"):
        engine.apply(game, 1, Move("open"))


def test_the_third_card_ends_the_turn(game):
    player = opens(game, 4, 5, 6)
    assert (game.turn, len(player.unopened)) == (1, 2)


def test_2_discards_two_unopened_cards(game):
    assert len(opens(game, 2).unopened) == 2


def test_2_discards_as_many_as_there_are_and_an_empty_hand_ends_the_turn(game):
    assert opens(game, 2, 2).unopened == []
    assert game.turn == 1


@pytest.mark.parametrize(("threes", "dice"), [(0, [4, 2]), (1, [3, 1]), (2, [2, 1])])
def test_3_costs_a_scoring_and_a_passing_die_each_time_but_never_the_last(game, threes, dice):
    game.players[0].stats.update(scoring=4, passing=2)
    opens(game, *[3] * threes)
    game.dice = Loaded()
    season.play(game)
    assert game.dice.asked[:2] == dice
    assert game.players[0].stats["scoring"] == 4


@pytest.mark.parametrize(("card", "tpe"), [(4, 0), (5, 0), (6, 1), (8, 2), (9, 2)])
def test_4_5_6_8_and_9_add_their_tpe_to_what_he_has(game, card, tpe):
    assert opens(game, 8, card).summer.tpe == 2 + tpe


def test_7_is_kept_out_of_the_deck_across_seasons(game):
    game.players[0].unopened.append(7)
    pack = game.deck + [card for player in game.players for card in player.unopened]
    game.players[0].unopened.reverse()
    engine.apply(game, 0, Move("open"))
    offseason.deal(game)
    assert game.players[0].kept == [7]
    assert (game.deck + [card for player in game.players for card in player.unopened]).count(7) == pack.count(7) - 1


def test_10_adds_20_to_the_team_and_nothing_to_the_player(game):
    opens(game, 10)
    game.dice = Loaded([3, 4, 5, 6])
    season.play(game)
    line = next(line for line in game.standings if line.seat == 0)
    assert (line.points, line.score) == (7, 22)


def test_the_first_jack_is_the_gold_and_later_ones_are_1_tpe(game):
    first, second = opens(game, 11, 11, stop=True), opens(game, 11)
    assert (first.honours, first.summer.tpe) == (["gold"], 1)
    assert (second.honours, second.summer.tpe) == ([], 1)


def test_each_offseason_has_its_own_gold_and_forgets_the_last_ones_cards(game):
    opens(game, 11, 10)
    offseason.deal(game)
    player = opens(game, 11)
    assert (player.honours, player.summer.opened) == (["gold", "gold"], [11])


@pytest.mark.parametrize("queens", [1, 2])
def test_queen_gives_four_pts_for_no_cards_and_no_more(game, queens):
    player = opens(game, *[12] * queens)
    to_training(game)
    assert (player.summer.tpe, len(player.unopened)) == (4, 5 - queens)
    assert engine.decision(game, 0) == "train"


def test_king_draws_a_card_now_and_one_more_in_every_deal(game):
    player = opens(game, 13, 13, 13)
    assert (len(player.unopened), game.turn) == (5, 1)
    offseason.deal(game)
    assert [len(each.unopened) for each in game.players] == [8, 5, 5, 5]


def test_an_empty_deck_deals_nothing(game):
    game.deck = []
    assert len(opens(game, 13).unopened) == 4


def test_ace_moves_passing_to_scoring_past_the_cap(game):
    game.players[0].stats.update(scoring=5, passing=5)
    player = opens(game, 14)
    assert (player.stats["scoring"], player.stats["passing"], game.phase) == (10, 1, "offseason")


def test_ace_folds_the_league_at_scoring_11_and_the_most_honours_wins(game):
    game.players[0].stats.update(scoring=10)
    game.players[2].honours.append("dar")
    opens(game, 14)
    assert (game.phase, game.folded, game.winner, game.seasons_completed) == ("over", True, 2, 0)
    assert engine.waiting(game) == {}


def test_a_pt_is_a_card_for_a_tpe_and_four_is_the_most(game):
    to_training(game)
    with pytest.raises(IllegalMove, match="too_many_pts"):
        engine.apply(game, 0, Move("pt", 5))
    engine.apply(game, 0, Move("pt", 4))
    assert (game.players[0].summer.tpe, len(game.players[0].unopened)) == (4, 1)


@pytest.mark.parametrize(
    ("stats", "reason"),
    [(["defence"] * 2, "over_cap"), (["scoring"], "over_cap"), (["passing"] * 4, "not_that_much"), (["x"], "no_such")],
)
def test_training_keeps_to_the_cap_and_the_tpe(game, stats, reason):
    game.players[0].stats.update(defence=4, scoring=7)
    engine.apply(to_training(game), 0, Move("pt", 3))
    with pytest.raises(IllegalMove, match=reason):
        engine.apply(game, 0, Move("train", stats))
    engine.apply(game, 0, Move("train", ["defence", "passing"]))
    assert (game.players[0].stats["defence"], game.players[0].summer.tpe) == (5, 1)


def test_tpe_that_fits_under_no_cap_is_lost(game):
    game.players[0].stats = dict.fromkeys(STATS, 5) | {"penalty": 4}
    engine.apply(to_training(game), 0, Move("pt", 3))
    assert (game.players[0].stats["penalty"], engine.decision(game, 0)) == (5, None)
    assert news(game, "trained")[-1]["lost"] == 2


@pytest.mark.parametrize(("scoring", "passing", "aces"), [(6, 5, 1), (5, 5, 2), (5, 4, 3), (4, 4, None)])
def test_the_aces_that_would_fold_the_league_are_foretold(scoring, passing, aces):
    game = first_offseason()
    player = game.players[game.turn]
    player.stats |= {"scoring": scoring, "passing": passing}
    assert offseason.aces_to_fold(player) == aces
    opens(game, *[14] * (aces or 3))
    assert game.folded is (aces is not None)
