"""A reply that gives the one name, number or reason that a command lacked."""

import re

from bot.app.inbound.parsed_text import ParsedText, order, proposal
from bot.app.questions import BLANK, Question
from bot.formats import statements
from bot.formats.commands import Command
from bot.formats.english import courtesy, stance
from bot.formats.names import Directory
from bot.formats.statements import Statement
from bot.phrases import fold

AROUND_IT = re.compile(
    r"^(?:(?:no|nope|sorry|oops|oh|i meant?|i want|it.?s|it is|it was|that.?s|for|the|game|make (?:it|that))\b\W*)+"
    r"|(?:\W+(?:one|guy|please|thanks|sorry))*\W*$",
    re.I,
)
ORDINALS = {"first": 0, "former": 0, "1": 0, "second": 1, "latter": 1, "2": 1, "third": 2, "3": 2}
MOST_WORDS = 5


def take(parsed: ParsedText, question: Question) -> bool:
    """Whether the reply has it. Only a greeting or a "no" may stand before it."""
    if question.wants_any_words:
        return _take_reason(parsed, question)
    has_said_no = False
    for place, statement in enumerate(parsed.said[:3]):
        sentence = statements.text_of(statement)
        is_his_own_name = has_said_no and courtesy.is_signature(sentence)
        if (words := _bare(statement)) and not is_his_own_name:
            command = order(question.blank.replace(BLANK, _chosen(parsed.directory, question, words), 1), sentence)
            if parsed.works(command):
                parsed.said[: place + 1] = [""] * (place + 1)
                parsed.place = place
                parsed.add([command])
                return True
        has_said_no = stance.verdict(sentence) == "no"
        if not (has_said_no or re.match(stance.GREETING, fold(sentence))):
            break
    return False


def _take_reason(parsed: ParsedText, question: Question) -> bool:
    """Others will read it, and any words could be one, so he is shown it first."""
    words = [each for each in parsed.said if isinstance(each, str) and not parsed.is_courtesy(each)]
    if not words or statements.commands_in(parsed.said) or stance.verdict(words[0]):
        return False
    parsed.said = []
    parsed.add(
        [proposal(question.blank.replace(BLANK, " ".join(words)[:1000]), words[0], "I take that as the reason.")]
    )
    return True


def _bare(statement: Statement) -> str | None:
    """The statement as a name or a number, if it could be one."""
    if isinstance(statement, Command) and statement.verb != "GAME" and not statement.mistyped:
        return None
    sentence = statements.text_of(statement)
    words = AROUND_IT.sub("", sentence[:200])
    return None if "?" in sentence or len(words.split()) > MOST_WORDS or stance.verdict(words) else words


def _chosen(directory: Directory, question: Question, words: str) -> str:
    """One of the choices, told by its place in the list, a part of its name, or its team."""
    place = ORDINALS.get(fold(words))
    if place is not None and len(question.choices) > max(1, place):
        return question.choices[place]
    said, teams = set(fold(words).split()), directory.teams_called(words)
    fitting = [
        choice
        for choice in question.choices
        if said <= set(fold(choice).split()) or any(player.team in teams for player in directory.players_in(choice))
    ]
    return fitting[0] if len(fitting) == 1 else words
