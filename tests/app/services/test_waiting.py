"""Decisions that wait for a newsletter or an answer, when something else changes first."""

import pytest

from bot.errors import Refusal
from tests.support.league import COMMISSIONER, PLAYERS, owner, result, roster, to, words

SEA, POR, VIC = (roster(team, "D")[0] for team in ("SEA", "POR", "VIC"))
FREE, OTHER_FREE = roster("FA")[:2]


def offer(league, player, line, sender="SEA"):
    (question,) = league.write(sender, f"TRADE {player} FOR {line}")
    return next(mail for mail in league.answer(question, "YES", sender) if "offers you" in mail["Subject"])


def statuses(league):
    return [row["status"] for row in league.show("claims")]


def told(address, mails):
    return " ".join(map(words, to(address, mails)))


def test_an_offer_closes_when_its_player_goes_to_a_third_team(league):
    to_portland, to_victoria = offer(league, SEA, POR), offer(league, SEA, VIC)
    assert f"{SEA} is no longer Seattle's" in told(owner("POR"), league.answer(to_victoria, "YES", "VIC"))
    (answer,) = league.answer(to_portland, "YES", "POR")
    assert "no longer open" in words(answer) and statuses(league) == ["cancelled", "agreed", "pending"]


def test_a_yes_to_a_withdrawn_offer_makes_no_new_one(league):
    asked = offer(league, SEA, POR)
    league.write("SEA", f"CANCEL {SEA}")
    assert not to(owner("SEA"), league.answer(asked, "YES", "POR")) and statuses(league) == ["cancelled"]


def test_an_owners_yes_to_his_own_question_does_not_follow_a_player_to_another_team(league):
    (question,) = league.write("SEA", f"TRADE {SEA} FOR {POR}")
    league.do(f"TRADE {POR} FOR {VIC}")
    assert not to(owner("VIC"), league.answer(question, "YES", "SEA")) and statuses(league) == ["pending"]


def test_the_commissioner_answers_an_offer_to_his_team_as_its_owner(league):
    league.do(f"OWNER POR {COMMISSIONER}")
    assert "Both owners have agreed" in told(owner("SEA"), league.answer(offer(league, SEA, POR), "YES"))
    assert statuses(league) == ["agreed", "pending"]


def test_an_offer_outlives_a_change_of_its_teams_name(league):
    asked = offer(league, SEA, POR)
    league.load("teams", f"team,city,nickname,email\nSEA,Tacoma,Rockets,{owner('SEA')}")
    league.answer(asked, "YES", "POR")
    assert statuses(league) == ["agreed", "pending"]


@pytest.mark.parametrize(("leaves", "stays"), [("SEA", "POR"), ("POR", "SEA")])
def test_an_offer_ends_with_either_owner(league, leaves, stays):
    offer(league, SEA, POR)
    league.do(f"OWNER {leaves} pat@owners.example")
    assert "has a new owner" in told(owner(stays), league.new_mail()) and statuses(league) == ["cancelled"]


def test_an_offer_ends_when_its_owners_appointment_is_undone(league):
    league.do("OWNER POR pat@owners.example")
    offer(league, SEA, POR)
    league.do("UNDO")
    assert statuses(league) == ["cancelled"]


def test_striking_a_trade_calls_off_the_one_that_rests_on_it(league):
    league.do(f"TRADE {SEA} FOR {POR}\nTRADE {SEA} FOR {VIC}")
    assert "This trade is off" in league.do("UNDO 1")
    assert f"{SEA} is no longer Portland's" in told(owner("VIC"), league.new_mail())
    assert " trades " not in league.publish(2) + told(owner("VIC"), league.new_mail())


def test_a_ranked_claim_is_struck_whole(league):
    league.do(f"FOR SEA SIGN {FREE} OR {OTHER_FREE}")
    league.do("UNDO 1")
    assert statuses(league) == ["cancelled", "cancelled"]


def test_only_the_claimant_hears_that_an_import_ended_his_claim(league):
    league.write("SEA", f"SIGN {FREE} OR {OTHER_FREE}")
    assert "no longer a free agent" in league.set_player(FREE, team="POR")
    assert [mail["To"] for mail in league.new_mail()] == [owner("SEA")] and statuses(league)[:2] == [
        "failed",
        "pending",
    ]


def test_a_player_with_a_penalty_is_not_removed(league):
    league.do(f"SUSPEND {SEA} 1 spearing")
    rows = [f"{p.team},{p.name},{p.positions[0]},{p.gp}" for p in PLAYERS if p.name != SEA]
    assert SEA in league.load("rosters", "\n".join(["team,player,position,gp", *rows]), remove=True)
    assert f"{SEA} (Seattle) is suspended" in league.publish(2)


@pytest.mark.parametrize("row", ["1,1,VIC,POR", "1,1,POR,SEA", "1,2,VIC,SEA"])
def test_a_forfeit_is_dropped_when_the_schedule_changes_its_game(league, row):
    league.do("FORFEIT 1 SEA never played")
    assert "is dropped" in league.load("schedule", f"game,biweek,visitor,home\n{row}")
    assert league.show("penalties") == []


def test_the_rest_of_a_suspension_is_served_in_the_next_season(league):
    league.do(f"SUSPEND {SEA} 3 spearing")
    league.publish(2)
    league.send(result(next(int(g["game"]) for g in league.show("games") if g["biweek"] == 2 and g["home"] == "SEA")))
    league.publish(3, 4)
    assert f"{SEA} has 2 games of his suspension left" in league.do("SEASON NEW 2031-32")
    league.configure(season="2031-32").load("schedule", "biweek,visitor,home\n1,VIC,SEA")
    assert "spearing (left over from 2030-31)" in league.publish(1)
    assert {"team": "SEA", "player": SEA, "misses": ["1"], "left": 1} in league.show("injuries")


def test_every_host_hears_of_a_change_to_who_is_out(league):
    league.send(result(1))
    league.do(f"OVERRULE 1 8 {SEA}: slashed")
    league.publish(2)
    league.new_mail()
    league.do("OVERRULE 1 0: he was not hurt")
    mails = league.new_mail()
    for host in ("POR", "SPO"):
        assert f"{SEA} is no longer out" in told(owner(host), mails)
    assert len(to(owner("SEA"), mails)) == len(to(owner("VIC"), mails)) == 1


@pytest.mark.parametrize("shift", [1, 100])
def test_a_schedule_that_renumbers_a_played_game_is_refused(league, shift):
    league.send(result(1))
    rows = [f"{int(g['game']) + shift},{g['biweek']},{g['visitor']},{g['home']}" for g in league.show("games")]
    with pytest.raises(Refusal, match=rf"game 1 \(VIC at SEA\) is number {1 + shift}"):
        league.load("schedule", "\n".join(["game,biweek,visitor,home", *rows]))


def test_last_seasons_file_changes_only_what_was_edited_in_it(league):
    league.publish(2, 3, 4)
    league.do("SEASON NEW 2031-32")
    league.configure(season="2031-32").load("rosters", "player,gp\n" + "".join(f"{p.name},5\n" for p in PLAYERS))
    league.set_player(POR, team="VIC")
    rows = [f"{p.team},{p.name},{p.positions[0]},{81 if p.name == SEA else p.gp}" for p in PLAYERS]
    assert "an earlier season's GP" in league.load("rosters", "\n".join(["team,player,position,gp", *rows]))
    assert {row["player"]: row["gp"] for row in league.show("rosters") if row["gp"] != 5} == {SEA: 81}
    assert league.player(POR)["team"] == "VIC"


@pytest.mark.parametrize(
    "command",
    [
        "DOCK SEA 1 {}",
        f"SUSPEND {SEA} 1 {{}}",
        "VOID 1 {}",
        "OVERRULE 1 2: {}",
        "NOTE {}",
        f"TRADE {SEA} FOR {POR}, (cash, {{}})",
    ],
)
@pytest.mark.parametrize("code", ["quack4471", "q7z", "471"])
def test_no_typed_words_make_a_lock_code_public(league, command, code):
    league.send(result(1))
    league.write("SEA", f"LOCK {code}")
    league.write("SEA", "LOCK newer99")
    league.publish(2)
    league.new_mail()
    league.do(command.format(f"I tried {code.title()} in vain"))
    league.publish(3)
    league.cli("site", "public")
    pages = "".join(page.read_text("utf-8") for page in (league.folder / "public").rglob("*.html"))
    assert "I tried [private] in vain" in pages
    public = (pages + told(owner("VIC"), league.new_mail())).lower()
    assert f"tried {code}" not in public and (code.isdigit() or code not in public)


def test_a_code_that_is_a_games_number_leaves_that_number_alone(league):
    league.send(result(1))
    league.write("SEA", "LOCK 1")
    league.publish(2)
    league.do("VOID 1: game 1 was opened with 1 by mistake")
    draft = " ".join(league.draft().split())
    assert "Game 1 (" in draft and "game 1 was opened with [private] by mistake" in draft


def test_the_closing_newsletter_says_which_teams_are_level(league):
    league.do("RESULT 1 2-2 OT")
    league.publish(2, 3)
    for form in ("text", "markdown", "html"):
        assert league.draft(form).count(": level with") == 2 and league.draft(form).count("level with") >= 4
