"""Commands that only read."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import File, Folder, Output, Season, app_of, note, progress_bars, write_out

cli = typer.Typer()
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
TABLE_NAMES = (
    "standings, teams, games, rosters, skaters, goalies, chart, rulings, injuries, "
    "violations, inbox, claims, penalties, picks, traded_picks, managers, history"
)


@cli.command()
def show(
    context: typer.Context,
    table: Annotated[str, typer.Argument(help=TABLE_NAMES)],
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    playoffs: Annotated[bool, typer.Option("--playoffs", help="Skaters or goalies in the playoffs.")] = False,
    season: Season = None,
    output: Output = None,
) -> None:
    """Print one of the league's tables."""
    from bot.app.reports.tables import PLAYOFF_TABLES, TABLES
    from bot.formats.tables import csv_out

    if table.lower() not in TABLES:
        raise typer.BadParameter(f"the tables are {TABLE_NAMES}.")
    if as_json and as_csv:
        raise typer.BadParameter("choose --json or --csv, not both.")
    if playoffs and table.lower() not in PLAYOFF_TABLES:
        raise typer.BadParameter("--playoffs goes with skaters or goalies.")
    chosen = (PLAYOFF_TABLES if playoffs else TABLES)[table.lower()]
    with app_of(context, season) as app:
        rows = chosen.rows(app)
    if as_json:
        write_out(json.dumps(rows, indent=1, ensure_ascii=False) + "\n", output)
    elif as_csv:
        write_out(csv_out.write(chosen.columns, rows), output, is_csv=True)
    else:
        write_out(_as_text([column for column in chosen.columns if column != "message_id"], rows, output), output)


def _as_text(columns: list[str], rows: list[dict[str, object]], output: Path | None) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from bot.formats.tables.csv_out import cell_text

    if not rows:
        note("There is nothing in that table yet.")
        return ""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in columns:
        is_number = any(type(row[column]) is int for row in rows)
        table.add_column(column.replace("_", "\n"), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        cells = ("".join(c if c.isprintable() else " " for c in cell_text(row[column])) for column in columns)
        table.add_row(*map(Text, cells))
    console = Console() if sys.stdout.isatty() and not output else Console(width=200, color_system=None)
    with console.capture() as captured:
        console.print(table)
    return captured.get()


@cli.command()
def check(context: typer.Context, file: File, as_json: AsJson = False) -> None:
    """Show how a boxscore or a line sheet is read, and what it breaks. Records and rolls nothing."""
    from bot.app.reports import check_file

    with app_of(context) as app:
        checked = check_file.check(app, file.name, file.read_bytes())
    print(json.dumps(checked.facts, indent=1, ensure_ascii=False) if as_json else checked.text.rstrip())


@cli.command()
def exports(
    context: typer.Context,
    folder: Folder,
    biweek: Annotated[int | None, typer.Option(metavar="N", help="Default: the whole season.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Only the exports since the last newsletter, flat.")] = False,
    season: Season = None,
) -> None:
    """Collect the boxscores and export files, a folder for each game."""
    from bot.app.newsletter import new_exports
    from bot.app.reports import game_files

    if new and biweek:
        raise typer.BadParameter("give --new or --biweek, not both.")
    with app_of(context, season) as app:
        folder.mkdir(parents=True, exist_ok=True)
        count = 0
        files = new_exports.files(app, new_exports.gather(app)) if new else game_files.collect(app, biweek)
        for name, content in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
            count += 1
        note(f"Files written to {folder}: {count}.")
        if lost := game_files.with_lost_exports(app, biweek):
            note(f"The export of game {', '.join(lost)} is lost. To look for it, run: nshl-bot restore --from-mailbox")


@cli.command()
def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The ruling, as .eml or pasted text.")],
    commitment: Annotated[str | None, typer.Option(metavar="HASH|FILE", help="The hash, or the briefing.")] = None,
) -> None:
    """Recompute a ruling from its mail. Needs no config."""
    from bot.app.reports import verify_ruling

    if commitment is not None and not verify_ruling.HASH.fullmatch(commitment):
        commitment = verify_ruling.text_of(Path(commitment).read_bytes())
    print(verify_ruling.verify(verify_ruling.text_of(file.read_bytes()), commitment), end="")


@cli.command()
def site(context: typer.Context, folder: Folder, season: Season = None) -> None:
    """Write the league's public pages, ready to upload."""
    from bot.app.reports.site import write_site

    with app_of(context, season) as app, progress_bars() as progress:
        write_site(app, folder, progress)
    note(f"The site is up to date. Upload the whole folder, or open {(folder / 'index.html').resolve()}")
