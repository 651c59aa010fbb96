"""Reading again, after a restore, the mail that the replaced league had read.

Each mail waits until the league has come as far as it had then, so that it is judged as it was the first time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.app.core import App
from bot.app.inbound import restore_report
from bot.app.services import injury_rolls, pick_clock
from bot.mail import message
from bot.store import earlier, inbox, stages
from bot.store.earlier import Reading
from bot.store.inbox import ItemOutcome, StoredMail

READ_NOW = "To read it now: ACCEPT {id}"


def next_mail(app: App) -> StoredMail | None:
    """The next whose time has come. The restore is reported before any new mail can change the league."""
    while True:
        pick_clock.repeat_time_outs(app)
        stored = inbox.next_to_do(app.db)
        if stored and (first := _first_reading(app, stored)):
            if first.stage <= stages.now(app.db):
                return stored
            _set_aside(app, stored, first)
        elif not _release_due(app):
            conclude(app)
            return stored


def _first_reading(app: App, stored: StoredMail) -> Reading | None:
    """None for a mail that is new to the league."""
    if first := earlier.reading(app.db, stored.digest):
        return None if first.is_repeated else first
    return Reading(0, None) if stored.replies == "withhold" else None


def _set_aside(app: App, stored: StoredMail, first: Reading) -> None:
    mail = message.read_headers(stored.raw, app.settings.address, app.settings.list_address)
    reason = f"Since the restore, it waits until {restore_report.what_is_awaited(app, first.stage)}."
    inbox.add_item(app.db, stored.id, "mail", ItemOutcome("waiting", reason, inbox.RESTORE, READ_NOW), stored.digest)
    inbox.mark_done(app.db, stored.id, mail.message_id, mail.sender, mail.subject)


def _release_due(app: App) -> bool:
    """Queues the mail that has waited long enough, and returns whether there was any."""
    stage, released = stages.now(app.db), False
    for item in inbox.items(app.db, "waiting"):
        first = earlier.reading(app.db, item.slot) if item.waits_after_restore else None
        if first and first.stage <= stage:
            inbox.do_again(app.db, item)
            released = True
    return released


@contextmanager
def reading(app: App, stored: StoredMail) -> Iterator[None]:
    """An old mail earns no reply or notice, as its own were carried over. If they are lost, replies are kept back."""
    first = _first_reading(app, stored)
    if first is None:
        with app.replying(stored.replies):
            yield
        return
    injury_rolls.repeat_rolls(app, unwitnessed_before=stored.arrived_at)
    is_known, last_notice = first.items is not None, inbox.last_notice(app.db)
    with app.replying("none" if stored.replies == "none" else "again" if is_known else "withhold"):
        yield
    if first.items is not None:
        inbox.drop_notices_after(app.db, last_notice)
        for item, old in zip(inbox.items_in(app.db, stored.digest), first.items, strict=False):
            inbox.renumber_item(app.db, item.id, old.id if old.kind == item.kind else item.id)
    elif _is_an_early_witness(app, stored):
        inbox.forget_items(app.db, stored.id)
        earlier.put(app.db, "reading", stored.digest, first := Reading(stages.now(app.db) + 1, None))
        _set_aside(app, stored, first)
        return
    earlier.put(app.db, "reading", stored.digest, replace(first, is_repeated=True))


def _is_an_early_witness(app: App, stored: StoredMail) -> bool:
    """With no league to tell, its words are all that is left of a roll whose series has yet to be opened again."""
    items = inbox.items_in(app.db, stored.digest)
    only_witnesses = all(item.outcome == "refused" and item.reason.upper().startswith("WITNESS") for item in items)
    others = [*inbox.items(app.db, "held"), *inbox.items(app.db, "waiting")]
    return bool(items) and only_witnesses and any(item.kind == "game" for item in others)


def conclude(app: App, has_all_mail: bool = False) -> None:
    """Call it when all stored mail that can be read again has been."""
    restore = earlier.restore(app.db)
    is_behind = restore is not None and stages.now(app.db) < restore.stage
    if not is_behind:
        injury_rolls.repeat_rolls(app)
    if restore and (has_all_mail or not restore_report.needs_the_mailbox(app, restore)):
        if is_behind:
            restore_report.tell_of_delay(app, restore)
        else:
            restore_report.tell_differences(app, restore)
