"""The commands of one mail: which may act, which need a YES first, and the answer that repeats them."""

import hashlib
from dataclasses import dataclass

from bot.app import outgoing
from bot.app.commands import carrying_out
from bot.app.commands.call import NO_TOKEN, Call, NeedsWord, NeedsYes
from bot.app.commands.verbs import VERBS
from bot.app.incoming import Answer, Incoming, reopen
from bot.app.newsletter import new_exports, publishing
from bot.app.newsletter.publishing import StaleDraft
from bot.app.outgoing import Cap
from bot.app.questions import BLANK
from bot.errors import BotError, Refusal, UnknownName
from bot.formats import archive, commands
from bot.formats.commands import Command
from bot.store import inbox, outbox
from bot.store.inbox import ItemOutcome, Outcome


@dataclass
class Exchange:
    incoming: Incoming
    call: Call
    needs_fresh_draft: bool = False
    has_failed: bool = False
    has_acted: bool = False

    def note(self, command: Command, outcome: Outcome, text: str) -> None:
        line, mark = carrying_out.for_the_record(command), _fingerprint(self.incoming, command)
        result = ItemOutcome(outcome, f"{line}: {text.splitlines()[0]}", fingerprint=mark)
        self.incoming.record("command", result, slot=command.in_full if line == command.line else line)
        if not (outcome == "processed" and VERBS[command.verb].mails_itself):
            answer = Answer(text.strip(), command.line, self._cap(command, outcome), outcome == "refused")
            self.incoming.answers.append(answer)
        self.has_failed |= outcome == "refused"
        self.has_acted |= outcome == "processed" and VERBS[command.verb].changes

    def _cap(self, command: Command, outcome: Outcome) -> Cap | None:
        if outcome == "processed" and (VERBS[command.verb].changes or self.call.confirmed):
            return None
        if outcome == "processed":
            return "form letter" if command.verb == "HELP" else "look-up"
        if outcome == "waiting":
            return "question"
        return "refusal" if VERBS[command.verb].changes else "form letter"

    def wait(self, command: Command, lines: list[str], question: str) -> None:
        self.incoming.asking.lines += lines
        self.note(command, "waiting", question)


def _fingerprint(incoming: Incoming, command: Command) -> str | None:
    mail = incoming.mail
    return (
        mail.message_id
        and hashlib.sha256(repr((mail.message_id, mail.sender, command.verb, command.rest)).encode()).hexdigest()
    )


def _is_repeat(incoming: Incoming, command: Command) -> bool:
    """The same mail can arrive twice, by two routes."""
    mark = _fingerprint(incoming, command)
    if not mark or all(item.mail == incoming.id for item in inbox.items_like(incoming.app.db, mark)):
        return False
    incoming.record(
        "command", ItemOutcome("duplicate", f"{carrying_out.for_the_record(command)}: this mail came twice.")
    )
    return True


def _needs_token(call: Call, command: Command) -> bool:
    verb = VERBS[command.verb]
    return call.is_commissioner and verb.who != "owner" and verb.token and not (call.confirmed or command.mistyped)


def _with_confirmed(incoming: Incoming, call: Call, typed: list[Command]) -> list[Command]:
    """Puts the commands that a YES confirms in its place."""
    token, lines = incoming.token, incoming.question.lines
    first_yes = next((index for index, c in enumerate(typed) if c.verb == "YES" and not c.mistyped), None)
    if first_yes is None or not (token and lines):
        return typed
    call.confirmed = True
    if token.mail:
        if all(archive.is_decoration(file.content) for file in call.attached):
            call.attached = reopen(incoming.app, token.mail).mail.files
        inbox.close_questions(incoming.app.db, token.mail, "processed", "Confirmed with YES.")
    confirmed = [commands.written(line) for line in lines]
    return typed[:first_yes] + confirmed + [command for command in typed[first_yes:] if command.verb != "YES"]


def answer(incoming: Incoming, typed: list[Command]) -> None:
    """Carries out what may be, then sends the mail's one answer."""
    app, token, call = incoming.app, incoming.token, Call.of(incoming)
    fresh = [command for command in typed if not _is_repeat(incoming, command)]
    todo = _with_confirmed(incoming, call, fresh)
    call.verbs = {command.verb for command in todo}
    draft = token.draft if token else None
    if call.may_publish and "PUBLISH" in call.verbs:
        # Judged before the commands above it run, since their changes belong to what he is publishing.
        call.draft = publishing.what_came_since(app, draft)
    exchange = Exchange(incoming, call)
    for command in carrying_out.in_order(todo):
        _run(exchange, command, is_alone=len(todo) == 1 and draft is not None)
    if token and call.confirmed and (exchange.has_acted or todo != fresh):
        outbox.spend(app.db, token)
    _respond(exchange, None if isinstance(call.draft, StaleDraft) or exchange.has_acted else draft)


def _run(exchange: Exchange, command: Command, is_alone: bool) -> None:
    try:
        _check(exchange, command, is_alone)
        if reason := command.doubt or _reason_to_wait(exchange, command):
            exchange.wait(command, [command.in_full], reason)
        else:
            exchange.note(command, "processed", carrying_out.carry_out(exchange.call, command))
    except NeedsYes as question:
        exchange.wait(command, question.line.splitlines(), str(question))
    except StaleDraft as error:
        exchange.needs_fresh_draft = True
        exchange.note(command, "refused", f"{error} A fresh draft follows.")
    except BotError as error:
        exchange.note(command, "refused", f"{error}{_ask_to_mend(exchange, command, error)}")


def _check(exchange: Exchange, command: Command, is_alone: bool) -> None:
    call = exchange.call
    if not call.may_publish or command.mistyped:
        return
    if command.verb == "PUBLISH" and is_alone and isinstance(call.draft, StaleDraft):
        raise call.draft  # no use asking him to confirm it
    if command.verb == "PUBLISH" and exchange.has_failed and call.confirmed:
        raise StaleDraft("Nothing was published, because a command above this one failed.")
    if not (VERBS[command.verb].token or call.confirmed or outgoing.may_send_capped(call.app, call.sender)):
        raise Refusal(f"That is too many for one day. Reply {command.verb} to one of my mails instead.")


def _reason_to_wait(exchange: Exchange, command: Command) -> str:
    if _needs_token(exchange.call, command):
        return NO_TOKEN
    if command.verb == "PUBLISH" and exchange.call.may_publish and exchange.incoming.asking.lines:
        return "This waits with what is above it."
    return ""


def _ask_to_mend(exchange: Exchange, command: Command, error: BotError) -> str:
    """Lets a YES, a name, a number or a reason mend a command that failed. Returns what to add to its refusal."""
    asking = exchange.incoming.asking
    if command.mistyped:
        asking.lines.append(command.in_full)
        return "\nIf so, reply YES."
    if isinstance(error, NeedsWord):
        asking.blank, asking.choices = error.line.replace("{verb}", command.verb, 1), list(error.choices)
    elif isinstance(error, UnknownName) and error.typed and error.typed in command.rest:
        asking.blank = f"{command.verb} {command.rest.replace(error.typed, BLANK, 1)}"
        asking.choices = list(error.choices)
        if len(error.choices) == 1:
            asking.lines.append(asking.blank.replace(BLANK, error.choices[0]))
            return " If so, reply YES. If not, reply with the name."
        return " Reply with the name."
    elif VERBS[command.verb].has_reason:
        blank = f"{command.verb} {command.words}: {BLANK}" if command.words else f"{command.verb} {BLANK}"
        if not carrying_out.rehearse(exchange.call, commands.written(blank.replace(BLANK, "for a reason"))):
            asking.blank, asking.wants_any_words = blank, True
            return "\nYou may reply with the reason alone."
    return ""


def _respond(exchange: Exchange, draft: int | None) -> None:
    incoming, app = exchange.incoming, exchange.call.app
    appendix = None
    try:
        if draft is None and exchange.call.may_publish and any(s.startswith("PUBLISH") for s in incoming.asking.lines):
            _, draft, appendix = publishing.prepare_draft(app, incoming.mail.sender)
            incoming.enclosures += new_exports.for_draft(app)[1] if exchange.call.is_commissioner else []
        if exchange.needs_fresh_draft and (
            exchange.call.confirmed or outgoing.may_send_capped(app, incoming.mail.sender)
        ):
            publishing.mail_draft(app, incoming.mail.sender)
    except BotError as error:
        incoming.say(f"No draft can be made. {error}")
    incoming.respond(draft, appendix)
