"""Answer a line sheet."""

from bot.app.attachments.contents import Submission
from bot.app.incoming import Incoming
from bot.app.services import outlook, proposed_lines, sheet_review
from bot.errors import Unreadable
from bot.formats.line_sheet import UnreadableRows
from bot.store.inbox import ItemOutcome

MOST_FAULTS = 40


def receive(incoming: Incoming, sent: Submission) -> None:
    app, team = incoming.app, incoming.teams[0] if len(incoming.teams) == 1 else None
    labels = [sent.name, incoming.topic]
    try:
        review = sheet_review.review(app, sent.text, team, labels)
    except Unreadable as error:
        _refuse(incoming, error, team, labels)
        return
    team = review.sheet.team
    if incoming.from_commissioner or team in incoming.teams:
        sheet_review.remember(app, review)
    incoming.record(
        "line sheet", ItemOutcome("processed", f"{team}'s line sheet. Violations: {len(review.violations)}.")
    )
    incoming.say(app.message("mail/line_sheet.txt", review=review), True)


def _refuse(incoming: Incoming, error: Unreadable, team: str | None, labels: list[str]) -> None:
    """Name every fault, and enclose a sheet made from the rows that could be read."""
    app, faults, start, file = incoming.app, [error], None, None
    if isinstance(error, UnreadableRows):
        faults, start = error.faults, sheet_review.filled_in(app, error.understood)
        team, labels = error.understood.team, [error.understood.title, *labels]
    named = sheet_review.games_meant(app, team, labels) if team else []
    game = named[0] if named else outlook.next_game(app, team) if team else None
    if team and game and (incoming.from_commissioner or team in incoming.teams):
        file = proposed_lines.propose(app, team, game, start).file
    incoming.enclosures += [file] if file else []
    incoming.record("line sheet", ItemOutcome("refused", str(faults[0])))
    encloses = game.number if game and file else None
    incoming.say(app.message("mail/unreadable_sheet.txt", faults=faults[:MOST_FAULTS], encloses=encloses))
