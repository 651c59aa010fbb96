"""A received mail as the app sees it: who sent it, what it answers, and the one answer that it earns."""

import json
import re
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import cached_property

from bot.app import outgoing
from bot.app.core import App
from bot.app.services import open_decisions
from bot.formats import archive, commands
from bot.league.model import Game
from bot.mail import headers, message, quoting
from bot.mail.message import Mail
from bot.mail.parts import Attachment
from bot.messages.blocks import Content, Offer
from bot.phrases import TOKEN, without_token
from bot.store import games, inbox, outbox
from bot.store.inbox import ItemOutcome

BLANK = "___"
GAME_IN_SUBJECT = re.compile(r"\] Game ([\w-]+)")
OWN_FILE = re.compile(r"game-[\w-]+-dice\.txt|dice-hashes\.txt")  # the bot's, which a reply or a forward may bring back


@dataclass
class Question:
    """What the bot has asked somebody. It is stored with the token of the mail that asks."""

    lines: list[str] = field(default_factory=list)  # the commands that a YES carries out
    blank: str = ""  # a command with a BLANK in it, which a name or a number fills
    choices: list[str] = field(default_factory=list)  # what may fill it, where that is known
    wants_any_words: bool = False  # the blank is for a reason
    wants_firm_yes: bool = False  # he has wavered, so an "OK" may only mean that he has read it
    files_from: int | None = None  # an earlier mail that holds the commands' attachments
    previews: dict[str, str] = field(default_factory=dict)  # a hash of the effects that were shown, by command

    def __bool__(self) -> bool:
        return bool(self.lines or self.blank)

    @property
    def is_a_trade_offer(self) -> bool:
        return any(line.startswith("TRADE OFFER") for line in self.lines)

    @property
    def summary(self) -> str:
        """The first line of each command that waits."""
        return "\n".join(line.splitlines()[0] for line in self.lines)


@dataclass(frozen=True)
class Answer:
    text: Content
    line: str = ""  # the command that it answers
    cap: outgoing.Cap | None = "form letter"  # a receipt has none
    failed: bool = False


@dataclass
class Incoming:
    app: App
    id: int
    mail: Mail
    in_spam: bool = False
    answers: list[Answer] = field(default_factory=list)
    enclosures: list[Attachment] = field(default_factory=list)
    closing: Answer | None = None  # what became of the words on which nothing was done
    asking: Question = field(default_factory=Question)  # what the answer asks of the sender
    items: int = 0

    def __post_init__(self) -> None:
        """Use a member's address on file for another spelling of it, and for a mail that he has said is his."""
        app, sender = self.app, self.mail.sender
        if any(OWN_FILE.fullmatch(file.name) for file in self.mail.files):
            self.mail = replace(self.mail, files=tuple(f for f in self.mail.files if not OWN_FILE.fullmatch(f.name)))
        if (token := self.subject_token) and token.holder != sender and inbox.is_vouched(app.db, self.id, token.holder):
            self.mail = replace(self.mail, sender=token.holder)
        elif headers.has_other_spellings(sender):
            members = {*app.owners(*app.directory().teams), app.settings.commissioner, app.deputy or ""}
            same = [address for address in members if headers.mailbox(address) == headers.mailbox(sender)]
            self.mail = replace(self.mail, sender=same[0]) if len(same) == 1 else self.mail

    @cached_property
    def arrived_at(self) -> datetime:
        """When the mail reached the mailbox. A token is judged by this, however late the bot reads the mail."""
        return min(inbox.arrived_at(self.app.db, self.id), self.app.now())

    @cached_property
    def teams(self) -> tuple[str, ...]:
        return self.app.teams_of(self.mail.sender)

    @property
    def from_commissioner(self) -> bool:
        return self.app.is_commissioner(self.mail.sender)

    @cached_property
    def from_an_official(self) -> bool:
        """The commissioner or his deputy."""
        return self.from_commissioner or self.mail.sender == self.app.deputy

    @property
    def from_member(self) -> bool:
        return self.from_an_official or bool(self.teams)

    @cached_property
    def answered(self) -> outbox.SentMail | None:
        """The bot's own mail that this one replies to, or whose button wrote it."""
        if (token := self.subject_token) and token.parent and token.holder == self.mail.sender:
            return outbox.by_token(self.app.db, token.parent)
        return next(filter(None, (outbox.by_message_id(self.app.db, known) for known in self.mail.thread)), None)

    @cached_property
    def game(self) -> Game | None:
        """The game whose ruling or dispute notice it replies to."""
        if self.answered and self.answered.play:
            return games.by_play(self.app.db, self.answered.play)
        named = GAME_IN_SUBJECT.search(self.mail.subject)
        return games.by_number(self.app.db, named[1]) if named and self.mail.is_reply else None

    @cached_property
    def text(self) -> str:
        """The new text, cut where the bot's own words are quoted in a way that no mark shows."""
        return quoting.above(self.mail.new_text, self.quoted.opening) if self.quoted else self.mail.new_text

    @cached_property
    def quoted(self) -> outbox.SentMail | None:
        """The answered mail, found by its token or subject if the provider has replaced its Message-ID."""
        db, mail = self.app.db, self.mail
        if self.answered or not (self._carried_token or mail.is_reply):
            return self.answered
        if self._carried_token:
            return outbox.by_token(db, self._carried_token.token)
        alike = outbox.by_subject(db, mail.sender, f"[{self.app.settings.name}] {mail.topic}")
        return next((sent for sent in alike if len(alike) == 1 or quoting.repeats(mail.full_text, sent.opening)), None)

    @property
    def is_a_tap(self) -> bool:
        """Whether a button wrote it, with a token or without: it has the league's tag, yet replies to nothing."""
        return self.mail.subject.startswith(f"[{self.app.settings.name}] ") and not self.mail.is_reply

    @cached_property
    def topic(self) -> str:
        """The subject as a clue to what a file is. The counts and dates in the bot's own subjects are no clues."""
        sent = self.quoted
        if sent and sent.kind in ("briefing", "ruling", "witness") and sent.subject.endswith(f"] {self.mail.topic}"):
            return f"Game {self.game.number}" if self.game else ""
        return self.mail.topic

    @property
    def real_files(self) -> list[Attachment]:
        """The attachments, apart from logos and other decoration."""
        return [file for file in self.mail.files if not archive.is_decoration(file.content)]

    @cached_property
    def words(self) -> str:
        """What the sender has just written, with no quote, signature or disclaimer."""
        return self.mail.words(message.text_of(self.quoted.raw) if self.quoted else "")

    @cached_property
    def question(self) -> Question:
        """The open question that it answers. One that has only commands may be stored as their lines."""
        stored = self.token.commands if self.token and self.token.live else ""
        return Question(**json.loads(stored)) if stored.startswith("{") else Question(stored.splitlines())

    @cached_property
    def subject_token(self) -> outbox.Token | None:
        """The token in the subject, whoever holds it."""
        found = TOKEN.search(self.mail.subject)
        return outbox.token(self.app.db, found[1], self.arrived_at) if found else None

    @cached_property
    def button(self) -> Offer | None:
        """The offer whose token the mail carries, if the mail gives that command and no other."""
        token = self._carried_token
        if not (token and token.button and self.quoted):
            return None
        pattern = r"^\W*" + r"\s+".join(map(re.escape, token.button.split())) + r"(?!\w)"
        others, found = re.subn(pattern, "...", self.words, count=1, flags=re.I | re.M)
        typed = (commands.parse_line(line, self.app.grammar) for line in others.splitlines())
        if not found or any(command and command.deliberate and not command.mistyped for command in typed):
            return None
        return next((offer for offer in self.quoted.offers if offer.command == token.button), None)

    @cached_property
    def token(self) -> outbox.Token | None:
        """The sender's token from the mail or button that he answers. A button's is live only for its own command."""
        token = self._carried_token
        if token and token.button and not (self.button and open_decisions.is_open(self.app, token.decision)):
            return replace(token, live=False)
        return token

    @cached_property
    def _carried_token(self) -> outbox.Token | None:
        carried = [
            *TOKEN.findall(self.mail.subject),
            *([self.answered.token] if self.answered and self.answered.token else []),
            *TOKEN.findall(self.mail.full_text)[:20],
        ]
        known = (outbox.token(self.app.db, text, self.arrived_at) for text in carried)
        return next((token for token in known if token and token.holder == self.mail.sender), None)

    def record(self, kind: inbox.Kind, verdict: ItemOutcome, slot: str = "") -> int:
        self.items += 1
        return inbox.add_item(self.app.db, self.id, kind, verdict, slot)

    def say(self, text: Content, changed: bool = False) -> None:
        self.answers.append(Answer(text, cap=None if changed else "form letter"))

    def respond(self, draft: int | None = None, appendix: Content | None = None) -> None:
        """Send the answers to the sender alone, at his address on file. Strangers and robots get nothing."""
        app, mail = self.app, self.mail
        caps = {answer.cap for answer in (*self.answers, self.closing) if answer}
        if not caps or not self.from_member or mail.robot:
            return
        cap = next((cap for cap in reversed(outgoing.ALLOWANCES) if cap in caps), None)
        if cap and None not in caps and not outgoing.may_send_capped(app, mail.sender, cap):
            return
        choices = [(name, self.asking.blank.replace(BLANK, name)) for name in self.asking.choices[:6]]
        asks_yes = bool(self.asking.lines)
        text = app.message(
            "mail/answer.txt", answers=self.answers, closing=self.closing, asks_yes=asks_yes, choices=choices
        )
        token = None
        if self.asking:
            origin = self.token.mail if self.token and self.asking is self.question else self.id
            token = outgoing.new_token(app, mail.sender, draft, json.dumps(asdict(self.asking)), origin)
        elif self.from_an_official:
            token = outgoing.new_token(app, mail.sender)
        topic = without_token(mail.topic)[:150] or "your mail"
        outgoing.send(
            app,
            [mail.sender],
            f"Re: [{app.settings.name}] {topic}",
            [text, appendix or ()],
            kind="answer",
            play=self.game.play if self.game else None,
            token=token,
            files=list(dict.fromkeys(self.enclosures)),
            answers=mail.message_id,
        )


def reopen(app: App, mail_id: int) -> Incoming:
    raw = inbox.mail(app.db, mail_id).raw
    return Incoming(app, mail_id, message.read(raw, app.settings.address, app.settings.list_address))
