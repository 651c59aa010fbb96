from datetime import date, datetime, timedelta, timezone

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


class DatetimeSubclass(datetime):
    pass


@pytest.mark.parametrize("kind", [datetime, DatetimeSubclass])
def test_a_time_is_stored_in_utc_and_a_day_as_it_is(league, kind):
    evening = kind(2027, 1, 4, 21, 30, 15, 999, timezone(timedelta(hours=-5)))
    with league.app() as app:
        stored = app.db.row("SELECT ?, ?", evening, date(2027, 1, 4))
    assert tuple(stored) == ("2027-01-05T02:30:15+00:00", "2027-01-04")
