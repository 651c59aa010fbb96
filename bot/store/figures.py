"""What the boxscore reader keeps: taught headings, and figures still to be read."""

from collections.abc import Iterable

from bot.league.model import Appearance, Player
from bot.store.database import Database
from bot.store.results import FIGURES


def headings(db: Database) -> dict[str, str]:
    """Return each taught heading's role."""
    return db.mapping("SELECT spelling, role FROM heading ORDER BY key")


def teach_heading(db: Database, key: str, spelling: str, role: str) -> None:
    db.run("INSERT OR REPLACE INTO heading (key, spelling, role) VALUES (?, ?, ?)", key, spelling, role)


def forget_heading(db: Database, key: str) -> bool:
    return bool(db.run("DELETE FROM heading WHERE key = ?", key))


def owed(db: Database) -> list[int]:
    """Return the results whose stored boxscores are still to be read for figures."""
    return db.column("SELECT result FROM figures_owed")


def owe_season(db: Database) -> None:
    sql = """INSERT OR IGNORE INTO figures_owed SELECT result.id FROM result JOIN play ON play.id = result.play
    JOIN game ON game.id = play.game WHERE season = ? AND current AND length(boxscore) > 0"""
    db.run(sql, db.season)


def dressed(db: Database, result: int) -> list[Player]:
    """Return the players of a result in any season, each with the team that he dressed for."""
    sql = """SELECT player.id, player.name, appearance.team, positions, gp FROM appearance
    JOIN result ON result.id = appearance.result JOIN play ON play.id = result.play JOIN game ON game.id = play.game
    JOIN player ON player.id = appearance.player
    JOIN player_season ON player_season.player = player.id AND player_season.season = game.season WHERE result.id = ?"""
    return [Player(row[0], row[1], row[2], tuple(row[3].split("/")), row[4]) for row in db.rows(sql, result)]


def settle(db: Database, result: int, appearances: Iterable[Appearance]) -> None:
    """Store the figures on which no score, count of games or roll depends."""
    sql = f"""UPDATE appearance SET goals = coalesce(goals, ?), {", ".join(f"{name} = ?" for name in FIGURES)}
    WHERE result = ? AND player = ?"""
    db.executemany(sql, [(a.goals, *(getattr(a, name) for name in FIGURES), result, a.player.id) for a in appearances])
    db.run("DELETE FROM figures_owed WHERE result = ?", result)
