"""Mail that a button has written: a tap that comes too late, one from the wrong address, and one on a draft."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.app.inbound import unproven_senders
from bot.app.incoming import Answer, Incoming
from bot.app.newsletter import publishing
from bot.app.services import open_decisions
from bot.store import outbox
from bot.store.inbox import ItemOutcome
from bot.store.newsletters import SinceDraft

TOO_LATE = "Nothing was done: that button has been used, or its decision has been made already."


def is_from_another_address(incoming: Incoming) -> bool:
    """A phone may send from any of its accounts. A member's reply to a mail that was forwarded to him is his own."""
    token, mail = incoming.subject_token, incoming.mail
    if not token or not token.live or token.holder == mail.sender or mail.robot or mail.via_list:
        return False
    return bool(token.button) or not incoming.from_member


def ask_the_holder(incoming: Incoming) -> None:
    assert incoming.subject_token
    holder = incoming.subject_token.holder
    why = f"It answers a mail to {holder}, but came from {incoming.mail.sender or 'no address'}."
    unproven_senders.hold_and_ask(incoming, holder, why)
    incoming.say("Nothing was done: that button was sent to another address, which I have asked to confirm it.")
    incoming.respond()


def is_too_late(incoming: Incoming) -> bool:
    token = incoming.token
    if not token or not incoming.button or incoming.mail.files:
        return False
    return token.spent or not open_decisions.is_open(incoming.app, token.decision)


def refuse(incoming: Incoming) -> None:
    assert incoming.button
    incoming.record("command", ItemOutcome("refused", TOO_LATE))
    incoming.answers.append(Answer(TOO_LATE, incoming.button.command, "look-up"))
    incoming.respond()


@contextmanager
def following_up(incoming: Incoming) -> Iterator[None]:
    """If a button acts meanwhile, end its rivals, and count what it changed as part of the draft that offered it."""
    app, token = incoming.app, incoming.token
    if not (token and token.live and token.button):
        yield
        return
    late = publishing.what_came_since(app, token.draft) if token.button != "PUBLISH" else None
    yield
    if (after := outbox.token(app.db, token.token, app.now())) and after.spent:
        open_decisions.record_use(app, token.decision)
        if token.draft and isinstance(late, SinceDraft):
            publishing.amend_draft(app, token.draft, late)
