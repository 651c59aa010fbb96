import pytest

from tests.support.league import (
    boxscore,
    fixtures,
    result,
)


def test_a_held_correction_counts_by_accept_alone(league):
    league.send(result(), result(score=(1, 5)))
    league.do("VOID 1 replay it"), league.do("RETRY"), league.publish(2)
    assert league.scores() == {} and len(league.held()) == 1


def test_accept_replaces_no_result_that_he_has_not_been_shown(league):
    league.send(result(sender="someone@elsewhere.example", score=(9, 0)), result())
    assert "is recorded as Victoria 1 at Seattle 4" in league.do("ACCEPT 1") and league.scores() == {"1": (1, 4)}
    league.do("ACCEPT 1")
    assert league.scores() == {"1": (9, 0)}


def test_an_unreadable_boxscore_is_closed_by_a_good_one_once_those_teams_owe_no_other(league):
    first, second = (game for game in fixtures(1) if (game.visitor, game.home) == ("VIC", "SEA"))
    league.send(result(first, boxscore(first)[:1500]), result(second))
    assert len(league.held()) == 1
    league.send(result(first))
    assert league.held() == []


@pytest.mark.parametrize(("subject", "still_held"), [("Game 1", 0), ("Game 2", 1), ("Standings", 1)])
def test_a_wrong_file_is_closed_once_the_game_that_it_names_is_in(league, subject, still_held):
    league.send(result(1, subject=subject, files={"box.pdf": b"%PDF-1.4 made up"}))
    assert len(league.held()) == 1
    league.send(result(1))
    assert len(league.held()) == still_held


@pytest.mark.parametrize(("sent_next", "still_held"), [(1, 0), (13, 1)])
def test_an_unreadable_boxscore_is_closed_by_a_good_one_of_the_same_date(league, sent_next, still_held):
    league.send(result(1, boxscore(1)[:1500]), result(sent_next))
    assert list(league.scores()) == [str(sent_next)] and len(league.held()) == still_held
