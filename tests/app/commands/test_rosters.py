import re
from dataclasses import replace

import pytest

from bot.app.reports import game_files
from bot.demo.made_up import Row
from bot.demo.owners import COMMISSIONER, letter
from bot.errors import Refusal
from tests.support.league import (
    LIST,
    fixtures,
    owner,
    recipients,
    result,
    roster,
    sides,
    to,
    words,
)

FREE, OTHER_FREE = roster("FA", "C")[:2]
STAR, THEIRS = roster("SEA")[0], roster("POR")[0]


def team_of(league, name):
    return league.player(name)["team"]


def test_early_claims_go_by_last_season_and_stay_private(league):
    answers = [league.write(team, f"sign {FREE.lower()}.") for team in ("SEA", "VIC", "POR")]
    assert [recipients(mail) for (mail,) in answers] == [{owner("SEA")}, {owner("VIC")}, {owner("POR")}]
    assert "claim" not in words(league.write("SPO", "STATUS")[0]) and team_of(league, FREE) == "FA"
    assert "last season's percentage: SEA .650, VIC .613, POR .638" in league.publish(2)
    assert team_of(league, FREE) == "VIC" and "did not succeed" in words(to(owner("SEA"), league.new_mail())[0])


def test_later_claims_go_by_this_season_as_of_the_draft(league):
    league.send(result(1, score=(4, 1)))
    league.publish(2)
    league.write("VIC", f"SIGN {FREE}"), league.write("SEA", f"SIGN {FREE}")
    draft = league.mailed_draft()
    league.send(*(result(game, score=(0, 5) if game.home == "SEA" else (5, 0)) for game in fixtures(1, "SEA")[1:]))
    league.answer(draft, "PUBLISH")
    assert team_of(league, FREE) == "SEA"


def test_a_missing_percentage_goes_to_the_earlier_claim_and_is_flagged(league):
    league.publish(2)
    league.write("POR", f"SIGN {FREE}"), league.write("VIC", f"SIGN {FREE}")
    assert "goes to POR only for claiming first" in league.draft()
    league.do("UNDO 1")
    assert "To the commissioner" not in league.publish(3) and team_of(league, FREE) == "VIC"


def test_cancel_withdraws_only_ones_own_claim(league):
    league.write("SEA", f"SIGN {FREE}\nSIGN {OTHER_FREE}")
    assert "no claim" in words(league.write("POR", f"CANCEL {OTHER_FREE}")[0])
    league.write("SEA", f"Cancel {FREE}")
    league.publish(2)
    assert (team_of(league, FREE), team_of(league, OTHER_FREE)) == ("FA", "SEA")


def test_six_games_must_be_left_when_claimed_and_when_signed(league):
    league.set_player(FREE, gp=5), league.set_player(OTHER_FREE, gp=6)
    assert "1 of your 2 commands" in words(league.write("SEA", f"SIGN {FREE}\nSIGN {OTHER_FREE}")[0])
    visitor, home = sides(1, (0, 0))
    home.rows[0] = Row(OTHER_FREE, "C", 20)
    league.send(result(lines=[visitor, home]))
    league.publish(2)
    assert team_of(league, OTHER_FREE) == "FA" and league.show("violations")[0]["rule"] == "not_on_roster"


def test_a_mistyped_command_or_name_gets_a_suggestion_and_changes_nothing(league):
    assert "SIGN player" in words(league.write("SEA", f"SING {FREE}")[0])
    assert f"Did you mean {FREE}?" in words(league.write("SEA", f"SIGN {FREE[:-2]}xx")[0])
    assert league.show("claims") == []


def test_a_plain_claim_counts_and_a_doubtful_one_goes_in_the_digest(league):
    assert f"CANCEL {FREE}" in words(league.write("SEA", f"Hi,\n\nI would like to sign\n{FREE}, please.")[0])
    league.write("POR", f"I might sign {OTHER_FREE} if my centre is hurt.")
    league.write("VIC", f"I'd like to sign {OTHER_FREE}.", to=LIST)
    assert [(move["team"], move["player"]) for move in league.show("claims")] == [("SEA", FREE)]
    digest = words(league.digest())
    assert f"FOR POR SIGN {OTHER_FREE}" in digest and f"FOR VIC SIGN {OTHER_FREE}" in digest


def test_a_release_needs_a_yes_to_its_question_and_then_a_newsletter(league):
    (question,) = league.write("SEA", f"Seattle releases {STAR}.", to=LIST)
    league.write("SEA", "YES"), league.answer(question, "YES", "POR"), league.answer(question, "YES but not yet", "SEA")
    assert league.show("claims") == []
    league.answer(question, "Yes, please!", "SEA")
    assert "only once a newsletter has listed him" in words(league.write("POR", f"SIGN {STAR}")[0])
    assert team_of(league, STAR) == "SEA" and f"Seattle releases {STAR}" in league.publish(2)
    league.write("POR", f"SIGN {STAR}")
    league.publish(3)
    assert team_of(league, STAR) == "POR" and league.outcomes()["waiting"] == 0


def test_nobody_releases_another_teams_player(league):
    assert "not on your roster" in words(league.write("POR", f"RELEASE {STAR}")[0])
    assert "Only the commissioner" in words(league.write("POR", f"FOR SEA RELEASE {STAR}")[0])


def test_the_same_mail_by_two_routes_acts_once(league):
    mail = letter(owner("SEA"), "x", f"SIGN {FREE}")
    assert len(league.send(mail, b"Received: by another route\r\n" + mail.as_bytes())) == 1
    assert league.outcomes() == {"processed": 1, "duplicate": 1}


def test_an_owner_of_two_teams_says_which(league):
    league.load("teams", f"team,city,nickname,email\nPOR,Portland,Lumberjacks,{owner('SEA')}\n")
    assert "Say which team" in words(league.write("SEA", f"SIGN {FREE}")[0])
    league.write("SEA", f"FOR POR SIGN {FREE}")
    assert league.show("claims")[0]["team"] == "POR"


def report_biweek_2(league, name, dressed, reported=8, keep=lambda rows: rows):
    for index, game in enumerate(fixtures(2, "SEA")[:reported]):
        lines = [replace(side, rows=keep(side.rows)) for side in sides(game, (0, 0))]
        if index < dressed:
            lines[game.home == "SEA"].rows[0] = Row(name, "C", 20)
        league.send(result(game, lines=lines))


@pytest.mark.parametrize(
    ("dressed", "reported", "team", "words_in_draft"),
    [
        (6, 8, "SEA", "No signings"),
        (5, 8, "FA", "is released"),
        (5, 7, "SEA", "unreported games"),
        (4, 7, "FA", "KEEP"),
    ],
)
def test_a_signing_must_dress_for_six_games_but_nobody_is_released_on_a_guess(
    league, dressed, reported, team, words_in_draft
):
    league.do(f"FOR SEA SIGN {FREE}")
    league.publish(2)
    report_biweek_2(league, FREE, dressed, reported)
    assert words_in_draft in league.draft()
    league.publish(3)
    assert team_of(league, FREE) == team


def test_an_unlisted_backup_goalie_leaves_the_duty_in_doubt(league):
    goalie = roster("FA", "G")[0]
    league.do(f"FOR SEA SIGN {goalie}")
    league.publish(2)
    report_biweek_2(league, goalie, 0, keep=lambda rows: rows[:-1])
    assert "list no backup goalie" in league.draft()


def test_the_commissioner_can_waive_the_duty(league):
    league.do(f"FOR SEA SIGN {FREE}")
    league.publish(2)
    report_biweek_2(league, FREE, 0)
    league.answer(league.mailed_draft(), f"KEEP {FREE}\nPUBLISH")
    assert team_of(league, FREE) == "SEA" and league.show("claims")[0]["published"] == 2


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        (f"{STAR} FOR {THEIRS}", f"{STAR} to Portland for {THEIRS}"),
        (f"{STAR}, a 2nd-round pick for {THEIRS}", f"{STAR} and a 2nd-round pick to Portland for {THEIRS}"),
        (f"{STAR} FOR POR: future considerations", f"{STAR} to Portland for future considerations"),
        (f"{STAR} for Portland's first round pick", f"{STAR} to Portland for Portland's first round pick"),
        (f"{STAR} to Portland", f"{STAR} to Portland for nothing"),
        (f"{STAR} FOR POR", f"{STAR} to Portland for nothing"),
    ],
)
def test_a_trade_may_be_one_sided_or_carry_free_text_and_usage_follows_the_player(league, typed, terms):
    league.send(result())
    league.do(f"TRADE {typed}")
    assert team_of(league, STAR) == "SEA" and f"Seattle trades {terms}." in league.publish(2)
    assert (team_of(league, STAR), league.player(STAR)["played"]) == ("POR", 1)


@pytest.mark.parametrize(
    "typed",
    [f"{STAR}, Zed Nobodee FOR {THEIRS}", f"{STAR} FOR a pick", f"{STAR} FOR {FREE}", f"{STAR} FOR {roster('SEA')[1]}"],
)
def test_a_doubtful_trade_changes_nothing(league, typed):
    with pytest.raises(Refusal):
        league.do(f"TRADE {typed}")
    assert league.show("claims") == []


def test_a_trade_after_the_deadline_draws_a_warning_and_undo_ends_with_publication(league):
    league.configure(trade_deadline=1)
    assert "Warning" not in league.do(f"TRADE {STAR} FOR {THEIRS}")
    league.publish(2)
    with pytest.raises(Refusal, match="published"):
        league.do("UNDO 1")
    assert "deadline has passed" in league.do(f"TRADE {STAR} FOR {THEIRS}")
    league.do("UNDO 2")
    league.publish(3)
    assert team_of(league, STAR) == "POR"
    assert (COMMISSIONER, "UNDO 2") in [(row["who"], row["why"]) for row in league.show("history")]


def test_plain_english_by_surname_is_claimed_refused_or_cancelled_and_stays_out_of_the_notes(league):
    sent = league.send(result(text=f"Good game.\n\nI'd like to sign {FREE.split()[1]} and {roster('POR')[0]}."))
    assert "not on the free-agent list" in words(sent[-1]) and league.show("claims")[0]["player"] == FREE
    with league.app() as app:
        assert b"Good game." in dict(game_files.collect(app, None)).values()
    league.write("SEA", f"Please cancel my claim for {FREE}.")
    assert league.show("claims")[0]["status"] == "cancelled"


def test_a_trade_that_names_a_player_twice_is_refused_by_name(league):
    star = roster("SEA")[0]
    with pytest.raises(Refusal, match=f"{star} is named twice"):
        league.do(f"TRADE {star}, {star} FOR {roster('POR')[0]}")
    assert league.show("claims") == []


def test_each_of_two_releases_has_its_own_undo(league):
    answer = league.do(f"FOR SEA RELEASE {' and '.join(roster('SEA')[:2])}")
    for undo in re.findall(r"UNDO \d+", answer):
        league.do(undo)
    assert [move["status"] for move in league.show("claims")] == ["cancelled", "cancelled"]
