"""What the public may know of one game."""

from dataclasses import dataclass, field, replace

from bot.app import wording
from bot.app.attachments import reading
from bot.app.core import App
from bot.app.services import privacy
from bot.league.model import Game
from bot.store import published, results, rulings
from bot.store.published import Version


@dataclass(frozen=True)
class Verdict:
    player: int | None  # None where the commissioner ruled that nobody is hurt
    team: str | None
    length: int
    status: str  # standing, upheld or overruled
    is_disputed: bool
    reason: str
    dice: str  # the block of the last roll, even if that roll was overruled


@dataclass(frozen=True)
class GameReport:
    matchup: str
    voids: list[tuple[str, str]]  # each voided playing's score, and the reason once a newsletter has given it
    verdict: Verdict | None = None
    is_newly_corrected: bool = False
    first_published_as: str | None = None  # this and the next only where the score differs
    boxscore_says: str | None = None
    played_as: str | None = None  # the score of a game that was played, and then forfeited
    violations: list[tuple[str, str]] = field(default_factory=list)
    _file: bytes = b""

    @property
    def boxscore(self) -> str:
        return privacy.without_private_words(reading.as_text(self._file) or "")


def _verdict(app: App, game: Game) -> Verdict | None:
    """Return the ruling in force, if it is official. A dispute shows once it is published, and never its words."""
    revisions = rulings.revisions(app.db, game.play)
    known = [r for r in revisions if r.status != "pending" and (r.published or r.status != "disputed")]
    decided = [ruling for ruling in known if ruling.status != "disputed"]
    # No newsletter carries a ruling of nobody, which is official with its game.
    if not decided or not (game.series or not decided[-1].player or any(ruling.published for ruling in decided)):
        return None
    last, is_disputed = decided[-1], known[-1].status == "disputed"
    reason = privacy.public(app, last.reason) if last.reason and (game.series or last.published) else ""
    dice = next((ruling.proof for ruling in reversed(decided) if ruling.proof), "")
    return Verdict(last.player, last.team, last.length or 0, last.status, is_disputed, reason, dice)


def report(app: App, game: Game, voided: list[tuple[Version, str]]) -> GameReport:
    def with_score(version: Version) -> str:
        was = replace(game, visitor_goals=version.visitor_goals, home_goals=version.home_goals, decided=version.decided)
        return wording.matchup(app.directory(), replace(was, result=version.id, forfeited_by=None))

    matchup = wording.matchup(app.directory(), game)
    voids = [(with_score(version), privacy.public(app, reason)) for version, reason in voided]
    if game.result is None:
        return GameReport(matchup, voids)
    versions = published.versions(app.db, game.play)
    current, carried = versions[-1], [version for version in versions if version.published]
    # A score typed by the commissioner keeps the file of the version before it.
    as_read = [version for version in versions if version.fingerprint and version.fingerprint == current.fingerprint]

    def if_different(earlier: list[Version]) -> str | None:
        return with_score(earlier[0]) if earlier and earlier[0].score != current.score else None

    return GameReport(
        matchup,
        voids,
        _verdict(app, game),
        is_newly_corrected=bool(carried) and not current.published and not game.series,
        first_published_as=if_different(carried),
        boxscore_says=if_different(as_read),
        played_as=with_score(current) if game.forfeited_by else None,
        violations=published.violations(app.db, game.result),
        _file=results.source(app.db, game.result).boxscore,
    )
