from fractions import Fraction

import pytest

from bot.league.entry_draft import order, season_after
from bot.league.standings import Record


def test_the_worst_picks_first_after_any_new_team_and_the_standings_break_a_tie():
    percentages = {"A": Fraction(1, 2), "B": Fraction(1, 2), "C": Fraction(3, 4), "D": Fraction(0), "NEW": None}
    assert order(percentages, list(map(Record, "CABD")), "00") == [["NEW"], ["D"], ["B"], ["A"], ["C"]]


@pytest.mark.parametrize("table", [[], [Record("A", level_with=("B",)), Record("B", level_with=("A",))]])
def test_the_seasons_key_orders_teams_that_are_still_level(table):
    percentages = dict.fromkeys("AB", Fraction(1, 2))
    orders = [order(percentages, table, f"{key:02}") for key in range(20)]
    assert {"".join(group) for [group] in orders} == {"AB", "BA"}
    assert orders == [order(dict(reversed(percentages.items())), table, f"{key:02}") for key in range(20)]


@pytest.mark.parametrize(
    ("name", "following"),
    [("2030-31", "2031-32"), ("1998-99", "1999-00"), ("2030/2031", "2031/2032"), ("Year 9", "Year 10"), ("Fall", None)],
)
def test_the_next_seasons_name_is_guessed_from_its_numbers(name, following):
    assert season_after(name, 1) == following
