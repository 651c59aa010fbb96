import pytest

from bot.demo.owners import reply, zipped
from tests.support.league import (
    LIST,
    boxscore,
    owner,
    result,
    roster,
)

FREE, STAR = roster("FA")[0], roster("SEA")[0]


def test_a_person_on_holiday_is_no_robot(league):
    away = "I'm on vacation next week."
    ruling = league.write("SEA", f"{away}\n\n{boxscore()}", "Re: games", to=LIST)[0]
    league.answer(ruling, f"Dispute. He had only 12 AC.\n\n{away}", "VIC")
    league.answer(ruling, f"Sign {FREE}\n{away}", "VIC")
    league.write("VIC", "", "Away: my manager", files={"vic.zip": zipped("VIC")})
    league.send(result(2, subject="Undelivered result, second try"))
    assert set(league.outcomes()) == {"processed"} and len(league.show("inbox")) == 5


@pytest.mark.parametrize("subject", ["I am on vacation", "Thank you for your email", "[EXT] [nshl] Automatic reply: x"])
def test_an_out_of_office_reply_gets_no_answer_whatever_its_subject(league, subject):
    answer = reply(league.send(result())[0], owner("VIC"), "I am out of the office until Monday.")
    answer.replace_header("Subject", subject)
    assert league.send(answer) == []


def test_an_out_of_office_reply_gets_no_answer_even_when_it_is_past_a_limit(league):
    assert league.write("VIC", "away " * 300_000, "Automatic reply: [NSHL] Game 1") == []
    assert league.outcomes() == {"refused": 1}
