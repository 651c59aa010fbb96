"""A mail's way in: stored first, then read and answered. One bad mail never stops the rest."""

import logging
import sqlite3
from collections.abc import Callable, Iterable
from itertools import islice
from time import monotonic

from bot.app.attachments.boxscores import REJECT
from bot.app.core import App, Progress, silent
from bot.app.inbound import bounces, robots_and_strangers, routing
from bot.app.incoming import Incoming
from bot.app.newsletter import hand_over
from bot.app.services import stale_managers
from bot.errors import ConfigError, OverLimit, Unreadable
from bot.mail import limits, message
from bot.messages.blocks import Offer
from bot.store import backup_state, inbox
from bot.store.inbox import ItemOutcome, Replies, StoredMail

COMMIT_EVERY = 0.25  # seconds; a commit waits for the disk, so mails share one
RETRY_OR_REJECT = Offer("Read it again", "RETRY {id}"), REJECT
log = logging.getLogger(__name__)


def store_files(app: App, raws: Iterable[tuple[bytes, int]], replies: Replies) -> int:
    """Store mails, each given as its bytes and, if it is too large, its size. Return how many there were."""
    count, mails = 0, iter(raws)
    while batch := list(islice(mails, 10)):
        with app.transaction():
            backup_state.note_change(app.db)  # the mailbox does not have these
            for raw, oversize in batch:
                mail, is_new = inbox.add_mail(app.db, raw, app.now(), oversize, replies)
                if not is_new:
                    inbox.add_item(app.db, mail, "mail", ItemOutcome("duplicate", "This very mail was read before."))
        count += len(batch)
    return count


def process_all(app: App, progress: Progress = silent, should_stop: Callable[[], bool] = lambda: False) -> int:
    """Read and answer the stored mails, and return how many were read."""
    backlog, done = inbox.count_to_do(app.db), 0
    _ = app.signature  # if its template is broken, the mail must wait
    hand_over.follow_the_config(app)
    is_over, wants_replies = not backlog, True
    while not is_over and not should_stop():
        with app.transaction():
            commit_at = monotonic() + COMMIT_EVERY
            while monotonic() < commit_at and not is_over:
                if stored := inbox.next_to_do(app.db):
                    with app.answering(stored):
                        mail = _process(app, stored).mail
                    inbox.mark_done(app.db, stored.id, mail.message_id, mail.sender, mail.subject)
                    done, wants_replies = done + 1, stored.replies == "send"
                is_over = stored is None
        progress("Reading mail", done, max(backlog, done))
    if is_over and wants_replies:
        with app.transaction():
            stale_managers.mail_new_warnings(app)
    return done


def _process(app: App, stored: StoredMail) -> Incoming:
    if stored.oversize:
        return _turn_away(app, stored, limits.too_large(stored.oversize))
    try:
        with app.transaction():
            mail = message.read(stored.raw, app.settings.address, app.settings.list_address, stored.apart)
            routing.route(incoming := Incoming(app, stored.id, mail, stored.in_spam))
            return incoming
    except (sqlite3.OperationalError, ConfigError):
        raise  # the disk or the set-up is at fault, not this mail: it stays stored for the next round
    except (OverLimit, Unreadable) as error:
        return _turn_away(app, stored, error)
    except Exception as error:
        log.error("Mail %s is held after a fault in the bot: %s", stored.id, type(error).__name__)
        log.debug("The fault in full:", exc_info=True)
        return _turn_away(app, stored, Unreadable(f"A fault in the bot ({type(error).__name__}) stopped it."))


def _turn_away(app: App, stored: StoredMail, error: OverLimit | Unreadable) -> Incoming:
    mail = message.read_headers(stored.raw, app.settings.address, app.settings.list_address)
    incoming = Incoming(app, stored.id, mail)
    robots_and_strangers.recognise_robot(incoming)
    if incoming.mail.robot == "bounce":  # it may hold a copy of a large mail, but its report comes first
        bounces.receive(incoming)
    elif isinstance(error, OverLimit):
        incoming.record("mail", ItemOutcome("refused", str(error)))
        incoming.say(f"Your mail was not read. {error} Please send a smaller one.")
        if incoming.from_member:
            inbox.add_notice(app.db, f'A mail from {incoming.mail.sender} ("{mail.topic[:80]}") was not read. {error}')
    else:
        incoming.record("mail", ItemOutcome("held", str(error), error.cause, RETRY_OR_REJECT))
        incoming.say(f"Your mail is held, and the commissioner will be told. {error}")
    incoming.respond()
    return incoming
