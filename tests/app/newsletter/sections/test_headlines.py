"""The opening, the scores and the dates, and that nothing which came after a draft gets into them."""

import re

from bot.app.newsletter import publishing
from bot.store import newsletters
from tests.support.league import fixtures, playoff_result, result, words
from tests.support.pages import open_series


def draft(league):
    with league.app() as app:
        return publishing.draft(app)


def seattle_wins(count):
    games = fixtures(1, "SEA")[:count]
    return [result(game, score=(1, 4) if game.home == "SEA" else (4, 1)) for game in games]


def test_the_opening_has_first_place_the_best_player_the_streak_and_the_race(league):
    league.configure(playoff_teams=1).send(*seattle_wins(3))
    first, best, streak, race = draft(league).headlines
    most = max(skater["goals"] for skater in league.show("skaters"))
    assert (first, streak) == ("Seattle leads the league with 6 points.", "Seattle has won 3 in a row.")
    assert f"led the biweek with {most} goals" in best
    assert re.fullmatch(r"Seattle holds the last Western playoff place, 6 points ahead of \w+\.", race)


def test_the_best_player_is_of_the_games_that_this_issue_carries(league):
    league.send(result(1, score=(0, 19)))
    league.publish(2)
    league.send(result(18, score=(0, 1)))
    made = draft(league)
    assert "with 1 goal in 1 game" in made.headlines[1] and made.leaders[0].leaders[0].team == "SEA"
    assert [line.game for line in made.scores] == ["18"] and len(made.overdue) == 30


def test_the_deadline_is_the_one_that_publishing_sets_and_the_clock_stales_no_draft(league):
    mailed = league.mailed_draft()
    assert "due by Tuesday 15 October, 21:00 UTC, if this is published today" in words(mailed)
    league.wait(days=2)
    league.send(*seattle_wins(3))
    assert "Newsletter 2 is out" in " ".join(map(words, league.answer(mailed, "PUBLISH")))
    with league.app() as app:
        text = newsletters.latest(app.db).text
    assert "due by Tuesday 15 October, 21:00 UTC." in text and not re.search("Seattle (leads|has won|4)|Leaders", text)
    assert "Tuesday 15 October, 21:00" in words(league.write("SEA", "STATUS")[0])


def test_a_game_that_wins_the_cup_after_the_draft_waits_for_the_next_issue(league):
    open_series(league)
    league.send(*(playoff_result(f"SEA-POR-{number}", "SEA") for number in (2, 3)))
    mailed = league.mailed_draft()
    league.send(playoff_result("SEA-POR-4", "SEA"))
    told = " ".join(map(words, league.answer(mailed, "PUBLISH")))
    assert "Newsletter 5 is out" in told and "Seattle leads Portland 3-0 in the Farley Cup Finals." in told
    assert (
        draft(league).headlines[0]
        == "The Seattle Rainiers have won the Farley Cup, beating Portland 4-0 in the Finals."
    )


def test_the_contents_list_the_sections_that_the_issue_has(league):
    league.send(result(1))
    with league.app() as app:
        text, markdown, page = (publishing.render(app, publishing.draft(app), f, True) for f in publishing.TEMPLATES)
    headings = re.findall(r"(.+)\n=+\n", text)
    assert headings[:3] == ["Schedule and Injuries", "Free Agent Signings", "Scores"]
    assert re.findall(r"\d \| (.*)", text) == re.findall(r"\[([\w ]+)\]\(#", markdown) == headings
    assert [title for _, title in re.findall(r'^<a href="#([a-z]+)">(.*)</a>', page, re.M)] == headings
