import pytest

from bot.demo.owners import BOT, letter, opened, reply, text_of, zipped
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
    assert league.outcomes() == {"processed": 3, "waiting": 2}


@pytest.mark.parametrize("subject", ["I am on vacation", "Thank you for your email", "[EXT] [nshl] Automatic reply: x"])
def test_an_out_of_office_reply_gets_no_answer_whatever_its_subject(league, subject):
    answer = reply(league.send(result())[0], owner("VIC"), "I am out of the office until Monday.")
    answer.replace_header("Subject", subject)
    assert league.send(answer) == []


def test_an_out_of_office_reply_gets_no_answer_even_when_it_is_past_a_limit(league):
    assert league.write("VIC", "away " * 300_000, "Automatic reply: [NSHL] Game 1") == []
    assert league.outcomes() == {"refused": 1}


def gmail_reaction(original, sender):
    mail = reply(original, sender, "👍\n\nPat reacted via Gmail")
    mail.add_alternative('{"emoji": "👍", "version": 1}', subtype="vnd.google.email-reaction+json")
    return mail


def outlook_reaction(original, sender, line="[like]   Pat Roe a réagi à votre message :"):
    mail = reply(original, sender, "")
    heading = f"From: NSHL bot <{BOT}>\nSent: Monday, October 7, 2030 9:14 PM\nTo: {sender}\nSubject: Game"
    mail.set_content(f"{line}\n{'_' * 32}\n{heading}\n\n{text_of(original)}")
    return mail


@pytest.mark.parametrize("reaction", [gmail_reaction, outlook_reaction])
def test_an_emoji_reaction_is_thanks_and_never_a_yes(league, reaction):
    ruling = league.send(result())[0]
    (question,) = league.write("SEA", f"RELEASE {STAR}")
    assert league.send(reaction(ruling, owner("VIC")), reaction(question, owner("SEA"))) == []
    assert league.outcomes()["waiting"] == 1 and league.digest() is None


def two_copies(text, **options):
    direct = letter(owner("SEA"), "Hello", text, to=f"{BOT}, {LIST}", **options)
    copy = opened(direct.as_bytes())
    copy["List-Id"] = "<nshl.groups.example>"
    return direct, copy


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("text", [f"SIGN {FREE}", "Could the league look at the travel rules next summer?"])
def test_a_mail_to_both_the_bot_and_the_list_is_answered_once(league, text, order):
    assert len(league.send(*two_copies(text)[::order])) == 1
    assert len(league.show("claims")) == text.startswith("SIGN")


def test_a_lists_headers_do_not_let_a_forged_command_act(league):
    _, copy = two_copies(f"SIGN {FREE}")
    copy["Authentication-Results"] = "mx.league.example; dmarc=fail"
    (question,) = league.send(copy)
    assert league.show("claims") == []
    league.answer(question, "YES", "SEA")
    assert len(league.show("claims")) == 1


def test_the_files_that_a_list_stripped_come_with_the_direct_copy(league):
    direct, copy = two_copies("Good game.", files={"box.txt": boxscore()})
    copy.clear_content()
    copy.set_content("Good game.")
    league.send(copy, direct)
    assert list(league.scores()) == ["1"]
