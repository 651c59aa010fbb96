from datetime import date, timedelta

import pytest

from bot.league.calendar import next_due

FRIDAY = date(2030, 10, 4)


@pytest.mark.parametrize(("late", "next_after"), [(0, 14), (1, 14), (6, 14), (-2, 14), (8, 21), (20, 35), (-14, 0)])
def test_an_early_or_late_newsletter_keeps_the_deadlines_weekday(late, next_after):
    assert next_due(FRIDAY, FRIDAY + timedelta(late), timedelta(14)) == FRIDAY + timedelta(next_after)


def test_a_period_that_is_no_number_of_weeks_starts_again_after_a_long_delay():
    assert next_due(FRIDAY, FRIDAY + timedelta(20), timedelta(30)) == FRIDAY + timedelta(50)
