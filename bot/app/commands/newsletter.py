"""DRAFT, PUBLISH and DIGEST."""

import re
from dataclasses import replace

from bot.app.commands.call import Call
from bot.app.newsletter import digest, publishing
from bot.app.newsletter.publishing import StaleDraft
from bot.errors import Refusal
from bot.formats.commands import Command
from bot.store import newsletters


def send_digest(call: Call, command: Command) -> str:
    send = digest.send_to_deputy if call.is_deputy else digest.send
    return "The digest is on its way to you." if send(call.app, even_if_told=True) else "Nothing needs you."


def draft(call: Call, command: Command) -> str:
    return publishing.mail_draft(call.app, call.sender)


def publish(call: Call, command: Command) -> str:
    typed = re.fullmatch(r"it|(?:newsletter)?\s*#?(\d{0,6})", command.words, re.I)
    if not typed:
        raise Refusal("Put PUBLISH on a line by itself.")
    if isinstance(call.draft, StaleDraft):
        raise call.draft
    number = int(typed[1] or call.app.next_newsletter)
    late = call.draft
    if call.is_deputy:  # he gets no exports, so they wait for the commissioner's next draft
        late = replace(late, exports=frozenset(range(newsletters.marks(call.app.db).last_export + 1)))
    publishing.publish(call.app, number, late)
    call.verbs.discard("PUBLISH")
    return f"Newsletter {number} is out. The final text is on its way to you, and each owner's briefing to him."
