"""No word acts inside a boxscore or line sheet that is pasted into a mail."""

from dataclasses import replace

from bot.app.attachments.contents import Contents
from bot.app.commands.verbs import VERBS
from bot.app.inbound import words
from bot.app.incoming import Incoming
from bot.formats import commands
from bot.formats.boxscore.detection import without_boxscore
from bot.formats.commands import Command
from bot.formats.english import sentences
from bot.formats.english.statements import Statement
from bot.formats.line_sheet import rows_of
from bot.league.model import Boxscore

SHORTEST_TABLE = 3


def said_beside(incoming: Incoming, said: list[Statement], found: Contents) -> list[Statement]:
    """Return the statements that stand outside whatever is pasted."""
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
    return [_ignoring_colon(each) for each in outside if not (isinstance(each, Command) and _is_a_heading(each))]


def _is_a_caption(statement: Statement) -> bool:
    """Return whether it only labels a file, as "Game 412", "Lines" and "PLAYER OF THE GAME: Roe" do."""
    if not isinstance(statement, Command) or not (verb := VERBS[statement.verb]).may_be_a_caption:
        return False
    is_a_heading = ":" in statement.rest or not verb.fits(statement.rest)
    return is_a_heading or verb.name == "GAME" or (verb.name == "LINES" and not statement.line.startswith("LINES"))


def _lines(text: str) -> set[str]:
    return {"".join(line.split()) for line in text.splitlines()}


def _without_table(paragraph: str) -> str:
    """Reduce a paragraph of table rows to any command on its first or last line."""
    lines = paragraph.strip("\n").split("\n")
    typed = [commands.parse_line(line, VERBS) for line in lines[:200]]
    rows = sum(not command and not sentences.has_ended(line) for line, command in zip(lines, typed, strict=False))
    if rows < SHORTEST_TABLE:
        return paragraph
    return "\n".join(line for line in (lines[0], lines[-1]) if commands.parse_line(line, VERBS))


def _is_a_heading(command: Command) -> bool:
    verb = VERBS[command.verb]
    return command.mistyped or verb.takes_text or (verb.is_everyday_word and command.verb != "YES")


def _ignoring_colon(statement: Statement) -> Statement:
    """Count a command as deliberate only in capitals, since "Manager: Bob" is a label here."""
    if isinstance(statement, Command) and not statement.line.startswith(f"{statement.verb} "):
        return replace(statement, deliberate=False)
    return statement
