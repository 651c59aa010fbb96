from bot.demo.owners import COMMISSIONER
from tests.support.league import (
    result,
    roster,
)

FREE, STAR = roster("FA")[0], roster("SEA")[0]


def test_a_number_that_opens_a_reason_neither_disputes_nor_voids_another_game(league):
    ruling = league.send(result(1), result(3))[0]
    notice = league.answer(ruling, "DISPUTE 3 of my last 4 injuries were to him", "SEA")[0]
    league.answer(notice, "VOID 3 ineligible skaters were dressed")
    assert [(r["game"], r["status"]) for r in league.show("rulings")] == [("1", "disputed"), ("3", "standing")]


def test_the_commissioners_dispute_needs_a_token_unless_it_answers_that_ruling(league):
    ruling = league.send(result(1), result(2))[0]
    question = league.write(COMMISSIONER, "DISPUTE 2 forged?", "Re: [NSHL] Game 2")[0]
    league.answer(ruling, "DISPUTE looks wrong")
    assert [r["status"] for r in league.show("rulings")] == ["disputed", "standing"]
    league.answer(question, "Yes, that's right")
    assert league.ruling(2)["status"] == "disputed"


def test_commands_in_any_case_above_publish_are_not_passed_over(league):
    league.write("SEA", f"SIGN {FREE}")
    league.answer(league.mailed_draft(), "Good work\nUndo move 1\nPublish")
    assert league.player(FREE)["team"] == "FA" and "newsletter 3" in league.draft()
