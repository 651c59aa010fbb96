"""SHL Hall of Famer, the card game. These commands need no config."""

from pathlib import Path
from typing import Annotated

import typer

cli = typer.Typer(help="SHL Hall of Famer, a card game for 4 to 8.", no_args_is_help=True)


@cli.command()
def play(
    file: Annotated[
        Path, typer.Argument(dir_okay=False, help="Where the game is saved. An unfinished game in it is resumed.")
    ] = Path("hall-of-famer.json"),
    players: Annotated[int | None, typer.Option(min=4, max=8, help="Seats; computers fill the empty ones.")] = None,
    name: Annotated[list[str] | None, typer.Option(help="A person who plays. Give it once for each.")] = None,
    seed: Annotated[int | None, typer.Option(help="Makes the cards and dice repeatable.")] = None,
) -> None:
    """Play at this terminal, with any mix of people and computer players."""
    from bot.hall_of_famer import terminal

    people = name or []
    if len(people) > (players or 8):
        raise typer.BadParameter(f"{len(people)} people do not fit in {players or 8} seats.", param_hint="--name")
    if not all(person.strip() for person in people):
        raise typer.BadParameter("A name cannot be empty.", param_hint="--name")
    terminal.play(file, players, people, seed)


@cli.command()
def simulate(
    players: Annotated[int, typer.Option(min=4, max=8, help="Seats at the table.")] = 4,
    games: Annotated[int, typer.Option(min=1, help="Games to play.")] = 100,
    seed: Annotated[int | None, typer.Option(help="Makes the games repeatable.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="List every game instead of the summary.")] = False,
) -> None:
    """Play whole games between computer players, and sum them up."""
    import json
    import secrets
    from dataclasses import asdict

    from bot.hall_of_famer import simulation
    from bot.hall_of_famer.play import computer

    seed = secrets.randbelow(1_000_000) if seed is None else seed
    results = list(simulation.simulate([computer.sensible] * players, games, seed))
    if as_json:
        print(json.dumps([asdict(result) for result in results], indent=2))
    else:
        print(simulation.summary(results, seed), end="")
