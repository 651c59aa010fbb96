"""The entry draft. Last season's order, worst first, is VIC, SPO, POR, SEA."""

import textwrap

import pytest

from bot.app.commands.verbs import VERBS
from bot.app.services import pick_clock
from bot.errors import Refusal
from bot.formats import commands
from tests.support.league import COMMISSIONER, League, owner, roster, to, words

ROOKIES = ANN, BEN, CY, DOV, ELI = "Ansel Quill", "Benno Quill", "Cyrus Wendt", "Dov Yarrow", "Elio Zamora"


@pytest.fixture
def unopened(tmp_path):
    league = League(tmp_path).set_up()
    league.load("rosters", "team,player,position,gp\n" + "".join(f"FA,{name},C,3\n" for name in ROOKIES))
    return league


@pytest.fixture
def drafting(unopened):
    unopened.do("PICKS OPEN 2")
    unopened.new_mail()
    return unopened


def made(league):
    return [(pick["team"], pick["player"]) for pick in league.show("picks") if pick["player"]]


def hours_later(league, hours):
    league.new_mail()
    league.wait(hours=hours)
    with league.working() as app:
        pick_clock.chase(app)
    return [(mail["To"], mail["Subject"].partition("] ")[2].partition(": ")[0]) for mail in league.new_mail()]


def test_an_order_that_was_drawn_is_said_to_be(unopened):
    with unopened.working() as app:
        app.db.run("UPDATE team_season SET previous_pct = '1' WHERE team IN ('SEA', 'VIC')")
    unopened.new_mail()
    answer = unopened.do("PICKS OPEN 1")
    first, second = (pick["team"] for pick in unopened.show("picks")[2:])
    drawn = f"does not separate {first} and {second}, so their order was drawn from the season's key."
    assert drawn in " ".join(answer.split()) and drawn in words(to(owner("POR"), unopened.new_mail())[0])


def test_lists_sent_ahead_serve_each_turn_and_stay_private(drafting):
    mails = drafting.write("SPO", f"PICK {ANN} OR {BEN} OR {CY} OR {ELI}")
    assert [mail["To"] for mail in mails] == [owner("SPO")] and made(drafting) == []
    assert ANN not in repr(drafting.show("history") + drafting.show("inbox")) + drafting.draft().partition("Free Ag")[0]
    drafting.write("VIC", f"PICK {ANN}")
    drafting.write("SEA", f"PICK {DOV}")
    assert made(drafting) == [("VIC", ANN), ("SPO", BEN)] and drafting.player(BEN)["team"] == "SPO"
    drafting.write("POR", f"PICK {CY}")
    drafting.write("VIC", "PICK NOBODY")
    assert made(drafting)[2:] == [("POR", CY), ("SEA", DOV), ("SPO", ELI)]


@pytest.mark.parametrize(
    "text",
    [
        f"pick {CY} or {DOV}, please",
        f"PICK: {CY}, {DOV}",
        "PICK Wendt; Yarrow",
        f"PICK {CY} (C) [3+0] and {DOV} (C)",
        f"for SEA pick {CY} or {DOV}",
        f"PICK {CY}\nPICK {DOV}",
        f"PICK\n1. {CY}\n2. {DOV}\n\nThanks,\nBob",
        f"PICK\n{CY}\n{DOV}\nCheers\nBob",
        f"PICK {CY}\nor {DOV}",
        "PICK\n- Wendt\n- Yarrow",
        "PICK 1. Wendt 2. Yarrow",
        "PICK Wendt, Cyrus OR Yarrow, Dov",
    ],
)
def test_a_list_may_be_typed_in_many_ways(drafting, text):
    assert f"replaces: {CY}, else {DOV}." in words(drafting.write("SEA", text)[0])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f"PICK Cyrus Wentd OR {DOV}", f"mean {CY}"),
        (f"PICK Cyrus Wentd\nPICK {DOV}", f"mean {CY}"),
        (f"PICK\nCyrus Wentd\n{DOV}", f"mean {CY}"),
        (f"PICK {ANN}", f"{ANN} is taken. Victoria takes"),
        (f"PICK {CY}?", "I have done nothing"),
        ("PICK 1", "It goes like this"),
        ("PICK Quill", f"could be {ANN}"),
        (f"PICK {roster('SEA')[0]} OR {DOV}", "he is with SEA"),
        (f"PICK {DOV}\nNo, wait, don't.", "I have done nothing"),
    ],
)
def test_a_wrong_or_taken_name_changes_nothing_and_says_why(drafting, text, why):
    drafting.write("VIC", f"PICK {ANN}")
    assert why in words(drafting.write("SPO", text)[0])
    assert made(drafting) == [("VIC", ANN)]


@pytest.mark.parametrize("text", [CY, f"I'll take {CY}.", f"Pick up {CY}"])
def test_a_pick_in_other_words_is_proposed(drafting, text):
    [question] = drafting.write("VIC", text)
    assert made(drafting) == []
    drafting.answer(question, "yes", "VIC")
    assert made(drafting) == [("VIC", CY)]


@pytest.mark.parametrize("width", [40, 72, 76])
@pytest.mark.parametrize("between", [" OR ", ", "])
def test_a_long_list_survives_wrapping(drafting, width, between):
    names = [*ROOKIES, *roster("FA")]
    [answer] = drafting.write("SEA", textwrap.fill(f"PICK {between.join(names)}", width))
    assert f"replaces: {', else '.join(names)}." in words(answer)


def test_words_beside_a_list_reach_the_commissioner_without_it(drafting):
    drafting.write("SEA", f"PICK {CY} OR {DOV}\n\nWhen are the dues collected this year?")
    digest = words(drafting.digest())
    assert "dues" in digest and CY not in digest


@pytest.mark.parametrize(
    "line",
    [
        "pick 9 (round 3, from Victoria).",
        "pick in the 2030-31 draft",
        "pick up Flinn",
        "for Spokane's round 2 pick in the draft.",
        "for a 2nd-round pick.",
    ],
)
def test_a_wrapped_line_of_a_newsletter_is_no_pick(line):
    assert commands.parse_line(line, VERBS) is None


def test_outside_a_draft_pick_still_starts_a_claim(league):
    league.write("SEA", f"PICK {roster('FA')[0]}")
    assert [move["kind"] for move in league.show("claims")] == ["claim"]


def test_a_silent_team_is_reminded_then_passed_over_and_may_pick_late(drafting):
    assert hours_later(drafting, 11) == []
    assert hours_later(drafting, 100) == [(owner("VIC"), "Reminder")]
    assert hours_later(drafting, 11) == []
    assert hours_later(drafting, 1) == [(owner("VIC"), "You were passed over"), (owner("SPO"), "You are on the clock")]
    drafting.write("VIC", f"PICK {CY}")
    assert made(drafting) == [("VIC", CY)] and drafting.show("picks")[0]["player"] == CY


def test_the_rounds_of_the_mailbox_run_the_clock(league, live):
    league.publish(2, 3, 4)
    league.do("SEASON NEW 2031-32")
    league.do("PICKS OPEN 1")
    for hours in (30, 12, 12):  # the first round delivers the turn's mail, which starts its clock
        assert not league.show("picks")[0]["passed"]
        league.wait(hours=hours)
        assert league.poll().faults == []
    assert [pick["passed"] for pick in league.show("picks")] == [True, False, False, False]


def test_a_draft_ends_with_nobody_there_and_late_picks_last_until_the_newsletter(drafting):
    free = roster("FA")[0]
    assert "until the entry draft has ended" in words(drafting.write("SEA", f"SIGN {free}")[0])
    for _ in range(15):
        hours_later(drafting, 12)
    assert (COMMISSIONER, "The entry draft is over") in hours_later(drafting, 12)
    drafting.write("SEA", f"SIGN {free}")
    drafting.write("POR", f"PICK {CY}")
    assert f"Entry Draft =========== - Portland takes {CY} (C) with pick 3 (round 1)." in drafting.publish(1)
    assert drafting.player(free)["team"] == "SEA"
    with pytest.raises(Refusal, match="No entry draft is open"):
        drafting.do(f"FOR VIC PICK {DOV}")
    assert "Entry Draft" not in drafting.publish(2) and drafting.player(CY)["team"] == "POR"


def test_an_earlier_claim_waits_for_the_draft(unopened):
    free = roster("FA")[0]
    unopened.write("SEA", f"SIGN {free}")
    unopened.do("PICKS OPEN 1")
    unopened.publish(1)
    assert unopened.player(free)["team"] == "FA"
    unopened.do("PICKS CLOSE")
    unopened.publish(2)
    assert unopened.player(free)["team"] == "SEA"


def test_a_draft_cannot_open_in_mid_season_or_twice(league, drafting):
    with pytest.raises(Refusal, match="before a season's games"):
        league.do("PICKS OPEN 1")
    drafting.do(f"FOR VIC PICK {CY}")
    drafting.do("PICKS CLOSE")
    with pytest.raises(Refusal, match="has had its entry draft"):
        drafting.do("PICKS OPEN 1")


def test_a_full_team_picks_once_it_has_made_room(unopened):
    unopened.configure(roster_limit=len(roster("VIC"))).do("PICKS OPEN 1")
    assert "must release 1 player first" in words(unopened.write("VIC", f"PICK {CY}")[0])
    assert made(unopened) == []
    unopened.answer(unopened.write("VIC", f"RELEASE {roster('VIC')[0]}")[0], "YES", "VIC")
    assert made(unopened) == [("VIC", CY)]
    assert "stands" in words(unopened.write("VIC", f"CANCEL {roster('VIC')[0]}")[0])


def test_a_pick_traded_on_the_clock_moves_at_once_and_cannot_be_struck_once_used(drafting):
    [question] = drafting.write("VIC", "TRADE PICK 1 FOR SEA: PICK 2, PICK 1 2031")
    [offer] = to(owner("SEA"), drafting.answer(question, "YES", "VIC"))
    assert any("on the clock" in mail["Subject"] for mail in to(owner("SEA"), drafting.answer(offer, "YES", "SEA")))
    drafting.write("SEA", f"PICK {CY}")
    assert made(drafting) == [("SEA", CY)] and drafting.show("picks")[-1]["team"] == "VIC"
    assert {"season": "2031-32", "round": 1, "origin": "SEA", "team": "VIC"} in drafting.show("traded_picks")
    trade = next(move for move in drafting.show("claims") if move["status"] == "pending")
    with pytest.raises(Refusal, match=f"takes {CY}"):
        drafting.do(f"UNDO {trade['id']}")
    assert "Victoria trades Victoria's round 1 pick in the 2030-31 draft to Seattle" in drafting.publish(1)


@pytest.mark.parametrize(
    "pick", ["PICK 2", "pick 2 2031-32", "PICK 2 2031/2032 VIC", "a PICK #2 next season (Victoria)"]
)
def test_in_mid_season_a_pick_is_of_the_next_draft(league, pick):
    league.do(f"TRADE {roster('SEA')[0]} FOR VIC: {pick}")
    assert league.show("traded_picks") == [{"season": "2031-32", "round": 2, "origin": "VIC", "team": "SEA"}]


@pytest.mark.parametrize(
    ("pick", "why"),
    [
        ("PICK 2", "SEA holds it"),
        ("PICK 1 2019", "2031-32 or 2032-33"),
        ("PICK 0", "no round 0"),
        ("PICK 1, PICK 1", "twice"),
    ],
)
def test_a_pick_that_is_not_there_to_give_is_refused(league, pick, why):
    league.do("TRADE VIC: PICK 2 to SEA")
    with pytest.raises(Refusal, match=why):
        league.do(f"TRADE {roster('POR')[0]} FOR VIC: {pick}")


def test_other_words_for_a_pick_stay_free_text_and_the_answer_says_so(league):
    assert "as free text" in league.do(f"TRADE {roster('SEA')[0]} FOR VIC: a 2nd-round pick")
    assert league.show("traded_picks") == []


def test_an_owner_who_takes_over_during_the_draft_is_told_of_it(drafting):
    drafting.do("OWNER VIC new@owners.example")
    welcome, turn = to("new@owners.example", drafting.new_mail())
    assert "The entry draft is open" in words(welcome) and "You are on the clock" in words(turn)
    assert "You are on the clock" in words(drafting.answer(welcome, "PICK", "new@owners.example")[0])
