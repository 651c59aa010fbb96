"""Commands that change the league."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import Output, app_of, config_path, note, write_out

if TYPE_CHECKING:
    from bot.app.core import App

cli = typer.Typer()
newsletter_cli = typer.Typer(no_args_is_help=True, help="Draft or publish the next newsletter.")
season_cli = typer.Typer(no_args_is_help=True, help="Start the next season.")
cli.add_typer(newsletter_cli, name="newsletter")
cli.add_typer(season_cli, name="season")

File = Annotated[Path, typer.Argument(metavar="FILE")]


class Form(StrEnum):
    text = "text"
    markdown = "markdown"
    html = "html"


@contextmanager
def _chore(app: "App") -> Iterator[None]:
    """Around a change made at the terminal."""
    from bot.app.reports import site

    yield
    site.rewrite_if_due(app)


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
    with app_of(context, create=True) as app, _chore(app):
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
    with app_of(context) as app, _chore(app):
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

    with app_of(context) as app, _chore(app):
        print(terminal.publish(app, number), end="")
    note(f"Newsletter {number} is out. The briefings wait in the outbox for the next poll.")


@season_cli.command("new")
def new_season(context: typer.Context, name: str) -> None:
    """Roll over to a new season, and put its name in the config."""
    from bot.app.bootstrap import open_app
    from bot.app.commands import terminal

    with open_app(config_path(context), coming_season=name) as app, _chore(app):
        print(terminal.start_season(app, name))
