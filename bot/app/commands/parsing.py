"""Read a command's words from left to right, one argument at a time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from bot.app.commands.call import Call
from bot.app.incoming import BLANK
from bot.errors import Refusal
from bot.formats.commands import ANYTHING, Command

PUNCTUATION = " \t\n:,;.–—-"


class Malformed(Exception):
    """The words are not what the argument expects. The sender is shown the usage line."""


class Incomplete(Refusal):
    """The command lacks one name, number or reason, which a reply may give. `blank` has a BLANK in its place."""

    def __init__(self, question: str, blank: str, choices: Sequence[str] = (), is_reason: bool = False) -> None:
        super().__init__(question)
        self.blank, self.choices, self.is_reason = blank, choices, is_reason


class Argument:
    """One argument of a command. Its label is in square brackets, or empty, if it may be left out."""

    label = ""
    pattern = ANYTHING  # what it looks like, which tells a lower-case command from a sentence
    start = ""  # a pattern for where it begins, which is where a name before it ends
    question = ""  # how to ask for it, if a reply may give it
    lead_in = " "  # what sets it apart from the argument before it, once a reply has given it
    is_reason = False
    is_verbatim = False  # a closing "please" or full stop is part of it

    def __init__(self, label: str | None = None) -> None:
        self.label = self.label if label is None else label
        self.optional = self.may_be_absent = self.label[:1] in ("", "[")

    def read(self, at: "Cursor") -> object:
        """Take the argument from the start of `at.text`, and return its value. Return None if it is absent."""
        raise NotImplementedError


@dataclass
class Cursor:
    call: Call
    text: str  # still to be read
    following: Argument | None = None
    values: list[object] = field(default_factory=list)  # of the arguments read so far

    def take(self, pattern: str) -> re.Match[str] | None:
        """Consume the pattern, if the text starts with it."""
        found = re.match(pattern, self.text.lstrip(" \t:,"), re.I | re.S)
        if found:
            self.text = found.string[found.end() :]
        return found

    def take_words(self) -> str:
        """Consume the words up to the next argument, or to the end."""
        start = self.following and self.following.start
        found = re.search(start, self.text, re.I) if start else None
        end = found.start() if found else len(self.text)
        words, self.text = self.text[:end], self.text[end:]
        return words.lstrip(" \t:,").rstrip()


def read(call: Call, command: Command, args: Sequence[Argument]) -> tuple[list[object], str]:
    """Return the value of each argument, and any words that are left over."""
    whole = command.rest if args and args[-1].is_verbatim else command.words
    at = Cursor(call, whole)
    for arg, following in zip_longest(args, args[1:]):
        at.following, unread = following, at.text
        value = arg.read(at)
        if value is None and not arg.optional:
            if not arg.question:
                raise Malformed
            before = whole.removesuffix(unread).rstrip(PUNCTUATION)
            blank = replace(command, rest=f"{before}{arg.lead_in}{BLANK} {at.text}".strip(" :")).in_full
            usage = call.app.grammar[command.verb].usage
            raise Incomplete(f"{arg.question} It goes like this: {usage}", blank, is_reason=arg.is_reason)
        at.values.append(value)
    return at.values, at.text.strip(PUNCTUATION + "?")
