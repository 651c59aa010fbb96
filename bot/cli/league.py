"""Commands that change the league, make its schedule, and back it up."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import File, Output, app_of, app_to_change, config_path, note, progress_bars, write_out

cli = typer.Typer()
newsletter_cli = typer.Typer(no_args_is_help=True, help="Draft or publish the next newsletter.")
season_cli = typer.Typer(no_args_is_help=True, help="Start the next season.")
schedule_cli = typer.Typer(no_args_is_help=True, help="Make a schedule.")
cli.add_typer(newsletter_cli, name="newsletter")
cli.add_typer(season_cli, name="season")
cli.add_typer(schedule_cli, name="schedule")


class Form(StrEnum):
    text = "text"
    markdown = "markdown"
    html = "html"


@cli.command("import")
def import_(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar="[teams|rosters|schedule|chart] FILE")],
    replace: Annotated[bool, typer.Option("--replace", help="Remove unused rows that the file lacks.")] = False,
    release: Annotated[bool, typer.Option("--release", help="Let the rosters release many players at once.")] = False,
    move: Annotated[bool, typer.Option("--move", help="Take a team column that looks like the NHL's.")] = False,
) -> None:
    """Import a whole workbook, or one table: all rows or none."""
    from bot.app.services.importing import IMPORTERS, Options
    from bot.app.setup.table_import import import_from

    *named, file = words
    table = " ".join(named) or None
    if (table and table not in IMPORTERS) or (not table and file in IMPORTERS):
        raise typer.BadParameter(f"give a file, or one of {', '.join(IMPORTERS)} and then a file.")
    with app_to_change(context, create=True) as app:
        print(import_from(app, Path(file), table, Options(replace, release, move)))


@cli.command()
def do(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar='"COMMAND"')],
    attach: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="A file for FILES or IMPORT.")] = None,
) -> None:
    """Give any mail command as the commissioner. Try: do HELP"""
    from bot.app.commands import terminal
    from bot.app.inbound import storing
    from bot.mail.parts import Attachment

    if not (text := " ".join(words).strip()):
        raise typer.BadParameter("the command is empty.")
    attached = tuple(Attachment(file.name, file.read_bytes()) for file in attach or ())
    with app_to_change(context) as app:
        answer = terminal.do(app, text, attached)
        storing.process_all(app)
        app.update_config_season()
    print(answer)


@newsletter_cli.command()
def draft(
    context: typer.Context, form: Annotated[Form, typer.Option("--format")] = Form.text, output: Output = None
) -> None:
    """Print the next newsletter. Changes nothing."""
    from bot.app.newsletter import publishing

    with app_of(context) as app:
        write_out(publishing.render(app, publishing.draft(app), form.value, is_draft=True), output)


@newsletter_cli.command()
def publish(context: typer.Context, number: Annotated[int, typer.Argument(metavar="N")]) -> None:
    """Make the next newsletter official as number N, and print it."""
    from bot.app.commands import terminal

    with app_to_change(context) as app:
        print(terminal.publish(app, number), end="")
    note(f"Newsletter {number} is out. The briefings wait in the outbox for the next poll.")


@season_cli.command("new")
def new_season(context: typer.Context, name: str) -> None:
    """Roll over to a new season, and put its name in the config."""
    from bot.app.commands import terminal

    with app_to_change(context, coming_season=name) as app:
        print(terminal.start_season(app, name))


@schedule_cli.command()
def make(
    context: typer.Context,
    games: Annotated[int, typer.Option(metavar="N", help="Each team's games in the season.")],
    per_biweek: Annotated[int, typer.Option(metavar="N", help="The most that a team plays between newsletters.")],
    start: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="Give the games dates from this day, like 2030-10-01."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Another number gives another schedule.")] = None,
    output: Output = None,
) -> None:
    """Print a schedule for the imported teams, as a CSV that `import schedule` takes. Changes nothing."""
    from bot.app.setup import new_schedule

    with app_of(context) as app:
        table, summary = new_schedule.make(app, games, per_biweek, start.date() if start else None, seed)
    write_out(table, output, is_csv=True)
    note(f"{summary} To use it: nshl-bot import schedule {output or 'FILE, once saved with --output FILE'}")


@cli.command()
def backup(context: typer.Context, file: File) -> None:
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
    local = {}
    if from_mailbox and path.exists():
        local = config.read(path)
    elif from_mailbox:
        from bot.app.setup.new_league import config_text
        from bot.cli import interview, login

        local = config.parse(config_text(interview.ask_about_mailbox()))
        login.log_in_or_say(config.check(local, path))
    with progress_bars() as progress:
        restoring = Restore(path, progress=progress)
        report = restoring.from_file(file) if file else restoring.from_mailbox(local)
    note("\n".join(report))
