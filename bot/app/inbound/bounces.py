"""Mail that the provider took and that then came back. The delivery has failed, and the digest says why."""

from bot.app.core import App
from bot.app.incoming import Incoming
from bot.app.services import failed_mail
from bot.mail import bounces
from bot.mail.bounces import Bounce
from bot.mail.refusals import Step, Trouble, trouble_in
from bot.phrases import listed, without_token
from bot.store import failures, inbox
from bot.store.failures import Delivery
from bot.store.inbox import ItemOutcome

MOST_RETRIES = 3


def receive(incoming: Incoming) -> None:
    app = incoming.app
    bounce = bounces.read(inbox.mail(app.db, incoming.id).raw, incoming.mail)
    incoming.record("robot", ItemOutcome("ignored", "A bounce." if bounce else "A delivery report that is no failure."))
    if not bounce:
        return
    if not (failed := _failed_deliveries(app, bounce)):
        _report_unknown(app, bounce)
    for delivery in failed:
        is_second_report = delivery.bounces and delivery.status in ("waiting", "failed")
        if not (is_second_report or delivery.is_undone):
            _record(app, delivery, bounce.failed.get(delivery.address, bounce.reason))


def _failed_deliveries(app: App, bounce: Bounce) -> list[Delivery]:
    for message_id in bounce.message_ids:
        if sent := failures.by_message_id(app.db, message_id):
            # It may blame nobody, or an address to which a recipient forwards his mail.
            return [delivery for delivery in sent if delivery.address in bounce.failed] or sent
    # Some providers replace the Message-ID.
    found = (failures.latest_to(app.db, address, bounce.subjects) for address in bounce.failed)
    return [delivery for delivery in found if delivery]


def _record(app: App, delivery: Delivery, reason: str) -> None:
    trouble = trouble_in(Step.BOUNCE, reason)
    drop_files = trouble is Trouble.MAIL and delivery.has_files
    retry = drop_files or (trouble is Trouble.ACCOUNT and delivery.bounces < MOST_RETRIES)
    failures.mark_bounced(app.db, delivery, reason, retry, drop_files, app.now())
    text = without_token(f'Bounced: "{delivery.subject}" did not reach {delivery.address}: {reason}.')
    if trouble is Trouble.ACCOUNT:
        text += " The trouble lies with the bot's mail account, not with that address."
    if retry:
        inbox.add_notice(app.db, f"{text} It is sent again by itself{', without its files' if drop_files else ''}.")
    else:
        failed_mail.report(app, delivery.outgoing, delivery.address, text, trouble)


def _report_unknown(app: App, bounce: Bounce) -> None:
    """Tell of a bounce that fits no stored mail, unless it is spam: it must name the league or a member."""
    subjects = [subject for subject in bounce.subjects if f"[{app.settings.name}] " in subject]
    members = [address for address in bounce.failed if app.teams_of(address)]
    if subjects or members:
        what = f'"{subjects[-1][:100]}"' if subjects else "A mail"
        whom = members or list(bounce.failed)[:5] or ["its address"]
        text = f"Bounced: {what} did not reach {listed(whom)}: {bounce.failed.get(whom[0], bounce.reason)}."
        inbox.add_notice(app.db, without_token(text))
