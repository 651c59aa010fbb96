"""Mail that was given up: telling the commissioner, and sending it again when he asks."""

from datetime import datetime, timedelta

from bot.app.core import App
from bot.mail.refusals import Trouble
from bot.messages.blocks import Offer
from bot.phrases import plural, some, without_token
from bot.store import deliveries, failures, inbox
from bot.store.failures import Delivery


def report(app: App, mail: int, address: str, text: str, trouble: Trouble) -> None:
    offers = [Offer("Try it again", "RESEND")]
    if trouble in (Trouble.RECIPIENT, Trouble.MAILBOX):
        offers += [Offer("Change the address", f"OWNER {team}", blank="the new one") for team in app.teams_of(address)]
    inbox.add_notice(app.db, text, *offers, about=address)
    failures.link_to_notice(app.db, mail, address, text)


def _oldest(app: App) -> datetime:
    return app.now() - timedelta(app.settings.token_days)


def recent(app: App) -> list[Delivery]:
    """Return what a RESEND that answers no digest would queue, apart from replies that a restore kept back."""
    return failures.latest(app.db, _oldest(app))


def resend(app: App, digest: int | None) -> str:
    """Queue the failures that a digest named, or else the recent ones. Return a sentence that names them."""
    chosen = (failures.named_in(app.db, digest) if digest else recent(app)) + failures.withheld(app.db, _oldest(app))
    failures.queue_again(app.db, chosen)
    if not chosen:
        return f"Nothing was queued: {'that' if digest else 'the last'} digest names no mail that is still undelivered."
    deliveries.forward_from_former_holders(app.db)  # now, so that the answer names a changed address
    mails = {each.outgoing for each in chosen}
    queued = [each for each in failures.still_waiting(app.db, app.now()) if each.outgoing in mails]
    if not queued:
        former = some(each.address for each in chosen)
        return f"Nothing was queued: that mail was for {former}, whose role has ended since."
    names = some(f'"{without_token(each.subject)}" to {each.address}' for each in queued)
    return f"Queued {plural(len(queued), 'mail')} again: {names}."
