import pytest

from tests.support.league import LIST, owner, roster, to, words

FIRST, SECOND = roster("FA")[:2]
OURS, THEIRS = roster("SEA")[0], roster("POR")[0]


def claims(league):
    with league.app() as app:
        return [tuple(row) for row in app.db.rows("SELECT ranked_with, status FROM move")]


@pytest.mark.parametrize(
    "text",
    [
        f"I'd like to sign {FIRST}, and failing that {SECOND}.",
        f"Please sign {FIRST}. If he's gone, I'll take {SECOND}.",
        f"SIGN {FIRST}\nOtherwise {SECOND}",
    ],
)
def test_a_second_choice_in_words_makes_one_ranked_claim(league, text):
    assert f"claim for {FIRST}, else {SECOND} is in" in words(league.write("SEA", text)[0])
    assert claims(league) == [(1, "pending")] * 2


@pytest.mark.parametrize(
    "text",
    [
        f"Please sign one of {FIRST} and {SECOND}.",
        f"My claims, in order:\n1. {FIRST}\n2. {SECOND}",
        f"Sign {FIRST}\nSign {SECOND}\n\nI only want one of them, whichever I can get.",
        f"In order of preference:\nSIGN {FIRST}\nSIGN {SECOND}",
        f"Sign {FIRST}\nSign {SECOND} as a backup in case I lose {FIRST}",
        f"Sign {FIRST} or {SECOND}, but not {roster('FA')[2]}",
        f"I'll take {FIRST.split()[-1]}. If he's gone, {SECOND.split()[-1]}.",
        f"Should I sign {FIRST} or {SECOND}?",
    ],
)
def test_a_ranking_that_is_less_plain_is_proposed(league, text):
    (question,) = league.write("SEA", text)
    assert claims(league) == []
    league.answer(question, "Yes", "SEA")
    assert claims(league) == [(1, "pending")] * 2


@pytest.mark.parametrize(
    "text", [f"Seattle trades {OURS} to Portland for {THEIRS}.", f"To Portland: {OURS}\nTo Seattle: {THEIRS}"]
)
def test_a_trade_announced_on_the_list_is_put_to_both_owners(league, text):
    (question,) = league.write("SEA", text, "Trade", to=LIST)
    (offer,) = to(owner("POR"), league.answer(question, "yes", "SEA"))
    league.answer(offer, "Yes, agreed.", "POR")
    league.publish(2)
    assert (league.player(OURS)["team"], league.player(THEIRS)["team"]) == ("POR", "SEA")


@pytest.mark.parametrize(
    "text", [f"Anyone want to trade {THEIRS} for {OURS}?", f"I would never trade {OURS} for {THEIRS}."]
)
def test_talk_of_a_trade_on_the_list_gets_no_answer(league, text):
    assert league.write("SEA", text, to=LIST) == []


def test_a_plain_no_calls_an_offer_off_and_tells_its_maker(league):
    (question,) = league.write("SEA", f"TRADE {OURS} FOR {THEIRS}")
    (offer,) = to(owner("POR"), league.answer(question, "yes", "SEA"))
    assert "This trade is off" in words(to(owner("SEA"), league.answer(offer, "No thanks.", "POR"))[0])


def test_a_yes_that_goes_on_to_name_a_team_mate_releases_nobody(league):
    (question,) = league.write("SEA", f"RELEASE {OURS}")
    league.answer(question, f"Yes. {roster('SEA')[1].split()[-1]} I mean.", "SEA")
    assert claims(league) == []
