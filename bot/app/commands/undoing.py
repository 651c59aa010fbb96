"""UNDO: a whole step, or one move, penalty or series by its number."""

import re

from bot.app.attachments import held
from bot.app.commands import rosters
from bot.app.commands.call import Call, NeedsYes
from bot.app.services import undo
from bot.errors import Refusal
from bot.formats.commands import Command
from bot.messages.blocks import Content, Offer

A_STEP = re.compile(r"(?:it|that|this|(?:(?:the|my) )?last(?: step| command| one)?|step\W*(\d{1,9}))?", re.I)


def offer(call: Call) -> Content:
    """Return the receipt's button, if the mail's commands have made a step."""
    return Offer("Undo this", "UNDO", decision=f"step {call.step.number}") if call.step.number else ()


def take_back(call: Call, typed: str | None) -> Content:
    if named := A_STEP.fullmatch(typed or ""):
        number = int(named[1]) if named[1] else _step_of_receipt(call)
        teams = call.directory.teams
        answer, call.step.number = undo.take_back(call.app, call.sender, number), None
        # An owner who is put back may have sent a result meanwhile.
        return answer if teams == call.directory.teams or call.is_rehearsal else [answer, held.retry_all(call.app)]
    if not call.is_commissioner:
        raise Refusal("Only the commissioner can undo a move or a penalty. UNDO alone takes back your own last step.")
    return rosters.undo(call, typed or "")


def pin(call: Call, command: Command, question: NeedsYes) -> NeedsYes:
    """Name the step of an UNDO that must wait, since another step may be the latest by the time of the yes."""
    named = A_STEP.fullmatch(command.words)
    if not (named and call.incoming):
        return question
    waiting, standing = call.incoming.asking.lines, undo.standing(call.app, call.sender)
    number = int(named[1]) if named[1] else _step_of_receipt(call)
    if not number and not all(line.startswith("UNDO STEP") for line in waiting):
        raise Refusal("I cannot tell which step you mean, as a command above has not acted. Send UNDO by itself.")
    free = [entry for entry in standing if f"UNDO STEP {entry.number}" not in waiting]
    step = undo.step_among(free, number)
    return NeedsYes(f"UNDO STEP {step[0].number}", f"{str(question).rstrip()}\nThat would undo {undo.described(step)}.")


def _step_of_receipt(call: Call) -> int | None:
    """Return the step whose receipt the mail answers."""
    offers = call.incoming.quoted.offers if call.incoming and call.incoming.quoted else ()
    return next((int(each.decision.split()[1]) for each in offers if each.decision.startswith("step ")), None)
