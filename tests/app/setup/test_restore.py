import json
import os
import shutil
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch

import pytest
from imapclient import IMAPClient

from bot.demo.owners import zipped
from bot.demo.servers import HOST, PASSWORD, USERNAME
from bot.errors import StoreError
from bot.store import database, files
from tests.support.league import League, result, words

FORMATS = Path(__file__).parents[3] / "fixtures" / "formats"


def back_up(league, name="backup.nshl"):
    league.cli("backup", name)
    return league.folder / name


def lose_the_disk(league):
    shutil.rmtree(league.folder / "data")


def test_a_backup_alone_brings_up_the_league_with_its_files_config_and_templates(league, tmp_path):
    (league.folder / "templates").mkdir()
    (league.folder / "templates/signature.txt").write_text("Keep your stick on the ice.")
    league.configure(win_points=3, site_dir=str(league.folder / "site"))
    league.configure("smtp", host="127.0.0.1", username="bot", password="hunter2").send(result(1))
    new = League(tmp_path)
    new.cli("restore", back_up(league))
    assert new.show("standings") == league.show("standings")
    assert "hunter2" not in new.config.read_text() and "site_dir" not in new.config.read_text()
    assert "stick on the ice" in words(new.send(result(2))[0])
    new.cli("exports", "out")
    assert zipped("G1.EXP") in {path.read_bytes() for path in tmp_path.glob("out/*/*/*")}


@pytest.mark.parametrize("change", [lambda league: league.send(result(2)), lambda league: league.do("NOTE Hello.")])
def test_a_sound_league_with_a_later_change_is_not_overwritten(league, change):
    backup = back_up(league)
    for _ in range(2):
        league.cli("restore", backup)
    change(league)
    before = league.show("history")
    assert "UNDO" in league.cli("restore", backup, status=1).stderr and league.show("history") == before
    (league.folder / "data").rename(league.folder / "aside")
    league.cli("restore", backup)
    assert not league.scores()


def test_with_no_backup_in_the_mailbox_only_the_last_days_replies_are_repeated(league, live):
    league.configure("imap", backups=False)
    backup = back_up(league)
    with IMAPClient(HOST, live.port, ssl=False) as client:
        client.login(USERNAME, PASSWORD)
        client.delete_folder("nshl-bot backups")
        client.append("INBOX", result(1).as_bytes(), msg_time=datetime.now(UTC) - timedelta(days=2))
    live.deliver(result(2))
    league.poll()
    rulings = league.show("rulings")
    live.office.envelopes.clear()
    lose_the_disk(league)
    assert "RESEND" in league.cli("restore", backup).stderr
    league.poll()
    repeated = [b"] Game 1:" in sent.content for sent in live.office.envelopes if b"] Game " in sent.content]
    assert league.show("rulings") == rulings and repeated == [False]
    league.do("RESEND")
    league.poll()
    assert any(b"] Game 1:" in sent.content for sent in live.office.envelopes)


def test_a_backup_cannot_write_outside_the_league_or_run_code(league, tmp_path):
    with zipfile.ZipFile(backup := back_up(league), "a") as archive:
        archive.writestr("templates/newsletter/../../../outside.txt", "x")
        archive.writestr("templates/newsletter/newsletter.txt", "{{ league.__class__.__mro__ }}")
    (new := League(tmp_path / "new")).folder.mkdir()
    new.cli("restore", backup)
    assert not (tmp_path / "outside.txt").exists()
    assert "unsafe" in new.cli("newsletter", "draft", status=1).stderr


@pytest.mark.parametrize("source", ["8", "backup"])
def test_a_backup_on_a_share_is_never_opened_by_sqlite_where_it_lies(league, source):
    (league.folder / "share #1").mkdir()
    backup, opened = back_up(league, "share #1/100%.nshl"), []
    if source == "8":
        shutil.copy(FORMATS / "8/league.sqlite3", backup)
    lose_the_disk(league)
    with patch("sqlite3.connect", side_effect=sqlite3.connect) as connect:
        league.cli("restore", backup)
        opened += [str(call.args[0]) for call in connect.call_args_list]
    # SQLite refuses the URI of a Windows share, and cannot lock on one.
    assert opened and not any("share #1" in path for path in opened) and league.show("standings")


def test_a_league_with_a_garbled_schema_is_replaced_and_kept(league):
    backup, path = back_up(league), league.folder / "data" / "league.sqlite3"
    path.write_bytes(garbled := path.read_bytes().replace(b"REFERENCES", b"RE\x8eERENCES"))
    league.cli("restore", backup)
    assert next(league.folder.glob("data/backups/before-restore-*.sqlite3")).read_bytes() == garbled
    assert league.show("standings")


def test_a_file_that_is_no_backup_changes_nothing(league):
    league.send(result())
    whole = back_up(league).read_bytes()
    for content in (b"", b"text", whole[: len(whole) // 2]):
        (league.folder / "bad").write_bytes(content)
        assert "not a backup" in league.cli("restore", "bad", status=1).stderr
    assert league.scores()


@pytest.mark.skipif(os.name != "posix", reason="Windows has no permission bits")
def test_the_database_and_its_backups_are_for_the_owners_eyes_only(league):
    league.send(result())
    paths = [back_up(league), *(path for path in (league.folder / "data").rglob("*") if path.is_file())]
    assert len(paths) > 3 and {path.stat().st_mode & 0o077 for path in paths} == {0}


def with_migration(monkeypatch, tmp_path, sql):
    (tmp_path / "next.sql").write_text(sql)
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, tmp_path / "next.sql"])


def test_a_migration_is_backed_up_first_and_an_older_release_refuses_its_result(league, tmp_path, monkeypatch):
    version = len(database.MIGRATIONS)
    with monkeypatch.context() as patch:
        with_migration(patch, tmp_path, "CREATE TABLE extra (id)")
        assert league.show("standings")
    assert (league.folder / f"data/backups/format-{version}.sqlite3").exists()
    with pytest.raises(StoreError, match="newer nshl-bot"):
        league.show("standings")


def test_a_migration_that_fails_leaves_no_half_of_itself(league, tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(sqlite3.Error):
        with_migration(patch, tmp_path, "DROP TABLE absence; NONSENSE")
        league.show("standings")
    assert league.show("injuries") == []


def test_the_newest_format_has_a_fixture():
    assert (FORMATS / str(len(database.MIGRATIONS))).is_dir()


@pytest.mark.parametrize("folder", sorted(FORMATS.glob("*")), ids=lambda folder: folder.name)
def test_a_league_stored_in_each_released_format_opens_whole_and_plays_on(tmp_path, folder):
    league = League(tmp_path).configure()
    shutil.copytree(folder, tmp_path / "data")
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    for table, rows in expected["tables"].items():
        assert [{key: row[key] for key in rows[0]} for row in league.show(table)] == rows != []
    with league.app() as app:
        assert files.listed(app.db) and not files.lost(app.db)
    league.write("VIC", "WITNESS from the archive")
    assert league.ruling("SEA-VIC-1")["player"] == expected["witnessed"]
    league.send(result(1))
    assert league.show("inbox")[-1]["outcome"] == "duplicate"
    assert "Schedule and Injuries" in league.publish(5)
    with closing(sqlite3.connect(tmp_path / "data/league.sqlite3")) as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
