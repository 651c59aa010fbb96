"""Commands that move mail."""

import logging
import signal
import time
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import Folder, app_of, app_to_change, config_path, note, progress_bars
from bot.errors import ConfigError, ServerError

cli = typer.Typer()
log = logging.getLogger(__name__)


@cli.command()
def run(context: typer.Context) -> None:
    """Poll, send, remind and draft on a timer, until stopped."""
    from bot.app.polling import timer
    from bot.app.services.trial import check_before_mail

    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda caught, frame: signals.append(caught))
    with app_of(context) as app:
        settings = app.settings
        if not app.config.imap or not app.config.smtp:
            raise ConfigError("To run, the config needs both [imap] and [smtp].")
        check_before_mail(app)
    trial = " This is a trial: all mail goes to the commissioner." if settings.trial else ""
    log.info("Reading %s every %g minutes. Ctrl-C stops it.%s", settings.address, settings.poll_minutes, trial)
    with timer.running(config_path(context), settings.poll_minutes * 60):
        while not signals:
            time.sleep(0.2)  # on Windows, Ctrl-C does not interrupt a wait on a lock
    log.info("Stopped.")


@cli.command()
def poll(context: typer.Context) -> None:
    """Do one round of `run`, then exit."""
    from bot.app.polling.round import Round

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with app_of(context) as app, progress_bars() as progress:
        done = Round(app, progress).run()
    note(done.summary)
    if done.faults:
        raise ServerError("\n".join(done.faults))


@cli.command()
def ingest(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help=".eml files, folders of them, or an mbox.")],
    no_replies: Annotated[bool, typer.Option("--no-replies", help="Compose no mail.")] = False,
) -> None:
    """Process saved mail. Replies wait in the outbox."""
    from bot.app.inbound import storing
    from bot.app.newsletter import digest
    from bot.formats import mail_files
    from bot.mail import limits

    found = mail_files.mail_paths(paths)
    with app_to_change(context) as app, progress_bars() as progress:
        mails = mail_files.read_mails(found, limits.MAIL_BYTES, limits.HEADER_BYTES)
        count = storing.store_files(app, mails, "none" if no_replies else "send")
        storing.process_all(app, progress)
        if not no_replies:
            with app.transaction():
                digest.send_if_due(app)
        app.update_config_season()
    note(f"Mail read: {count}. To see what became of it: nshl-bot show inbox")


@cli.command()
def outbox(context: typer.Context, folder: Folder) -> None:
    """Write every mail that the bot has composed, sent or waiting, as .eml files."""
    from bot.app.reports import game_files

    with app_of(context) as app:
        note(f"Mails written to {folder}: {game_files.write_outbox(app, folder)}.")
