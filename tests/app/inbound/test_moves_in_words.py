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
        "I'd like to pick up NAME, please.",
        "Seattle claims free agent NAME.",
        "The Rainiers would like to sign defenseman NAME",
        "Can I sign NAME?",
        "Hi Commish,\nPlease add NAME to my roster. Thanks!",
        "We're signing NAME.",
        "I want to put in a claim for\nNAME.",
        "I'll take NAME.",
        "I'd like to pick NAME up.",
        "Please sign NAME for Seattle, thanks Bob",
    ],
)
@pytest.mark.parametrize("name", [FIRST, "Bo May", "J.T. St. Onge"])
def test_a_plain_request_is_a_claim(scenes, app, text, name):
    assert scenes.play(app, scenes.mail("fresh", text.replace("NAME", name))).done == [f"SIGN {name}"]


@pytest.mark.parametrize(
    "text",
    [
        "I do not want to sign <FREE>.",
        "I don’t want to sign <FREE>",
        "Should I sign <FREE>?",
        "Would you sign <FREE>?",
        "If Norette is hurt I will sign <FREE>.",
        "I hear that Portland wants to sign <FREE>.",
        "Portland is going to beat us and sign <FREE>.",
        "I was going to sign <FREE>.",
        "I want to sign someone like <FREE>.",
        "I'd be crazy to sign <FREE>.",
        "I refuse to sign <FREE>.",
        "You should sign <FREE>.",
        "I think you could sign <FREE>",
        "I'd like to sign a goalie.",
        "<STAR> added two goals.",
        "A high stick cut <STAR>.",
        "I'll take <RIVAL>.",
    ],
)
def test_anything_less_does_nothing_but_is_answered(scenes, app, text):
    outcome = scenes.play(app, scenes.mail("fresh", text))
    assert outcome.done == [] and outcome.answers


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("I'd like to sign <FREE> and St. Onge, and release Norette.", "SIGN SIGN ?RELEASE"),
        ("I'd like to drop <STAR> and sign <FREE> and Bo May.", "SIGN SIGN ?RELEASE"),
        ("I'd like to sign Victor Haldinnen, please.", "!SIGN ?SIGN"),
        ("I'd like to sign <FREE> and Yves Lundgrin.", "!SIGN ?SIGN"),
        ("I'd like to sign <RIVAL>.", "!SIGN"),
    ],
)
def test_no_part_of_a_plain_request_is_passed_over(scenes, app, text, summary):
    assert scenes.play(app, scenes.mail("fresh", text)).summary == summary


@pytest.mark.parametrize(
    "text", [f"I'd like to sign {FIRST}, and failing that {SECOND}.", f"I'd like to sign {FIRST} or {SECOND}."]
)
def test_a_second_choice_in_words_makes_one_ranked_claim(league, text):
    assert f"claim for {FIRST}, else {SECOND} is in" in words(league.write("SEA", text)[0])
    assert claims(league) == [(1, "pending")] * 2


@pytest.mark.parametrize(
    "text",
    [
        f"Please sign {FIRST}. If he's gone, I'll take {SECOND}.",
        f"SIGN {FIRST}\nOtherwise {SECOND}",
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
