"""`run`: with the timer a day away, only IDLE can start a round."""

import subprocess
import sys
from contextlib import contextmanager
from threading import Event

import pytest

from bot.app.polling import timer
from bot.mail import idle
from tests.support.league import result
from tests.support.odd_servers import HANG_UP, SILENCE, OddImap, drip, wait_until


@contextmanager
def running(league, seconds=86_400):
    rounds = []
    with timer.running(league.config, seconds, lambda: league.now, rounds.append):
        yield rounds


@pytest.fixture
def imap(imap):
    imap.capabilities += " IDLE"
    return imap


def wait_for_quiet(imap, rounds):
    """The first round, and the one for what came before the bot was listening."""
    wait_until(lambda: imap.idlers and len(rounds) == 2)


def test_a_real_server_starts_a_round_for_each_new_mail(league, live):
    with running(league) as rounds:
        wait_until(lambda: len(rounds) == 2)
        for game in (1, 2):
            live.deliver(result(game))
            wait_until(lambda game=game: len(live.office.envelopes) == game)
    assert list(league.scores()) == ["1", "2"]


def test_mail_that_comes_in_the_middle_of_a_round_is_read_straight_after_it(league, imap, smtp):
    def another_comes(raw):
        if len(smtp.uploads) == 1:
            imap.add(result(2))
            Event().wait(0.3)

    smtp.answers["DOT"] = another_comes
    with running(league) as rounds:
        wait_for_quiet(imap, rounds)
        imap.add(result(1))
        wait_until(lambda: len(smtp.taken) == 2)


@pytest.mark.parametrize("ending", ["* BYE Too long", "idle NO Enough", lambda peer: peer.connection.shutdown(2)])
def test_mail_that_comes_while_the_connection_is_down_is_read_when_it_is_back(league, imap, smtp, ending):
    with running(league) as rounds:
        wait_for_quiet(imap, rounds)
        imap.tell_idlers(ending)
        wait_until(lambda: not imap.idlers)
        imap.add(result())
        wait_until(lambda: smtp.taken)


def test_a_connection_that_has_died_in_silence_is_replaced(league, imap, smtp, monkeypatch):
    monkeypatch.setattr(idle, "RENEW_SECONDS", 0.1)
    league.configure("imap", timeout=1)
    with running(league):
        wait_until(lambda: imap.heard.count("idle IDLE") > 1)
        imap.answers["IDLE"] = SILENCE
        before = imap.heard.count("idle IDLE")
        wait_until(lambda: imap.heard.count("idle IDLE") > before)
        imap.add(result())
        imap.answers.clear()
        wait_until(lambda: smtp.taken)


@pytest.mark.parametrize("capabilities", ["IMAP4rev1", "IMAP4rev1 IDLE"])
def test_a_computer_that_wakes_starts_a_round(league, imap, smtp, monkeypatch, capabilities):
    imap.capabilities = capabilities
    with running(league) as rounds:
        wait_until(lambda: len(rounds) == len(capabilities.split()))
        monkeypatch.setattr(imap, "tell_idlers", lambda words: None)
        imap.add(result())
        woken = timer._clock_offset() + 3600
        monkeypatch.setattr(timer, "_clock_offset", lambda: woken)
        wait_until(lambda: smtp.taken)


@pytest.mark.parametrize("answer", [None, "{tag} BAD Unknown command", HANG_UP])
def test_the_timer_finds_the_mail_where_idle_is_missing_or_broken(league, imap, smtp, answer):
    imap.capabilities, imap.answers["IDLE"] = "IMAP4rev1 IDLE" if answer else "IMAP4rev1", answer
    with running(league, 0.2) as rounds:
        wait_until(lambda: rounds)
        imap.add(result())
        wait_until(lambda: smtp.taken)
    assert [done.faults for done in rounds if done.faults] == []


def test_listening_follows_a_change_of_server(league, imap):
    with OddImap() as other, running(league, 0.2):
        other.capabilities = imap.capabilities
        wait_until(lambda: imap.idlers)
        league.configure("imap", port=other.port)
        wait_until(lambda: other.idlers and not imap.idlers)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
@pytest.mark.parametrize("stalls", ["imap", "smtp"])
def test_sigterm_stops_run_while_a_server_stalls_and_nothing_is_lost(league, imap, smtp, stalls):
    league.configure("imap", timeout=600).configure("smtp", timeout=600)
    imap.add(result())
    if stalls == "imap":
        imap.bodies[1] = drip(b"* 1 FETCH (UID 1 BODY[] {9000}\r\n")
    smtp.answers["DOT"] = lambda raw: SILENCE
    with subprocess.Popen(league.command("run"), stderr=subprocess.PIPE, text=True) as run:
        try:
            wait_until(lambda: smtp.uploads or (imap.bodies and any("BODY" in line for line in imap.heard)))
            run.terminate()
            assert run.communicate(timeout=30)[1].endswith("Stopped.\n")
        finally:
            run.kill()
    imap.bodies.clear()
    smtp.answers.clear()
    league.poll()
    assert sum("Game 1" in mail["Subject"] for _, mail in smtp.taken) == 1
