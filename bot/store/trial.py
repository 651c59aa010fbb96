"""Telling a trial from a live league, and clearing the trial away."""

import json
import secrets
from collections.abc import Collection

from bot.store import backup_state, games
from bot.store.database import Database

# Every other table is emptied, so a table that is added later holds nothing of the trial by mistake.
KEPT_TABLES = {
    *("season", "team", "team_season", "role", "player", "player_season", "chart", "alias", "heading"),
    *("rulebook", "fact", "file", "backup_state", "sqlite_sequence"),
}
KEPT_FACTS = ("set up on", "spam since", "mailbox", "mailbox of *", "last uid*")


def has_reached(db: Database, addresses: Collection[str]) -> bool:
    """Return whether the provider has taken any mail for one of these addresses."""
    sql = """SELECT 1 FROM delivery WHERE status IN ('sent', 'unconfirmed')
    AND address IN (SELECT value FROM json_each(?))"""
    return bool(db.value(sql, json.dumps(list(addresses))))


def has_mail_marked(db: Database, mark: str, about_a_game: bool = False) -> bool:
    sql = "SELECT 1 FROM outgoing WHERE instr(subject, ?) = 1 AND (play IS NOT NULL OR NOT ?)"
    return bool(db.value(sql, mark, about_a_game))


def clear(db: Database) -> None:
    """Keep only what was imported or taught for the latest season that has a schedule, and draw new keys."""
    db.season = db.value("SELECT max(season) FROM game") or db.season
    schedule = sorted((game for game in games.all_games(db) if game.biweek), key=lambda game: game.id)
    db.run("PRAGMA defer_foreign_keys = ON")
    # Once a newsletter is out, an import changes a player's team by a move.
    sql = """SELECT target, season, player FROM transfer JOIN move ON move.id = move
    WHERE kind = 'import' AND status = 'done' ORDER BY move.id"""
    db.executemany("UPDATE player_season SET team = ? WHERE season = ? AND player = ?", db.rows(sql))
    for table in set(db.column("SELECT name FROM sqlite_master WHERE type = 'table'")) - KEPT_TABLES:
        db.run(f"DELETE FROM {table}")
    for table in ("team_season", "player_season"):
        db.run(f"DELETE FROM {table} WHERE season != ?", db.season)
    db.run("DELETE FROM season WHERE id != ?", db.season)
    db.run(f"DELETE FROM fact WHERE NOT ({' OR '.join(['name GLOB ?'] * len(KEPT_FACTS))})", *KEPT_FACTS)
    db.run("UPDATE player_season SET regular_games = 0, playoff_games = 0")
    db.run("UPDATE season SET key = ?, scoring = NULL", secrets.token_hex(32))
    for game in schedule:
        games.add(db, game.number, game.day, biweek=game.biweek or 0, visitor=game.visitor, home=game.home)
    backup_state.update(db, answered_until=None)
