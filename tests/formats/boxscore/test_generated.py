from collections import Counter

import pytest

from bot.formats.boxscore.detection import looks_like_boxscore, split_boxscores
from bot.formats.boxscore.reader import read_boxscore
from tests.formats.boxscore.games import LEAGUE, expected, facts
from tests.formats.boxscore.trials import damaged, damaged_fixture, generated, outcome


def test_generated_layouts_are_read_exactly_or_held_with_their_line():
    outcomes = Counter(outcome(*generated(seed)) for seed in range(200))
    assert outcomes["exact"] >= 198
    assert set(outcomes) <= {"exact", "held"}


def test_a_damaged_file_is_held_or_shows_the_app_a_short_team():
    outcomes = Counter(outcome(*damaged(seed)) for seed in range(200))
    assert outcomes["misread"] == 0
    assert outcomes["held"] > 150


def test_two_generated_games_in_one_text_are_both_read():
    for seed in range(0, 80, 2):
        (first, one), (second, other) = generated(seed), generated(seed + 1)
        assert looks_like_boxscore(one + other, LEAGUE)
        read = [facts(read_boxscore(text, LEAGUE)) for text in split_boxscores(one + other, LEAGUE)]
        assert read == [expected(first), expected(second)]


@pytest.mark.parametrize(
    "seed",
    [11011, 11895, 11922, 31981],
    ids=["a bare backup", "a wide heading", "MIN in a title", "MIN before Skaters"],
)
def test_a_word_is_read_by_its_place(seed):
    assert outcome(*generated(seed)) == "exact"


def test_a_damaged_fixture_is_not_misread():
    outcomes = Counter(outcome(*damaged_fixture(seed)) for seed in range(128))
    assert outcomes["misread"] == 0
    assert outcomes["held"] > 90
