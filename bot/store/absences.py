"""Official injury time and suspensions, and the games in which they are served."""

from dataclasses import dataclass
from typing import Literal

from bot.store.database import Database

Sentence = Literal["injury", "suspension"]
SENTENCES: tuple[Sentence, ...] = ("injury", "suspension")


@dataclass(frozen=True)
class Cause:
    """The playing in which a player was hurt, or his penalty. Both are None for an injury from before the bot."""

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
    """Set a suspension's length. A length of 0 takes the suspension back."""
    db.run("INSERT OR REPLACE INTO suspended_time VALUES (?, ?, ?, ?)", penalty, db.season, player, games)


def balances(db: Database) -> dict[int, dict[Cause, int]]:
    """Return each player's unplaced games, oldest cause first. A count is negative if its cause was shortened."""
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
    """Return, by player id, one cause for each game that is still to be placed, in order."""
    queues = {
        player: [cause for cause, games in causes.items() if cause.kind == kind for _ in range(games)]
        for player, causes in balances(db).items()
    }
    return {player: queue for player, queue in queues.items() if queue}


def _select(db: Database, condition: str, value: int) -> list[Absence]:
    sql = "SELECT game, player, cause, penalty, die FROM absence JOIN game ON game.id = game"
    rows = db.rows(f"{sql} WHERE {condition} ORDER BY absence.id", value)
    return [Absence(game, player, Cause(play, penalty), die) for game, player, play, penalty, die in rows]


def all_absences(db: Database) -> list[Absence]:
    """Return the season's absences, in the order in which they are served."""
    return _select(db, "season = ?", db.season)


def of_game(db: Database, game: int) -> dict[int, Absence]:
    """Return a game's absences, by player id."""
    return {absence.player: absence for absence in _select(db, "game = ?", game)}


def out_of(db: Database, game: int, kind: Sentence = "injury") -> set[int]:
    return {player for player, absence in of_game(db, game).items() if absence.cause.kind == kind}


def add(db: Database, absence: Absence) -> None:
    cause = {"cause": absence.cause.play, "penalty": absence.cause.penalty}
    db.insert("absence", game=absence.game, player=absence.player, die=absence.die, **cause)


def remove(db: Database, absence: Absence) -> None:
    db.run("DELETE FROM absence WHERE game = ? AND player = ?", absence.game, absence.player)
