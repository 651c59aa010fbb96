"""Real servers, and the faults on a mail's way."""

import select
import socket
import sqlite3
import subprocess
import sys
import time
from datetime import datetime
from email import message_from_bytes
from threading import Thread

import pytest
from imapclient import IMAPClient

from bot.app.polling.round import Round
from bot.demo.owners import COMMISSIONER, letter
from bot.demo.servers import HOST, PASSWORD, USERNAME, PostOffice, deliver, free_port
from bot.mail import download
from tests.support import servers
from tests.support.league import fixtures, owner, result, roster, words

BOTH = [owner("SEA"), owner("VIC")]


def logged_in(port):
    client = IMAPClient(HOST, port, ssl=False, timeout=30)
    client.login(USERNAME, PASSWORD)
    return client


def deliveries(office):
    return [(message_from_bytes(e.content)["Message-ID"], address) for e in office.envelopes for address in e.rcpt_tos]


@pytest.fixture
def fetches(monkeypatch):
    """What the bot asks the server to send."""
    asked, fetch = [], IMAPClient.fetch
    monkeypatch.setattr(IMAPClient, "fetch", lambda self, uids, what: asked.extend(what) or fetch(self, uids, what))
    return asked


def test_a_poll_answers_both_owners_once_and_leaves_the_mailbox_as_it_was(league, live, fetches):
    live.deliver(result())
    league.poll()
    fetches.clear()
    league.poll()
    assert league.scores() == {"1": (1, 4)} and live.reached() == BOTH and "BODY.PEEK[]" not in fetches
    with logged_in(live.port) as client:
        client.select_folder("INBOX", readonly=True)
        assert len(client.search("UNSEEN")) == 1


def test_mail_from_before_since_is_left_alone(league, live):
    with logged_in(live.port) as client:
        for game, day in ((1, datetime(2019, 12, 31, 12)), (2, datetime(2020, 1, 1, 12))):
            client.append("INBOX", result(game).as_bytes(), msg_time=day)
    league.poll()
    assert list(league.scores()) == ["2"]
    league.configure("imap", since="2019-01-01").poll()
    assert list(league.scores()) == ["1", "2"] and league.outcomes() == {"processed": 2}


def test_a_changed_uidvalidity_loses_and_repeats_nothing(league, live):
    mails = [result(1).as_bytes(), letter(owner("POR"), "STATUS").as_bytes()]
    league.configure("imap", folder="League")
    with logged_in(live.port) as client:
        validities = set()
        for order in (mails, [result(2).as_bytes(), *mails]):
            client.create_folder("League")
            validities.add(client.folder_status("League")[b"UIDVALIDITY"])
            for raw in order:
                client.append("League", raw)
            league.poll()
            client.delete_folder("League")
    assert len(validities) == 2 and league.outcomes() == {"processed": 3} and len(live.office.envelopes) == 3


def test_an_oversized_mail_is_not_downloaded(league, live, fetches, monkeypatch):
    monkeypatch.setattr(download, "MAIL_BYTES", 20_000)
    live.deliver(result(files={"video.bin": bytes(50_000)}))
    league.poll()
    assert "BODY.PEEK[]" not in fetches and "too large" in words(league.new_mail()[0])


class Moody(PostOffice):
    def __init__(self):
        super().__init__()
        self.at_rcpt, self.at_data, self.per_connection, self.chokes_on = {}, None, None, None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.at_rcpt:
            envelope.rcpt_tos.append(address)
        return self.at_rcpt.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        session.count = getattr(session, "count", 0) + 1
        if session.count > (self.per_connection or 999) or (self.chokes_on and self.chokes_on in envelope.content):
            server.transport.close()
            return "421 Enough"
        return self.at_data or await super().handle_DATA(server, session, envelope)


@pytest.fixture
def moody(league, live):
    with Moody() as office:
        league.configure("smtp", port=office.port)
        yield office


@pytest.mark.parametrize("answer", ["451 Try later", "421 Closing", "550 5.4.5 Daily user sending limit exceeded"])
def test_mail_that_is_deferred_stays_queued(league, live, moody, answer):
    moody.at_data = answer
    live.deliver(result(1), result(2))
    assert league.poll().unsent == 2
    moody.at_data = None
    assert league.poll().unsent == 0 and len(deliveries(moody)) == 4


def test_replies_wait_while_smtp_is_down(league, live):
    live.deliver(result())
    assert "SMTP" in league.configure("smtp", port=free_port()).poll().faults[0] and league.scores()
    league.configure("smtp", port=live.office.port).poll()
    assert live.reached() == BOTH


@pytest.mark.parametrize("answer", ["450 Mailbox busy", "550 No such user", "552 5.2.2 Mailbox quota exceeded"])
def test_one_refused_recipient_neither_stops_nor_repeats_the_others_copy(league, live, moody, answer):
    moody.at_rcpt = {owner("VIC"): answer}
    live.deliver(result())
    league.poll(), league.poll()
    moody.at_rcpt = {}
    if answer.startswith("5"):
        assert f"for {owner('VIC')}: {answer}" in words(league.new_mail()[-1])
        league.do("RESEND")
    league.poll()
    copies = [delivery for delivery in deliveries(moody) if delivery[1] != COMMISSIONER]
    assert [address for _, address in copies] == BOTH and copies[0][0] == copies[1][0]


def test_a_server_that_hangs_up_after_each_mail_still_gets_them_all(league, live, moody):
    moody.per_connection = 1
    live.deliver(*map(result, (1, 2, 3)))
    assert league.poll().unsent == 0 and len(moody.envelopes) == 3


def test_one_mail_that_the_server_hangs_up_on_stops_no_other(league, live, moody):
    moody.chokes_on = b"Game 1 is in"
    live.deliver(*map(result, (1, 2, 3)))
    assert league.poll().unsent == 1 and len(moody.envelopes) == 2


def test_mail_that_has_waited_a_day_is_in_the_digest(league, live, moody):
    moody.at_rcpt = {owner("VIC"): "450 Mailbox busy"}
    live.deliver(result())
    league.poll(), league.wait(hours=25), league.poll()
    assert "has been waiting for over a day: 450" in words(league.digest())


def test_mail_past_the_daily_limit_waits_for_the_next_day(league, live):
    league.wait(days=2)
    league.configure("smtp", daily_limit=5)
    live.deliver(*map(result, (1, 2, 3)))
    assert (league.poll().unsent, league.poll().unsent, len(live.reached())) == (1, 1, 4)
    league.wait(days=1)
    assert league.poll().unsent == 0


def relay(listener, port, allowance):
    """Passes one IMAP connection through, and drops it after so many bytes from the server."""
    with listener, listener.accept()[0] as near, socket.create_connection((HOST, port)) as far:
        while allowance > 0:
            for source in select.select([near, far], [], [], 30)[0]:
                data = source.recv(allowance if source is far else 4096)
                (near if source is far else far).sendall(data)
                allowance = allowance - len(data) * (source is far) if data else 0


@pytest.mark.parametrize("allowance", [10, 400, 1000, 3000, 7000])
def test_a_connection_that_drops_at_any_point_loses_nothing(league, live, allowance):
    live.deliver(result(1), result(2))
    listener = socket.create_server((HOST, 0))
    league.configure("imap", port=listener.getsockname()[1])
    (thread := Thread(target=relay, args=(listener, live.port, allowance))).start()
    assert "IMAP" in league.poll().faults[0]
    thread.join()
    league.configure("imap", port=live.port).poll()
    assert league.outcomes() == {"processed": 2} and len(live.office.envelopes) == 2


def test_a_silent_mailbox_times_out_and_after_a_long_time_the_commissioner_is_told_once(league, live):
    with socket.create_server((HOST, 0)) as silent:
        league.configure("imap", port=silent.getsockname()[1], timeout=0.1)
        for hours, told in ((0, 0), (11, 0), (1, 1), (5, 1)):
            league.wait(hours=hours)
            assert "timed out" in league.poll().faults[0] and live.reached() == [COMMISSIONER] * told


def test_nobody_is_reminded_while_his_mail_may_be_lying_unread(league, live):
    league.configure("imap", port=free_port()).wait(days=20)
    league.poll()
    assert live.reached() == []


def test_a_full_disk_at_any_point_loses_and_repeats_nothing(league, live):
    live.deliver(*(result(game) for game in fixtures(1)))
    for failures in range(200):
        with league.app() as app:
            app.db.execute(f"PRAGMA max_page_count = {app.db.value('PRAGMA page_count') + failures * 2}")
            try:
                Round(app).run()
                break
            except sqlite3.OperationalError as error:
                assert "full" in str(error)
    assert failures > 2 and league.outcomes() == {"processed": 16}
    assert len(set(deliveries(live.office))) == 32 and league.player(roster("SEA")[0])["played"] == 8


KILL_AT = """
import importlib, os, sys
from bot.cli import main
module, _, path = sys.argv.pop(1).partition(":")
*holders, name = path.split(".")
holder = importlib.import_module(module)
for step in holders:
    holder = getattr(holder, step)
real, calls = getattr(holder, name), []
def dying(*arguments, **options):
    value = real(*arguments, **options)
    calls.append(1)
    if len(calls) == 2:
        os._exit(9)
    return value
setattr(holder, name, dying)
main()
"""
STEPS = [
    "bot.mail.imap:Mailbox.fetch",
    "bot.store.inbox:add_mail",
    "bot.mail.message:read",
    "bot.store.results:add",
    "bot.store.rulings:add",
    "bot.store.outbox:add",
    "bot.store.inbox:mark_done",
    "bot.mail.smtp:Courier.send",
    "bot.store.deliveries:mark",
]


@pytest.mark.parametrize("step", STEPS)
def test_a_kill_after_any_step_loses_nothing_and_rolls_nothing_twice(league, twin, live, step):
    mails, calm = [result(game) for game in (1, 2, 3)], twin()
    calm.send(*mails)
    live.deliver(*mails)
    assert subprocess.run([sys.executable, "-c", KILL_AT, step, "--config", league.config, "poll"]).returncode == 9
    league.poll()
    assert all(league.show(table) == calm.show(table) for table in ("rulings", "rosters", "standings"))
    assert len(set(deliveries(live.office))) == 6 and league.outcomes() == {"processed": 3}


def test_two_polls_at_once_send_each_mail_once(league, live):
    live.deliver(*(result(game) for game in fixtures(1)))
    polls = [subprocess.Popen(league.command("poll")) for _ in range(2)]
    assert [poll.wait(120) for poll in polls] == [0, 0]
    assert len(deliveries(live.office)) == len(set(deliveries(live.office))) == 32


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("It never happened.")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
@pytest.mark.parametrize("stop", [2, 15], ids=["Ctrl-C", "SIGTERM"])
def test_run_carries_on_through_an_outage_stops_cleanly_and_logs_no_secret(league, stop):
    with servers.mailbox() as port, PostOffice() as office:
        servers.connect(league, free_port(), office.port)
        league.configure(poll_minutes=0.002)
        with subprocess.Popen(league.command("run"), stderr=subprocess.PIPE, text=True) as run:
            try:
                log = run.stderr.readline() + run.stderr.readline()
                deliver(port, [result().as_bytes()])
                league.configure("imap", port=port)
                wait_until(lambda: any(b"Game 1 is in" in envelope.content for envelope in office.envelopes))
            finally:
                run.send_signal(stop)
                log += run.communicate(timeout=60)[1]
    assert run.returncode == 0 and "refused" in log and log.endswith("Stopped.\n")
    assert PASSWORD not in log and "Traceback" not in log
