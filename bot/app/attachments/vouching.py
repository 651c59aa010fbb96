"""Ask the address on file about mail from an unproven sender, and let the mail count after a yes."""

from bot.app import outgoing
from bot.app.attachments import held
from bot.app.attachments.boxscores import Approval
from bot.app.core import App
from bot.messages.blocks import Content
from bot.store import inbox
from bot.store.inbox import ItemOutcome

VERB = "VOUCH"
UNPROVEN = "The sender is not proven."


def ask(app: App, address: str, item: int, subject: str, text: Content) -> None:
    if outgoing.may_send_capped(app, address, "question"):
        token = outgoing.new_token(app, address, commands=f"{VERB} {item}")
        outgoing.send(app, [address], subject, text, token=token)


def vouch(app: App, item: inbox.Item) -> ItemOutcome | None:
    if item.kind == "game":
        return held.retry(app, item, Approval(trusted=True))
    verdict = ItemOutcome("processed", "Its sender is vouched for, and the mail is read as his.")
    inbox.update_item(app.db, item.id, verdict, trusted=True)
    inbox.read_again(app.db, item.mail)
    return verdict
