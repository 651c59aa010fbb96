"""No word acts inside a boxscore or line sheet that is pasted into a mail."""

from dataclasses import replace

from bot.app.attachments.contents import Contents
from bot.app.commands.verbs import VERBS
from bot.app.inbound import words
from bot.app.incoming import Incoming
from bot.formats import commands
from bot.formats.boxscore import without_boxscore
from bot.formats.commands import Command
from bot.formats.english import sentences
from bot.formats.english.statements import Statement
from bot.formats.line_sheet import rows_of
from bot.league.model import Boxscore

SHORTEST_TABLE = 3


def said_beside(incoming: Incoming, said: list[Statement], found: Contents) -> list[Statement]:
    """The statements that stand outside whatever is pasted."""
    boxscores = [each for each in found.submissions if each.content is None]
    sheets = [each for each in found.line_sheets if each.text.strip() == incoming.text.strip()]
    if not (boxscores or sheets):
        has_files = found.submissions or found.line_sheets or found.packs
        return [each for each in said if not (has_files and _is_a_caption(each))]
    inside: set[str] = set()
    for each in boxscores:
        if each.reading and isinstance(box := each.reading.outcome, Boxscore):
            inside |= _lines(each.text) - _lines(without_boxscore(each.text, box))
    for each in sheets:
        inside |= _lines("\n".join(rows_of(each.text, incoming.app.directory(), next(iter(incoming.teams), None))))
    text = "\n".join("" if "".join(line.split()) in inside else line for line in incoming.words.splitlines())
    outside = words.statements_of(incoming, "\n\n".join(map(_without_table, text.split("\n\n"))))
    return [_with_care(each) for each in outside if not (isinstance(each, Command) and _is_a_heading(each))]


def _is_a_caption(statement: Statement) -> bool:
    """Beside a file, "Game 412" and "Lines" say what it is, and "PLAYER OF THE GAME: Roe" asks for nothing."""
    if not isinstance(statement, Command):
        return False
    verb = VERBS[statement.verb]
    if verb.is_everyday_word and not (verb.changes or verb.claims):
        is_a_heading = ":" in statement.rest or not verb.fits(statement.rest)
        return is_a_heading or verb.name == "GAME" or (verb.name == "LINES" and not statement.line.startswith("LINES"))
    return False


def _lines(text: str) -> set[str]:
    return {"".join(line.split()) for line in text.splitlines()}


def _without_table(paragraph: str) -> str:
    """A command may stand on its first or last line."""
    lines = paragraph.strip("\n").split("\n")
    typed = [commands.parse_line(line, VERBS) for line in lines[:200]]
    rows = sum(not command and not sentences.has_ended(line) for line, command in zip(lines, typed, strict=False))
    if rows < SHORTEST_TABLE:
        return paragraph
    return "\n".join(line for line in (lines[0], lines[-1]) if commands.parse_line(line, VERBS))


def _is_a_heading(command: Command) -> bool:
    verb = VERBS[command.verb]
    return command.mistyped or verb.takes_text or (verb.is_everyday_word and command.verb != "YES")


def _with_care(statement: Statement) -> Statement:
    """ "Manager: Bob" is a label, so here a colon does not make a command."""
    if isinstance(statement, Command) and not statement.line.startswith(f"{statement.verb} "):
        return replace(statement, deliberate=False)
    return statement
