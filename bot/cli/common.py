"""What the commands share: the config's path, the open app, and progress bars."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from bot.app.core import App

Season = Annotated[str | None, typer.Option(help="An earlier season. Default: the config's.", show_default=False)]
File = Annotated[Path, typer.Argument(metavar="FILE")]
Folder = Annotated[Path, typer.Argument(metavar="DIR")]
Output = Annotated[Path | None, typer.Option(metavar="FILE", help="Write to this file, in place of printing.")]


def config_path(context: typer.Context) -> Path:
    path: Path = context.obj
    return path


def app_of(context: typer.Context, season: str | None = None) -> AbstractContextManager["App"]:
    from bot.app.bootstrap import open_app

    return open_app(config_path(context), season=season)


@contextmanager
def app_to_change(context: typer.Context, create: bool = False, coming_season: str | None = None) -> Iterator["App"]:
    """Open the app, and bring the site up to date afterwards."""
    from bot.app.bootstrap import open_app
    from bot.app.reports import site_dir

    with open_app(config_path(context), create=create, coming_season=coming_season) as app:
        yield app
        site_dir.rewrite_if_due(app)


def note(text: str) -> None:
    print(text, file=sys.stderr)


def write_out(text: str, output: Path | None, is_csv: bool = False) -> None:
    """Print the text, or save it as UTF-8, which PowerShell's `>` would not do. Excel needs a CSV's byte-order mark."""
    if output:
        output.expanduser().write_text(text, encoding="utf-8-sig" if is_csv else "utf-8")
    else:
        print(text, end="")


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int], None]]:
    """Show one bar for each task, but only at a terminal."""
    if not sys.stderr.isatty():
        yield lambda task, done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress, TaskID

    with Progress(console=Console(stderr=True), transient=True) as bars:
        tasks: dict[str, TaskID] = {}

        def advance(task: str, done: int, total: int) -> None:
            if task not in tasks:
                tasks[task] = bars.add_task(task)
            bars.update(tasks[task], completed=done, total=total)

        yield advance
