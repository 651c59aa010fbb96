"""A mail's words as a list of statements, each a command or a sentence that is none."""

import re
from dataclasses import replace

from bot.errors import OverLimit
from bot.formats import commands, unwrapping
from bot.formats.commands import Command, Grammar
from bot.formats.english import courtesy, doubt, sentences
from bot.formats.names import Directory
from bot.formats.unwrapping import Sentence

MOST_COMMANDS = 200
LONGEST_TEXT = 50_000
POLITE_LEAD_IN = re.compile(r"^(?:[*\"“]|(?:[Pp]lease|OK|[Oo]k|[Nn]ow|[Tt]hen|[Aa]nd)\b[, ]+)+")
MAY_RUN_ON = "This may be only the end of the line above it, so I have done nothing yet."

Statement = Command | str


def read(text: str, grammar: Grammar, directory: Directory, has_html: bool = False) -> list[Statement]:
    """Whatever lies beyond the longest text is one last sentence."""
    said: list[Statement] = []
    for sentence in unwrapping.read(text[:LONGEST_TEXT], grammar, directory, has_html):
        command = commands.parse_line(sentence.text, grammar, expect_command=not said)
        last = said[-1] if said else None
        if isinstance(last, Command) and _takes_text(last, grammar) and not _ends_text(sentence, grammar, directory):
            said[-1] = replace(last, rest=f"{last.rest}{sentence.gap}{sentence.text}".lstrip())
        elif isinstance(last, Command) and (longer := _extended(last, sentence, command, grammar)):
            said[-1] = longer
        elif command and _takes_text(command, grammar):
            said.append(replace(command, rest=_as_typed(sentence.text, command.rest)))
        elif command and sentence.may_run_on:
            said.append(command.proposed(MAY_RUN_ON))
        else:
            said.append(command or " ".join(sentence.text.split()))
    if len(commands_in(said)) > MOST_COMMANDS:
        raise OverLimit(f"The mail has more than {MOST_COMMANDS} commands, which is the limit.")
    return said + ([" ".join(text[LONGEST_TEXT:].split())] if text[LONGEST_TEXT:].strip() else [])


def commands_in(said: list[Statement]) -> list[Command]:
    return [statement for statement in said if isinstance(statement, Command)]


def text_of(statement: Statement) -> str:
    return statement if isinstance(statement, str) else statement.line


def is_tentative(command: Command) -> bool:
    """Whether nothing but its first word sets it apart from a sentence: no capital, and no number."""
    return not command.deliberate and bool(command.words) and not re.search(r"\d|\b[A-ZÀ-Þ]\w", command.words)


def _takes_text(command: Command, grammar: Grammar) -> bool:
    return grammar[command.verb].takes_text and not command.mistyped


def _as_typed(sentence: str, rest: str) -> str:
    """The words of `rest`, with the line breaks that they had."""
    words = rest.split()
    start = sentence.find(words[0], len(sentence.split()[0]) - len(words[0])) if words else len(sentence)
    return sentence[start:] if " ".join(sentence[start:].split()).startswith(rest) else rest


def _extended(last: Command, sentence: Sentence, command: Command | None, grammar: Grammar) -> Command | None:
    """The command before a sentence, with that sentence as part of it. None if it is no part."""
    syntax, words = grammar[last.verb], " ".join(sentence.text.split())
    if last.mistyped or syntax.takes_text:
        return None
    is_next = command and not (command.mistyped or is_tentative(command) or commands.reads_as_prose(command, grammar))
    awaits_reason = syntax.has_reason and not last.rest and not courtesy.is_courtesy(words)
    goes_on = syntax.is_open_ended and sentence.follows_on and last.verb != "YES"
    is_free = syntax.has_reason or (syntax.shape == commands.ANYTHING and not re.match(commands.GAME, last.rest))
    if is_next or doubt.withholds(words) or not (awaits_reason or (goes_on and is_free)):
        return None
    rest, line = (f"{start} {words}".strip()[: commands.LONGEST_LINE] for start in (last.rest, last.line))
    return replace(last, rest=rest, line=line)


def _ends_text(sentence: Sentence, grammar: Grammar, directory: Directory) -> bool:
    """Free text may speak of commands, and start a sentence with any of their words. An order looks different."""
    first, _, rest = POLITE_LEAD_IN.sub("", " ".join(sentence.text[:300].split())).partition(" ")
    is_shouted, is_a_sentence = first.isupper(), sentences.has_ended(sentence.text)
    command = commands.parse_line(f"{first.upper()} {rest}", grammar)
    if not command or (command.mistyped and not is_shouted):
        return False
    syntax = grammar[command.verb]
    fits = syntax.fits(command.rest) and not command.mistyped
    if sentence.gap == " " and is_a_sentence:
        return is_shouted and fits and syntax.takes_text
    if is_shouted:
        return fits or not is_a_sentence or re.match(commands.GAME, rest) is not None
    if syntax.is_everyday_word or syntax.takes_text or not fits:
        return False
    is_terse = not is_a_sentence and (re.search(r"\d", rest) or directory.players_in(rest))
    return bool(is_terse or command.words.lower() in ("", "it") or re.match(commands.GAME, rest, re.I))
