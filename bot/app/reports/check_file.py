"""Shows how a file is read and what it breaks, without recording or rolling anything."""

from dataclasses import dataclass

from bot.app import wording
from bot.app.attachments import boxscores, reading
from bot.app.attachments.contents import Submission
from bot.app.core import App
from bot.app.services import line_ups, sheet_review
from bot.errors import Unreadable
from bot.formats import archive
from bot.formats.line_sheet import write_line_sheet
from bot.league.model import Boxscore, Violation
from bot.messages.plain import as_text
from bot.store import games
from bot.store import results as recorded


@dataclass(frozen=True)
class Checked:
    facts: dict[str, object]
    text: str


def check(app: App, name: str, content: bytes) -> Checked:
    text = reading.as_text(content)
    if archive.is_archive(content) or archive.is_document(content) or text is None:
        raise Unreadable(f"{name} is not a plain text file of under 1 MB. Unzip it, or save it as text.")
    submission = reading.examine(app, name, text, content)
    return _line_sheet(app, submission) if submission.kind == "line sheet" else _boxscore(app, submission)


def _listed(violations: list[Violation]) -> list[dict[str, object]]:
    return [
        {"team": v.team, "player": v.player and v.player.name, "rule": v.rule, "detail": v.detail} for v in violations
    ]


def _line_sheet(app: App, submission: Submission) -> Checked:
    review = sheet_review.review(app, submission.text, None, [submission.name])
    sheet = review.sheet
    facts: dict[str, object] = {
        "kind": "line sheet",
        "team": sheet.team,
        "players": [{"team": sheet.team, "player": player.name} for player in sheet.dressed],
        "violations": _listed(review.violations),
        "not_checked": review.unchecked,
        "games": [game.number for game in review.games],
    }
    verdict = as_text(app.message("mail/line_sheet.txt", review=review))
    return Checked(facts, "\n".join([verdict, "", "As I read it:", write_line_sheet(sheet, mark_all=True).strip()]))


def _read(app: App, submission: Submission) -> Boxscore:
    try:
        return boxscores.read(app, submission)
    except Unreadable as error:
        lines = [str(error), *(f"Found: {found}" for found in error.found)]
        if offers := boxscores.teaching_offers(error):
            lines += [as_text(offers), "Mail that command to the bot, or give it in quotes to `nshl-bot do`."]
        raise Unreadable("\n".join(lines)) from error


def _boxscore(app: App, submission: Submission) -> Checked:
    box, game, violations = _read(app, submission), None, []
    try:
        box, found = boxscores.find_game(app, box, submission, [submission.name])
        known = recorded.with_fingerprint(app.db, box.fingerprint)
        game = (known and games.by_play(app.db, known.play)) or found.game
        violations = line_ups.violations(
            app, game, box.appearances, line_ups.used_before(app, game, box.appearances, app.rules), app.rules
        )
        where = f"It is game {game.number}{', which has a result already' if game.played else ''}."
    except Unreadable as error:
        where = str(error)
    facts: dict[str, object] = {
        "kind": "boxscore",
        "game": game and game.number,
        **{key: getattr(box, key) for key in ("visitor", "home", "visitor_goals", "home_goals", "decided")},
        "players": [
            {"team": a.team, "player": a.player.name}
            | {key: getattr(a, key) for key in recorded.ROW}
            | ({} if box.is_timed else {"ac": None, "seconds": None})
            for a in box.appearances
        ],
        "violations": _listed(violations),
    }
    places = [wording.place(app.directory(), code) for code in (box.visitor, box.home)]
    return Checked(
        facts, app.render("check.txt", box=box, places=places, where=where, game=game, violations=violations)
    )
