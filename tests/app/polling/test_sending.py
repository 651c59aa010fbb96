"""SMTP servers that refuse, stall and hang up."""

import time

import pytest

from bot.app import outgoing
from bot.app.polling import backoff
from bot.app.polling.round import Round
from bot.demo.owners import COMMISSIONER, letter, zipped
from bot.demo.servers import PASSWORD, free_port
from bot.mail import connection
from bot.mail.parts import Attachment
from bot.store import inbox
from tests.support.league import LIST, owner, result, words
from tests.support.odd_servers import HANG_UP, SILENCE, drip, then_hang_up

SEA, VIC = owner("SEA"), owner("VIC")
QUOTA = "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException"
BLOCKED = "552 5.7.0 This message was blocked because its content presents a potential security issue"


def queue(league, *subjects, to=(SEA,), **options):
    with league.working() as app:
        for subject in subjects:
            outgoing.send(app, to, subject, f"{subject} opens it.\n\n.\nThe rest.", **options)


def subjects(smtp, address=SEA):
    return [mail["Subject"].removeprefix("[NSHL] ") for mail in smtp.mail_for(address)]


def only_for(marker, answer):
    return lambda sent: answer if marker in sent else None


def uploads(smtp, marker):
    return sum(marker in raw for raw in smtp.uploads)


@pytest.mark.parametrize(
    ("step", "answer"),
    [
        ("GREET", "554 No service for you"),
        ("EHLO", "451 Come back later"),
        ("AUTH", "454 4.7.0 Temporary authentication failure"),
        ("MAIL", "550 5.7.1 Sender blocked"),
        ("RCPT", "554 5.7.1 Relay access denied"),
        ("RCPT", "421 4.7.0 Try again later"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded"),
        ("DOT", QUOTA),
        ("DOT", "550 Request failed; Mailbox unavailable"),
        ("DOT", "421 4.7.0 Try again later"),
        ("DOT", "554 Nein"),
        ("DOT", "554 5.7.1 Content rejected"),
        ("DOT", "451 Local error"),
    ],
)
def test_while_the_account_is_refused_the_server_is_left_alone_and_all_mail_waits_in_order(league, smtp, step, answer):
    queue(league, *"ABCDEFGH")
    smtp.answers[step] = answer
    for polls in (1, 2, 3):
        done = league.poll()
        assert done.unsent == 8
        assert answer in done.faults[0]
        assert "password" not in done.faults[0]
        assert len(smtp.connections) <= 2 * polls
        assert len(smtp.uploads) <= 3 * polls
    smtp.answers.clear()
    assert league.poll().faults == []
    assert subjects(smtp) == list("ABCDEFGH")


def test_poll_exits_1_when_the_account_is_refused(league, smtp):
    queue(league, "A")
    smtp.answers["DOT"] = QUOTA
    assert "SubmissionQuota" in league.cli("poll", status=1).stderr


def test_a_stop_in_the_middle_costs_one_more_login_at_most(league, smtp):
    queue(league, *"ABCDEFGH")
    smtp.answers["DOT"] = lambda raw: "421 4.7.0 Try again later" if len(smtp.taken) == 3 else None
    assert league.poll().unsent == 5
    assert len(smtp.connections) == 2


@pytest.mark.parametrize("answer", ["421 Enough", "452 Too many messages in this session", HANG_UP])
def test_a_server_that_takes_two_mails_on_a_connection_gets_them_all(league, smtp, answer):
    queue(league, *"ABCDE")
    smtp.answers["MAIL"] = lambda line: answer if len(smtp.taken) == 2 * len(smtp.connections) else None
    assert league.poll().faults == []
    assert subjects(smtp) == list("ABCDE")


@pytest.mark.parametrize("answer", ["554 Nein", "554 5.6.0 Malformed", "554 5.7.1 Looks like spam"])
def test_a_mail_that_alone_is_refused_for_good_is_tried_once_and_reported(league, smtp, answer):
    queue(league, "A", "Odd", "C")
    smtp.answers["DOT"] = only_for(b"Odd opens", answer)
    assert league.poll().faults + league.poll().faults == []
    assert subjects(smtp) == ["A", "C"]
    assert uploads(smtp, b"Odd opens") == 1
    assert f'refused "[NSHL] Odd" for {SEA}: {answer}' in words(smtp.mail_for(COMMISSIONER)[0])


@pytest.mark.parametrize("answer", ["451 Local error", "421 Closing", QUOTA, "554 Nein", HANG_UP])
def test_mails_at_the_head_that_are_always_refused_stop_no_others(league, smtp, answer):
    queue(league, "Odd", "Odd", "Odd", "A", "B")
    smtp.answers["DOT"] = only_for(b"Odd opens", answer)
    for _ in range(6):
        league.poll()
    assert sorted(subjects(smtp)) == ["A", "B"]


@pytest.mark.parametrize(
    "answer", [BLOCKED, "552 5.3.4 Message too big", "554 5.7.1 Rejected by policy", then_hang_up("552 Too large")]
)
def test_a_mail_whose_attachment_is_refused_goes_without_it_and_says_how_to_get_it(league, smtp, answer):
    files = [Attachment("games.zip", zipped("G1.EXP"))]
    queue(league, "Draft", to=[COMMISSIONER], files=files, if_refused="Ask for fewer games.")
    smtp.answers["DOT"] = only_for(b"application/zip", answer)
    assert league.poll().faults + league.poll().faults == []
    (mail,) = smtp.mail_for(COMMISSIONER)
    assert words(mail).startswith('Draft opens it. Not attached after all: "games.zip", which could not be sent.')
    assert "Ask for fewer games. . The rest." in words(mail)
    assert uploads(smtp, b"application/zip") == 1
    whole = league.new_mail()[-1]
    assert whole["Message-ID"] == mail["Message-ID"]
    assert [file.get_filename() for file in whole.iter_attachments()] == ["games.zip"]


def test_a_blocked_attachment_is_not_uploaded_again_while_the_plain_mail_is_deferred(league, smtp):
    queue(league, "A", files=[Attachment("games.zip", zipped("G1.EXP"))])
    smtp.answers["DOT"] = lambda raw: BLOCKED if b"application/zip" in raw else "451 Later"
    league.poll()
    smtp.answers.clear()
    league.poll()
    assert uploads(smtp, b"application/zip") == 1
    assert subjects(smtp) == ["A"]


def test_a_mail_past_the_size_that_the_server_names_is_never_uploaded(league, smtp):
    queue(league, "A", files=[Attachment("games.zip", b"PK" + bytes(50_000))])
    smtp.answers["EHLO"] = "250-odd\r\n250-SIZE 20000\r\n250 AUTH PLAIN"
    smtp.answers["MAIL"] = lambda line: "552 5.3.4 No" if int(line.partition("SIZE=")[2]) > 20_000 else None
    league.poll()
    assert len(smtp.uploads) == len(subjects(smtp)) == 1


def test_the_commissioner_hears_of_a_manager_that_did_not_reach_the_owners(league, smtp):
    league.send(letter(SEA, "My computer manager", "Here.", {"manager.zip": zipped("SEA.CM")}))
    smtp.answers["DOT"] = only_for(b"application/zip", BLOCKED)
    league.poll()
    assert f"without its files, which the mail server refused: {BLOCKED}" in words(league.digest())


def test_one_bad_address_does_not_keep_a_mail_with_a_blocked_attachment_from_the_others(league, smtp):
    queue(league, "A", to=[SEA, VIC], files=[Attachment("games.zip", zipped("G1.EXP"))])
    smtp.answers = {"RCPT": only_for(VIC, "550 5.1.1 No such user"), "DOT": only_for(b"application/zip", BLOCKED)}
    league.poll()
    assert subjects(smtp) == ["A"]


def test_a_mailbox_that_is_said_to_be_closed_for_everybody_is_the_bots_own(league, smtp):
    for team in ("SEA", "VIC", "POR", "SPO"):
        queue(league, team, to=[owner(team)])
    smtp.answers["RCPT"] = "550 5.2.1 Mailbox disabled"
    assert league.poll().unsent == 4


def test_many_mails_to_one_closed_mailbox_hold_up_no_other(league, smtp):
    queue(league, *"ABCD")
    queue(league, "E", to=[VIC])
    smtp.answers["RCPT"] = only_for(SEA, "550 5.2.1 Mailbox disabled")
    done = league.poll()
    assert (done.faults, done.unsent, subjects(smtp, VIC)) == ([], 0, ["E"])


@pytest.mark.parametrize("answer", [HANG_UP, "451 Timed out"])
def test_a_mail_that_keeps_failing_only_with_its_files_goes_without_them(league, smtp, answer):
    queue(league, "A", files=[Attachment("games.zip", zipped("G1.EXP"))])
    smtp.answers["DOT"] = only_for(b"application/zip", answer)
    for _ in range(3):
        league.poll()
    assert subjects(smtp) == ["A"]


def test_a_slow_answer_to_the_final_dot_is_waited_for(league, smtp):
    queue(league, "A")
    smtp.answers["DOT"] = lambda raw: time.sleep(1.5)
    assert league.configure("smtp", timeout=0.5).poll().unsent == 0
    assert subjects(smtp) == ["A"]
    assert league.digest() is None


@pytest.mark.parametrize(("answer", "copies"), [(SILENCE, 1), (drip(b""), 1), (HANG_UP, 3)])
def test_a_mail_that_is_never_answered_for_is_not_sent_for_ever(league, smtp, monkeypatch, answer, copies):
    monkeypatch.setattr(connection, "TIMEOUTS_AFTER_AN_UPLOAD", 0.03)
    queue(league, "Odd", "A")
    smtp.answers["DOT"] = only_for(b"Odd opens", answer)
    for _ in range(5):
        league.poll()
    assert uploads(smtp, b"Odd opens") == copies
    assert f"has probably reached {SEA}" in words(smtp.mail_for(COMMISSIONER)[0])
    smtp.answers.clear()
    league.do("RESEND")
    league.poll()
    assert subjects(smtp) == ["A", "Odd"]


def test_a_mail_that_is_never_answered_for_is_sent_once_even_on_a_used_connection(league, smtp, monkeypatch):
    monkeypatch.setattr(connection, "TIMEOUTS_AFTER_AN_UPLOAD", 0.03)
    queue(league, "A", "Odd")
    smtp.answers["DOT"] = only_for(b"Odd opens", SILENCE)
    league.poll()
    assert uploads(smtp, b"Odd opens") == 1


def test_a_server_that_drips_is_given_up_on(league, smtp):
    queue(league, "A")
    smtp.answers["GREET"] = drip(b"", b"220-Wait\r\n")
    assert "too slowly" in league.configure("smtp", timeout=0.3).poll().faults[0]


def test_a_refused_login_is_known_even_if_the_server_then_hangs_up(league, smtp):
    queue(league, "A")
    smtp.answers["AUTH"] = then_hang_up(f"535 5.7.8 Wrong: {PASSWORD}")
    (fault,) = league.poll().faults
    assert "Check username and password" in fault
    assert PASSWORD not in fault


def test_sending_that_microsoft_has_switched_off_does_not_blame_the_password(league, smtp):
    queue(league, "A")
    smtp.answers["AUTH"] = "535 5.7.139 Authentication unsuccessful, SmtpClientAuthentication is disabled"
    (fault,) = league.poll().faults
    assert "SMTP may be switched off" in fault
    assert "password" not in fault


def test_recipients_past_the_servers_limit_go_in_another_copy(league, smtp):
    queue(league, "A", to=[SEA, VIC, COMMISSIONER])
    smtp.answers["RCPT"] = lambda line: "452 4.5.3 Too many recipients" if smtp.heard[-2].startswith("RCPT") else None
    assert league.poll().unsent == 0
    assert sorted(recipients for recipients, _ in smtp.taken) == sorted([[SEA], [VIC], [COMMISSIONER]])


def test_an_unknown_user_who_is_named_only_after_the_upload_costs_the_others_nothing(league, smtp):
    queue(league, "A", to=[SEA, VIC])
    smtp.answers["DOT"] = lambda raw: "550 5.1.1 Unknown user" if VIC in smtp.heard[-2] else None
    assert league.poll().unsent == 0
    assert (subjects(smtp), subjects(smtp, VIC)) == (["A"], [])


@pytest.mark.parametrize(("step", "answer"), [("RCPT", "550 5.1.1 No such user"), ("DOT", QUOTA)])
def test_a_notice_is_told_until_a_digest_is_delivered_and_then_no_more(league, smtp, step, answer):
    with league.working() as app:
        inbox.add_notice(app.db, "Something happened.")
    smtp.answers[step] = answer
    for day in range(4):
        league.poll()
        league.wait(days=1)
        if day == 1:
            smtp.answers.clear()
    assert ["Something happened." in words(mail) for mail in smtp.mail_for(COMMISSIONER)] == [True]


def test_a_clock_that_was_once_ahead_does_not_use_up_the_daily_limit(league, smtp):
    league.configure("smtp", daily_limit=2).wait(days=5)
    queue(league, "A", "B")
    league.poll()
    league.wait(days=-4)
    queue(league, "C", "D", "E")
    league.poll()
    assert subjects(smtp) == list("ABCD")


def test_a_mail_to_more_people_than_a_day_allows_goes_over_two_days(league, smtp):
    league.configure("smtp", daily_limit=2)
    queue(league, "A", to=[SEA, VIC, COMMISSIONER])
    league.poll()
    league.wait(days=1)
    assert league.poll().unsent == 0
    assert [len(recipients) for recipients, _ in smtp.taken] == [2, 1]


def rounds_with_a_login(league, smtp, monkeypatch, minutes):
    """The minutes at which `run`, with a round every minute, logs in."""
    pauses, logins = backoff.Backoff(first_pause=150), []
    for minute in range(minutes):
        monkeypatch.setattr(backoff, "monotonic", lambda minute=minute: minute * 60)
        before = len(smtp.connections)
        with league.app() as app:
            Round(app, backoff=pauses).run()
        if len(smtp.connections) > before:
            logins.append(minute)
    return logins


@pytest.mark.parametrize(("step", "answer"), [("DOT", QUOTA), ("AUTH", "535 No"), ("RCPT", "450 Mailbox busy")])
def test_run_waits_longer_after_each_refusal(league, smtp, monkeypatch, step, answer):
    queue(league, "A", "B")
    smtp.answers[step] = answer
    assert rounds_with_a_login(league, smtp, monkeypatch, 20) == [0, 3, 8, 18]


def test_being_offline_earns_no_pause(league, smtp):
    queue(league, "A")
    pauses = backoff.Backoff(first_pause=150)
    with league.configure("smtp", port=free_port()).app() as app:
        assert [len(Round(app, backoff=pauses).run().faults) for _ in range(2)] == [1, 1]


@pytest.mark.parametrize(
    ("host", "name"),
    [("Rink.League.example", "rink.league.example"), ("Bobs-Mac.local", "[127.0.0.1]"), ("BÜRO_PC", "[127.0.0.1]")],
)
def test_ehlo_gives_the_computers_full_name_or_else_its_address(league, smtp, monkeypatch, host, name):
    monkeypatch.setattr("socket.gethostname", lambda: host)
    queue(league, "A")
    smtp.heard.clear()
    league.poll()
    assert smtp.heard[0].split() == ["ehlo", name]


def test_only_the_newsletter_for_the_list_is_not_marked_as_automatic(league, smtp):
    league.configure(post_to_list=True).send(result())
    league.publish(2)
    league.poll()
    assert [recipients for recipients, mail in smtp.taken if "Auto-Submitted" not in mail] == [[LIST]]


def test_a_draft_whose_exports_are_blocked_says_how_to_get_them_and_can_be_published(league, smtp):
    league.send(result())
    league.do("DRAFT")
    smtp.answers["DOT"] = only_for(b"application/zip", BLOCKED)
    league.poll()
    (draft,) = smtp.mail_for(COMMISSIONER)
    assert "nshl-bot exports DIR --new" in words(draft)
    league.answer(draft, "PUBLISH")
    assert league.ruling()["published"] == 2


def test_a_server_that_knows_only_helo_takes_the_mail(league, smtp):
    smtp.answers["EHLO"] = "500 Unknown command"
    league.sections["smtp"] = {key: league.sections["smtp"][key] for key in ("host", "port", "security")}
    league.configure().send(result())
    assert league.poll().unsent == 0 and any(line.startswith("helo") for line in smtp.heard)


def test_a_server_that_offers_only_cram_md5_is_logged_in_to(league, smtp):
    """The example is RFC 2195's."""
    smtp.answers["EHLO"] = "250-odd\r\n250 AUTH CRAM-MD5"
    smtp.answers["AUTH"] = "334 PDE4OTYuNjk3MTcwOTUyQHBvc3RvZmZpY2UucmVzdG9uLm1jaS5uZXQ+"
    league.configure("smtp", username="tim", password="tanstaaftanstaaf").send(result())
    league.poll()
    assert "dGltIGI5MTNhNjAyYzdlZGE3YTQ5NWI0ZTZlNzMzNGQzODkw" in smtp.heard
