import hashlib
from collections import Counter

import pytest

from bot.formats.tables.chart import stand_in_chart
from bot.league import injuries
from bot.league.chart import Chart, Column
from bot.league.injuries import Entrant, Inputs
from bot.league.model import Appearance, Player

KEYS = [hashlib.sha256(str(number).encode()).hexdigest() for number in range(12_000)]


def player(number, *positions, gp=60):
    return Player(number, f"Player {number}", "SEA", positions or ("C",), gp)


def line_up(forwards=12, defensemen=6, goalies=2, either=0):
    positions = [("C",)] * forwards + [("D",)] * defensemen + [("G",)] * goalies + [("LW", "D")] * either
    return [player(number, *own) for number, own in enumerate(positions)]


def inputs(*entrants, key=KEYS[0]):
    return Inputs("1", key, "", entrants, "AC", 82)


def chi_squared(counts, weights):
    total = sum(counts.values())
    expected = {name: total * weight / sum(weights.values()) for name, weight in weights.items()}
    return sum((counts[name] - mean) ** 2 / mean for name, mean in expected.items())


def test_twenty_minutes_is_twice_as_likely_as_ten_and_a_goalie_counts_a_sixth():
    entrants = Entrant("A", "twenty", False, 30), Entrant("A", "ten", False, 15), Entrant("B", "goalie", True, 90)
    assert injuries.tickets(entrants) == [2, 1, 1]
    counts = Counter(injuries.drawn(inputs(*entrants, key=key)).name for key in KEYS)
    assert chi_squared(counts, {"twenty": 2, "ten": 1, "goalie": 1}) < 13.8  # p = 0.001


def test_the_draw_follows_ac_over_a_whole_game():
    entrants = [Entrant("A", str(n), n > 35, 91 if n > 35 else 8 + n) for n in range(38)]
    counts = Counter(injuries.drawn(inputs(*entrants, key=key)).name for key in KEYS)
    assert chi_squared(counts, {e.name: e.time / (6 if e.is_goalie else 1) for e in entrants}) < 69.3  # p = 0.001


def test_a_goalie_is_out_for_a_d6_whatever_his_gp():
    tables = (inputs(Entrant("A", "goalie", True, 90), key=key) for key in KEYS[:3000])
    counts = Counter(injuries.decide(injuries.with_player(table, 82, 5, stand_in_chart())).length for table in tables)
    assert set(counts) == set(range(1, 7)) and chi_squared(counts, dict.fromkeys(counts, 1)) < 20.5


@pytest.mark.parametrize(("gp", "gi", "length"), [(74, 2, 5), (74, 3, 1), (74, 7, 1), (74, 8, 0), (85, 0, 0)])
def test_gp_and_gi_pick_the_column_and_82_or_more_is_unhurt(gp, gi, length):
    chart = Chart((Column(0, 76, ((100, 5),)), Column(77, 81, ((100, 1),))))
    assert injuries.decide(injuries.with_player(inputs(Entrant("A", "x", False, 9)), gp, gi, chart)).length == length


def test_neither_order_nor_minutes_in_place_of_ac_change_the_draw():
    rows = [Appearance("SEA", p, 40 * (10 + p.id), 10 + p.id) for p in line_up()]
    in_minutes = [row._replace(ac=None) for row in reversed(rows)]
    for key in KEYS[:50]:
        first, second = (
            injuries.drawn(inputs(*injuries.entrants_of(table)[0], key=key)) for table in (rows, in_minutes)
        )
        assert first.name == second.name
