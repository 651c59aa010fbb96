"""Players, as imported and as they stand in any biweek."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bot.league.model import Player
from bot.store.database import Database

NOW = 10**9  # later than any newsletter


@dataclass(frozen=True)
class Imported:
    """A player's season as the rosters gave it. Moves, injuries and games come on top."""

    id: int
    name: str
    team: str
    positions: str
    gp: int
    gi: int
    played: int
    out: int
    offense: int | None
    point: int | None
    counts_as: str | None


def as_of(db: Database, biweek: int | None) -> list[Player]:
    """Return the players with the teams and GI that they had when that biweek opened, or have now."""
    bound = (db.season, NOW if biweek is None else biweek)
    moved = db.mapping(
        """SELECT player, target FROM transfer JOIN move ON move.id = move
        WHERE season = ? AND status = 'done' AND published <= ? ORDER BY published, move.id""",
        *bound,
    )
    injured = db.mapping(
        "SELECT player, sum(games) FROM injury WHERE season = ? AND adds_to_gi AND published <= ? GROUP BY player",
        *bound,
    )
    return [
        Player(
            id=row.id,
            name=row.name,
            team=moved.get(row.id, row.team),
            positions=tuple(row.positions.split("/")),
            gp=row.gp,
            gi=row.gi + injured.get(row.id, 0),
            offense=row.offense,
            point=row.point,
            counts_as=row.counts_as,
        )
        for row in imported(db)
    ]


def imported(db: Database, season: int | None = None) -> list[Imported]:
    sql = "SELECT * FROM player JOIN player_season ON player = id WHERE season = ? ORDER BY id"
    return db.records(Imported, sql, season or db.season)


def games_used(db: Database, with_playoffs: bool, players: Collection[int] | None = None) -> dict[int, int]:
    sql = "SELECT player, played + regular_games + playoff_games * ? FROM player_season WHERE season = ?"
    if players is None:
        return db.mapping(sql, with_playoffs, db.season)
    only = " AND player IN (SELECT value FROM json_each(?))"
    return db.mapping(sql + only, with_playoffs, db.season, json.dumps(list(players)))


def with_history(db: Database) -> set[int]:
    """Return the players whom some record of this season names."""
    return set(
        db.column(
            """WITH plays AS (SELECT play.id FROM play JOIN game ON game.id = game WHERE season = ?)
            SELECT player FROM appearance JOIN result ON result.id = result WHERE play IN plays
            UNION SELECT player FROM ruling WHERE play IN plays
            UNION SELECT player FROM absence WHERE game IN (SELECT id FROM game WHERE season = ?)
            UNION SELECT player FROM transfer JOIN move ON move.id = move WHERE season = ?
            UNION SELECT player FROM penalty WHERE season = ?""",
            *[db.season] * 4,
        )
    )


def enrol(db: Database, name: str, folded: str, team: str) -> int:
    """Find or add a player, give him a place in this season, and return his id. `update` fills in the rest."""
    sql = "INSERT INTO player (name, folded) VALUES (?, ?) ON CONFLICT (folded) DO UPDATE SET name = excluded.name"
    db.run(sql, name, folded)
    player = int(db.value("SELECT id FROM player WHERE folded = ?", folded))
    sql = "INSERT OR IGNORE INTO player_season (season, player, team, positions, gp) VALUES (?, ?, ?, '', 0)"
    db.run(sql, db.season, player, team)
    return player


def update(db: Database, player: int, **values: str | int | None) -> None:
    """Change a player's values for this season. None leaves a value as it is."""
    changes = ", ".join(f"{name} = coalesce(?, {name})" for name in values)
    db.run(f"UPDATE player_season SET {changes} WHERE season = ? AND player = ?", *values.values(), db.season, player)


def remove(db: Database, player: int) -> None:
    db.run("DELETE FROM player_season WHERE season = ? AND player = ?", db.season, player)


def aliases(db: Database) -> dict[str, int]:
    return db.mapping("SELECT folded, player FROM alias JOIN player_season USING (player) WHERE season = ?", db.season)


def save_alias(db: Database, folded: str, player: int) -> None:
    db.run("INSERT OR REPLACE INTO alias VALUES (?, ?)", folded, player)


def drop_alias(db: Database, folded: str) -> bool:
    return db.run("DELETE FROM alias WHERE folded = ?", folded) > 0


def save_main_positions(db: Database, team: str, biweek: int, positions: Mapping[int, str]) -> None:
    db.run("INSERT OR REPLACE INTO line_sheet VALUES (?, ?, ?, ?)", db.season, team, biweek, json.dumps(positions))


def main_positions(db: Database, team: str, biweek: int | None) -> dict[int, str]:
    """Return the positions in the team's latest line sheet up to that biweek."""
    sql = "SELECT positions FROM line_sheet WHERE season = ? AND team = ? AND biweek <= ? ORDER BY biweek DESC"
    stored = json.loads(db.value(sql, db.season, team, NOW if biweek is None else biweek) or "{}")
    return {int(player): place for player, place in stored.items()}


def is_goalie(db: Database, player: int) -> bool:
    sql = "SELECT positions FROM player_season WHERE season = ? AND player = ?"
    return "G" in db.value(sql, db.season, player).split("/")
