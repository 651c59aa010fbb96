"""Importing a file at the terminal."""

from pathlib import Path

from bot.app.attachments import held
from bot.app.commands.terminal import WHERE
from bot.app.core import App
from bot.app.services import importing, undo
from bot.errors import Refusal


def import_from(app: App, file: Path, table: str | None = None, options: importing.Options | None = None) -> str:
    """Import one table, or all that the file holds, and return the report."""
    with undo.recorded(app, app.settings.commissioner, f"import {file.name}"):
        try:
            report = importing.import_file(app, file.read_bytes(), table, options)
        except importing.MassRelease as doubt:
            raise Refusal(f"{doubt} To release them, import with --release.") from doubt
        app.log(app.settings.commissioner, report.text, f"From {file.name}. {WHERE}")
        advice = " If those are the league's own teams, import again with --move." if report.ignored_teams else ""
        return f"{report.text}{advice}\n{held.retry_all(app)}".strip()
