from dataclasses import replace
from datetime import date, timedelta

import pytest

from bot.demo import made_up
from tests.support.league import PLAYERS, SCHEDULE, TEAMS, playoff_result, result, words


def dated(day, game=1, **options):
    return result(replace(SCHEDULE[game - 1], date=day), subject=f"Game {game}", **options)


def next_season(league):
    league.do("SEASON NEW 2031-32")
    later = [replace(game, date=game.date + timedelta(365)) for game in SCHEDULE]
    league.load("schedule", made_up.tables(list(TEAMS.values()), PLAYERS, later)["schedule"])
    league.publish(1)


def test_a_boxscore_held_last_season_does_not_count_in_the_next(league):
    league.publish(2, 3, 4)
    league.send(playoff_result("SEA-VIC-1", "SEA"))
    next_season(league)
    assert league.scores() == {}
    assert "before this season began" in league.held()[0]["reason"]


def test_last_seasons_boxscore_is_held_when_it_comes_in_the_next(league):
    league.publish(2, 3, 4)
    next_season(league)
    [answer] = league.send(result(1))
    assert league.scores() == {}
    assert "not of this season" in words(answer)
    league.do(f"ACCEPT {league.held()[0]['id']}")
    assert list(league.scores()) == ["1"]


@pytest.mark.parametrize(("days", "counts"), [(-365, False), (-10, True), (150, True), (365, False)])
def test_a_date_may_stray_from_the_schedule_but_not_by_a_season(league, days, counts):
    league.send(dated(SCHEDULE[0].date + timedelta(days)))
    assert bool(league.scores()) is counts


def test_the_day_on_which_it_was_really_played_always_fits(league):
    league.wait(days=5000)
    league.send(dated(league.now.date()))
    assert list(league.scores()) == ["1"]


def test_a_calendar_that_the_commissioner_has_accepted_twice_is_asked_about_no_more(league):
    league.send(dated(date(1999, 10, 20), 1), dated(date(1999, 10, 21), 2))
    league.do("ACCEPT " + ", ".join(str(item["id"]) for item in league.held()))
    league.send(dated(date(1999, 11, 25), 3))
    assert list(league.scores()) == ["1", "2", "3"]


@pytest.mark.parametrize("is_dated", [True, False])
def test_a_late_game_1_is_not_taken_for_the_first_of_a_series(league, is_dated):
    league.publish(2, 3, 4)
    league.do("SERIES SEA VIC")
    league.send(result(1, subject="Game 1", dated=is_dated))
    assert league.scores() == {}
    league.do(f"ACCEPT {league.held()[0]['id']} AS 1")
    assert list(league.scores()) == ["1"]


def test_a_game_1_dated_after_the_schedule_is_the_series_own_or_is_held(league):
    league.publish(2, 3, 4)
    league.send(dated(SCHEDULE[-1].date + timedelta(60)))
    assert league.scores() == {}
    league.do("SERIES SEA VIC")
    assert list(league.scores()) == ["SEA-VIC-1"]
