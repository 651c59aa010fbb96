"""Mail that is called forged, is in Spam, or comes from another address. It is held until the member confirms it."""

from bot.app import wording
from bot.app.attachments import boxscores, sorting, vouching
from bot.app.incoming import Incoming
from bot.formats import english
from bot.formats.english import scan, statements
from bot.messages.blocks import Offer
from bot.phrases import without_token
from bot.store import inbox
from bot.store.inbox import ItemOutcome

FORGED = "The mail provider marks it as forged."
IN_SPAM = "The mail provider put it in Spam."
ACCEPT_OR_REJECT = Offer("Take it as his", "ACCEPT {id}"), boxscores.REJECT


def is_unproven(incoming: Incoming) -> bool:
    if not (incoming.mail.forged or incoming.in_spam):
        return False
    if incoming.mail.forged:
        # The owner's confirmation will fail the same checks as his mail did, so its token must be enough.
        is_proven = any(line.startswith(vouching.VERB) for line in incoming.question.lines)
    else:
        is_proven = bool(incoming.token and incoming.token.live)
    items = inbox.items_of(incoming.app.db, incoming.id)
    return not is_proven and not any(item.trusted for item in items if item.kind == "mail")


def hold(incoming: Incoming) -> None:
    mail = incoming.mail
    if not mail.forged and _is_only_results(incoming):
        incoming.respond()
        return
    _hold_and_ask(incoming, mail.sender, FORGED if mail.forged else IN_SPAM)


def _hold_and_ask(incoming: Incoming, address: str, why: str) -> None:
    """Hold the mail, and ask that address whether it sent it."""
    app, mail = incoming.app, incoming.mail
    item = incoming.record("mail", ItemOutcome("held", why, vouching.UNPROVEN, ACCEPT_OR_REJECT), address)
    text = app.message(
        "mail/unproven.txt",
        why=why,
        subject=without_token(mail.topic)[:100],
        words=wording.excerpt(english.without_lock_codes(incoming.words), 1000),
        files=[file.name or "a file with no name" for file in mail.files[:10]],
    )
    vouching.ask(app, address, item, "Did you send this?", text)


def _is_only_results(incoming: Incoming) -> bool:
    """Take the boxscores, which their own arithmetic proves. Return whether the mail asks for nothing else."""
    app = incoming.app
    found = sorting.sort(app, incoming.mail, incoming.text)
    for submission in found.submissions:
        boxscores.receive(incoming, submission, ())
    if found.packs or found.line_sheets:
        return False
    asks = scan.speaks_of_a_move(incoming.words, app.directory(), incoming.teams)
    if incoming.mail.via_list and not (asks or incoming.items):
        incoming.record("note", ItemOutcome("ignored", "No result or command in it."))
    said = [] if incoming.mail.via_list else statements.read(incoming.words, app.grammar, app.directory())
    typed = [command for command in statements.commands_in(said) if not command.mistyped]
    return bool(incoming.items) and not (asks or typed or english.mentions_lock_code(incoming.words))


def is_from_another_address(incoming: Incoming) -> bool:
    """Return whether it has another address's token. A member's reply to a forwarded mail is still his own."""
    token, mail = incoming.subject_token, incoming.mail
    if not token or not token.live or token.holder == mail.sender or mail.robot or mail.via_list:
        return False
    return bool(token.button) or not incoming.from_member


def ask_the_holder(incoming: Incoming) -> None:
    assert incoming.subject_token
    holder = incoming.subject_token.holder
    why = f"It answers a mail to {holder}, but came from {incoming.mail.sender or 'no address'}."
    _hold_and_ask(incoming, holder, why)
    incoming.say("Nothing was done: that button was sent to another address, which I have asked to confirm it.")
    incoming.respond()
