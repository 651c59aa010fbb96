import pytest

from bot.formats import matching
from bot.league.model import Game


def game(number, score=(None, None), decided=None, series=None):
    return Game(0, str(number), 1, "A", "B", 0, None, series, 1 if decided else None, *score, decided)


@pytest.mark.parametrize(
    ("label", "named"),
    [
        ("Game 412", "412"),
        ("#4: what a night", "4"),
        ("gm0412.txt", "412"),
        ("SEA_TOR_412.txt", "412"),
        ("Orcas 1 at Rainiers 4", None),
        ("10/4/2003", None),
        ("week 10", None),
        ("box (10).txt", None),
        ("a 10-2 rout", None),
    ],
)
def test_a_score_a_date_or_a_week_is_no_game_number(label, named):
    found = matching.games_named(label, [game(4), game(10), game(412)], (1, 4))
    assert [one.number for one in found] == ([named] if named else [])
