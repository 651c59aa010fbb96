import pytest

from bot.demo.owners import text_of
from tests.support.league import fixtures, result, roster, words

HURT, FREE = roster("SEA")[0], roster("FA")[0]
NEXT = fixtures(2, "SEA")[0]


def ask(league, line, team="POR"):
    return words(league.write(team, line)[0]).partition(" You wrote")[0]


@pytest.mark.parametrize("line", ["STANDINGS", "ROSTER Seattle", f"PLAYER {HURT}", "AGENTS", "NEWSLETTER"])
def test_what_no_newsletter_has_carried_changes_no_other_teams_look_up(league, line):
    before = ask(league, line).split("He is fit")[0]
    league.send(result())
    league.do(f"OVERRULE 1 3 {HURT}: slashed")
    league.write("SEA", f"SIGN {FREE}\nLOCK tide99")
    assert ask(league, line).split("He is fit")[0] == before


def test_another_teams_status_is_that_teams_without_its_claims(league):
    league.write("SEA", f"SIGN {FREE}")
    text = ask(league, "STATUS Seattle")
    assert text.startswith("The Seattle Rainiers have 8 unplayed games.")
    assert FREE not in text


def test_a_result_is_for_its_two_teams_until_it_is_published(league):
    league.send(result())
    league.do(f"OVERRULE 1 3 {HURT}: slashed")
    assert f"Injury: {HURT}, 3 games" in ask(league, "GAME 1", "VIC")
    assert ask(league, "GAME 1").endswith("its result is official with newsletter 2.")
    league.publish(2)
    assert ask(league, "GAME 1").startswith("The result of game 1: Victoria 1 at Seattle 4.")


def test_a_player_and_a_game_say_who_is_out(league):
    league.send(result())
    league.do(f"OVERRULE 1 8 {HURT}: slashed")
    league.publish(2)
    assert f"Out for Seattle: {HURT} (injured)." in ask(league, f"GAME {NEXT.game}")
    assert ask(league, f"PLAYER {HURT} game {NEXT.game}").startswith(f"{HURT} is injured, and cannot play game")


def test_the_free_agents_can_be_asked_for_by_position(league):
    rows = [row.split() for row in text_of(league.write("SEA", "AGENTS goalies")[0]).splitlines() if "[" in row]
    assert sorted(" ".join(row[:-4]) for row in rows) == sorted(roster("FA", "G"))


def test_a_league_without_limits_still_has_rosters(league):
    league.configure(usage_unlimited_from=1)
    assert f"{HURT} " in ask(league, "ROSTER SEA")
    assert "has no limit" in ask(league, f"PLAYER {HURT}")


def test_a_caption_beside_a_boxscore_is_no_look_up(league):
    (ruling,) = league.send(result(text="Game 1\n\nVictoria at Seattle, game 1.\n\nLines\n\nWhat a night."))
    assert words(ruling).startswith("Game 1 is in")


def test_in_the_playoffs_a_small_number_is_a_game_of_the_askers_series(league):
    league.publish(2, 3, 4)
    league.do("SERIES POR VIC")
    assert ask(league, "GAME 1").startswith("Victoria at Portland is game POR-VIC-1.")


def test_the_free_agents_who_can_be_signed_come_first(league):
    league.set_player(short := roster("FA", "C")[0], gp=2)
    text = ask(league, "AGENTS")
    assert all(text.index(name) < text.index(short) for name in roster("FA") if name != short)
