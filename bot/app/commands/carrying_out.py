"""Carrying out one command: whole, or not at all."""

from copy import copy
from dataclasses import replace

from bot.app.attachments import held
from bot.app.commands.call import NO_TOKEN, Call, NeedsYes
from bot.app.commands.verbs import VERBS, split_for
from bot.app.services import deputy, pick_clock
from bot.errors import BotError, Refusal
from bot.formats.commands import Command


def for_the_record(command: Command) -> str:
    """The line, without any secret."""
    if VERBS[command.verb].secret:
        return command.verb
    if command.verb == "FOR" and (parts := split_for(command)) and VERBS[parts[1].verb].secret:
        return f"FOR {parts[0]} {parts[1].verb}"
    return command.line


def _check_deputy(call: Call, command: Command) -> None:
    verb = VERBS[command.verb]
    if not call.is_deputy or verb.deputy == "never":
        raise Refusal(f"Only the commissioner can give {command.verb}.")
    if verb.deputy == "while away" and not deputy.acting_deputy(call.app):
        raise Refusal(f"The deputy can give {command.verb} only while the commissioner is away.")
    if verb.token and not call.confirmed:
        raise NeedsYes(f"{command.verb} {command.rest}", NO_TOKEN)


def carry_out(call: Call, command: Command) -> str:
    """Returns the answer. Raises BotError, or NeedsYes, having changed nothing."""
    verb = VERBS[command.verb]
    if command.mistyped:
        raise Refusal(f"That is not a command that I know. Did you mean this? {verb.usage}")
    if verb.who == "commissioner" and not call.is_commissioner:
        _check_deputy(call, command)
    with call.app.transaction():
        answer = verb.handler(call, command)
        if verb.changes:
            line = for_the_record(command)
            call.app.log(call.sender, answer if line == command.line else answer.splitlines()[0], line)
            pick_clock.advance(call.app)  # a release or a trade may have freed the team on the clock
        if verb.retries_held:
            answer = f"{answer} {held.retry_all(call.app)}".strip()
    return answer


def rehearse(call: Call, command: Command) -> BotError | None:
    """Why the command would fail once it was confirmed. Nothing that it does is kept."""
    incoming = copy(call.incoming)
    if incoming:
        incoming.answers = []
    try:
        with call.app.transaction(keep=False):
            carry_out(replace(call, confirmed=True, incoming=incoming, enclosures=[]), command)
    except BotError as error:
        return error
    except NeedsYes:
        pass
    return None


def in_order(todo: list[Command]) -> list[Command]:
    """The league files go with the briefings, wherever FILES stands in the reply."""
    at = next((index for index, command in enumerate(todo) if command.verb == "PUBLISH"), len(todo))
    return todo[:at] + sorted(todo[at:], key=lambda command: command.verb != "FILES")
