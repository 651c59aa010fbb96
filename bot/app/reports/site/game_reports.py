"""What the public may know of one played game."""

from dataclasses import dataclass, replace

from bot.app import wording
from bot.app.attachments import reading
from bot.app.core import App
from bot.app.newsletter.sections.privacy import without_private_words
from bot.league.model import Game
from bot.store import published, results, rulings
from bot.store.published import Version


@dataclass(frozen=True)
class Verdict:
    player: int
    team: str
    length: int
    status: str  # standing, upheld or overruled
    is_disputed: bool
    reason: str
    dice: str  # of the last roll, even if that was overruled


@dataclass(frozen=True)
class GameReport:
    is_newly_corrected: bool
    first_published_as: str | None  # this and the next only where the score differs
    boxscore_says: str | None
    violations: list[tuple[str, str]]
    boxscore: str


def verdict(app: App, game: Game) -> Verdict | None:
    """The ruling in force. A dispute shows once a newsletter has carried it, and its words never."""
    known = [r for r in rulings.revisions(app.db, game.play) if r.player and (r.published or r.status != "disputed")]
    decided = [ruling for ruling in known if ruling.status != "disputed"]
    if not decided or not (game.series or any(ruling.published for ruling in decided)):
        return None
    last = decided[-1]
    return Verdict(
        player=last.player or 0,
        team=last.team or "",
        length=last.length or 0,
        status=last.status,
        is_disputed=known[-1].status == "disputed",
        reason=without_private_words(last.reason) if game.series or last.published else "",
        dice=next((ruling.proof for ruling in reversed(decided) if ruling.proof), ""),
    )


def report(app: App, game: Game) -> GameReport:
    if game.result is None:  # forfeited without being played
        return GameReport(False, None, None, [], "")
    db, versions = app.db, published.versions(app.db, game.play)
    current, carried = versions[-1], [version for version in versions if version.published]
    # A score typed by the commissioner keeps the file of the version before it.
    as_read = [version for version in versions if version.fingerprint and version.fingerprint == current.fingerprint]

    def if_different(earlier: list[Version]) -> str | None:
        if game.forfeited_by or not earlier or earlier[0].score == current.score:
            return None
        visitor_goals, home_goals, decided = earlier[0].score
        was = replace(game, visitor_goals=visitor_goals, home_goals=home_goals, decided=decided)
        return wording.matchup(app.directory(), was)

    return GameReport(
        is_newly_corrected=bool(carried) and not current.published and not game.series,
        first_published_as=if_different(carried),
        boxscore_says=if_different(as_read),
        violations=published.violations(db, game.result),
        boxscore=without_private_words(reading.as_text(results.source(db, game.result).boxscore) or ""),
    )
