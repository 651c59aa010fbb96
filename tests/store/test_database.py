import pytest

from bot.errors import StoreError
from bot.store import database, players


def test_the_rosters_follow_a_write_and_its_rollback_with_no_word_from_the_writer(league):
    with league.app() as app:
        player = app.directory().roster("SEA")[0]
        with app.transaction(keep=False):
            players.update(app.db, player.id, gp=1)
            assert app.directory().players[player.id].gp == 1
        assert app.directory().players[player.id].gp == player.gp


def test_the_rosters_follow_another_process(league):
    with league.app() as app:
        player = app.directory().roster("SEA")[0]
        league.set_player(player.name, gp=1)
        assert app.directory().players[player.id].gp == 1


def test_a_sqlite_that_is_too_old_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 22, 0))
    with pytest.raises(StoreError, match="needs 3.35 or later"):
        database.connect(tmp_path / "league.sqlite3", create=True)
