import pytest

from bot.league import free_agents
from bot.league.free_agents import Claim, Duty, DutyGame
from bot.league.model import Player


@pytest.mark.parametrize(
    ("percentages", "winner", "by_time"),
    [((0.6, 0.4, 0.5), 1, False), ((0.6, 0.4, 0.4), 1, True), ((None, 0.4), 0, True), ((0.6, 0.4, None), 1, True)],
)
def test_the_lower_percentage_wins_and_else_the_earlier_claim(percentages, winner, by_time):
    claims = [Claim(number, "A", percentage) for number, percentage in enumerate(percentages)]
    assert free_agents.settle(claims) == (claims[winner], by_time)


@pytest.mark.parametrize(
    ("duty", "in_doubt"),
    [
        (Duty(6, 8, 5), False),
        (Duty(6, 8, 5, injured=1), True),
        (Duty(6, 8, 3, injured=1, unreported=1), False),
        (Duty(6, 5, 4), True),
        (Duty(6, 6, 5), False),
        (Duty(6, 8, 0, traded=True), True),
    ],
)
def test_a_shortfall_is_in_doubt_only_where_it_may_not_be_the_owners_doing(duty, in_doubt):
    assert not duty.met and bool(duty.doubts) == in_doubt


def test_a_duty_counts_each_game_once():
    signed, starter, backup = (Player(number, "Made Up", "A", ("G",), 30) for number in range(3))
    line_ups = [([signed, starter], True), ([], True), ([], False), ([starter], False), ([starter, backup], False)]
    duty = free_agents.duty_of(signed, [DutyGame(*game) for game in line_ups], 6, traded=False)
    assert duty == Duty(6, scheduled=5, dressed=1, unreported=1, injured=1, backup_unlisted=1)


def test_a_team_with_five_games_owes_a_signing_only_five():
    assert Duty(required=6, scheduled=5, dressed=5).met
