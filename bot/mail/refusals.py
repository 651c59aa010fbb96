"""Finding the cause of a refusal or a bounce. Providers use one code for several causes, so words count too."""

import re
from dataclasses import dataclass
from enum import Enum, auto


class Trouble(Enum):
    RECIPIENT = auto()
    MAILBOX = auto()  # full, closed or nowhere: the recipient's, unless it is said of everybody
    CROWD = auto()  # too many recipients at once
    MAIL = auto()  # its size, its content or an attachment
    ACCOUNT = auto()
    UNCLEAR = auto()  # this mail's or the account's: only another mail can tell
    HUNG_UP = auto()  # after the whole mail was sent, so it may have been taken
    SILENCE = auto()  # likewise, and it probably was


class Step(Enum):
    SENDER = auto()
    RECIPIENT = auto()
    CONTENT = auto()
    BOUNCE = auto()  # the provider took the mail, and it came back


@dataclass(frozen=True)
class Refused:
    trouble: Trouble
    words: str
    is_lasting: bool = False
    is_worn_out: bool = False  # the connection had carried other mail, and a fresh one may do better


TOO_LARGE = r"\b5\.(3\.4|2\.3)\b|too (large|big|long)|(?<!mailbox )\bsize\b|SendSize"
THE_SENDER = (
    r"\b(5\.4\.5|[45]\.1\.[78])\b|sender|outbound|submission|request failed|your (account|mailbox|domain)|"
    r"\b(helo|ehlo)\b|\bfrom:? (header|address|domain)"
)
A_PERIOD = r"daily|hourly|(per|an?|this|last) (day|hour|minute)|24.hour"
A_RATE = rf"\brate|throttl|{A_PERIOD}|sending|too (many|much|fast|quickly)|authenticat"
AN_ALLOWANCE = r"quota|limit|account|suspend|abuse|unusual|\bfull\b"
NO_SUCH_ADDRESS = (
    r"\b[45]\.1\.([1236]|10)\b|no such|"
    r"(unknown|invalid|bad) (user|recipient|address)|(user|recipient) (unknown|not found)"
)
A_FILE = r"attachment|virus|malware|infected|security issue|file (type|name)|executable"

# The first pattern that fits decides.
CLUES = {
    Step.SENDER: [
        (rf"{TOO_LARGE}|^552 (?!.*({AN_ALLOWANCE}|{A_RATE}))", Trouble.MAIL),
        ("", Trouble.ACCOUNT),
    ],
    Step.RECIPIENT: [
        (r"\b[45]\.5\.3\b|too many recipients", Trouble.CROWD),
        (TOO_LARGE, Trouble.MAIL),
        (THE_SENDER, Trouble.ACCOUNT),
        (NO_SUCH_ADDRESS, Trouble.RECIPIENT),
        (r"\b[45]\.2\.[12]\b", Trouble.MAILBOX),
        (A_RATE, Trouble.ACCOUNT),
        ("relay", Trouble.UNCLEAR),
        (r"domain|not exist|unroute?able|mailbox|\buser\b|over quota", Trouble.MAILBOX),
        ("account.*(disabled|inactive|closed|expired)", Trouble.MAILBOX),
        (AN_ALLOWANCE, Trouble.ACCOUNT),
    ],
    Step.CONTENT: [
        (rf"{A_PERIOD}|account.*(suspended|blocked|locked)", Trouble.ACCOUNT),
        (rf"{TOO_LARGE}|{A_FILE}|\b5\.6\.\d", Trouble.MAIL),
        (rf"{THE_SENDER}|{A_RATE}", Trouble.ACCOUNT),
        (NO_SUCH_ADDRESS, Trouble.RECIPIENT),
        ("content", Trouble.MAIL),
        (rf"{AN_ALLOWANCE}|mailbox", Trouble.ACCOUNT),
        ("^552", Trouble.MAIL),
    ],
    Step.BOUNCE: [
        (rf"{NO_SUCH_ADDRESS}|\b5\.4\.[14]\b|not (exist|found)|n.t (exist|be found)|unroute?able", Trouble.RECIPIENT),
        (rf"{TOO_LARGE}|{A_FILE}", Trouble.MAIL),
        (r"\b[45]\.2\.[12]\b|(mail|in)box.{0,20}(full|disabled|unavailable)|over ?quota", Trouble.MAILBOX),
        (rf"{THE_SENDER}|{A_RATE}|\b[45]\.7\.\d|limit|quota|block|spam", Trouble.ACCOUNT),
    ],
}
# Addresses and links hold any word, and Postfix opens every refusal of a recipient alike, whatever the cause.
NO_CLUE = re.compile(r"\S+@\S+|https?://\S+|Recipient address rejected|\d+(\.\d+){3}", re.I)


def trouble_in(step: Step, said: str) -> Trouble:
    clues = NO_CLUE.sub("", said)
    return next((found for pattern, found in CLUES[step] if re.search(pattern, clues, re.I)), Trouble.UNCLEAR)


def classify(step: Step, code: int, words: str) -> Refused:
    said, is_lasting = f"{code} {words}", code >= 500
    trouble = trouble_in(step, said)
    if code in (421, 530):  # "closing the connection" and "log in first"
        trouble = Trouble.ACCOUNT
    elif trouble is Trouble.MAIL and not is_lasting:
        trouble = Trouble.UNCLEAR
    elif trouble is Trouble.MAILBOX and not is_lasting:
        trouble = Trouble.RECIPIENT
    return Refused(trouble, said, is_lasting)
