"""Where a mail goes: it takes the first route that fits, and a member's is read once and served files first."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.app.attachments import files, sorting
from bot.app.attachments.contents import Contents
from bot.app.commands import confirming
from bot.app.commands.verbs import VERBS
from bot.app.inbound import (
    bounces,
    buttons,
    card_game,
    passing_on,
    pasted,
    robots_and_strangers,
    unproven_senders,
    words,
)
from bot.app.incoming import Incoming, reopen
from bot.formats.english.statements import Statement, commands_in
from bot.store import inbox, outbox
from bot.store.inbox import ItemOutcome


@dataclass(frozen=True)
class Request:
    """All that a member's mail holds."""

    files: Contents
    said: list[Statement]


def _read(incoming: Incoming) -> Request:
    """Changes nothing."""
    said = [] if card_game.has_the_whole_text(incoming) else words.statements_of(incoming, incoming.words)
    orders = [command for command in commands_in(said) if incoming.from_commissioner and not command.mistyped]
    claimed = [file for order in orders if (claims := VERBS[order.verb].claims) for file in claims(incoming, order)]
    found = sorting.sort(incoming.app, incoming.mail, incoming.text, claimed)
    return Request(found, pasted.said_beside(incoming, said, found) if said else [])


def _serve_member(incoming: Incoming) -> None:
    request = _read(incoming)
    has_files = bool(incoming.mail.files or request.files.submissions)
    if not has_files and passing_on.is_unmarked_robot(incoming, request.said):
        passing_on.file_unanswered(incoming)
        return
    files.take(incoming, request.files)
    card_game.take(incoming, [command.line for command in commands_in(request.said)])
    if card_game.has_the_whole_text(incoming):
        incoming.respond()
        return
    reading = words.read(incoming, request.said)
    passing_on.account_for_the_rest(reading, has_a_game=bool(request.files.submissions))
    with buttons.following_up(incoming):
        confirming.answer(incoming, reading.commands)


def _is_our_own(incoming: Incoming) -> bool:
    mail = incoming.mail
    return mail.robot == "own" or bool(mail.message_id and outbox.by_message_id(incoming.app.db, mail.message_id))


def _ignore_our_own(incoming: Incoming) -> None:
    incoming.record("robot", ItemOutcome("ignored", "The bot's own mail."))


def _is_second_copy(incoming: Incoming) -> bool:
    """Return whether the mail was sent to both the bot and the list, and its other copy has been acted on."""
    app, mail = incoming.app, incoming.mail
    if app.settings.list_address not in mail.recipients or not mail.message_id:
        return False
    twin = inbox.twin(app.db, incoming.id, mail.message_id)
    if not twin or any(item.kind == "mail" for item in inbox.items_of(app.db, twin)):  # held or refused as a whole
        return False
    first = reopen(app, twin).mail
    return first.sender == mail.sender and not first.via_list and set(mail.files) <= set(first.files)


def _ignore_second_copy(incoming: Incoming) -> None:
    incoming.record("mail", ItemOutcome("duplicate", "It came both directly and through the list."))


ROUTES: tuple[tuple[Callable[[Incoming], bool], Callable[[Incoming], None]], ...] = (
    (_is_our_own, _ignore_our_own),
    (lambda incoming: incoming.mail.robot == "bounce", bounces.receive),
    (buttons.is_from_another_address, buttons.ask_the_holder),
    (lambda incoming: bool(incoming.mail.robot) or not incoming.from_member, robots_and_strangers.receive),
    (_is_second_copy, _ignore_second_copy),
    (unproven_senders.is_unproven, unproven_senders.hold),
    (buttons.is_too_late, buttons.refuse),
    (lambda incoming: True, _serve_member),
)


def route(incoming: Incoming) -> None:
    robots_and_strangers.recognise_robot(incoming)
    next(handle for applies, handle in ROUTES if applies(incoming))(incoming)
