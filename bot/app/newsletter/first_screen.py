"""What a draft opens with: the decisions, each with its reply, what is missing, and the moves to enter."""

from dataclasses import dataclass

from bot.app.core import App
from bot.app.newsletter import checklist, digest
from bot.app.newsletter.checklist import Checklist
from bot.app.newsletter.digest import DigestEntry
from bot.app.newsletter.edition import Edition
from bot.app.services import broken_rules, deadlines, penalty_wording
from bot.league.model import Game
from bot.phrases import plural, some
from bot.store import penalties, results

MOST_DECISIONS = 10
MOST_OFFENDERS = 3


@dataclass(frozen=True)
class Screen:
    decisions: list[DigestEntry]
    lists: Checklist


def for_commissioner(app: App, made: Edition) -> Screen:
    given = [f"{penalty_wording.describe(app, p)} To take it back: UNDO {p.id}" for p in penalties.waiting(app.db)]
    decisions = [
        *_first(digest.decisions(app, with_draft=True), MOST_DECISIONS, "To see them all, reply DIGEST."),
        *(DigestEntry(question, []) for question in made.questions),
        *_first(_broken_rules(app), MOST_OFFENDERS, "The usage notes below have every broken rule."),
    ]
    missing = _missing(app, may_forfeit=True)
    return Screen(decisions, {"Missing": missing, "Penalties in this newsletter": given, **checklist.to_enter(made)})


def for_deputy(app: App) -> Screen:
    return Screen(digest.deputys_decisions(app), {"Missing": _missing(app, may_forfeit=False)})


def _first(entries: list[DigestEntry], most: int, rest: str) -> list[DigestEntry]:
    if len(entries) <= most:
        return entries
    return [*entries[:most], DigestEntry(f"And {len(entries) - most} more of that kind. {rest}", [])]


def _broken_rules(app: App) -> list[DigestEntry]:
    """An entry for each offender, the most frequent first. One who has his penalty needs no decision."""
    waiting = penalties.waiting(app.db)
    forfeited = {(game.number, p.team) for p in waiting if (game := penalty_wording.game_of(app, p))}
    suspended = {app.directory().players[p.player].name for p in waiting if p.player}
    by_offender: dict[tuple[str, str | None, str], list[results.RecordedViolation]] = {}
    for broken in results.violations(app.db):
        if not (broken.published or (broken.game, broken.team) in forfeited or broken.player in suspended):
            by_offender.setdefault((broken.team, broken.player, broken.rule), []).append(broken)
    return [_offender(*alike) for alike in sorted(by_offender.values(), key=len, reverse=True)]


def _offender(first: results.RecordedViolation, *others: results.RecordedViolation) -> DigestEntry:
    again = f" Likewise in game {some(other.game for other in others)}." if others else ""
    text = f"Rule broken by {first.team} in game {first.game}. {first.detail}{again} A penalty is up to you."
    return DigestEntry(text, broken_rules.penalties_ready(first.game, first.team, first.rule, first.player))


def _missing(app: App, may_forfeit: bool) -> list[str]:
    missing, lines = checklist.owed(app), []
    if missing.games:
        lines.append(f"{plural(len(missing.games), 'game')} not reported: {_with_hosts(missing.games)}.")
        lines += ["To give them more time: DEADLINE +3"] if deadlines.next_deadline(app) else []
        lines += [f"To forfeit one: FORFEIT {missing.games[0].number} team your reason"] if may_forfeit else []
    if missing.exports:
        lines.append(f"{plural(len(missing.exports), 'export')}: game {_with_hosts(missing.exports)}.")
    if missing.managers:
        lines.append(f"Computer managers: {some(sorted(game.visitor for game in missing.managers))}.")
    return lines


def _with_hosts(games: list[Game]) -> str:
    return some(f"{game.number} ({game.visitor} at {game.home})" for game in games)
