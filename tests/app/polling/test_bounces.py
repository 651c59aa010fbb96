"""Mail that the provider takes, and that then comes back. The bounces are made up, in real ones' shapes."""

from datetime import timedelta

import pytest

from bot.app.polling import backoff
from bot.app.polling.round import Round
from bot.app.services import clocks
from bot.demo.owners import BOT, COMMISSIONER, tap, zipped
from bot.mail.parts import Attachment
from bot.store import inbox
from tests.app.polling.test_sending import SEA, VIC, only_for, queue, subjects
from tests.support.league import words

LIMIT = "5.4.5", "550 Daily user sending quota exceeded"
NO_USER = "5.1.1", "550 The account that you tried to reach does not exist"
HEAD = f"From: Mail Delivery <mailer-daemon@provider.example>\nTo: {BOT}\n"


def report(mail, address, status, said, action="failed"):
    parts = [
        "Content-Type: text/plain\n\nYour message is returned to its sender.",
        "Content-Type: message/delivery-status\n\nReporting-MTA: dns; provider.example\n\n"
        f"Final-Recipient: rfc822; {address}\nAction: {action}\nStatus: {status}\nDiagnostic-Code: smtp;\n {said}",
        f"Content-Type: text/rfc822-headers\n\nSubject: {mail['Subject']}\nMessage-ID: {mail['Message-ID']}",
    ]
    report.count = getattr(report, "count", 0) + 1
    head = f"{HEAD}Message-ID: <{report.count}@provider.example>\nContent-Type: multipart/report; boundary=edge\n"
    return ("\n\n--edge\n".join([head, *parts]) + "\n--edge--\n").replace("\n", "\r\n").encode()


def prose(mail, text, subject="failure notice"):
    copy = f"Return-Path: <{BOT}>\nTo: {mail['To']}\nSubject: {mail['Subject']}\nMessage-ID: {mail['Message-ID']}\n"
    return f"{HEAD}Subject: {subject}\n\n{text}\n\n--- Below this line is a copy of the message.\n\n{copy}".encode()


@pytest.fixture
def sent(league, smtp):
    queue(league, "A", to=[SEA, VIC])
    league.poll()
    return smtp.taken.pop()[1]


def digest(smtp):
    return words(smtp.mail_for(COMMISSIONER)[-1])


@pytest.mark.parametrize("why", [LIMIT, ("5.7.1", "550 Message rejected by the outgoing filter")])
def test_the_accounts_trouble_is_retried_three_times_and_then_left_to_resend(league, imap, smtp, sent, why):
    for _ in range(5):
        imap.add(report(sent, SEA, *why), report(sent, SEA, *why))
        league.poll()
    assert (subjects(smtp), subjects(smtp, VIC)) == (["A"] * 3, [])
    assert why[1] in digest(smtp) and "sent again by itself" in digest(smtp) and "OWNER" not in digest(smtp)
    league.wait(days=1)
    league.poll()
    league.answer(smtp.mail_for(COMMISSIONER)[-1], "RESEND")
    league.poll()
    assert subjects(smtp) == ["A"] * 4


def test_run_gives_the_account_time_to_recover(league, imap, smtp, sent):
    imap.add(report(sent, SEA, *LIMIT))
    for minutes, expected in ((0, []), (50, []), (15, ["A"])):
        league.wait(minutes=minutes)
        with league.app() as app:
            Round(app, backoff=backoff.Backoff(first_pause=150)).run()
        assert subjects(smtp) == expected


@pytest.mark.parametrize(
    "bounce",
    [
        lambda mail: report(mail, SEA, *NO_USER),
        lambda mail: report(mail, SEA, "5.2.2", "552 The recipient's inbox is over quota"),
        lambda mail: report(mail, SEA, *NO_USER).replace(mail["Message-ID"].encode(), b"<other@provider.example>"),
        lambda mail: prose(mail, f"<{SEA}>:\nRemote host said: 550 No such user here"),
    ],
    ids=["no user", "full", "Message-ID replaced", "prose"],
)
def test_a_bad_address_is_named_and_not_retried(league, imap, smtp, sent, bounce):
    imap.add(bounce(sent))
    league.poll()
    assert f'"[NSHL] A" did not reach {SEA}: 5' in digest(smtp) and "OWNER SEA" in digest(smtp)
    assert VIC not in digest(smtp) and subjects(smtp) == []
    assert 'again: "[NSHL] A" to new@owners.example.' in league.do("OWNER SEA new@owners.example\nRESEND")
    league.poll()
    assert "A" in subjects(smtp, "new@owners.example") and subjects(smtp) + subjects(smtp, VIC) == []


def test_resend_says_that_mail_for_a_team_with_no_owner_goes_nowhere(league, imap, sent):
    imap.add(report(sent, SEA, *NO_USER))
    league.poll()
    assert f"Nothing was queued: that mail was for {SEA}" in league.do("OWNER SEA NONE\nRESEND")


def test_a_bounce_that_blames_nobody_holds_for_every_recipient(league, imap, smtp, sent):
    imap.add(prose(sent, "You have reached a limit for sending mail. Your message was not sent."))
    league.poll()
    assert subjects(smtp) == subjects(smtp, VIC) == ["A"]


def test_a_bounce_that_is_past_a_limit_is_still_read(league, imap, smtp, sent):
    imap.add(report(sent, SEA, *LIMIT) + b"\r\n" * 400_000)
    league.poll()
    assert subjects(smtp) == ["A"]


def test_a_delay_is_no_failure(league, imap, smtp, sent):
    imap.add(report(sent, SEA, "4.4.1", "No answer", "delayed"), prose(sent, SEA, "Warning: message delayed 24 hours"))
    league.poll()
    assert smtp.taken == []


def test_a_mail_that_bounces_for_its_size_goes_again_without_its_files(league, imap, smtp):
    queue(league, "A", files=[Attachment("games.zip", zipped("G1.EXP"))])
    league.poll()
    imap.add(report(smtp.taken.pop()[1], SEA, "5.3.4", "552 Message too large"))
    league.poll()
    assert "Not attached after all" in words(smtp.mail_for(SEA)[0])


@pytest.mark.parametrize("why", [LIMIT, NO_USER])
def test_a_digest_that_bounces_has_not_been_delivered(league, imap, smtp, why):
    with league.working() as app:
        inbox.add_notice(app.db, "Something happened.")
    league.poll()
    imap.add(report(smtp.taken.pop()[1], COMMISSIONER, *why))
    for _ in range(3):
        league.poll()
        league.wait(days=1)
    told = " ".join(map(words, smtp.mail_for(COMMISSIONER)))
    assert told.count("Something happened.") == told.count("Bounced:") == 1


@pytest.mark.parametrize(("how", "queued"), [("reply", "Old"), ("button", "Old"), ("terminal", "New")])
def test_resend_queues_only_what_one_digest_named(league, smtp, how, queued):
    smtp.answers["RCPT"] = only_for(SEA, "550 5.1.1 No such user")
    for subject in ("Older", "Old", "New"):
        queue(league, subject)
        league.poll()
        league.poll()
        league.wait(days=1)
    queue(league, "Unseen")
    league.wait(days=-1)
    league.poll()
    smtp.answers.clear()
    second = smtp.mail_for(COMMISSIONER)[1]
    if how == "terminal":
        assert league.do("RESEND") == f'Queued 1 mail again: "[NSHL] New" to {SEA}.'
    else:
        league.answer(second, "RESEND") if how == "reply" else league.send(tap(second, COMMISSIONER, "RESEND"))
    league.poll()
    assert subjects(smtp) == [queued]


def test_run_backs_off_from_a_refused_mailbox_login_and_poll_does_not(league, imap, monkeypatch):
    imap.answers["LOGIN"] = "{tag} NO [AUTHENTICATIONFAILED] Invalid credentials"
    pauses, logins = backoff.Backoff(first_pause=150), []
    for minute in range(20):
        monkeypatch.setattr(backoff, "monotonic", lambda minute=minute: minute * 60)
        with league.app() as app:
            assert "refused the login" in Round(app, backoff=pauses).run().faults[0]
        logins += [minute] * (len(imap.connections) - len(logins))
    assert logins == [0, 3, 8, 18]
    imap.answers.clear()
    assert league.poll().faults == []


def test_an_undone_mail_that_bounces_is_not_sent_again(league, imap, smtp):
    league.do("TELL SEA Play it again.")
    league.poll()
    (told,) = [mail for mail in smtp.mail_for(SEA) if "Play it again" in mail["Subject"]]
    league.do("UNDO")
    imap.add(report(told, SEA, *LIMIT))
    league.poll()
    assert [mail["Message-ID"] for mail in smtp.mail_for(SEA)].count(told["Message-ID"]) == 1


def test_a_time_limit_does_not_run_while_its_mail_bounces(league, imap, smtp):
    with league.working() as app:
        clocks.start(app, "turn", [SEA])
    queue(league, "A", to=[SEA])
    for _ in range(6):
        league.poll()
        imap.add(report(smtp.mail_for(SEA)[-1], SEA, *LIMIT))
        league.wait(days=1)
    league.poll()
    with league.app() as app:
        assert not clocks.has_run_for(app, "turn", timedelta(hours=12))
