"""Official injury time and suspensions, and the games in which they are served."""

from dataclasses import dataclass
from typing import Literal

from bot.store.database import Database

Sentence = Literal["injury", "suspension"]
SENTENCES: tuple[Sentence, ...] = ("injury", "suspension")


@dataclass(frozen=True)
class Cause:
    """The play that hurt him, or the penalty that suspended him. Neither, for an injury from before the bot."""

    play: int | None = None
    penalty: int | None = None

    @property
    def kind(self) -> Sentence:
        return "injury" if self.penalty is None else "suspension"


@dataclass(frozen=True)
class Absence:
    game: int
    player: int
    cause: Cause
    die: int | None


def time_given(db: Database, play: int) -> dict[int, int]:
    return db.mapping("SELECT player, sum(games) FROM injury WHERE play = ? GROUP BY player", play)


def give_time(db: Database, play: int, player: int, games: int, adds_to_gi: bool, newsletter: int) -> None:
    values = {"play": play, "player": player, "games": games, "adds_to_gi": adds_to_gi, "published": newsletter}
    db.insert("injury", season=db.season, **values)


def set_suspension(db: Database, penalty: int, player: int, games: int) -> None:
    """With 0 games, it is taken back."""
    db.run("INSERT OR REPLACE INTO suspended_time VALUES (?, ?, ?, ?)", penalty, db.season, player, games)


def balances(db: Database) -> dict[int, dict[Cause, int]]:
    """Each player's games still to be placed, oldest cause first. Negative where one was cut after the fact."""
    sql = """SELECT player, play, penalty, sum(games) FROM (
        SELECT player, NULL AS play, NULL AS penalty, out AS games, 0 AS place
        FROM player_season WHERE season = ? AND out
        UNION ALL SELECT player, play, NULL, games, id FROM injury WHERE season = ?
        UNION ALL SELECT player, NULL, penalty, games, penalty FROM suspended_time WHERE season = ?
        UNION ALL SELECT player, cause, penalty, -1, NULL FROM absence JOIN game ON game.id = game WHERE season = ?
    ) GROUP BY player, play, penalty HAVING sum(games) != 0 ORDER BY min(place), player"""
    found: dict[int, dict[Cause, int]] = {}
    for player, play, penalty, games in db.rows(sql, *[db.season] * 4):
        found.setdefault(player, {})[Cause(play, penalty)] = games
    return found


def owed(db: Database, kind: Sentence = "injury") -> dict[int, list[Cause]]:
    """One cause for each game that a player has still to serve, in order."""
    queues = {
        player: [cause for cause, games in causes.items() if cause.kind == kind for _ in range(games)]
        for player, causes in balances(db).items()
    }
    return {player: queue for player, queue in queues.items() if queue}


def all_absences(db: Database, from_biweek: int = 0) -> list[Absence]:
    """Return the absences from that biweek on, the playoffs included, in the order that they are served."""
    sql = """SELECT game, player, cause, penalty, die FROM absence JOIN game ON game.id = game
    WHERE season = ? AND (biweek IS NULL OR biweek >= ?) ORDER BY absence.id"""
    rows = db.rows(sql, db.season, from_biweek)
    return [Absence(game, player, Cause(play, penalty), die) for game, player, play, penalty, die in rows]


def out_of(db: Database, game: int, kind: Sentence = "injury") -> set[int]:
    sql = "SELECT player FROM absence WHERE game = ? AND (penalty IS NULL) = ?"
    return set(db.column(sql, game, kind == "injury"))


def add(db: Database, absence: Absence) -> None:
    cause = {"cause": absence.cause.play, "penalty": absence.cause.penalty}
    db.insert("absence", game=absence.game, player=absence.player, die=absence.die, **cause)


def remove(db: Database, absence: Absence) -> None:
    db.run("DELETE FROM absence WHERE game = ? AND player = ?", absence.game, absence.player)
