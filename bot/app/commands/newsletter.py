"""DRAFT, PUBLISH, DIGEST and DISMISS."""

from dataclasses import replace

from bot.app.commands.call import Call
from bot.app.newsletter import digest, publishing
from bot.app.newsletter.publishing import StaleDraft
from bot.errors import Refusal
from bot.store import inbox, newsletters


def send_digest(call: Call) -> str:
    send = digest.send_to_deputy if call.is_deputy else digest.send
    return "The digest is on its way to you." if send(call.app, even_if_told=True) else "Nothing needs you."


def dismiss(call: Call, notice: int) -> str:
    if not inbox.dismiss_notice(call.app.db, notice):
        raise Refusal(f"Your digest has no message {notice}. It may have been answered or dismissed already.")
    return f"Dismissed message {notice}."


def draft(call: Call) -> str:
    return publishing.mail_draft(call.app, call.sender)


def publish(call: Call, number: int | None) -> str:
    if isinstance(call.draft, StaleDraft):
        raise call.draft
    number = call.app.next_newsletter if number is None else number
    late = call.draft
    if call.is_deputy:  # the deputy gets no exports, so they wait for the commissioner's next draft
        late = replace(late, exports=frozenset(range(newsletters.marks(call.app.db).last_export + 1)))
    publishing.publish(call.app, number, late)
    call.will_publish = False
    return f"Newsletter {number} is out. The final text is on its way to you, and each owner's briefing to him."
