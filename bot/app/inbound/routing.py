"""Decide what kind of mail it is, and serve it."""

from bot.app.attachments import files, sorting
from bot.app.commands.confirming import Exchange
from bot.app.commands.verbs import VERBS
from bot.app.inbound import bounces, card_game, passing_on, pasted, robots_and_strangers, unproven_senders, words
from bot.app.incoming import Answer, Incoming, reopen
from bot.app.newsletter import publishing
from bot.app.services import open_decisions
from bot.formats.commands import Command
from bot.formats.english.statements import commands_in
from bot.store import inbox, outbox
from bot.store.inbox import ItemOutcome
from bot.store.newsletters import SinceDraft

TOO_LATE = "Nothing was done: that button has been used, or its decision has been made already."


def route(incoming: Incoming) -> None:
    robots_and_strangers.recognise_robot(incoming)
    mail = incoming.mail
    if mail.robot == "own" or (mail.message_id and outbox.by_message_id(incoming.app.db, mail.message_id)):
        incoming.record("robot", ItemOutcome("ignored", "The bot's own mail."))
    elif mail.robot == "bounce":
        bounces.receive(incoming)
    elif unproven_senders.is_from_another_address(incoming):
        unproven_senders.ask_the_holder(incoming)
    elif mail.robot or not incoming.from_member:
        robots_and_strangers.receive(incoming)
    elif _is_second_copy(incoming):
        incoming.record("mail", ItemOutcome("duplicate", "It came both directly and through the list."))
    elif unproven_senders.is_unproven(incoming):
        unproven_senders.hold(incoming)
    elif incoming.button and not mail.files and _is_too_late(incoming):
        incoming.record("command", ItemOutcome("refused", TOO_LATE))
        incoming.answers.append(Answer(TOO_LATE, incoming.button.command, "look-up"))
        incoming.respond()
    else:
        _serve_member(incoming)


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


def _is_too_late(incoming: Incoming) -> bool:
    """Return whether the button has been used, or its decision has been made."""
    token = incoming.token
    return token is not None and (token.spent or not open_decisions.is_open(incoming.app, token.decision))


def _serve_member(incoming: Incoming) -> None:
    """Take the mail's files first, and then its words."""
    is_for_the_card_game = card_game.has_the_whole_text(incoming)
    said = [] if is_for_the_card_game else words.statements_of(incoming, incoming.words)
    orders = [command for command in commands_in(said) if incoming.from_commissioner and not command.mistyped]
    claimed = [file for order in orders if (claims := VERBS[order.verb].claims) for file in claims(incoming, order)]
    found = sorting.sort(incoming.app, incoming.mail, incoming.text, claimed)
    said = pasted.said_beside(incoming, said, found) if said else []
    if not (incoming.mail.files or found.submissions) and passing_on.is_unmarked_robot(incoming, said):
        passing_on.file_unanswered(incoming)
        return
    files.take(incoming, found)
    card_game.take(incoming, [command.line for command in commands_in(said)])
    if is_for_the_card_game:
        incoming.respond()
        return
    reading = words.read(incoming, said)
    passing_on.account_for_the_rest(reading, has_a_game=bool(found.submissions))
    _answer(incoming, reading.commands)


def _answer(incoming: Incoming, commands: list[Command]) -> None:
    """Answer the commands. What a draft's button changes becomes part of that draft."""
    app, token, exchange = incoming.app, incoming.token, Exchange(incoming)
    draft = token.draft if token and token.live and token.button and token.button != "PUBLISH" else None
    late = publishing.what_came_since(app, draft) if draft else None
    exchange.answer(commands)
    if draft and exchange.has_acted and isinstance(late, SinceDraft):
        publishing.amend_draft(app, draft, late)
