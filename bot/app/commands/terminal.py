"""The commissioner's chores at the terminal: at once, with no token, and on the record."""

from dataclasses import replace

from bot.app import outgoing
from bot.app.attachments import held
from bot.app.commands import carrying_out
from bot.app.commands.call import Call
from bot.app.commands.verbs import VERBS
from bot.app.core import App
from bot.app.newsletter import publishing
from bot.app.services import importing, new_season
from bot.errors import Refusal
from bot.formats import commands
from bot.formats.commands import Command
from bot.formats.names import nearest
from bot.mail.parts import Attachment

WHERE = "At the terminal."


def do(app: App, text: str, attached: tuple[Attachment, ...] = ()) -> str:
    """Any mail commands, one to a line: all of them, or none."""
    todo, commissioner = _read(text), app.settings.commissioner
    verbs = {command.verb for command in todo}
    with app.transaction():
        call = Call(app, commissioner, is_commissioner=True, confirmed=True, attached=attached, verbs=verbs)
        return "\n".join([_carry_out(call, command) for command in carrying_out.in_order(todo)])


def _carry_out(shared: Call, command: Command) -> str:
    app = shared.app
    call = replace(shared, teams=app.teams_of(shared.sender), enclosures=[])
    answer = carrying_out.carry_out(call, command)
    if not call.enclosures:
        return answer
    outgoing.send(app, [call.sender], command.line, answer, files=call.enclosures)
    return f"{answer} (It is in a mail to you, in the outbox.)"


def _read(text: str) -> list[Command]:
    """The text of NOTE or TELL goes on to the next line that starts with a verb in capitals."""
    todo: list[Command] = []
    for line in text.splitlines():
        word, _, rest = line.strip().partition(" ")
        if todo and VERBS[todo[-1].verb].takes_text and word.rstrip(":") not in VERBS:
            todo[-1] = replace(todo[-1], rest=f"{todo[-1].rest}\n{line}".lstrip())
        elif word:
            todo.append(_command(word, rest))
    return todo


def _command(word: str, rest: str) -> Command:
    if not (command := commands.parse_line(f"{word.upper()} {rest}", VERBS)):
        guess = nearest(word, VERBS)
        advice = f"Did you mean this? {VERBS[guess].usage}" if guess else 'For the list: nshl-bot do "HELP"'
        raise Refusal(f'"{word}" is not a command. {advice}')
    return replace(command, rest=rest.strip()) if VERBS[command.verb].takes_text else command


def import_table(app: App, table: str, file_name: str, data: bytes, remove: bool, release: bool) -> str:
    with app.transaction():
        try:
            report = importing.import_table(app, table, data, remove, release)
        except importing.MassRelease as doubt:
            raise Refusal(f"{doubt} To release them, import with --release.") from doubt
        app.log(app.settings.commissioner, report, f"From {file_name}. {WHERE}")
        return f"{report}\n{held.retry_all(app)}".strip()


def publish(app: App, number: int) -> str:
    """Returns the newsletter's text."""
    with app.transaction():
        forms = publishing.publish(app, number)
        app.log(app.settings.commissioner, f"Newsletter {number} is out.", WHERE)
    return forms["text"]


def start_season(app: App, name: str) -> str:
    with app.transaction():
        report = new_season.begin(app, name)
        app.log(app.settings.commissioner, report, WHERE)
    app.update_config_season()
    return report
