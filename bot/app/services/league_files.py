"""The league files, on their way to the owners."""

from collections.abc import Iterable

from bot.app import outgoing
from bot.app.core import App
from bot.mail.parts import Attachment
from bot.store import league_files
from bot.store.league_files import LeagueFile

LOAD_THEM = "The league files are attached: load them into the game before you play."


def _attachments(files: Iterable[LeagueFile]) -> list[Attachment]:
    return [Attachment(file.name, file.content) for file in files]


def current(app: App) -> list[Attachment]:
    return _attachments(league_files.current(app.db))


def release(app: App) -> list[Attachment]:
    """Make the waiting files the current ones, and return them."""
    return _attachments(league_files.release(app.db, app.now()))


def send_out(app: App) -> int:
    """Mail the waiting files to every owner, and return how many addresses get them."""
    files = release(app)
    return outgoing.tell_teams(app, app.directory().teams, "League files", LOAD_THEM, files)
