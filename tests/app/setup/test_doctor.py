import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.app.setup.doctor import examine
from bot.demo.servers import PASSWORD, free_port, imap_server
from tests.support.league import League, result, roster
from tests.support.secure_servers import GuardedOffice, login


def remarks(league, level):
    return [f"{r.text} {r.remedy}" for r in examine(league.config, lambda: league.now) if r.level == level]


def has_note(league, words):
    assert remarks(league, "FAULT") == []
    return any(words in note for note in remarks(league, "note"))


def only_fault(league):
    [fault] = remarks(league, "FAULT")
    return fault


def override(league, name, content):
    path = league.folder / "templates" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def dump(league):
    with closing(sqlite3.connect(league.folder / "data" / "league.sqlite3")) as db:
        return list(db.iterdump())


def test_a_sound_league_passes_and_nothing_is_sent_or_changed(league):
    league.send(result())
    with imap_server() as port, GuardedOffice() as office:
        league.configure("imap", **login(port, password=PASSWORD))
        league.configure("smtp", **login(office.port, password=PASSWORD))
        before, done = dump(league), league.cli("doctor")
    assert done.stdout.count("logged in") == 2 and "Newsletter 2 can be drafted" in done.stdout
    assert PASSWORD not in done.stdout + done.stderr
    assert office.envelopes == [] and dump(league) == before


def test_every_fault_is_reported_in_one_run(league):
    override(league, "signature.txt", "{{ leage }}")
    with GuardedOffice() as office:
        league.configure("imap", **login(free_port(), password="hunter2"))
        done = league.configure("smtp", **login(office.port, password="hunter2")).cli("doctor", status=1)
    for words in ("Check port", "refused the login", "'leage' is undefined", "3 faults to mend"):
        assert words in done.stdout + done.stderr
    assert "hunter2" not in done.stdout + done.stderr


def test_a_config_that_does_not_load_is_a_fault(league):
    assert "Did you mean trial?" in only_fault(league.configure(trail=True))


def test_no_league_is_a_fault_and_none_is_made(tmp_path):
    assert "nshl-bot import teams" in only_fault(League(tmp_path).configure())
    assert not (tmp_path / "data").exists()


def test_each_missing_table_is_a_fault(tmp_path):
    league = League(tmp_path).configure()
    league.load("teams", "team,city,nickname,email\nSEA,Seattle,Rainiers,\n")
    assert [fault.partition(".")[0] for fault in remarks(league, "FAULT")] == [
        "This season has no rosters",
        "This season has no schedule",
    ]


def test_a_season_that_the_league_lacks_is_a_fault(league):
    assert 'no season "1999"' in only_fault(league.configure(season="1999"))


def test_a_data_dir_that_is_a_file_is_a_fault(league):
    assert "Set data_dir" in remarks(league.configure(data_dir="config.toml"), "FAULT")[0]


@pytest.mark.parametrize("start", [0, 8192])
def test_a_damaged_database_is_a_fault(league, start):
    with (league.folder / "data" / "league.sqlite3").open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * 8192)
    assert "is damaged" in only_fault(league) and "nshl-bot restore" in only_fault(league)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "no [imap] section"),
        ({}, "no [smtp] section"),
        ({}, "no trade deadline"),
        ({"trial": True}, "This is a trial"),
        ({"post_to_list": True, "list_address": ""}, "Set list_address"),
        ({"templates_dir": "tempaltes"}, "Check templates_dir"),
    ],
)
def test_a_choice_is_only_a_note(league, settings, words):
    assert has_note(league.configure(**settings), words)


def test_a_finished_set_up_has_only_the_offline_notes(league):
    notes = remarks(league.configure(trade_deadline=2), "note")
    assert [note.partition(",")[0] for note in notes] == ["There is no [imap] section", "There is no [smtp] section"]


def test_gaps_in_the_tables_are_notes(league):
    league.load("teams", "team,city,nickname,email\nTAC,Tacoma,Tides,\n")
    league.load("schedule", "game,biweek,visitor,home\n900,6,SEA,POR\n")
    for goalie in roster("SEA", "G")[:2]:
        league.set_player(goalie, position="D")
    for words in (
        "No email for TAC",
        "No previous_pct for TAC",
        "SEA and TAC cannot dress",
        "no games for TAC",
        "no games in biweek 4 and 5",
    ):
        assert has_note(league, words), words


def test_a_new_league_is_told_of_newsletter_1_and_the_stand_in_chart(tmp_path):
    league = League(tmp_path).set_up(chart=None)
    assert has_note(league, "nshl-bot newsletter publish 1") and has_note(league, "stand-in chart")


def test_held_mail_is_a_note(league):
    league.send(result(sender="stranger@elsewhere.example"))
    assert has_note(league, f"held for your decision: item {league.held()[0]['id']}")


def test_mail_that_has_waited_over_a_day_is_a_fault_unless_the_league_is_offline(league):
    league.wait(days=2)
    assert has_note(league, "waited in the outbox")
    with GuardedOffice() as office:
        league.configure("smtp", **login(office.port, password=PASSWORD))
        assert "waited in the outbox" in only_fault(league)
        league.poll()
        assert remarks(league, "FAULT") == []


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_a_password_that_others_can_read_is_a_note(league):
    with GuardedOffice() as office:
        league.configure("smtp", **login(office.port, password=PASSWORD)).config.chmod(0o644)
        assert has_note(league, "chmod 600")
        league.config.chmod(0o600)
        assert not has_note(league, "chmod 600")


@pytest.mark.parametrize("name", ["signature.txt.txt", "newsletter.md", "newsletter/newsleter.txt", "mail/ruling.txt"])
def test_a_file_that_overrides_nothing_is_a_note(league, name):
    override(league, name, "Hello")
    assert has_note(league, "overrides nothing. Did you mean")


def test_a_sound_override_and_its_parts_pass(league):
    override(league, "newsletter/newsletter.txt", '{% include "newsletter/top.txt" %} {{ number }}')
    override(league, "newsletter/top.txt", "{{ league }}")
    assert not has_note(league, "overrides nothing")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Hello\n{% if %}", "line 2"),
        ("{{ number | shout }}", "shout"),
        ("{{ standigs }}", "'standigs' is undefined"),
        ("{% if not draft %}{{ 1 / 0 }}{% endif %}", "division by zero"),
        (b"PK\x03\x04\x00\x00\x81\x8d\x8f\x90\x9d", "not plain text"),
    ],
)
def test_a_broken_override_is_one_fault(league, content, cause):
    override(league, "newsletter/newsletter.md", content)
    assert cause in only_fault(league) and "newsletter.md" in only_fault(league)


@pytest.mark.parametrize("service", ["OneDrive - Rink Ltd", "Dropbox", "Library/Mobile Documents", "My Drive"])
def test_a_synced_folder_is_noticed(league, tmp_path, service):
    assert not has_note(league, "synced folder")
    assert has_note(League(shutil.copytree(league.folder, tmp_path / service / "hockey")), "synced folder")


@pytest.mark.parametrize("name", ["league (Pat's conflicted copy 2030-10-01)", "league-LAPTOP", "league 2"])
def test_a_conflicted_copy_is_noticed(league, name):
    assert not has_note(league, "conflicted copy")
    (league.folder / "data" / f"{name}.sqlite3").touch()
    assert has_note(league, f"{name}.sqlite3 looks like a conflicted copy")
