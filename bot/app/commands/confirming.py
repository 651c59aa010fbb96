"""The commands of one mail: which may act, which need a YES first, and the answer that repeats them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.app import outgoing
from bot.app.commands import carrying_out, undoing
from bot.app.commands.call import Call, NeedsYes
from bot.app.commands.parsing import Incomplete
from bot.app.commands.verbs import VERBS, written
from bot.app.incoming import Answer, Incoming, reopen
from bot.app.newsletter import new_exports, publishing
from bot.app.newsletter.publishing import StaleDraft
from bot.app.outgoing import Cap
from bot.app.questions import BLANK
from bot.errors import BotError, Refusal, UnknownName
from bot.formats import archive
from bot.formats.commands import Command
from bot.messages.blocks import Content
from bot.messages.plain import as_text
from bot.store import inbox, outbox
from bot.store.inbox import ItemOutcome, Outcome


@dataclass
class Exchange:
    incoming: Incoming
    call: Call
    needs_fresh_draft: bool = False
    has_failed: bool = False
    has_acted: bool = False

    def note(self, command: Command, outcome: Outcome, content: Content, lines: Sequence[str] = ()) -> None:
        """Record and answer one command. Its item keeps it as it was understood, or as the `lines` that wait."""
        line, mark = carrying_out.for_the_record(command), _fingerprint(self.incoming, command)
        result = ItemOutcome(outcome, f"{line}: {as_text(content).splitlines()[0]}", fingerprint=mark)
        slot = "\n".join(lines or [command.in_full]) if line == command.line else line
        self.incoming.record("command", result, slot)
        if outcome == "processed" and VERBS[command.verb].changes:
            inbox.close_same_question(self.incoming.app.db, self.call.sender, slot)
        if not (outcome == "processed" and VERBS[command.verb].mails_itself):
            answer = Answer(content, command.line, self._cap(command, outcome), outcome == "refused")
            self.incoming.answers.append(answer)
        self.has_failed |= outcome == "refused"
        self.has_acted |= outcome == "processed" and VERBS[command.verb].changes

    def _cap(self, command: Command, outcome: Outcome) -> Cap | None:
        if outcome == "processed" and (VERBS[command.verb].changes or self.call.confirmed):
            return None
        if outcome == "processed":
            return VERBS[command.verb].cap
        if outcome == "waiting":
            return "question"
        return "refusal" if VERBS[command.verb].changes else "form letter"

    def wait(self, command: Command, lines: list[str], question: str) -> None:
        self.incoming.asking.lines += lines
        self.note(command, "waiting", question, lines)


def _fingerprint(incoming: Incoming, command: Command) -> str | None:
    mail, (verb, _, rest) = incoming.mail, command.in_full.partition(" ")
    return mail.message_id and hashlib.sha256(repr((mail.message_id, mail.sender, verb, rest)).encode()).hexdigest()


def _is_repeat(incoming: Incoming, command: Command) -> bool:
    """The same mail can arrive twice, by two routes."""
    mark = _fingerprint(incoming, command)
    if not mark or all(item.mail == incoming.id for item in inbox.items_like(incoming.app.db, mark)):
        return False
    incoming.record(
        "command", ItemOutcome("duplicate", f"{carrying_out.for_the_record(command)}: this mail came twice.")
    )
    return True


def _with_confirmed(incoming: Incoming, call: Call, typed: list[Command]) -> list[Command]:
    """Put the commands that a YES confirms in its place."""
    token, lines = incoming.token, incoming.question.lines
    first_yes = next((index for index, c in enumerate(typed) if c.verb == "YES" and not c.mistyped), None)
    if first_yes is None or not (token and lines):
        return typed
    call.confirmed = True
    if token.mail and all(archive.is_decoration(file.content) for file in call.attached):
        incoming.asking.files_from = incoming.question.files_from or token.mail  # for any further question
        call.attached = reopen(incoming.app, incoming.asking.files_from).mail.files
    confirmed = [written(line) for line in lines]
    return typed[:first_yes] + confirmed + [command for command in typed[first_yes:] if command.verb != "YES"]


def answer(incoming: Incoming, typed: list[Command]) -> None:
    """Carry out what may be, then send the mail's one answer."""
    app, token, call = incoming.app, incoming.token, Call.of(incoming)
    fresh = [command for command in typed if not _is_repeat(incoming, command)]
    todo = _with_confirmed(incoming, call, fresh)
    ordered = carrying_out.plan(call, todo)
    draft = token.draft if token else None
    if call.may_publish and call.will_publish:
        # Judged before the commands above it run, since their changes belong to what he is publishing.
        call.draft = publishing.what_came_since(app, draft)
    exchange = Exchange(incoming, call)
    for command in ordered:
        _run(exchange, command, is_alone=len(todo) == 1 and draft is not None)
    is_answered = todo != fresh or (incoming.question.blank and exchange.has_acted)
    if token and token.mail and is_answered:  # only now, since a claim is dated from its waiting item
        inbox.close_questions(app.db, token.mail, "processed", "Confirmed with YES.")
    if token and call.confirmed and (exchange.has_acted or todo != fresh):
        outbox.spend(app.db, token)
    _respond(exchange, None if isinstance(call.draft, StaleDraft) or exchange.has_acted else draft)


def _run(exchange: Exchange, command: Command, is_alone: bool) -> None:
    try:
        _check(exchange, command, is_alone)
        if command.doubt:
            _propose(exchange, command)
        elif reason := _reason_to_wait(exchange, command):
            exchange.wait(command, [command.in_full], reason)
        else:
            exchange.note(command, "processed", carrying_out.carry_out(exchange.call, command))
    except NeedsYes as question:
        exchange.wait(command, question.lines, str(question))
    except StaleDraft as error:
        exchange.needs_fresh_draft = True
        exchange.note(command, "refused", f"{error} A fresh draft follows.")
    except BotError as error:
        exchange.note(command, "refused", f"{error}{_ask_to_mend(exchange, command, error)}")


def _propose(exchange: Exchange, command: Command) -> None:
    """Ask for a yes. Refuse at once a command that would fail, unless it may rest on the ones above it."""
    is_first, verb = not exchange.incoming.asking.lines, VERBS[command.verb]
    error = None if verb.publishes else carrying_out.rehearse(exchange.call, command)
    is_misspelt = not verb.fits(command.rest) or (isinstance(error, UnknownName) and not exchange.call.imports)
    if error and (is_first or is_misspelt):
        raise error
    why = f"{command.doubt}\n" if is_first or verb.secret else ""  # the first line goes on record
    shown = " ".join(command.in_full[:300].split()).rstrip(".?!")
    question = f"Shall I do this: {shown}?" + (f" It {verb.help}" if verb.who == "commissioner" else "")
    exchange.wait(command, [command.in_full], f"{why}{question}\n{carrying_out.preview(exchange.call, command)}")


def _check(exchange: Exchange, command: Command, is_alone: bool) -> None:
    call = exchange.call
    if not call.may_publish or command.mistyped:
        return
    if VERBS[command.verb].publishes and is_alone and isinstance(call.draft, StaleDraft):
        raise call.draft  # no use asking him to confirm it
    if VERBS[command.verb].publishes and exchange.has_failed and call.confirmed:
        raise StaleDraft("Nothing was published, because a command above this one failed.")
    if not (VERBS[command.verb].token or call.confirmed or outgoing.may_send_capped(call.app, call.sender)):
        raise Refusal(f"That is too many for one day. Reply {command.verb} to one of my mails instead.")


def _reason_to_wait(exchange: Exchange, command: Command) -> str:
    call = exchange.call
    if VERBS[command.verb].publishes and call.may_publish and call.confirmed and exchange.incoming.asking.lines:
        return "This waits with what is above it."
    return ""


def _ask_to_mend(exchange: Exchange, command: Command, error: BotError) -> str:
    """Let a YES, a name, a number or a reason mend a command that failed. Return what to add to its refusal."""
    asking = exchange.incoming.asking
    if command.mistyped:
        asking.lines.append(command.in_full)
        return f"\nIf so, reply YES. {carrying_out.preview(exchange.call, command)}".rstrip()
    if isinstance(error, Incomplete):
        asking.blank, asking.choices, asking.wants_any_words = error.blank, list(error.choices), error.wants_any_words
        return "\nYou may reply with the reason alone." if error.wants_any_words else ""
    if isinstance(error, UnknownName) and error.typed and error.typed in f"{command.team} {command.rest}":
        in_rest = replace(command, rest=command.rest.replace(error.typed, BLANK, 1))
        asking.blank = (replace(command, team=BLANK) if error.typed == command.team else in_rest).in_full
        asking.choices = list(error.choices)
        if len(error.choices) == 1:
            asking.lines.append(asking.blank.replace(BLANK, error.choices[0]))
            if command.verb == "SIGN":  # so that the commissioner sees the claim, should no yes come
                exchange.incoming.record("command", ItemOutcome("waiting", f"{asking.lines[-1]}?"), asking.lines[-1])
            effects = carrying_out.preview(exchange.call, written(asking.lines[-1]))
            return f" If so, reply YES. If not, reply with the name.\n{effects}".rstrip()
        return " Reply with the name."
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
    incoming.respond(draft, [undoing.offer(exchange.call), appendix or ()])
