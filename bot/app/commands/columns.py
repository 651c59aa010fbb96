"""COLUMN: what a heading in the league's boxscores means."""

from bot.app.attachments import stored_boxscores
from bot.app.commands.call import Call
from bot.errors import Refusal
from bot.formats.boxscore.headings import TEACHABLE, key_of, role_called
from bot.formats.commands import Command
from bot.store import figures

LONGEST_HEADING = 40


def column(call: Call, command: Command) -> str:
    app = call.app
    heading, equals, meaning = (part.strip(' "“”') for part in command.words.rpartition("="))
    if not equals or not 0 < len(heading) <= LONGEST_HEADING:
        raise call.usage(command)
    heading = f"column {heading}" if heading.isdecimal() else heading
    if meaning:
        role = role_called(meaning)
        if role is None:
            raise Refusal(f'A column cannot be "{meaning}". It can be one of: {", ".join(TEACHABLE)}.')
        figures.teach_heading(app.db, key_of(heading), heading, role)
        answer = f'In a boxscore, "{heading}" now means {role}.'
    elif figures.forget_heading(app.db, key_of(heading)):
        answer = f'"{heading}" has no meaning of the league\'s own now.'
    else:
        raise Refusal(f'"{heading}" has not been taught with COLUMN.')
    figures.owe_season(app.db)
    stored_boxscores.read_owed_figures(app)
    return answer
