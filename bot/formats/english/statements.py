"""A mail's words as statements. Each is a line that looks like a command, with its free text, or else a sentence."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.errors import OverLimit
from bot.formats import commands
from bot.formats.commands import Command, Grammar
from bot.formats.english import courtesy, sentences, yes_or_no
from bot.formats.english.phrases import anywhere, folded
from bot.formats.english.sentences import Sentence
from bot.formats.names import Directory

MOST_COMMANDS = 200
LONGEST_TEXT, MOST_LINES = 50_000, 2000
CONDITION = anywhere("if, unless, provided, assuming, as (?:soon|long) as, once, when, maybe, i think, tomorrow")
HEDGE = anywhere("""
    if, unless, as soon as, maybe, perhaps, probably, possibly, might, would, for now, next time, tomorrow
    at the earliest
""")
# Anywhere in a reason, these doubt the command or correct it.
UNDECIDED = anywhere(r"""
    let me, i (?:guess|suppose|wonder|cant decide), not sure, though$
    i meant?, make (?:it|that) (?!to|in|up)\w+, (?:or|actually|sorry|oops|no) \d, correction, instead$
""")
# After the command's game or count, such a word carries the sentence on: "UPHOLD 2 is what Bob wants".
CARRIES_ON = re.compile(r"\d(?: (?:games?|points?))? (?:or|but|is|seems|sounds|could|should)\b")
NO_REASON = re.compile(r"\W*(?:no(?:ne|pe)?\W*$|nothing\b|(?:just |only )?(?:a )?test(?:ing)?\W*$)", re.I)
# In a reason, a sentence that opens so is about the command, and is no part of the reason.
HOLDS_BACK = re.compile(
    r"(?:but )?(?:only (?:if|once|after|when|do)|unless|not (?:yet|until|before)|wait (?:for|until))\b"
)
NOT_TO_ACT = anywhere("do not, dont, not (?:yet|final), hold, wait, tentative")
UNKNOWN_ORDER = re.compile(r"[A-Z]{5,}\b")

Statement = Command | str


def read(
    text: str,
    grammar: Grammar,
    directory: Directory,
    own_names: Collection[str] = (),
    long_texts: Collection[str] = ("NOTE",),
) -> list[Statement]:
    """Return the statements without the signature. Whatever lies beyond the limits is one last sentence.

    The text of a verb in `long_texts` runs on past its paragraph.
    """
    head = "\n".join(text[:LONGEST_TEXT].split("\n")[:MOST_LINES])
    found = list(sentences.unwrap(head, grammar, directory))
    signature = _start_of_signature(found, grammar, directory, own_names)
    said: list[Statement] = []
    at = 0
    while at < signature:
        sentence, at = found[at], at + 1
        command = commands.parse_line(sentence.text, grammar, expect_command=not said)
        if not command or command.mistyped or not command.deliberate:
            said.append(command or " ".join(sentence.text.split()))
            continue
        syntax = grammar[command.verb]
        if syntax.takes_text or syntax.has_reason:
            is_long = command.verb in long_texts
            more, is_clear = _free_text(command, found[at : None if is_long else signature], grammar, is_long)
            command = _with_free_text(command, sentence, more, syntax.takes_text)
            command, at = command if is_clear else replace(command, doubt="Its end is unclear."), at + len(more)
        said.append(command)
    if len(commands_in(said)) > MOST_COMMANDS:
        raise OverLimit(f"The mail has more than {MOST_COMMANDS} commands, which is the limit.")
    return said + ([" ".join(rest.split())] if (rest := text[len(head) :].strip()) else [])


def commands_in(said: Sequence[Statement]) -> list[Command]:
    return [statement for statement in said if isinstance(statement, Command)]


def text_of(statement: Statement) -> str:
    return statement if isinstance(statement, str) else statement.line


def is_reserved(command: Command, grammar: Grammar) -> bool:
    """Return whether a command's own words ask it, set a condition or take it back, as in "VOID 3 if he agrees"."""
    syntax, first = grammar[command.verb], next(iter(sentences.split(command.rest)), "")
    if syntax.takes_text or command.verb in ("WITNESS", "LOCK", "ALIAS", "COLUMN"):  # any words may follow these
        return folded(first).startswith("to self")
    if not syntax.has_reason:
        return "?" in command.rest or CONDITION.search(folded(first)) is not None
    if NO_REASON.match(first) or command.rest.startswith("?") or yes_or_no.takes_back(first):
        return True
    if command.verb == "DISPUTE":  # an owner's reason may ask or suppose anything
        return False
    is_hedged = HEDGE.search(folded(first)) or CARRIES_ON.search(folded(first))
    return bool(is_hedged or "?" in command.rest or UNDECIDED.search(folded(command.rest)))


def holds_back(subject: str) -> bool:
    """Return whether a subject sets a condition on its mail's commands, or says that they are not to act."""
    words = folded(subject)
    return bool(CONDITION.search(words) or NOT_TO_ACT.search(words)) or yes_or_no.takes_back(subject)


def _start_of_signature(found: list[Sentence], grammar: Grammar, directory: Directory, names: Collection[str]) -> int:
    """Return the place of the first sign-off, or line with the sender's name, that has only a signature below it."""
    start = len(found)
    for at in reversed(range(len(found))):
        lines = found[at].text.split("\n")
        if not all(courtesy.is_courtesy(line) or courtesy.is_signature_line(line) for line in lines):
            break
        command = commands.parse_line(found[at].text, grammar)
        if command and not command.mistyped:  # but "Sign Design Ltd" below a name is a firm
            is_below_a_name = at > 0 and not courtesy.is_courtesy(found[at - 1].text)
            is_a_title = (is_below_a_name or grammar[command.verb].has_reason) and not re.search(r"\d|^$", command.rest)
            if command.deliberate or not is_a_title or directory.fits(command.words, typed=True):
                break
        is_lower_case_word = found[at].text.islower() and found[at].text.isalpha() and found[at].text not in names
        is_below_a_sign_off = at > 0 and courtesy.is_courtesy(found[at - 1].text)
        is_a_remark = is_lower_case_word and not (is_below_a_sign_off or courtesy.is_courtesy(found[at].text))
        is_first_line = courtesy.starts_a_signature(lines[0], names)
        names_a_player = not is_first_line and (lines[0].startswith("*") or directory.players_in(lines[0][:200]))
        if is_a_remark or names_a_player or yes_or_no.is_yes(found[at].text):
            break
        start = at if is_first_line else start
    return start


def _free_text(
    command: Command, following: list[Sentence], grammar: Grammar, is_long: bool
) -> tuple[list[Sentence], bool]:
    """Return the sentences that continue a reason or a message, and whether it is clear where that ends."""
    taken: list[Sentence] = []
    is_message, is_clear = grammar[command.verb].takes_text, True
    for sentence in following:
        above = taken[-1].text if taken else command.line
        if ending := _command_that_ends_it(sentence, grammar, is_message):
            is_full = len(above) >= sentences.USUAL_WIDTH
            may_be_wrapped = sentences.seems_unfinished(above) and (is_full or above.endswith(" then"))
            return taken, is_clear and ending.deliberate and not may_be_wrapped
        if not is_message:
            is_an_order = sentence.gap != " " and UNKNOWN_ORDER.match(sentence.text) and not sentence.text.isupper()
            if is_an_order or yes_or_no.takes_back(sentence.text) or HOLDS_BACK.match(folded(sentence.text)):
                break
        if sentence.gap.startswith("\n\n") and not is_long:
            if taken or len(command.rest.split()) > 1 or courtesy.is_courtesy(sentence.text):
                break
            is_clear = False  # the command has no words of its own, and the next paragraph may be meant
        taken.append(sentence)
    return taken, is_clear


def _command_that_ends_it(sentence: Sentence, grammar: Grammar, is_message: bool) -> Command | None:
    """Return the sentence's command, unless the free text only mentions one or starts with its word."""
    text = re.sub(
        r"^(?:(?:[Pp]lease|O[Kk]|[Nn]ow|[Tt]hen|[Aa]nd)\b[, ]+)+", "", courtesy.without_courtesy(sentence.text)
    )
    first, _, rest = " ".join(text[:300].split()).partition(" ")
    command = commands.parse_line(f"{first.upper()} {rest}", grammar)
    if not command or (command.mistyped and not first.isupper()):
        return None
    syntax, is_prose = grammar[command.verb], sentences.has_ended(text)
    fits, names_a_game = syntax.fits(command.rest) and not command.mistyped, re.match(commands.GAME, rest, re.I)
    if first.isupper():
        goes_on = sentence.gap == " " or (rest[:1].islower() and not names_a_game)
        is_quoted = is_message and is_prose and goes_on and not syntax.takes_text
        return command if not is_quoted and (fits or not is_prose or names_a_game) else None
    is_terse = command.words.lower() in ("", "it") or names_a_game or (not is_prose and re.search(r"\d|[A-Z]", rest))
    is_an_order = fits and is_terse and sentence.gap != " " and not (syntax.is_everyday_word or syntax.takes_text)
    return replace(command, deliberate=False) if is_an_order else None


def _with_free_text(command: Command, first: Sentence, more: list[Sentence], keeps_lines: bool) -> Command:
    if keeps_lines:
        start = commands.FIRST_WORD.match(first.text)
        opening = first.text[start.end(2) :] if start else command.rest
        return replace(command, rest=(opening + "".join(gap + text for gap, text in more)).lstrip())
    has_reason_above = len(more) > 1 or (more and command.rest)
    has_name_below = has_reason_above and more[-1].gap != " " and courtesy.is_signature_line(more[-1].text)
    words = [word for each in (more[:-1] if has_name_below else more) for word in each.text.split()]
    rest, line = (" ".join([start, *words]).strip()[: commands.LONGEST_LINE] for start in (command.rest, command.line))
    return replace(command, rest=rest, line=line)
