"""Recognise a command in one line or sentence.

People also write sentences that begin with "Help", "For" or "Result". So a word in capitals is always a command,
and a word in any other case is one only if the rest of the line looks like that command's arguments.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Protocol

from rapidfuzz.distance import OSA

LONGEST_LINE = 2000
LONGEST_SHAPED = 300  # only this much of a line is matched, which bounds the time that any pattern can take

ANYTHING = r".*"
GAME = r"(?:game\s*)?#?\s*(?=[\w-]*\d)[\w-]++"
NAME = r"[^\s?]+(?:\s+[^\s?]+){0,3}"
BETWEEN_ARGUMENTS = r"[\s:,]*(?:(?<!\w)|(?!\w))"
POLITE = re.compile(r"\b(?:please|thanks|thank you|merci)$", re.I)
FIRST_WORD = re.compile(r"""[\s*"“'`]*([A-Za-z]{3,10})(?![\w'’@/]|[-.]\w)([*"”'`]*\s*[:,.!;=–—-]*)\s*(.*)""")


class ArgumentSyntax(Protocol):
    """What can be known of an argument without the league's data."""

    label: str  # as the usage line shows it
    pattern: str
    is_reason: bool
    may_be_absent: bool


@dataclass(frozen=True)
class Syntax:
    name: str
    args: Sequence[ArgumentSyntax]
    _: KW_ONLY
    takes_text: bool = False  # all that follows, with its line breaks, up to the next command
    is_everyday_word: bool = False  # a harmless line, or a line of a boxscore or line sheet, often starts with it
    capitals_only: bool = False  # in any other case, the word starts a sentence
    for_team: bool = False  # it may follow "FOR team"

    @property
    def usage(self) -> str:
        return " ".join(filter(None, [self.name, *(arg.label for arg in self.args)])).replace(" :", ":")

    @cached_property
    def shape(self) -> str:
        """The pattern of the words after the verb."""
        if self.is_open_ended and all(arg.may_be_absent or arg.pattern == ANYTHING for arg in self.args):
            return ANYTHING
        return "".join(f"(?:{BETWEEN_ARGUMENTS}(?:{arg.pattern})){'?' * arg.may_be_absent}" for arg in self.args)

    def fits(self, rest: str) -> bool:
        return re.fullmatch(self.shape, bare(rest)[:LONGEST_SHAPED], re.I | re.S) is not None

    @property
    def has_reason(self) -> bool:
        return any(arg.is_reason for arg in self.args)

    @property
    def is_open_ended(self) -> bool:
        """Whether its words may run to several sentences."""
        return bool(self.args) and self.args[-1].pattern.endswith(ANYTHING)


Grammar = Mapping[str, Syntax]


@dataclass(frozen=True)
class Command:
    """A command as text. Its arguments are read when it is carried out, since the commands above may change them."""

    verb: str
    rest: str
    line: str  # as the sender wrote it
    deliberate: bool = True  # typed in capitals or with a colon, so certainly not a sentence
    mistyped: bool = False  # `verb` is then only the nearest one
    doubt: str = ""  # why it is only proposed, and waits for a YES
    place: int = field(default=0, compare=False)  # among the statements of its mail
    team: str = ""  # the name that follows FOR

    @property
    def words(self) -> str:
        """What follows the verb, without a closing "please" or full stop."""
        return bare(self.rest)

    @property
    def in_full(self) -> str:
        """The canonical line, which `verbs.written` reads back."""
        return f"{f'FOR {self.team} ' if self.team else ''}{self.verb} {self.rest}".strip()


def bare(rest: str) -> str:
    """Remove closing courtesy, punctuation and quotation marks."""
    rest = rest.rstrip(" ,.!;:")
    while polite := POLITE.search(rest, max(0, len(rest) - len("thank you"))):
        rest = rest[: polite.start()].rstrip(" ,.!;:")
    return rest.strip(' *"“”`')


def reads_as_prose(command: Command, grammar: Grammar) -> bool:
    """Where any words may follow a verb, only capitals or a number set it apart from a sentence."""
    is_free = grammar[command.verb].shape == ANYTHING
    return is_free and not command.deliberate and bool(command.rest) and not re.match(GAME, command.rest, re.I)


def unwrap_for(command: Command, grammar: Grammar) -> Command:
    """Turn "FOR team command" into that command, with its team. Return any other command unchanged."""
    if command.verb != "FOR":
        return command
    words, owners = command.rest.split(), {verb: syntax for verb, syntax in grammar.items() if syntax.for_team}
    for cut in range(1, min(len(words), 6)):
        inner = parse_line(" ".join([words[cut].upper(), *words[cut + 1 :]]), owners)
        if inner and not inner.mistyped:
            return replace(command, verb=inner.verb, rest=inner.rest, team=" ".join(words[:cut]).rstrip(":,"))
    return command


def parse_line(line: str, grammar: Grammar, expect_command: bool = False) -> Command | None:
    """With `expect_command`, a word that is one typo away from a short verb is taken as a mistyped command."""
    line = " ".join(line[:LONGEST_LINE].split())
    found = FIRST_WORD.fullmatch(line)
    if not found:
        return None
    word, punctuation, rest = found.groups()
    if syntax := grammar.get(word.upper()):
        is_command = word.isupper() or (not syntax.capitals_only and syntax.fits(rest))
        command = Command(word.upper(), rest, line, word.isupper() or ":" in punctuation)
        return unwrap_for(command, grammar) if is_command else None
    for verb, syntax in grammar.items():
        is_likely = word.isupper() or (not syntax.capitals_only and (expect_command or len(verb) > 5))
        typos = 2 if word.isupper() and len(verb) > 6 else 1
        if is_likely and len(verb) > 3 and OSA.distance(word.upper(), verb) <= typos and syntax.fits(rest):
            command = Command(verb, rest, line, word.isupper(), mistyped=True)
            if not reads_as_prose(command, grammar):
                return command
    return None


def without_commands(text: str, grammar: Grammar) -> str:
    def is_command(line: str) -> bool:
        found = parse_line(line, grammar)
        if not found or found.mistyped:
            return False
        syntax = grammar[found.verb]
        is_a_heading = ":" in line or not syntax.fits(found.rest)  # as "PLAYER OF THE GAME: Ashby"
        return bool(found.team) or not syntax.is_everyday_word or (found.deliberate and not is_a_heading)

    return "\n".join(line for line in text.splitlines() if not is_command(line))
