"""The commands of one mail: which act, which wait for a YES, and the answer that repeats them."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from bot.app import outgoing
from bot.app.commands import carrying_out, undoing
from bot.app.commands.call import NO_TOKEN, Call, NeedsYes
from bot.app.commands.parsing import Incomplete
from bot.app.commands.verbs import VERBS, written
from bot.app.incoming import BLANK, Answer, Incoming, reopen
from bot.app.newsletter import new_exports, publishing
from bot.app.newsletter.publishing import StaleDraft
from bot.errors import BotError, Refusal, UnknownName
from bot.formats.commands import Command
from bot.messages.blocks import Content
from bot.messages.plain import as_text
from bot.store import inbox, outbox
from bot.store.inbox import ItemOutcome, Outcome

WAITS_TOO = "This waits with what is above it."


class Exchange:
    """One mail with commands, and its one answer."""

    def __init__(self, incoming: Incoming) -> None:
        self.app, self.incoming, self.call = incoming.app, incoming, Call.of(incoming)
        self.has_acted = self.has_failed = self.has_previewed = self.needs_fresh_draft = False

    def answer(self, typed: list[Command]) -> None:
        """Carry out the commands that may act, and send the answer."""
        call, token = self.call, self.incoming.token
        fresh = [command for command in typed if not self._is_repeat(command)]
        todo, draft = self._with_confirmed(fresh), token.draft if token else None
        ordered = carrying_out.plan(call, todo)
        if call.may_publish and call.will_publish:
            # Judged before the commands above PUBLISH run, since their changes belong to that newsletter.
            call.draft = publishing.what_came_since(self.app, draft)
        for command in ordered:
            try:
                self._run(command, is_alone=len(todo) == 1 and draft is not None)
            except BotError as error:
                self._record(command, "refused", f"{error}{self._ask_to_mend(command, error)}")
        is_answered = todo != fresh or (self.incoming.question.blank and self.has_acted)
        if token and token.mail and is_answered:  # only now, since a claim is dated from its waiting item
            inbox.close_questions(self.app.db, token.mail, "processed", "Confirmed with YES.")
        if token and call.confirmed and (self.has_acted or todo != fresh):
            outbox.spend(self.app.db, token)
        self._respond(None if isinstance(call.draft, StaleDraft) or self.has_acted else draft)

    def _fingerprint(self, command: Command) -> str | None:
        mail, (verb, _, rest) = self.incoming.mail, command.in_full.partition(" ")
        return mail.message_id and hashlib.sha256(repr((mail.message_id, mail.sender, verb, rest)).encode()).hexdigest()

    def _is_repeat(self, command: Command) -> bool:
        """Return whether another copy of this mail has given the command. If so, record that."""
        mark, line = self._fingerprint(command), carrying_out.for_the_record(command)
        if not mark or all(item.mail == self.incoming.id for item in inbox.items_like(self.app.db, mark)):
            return False
        self.incoming.record("command", ItemOutcome("duplicate", f"{line}: this mail came twice."))
        return True

    def _with_confirmed(self, typed: list[Command]) -> list[Command]:
        """Replace a YES by the commands that it confirms."""
        incoming, token = self.incoming, self.incoming.token
        first_yes = next((index for index, c in enumerate(typed) if c.verb == "YES" and not c.mistyped), None)
        if first_yes is None or not (token and incoming.question.lines):
            return typed
        self.call.confirmed = True
        if token.mail and not incoming.real_files:
            incoming.asking.files_from = incoming.question.files_from or token.mail  # for any further question
            self.call.attached = reopen(self.app, incoming.asking.files_from).mail.files
        confirmed = [written(line) for line in incoming.question.lines]
        return typed[:first_yes] + confirmed + [command for command in typed[first_yes:] if command.verb != "YES"]

    def _run(self, command: Command, is_alone: bool) -> None:
        """Carry out the command, or ask for a yes. Raise BotError if it is refused."""
        try:
            if self.call.may_publish and not command.mistyped:
                self._check_official_command(command, is_alone)
            if question := self._reason_to_wait(command):
                raise NeedsYes(command.in_full, question)
            self._record(command, "processed", carrying_out.carry_out(self.call, command))
        except NeedsYes as needs_yes:
            pin = VERBS[command.verb].pin
            asked = pin(self.call, command, needs_yes) if pin else needs_yes
            self.incoming.asking.lines += asked.lines
            self._record(command, "refused" if command.mistyped else "waiting", str(asked), asked.lines)

    def _check_official_command(self, command: Command, is_alone: bool) -> None:
        call, verb = self.call, VERBS[command.verb]
        if verb.publishes and is_alone and isinstance(call.draft, StaleDraft):
            raise call.draft  # a yes would not help
        if verb.publishes and self.has_failed and call.confirmed:
            raise StaleDraft("Nothing was published, because a command above this one failed.")
        if not (verb.token or call.confirmed or outgoing.may_send_capped(self.app, call.sender)):
            raise Refusal(f"That is too many for one day. Reply {command.verb} to one of my mails instead.")

    def _reason_to_wait(self, command: Command) -> str:
        """Return the question to ask first, or "" if the command may act. Its handler may still ask one."""
        call, incoming, verb = self.call, self.incoming, VERBS[command.verb]
        if command.mistyped:
            guess = f"That is not a command that I know. Did you mean this? {verb.usage}"
            return f"{guess}\nIf so, reply YES. {self._preview(command)}"
        if command.doubt:
            return self._proposal(command)
        carrying_out.check_authority(call, command)
        if verb.publishes and call.confirmed and incoming.asking.lines:
            return WAITS_TOO
        if effects := self._unseen_effects(command):
            self.has_previewed = True
            return effects
        if self.has_previewed and carrying_out.may_change(call, command):
            return WAITS_TOO
        # A From line does not prove the commissioner's or the deputy's authority.
        is_official = verb.who == "commissioner" or (verb.who == "either" and call.is_commissioner)
        needs_token = call.is_commissioner and verb.changes if command.team else verb.token and is_official
        return NO_TOKEN if needs_token and not call.confirmed else ""

    def _preview(self, command: Command) -> str:
        if effects := carrying_out.preview(self.call, command):
            self.incoming.asking.previews[command.in_full] = hashlib.sha256(effects.encode()).hexdigest()
        return effects

    def _unseen_effects(self, command: Command) -> str:
        """Preview a typed command, or a confirmed one whose effects are no longer those that were shown."""
        incoming, line = self.incoming, command.in_full
        if line not in incoming.question.lines:
            return "" if incoming.button else self._preview(command)
        shown = incoming.question.previews.get(line)
        effects = self._preview(command) if shown and not self.has_acted else ""
        has_changed = effects and incoming.asking.previews[line] != shown
        return f"The league has changed since I asked, so please confirm again.\n{effects}" if has_changed else ""

    def _proposal(self, command: Command) -> str:
        """Word the question. Refuse at once a command that would fail, unless it may rest on the ones above it."""
        is_first, verb = not self.incoming.asking.lines, VERBS[command.verb]
        error = None if verb.publishes else carrying_out.rehearse(self.call, command)
        is_misspelt = not verb.fits(command.rest) or (isinstance(error, UnknownName) and not self.call.imports)
        if error and (is_first or is_misspelt):
            raise error
        why = f"{command.doubt}\n" if is_first or verb.secret else ""  # the first line goes on record
        shown = " ".join(command.in_full[:300].split()).rstrip(".?!")
        meaning = f" It {verb.help}" if verb.who == "commissioner" else ""
        return f"{why}Shall I do this: {shown}?{meaning}\n{self._preview(command)}"

    def _ask_to_mend(self, command: Command, error: BotError) -> str:
        """Let a fresh draft, a name, a number or a reason mend a failed command. Return what to add to its refusal."""
        asking = self.incoming.asking
        if isinstance(error, StaleDraft):
            self.needs_fresh_draft = True
            return " A fresh draft follows."
        if isinstance(error, Incomplete):
            asking.blank, asking.choices, asking.wants_any_words = error.blank, list(error.choices), error.is_reason
            return "\nYou may reply with the reason alone." if error.is_reason else ""
        if not (isinstance(error, UnknownName) and error.typed and error.typed in f"{command.team} {command.rest}"):
            return ""
        in_rest = replace(command, rest=command.rest.replace(error.typed, BLANK, 1))
        asking.blank = (replace(command, team=BLANK) if error.typed == command.team else in_rest).in_full
        asking.choices = list(error.choices)
        if len(error.choices) != 1:
            return " Reply with the name."
        asking.lines.append(guess := asking.blank.replace(BLANK, error.choices[0]))
        if command.verb == "SIGN":  # so that the commissioner sees the claim, should no yes come
            self.incoming.record("command", ItemOutcome("waiting", f"{guess}?"), guess)
        return f" If so, reply YES. If not, reply with the name.\n{self._preview(written(guess))}"

    def _record(self, command: Command, outcome: Outcome, content: Content, lines: Sequence[str] = ()) -> None:
        """Record and answer one command. Its item keeps it as it was understood, or as the `lines` that wait."""
        verb, line = VERBS[command.verb], carrying_out.for_the_record(command)
        result = ItemOutcome(
            outcome, f"{line}: {as_text(content).splitlines()[0]}", fingerprint=self._fingerprint(command)
        )
        slot = "\n".join(lines or [command.in_full]) if line == command.line else line
        self.incoming.record("command", result, slot)
        cap: outgoing.Cap | None = "question"
        if outcome == "refused":
            self.has_failed, cap = True, "refusal" if verb.changes else "form letter"
        elif outcome == "processed" and verb.changes:
            self.has_acted, cap = True, None
            inbox.close_same_question(self.app.db, self.call.sender, slot)
        elif outcome == "processed":
            cap = None if self.call.confirmed else verb.cap
        if not (outcome == "processed" and verb.mails_itself):
            self.incoming.answers.append(Answer(content, command.line, cap, outcome == "refused"))

    def _respond(self, draft: int | None) -> None:
        """Send the answer. A question about PUBLISH shows the draft, unless the sender has that already."""
        app, call, incoming, appendix = self.app, self.call, self.incoming, None
        try:
            if draft is None and call.may_publish and any(line.startswith("PUBLISH") for line in incoming.asking.lines):
                _, draft, appendix = publishing.prepare_draft(app, call.sender)
                incoming.enclosures += new_exports.for_draft(app)[1] if call.is_commissioner else []
            if self.needs_fresh_draft and (call.confirmed or outgoing.may_send_capped(app, call.sender)):
                publishing.mail_draft(app, call.sender)
        except BotError as error:
            incoming.say(f"No draft can be made. {error}")
        incoming.respond(draft, [undoing.offer(call), appendix or ()])
