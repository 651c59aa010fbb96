import json
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.app.setup.restore import restore_backup
from bot.errors import StoreError
from bot.store import database
from tests.support.league import League, result

FORMATS = Path(__file__).parents[3] / "fixtures" / "formats"


def back_up(league):
    league.cli("backup", "backup.nshl")
    return league.folder / "backup.nshl"


def lose_the_disk(league):
    shutil.rmtree(league.folder / "data")


def damage(league):
    (league.folder / "data" / "league.sqlite3").write_bytes(b"damaged" * 1000)


@pytest.mark.parametrize("mishap", [lambda league: None, lose_the_disk, damage], ids=["sound", "lost", "damaged"])
def test_after_a_restore_mail_is_read_again_with_the_same_rolls_and_nothing_is_sent_twice(league, live, mishap):
    league.send(result(1))
    backup = back_up(league)
    live.deliver(result(2))
    league.poll()
    rulings, sent = league.show("rulings"), len(live.office.envelopes)
    mishap(league)
    restore_backup(league.config, backup, lambda: datetime.now(UTC) + timedelta(seconds=1))
    assert list(league.scores()) == ["1"]
    league.poll()
    (digest,) = live.office.envelopes[sent:]
    assert league.show("rulings") == rulings and b"restored from a backup" in digest.content


def test_a_backup_on_a_share_is_never_opened_by_sqlite_where_it_lies(league, monkeypatch):
    (league.folder / "share #1").mkdir()
    backup, connect = league.back_up("share #1/100%.nshl"), sqlite3.connect

    def local_only(path, **options):
        assert "share" not in str(path), "SQLite refuses the URI of a Windows share, and cannot lock on one"
        return connect(path, **options)

    league.publish(2)
    monkeypatch.setattr(sqlite3, "connect", local_only)
    league.restore(backup)
    assert "Schedule and Injuries" in league.publish(2)


def test_a_league_with_a_garbled_schema_is_replaced_and_kept(league):
    league.back_up()
    path = league.folder / "data" / "league.sqlite3"
    path.write_bytes(garbled := path.read_bytes().replace(b"REFERENCES", b"RE\x8eERENCES"))
    assert league.restore().read_bytes() == garbled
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
    files = [back_up(league), *(league.folder / "data").rglob("*.sqlite3")]
    assert len(files) == 3 and {path.stat().st_mode & 0o077 for path in files} == {0}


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


@pytest.mark.parametrize("folder", sorted(FORMATS.glob("*")), ids=lambda folder: folder.name)
def test_a_league_stored_in_each_released_format_opens_whole_and_plays_on(tmp_path, folder):
    league = League(tmp_path).configure()
    (tmp_path / "data").mkdir()
    shutil.copy(folder / "league.sqlite3", tmp_path / "data")
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    for table, rows in expected["tables"].items():
        assert [{key: row[key] for key in rows[0]} for row in league.show(table)] == rows != []
    league.write("VIC", "WITNESS from the archive")
    assert league.ruling("SEA-VIC-1")["player"] == expected["witnessed"]
    league.send(result(1))
    assert league.show("inbox")[-1]["outcome"] == "duplicate"
    assert "Schedule and Injuries" in league.publish(5)
    with closing(sqlite3.connect(tmp_path / "data/league.sqlite3")) as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
