"""The demo command."""

from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import note, progress_bars

cli = typer.Typer()


@cli.command()
def demo(folder: Annotated[Path | None, typer.Argument(metavar="[DIR]", help="Default: nshl-demo")] = None) -> None:
    """Play a made-up league through real mail servers on this computer."""
    from bot.demo import story

    names = (Path("nshl-demo" if number == 1 else f"nshl-demo-{number}") for number in count(1))
    folder = folder or next(name for name in names if not name.exists())
    steps = count(1)
    with progress_bars() as progress:

        def tell(news: str) -> None:
            note(f"[{(step := next(steps))}/{story.STEPS}] {news}")
            progress("Playing two biweeks", step, story.STEPS)

        ending = story.play(folder, tell)
    print(f"\n----- A ruling, as both owners got it -----\n\n{ending.ruling}")
    print(f"----- The start of the draft, cut to two teams -----\n\n{ending.draft}")
    print(f"The whole draft, with its injury grid: {ending.page.resolve()}")
    print(f"The league's public pages: {(folder / 'site' / 'index.html').resolve()}")
    print(f"Every mail that the bot sent: {(folder / 'mail').resolve()}\n")
    print(f'The league is yours to explore. Go into its folder (cd "{folder}"), and try:')
    for command in ("show standings", "check boxscore.txt", "verify ruling.eml --commitment briefing.eml", "do HELP"):
        print(f"  nshl-bot {command}")
