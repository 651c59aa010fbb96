import pytest

from tests.support.league import owner, roster, to, words

OURS, THEIRS = roster("SEA")[0], roster("POR")[0]
TRADE = f"TRADE {OURS} FOR {THEIRS}"


def offered(league, line=TRADE):
    """The mail that asks Portland."""
    (question,) = league.write("SEA", line)
    return to(owner("POR"), league.answer(question, "YES", "SEA"))[0]


def where(league):
    league.publish(2)
    return league.player(OURS)["team"], league.player(THEIRS)["team"]


def test_a_trade_counts_once_both_owners_have_said_yes(league):
    sent = league.answer(offered(league, f"{TRADE}, some cash considerations"), "YES", "POR")
    assert "Both owners have agreed" in words(to(owner("SEA"), sent)[0])
    assert f"for {THEIRS} and some cash considerations." in league.draft()
    assert where(league) == ("POR", "SEA")


def test_an_offer_warns_of_a_suspension_that_comes_with_the_player(league):
    league.do(f"SUSPEND {OURS} 10 boarding")
    league.publish(2)
    league.new_mail()
    assert f"{OURS} is suspended, and would miss 2 games for his new team." in words(offered(league))


def test_no_offer_is_made_to_a_team_without_an_owner(league):
    league.do("OWNER POR NONE")
    league.new_mail()
    (answer,) = league.write("SEA", TRADE)
    assert "POR has no owner to ask" in words(answer) and league.show("claims") == []


def test_an_offer_alone_moves_nobody_and_is_in_no_draft(league):
    offered(league)
    assert "Seattle trades" not in league.draft()
    assert where(league) == ("SEA", "POR")


def test_the_other_owner_cannot_be_spoken_for_without_his_token(league):
    offered(league)
    (question,) = league.write("POR", f"TRADE {THEIRS} FOR {OURS}")
    assert "Portland trades" not in league.draft()
    league.answer(question, "YES", "POR")
    assert where(league) == ("POR", "SEA")


@pytest.mark.parametrize(("team", "other"), [("SEA", "POR"), ("POR", "SEA")])
def test_either_owner_can_call_an_offer_off(league, team, other):
    asked = offered(league)
    assert "This trade is off" in words(to(owner(other), league.write(team, f"CANCEL {OURS}"))[0])
    league.answer(asked, "YES", "POR")
    assert where(league) == ("SEA", "POR")


def test_a_third_owner_cannot_offer_it(league):
    assert "Neither side" in words(league.write("VIC", TRADE)[0])


def test_both_owners_hear_when_the_commissioner_strikes_it(league):
    league.answer(offered(league), "YES", "POR")
    league.do(f"UNDO {league.show('claims')[-1]['id']}")
    assert "has struck this" in words(to(owner("POR"), league.new_mail())[0])
    assert where(league) == ("SEA", "POR")
