"""Carry out one command, whole or not at all. Mail and the terminal both come through here."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace

from bot.app.attachments import held
from bot.app.commands import parsing
from bot.app.commands.call import Call, NeedsTeam, NeedsYes
from bot.app.commands.parsing import Incomplete, Malformed
from bot.app.commands.verbs import VERBS, written
from bot.app.incoming import BLANK
from bot.app.services import deputy, undo, waiting
from bot.errors import BotError, Refusal
from bot.formats.commands import Command
from bot.messages.blocks import Content, without_offers
from bot.messages.plain import as_text
from bot.phrases import listed
from bot.store import row_log, steps


def plan(call: Call, commands: list[Command]) -> list[Command]:
    """Tell the call which commands came together, and return them in the order in which they act."""
    at = next((index for index, command in enumerate(commands) if VERBS[command.verb].publishes), len(commands))
    call.will_publish, call.imports = at < len(commands), any(VERBS[command.verb].imports for command in commands)
    return commands[:at] + sorted(commands[at:], key=lambda command: not VERBS[command.verb].goes_with_briefings)


def for_the_record(command: Command) -> str:
    """Return the line without any secret."""
    return replace(command, rest="").in_full if VERBS[command.verb].secret else command.line


def carry_out(call: Call, command: Command) -> Content:
    """Return the answer. Raise BotError or NeedsYes, having changed nothing."""
    app, verb = call.app, VERBS[command.verb]
    check_authority(call, command)
    transaction = app.transaction()
    # UNDO can take back whatever the commissioner changes, and what the deputy changes as the deputy.
    if (call.is_commissioner or verb.who == "commissioner") and may_change(call, command) and not call.is_rehearsal:
        transaction = undo.recorded(app, call.sender, for_the_record(command), call.step, if_unchanged=verb.changes)
    with transaction:
        answer = _change(call, command) if verb.changes else _handle(call, command)
        if verb.retries_held and not call.is_rehearsal:  # a held game's roll must not be seen before it counts
            answer = [answer, held.retry_all(app)]
    return answer


def may_change(call: Call, command: Command) -> bool:
    """Return whether the command can change the league. FILES does only if files come with it."""
    return VERBS[command.verb].changes or bool(VERBS[command.verb].claims and call.attached)


def _change(call: Call, command: Command) -> Content:
    """Carry out a command that changes the league, log it, and review what was waiting."""
    with waiting.reviewed(call.app) as closed:
        answer = _handle(call, command)
        text = as_text(without_offers(answer))
        call.app.log(call.sender, text.splitlines()[0] if VERBS[command.verb].secret else text, for_the_record(command))
    return [answer, closed] if closed and call.is_commissioner else answer


def check_authority(call: Call, command: Command) -> None:
    verb = VERBS[command.verb]
    if verb.who == "commissioner" and not call.is_commissioner:
        if not call.is_deputy or verb.deputy == "never":
            raise Refusal(f"Only the commissioner can give {command.verb}.")
        if verb.deputy == "while away" and not deputy.acting_deputy(call.app):
            raise Refusal(f"The deputy can give {command.verb} only while the commissioner is away.")


def preview(call: Call, command: Command) -> str:
    """Say what a grave command would do, by doing it and rolling it back. Return "" for any other, or if it fails."""
    verb, db = VERBS[command.verb], call.app.db
    if not verb.is_grave:
        return ""
    with suppress(BotError, NeedsYes, Malformed), _rehearsal(call) as trial:
        if verb.is_grave(trial, *parsing.read(trial, command, verb.args)[0]):
            first_mail = steps.next_mail(db)
            with row_log.recording(db) as changes:
                answer = as_text(without_offers(carry_out(trial, command)))
            if (mailed := steps.recipients_from(db, first_mail)) or changes:
                told = f"It would send mail to {listed(mailed)}." if mailed else "It would send no mail."
                return f"Nothing has changed yet. If you say yes, this is what happens:\n{answer}\n{told}"
    return ""


def _handle(call: Call, command: Command) -> Content:
    """Read the arguments, and give their values to the handler."""
    verb, acting = VERBS[command.verb], _as_team(call, command) if command.team else call
    try:
        values, left_over = parsing.read(acting, command, verb.args)
        if other := next((word for word in re.findall(r"[A-Z]+", left_over) if word in VERBS), None):
            again = ", and attach the files again" if call.attached else ""
            raise Refusal(f"Put {verb.name} and {other} on lines of their own{again}.")
        if left_over and verb.changes:
            raise Malformed
        return verb.handler(acting, *values)
    except Malformed:
        raise Refusal(f"I could not follow that. It goes like this: {verb.usage}") from None
    except NeedsTeam:
        example = f"FOR {(*call.teams, 'team')[0]} {verb.name} ..."
        question = f"Say which team this is for: reply with its name, or write {example}"
        raise Incomplete(question, replace(command, team=BLANK).in_full, call.teams) from None
    except Incomplete as gap:  # asking for a reason is pointless if the command would then fail
        error = gap.is_reason and rehearse(call, written(gap.blank.replace(BLANK, "some reason")))
        raise error or gap from None


def _as_team(call: Call, command: Command) -> Call:
    """Return the call as the team after FOR gives it. A look-up shows only what that team may see."""
    team = call.directory.team(command.team).code
    if not call.may_see_all([team]):
        raise Refusal(f"Only the commissioner can act for {team}.")
    return replace(call, teams=(team,), is_commissioner=call.is_commissioner and VERBS[command.verb].changes)


@contextmanager
def _rehearsal(call: Call) -> Iterator[Call]:
    """Give a confirmed copy of the call, and roll back whatever is done with it. No file is written."""
    app, incoming = call.app, copy(call.incoming)
    if incoming:
        incoming.answers = []
    with app.in_season(app.db.season), app.transaction(keep=False):
        yield replace(call, confirmed=True, incoming=incoming, enclosures=[], step=undo.Step(), is_rehearsal=True)


def rehearse(call: Call, command: Command) -> BotError | None:
    """Return the error that the command would raise once it was confirmed. Nothing that it does is kept."""
    try:
        with _rehearsal(call) as trial:
            carry_out(trial, command)
    except BotError as error:
        return error
    except NeedsYes:
        pass
    return None
