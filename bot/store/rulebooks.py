"""The rules as they stood when something was decided, so that a change to the config cannot reach back."""

import json
from collections.abc import Iterable
from dataclasses import asdict, astuple
from functools import cache

from bot.league.model import Game, Scoring
from bot.league.rulebook import Rulebook
from bot.store.database import Database


@cache
def _written(rules: Rulebook) -> str:
    return json.dumps(asdict(rules))


@cache
def _read(text: str) -> Rulebook:
    values = json.loads(text)
    return Rulebook(**values | {"line_ups": tuple(map(tuple, values["line_ups"]))})


def _id_of(db: Database, rules: Rulebook) -> int:
    known = db.value("SELECT id FROM rulebook WHERE rules = ?", _written(rules))
    return int(known or db.insert("rulebook", rules=_written(rules)))


def keep_for_play(db: Database, play: int, rules: Rulebook) -> Rulebook:
    """Return the rules that first judged the play, and store `rules` as those if there are none."""
    db.run("UPDATE play SET rulebook = ? WHERE id = ? AND rulebook IS NULL", _id_of(db, rules), play)
    return _read(db.value("SELECT rules FROM play JOIN rulebook ON rulebook.id = rulebook WHERE play.id = ?", play))


def keep_for_newsletter(db: Database, number: int, rules: Rulebook) -> None:
    db.run("UPDATE newsletter SET rulebook = ? WHERE season = ? AND number = ?", _id_of(db, rules), db.season, number)


def of_latest_newsletter(db: Database) -> Rulebook | None:
    """Return None if there is no newsletter, or if it was published before rules were stored."""
    sql = "SELECT rules FROM newsletter LEFT JOIN rulebook ON id = rulebook WHERE season = ? ORDER BY number DESC"
    text = db.value(sql, db.season)
    return _read(text) if text else None


@cache
def scoring_from(text: str) -> Scoring:
    return Scoring(*json.loads(text))


def fix_points(db: Database, games: Iterable[Game], scoring: Scoring) -> None:
    """Store what these games and the imported records are worth, unless that is stored already."""
    text = json.dumps(astuple(scoring))
    db.executemany("UPDATE game SET scoring = ? WHERE id = ?", [(text, game.id) for game in games if not game.scoring])
    db.run("UPDATE season SET scoring = ? WHERE id = ? AND scoring IS NULL", text, db.season)


def free_points(db: Database) -> None:
    db.run("UPDATE game SET scoring = NULL WHERE season = ?", db.season)
    db.run("UPDATE season SET scoring = NULL WHERE id = ?", db.season)


def scoring_before_the_bot(db: Database) -> Scoring | None:
    text = db.value("SELECT scoring FROM season WHERE id = ?", db.season)
    return scoring_from(text) if text else None
