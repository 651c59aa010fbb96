"""IMAP servers that answer oddly."""

from datetime import UTC, datetime, timedelta
from email import policy

import pytest

from bot.app.setup import doctor
from bot.demo.owners import COMMISSIONER, letter, reply
from bot.demo.servers import PASSWORD
from tests.support.league import boxscore, owner, result, roster, words
from tests.support.odd_servers import HANG_UP, SILENCE, drip, literal

WITHHELD = {
    "refused": "NO Server error while fetching",
    "bad": "BAD Internal error",
    "left out": "OK done",
    "nil": b"BODY[] NIL",
    "empty": b'BODY[] ""',
    "blank": literal(b"\r\n"),
    "a number": b"BODY[] 0",
    "only flags": b"FLAGS (\\Seen)",
    "uneven": b"BODY[]",
    "unclosed": b'BODY[] "',
    "no IMAP": "<html>Proxy error</html>",
    "goodbye": "* BYE System error",
    "hang-up": HANG_UP,
    "silence": SILENCE,
    "drip": drip(b"* 2 FETCH (UID 2 BODY[] {9000}\r\n"),
    "chatter": drip(b"", b"* OK Still here\r\n"),
}


def told(smtp):
    return " ".join(words(mail) for mail in smtp.mail_for(COMMISSIONER))


def doctors_words(league):
    return " ".join(remark.text for remark in doctor.examine(league.config, lambda: league.now))


@pytest.mark.parametrize("how", WITHHELD)
def test_a_mail_that_is_withheld_stops_no_other_and_is_read_once_it_comes(league, imap, smtp, how):
    if how in ("silence", "drip", "chatter"):
        league.configure("imap", timeout=0.5)
    imap.add(*map(result, (1, 2, 3)))
    imap.bodies[2] = WITHHELD[how]
    assert "Set aside" in league.poll().faults[0]
    assert set(league.scores()) == {"1", "3"}
    imap.bodies.clear()
    assert league.configure("imap", timeout=30).poll().faults == []
    assert league.outcomes() == {"processed": 3}
    assert told(smtp) == ""


@pytest.mark.parametrize("facts", ["OK done", "NO Not now", b"FLAGS ()", b"RFC822.SIZE NIL INTERNALDATE NIL", HANG_UP])
def test_a_mail_without_a_size_or_a_date_is_read(league, imap, facts):
    imap.add(*map(result, (1, 2, 3)))
    imap.facts[2] = facts
    assert league.poll().faults == []
    assert league.outcomes() == {"processed": 3}


def test_a_mail_that_comes_cut_short_is_fetched_again(league, imap):
    raw = result().as_bytes(policy=policy.SMTP)
    imap.add(raw)
    imap.bodies[1] = literal(raw[: len(raw) // 2])
    league.poll()
    imap.bodies.clear()
    league.poll()
    assert league.outcomes() == {"processed": 1}


def test_a_size_that_is_only_an_estimate_delays_nothing(league, imap):
    imap.add(result(), letter(owner("SEA"), "STATUS"))
    imap.facts = dict.fromkeys((1, 2), b"RFC822.SIZE 90000")
    league.poll()
    assert league.outcomes() == {"processed": 2}


@pytest.mark.parametrize("facts", [b"RFC822.SIZE NIL", b"RFC822.SIZE 90000"])
def test_a_mail_past_the_limit_is_refused_whatever_size_the_server_gives(league, imap, facts):
    imap.add(result(files={"box.txt": boxscore(), "video.bin": bytes(11_500_000)}))
    imap.facts[1] = facts
    league.poll()
    assert league.outcomes() == {"refused": 1} and "too large" in league.show("inbox")[0]["reason"]


def test_a_mail_that_keeps_failing_is_named_once_and_holds_up_no_draft(league, imap, smtp):
    imap.add(result(subject="Tuesday's game"))
    imap.bodies[1] = WITHHELD["refused"]
    league.wait(days=20)
    league.poll()
    assert smtp.taken == []
    for _ in range(3):
        assert league.poll().faults == []
        league.wait(days=1)
    name = f"""{owner("SEA")} ("Tuesday's game") in INBOX"""
    assert told(smtp).count(name) == 1
    assert "Server error while fetching" in told(smtp)
    assert any("Draft" in mail["Subject"] for mail in smtp.mail_for(COMMISSIONER))
    assert name in doctors_words(league)


def test_a_mail_that_is_deleted_while_set_aside_is_reported_and_forgotten(league, imap, smtp):
    imap.add(result(1), result(2))
    imap.bodies[1] = WITHHELD["nil"]
    league.poll()
    del imap.folders["INBOX"][1]
    league.poll()
    assert "Never read: mail 1 in INBOX" in told(smtp)
    assert "Set aside" not in doctors_words(league)


def test_a_search_that_finds_nothing_at_all_does_not_pass_for_a_deletion(league, imap):
    imap.add(result())
    imap.bodies[1] = WITHHELD["nil"]
    league.poll()
    imap.answers["SEARCH"] = "{tag} OK done"
    league.poll()
    imap.bodies.clear()
    league.poll()
    assert league.scores()


def test_many_mails_that_each_cost_the_connection_neither_stall_the_rest_nor_flood_the_server(league, imap):
    imap.add(*map(result, range(1, 9)))
    imap.bodies = dict.fromkeys(range(1, 8), HANG_UP)
    league.poll()
    assert len(imap.connections) <= 6
    for _ in range(2):
        league.poll()
    assert list(league.scores()) == ["8"]
    imap.bodies.clear()
    league.poll()
    assert league.outcomes() == {"processed": 8}


@pytest.mark.parametrize(
    ("command", "answer", "said"),
    [
        ("GREET", "* BYE Too many connections", "Too many connections"),
        ("GREET", drip(b"* OK "), "too slowly"),
        ("LOGIN", "{tag} NO [UNAVAILABLE] Authentication failed, backend down", "backend down"),
        ("LOGIN", "{tag} NO Too many simultaneous connections", "Too many simultaneous"),
        ("LOGIN", "{tag} NO Something new", "Something new"),
        ("LOGIN", "* BYE Shutting down", "Shutting down"),
        ("LOGIN", f'{{tag}} BAD Cannot parse "{PASSWORD}"', "Cannot parse"),
        ("EXAMINE", "{tag} NO [INUSE] Mailbox is locked", "Mailbox is locked"),
        ("EXAMINE", "{tag} NO Index is being rebuilt", "being rebuilt"),
        ("EXAMINE", "{tag} BAD User is authenticated but not connected", "IMAP may be switched off"),
        ("EXAMINE", "* OK [UIDVALIDITY soon] x\r\n{tag} OK done", "IMAP server"),
        ("SEARCH", "{tag} NO Search is down", "Search is down"),
        ("SEARCH", "* SEARCH one two\r\n{tag} OK done", "IMAP server"),
    ],
)
def test_a_passing_fault_shows_the_servers_words_blames_nothing_and_loses_nothing(league, imap, command, answer, said):
    imap.add(result())
    imap.answers[command] = answer
    (fault,) = league.configure("imap", timeout=0.5 if callable(answer) else 30).poll().faults
    assert said in fault
    assert not [blamed for blamed in ("password", "folder", PASSWORD, "b'") if blamed in fault]
    imap.answers.clear()
    league.configure("imap", timeout=30).poll()
    assert league.scores()


def test_a_mailbox_that_is_renumbered_under_the_same_uidvalidity_is_read_again(league, imap):
    imap.add(*map(result, (1, 2, 3)))
    league.poll()
    imap.folders["INBOX"] = {}
    imap.add(result(4))
    league.poll()
    assert league.outcomes() == {"processed": 4}


@pytest.mark.parametrize(("name", "marks"), [("[Gmail]/Pourriel", "\\Junk"), ("Junk E-mail", ""), ("INBOX/spam", "")])
def test_a_result_in_spam_counts_once_even_if_it_is_then_moved_to_the_inbox(league, imap, name, marks):
    imap.marks[name], raw = marks, result().as_bytes(policy=policy.SMTP)
    imap.add(raw, folder=name)
    imap.add(result(2), folder="Archive")
    league.poll()
    assert list(league.scores()) == ["1"]
    imap.add(raw)
    league.poll()
    assert league.outcomes() == {"processed": 1}


def test_old_mail_and_strangers_mail_in_spam_are_left_alone(league, imap):
    imap.add(result(1), folder="Spam", arrived=datetime.now(UTC) - timedelta(hours=6))
    imap.add(result(2, sender="stranger@elsewhere.example"), b"From: \xff<@\r\n\r\nBuy", folder="Spam")
    assert league.poll().faults == []
    assert league.outcomes() == {}


def test_trouble_with_spam_holds_up_nothing(league, imap, smtp):
    imap.add(letter("stranger@elsewhere.example", "Buy"), folder="Spam")
    imap.bodies[1] = WITHHELD["refused"]
    assert [league.poll().faults for _ in range(3)] == [[]] * 3
    assert told(smtp) == ""
    imap.answers["LIST"] = "{tag} NO Not now"
    assert league.poll().faults == []
    assert "Spam folder cannot be read" in doctors_words(league)


def test_a_claim_from_spam_waits_for_a_yes_from_the_address_on_file(league, imap, smtp):
    imap.add(letter(owner("SEA"), "A claim", f"SIGN {roster('FA')[0]}"), folder="Spam")
    league.poll()
    assert league.show("claims") == []
    (question,) = smtp.mail_for(owner("SEA"))
    imap.add(reply(question, owner("SEA"), "YES"), folder="Spam")
    league.poll()
    assert [claim["team"] for claim in league.show("claims")] == ["SEA"]
