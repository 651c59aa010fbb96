"""One typed view of a received mail."""

import logging
import re
from dataclasses import dataclass, replace
from email.message import Message
from email.parser import BytesHeaderParser
from functools import cached_property
from typing import Literal

import mailparser

from bot.errors import BotError, OverLimit, Unreadable
from bot.mail import boilerplate, headers, html, limits, quoting, senders
from bot.mail.parts import Attachment, Contents, parse
from bot.patterns import lazy_pattern

OWN_MARK = "X-NSHL-Bot"
BOUNCE_SENDER = lazy_pattern(r"(?:^|<)(?:mailer-daemon|postmaster)(?:[@> ]|$)", re.I)
BOUNCE_SUBJECT = lazy_pattern(
    r"undeliver|delivery (?:status|failure|has failed)|mail delivery|returned mail|failure notice|non remis", re.I
)
AWAY_SUBJECT = lazy_pattern(
    r"(?:automatic reply|auto(?:matic|mated)?[- ]?(?:reply|response)|auto ?:|out of (?:the )?office"
    r"|vacation (?:reply|response)|réponse automatique|automatische antwort|abwesenheit|absente? du bureau"
    r"|(?:away|vacation|absence|absente?|ooo|read|lu) ?:)",
    re.I,
)
REPLY = r"re(?:\[\d+\]|\^?\d+)?|réf?|aw|sv|antw|antwort|odp|res|r|rif|ynt|vá|ответ|отв|回复|回覆|答复"
FORWARD = r"fwd?|tr|wg|rv|enc|pd|vb|vl|doorst|转发|轉寄"
PREFIXES = lazy_pattern(rf"(?:\s*(?:\[[^\]]*\]|(?:{REPLY}|{FORWARD})\s*[:：]))*\s*", re.I)
# Outlook marks an emoji reaction only by its one line of text, which is in the sender's language.
OUTLOOK_REACTION = lazy_pattern(
    r"\[(?:like|heart|celebrate|laugh|surprised|sad|cry)\]\s.{1,150}:|.{1,100} reacted to your message:"
)

Robot = Literal["own", "bounce", "automatic", "reaction"]

# These libraries log a mail's own bytes at every oddity, and the inbox already says what became of each mail.
for library in ("mailparser", "tnefparse"):
    logging.getLogger(library).setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class Mail:
    message_id: str | None
    sender: str  # the author, also where the league's list has put itself in From
    recipients: frozenset[str]
    subject: str
    thread: tuple[str, ...]  # the mails that it answers, nearest first
    via_list: bool  # it was written to a list, and not to the bot
    robot: Robot | None  # what kind of program wrote it, if no person did
    robot_by_subject: Robot | None  # the same by its subject alone, which a person could also have typed
    forged: bool = False  # it came directly, and failed the provider's checks
    sender_name: str = ""  # as the From line shows it
    new_text: str = ""  # laid out as it came, for what is pasted into it
    full_text: str = ""
    other_texts: tuple[str, ...] = ()  # forwarded mails, and text parts after the first
    files: tuple[Attachment, ...] = ()
    spare_html: str = ""

    @property
    def topic(self) -> str:
        """Return the subject without Re:, Fwd: and list tags."""
        return PREFIXES.sub("", self.subject, count=1)

    @property
    def subject_says_reply(self) -> bool:
        return bool(re.search(rf"\b(?:{REPLY})\s*[:：]", self._prefixes, re.I))

    @property
    def is_reply(self) -> bool:
        return (self.subject_says_reply or bool(self.thread)) and not self.is_forward

    @cached_property
    def is_forward(self) -> bool:
        says_so = re.match(rf"(?:\s*\[[^\]]*\])*\s*(?:{FORWARD})\s*[:：]", self._prefixes, re.I)
        if says_so or quoting.FORWARD.search(self.full_text):
            return True
        return not (self.subject_says_reply or self.thread) and quoting.encloses_a_mail(self.full_text)

    def words(self, answered: str = "") -> str:
        """Return what the sender has just written. `answered` is the text that he replies to, if that is known."""
        plain = _own_words(self.full_text, answered)
        if not (plain and self.spare_html):
            return plain
        try:
            unwrapped = _own_words(html.to_text(self.spare_html), answered)
        except OverLimit:
            return plain
        # HTML keeps the real line breaks. But where it seems to say more, it holds a quote that nothing marks.
        return unwrapped if 0 < _letters(unwrapped) <= _letters(plain) else plain

    @property
    def _prefixes(self) -> str:
        return self.subject.removesuffix(self.topic)


def _own_words(text: str, answered: str) -> str:
    return boilerplate.without(quoting.own_text(boilerplate.visible(text), answered))


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def read_headers(raw: bytes, own_address: str, list_address: str | None) -> Mail:
    """Read only the headers of a mail that is too large or too damaged to read whole."""
    message = BytesHeaderParser().parsebytes(raw[: min(limits.header_length(raw), limits.HEADER_BYTES)])
    return _envelope(message, message, own_address, list_address)


def read(raw: bytes, own_address: str, list_address: str | None, apart: dict[bytes, bytes] | None = None) -> Mail:
    """Read a mail. `apart` maps a part's placeholder to its real content. Raises only OverLimit and Unreadable."""
    try:
        delivered = parse(raw)
        message = senders.wrapped_post(delivered, list_address) or delivered
        contents = Contents(message, apart or {})
    except BotError:
        raise
    except Exception as error:  # mail-parser and the standard library raise many kinds on damaged MIME
        raise Unreadable(f"The mail is damaged and could not be opened ({type(error).__name__}).") from error
    # Apple Mail cuts the body in pieces around each attachment.
    full_text = "\n".join(contents.texts)[: limits.TEXT_BYTES]
    mail = replace(
        _envelope(message, delivered, own_address, list_address),
        new_text=quoting.new_text(full_text),
        full_text=full_text,
        other_texts=tuple(filter(None, contents.forwarded_texts)),
        files=tuple(contents.files),
        spare_html=contents.spare_html,
    )
    is_reaction = contents.has_reaction or OUTLOOK_REACTION.fullmatch(mail.new_text.strip())
    return replace(mail, robot="reaction") if is_reaction and not mail.robot else mail


def text_of(raw: bytes) -> str:
    """Return the plain text of a mail that the bot composed, to which no limit applies."""
    return "".join(mailparser.parse_from_bytes(raw).text_plain[:1]).replace("\r\n", "\n")


def _envelope(message: Message, delivered: Message, own_address: str, list_address: str | None) -> Mail:
    """Read the headers. `delivered` is the message itself, or the list's mail in which it was wrapped."""
    recipients = frozenset(headers.addresses(message, "to", "cc"))
    from_our_list, sender = False, senders.sender(message)
    if list_address and senders.came_through(delivered, list_address):
        from_our_list, sender = True, senders.author(message, list_address)
    is_to_us = headers.mailbox(own_address) in map(headers.mailbox, recipients)
    fails_checks = senders.fails_checks(delivered)
    if is_to_us:
        # Honest list mail can fail the checks, so such a copy is not called forged. But its commands must not act.
        via_list = from_our_list and fails_checks
    else:
        via_list = from_our_list or "list-id" in message or list_address in recipients
    # A forwarding service adds a list's headers to mail that was written to the bot.
    is_relayed = from_our_list or (is_to_us and "list-id" in message)
    subject = headers.text(message, "subject")[:500]
    bare = re.sub(r"^(?:\[[^\]]*\]\s*)+", "", subject)
    return Mail(
        message_id=headers.text(message, "message-id") or None,
        sender=sender,
        recipients=recipients,
        subject=subject,
        thread=(*headers.message_ids(message, "in-reply-to"), *headers.message_ids(message, "references")[:-21:-1]),
        via_list=via_list,
        robot="own" if OWN_MARK in message or sender == own_address else _robot(message, sender, is_relayed),
        robot_by_subject="bounce" if BOUNCE_SUBJECT.match(bare) else "automatic" if AWAY_SUBJECT.match(bare) else None,
        forged=not via_list and fails_checks,
        sender_name=headers.text(message, "from")[:200].rpartition("<")[0],
    )


def _robot(message: Message, sender: str, is_relayed: bool) -> Robot | None:
    kind = headers.text(message, "content-type").lower()
    if BOUNCE_SENDER.search(sender or headers.text(message, "from")) or "delivery-status" in kind:
        return "bounce"
    precedence = headers.text(message, "precedence").lower()
    is_automatic = (
        not (headers.text(message, "auto-submitted").lower() or "no").startswith("no")
        or any(name in message for name in ("x-autoreply", "x-autorespond"))
        or precedence == "auto_reply"
        or (precedence in ("bulk", "junk") and not is_relayed)
        or kind.startswith("multipart/report")
        or headers.text(message, "return-path") == "<>"
    )
    return "automatic" if is_automatic else None
