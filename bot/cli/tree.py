"""The command tree."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli import hof, league, mailbox, reports, setup

cli = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"nshl-bot {version('nshl-bot')}")
        raise typer.Exit


@cli.callback()
def options(
    context: typer.Context,
    config: Annotated[Path, typer.Option(metavar="FILE", help="The league's config.")] = Path("config.toml"),
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """A commissioner's assistant for a play-by-email hockey league. New here? Try: nshl-bot demo"""
    context.obj = config


for group in (setup, mailbox, league, reports):
    cli.add_typer(group.cli)
cli.add_typer(hof.cli, name="hof")
