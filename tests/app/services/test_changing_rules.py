"""A rule that changes in mid-season holds from then on, and rewrites nothing that was decided."""

import pytest

from bot.app.setup import league_checks
from bot.errors import Refusal
from tests.support.league import fixtures, playoff_result, result, roster, words


def points(league, **options):
    return {row["team"]: (row["points"], row["percentage"]) for row in league.show("standings", **options)}


def test_published_games_keep_their_points_until_rescore(league):
    league.load("teams", "team,city,nickname,email,wins\nPOR,Portland,Pines,por@example.org,2\n")
    league.send(result(1))
    league.publish(2)
    league.configure(win_points=3)
    assert (points(league)["SEA"], points(league)["POR"]) == ((2, "1.000"), (4, "1.000"))
    league.do("RESULT 2 0-1")
    assert sum(earned for earned, _ in points(league).values()) == 2 + 4 + 3
    assert "RESCORE" in league.draft()
    league.do("RESCORE")
    assert sum(earned for earned, _ in points(league).values()) == 3 + 6 + 3
    assert "now counted by the league's present points" in league.publish(3)
    with pytest.raises(Refusal, match="already"):
        league.do("RESCORE")


def test_a_corrected_boxscore_is_judged_by_the_rules_that_judged_the_first(league):
    league.send(result(1))
    ruling = league.ruling()
    league.configure(line_ups=[13, 5], usage_percent=1, injuries=False)
    league.send(result(1, score=(2, 4), subject="Game 1"))
    league.do(f"ACCEPT {league.held()[0]['id']}")
    assert league.scores()["1"] == (2, 4) and league.show("violations") == [] and league.ruling() == ruling
    league.send(result(2))
    assert {(row["game"], row["rule"]) for row in league.show("violations")} == {
        ("2", "dressed_count"),
        ("2", "games_limit"),
    }


def test_a_game_from_a_time_without_injuries_is_never_rolled(league):
    [mail] = league.configure(injuries=False).send(result(1))
    assert "njury" not in words(mail) and "DICE" not in words(mail)
    assert "passed your dispute" in words(league.answer(mail, "DISPUTE the score is wrong", "VIC")[0])
    assert "the score is wrong" in words(league.digest())
    league.configure(injuries=True).send(result(1, score=(2, 4), subject="Game 1"))
    league.do(f"ACCEPT {league.held()[0]['id']}")
    assert (league.ruling()["status"], league.ruling()["player"]) == ("standing", None)


def test_a_signing_is_held_to_no_more_games_than_he_was_told(league):
    free = roster("FA")[0]
    league.configure(signing_games=0).write("SEA", f"SIGN {free}")
    league.publish(2)
    assert "games required" not in league.configure(signing_games=6).draft()


def test_a_series_keeps_its_length_and_an_old_season_its_rules(league):
    league.configure(series_games=3).publish(2, 3, 4)
    league.do("SERIES SEA POR FINAL")
    assert [game["home"] for game in league.show("games") if not game["biweek"]] == ["SEA", "POR", "SEA"]
    league.send(playoff_result("SEA-POR-1", "SEA"))
    limits = [row["limit"] for row in league.show("rosters")]
    league.configure(series_games=7, usage_percent=50, cup="Ashby Cup").do("RESULT SEA-POR-2 3-1")
    league.do("SEASON NEW 2031-32")
    assert [row["limit"] for row in league.show("rosters", season="2030-31")] == limits
    assert [row["limit"] for row in league.show("rosters")] != limits


def test_injuries_that_are_switched_on_start_with_the_games_whose_hashes_are_mailed(league):
    league.configure(injuries=False).publish(2)
    [mail] = league.configure(injuries=True).send(result(fixtures(2)[0]))
    assert "so none is rolled" in words(mail) and league.ruling(fixtures(2)[0].game)["player"] is None
    assert "INJURE" not in league.do(f"RESULT {fixtures(2)[1].game} 1-2")
    league.publish(3)
    league.send(result(fixtures(3)[0]))
    assert league.ruling(fixtures(3)[0].game)["player"]


def test_a_tie_worth_more_than_a_win_is_only_remarked_on(league):
    with league.configure(win_points=1, tie_points=2).app() as app:
        remarks = [(remark.level, remark.text) for remark in league_checks.rules(app) if "points" in remark.text]
    assert remarks == [("note", "tie_points is more than win_points.")]


def test_a_league_without_injuries_hears_of_none_in_a_forfeit_or_an_overdue_game(league):
    league.configure(injuries=False).publish(2)
    [answer] = league.write("SEA", "STATUS\nGAME 1\nLINES 1")
    assert "rosters of biweek 1 apply" in words(answer)
    assert "injur" not in words(answer) + league.do("FORFEIT 1 SEA no show")
