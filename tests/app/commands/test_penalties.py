import re
from itertools import permutations
from textwrap import fill

import pytest

from bot.app.services import line_ups
from bot.errors import Refusal
from tests.support.league import COMMISSIONER, fixtures, owner, playoff_result, result, roster, to, words

STAR = roster("SEA", "C")[0]


def record(league, team):
    row = next(row for row in league.show("standings") if row["team"] == team)
    return tuple(row[key] for key in ("wins", "losses", "points", "goals_for", "goals_against"))


def undo_in(answer):
    return re.search(r"UNDO \d+", answer)[0]


def test_a_forfeit_is_official_when_published_and_asks_for_nothing(league):
    league.do("FORFEIT 1 Seattle Rainiers: never played it")
    assert record(league, "VIC") == (0, 0, 0, 0, 0)
    assert "15 games not reported" in words(league.mailed_draft())
    assert "Seattle forfeits game 1 to Victoria: never played it." in league.publish(2)
    assert (record(league, "VIC"), record(league, "SEA")) == ((1, 0, 2, 0, 0), (0, 1, 0, 0, 0))
    assert "never played it" in words(to(owner("VIC"), league.new_mail())[-1])
    assert league.digest() is None
    assert "export" not in words(league.mailed_draft()).partition("DRAFT")[0]


def test_a_played_games_forfeit_keeps_its_injury_and_is_undone_whole(league):
    league.send(result(overtime=True, score=(3, 4)))
    undo = undo_in(league.do("FORFEIT 1 SEA illegal line-up"))
    league.publish(2)
    assert record(league, "SEA") == (0, 1, 0, 0, 0)
    assert (league.ruling()["published"], league.player(STAR)["played"]) == (2, 1)
    league.do(undo)
    assert (record(league, "SEA"), league.scores()) == ((1, 0, 2, 4, 3), {"1": (3, 4)})
    assert "taken back: Seattle forfeits game 1" in league.draft()


def test_a_forfeit_in_the_reply_covers_a_result_that_came_after_the_draft(league):
    draft = league.mailed_draft()
    league.send(result())
    league.answer(draft, "FORFEIT 1 SEA too late\nPUBLISH")
    assert record(league, "VIC")[0] == 1


def test_a_boxscore_of_a_forfeited_game_is_held_and_leaves_the_forfeit(league):
    league.do("FORFEIT 1 SEA never played it")
    league.publish(2)
    league.send(result())
    league.do(f"ACCEPT {league.held()[0]['id']}")
    assert (record(league, "SEA"), league.player(STAR)["played"]) == ((0, 1, 0, 0, 0), 1)


def test_a_void_ends_the_forfeit(league):
    league.send(result())
    league.do("FORFEIT 1 SEA illegal line-up")
    league.publish(2)
    league.do("VOID 1 play it again")
    assert (league.scores(), league.show("penalties")) == ({}, [])


def test_a_forfeit_can_decide_a_series(league):
    league.publish(2, 3, 4)
    league.do("SERIES SEA VIC")
    league.send(*(playoff_result(f"SEA-VIC-{number}", "SEA") for number in (1, 2, 3)))
    undo = undo_in(league.do("FORFEIT SEA-VIC-4 VIC gave up"))
    assert "not official yet" in words(league.digest())
    assert "Seattle wins the series, 4-0" in league.publish(5)
    assert "Seattle leads the series 3-0" in league.do(undo)


def test_a_game_that_he_entered_may_have_no_injury(league):
    league.do("RESULT 1 0-1")
    assert "INJURE 1 NOBODY" in words(league.digest())
    league.do("INJURE 1 NOBODY")
    assert league.digest() is None
    assert "export" not in words(league.mailed_draft()).partition("DRAFT")[0]
    league.publish(2)
    assert (league.ruling()["status"], league.ruling()["player"]) == ("standing", None)


def test_a_rolled_game_cannot_lose_its_injury(league):
    league.send(result())
    with pytest.raises(Refusal, match="OVERRULE"):
        league.do("INJURE 1 NOBODY")


def test_a_suspension_starts_with_the_next_game_and_adds_no_gi(league):
    league.do(f"SUSPEND {STAR} for 2 games - boarding")
    assert f"{STAR} (Seattle) is suspended for 2 games: boarding." in league.publish(2)
    games = fixtures(2, "SEA")[:3]
    league.send(*map(result, games))
    broken = [(row["game"], row["rule"]) for row in league.show("violations") if row["player"] == STAR]
    assert broken == [(str(game.game), "suspended") for game in games[:2]]
    assert league.player(STAR)["gi"] == 0


def test_a_suspension_that_is_taken_back_frees_him(league):
    undo = undo_in(league.do(f"SUSPEND {STAR} 2 boarding"))
    league.publish(2)
    league.do(undo)
    league.send(result(fixtures(2, "SEA")[0]))
    assert league.show("violations") == []


def test_docked_points_count_once_however_often_the_reply_is_sent(league):
    league.send(result())
    league.do("DOCK SEA 3 points: late again")
    league.do("DOCK SEA 3 points: late again")
    league.publish(2)
    assert record(league, "SEA")[2] == -1


def test_undo_tells_a_penalty_from_a_move(league):
    release = undo_in(league.do(f"FOR SEA RELEASE {STAR}"))
    dock = undo_in(league.do("DOCK SEA 1 late"))
    league.do(dock)
    assert league.show("penalties") == []
    assert "release" in league.do(release)


def test_a_season_cannot_end_over_a_waiting_penalty(league):
    league.publish(2, 3, 4)
    league.do("DOCK SEA 1 late")
    with pytest.raises(Refusal, match="A penalty waits"):
        league.do("SEASON NEW 2031-32")


@pytest.mark.parametrize(
    "line, why",
    [
        ("FORFEIT 1 SEA", "reason"),
        ("FORFEIT 1 POR no show", "VIC or SEA"),
        ("FORFEIT 1 SEA wins by default", "team that loses"),
        ("FORFEIT 1 to SEA no show", "team that loses"),
        ("FORFEIT 1 VIC at SEA never played", "team that loses"),
        ("FORFEIT 1 SEA and Victoria: neither played", "team that loses"),
        ("FORFEIT 1 SEA beats VIC by default", "team that loses"),
        ("FORFEIT 1 SEA your reason", "Give a reason"),
        ("FORFEIT 20 POR no show", "not open"),
        (f"SUSPEND {STAR} 2 weeks for fighting", "goes like this"),
        (f"SUSPEND {STAR} 0 nothing", "goes like this"),
        (f"SUSPEND {roster('FA')[0]} 1 fighting", "free agent"),
        ("DOCK SEA 1.5 late", "goes like this"),
        ("DOCK SEA -1 late", "goes like this"),
        ("DOCK Narnia 1 late", "not a team"),
    ],
)
def test_a_doubtful_penalty_is_refused(league, line, why):
    with pytest.raises(Refusal, match=why):
        league.do(line)


@pytest.mark.parametrize("place", range(3))
def test_each_penalty_that_the_digest_offers_works_as_it_stands(league, place):
    league.set_player(STAR, gp=1, played=1)
    league.send(result())
    digest = league.digest()
    ready = re.findall(r"(?:FORFEIT|SUSPEND|DOCK) .*", digest.get_body(("plain",)).get_content())
    sent = league.answer(digest, ready[place].strip())
    assert "official with newsletter 2" in words(to(COMMISSIONER, sent)[0])
    assert [row["team"] for row in league.show("penalties")] == ["SEA"]


@pytest.mark.parametrize("width", [72, 500])
def test_ready_commands_can_be_stacked_in_any_order(twin, width):
    ready = [offer.line for offer in line_ups.penalties_for("1", "SEA", "games_limit", STAR)]
    for lines in permutations(ready):
        league = twin()
        league.answer(league.mailed_draft(), "\n".join(fill(line, width) for line in (*lines, "PUBLISH")))
        assert [row["published"] for row in league.show("penalties")] == [2, 2, 2]


@pytest.mark.parametrize("typed, reason", [("to Victoria: no show", "no show"), ("over the limit", "over the limit")])
def test_a_forfeits_reason_starts_after_the_teams(league, typed, reason):
    league.do(f"FORFEIT 1 SEA {typed}")
    assert [(row["team"], row["reason"]) for row in league.show("penalties")] == [("SEA", reason)]


def test_a_game_forfeited_unplayed_is_among_the_scores_once_and_can_be_disputed(league):
    undo = undo_in(league.do("FORFEIT 1 SEA never played"))
    score = "Victoria at Seattle, forfeited by Seattle"
    assert score in league.publish(2) and score not in league.draft()
    assert league.do("GAME 1") == f"The result of game 1: {score}."
    league.write("SEA", "DISPUTE 1 I did play it")
    assert "I did play it" in (digest := words(league.digest())) and undo in digest
    with pytest.raises(Refusal, match="UNDO"):
        league.do("VOID 1 play it after all")


def test_he_hears_of_a_game_that_comes_in_while_its_forfeit_waits(league):
    undo = undo_in(league.do("FORFEIT 1 SEA never played"))
    league.send(result())
    assert undo in words(league.digest())


def test_the_table_of_who_is_out_has_the_suspended(league):
    league.do(f"SUSPEND {STAR} 10 boarding")
    league.publish(2)
    misses = [str(game.game) for game in fixtures(2, "SEA")]
    assert league.show("injuries") == [{"team": "SEA", "player": STAR, "misses": misses, "left": 2}]
