"""Commands that back the league up and bring it back."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import app_of, config_path, note, progress_bars

cli = typer.Typer()


@cli.command()
def backup(context: typer.Context, file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Write the whole league to one file. It holds keys and lock codes: keep it private."""
    from bot.app.services import backups

    with app_of(context) as app:
        lost = backups.write_file(app, file)
    note(" ".join([f"The league is backed up in {file}.", *backups.say_lost(lost)]))


@cli.command()
def restore(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", show_default=False)] = None,
    from_mailbox: Annotated[bool, typer.Option("--from-mailbox", help="Use the mailbox's latest backup.")] = False,
) -> None:
    """Bring back a lost or damaged league, from a backup file or from its mailbox."""
    from bot import config
    from bot.app.setup.restore import Restore

    if bool(file) == from_mailbox:
        raise typer.BadParameter("give either FILE or --from-mailbox.")
    path = config_path(context)
    local = {} if file else config.read(path) if path.exists() else _ask_for_the_mailbox(path)
    with progress_bars() as progress:
        restoring = Restore(path, progress=progress)
        report = restoring.from_file(file) if file else restoring.from_mailbox(local)
    note("\n".join(report))


def _ask_for_the_mailbox(path: Path) -> dict[str, dict[str, object]]:
    """Return the [imap] and [smtp] sections of a config, and log in."""
    from bot import config
    from bot.app.setup.new_league import config_text
    from bot.cli import interview, setup

    values = config.parse(config_text(interview.ask_about_mailbox()))
    setup.log_in_or_say(config.check(values, path))
    return values
