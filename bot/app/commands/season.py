"""SERIES, RESCORE, SEASON and IMPORT."""

import re
from collections.abc import Sequence

from bot.app.attachments import sorting
from bot.app.commands.arguments import Choice
from bot.app.commands.call import Call, NeedsYes
from bot.app.commands.parsing import Malformed
from bot.app.incoming import Incoming
from bot.app.services import importing, injury_time, new_season, playoff_series, points
from bot.app.services.importing import IMPORTERS
from bot.errors import BotError, Refusal
from bot.formats import archive
from bot.formats.commands import Command
from bot.mail.parts import Attachment
from bot.phrases import listed

TABLE = Choice(f"[{'|'.join(IMPORTERS)}]")
OPTIONS = ("replace", "release", "move")


def _files_for(table: str | None, attached: Sequence[Attachment]) -> list[Attachment]:
    """Return the files that are named after the table, or else all of them."""
    files = [file for file in attached if not archive.is_decoration(file.content)]
    return [file for file in files if table and table.rstrip("s") in file.name.lower()] or files


def attached_tables(incoming: Incoming, command: Command) -> list[Attachment]:
    """Return the files that IMPORT uses, so that they are not judged as a game's. A boxscore is never one."""
    table = next((word for word in command.words.lower().split() if word in IMPORTERS), None)
    return [file for file in _files_for(table, incoming.mail.files) if not _holds_boxscore(incoming, table, file)]


def _holds_boxscore(incoming: Incoming, table: str | None, file: Attachment) -> bool:
    """Rosters can look like a damaged boxscore. The file's name or a trial import tells them apart."""
    app = incoming.app
    found = sorting.boxscores_in(app, file)
    if not found or any(submission.is_sound_boxscore for submission in found):
        return bool(found)
    if is_named_like_a_table(file):
        return False
    try:
        with app.transaction(keep=False):
            importing.import_file(app, file.content, table, importing.Options(release=True))
    except BotError:
        return True
    return False


def import_(call: Call, table: str | None, words: str | None) -> str:
    asked = [word.removeprefix("--") for word in (words or "").lower().split()]
    if not set(OPTIONS).issuperset(asked):
        raise Malformed
    files = _files_for(table, call.attached)
    if len(files) != 1:
        several = f'exactly one must have "{table}" in its name' if table else "say which table to import"
        raise Refusal(f"Attach the table. Where a mail has several files, {several}.")
    line = " ".join(filter(None, ["IMPORT", table, *asked]))
    options = importing.Options(remove="replace" in asked, release="release" in asked, move="move" in asked)
    try:
        report = importing.import_file(call.app, files[0].content, table, options)
    except importing.MassRelease as doubt:
        raise NeedsYes(f"{line} release", f"{doubt} YES releases them.") from doubt
    if not (report.ignored_teams and call.incoming) or call.is_rehearsal:
        return report.text
    call.incoming.asking.lines.append(f"{line} move")
    return f"{report.text} If those are the league's own teams, YES moves the players."


def is_named_like_a_table(file: Attachment) -> bool:
    return bool(re.search(r"roster|schedule|teams|chart|\.(?:csv|tsv)$", file.name, re.I))


def open_series(call: Call, first: str, second: str, final: str | None) -> str:
    if final and (news := playoff_series.mark_final(call.app, first, second)):
        return news
    playoff_series.open_series(call.app, first, second, bool(final))
    late = injury_time.missed_the_close(call.app)
    warning = f" The injury of game {listed(late)} is not official yet: send DRAFT, and publish it." if late else ""
    return f"Series {first}-{second} is open, with {first} at home first. Both owners have their briefing.{warning}"


def rescore(call: Call) -> str:
    return points.rescore(call.app)


def start(call: Call, _new: str, name: str) -> str:
    return new_season.begin(call.app, name)
