import csv
import io
import os
import re
import select
import subprocess
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from bot import config
from bot.app.setup import new_league
from bot.app.setup.new_league import Answers
from bot.cli import interview
from bot.demo import made_up
from bot.errors import ConfigError
from bot.league.rulebook import Rulebook
from bot.mail import credentials, providers
from tests.support.league import PLAYERS, SCHEDULE, TEAMS, League, words

ROOT = Path(__file__).parents[3]
GMAIL = providers.for_address("games@gmail.com")


def init(folder):
    return League(folder.parent).cli("init", folder).stdout


def loaded(folder, text):
    (folder / "config.toml").write_bytes(text.encode())
    return config.load(folder / "config.toml")


@pytest.fixture
def answered(monkeypatch, tmp_path):
    """The config that these typed lines lead to. It is only loaded: no server is tried."""

    def answer(*lines, has_keyring=True):
        def check_keyring(server):
            if not has_keyring:
                raise ConfigError("no keyring")

        monkeypatch.setattr(credentials, "check_keyring", check_keyring)
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines) + "\n"))
        answers = interview.ask_about_league(date(2031, 2, 1))
        assert sys.stdin.read() == ""
        return loaded(tmp_path, new_league.config_text(answers))

    return answer


def test_with_no_terminal_the_steps_that_init_prints_lead_to_a_sound_league(tmp_path):
    league = League(tmp_path / "my league")
    steps = re.findall(r"(?m)^  nshl-bot ((?:import|doctor|newsletter).*)", init(league.folder))
    assert len(steps) == 5
    assert "Seattle" in [league.cli(*step.split()).stdout for step in steps][-1]
    assert all("made-up" in path.read_text("utf-8") for path in league.folder.glob("*.csv"))


def at_a_terminal(folder, *lines):
    """Runs `init` as a process whose terminal is a pseudo-terminal, and returns all that it shows."""
    pty = pytest.importorskip("pty")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, "".join(f"{line}\n" for line in lines).encode())
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    with subprocess.Popen([sys.executable, "-m", "bot", "init", folder], **streams) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux raises one when the process has ended
            while select.select([keyboard], [], [], 60)[0] and (more := os.read(keyboard, 9999)):
                shown += more
        os.close(keyboard)
    assert process.returncode == 0, shown.decode()
    return shown.decode()


def test_at_a_terminal_init_imports_the_workbook_and_ends_with_the_doctor(tmp_path):
    workbook, league = Workbook(), League(tmp_path / "league")
    for name, text in made_up.tables(list(TEAMS.values()), PLAYERS, SCHEDULE).items():
        sheet = workbook.create_sheet(name)
        for row in csv.reader(text.splitlines()):
            sheet.append(row)
    workbook.save(path := tmp_path / "Our league.xlsx")
    (tmp_path / "notes.txt").write_text("Not a table")
    shown = at_a_terminal(
        league.folder,
        *("", "", "games@league.example", "Decide later", "me@league.example", "", "yes"),
        *("missing.xlsx", f"'{tmp_path / 'notes.txt'}'", str(path).replace(" ", "\\ ") + " "),
        *("someday", "sun", "5", ""),
    )
    assert "there is no file missing.xlsx" in shown and "from 2 teams to all 4" in shown
    assert (
        "The league has 4 teams" in shown and "No faults" in shown and "nshl-bot import" not in shown.split("next:")[1]
    )
    assert not list(league.folder.glob("*.csv")) and config.load(league.config).league.playoff_teams == 2
    assert "Sun" in league.publish(1) + words(league.new_mail()[-1])


def test_init_overwrites_nothing(tmp_path):
    for name in ("config.toml", "teams.csv"):
        (tmp_path / name).write_text("mine")
    assert init(tmp_path).count("was there already") == 2
    assert (tmp_path / "config.toml").read_text() == (tmp_path / "teams.csv").read_text() == "mine"
    assert (tmp_path / "rosters.csv").exists()


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_the_config_is_for_its_owner_only(tmp_path):
    init(tmp_path)
    assert (tmp_path / "config.toml").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("address", "imap", "smtp"),
    [
        ("Games@GMail.com", "games@gmail.com imap.gmail.com 993", "smtp.gmail.com 465 ssl"),
        ("games@fastmail.fm", "games@fastmail.fm imap.fastmail.com 993", "smtp.fastmail.com 465 ssl"),
        ("games@me.com", "games imap.mail.me.com 993", "smtp.mail.me.com 587 starttls"),
        ("games@yahoo.ca", "games@yahoo.ca imap.mail.yahoo.com 993", "smtp.mail.yahoo.com 465 ssl"),
    ],
)
def test_the_address_tells_the_provider(answered, address, imap, smtp):
    made = answered("", "", address, "me@league.example", "")
    assert f"{made.imap.username} {made.imap.host} {made.imap.port}" == imap
    assert f"{made.smtp.host} {made.smtp.port} {made.smtp.security}" == smtp
    assert (made.league.season, made.league.trial, made.imap.password) == ("2030-31", True, None)


def test_outlook_is_asked_for_a_client_id_and_no_password(answered):
    made = answered("", "", "games@hotmail.co.uk", "made-up-id", "me@league.example", "", has_keyring=False)
    assert (made.imap.host, made.smtp.host) == ("outlook.office365.com", "smtp-mail.outlook.com")
    assert made.imap.oauth_client_id == made.smtp.oauth_client_id == "made-up-id"


def test_a_domain_that_only_resembles_a_provider_is_not_guessed():
    assert [providers.for_address(f"a@{name}.example") for name in ("gmail.com", "yahoo", "outlook")] == [None] * 3


def test_a_custom_domain_is_asked_who_hosts_it(answered):
    made = answered("", "", "games@league.example", "fastmail", "", "me@league.example", "list@groups.example")
    assert (made.imap.host, made.league.list_address) == ("imap.fastmail.com", "list@groups.example")


def test_a_bad_answer_is_asked_again(answered):
    made = answered(
        *("", "", "games", "games@league.example"),
        *("99", "7", "imaps://mail", "in.league.example", "", "out.league.example", "many", "587", "bot"),
        *("games@league.example", "me@league.example", ""),
    )
    assert (made.imap.host, made.imap.security, made.imap.username) == ("in.league.example", "ssl", "bot")
    assert (made.smtp.port, made.smtp.security) == (587, "starttls")


def test_with_no_keyring_the_password_goes_in_the_config(answered):
    made = answered("", "", "games@gmail.com", 'a"b\\c #d', "me@league.example", "", has_keyring=False)
    assert made.imap.password.get_secret_value() == made.smtp.password.get_secret_value() == 'a"b\\c #d'


typed = st.text(st.sampled_from("\"'\\#[]={}% ") | st.characters(categories=["L", "N", "P", "S"]), min_size=1)


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(text=typed.map(lambda text: " ".join(text.split())).filter(bool))
@example(text="pass€word")
@example(text="Ligue d’été")
def test_answers_stay_text(tmp_path_factory, text):
    answers = Answers(name=text, season=text, provider=GMAIL, username=text, password=text)
    made = loaded(tmp_path_factory.getbasetemp(), new_league.config_text(answers))
    assert {made.league.name, made.league.season, made.smtp.username, made.imap.password.get_secret_value()} == {text}


def rules_from(monkeypatch, tmp_path, *lines):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines) + "\n"))
    rules = interview.ask_about_rules()
    assert sys.stdin.read() == ""
    return loaded(tmp_path, new_league.config_text(Answers(rules=rules))).league.rules


def test_enter_takes_the_nshls_rules_and_each_question_offers_its_answer(monkeypatch, tmp_path):
    assert rules_from(monkeypatch, tmp_path, "") == Rulebook()
    for _, usual, read in interview.QUESTIONS:
        assert loaded(tmp_path, new_league.config_text(Answers(rules=set_only(read(usual))))).league.rules == Rulebook()


def set_only(values):
    return {key: value for key, value in values.items() if value is not None}


def test_another_leagues_answers_are_checked_and_reach_the_config(monkeypatch, tmp_path):
    typed = ["maybe", "n", "month", "30", "1.1", "100%", "nearest", "Up", "76", "12", "13 F, 5 D", "no", "0"]
    typed += ["19", "25", "3-4-1", "3-2-1", "4", "5", 'The "Old" Mug', "y"]
    assert rules_from(monkeypatch, tmp_path, *typed) == Rulebook(
        **{"period_name": "month", "usage_percent": 100, "usage_rounding": "up", "usage_unlimited_from": 76},
        **{"line_ups": ((13, 5),), "injuries": False, "signing_games": 0, "roster_limit": 25, "win_points": 3},
        **{"overtime_win_points": 2, "series_games": 5, "cup": '"Old" Mug'},
        entry_draft=True,
    )


def test_the_example_config_is_what_init_writes():
    assert (ROOT / "config.example.toml").read_text("utf-8") == new_league.config_text(Answers())


def test_every_commented_line_of_the_example_works_once_uncommented(tmp_path):
    made = loaded(tmp_path, re.sub(r"(?m)^# (\[|\w+ = )", r"\1", new_league.config_text(Answers())))
    assert (made.league.trade_deadline, made.imap.folder, made.smtp.daily_limit) == (8, "INBOX", 500)
