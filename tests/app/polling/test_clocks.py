"""Time limits and queued mail, when mail is slow, the clock is wrong or an owner leaves."""

from bot.demo.owners import letter, zipped
from tests.support.league import owner, playoff_result, result, roster, words

SEA, POR = roster("SEA")[0], roster("POR")[0]
PAT = "pat@owners.example"


def rounds(league, *days):
    for each in days:
        league.wait(days=each)
        league.poll()


def refuse(smtp):
    smtp.answers["DOT"] = "421 4.7.0 Try again later"


def offer(league):
    (question,) = league.write("SEA", f"TRADE {SEA} FOR {POR}")
    return next(mail for mail in league.answer(question, "YES", "SEA") if "offers you" in mail["Subject"])


def test_a_roll_waits_its_whole_time_from_when_the_owners_were_reached(league, smtp):
    league.publish(2, 3, 4)
    league.do("SERIES SEA POR")
    league.send(playoff_result("SEA-POR-1", "SEA"))
    refuse(smtp)
    rounds(league, 2, 2)
    smtp.answers.clear()
    rounds(league, 1, 0.9)
    assert league.ruling("SEA-POR-1")["status"] == "pending"
    rounds(league, 0.2)
    assert league.ruling("SEA-POR-1")["status"] == "standing"


def test_an_offer_and_its_token_last_from_delivery(league, smtp):
    asked = offer(league)
    refuse(smtp)
    rounds(league, 10, 10)
    smtp.answers.clear()
    rounds(league, 1, 13)
    assert "Both owners have agreed" in words(league.answer(asked, "YES", "POR")[-1])


def test_both_owners_are_told_once_when_an_offer_lapses(league, smtp):
    offer(league)
    rounds(league, 0, 13, 2, 1)
    told = [mail["To"] for mail in league.new_mail() if "had no answer in 14 days" in words(mail)]
    assert told == [owner("POR"), owner("SEA")] and league.show("claims")[0]["status"] == "cancelled"


def test_one_round_with_a_wrong_year_ends_nothing(league, smtp):
    asked = offer(league)
    rounds(league, 0, 365, -365)
    assert league.new_mail() == []
    assert "Both owners have agreed" in words(league.answer(asked, "YES", "POR")[-1])


def test_no_reminder_goes_out_after_the_deadline(league, smtp):
    refuse(smtp)
    rounds(league, 10)
    assert any("Reminder" in mail["Subject"] for mail in league.new_mail())
    smtp.answers.clear()
    rounds(league, 3)
    assert smtp.taken and not any("Reminder" in mail["Subject"] for _, mail in smtp.taken)


def test_queued_mail_goes_to_the_new_owner_unless_it_is_personal(league, smtp):
    league.send(letter(owner("VIC"), "Manager", files={"cm.zip": zipped("VIC.MGR")}), result(1))
    league.write("SEA", "LOCK quack4471")
    league.do(f"OWNER SEA {PAT}")
    league.poll()
    assert not any(owner("SEA") in addresses for addresses, _ in smtp.taken)
    subjects = " ".join(mail["Subject"] for addresses, mail in smtp.taken if PAT in addresses)
    assert "Game 1:" in subjects and "computer manager" in subjects and "Re:" not in subjects
