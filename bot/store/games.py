"""The schedule, playoff series, and each playing of a game with its key."""

import sqlite3
from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from bot.league.dice import game_key
from bot.league.model import Game
from bot.league.playoffs import Series
from bot.store import rulebooks, seasons
from bot.store.database import Database

WITH_HASH, WITHOUT_HASH = 1, 2  # how a playing was announced
GAMES = """SELECT game.id, number, biweek, visitor, home, play.id, day, series,
result.id, visitor_goals, home_goals, decided,
(SELECT team FROM penalty WHERE penalty.play = play.id AND penalty.published AND NOT undone) AS forfeited_by,
game.scoring
FROM game JOIN play ON play.game = game.id AND voided IS NULL
LEFT JOIN result ON result.play = play.id AND current
WHERE {} ORDER BY biweek IS NULL, biweek, day, game.id"""


def _game(row: sqlite3.Row) -> Game:
    values = list(row)
    values[6] = row["day"] and date.fromisoformat(row["day"])
    values[-1] = row["scoring"] and rulebooks.scoring_from(row["scoring"])
    game = Game(*values)
    return replace(game, visitor_goals=0, home_goals=0, decided="regulation") if game.forfeited_by else game


def _select(db: Database, condition: str, *values: object) -> list[Game]:
    return [_game(row) for row in db.rows(GAMES.format(f"season = ? AND {condition}"), db.season, *values)]


def all_games(db: Database) -> list[Game]:
    return _select(db, "needed")


def in_biweek(db: Database, biweek: int) -> list[Game]:
    return _select(db, "biweek = ?", biweek)


def between(db: Database, visitor: str, home: str) -> list[Game]:
    return _select(db, "visitor = ? AND home = ? AND needed", visitor, home)


def by_number(db: Database, number: str) -> Game | None:
    return next(iter(_select(db, "number = ? AND needed", number)), None)


def by_play(db: Database, play: int) -> Game | None:
    """Return None if that playing was voided, or belongs to another season."""
    return next(iter(_select(db, "play.id = ?", play)), None)


def teams_of_play(db: Database, play: int) -> tuple[str, ...]:
    """Return the visitor and the home team, even of a voided playing."""
    return tuple(db.rows("SELECT visitor, home FROM game JOIN play ON play.game = game.id WHERE play.id = ?", play)[0])


def span(db: Database, season: int) -> tuple[date, date] | None:
    """Return the first and last day of that season's schedule, if it has dates."""
    first, last = db.rows("SELECT min(day), max(day) FROM game WHERE season = ?", season)[0]
    return (date.fromisoformat(first), date.fromisoformat(last)) if first else None


def last_biweek(db: Database) -> int:
    return int(db.value("SELECT coalesce(max(biweek), 0) FROM game WHERE season = ?", db.season))


def add(db: Database, number: str, day: date | None = None, **values: str | int) -> None:
    _add_play(db, db.insert("game", season=db.season, number=number, day=day, **values), number)


def _add_play(db: Database, game: int, number: str) -> None:
    playing = db.value("SELECT count(*) + 1 FROM play WHERE game = ?", game)
    db.insert("play", game=game, key=game_key(seasons.key(db), number, playing))


def reschedule(db: Database, game: Game, biweek: int, day: date | None, visitor: str, home: str) -> None:
    sql = "UPDATE game SET (biweek, day, visitor, home) = (?, ?, ?, ?) WHERE id = ?"
    db.run(sql, biweek, day, visitor, home, game.id)
    if (biweek, {visitor, home}) != (game.biweek, set(game.teams)):
        db.run("UPDATE play SET announced = 0 WHERE id = ?", game.play)
        db.run("DELETE FROM absence WHERE game = ?", game.id)


def remove_if_untouched(db: Database, game: Game) -> bool:
    try:
        with db.transaction():
            for table in ("absence", "play"):
                db.run(f"DELETE FROM {table} WHERE game = ?", game.id)
            db.run("DELETE FROM game WHERE id = ?", game.id)
    except sqlite3.IntegrityError:
        return False
    return True


def key(db: Database, play: int) -> str:
    return str(db.value("SELECT key FROM play WHERE id = ?", play))


def void(db: Database, game: Game, reason: str) -> None:
    db.run("UPDATE play SET voided = ? WHERE id = ?", reason, game.play)
    _add_play(db, game.id, game.number)


def game_of(db: Database, play: int) -> int:
    return int(db.value("SELECT game FROM play WHERE id = ?", play))


def revive(db: Database, game: Game, play: int) -> None:
    """Make a voided playing the game's current one again."""
    db.run("UPDATE play SET voided = 'The earlier playing counts after all.' WHERE id = ?", game.play)
    db.run("UPDATE play SET voided = NULL WHERE id = ?", play)


def unannounced(db: Database, up_to_biweek: int) -> list[Game]:
    """Return the open games whose owners have not been briefed."""
    return _select(db, "NOT announced AND result.id IS NULL AND biweek <= ?", up_to_biweek)


def mark_announced(db: Database, games: Iterable[Game], with_hash: bool) -> None:
    """Record how games were first announced. A later briefing changes nothing: it may reach only one owner."""
    how = WITH_HASH if with_hash else WITHOUT_HASH
    db.executemany("UPDATE play SET announced = ? WHERE id = ? AND NOT announced", [(how, game.play) for game in games])


def lacks_a_hash(db: Database, play: int) -> bool:
    """Return whether the playing opened while the league had no injuries."""
    return bool(db.value("SELECT announced = ? FROM play WHERE id = ?", WITHOUT_HASH, play))


def add_series(db: Database, first: str, second: str, final: bool) -> int:
    return db.insert("series", season=db.season, first=first, second=second, final=final)


def all_series(db: Database) -> list[Series]:
    return [
        Series(row["id"], row["first"], row["second"], bool(row["final"]), tuple(_select(db, "series = ?", row["id"])))
        for row in db.rows("SELECT * FROM series WHERE season = ? ORDER BY id", db.season)
    ]


def mark_final(db: Database, series: Series) -> None:
    db.run("UPDATE series SET final = 1 WHERE id = ?", series.id)


def remove_series(db: Database, series: Series) -> None:
    db.run("DELETE FROM series WHERE id = ?", series.id)


def set_needed(db: Database, game: Game, needed: bool) -> None:
    """Say whether a playoff game will be played. If it will not, nobody serves time in it."""
    db.run("UPDATE game SET needed = ? WHERE id = ?", needed, game.id)
    if not needed:
        db.run("DELETE FROM absence WHERE game = ?", game.id)
