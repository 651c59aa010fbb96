"""Trying held and waiting mail again."""

import logging
import sqlite3
from collections import Counter

from bot.app.attachments import boxscores, sorting
from bot.app.attachments.boxscores import Approval
from bot.app.attachments.contents import Submission
from bot.app.core import App
from bot.app.incoming import Incoming, reopen
from bot.app.services import deputy
from bot.errors import Unreadable
from bot.store import games, inbox
from bot.store.inbox import ItemOutcome
from bot.store.results import plays_reported_by

log = logging.getLogger(__name__)


def _submission(app: App, item: inbox.Item) -> tuple[Incoming, Submission | None]:
    incoming = reopen(app, item.mail)
    found = sorting.sort(app, incoming.mail, incoming.text)
    return incoming, next((s for s in (*found.submissions, *found.loose) if s.slot == item.slot), None)


def _retake(app: App, item: inbox.Item, approval: Approval) -> ItemOutcome | None:
    incoming, submission = _submission(app, item)
    return boxscores.take(incoming, submission, approval) if submission else None


def close_replaced(incoming: Incoming) -> None:
    """An unreadable boxscore needs nobody once its sender has sent a good one, and those teams owe no other."""
    app = incoming.app
    unread = [i for i in inbox.items(app.db, "held") if i.sender == incoming.mail.sender and i.is_unreadable]
    recorded = [games.by_play(app.db, play) for play in plays_reported_by(app.db, incoming.id)] if unread else []
    for game in filter(None, recorded):
        if any(app.is_open(other) and not other.played for other in games.between(app.db, *game.teams)):
            continue
        for item in (item for item in unread if item.mail != incoming.id):
            try:
                if submission := _submission(app, item)[1]:
                    boxscores.read(app, submission)
            except Unreadable as error:
                if error.teams == game.teams:
                    inbox.update_item(app.db, item.id, ItemOutcome("duplicate", f"Game {game.number} was sent again."))


def is_for_deputy(app: App, item: inbox.Item) -> bool:
    """While he stands in: a held game in which his own team has no part."""
    if item.kind != "game" or item.outcome != "held" or not deputy.acting_deputy(app) or item.sender == app.deputy:
        return False
    teams = [*app.teams_of(item.sender)]
    if item.instead_of and (game := games.by_number(app.db, item.instead_of)):
        teams += game.teams
    try:
        if not (submission := _submission(app, item)[1]):
            return False
        box = boxscores.read(app, submission)
        teams += box.visitor, box.home
    except Unreadable as error:
        if not error.teams:
            return False  # it may be no boxscore at all, and its lines are not for a rival's eyes
        teams += error.teams
    return not deputy.is_party(app, teams)


def retry(app: App, item: inbox.Item, approval: Approval | None = None) -> ItemOutcome | None:
    """Takes a boxscore again, and then the copies of it, one of which may bring the export."""
    approval = approval or Approval(trusted=item.trusted)
    verdict = _retake(app, item, approval)
    if verdict:
        inbox.update_item(app.db, item.id, verdict, approval.trusted)
    if verdict and verdict.outcome == "processed" and item.fingerprint:
        for copy in inbox.items_like(app.db, item.fingerprint):
            if copy.outcome != "refused" and copy.id != item.id and (again := _retake(app, copy, Approval())):
                inbox.update_item(app.db, copy.id, again)
    return verdict


def retry_all(app: App) -> str:
    """Read every held or waiting boxscore again, and say what came of it."""
    outcomes: Counter[str] = Counter()
    for number in sorted(item.id for item in (*inbox.items(app.db, "held"), *inbox.items(app.db, "waiting"))):
        item = inbox.item(app.db, number)
        if not item or item.kind != "game" or not item.is_open or item.instead_of:
            continue
        try:
            with app.transaction():
                verdict = retry(app, item)
        except sqlite3.OperationalError:
            raise
        except Exception as error:  # one bad mail must not stop a publication
            log.error("Item %s could not be tried again: %r", number, error)
        else:
            outcomes[verdict.outcome if verdict else item.outcome] += 1
    still_held = len(inbox.items(app.db, "held"))
    if not outcomes["processed"]:
        return f"Still held: {still_held}." if still_held else ""
    return f"Boxscores that now count: {outcomes['processed']}. Still held: {still_held}."
