import re

import pytest

from bot.app.reports import verify_ruling
from bot.demo.owners import COMMISSIONER, text_of
from bot.errors import Refusal
from tests.support.league import League, fixtures, owner, recipients, result, roster, to, words

SKATER, GOALIE = roster("SEA")[0], roster("SEA", "G")[0]
NEXT = [str(game.game) for game in fixtures(2, "SEA")]


def hurt(league, length, game=1, player=SKATER):
    league.send(result(game))
    league.do(f"OVERRULE {game} {length} {player}: for the test")


def injury(league, player=SKATER):
    return next(((row["misses"], row["left"]) for row in league.show("injuries") if row["player"] == player), None)


def is_one_run(misses):
    return any(set(misses) == set((NEXT * 2)[start : start + len(misses)]) for start in range(len(NEXT)))


def test_five_games_then_three_make_a_gi_of_eight_only_as_they_are_published(league):
    hurt(league, 5)
    assert league.draft() == league.draft() and league.player(SKATER)["gi"] == 0 and injury(league) is None
    assert f"{SKATER} [{league.player(SKATER)['gp']}+5]" in league.publish(2)
    hurt(league, 3, int(NEXT[0]))
    assert league.player(SKATER)["gi"] == 5
    league.publish(3)
    assert league.player(SKATER)["gi"] == 8


def test_a_long_injury_takes_the_whole_biweek_and_its_remainder_is_rolled_for(league):
    hurt(league, 11)
    league.publish(2)
    assert injury(league) == (NEXT, 3)
    assert re.search(rf"{SKATER} \S+ misses 3 here \(d8: \d\)", league.publish(3)) and injury(league)[1] == 0


def test_two_injuries_are_served_one_after_the_other(league):
    hurt(league, 2)
    hurt(league, 3, fixtures(1, "SEA")[1].game)
    league.publish(2)
    assert len(injury(league)[0]) == 5 and is_one_run(injury(league)[0])


@pytest.mark.parametrize("die", [1, 7])
@pytest.mark.parametrize("overflow", ["wrap", "carry"])
def test_a_run_past_the_last_game_wraps_or_is_carried(league, monkeypatch, overflow, die):
    monkeypatch.setattr("bot.league.absences.first_game_die", lambda key, biweek, games: die)
    league.configure(overflow=overflow)
    hurt(league, 3)
    league.publish(2)
    if die == 1:
        assert injury(league) == (NEXT[:3], 0)
    elif overflow == "wrap":
        assert injury(league) == ([NEXT[0], *NEXT[6:]], 0)
    else:
        assert injury(league) == (NEXT[6:], 1)
        league.publish(3)
        assert injury(league) == ([str(fixtures(3, "SEA")[0].game)], 0)


def test_a_goalie_misses_games_but_gains_no_gi(league):
    hurt(league, 4, player=GOALIE)
    league.publish(2)
    assert len(injury(league, GOALIE)[0]) == 4 and league.player(GOALIE)["gi"] == 0


def test_dressing_an_injured_player_is_a_violation_only_in_the_games_that_he_is_out_of(league):
    hurt(league, 1)
    league.publish(2)
    league.send(*(result(int(game)) for game in NEXT))
    assert [(v["game"], v["rule"]) for v in league.show("violations")] == [(injury(league)[0][0], "injured")]


def test_an_injury_follows_a_traded_player(league):
    hurt(league, 9)
    league.do(f"TRADE {SKATER} FOR {roster('POR')[0]}")
    league.publish(2)
    assert injury(league) == ([str(game.game) for game in fixtures(2, "POR")], 1)


def test_an_overruling_after_publication_corrects_gi_and_the_unplayed_games(league):
    hurt(league, 8)
    league.publish(2)
    league.send(*(result(int(game), out=[SKATER]) for game in NEXT[:3]))
    for game in NEXT[:3]:
        league.do(f"OVERRULE {game} 0: for the test")
    league.do("OVERRULE 1 2: too harsh")
    assert injury(league) == (NEXT[:3], 0) and league.player(SKATER)["gi"] == 2
    league.do("OVERRULE 1 5: too kind")
    assert injury(league) == (NEXT[:5], 0) and league.player(SKATER)["gi"] == 5
    assert "Corrections" in (text := league.publish(3)) and "too kind" in text and league.ruling()["published"] == 2
    assert league.player(SKATER)["gi"] == 5 and "too kind" not in league.draft()


def test_the_chart_column_is_gp_and_gi_when_the_games_biweek_opened(league):
    league.set_player(SKATER, gp=79)
    hurt(league, 3)
    league.publish(2)
    for game, length in ((fixtures(1, "SEA")[1].game, 3), (NEXT[0], 0)):
        league.do(f"RESULT {game} 1-2")
        league.do(f"INJURE {game} {SKATER}")
        assert league.ruling(game)["length"] == length


def test_a_new_chart_changes_no_ruling_and_the_stand_in_says_what_it_is(tmp_path):
    league = League(tmp_path).set_up(chart=None)
    league.publish(1)
    league.do("RESULT 1 1-2")
    league.do(f"INJURE 1 {SKATER}")
    assert "(stand-in chart)" in words(league.new_mail()[-1])
    before = league.ruling()
    league.load("chart", "roll,0-81\n1-100,40\n")
    assert league.ruling() == before


def test_a_dispute_by_reply_reaches_the_commissioner_and_both_owners_hear_his_decision(league):
    ruling = league.send(result())[0]
    notice, receipt = league.answer(ruling, "Dispute: 2 games is the most that he should get", "VIC")
    assert (recipients(notice), recipients(receipt)) == ({COMMISSIONER}, {owner("VIC")})
    assert "2 games is the most" in words(notice) and "(disputed)" in league.publish(2)
    told = league.answer(notice, "uphold: The dice were fair.")
    assert league.ruling()["status"] == "upheld" and "The dice were fair." in words(to(owner("SEA"), told)[0])


def test_a_reply_to_a_dispute_notice_need_not_name_the_game(league):
    league.send(result(2))
    notice = league.write("POR", "DISPUTE 2 wrong")[0]
    league.answer(notice, "OVERRULE 7: checked")
    assert (league.ruling(2)["status"], league.ruling(2)["length"]) == ("overruled", 7)


def test_an_owner_outside_the_game_cannot_dispute_it(league):
    league.send(result())
    assert "Only the owners in game 1" in words(league.write("POR", "DISPUTE 1 unfair")[0])
    assert league.ruling()["status"] == "standing"


def test_any_other_reply_to_a_ruling_is_passed_on_in_the_digest(league):
    assert "passed your words on" in words(league.answer(league.send(result())[0], "That seems harsh to me.", "VIC")[0])
    assert "That seems harsh to me." in words(league.digest())


def briefing(league, team):
    return text_of(to(owner(team), league.briefings)[0])


def test_a_ruling_verifies_however_it_is_wrapped_or_quoted(league):
    text = text_of(league.send(result())[0])
    chopped = "\n".join("> > " + line[at : at + 30] for line in text.splitlines()[2:] for at in range(0, len(line), 30))
    for version in (text, " ".join(text.split()), chopped):
        assert league.ruling()["player"] in verify_ruling.verify(version, briefing(league, "VIC"))
    assert "commitment not checked" in verify_ruling.verify(text, None)
    with pytest.raises(Refusal, match="no hash for game 1"):
        verify_ruling.verify(text, briefing(league, "POR"))
    with pytest.raises(Refusal, match="not the one that was promised"):
        verify_ruling.verify(text, "0" * 64)


@pytest.mark.parametrize(
    ("pattern", "forgery"),
    [(r"key=\w{8}", "key=00000000"), (r"length=\d+", "length=9"), (r"\], \d+ game", "], 9 game"), (r"\+0\]", "+9]")],
)
def test_a_ruling_that_was_tampered_with_does_not_verify(league, pattern, forgery):
    with pytest.raises(Refusal, match="MISMATCH"):
        verify_ruling.verify(re.sub(pattern, forgery, text_of(league.send(result())[0])), None)


def test_no_mail_holds_the_key_of_an_unplayed_game(league):
    sent = [*league.briefings, *league.send(result()), league.mailed_draft(), *league.write("SEA", "STATUS")]
    with league.app() as app:
        keys = app.db.column("SELECT key FROM play UNION ALL SELECT key FROM season")
    assert [key for key in keys if any(key in words(mail) for mail in sent)] == keys[:1]
