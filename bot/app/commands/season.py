"""SERIES, RESCORE, SEASON and IMPORT."""

import re
from collections.abc import Sequence

from bot.app.attachments import sorting
from bot.app.commands.call import Call, NeedsYes
from bot.app.incoming import Incoming
from bot.app.services import importing, injury_time, new_season, playoff_series, standings
from bot.app.services.importing import IMPORTERS
from bot.errors import BotError, Refusal, UnknownName
from bot.formats import archive
from bot.formats.commands import Command
from bot.mail.parts import Attachment
from bot.phrases import listed


def _table_named(command: Command) -> str:
    return next(iter(command.words.lower().split()), "")


def _files_for(table: str, attached: Sequence[Attachment]) -> list[Attachment]:
    """Those with the table's name in theirs, or else all."""
    files = [file for file in attached if not archive.is_decoration(file.content)]
    return [file for file in files if table.rstrip("s") in file.name.lower()] or files


def attached_tables(incoming: Incoming, command: Command) -> list[Attachment]:
    """What IMPORT takes for itself, so that it is not judged as a game's file. That is never a boxscore."""
    table = _table_named(command)
    return [file for file in _files_for(table, incoming.mail.files) if not _holds_boxscore(incoming, table, file)]


def _holds_boxscore(incoming: Incoming, table: str, file: Attachment) -> bool:
    """Rosters can look like a damaged boxscore, and are told from one by their name, or by importing."""
    app = incoming.app
    found = [submission for submission in sorting.sort_file(app, file).submissions if submission.kind == "boxscore"]
    if not found or any(submission.is_sound_boxscore for submission in found) or table not in IMPORTERS:
        return bool(found)
    if is_named_like_a_table(file):
        return False
    try:
        with app.transaction(keep=False):
            importing.import_table(app, table, file.content, release=True)
    except BotError:
        return True
    return False


def import_(call: Call, command: Command) -> str:
    table, options = _table_named(command), [word.removeprefix("--") for word in command.words.lower().split()[1:]]
    if table not in IMPORTERS or not {"replace", "release"}.issuperset(options):
        raise call.usage(command)
    files = _files_for(table, call.attached)
    if len(files) != 1:
        raise Refusal(f'Attach the table. Where a mail has several files, exactly one must have "{table}" in its name.')
    try:
        return importing.import_table(call.app, table, files[0].content, "replace" in options, "release" in options)
    except importing.MassRelease as doubt:
        raise NeedsYes(" ".join(["IMPORT", table, *options, "release"]), f"{doubt} YES releases them.") from doubt


def is_named_like_a_table(file: Attachment) -> bool:
    return bool(re.search(r"roster|schedule|teams|chart|\.(?:csv|tsv)$", file.name, re.I))


def _two_teams(call: Call, command: Command, text: str) -> tuple[str, str]:
    words = [word for word in re.split(r"[\s,-]+", text) if word.lower().rstrip(".") not in ("", "v", "vs", "and")]
    problem = call.usage(command)
    for cut in range(1, len(words)):
        try:
            return call.directory.team(" ".join(words[:cut])).code, call.directory.team(" ".join(words[cut:])).code
        except UnknownName as error:
            problem = error if len(words) == 2 else problem
    raise problem


def open_series(call: Call, command: Command) -> str:
    text, finals = re.subn(r"[\s,(\[]+finals?[)\]]?$", "", command.words, flags=re.I)
    first, second = _two_teams(call, command, text)
    playoff_series.open_series(call.app, first, second, bool(finals))
    late = injury_time.missed_the_close(call.app)
    warning = f" The injury of game {listed(late)} is not official yet: send DRAFT, and publish it." if late else ""
    return f"Series {first}-{second} is open, with {first} at home first. Both owners have their briefing.{warning}"


def rescore(call: Call, command: Command) -> str:
    if command.words:
        raise call.usage(command)
    return standings.rescore(call.app)


def start(call: Call, command: Command) -> str:
    word, _, name = command.words.partition(" ")
    if word.lower() != "new":
        raise call.usage(command)
    return new_season.begin(call.app, name)
