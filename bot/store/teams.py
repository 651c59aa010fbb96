"""Teams, with the records that they brought to the bot."""

from fractions import Fraction

from bot.league.model import Team
from bot.league.standings import Record
from bot.store import roles
from bot.store.database import Database


def all_teams(db: Database) -> list[Team]:
    sql = "SELECT team.* FROM team JOIN team_season ON team = code WHERE season = ? ORDER BY code"
    held = roles.current(db)
    return [
        Team(**row, emails=tuple(role.address for role in held if role.team == row["code"]))
        for row in db.rows(sql, db.season)
    ]


def save(db: Database, team: Team, previous_pct: Fraction | None) -> None:
    """Save everything but the addresses, which are roles."""
    db.run(
        """INSERT INTO team VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (code) DO UPDATE
        SET city = excluded.city, nickname = excluded.nickname, owner = excluded.owner,
        conference = excluded.conference, division = excluded.division""",
        *(team.code, team.city, team.nickname, team.owner, team.conference, team.division),
    )
    db.run("INSERT OR IGNORE INTO team_season (season, team) VALUES (?, ?)", db.season, team.code)
    if previous_pct is not None:
        sql = "UPDATE team_season SET previous_pct = ? WHERE season = ? AND team = ?"
        db.run(sql, str(previous_pct), db.season, team.code)


def remove(db: Database, code: str) -> None:
    db.run("DELETE FROM team_season WHERE season = ? AND team = ?", db.season, code)


def records_before(db: Database, season: int | None = None) -> dict[str, Record]:
    sql = "SELECT team, wins, losses, ties, overtime_losses FROM team_season WHERE season = ?"
    return {row["team"]: Record(*row) for row in db.rows(sql, season or db.season)}


def save_record_before(db: Database, record: Record) -> None:
    sql = "UPDATE team_season SET (wins, losses, ties, overtime_losses) = (?, ?, ?, ?) WHERE season = ? AND team = ?"
    db.run(sql, record.wins, record.losses, record.ties, record.overtime_losses, db.season, record.team)


def previous_percentages(db: Database, season: int | None = None) -> dict[str, Fraction | None]:
    stored = db.mapping("SELECT team, previous_pct FROM team_season WHERE season = ?", season or db.season)
    return {team: None if text is None else Fraction(text) for team, text in stored.items()}
