"""What the newsletters have carried, for the public pages."""

from dataclasses import dataclass

from bot.league.model import Decided
from bot.store.database import Database
from bot.store.results import IN_SEASON


@dataclass(frozen=True)
class Version:
    """A playing's result, or a correction of it."""

    id: int
    visitor_goals: int
    home_goals: int
    decided: Decided
    fingerprint: str | None
    published: int | None

    @property
    def score(self) -> tuple[int, int, Decided]:
        return self.visitor_goals, self.home_goals, self.decided


def versions(db: Database, play: int) -> list[Version]:
    """Return a playing's results, oldest first."""
    sql = "SELECT id, visitor_goals, home_goals, decided, fingerprint, published FROM result WHERE play = ? ORDER BY id"
    return db.records(Version, sql, play)


def voids(db: Database) -> dict[int, list[tuple[Version, str]]]:
    """Return, by game id, the last result of each playing whose void is public, and the reason if it is published.

    A void is public at once if its result was, and otherwise once a newsletter's corrections have given it.
    """
    sql = f"""SELECT game.id, voided, series IS NOT NULL OR max(result.published) AS was_public, play.id, EXISTS (
        SELECT 1 FROM correction WHERE correction.season = game.season AND correction.published
        AND instr(text, ' ' || number || ' ') AND instr(text, voided)
    ) FROM result {IN_SEASON} WHERE voided IS NOT NULL GROUP BY play.id"""
    found: dict[int, list[tuple[Version, str]]] = {}
    for game, reason, was_public, play, is_carried in db.rows(sql, db.season):
        if was_public or is_carried:
            found.setdefault(game, []).append((versions(db, play)[-1], reason if is_carried else ""))
    return found


def violations(db: Database, result: int) -> list[tuple[str, str]]:
    """Return the team and text of each official violation: a playoff game's, or one that a newsletter has carried."""
    sql = f"""SELECT team, detail FROM violation JOIN result ON result.id = violation.result {IN_SEASON}
    WHERE result.id = ? AND (series IS NOT NULL OR detail IN (
        SELECT detail FROM violation AS carried JOIN result AS earlier ON earlier.id = carried.result
        WHERE earlier.play = play.id AND earlier.published
    )) ORDER BY violation.id"""
    return [(team, detail) for team, detail in db.rows(sql, db.season, result)]
