import json
import os

import pytest

from bot import config
from bot.demo.servers import PASSWORD, imap_server
from bot.mail import credentials
from tests.support.secure_servers import GuardedOffice, login


@pytest.fixture
def connected(league):
    """With real servers, and no password yet."""
    with imap_server() as port, GuardedOffice() as office:
        yield league.configure("imap", **login(port)).configure("smtp", **login(office.port))


def test_login_keeps_one_password_in_the_keyring_for_both_servers(connected, keyring_file):
    assert connected.process("doctor", status=1).stdout.count("Store it with `nshl-bot login`") == 2
    assert PASSWORD not in connected.process("login", input=f"{PASSWORD} \r\n").stderr
    assert connected.process("doctor").stdout.count("logged in") == 2
    assert PASSWORD not in connected.config.read_text()


def test_one_server_can_have_a_password_of_its_own(connected, keyring_file):
    connected.configure("smtp", username="sender").process("login", "smtp", input="other\n")
    assert json.loads(keyring_file.read_text()) == {"nshl-bot/sender on 127.0.0.1": "other"}


def test_an_empty_answer_stores_nothing(connected, keyring_file):
    assert "nothing was stored" in connected.process("login", input="", status=1).stderr
    assert not keyring_file.exists()


def test_a_computer_with_no_keyring_is_told_the_other_two_ways(connected):
    for command in ("login", "poll"):
        said = connected.process(command, input="x\n", status=1).stderr
        assert "no system keyring. Give password or password_env" in said


def test_a_keyring_that_fails_gets_a_message(connected, keyring_file):
    keyring_file.mkdir()
    assert "keyring is locked or out of reach" in connected.process("doctor", status=1).stdout


def test_the_password_can_come_from_the_environment(connected, monkeypatch):
    connected.configure("imap", password_env="NSHL_TEST_SECRET").configure("smtp", password_env="NSHL_TEST_SECRET")
    assert ["password_env names is not set" in fault for fault in connected.poll().faults] == [True, True]
    monkeypatch.setenv("NSHL_TEST_SECRET", PASSWORD)
    assert connected.poll().faults == []


def test_login_says_when_the_config_would_overrule_the_keyring(connected, keyring_file):
    said = connected.configure("imap", password="old").process("login", "imap", input="new\n").stderr
    assert "[imap] has password in the config" in said and not keyring_file.exists()


def test_login_needs_a_server(league):
    assert "no [imap] section" in league.process("login", status=1).stderr


@pytest.mark.parametrize("place", ["login", "password", "password_env"])
def test_a_password_that_was_copied_with_no_break_spaces_works(league, keyring_file, monkeypatch, place):
    pasted = "\u200bmade\xa0up\u202fwords\xa0"
    monkeypatch.setenv("NSHL_TEST_SECRET", pasted)
    keys = {"login": {}, "password": {"password": pasted}, "password_env": {"password_env": "NSHL_TEST_SECRET"}}
    league.configure("imap", **login(1), **keys[place])
    if place == "login":  # in a process of its own, since keyring chooses its backend only once
        league.process("login", input=f"{pasted}\n", env=os.environ | {"PYTHONUTF8": "1"})
        (password,) = json.loads(keyring_file.read_text()).values()
    else:
        password = credentials.secret(config.load(league.config).imap, league.folder)
    assert password == "made up words"
