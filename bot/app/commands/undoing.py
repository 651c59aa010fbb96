"""UNDO: a whole step, or one move, penalty or series by its number."""

import re

from bot.app.commands import rosters
from bot.app.commands.call import Call
from bot.app.incoming import reopen
from bot.app.services import undo
from bot.errors import Refusal
from bot.messages.blocks import Content, Offer

A_STEP = re.compile(r"(?:it|that|this|(?:(?:the|my) )?last(?: step| command| one)?|step\W*(\d{1,9}))?", re.I)


def offer(call: Call) -> Content:
    """Return the receipt's button, if the mail's commands have made a step."""
    return Offer("Undo this", "UNDO", decision=f"step {call.step.number}") if call.step.number else ()


def take_back(call: Call, typed: str | None) -> Content:
    if named := A_STEP.fullmatch(typed or ""):
        number = int(named[1]) if named[1] else _step_of_receipt(call)
        answer, call.step.number = undo.take_back(call.app, call.sender, number), None
        return answer
    if not call.is_commissioner:
        raise Refusal("Only the commissioner can undo a move or a penalty. UNDO alone takes back your own last step.")
    return rosters.undo(call, typed or "")


def _step_of_receipt(call: Call) -> int | None:
    """Return the step whose receipt the UNDO answered, also where that UNDO has waited for a yes."""
    incoming = call.incoming
    if incoming and incoming.token and incoming.token.mail and any(s[:4] == "UNDO" for s in incoming.question.lines):
        incoming = reopen(call.app, incoming.token.mail)
    offers = incoming.quoted.offers if incoming and incoming.quoted else ()
    return next((int(each.decision.split()[1]) for each in offers if each.decision.startswith("step ")), None)
