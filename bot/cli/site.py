"""The site command."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import Season, app_of, note, progress_bars

cli = typer.Typer()


@cli.command()
def site(context: typer.Context, folder: Annotated[Path, typer.Argument(metavar="DIR")], season: Season = None) -> None:
    """Write the league's public pages, ready to upload."""
    from bot.app.reports.site import write_site

    with app_of(context, season) as app, progress_bars() as progress:
        write_site(app, folder, progress)
    note(f"The site is up to date. Upload the whole folder, or open {(folder / 'index.html').resolve()}")
