"""The commissioner's commands at the terminal. They act at once, need no token, and go into the history."""

import re

from bot.app import outgoing
from bot.app.commands import carrying_out
from bot.app.commands.call import Call
from bot.app.commands.verbs import VERBS
from bot.app.core import App
from bot.app.newsletter import publishing
from bot.app.services import new_season, undo
from bot.errors import Refusal
from bot.formats.commands import Command
from bot.formats.english import statements
from bot.formats.names import nearest
from bot.mail.parts import Attachment
from bot.messages.plain import as_text

WHERE = "At the terminal."


def do(app: App, text: str, attached: tuple[Attachment, ...] = ()) -> str:
    """Carry out any mail commands: all of them, or none. The first word need not be in capitals."""
    text = re.sub(r"\w+", lambda word: word[0].upper(), text, count=1)
    said = statements.read(text, VERBS, app.directory(), long_texts=("NOTE", "TELL"))
    if other := next((statements.text_of(each) for each in said if isinstance(each, str) or each.mistyped), None):
        guess = nearest(other.split()[0], VERBS)
        advice = f"Did you mean this? {VERBS[guess].usage}" if guess else 'For the list: nshl-bot do "HELP"'
        raise Refusal(f'"{other}" is not a command. {advice}')
    with app.transaction():
        call = Call(app, app.settings.commissioner, is_commissioner=True, confirmed=True, attached=attached)
        return "\n".join([_carry_out(call, each) for each in carrying_out.plan(call, statements.commands_in(said))])


def _carry_out(call: Call, command: Command) -> str:
    call.teams, call.enclosures = call.app.teams_of(call.sender), []
    answer = carrying_out.carry_out(call, command)
    if not call.enclosures:
        return as_text(answer)
    outgoing.send(call.app, [call.sender], command.line, answer, files=call.enclosures)
    return f"{as_text(answer)} (It is in a mail to you, in the outbox.)"


def publish(app: App, number: int) -> str:
    """Publish the newsletter, and return its text."""
    with undo.recorded(app, app.settings.commissioner, f"newsletter publish {number}"):
        forms = publishing.publish(app, number)
        app.log(app.settings.commissioner, f"Newsletter {number} is out.", WHERE)
    return forms["text"]


def start_season(app: App, name: str) -> str:
    with undo.recorded(app, app.settings.commissioner, f"season new {name}"):
        report = new_season.begin(app, name)
        app.log(app.settings.commissioner, report, WHERE)
    app.update_config_season()
    return report
