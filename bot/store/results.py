"""Scores, who dressed, violations and export files."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter

from bot.league.eligibility import uses_a_game
from bot.league.model import Appearance, Decided, Game, Player, Violation
from bot.store import files
from bot.store.database import Database

IN_SEASON = "JOIN play ON play.id = result.play JOIN game ON game.id = play.game AND season = ?"

FIGURES = ("assists", "penalty_minutes", "shots", "plus_minus", "shots_against", "goals_against")
ROW = ("seconds", "ac", "goals", *FIGURES, "time_is_assumed")  # in the order of an Appearance's fields


@dataclass(frozen=True)
class Source:
    """Where a result came from. Every field is empty for a result that the commissioner typed."""

    fingerprint: str | None = None
    mail: int | None = None
    file_name: str = ""
    notes: str = ""
    boxscore: bytes = b""


@dataclass(frozen=True)
class RecordedResult:
    play: int
    number: str
    current: bool
    voided: str | None  # the reason
    recorded_at: datetime
    message_id: str | None


@dataclass(frozen=True)
class RecordedViolation:
    game: str
    team: str
    player: str | None
    rule: str
    detail: str
    published: int | None


def add(
    db: Database,
    game: Game,
    score: tuple[int, int, Decided],
    appearances: Sequence[Appearance],
    source: Source,
    now: datetime,
) -> int:
    """Store a result in place of any that the game has, and return its id."""
    withdraw(db, game)
    columns = dict(zip(("visitor_goals", "home_goals", "decided"), score, strict=True), **vars(source))
    result = db.insert("result", play=game.play, recorded_at=now, **columns)
    db.run("UPDATE result SET place = (SELECT min(id) FROM result WHERE play = ?) WHERE id = ?", game.play, result)
    figures_of = attrgetter(*ROW)
    db.executemany(
        f"INSERT INTO appearance (result, player, team, used, {', '.join(ROW)}) VALUES (?, ?, ?, ?{', ?' * len(ROW)})",
        [(result, a.player.id, a.team, uses_a_game(a), *figures_of(a)) for a in appearances],
    )
    _count(db, game, result, 1)
    return result


def withdraw(db: Database, game: Game) -> None:
    if game.result:
        db.run("UPDATE result SET current = 0 WHERE id = ?", game.result)
        _count(db, game, game.result, -1)


def _count(db: Database, game: Game, result: int, step: int) -> None:
    counter = "playoff_games" if game.series else "regular_games"
    used = "SELECT player FROM appearance WHERE result = ? AND used"
    sql = f"UPDATE player_season SET {counter} = {counter} + ? WHERE season = ? AND player IN ({used})"
    db.run(sql, step, db.season, result)


def recount(db: Database) -> None:
    """Derive the season's running sums of games used again."""
    db.run("UPDATE player_season SET regular_games = 0, playoff_games = 0 WHERE season = ?", db.season)
    sql = f"""UPDATE player_season SET regular_games = regular, playoff_games = playoff FROM (
        SELECT player AS who, sum(series IS NULL) AS regular, sum(series IS NOT NULL) AS playoff
        FROM appearance JOIN result ON result.id = appearance.result {IN_SEASON} WHERE current AND used GROUP BY player
    ) WHERE season = ? AND player = who"""
    db.run(sql, db.season, db.season)


def source(db: Database, result: int) -> Source:
    return Source(*db.rows("SELECT fingerprint, mail, file_name, notes, boxscore FROM result WHERE id = ?", result)[0])


def with_fingerprint(db: Database, fingerprint: str) -> RecordedResult | None:
    sql = """SELECT result.play, current, voided, number, recorded_at, message_id FROM result
    JOIN play ON play.id = result.play JOIN game ON game.id = play.game LEFT JOIN mail ON mail.id = result.mail
    WHERE fingerprint = ? ORDER BY result.id DESC"""
    return db.record(RecordedResult, sql, fingerprint)


def plays_reported_in(db: Database, message_id: str) -> list[int]:
    sql = "SELECT DISTINCT play FROM result JOIN mail ON mail.id = result.mail WHERE message_id = ?"
    return db.column(sql, message_id)


def plays_reported_by(db: Database, mail: int) -> list[int]:
    return db.column("SELECT DISTINCT play FROM result WHERE mail = ?", mail)


def appearances(db: Database, game: Game, players: Mapping[int, Player]) -> list[Appearance]:
    rows = db.rows(f"SELECT team, player, {', '.join(ROW)} FROM appearance WHERE result = ?", game.result)
    return [Appearance(team, players[player], *rest) for team, player, *rest in rows]


def seconds(db: Database, game: Game) -> dict[int, int]:
    return db.mapping("SELECT player, seconds FROM appearance WHERE result = ?", game.result)


def games_used_in(db: Database, plays: Collection[int], with_playoffs: bool) -> dict[int, int]:
    if not plays:
        return {}
    sql = f"""SELECT player, sum(used) FROM appearance JOIN result ON result.id = appearance.result {IN_SEASON}
    WHERE current AND (series IS NULL OR ?) AND play.id IN (SELECT value FROM json_each(?)) GROUP BY player"""
    return db.mapping(sql, db.season, with_playoffs, json.dumps(list(plays)))


def plays_recorded_after(db: Database, result: int) -> list[int]:
    sql = "SELECT play FROM result WHERE current AND place > (SELECT place FROM result WHERE id = ?)"
    return db.column(sql, result)


def published_plays(db: Database) -> dict[int, int]:
    """Return the newsletter that first held each playing's result."""
    sql = f"SELECT play.id, min(published) FROM result {IN_SEASON} WHERE published GROUP BY play.id"
    return db.mapping(sql, db.season)


def was_published(db: Database, play: int) -> bool:
    return bool(db.value("SELECT 1 FROM result WHERE play = ? AND published", play))


def publish(db: Database, number: int, except_plays: Collection[int]) -> None:
    sql = f"""UPDATE result SET published = ? WHERE id IN (SELECT result.id FROM result {IN_SEASON}
    WHERE current AND published IS NULL AND play.id NOT IN (SELECT value FROM json_each(?)))"""
    db.run(sql, number, db.season, json.dumps(list(except_plays)))


def add_violations(db: Database, result: int, violations: Iterable[Violation]) -> None:
    db.executemany(
        "INSERT INTO violation (result, rule, team, player, detail) VALUES (?, ?, ?, ?, ?)",
        [(result, v.rule, v.team, v.player and v.player.id, v.detail) for v in violations],
    )


def copy_violations(db: Database, old_result: int, new_result: int) -> None:
    sql = """INSERT INTO violation (result, rule, team, player, detail)
    SELECT ?, rule, team, player, detail FROM violation WHERE result = ?"""
    db.run(sql, new_result, old_result)


def violations(db: Database) -> list[RecordedViolation]:
    sql = f"""SELECT number AS game, team, player.name AS player, rule, detail, published
    FROM violation JOIN result ON result.id = violation.result {IN_SEASON}
    LEFT JOIN player ON player.id = violation.player WHERE current ORDER BY place, violation.id"""
    return db.records(RecordedViolation, sql, db.season)


def save_exports(db: Database, play: int, sent: Sequence[tuple[str, bytes]]) -> bool:
    """Replace the playing's exports, unless all of these have been seen: a late copy must undo nothing."""
    digests = [files.add(db, content) for _, content in sent]
    if set(digests) <= set(db.column("SELECT digest FROM export WHERE play = ?", play)):
        return False
    db.run("UPDATE export SET current = 0 WHERE play = ?", play)
    for digest, (name, _) in zip(digests, sent, strict=True):
        db.insert("export", play=play, name=name, digest=digest)
    return True


def is_known_export(db: Database, content: bytes) -> bool:
    return bool(db.value("SELECT 1 FROM export WHERE digest = ?", files.digest_of(content)))


def exports(db: Database, play: int) -> list[tuple[str, bytes]]:
    """Return the name and content of each of the playing's exports, except any that is lost."""
    rows = db.rows("SELECT name, digest FROM export WHERE play = ? AND current ORDER BY id", play)
    return [(name, content) for name, digest in rows if (content := files.read(db, digest)) is not None]


def export_bytes(db: Database, play: int) -> int:
    return int(db.value("SELECT total(size) FROM export JOIN file USING (digest) WHERE play = ? AND current", play))


def has_lost_export(db: Database, play: int) -> bool:
    digests = db.column("SELECT digest FROM export WHERE play = ? AND current", play)
    return not all(files.is_present(db, digest) for digest in digests)


def has_export(db: Database, play: int) -> bool:
    return bool(db.value("SELECT 1 FROM export WHERE play = ?", play))


def plays_with_new_exports(db: Database) -> set[int]:
    return set(db.column("SELECT play FROM export WHERE current AND published IS NULL"))


def plays_with_old_exports(db: Database) -> set[int]:
    return set(db.column("SELECT play FROM export WHERE published"))


def publish_exports(db: Database, number: int, except_ids: Collection[int]) -> None:
    sql = """UPDATE export SET published = ?
    WHERE current AND published IS NULL AND id NOT IN (SELECT value FROM json_each(?))"""
    db.run(sql, number, json.dumps(list(except_ids)))
