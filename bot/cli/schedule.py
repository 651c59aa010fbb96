"""`schedule make`."""

from datetime import datetime
from typing import Annotated

import typer

from bot.cli.common import Output, app_of, note, write_out

cli = typer.Typer(no_args_is_help=True, help="Make a schedule.")


@cli.command()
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
