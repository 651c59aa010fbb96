"""Try held and waiting boxscores again."""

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
from bot.formats import matching
from bot.formats.dates import dates_in
from bot.league.model import Game
from bot.store import games, inbox, results
from bot.store.inbox import ItemOutcome

log = logging.getLogger(__name__)


def _submission(app: App, item: inbox.Item) -> tuple[Incoming, Submission | None]:
    incoming = reopen(app, item.mail)
    found = sorting.sort(app, incoming.mail, incoming.text)
    return incoming, next((s for s in (*found.submissions, *found.loose) if s.slot == item.slot), None)


def _retake(app: App, item: inbox.Item, approval: Approval) -> ItemOutcome | None:
    incoming, submission = _submission(app, item)
    return boxscores.take(incoming, submission, approval) if submission else None


def close_replaced(incoming: Incoming) -> None:
    """Close each held file that could not be read, once this mail has brought the game that it was meant for."""
    app = incoming.app
    unread = [i for i in inbox.items(app.db, "held") if i.mail != incoming.id and (i.is_unreadable or i.kind == "file")]
    plays = results.plays_reported_by(app.db, incoming.id) if unread else []
    for game in filter(None, [games.by_play(app.db, play) for play in plays]):
        senders = {incoming.mail.sender, *app.owners(*game.teams)}
        for item in (item for item in unread if item.sender in senders and _was_meant_for(app, item, game)):
            inbox.update_item(app.db, item.id, ItemOutcome("duplicate", f"Game {game.number} was sent again."))


def _was_meant_for(app: App, item: inbox.Item, game: Game) -> bool:
    """Go by the number in the subject, or else by the teams, if the file has the game's date or they owe no other."""
    if item.kind == "file" and not results.has_export(app.db, game.play):
        return False  # the file may be the missing export
    subject = matching.without_period(item.subject, app.rules.period_name)
    named = matching.games_named(subject, games.all_games(app.db))
    owed = [other for other in games.between(app.db, *game.teams) if app.is_open(other) and not other.played]
    if named != [game] and (named or (owed and not _is_dated(app, item, game))):
        return False
    if teams := _teams_in_boxscore(app, item):
        return teams == game.teams
    return bool(named) or {team.code for team in app.directory().teams_in(subject)} == set(game.teams)


def _is_dated(app: App, item: inbox.Item, game: Game) -> bool:
    submission = _submission(app, item)[1]
    return submission is not None and game.day in next(filter(None, map(dates_in, submission.text.splitlines())), ())


def is_for_deputy(app: App, item: inbox.Item) -> bool:
    """Return whether an item is a held game that the acting deputy may decide, since his team has no part in it."""
    if item.kind != "game" or item.outcome != "held" or not deputy.acting_deputy(app) or item.sender == app.deputy:
        return False
    if not (playing := _teams_in_boxscore(app, item)):
        return False  # it may be no boxscore at all, and its lines are not for a rival's eyes
    replaced = games.by_number(app.db, item.instead_of) if item.instead_of else None
    return not deputy.is_party(app, [*app.teams_of(item.sender), *playing, *(replaced.teams if replaced else ())])


def _teams_in_boxscore(app: App, item: inbox.Item) -> tuple[str, str] | None:
    """Return a held boxscore's visitor and home team, if the reader gets that far."""
    if item.kind != "game" or not (submission := _submission(app, item)[1]):
        return None
    try:
        box = boxscores.read(app, submission)
    except Unreadable as error:
        return error.teams
    return box.visitor, box.home


def retry(app: App, item: inbox.Item, approval: Approval | None = None) -> ItemOutcome | None:
    """Take a boxscore again, and then its copies, one of which may bring the export."""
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
