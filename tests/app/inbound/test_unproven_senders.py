"""Mail that may not be from whom it says."""

import pytest

from bot.app.inbound import storing
from bot.demo.owners import COMMISSIONER, letter, reply, zipped
from bot.errors import Refusal
from tests.support.league import LIST, owner, recipients, result, roster, words

FREE = roster("FA")[0]
FORGED = b"Authentication-Results: mx.league.example; spf=fail; dmarc=fail header.from=owners.example\r\n"


def from_spam(league, mail):
    league.new_mail()
    with league.working() as app:
        storing.store_files(app, [(mail.as_bytes(), 0)], "send")
        app.db.run("UPDATE mail SET in_spam = 1 WHERE NOT done")
    return league.new_mail()


def test_a_forged_mail_is_held_until_its_owner_says_that_it_is_his(league):
    (question,) = league.send(FORGED + result(text=f"SIGN {FREE}").as_bytes())
    assert recipients(question) == {owner("SEA")}
    assert (league.scores(), league.show("claims"), len(league.held())) == ({}, [], 1)
    league.send(FORGED + reply(question, owner("SEA"), "Yes, that was me.").as_bytes())
    assert (league.scores(), len(league.show("claims")), league.held()) == ({"1": (1, 4)}, 1, [])


def test_his_no_leaves_it_held_and_reaches_the_commissioner(league):
    league.answer(league.send(FORGED + result().as_bytes())[0], "No, that wasn't me", "SEA")
    assert league.scores() == {}
    assert "answered no" in words(league.digest())


def test_the_commissioner_can_accept_a_forged_mail(league):
    league.send(FORGED + result().as_bytes())
    league.do(f"ACCEPT {league.held()[0]['id']}")
    assert league.scores() == {"1": (1, 4)}


def test_nobody_can_vouch_unasked(league):
    league.send(FORGED + result().as_bytes())
    league.write("SEA", "VOUCH 1")
    with pytest.raises(Refusal):
        league.do("VOUCH 1")
    assert league.scores() == {}


def test_list_mail_may_fail_the_check(league):
    mail = result()
    mail.replace_header("To", LIST)
    league.send(FORGED + mail.as_bytes())
    assert league.scores() == {"1": (1, 4)}


def test_from_spam_a_result_counts_and_a_claim_beside_it_needs_a_yes(league):
    question = from_spam(league, result(text=f"Please sign {FREE}."))[-1]
    assert (league.scores(), league.show("claims")) == ({"1": (1, 4)}, [])
    (receipt, *_) = [mail for mail in from_spam(league, reply(question, owner("SEA"), "yep")) if FREE in words(mail)]
    assert "claim" in words(receipt) and league.held() == []


def test_from_spam_a_result_alone_asks_nothing(league):
    assert len(from_spam(league, result())) == 1


def test_from_spam_a_manager_needs_a_yes(league):
    from_spam(league, letter(owner("VIC"), "My manager", files={"cm.zip": zipped("V")}))
    assert league.show("managers") == []


def test_a_result_from_an_unknown_address_is_put_to_the_host_and_never_to_the_sender(league):
    (question,) = league.send(result(sender="sea@work.example"))
    assert recipients(question) == {owner("SEA")}
    assert "sea@work.example" in words(question)
    league.answer(question, "That's mine", "SEA")
    assert league.scores() == {"1": (1, 4)}


def test_gmails_other_spellings_are_the_address_on_file(league):
    league.load("teams", "team,city,nickname,email\nSEA,Seattle,Rainiers,pat.lee@gmail.com\n")
    (answer,) = league.write("PatLee+hockey@googlemail.com", "STATUS")
    assert recipients(answer) == {"pat.lee@gmail.com"}


def test_a_spelling_that_fits_two_members_is_neither(league):
    league.load(
        "teams", "team,city,nickname,email\nSEA,Seattle,Rainiers,a+sea@gmail.com\nPOR,Portland,X,a+por@gmail.com\n"
    )
    assert all(recipients(mail) == {COMMISSIONER} for mail in league.write("a@gmail.com", f"SIGN {FREE}"))
    assert league.show("claims") == []
