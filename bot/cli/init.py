"""`init`: from a few answers and the commissioner's workbook to a league that is ready for its trial."""

import os
import re
import sys
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import note
from bot.errors import BotError


def init(folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)]) -> None:
    """Start a new league in DIR: ask a few questions, import your workbook and run the doctor. Overwrites nothing."""
    from bot.app.setup import new_league
    from bot.cli import interview, setup
    from bot.render import render

    folder, today = folder.expanduser(), date.today()
    folder.mkdir(parents=True, exist_ok=True)  # so that a bad folder fails before the questions
    path = folder / new_league.CONFIG
    is_new = not path.exists()
    is_asked = is_new and sys.stdin.isatty() and sys.stderr.isatty()
    has_tables = is_asked and _interview(path, today)
    answers = new_league.Answers(season=interview.season_of(today))
    files = {} if is_asked else {new_league.CONFIG: new_league.config_text(answers).encode()}
    written, kept = new_league.write_files(folder, files if has_tables else files | _sample_tables(today))
    faults = ""
    if is_asked:
        note("\nChecking the set-up:")
        note(faults := setup.print_examination(path))
    facts = {"needs_editing": is_new and not is_asked, "has_tables": has_tables, "has_faults": bool(faults)}
    print(render("setup/next_steps.txt", folder=folder, written=written, kept=kept, **facts), end="")


def _interview(path: Path, today: date) -> bool:
    """Write the config from the answers, and return whether a workbook was imported."""
    from bot import config
    from bot.app.setup import new_league
    from bot.cli import interview, rule_questions, setup

    answers = interview.ask_about_league(today)
    answers = replace(answers, rules=(rules := rule_questions.ask_about_rules()))
    new_league.write_files(path.parent, {path.name: new_league.config_text(answers).encode()})
    if answers.client_id or not answers.provider.uses_oauth:
        setup.log_in_or_say(config.load(path))
    teams = _import_workbook(path)
    # The import needs a config, and the last question needs the number of teams. So the config is written twice.
    answers = replace(answers, rules=rules | rule_questions.ask_about_calendar(rules, teams))
    path.write_bytes(new_league.config_text(answers).encode())
    print(f"\nWrote {path}")
    return bool(teams)


def _import_workbook(config_path: Path) -> int:
    """Ask for a workbook until one is imported or the question is skipped. Return the number of teams."""
    from bot.app.bootstrap import open_app
    from bot.app.setup.table_import import import_from
    from bot.cli.interview import ask

    note("\nIf you keep the teams, rosters and schedule in a spreadsheet, drag it onto this window or type its path.")
    while file := ask("Your workbook (Enter to import later)", "", _typed_path):
        try:
            with open_app(config_path, create=True) as app:
                print(import_from(app, Path(file)), end="\n\n")
                return len(app.directory().teams)
        except (BotError, OSError) as error:
            note(f"{error}\nCorrect the workbook and give it again, or go on without it.")
    return 0


def _typed_path(answer: str) -> str:
    """Undo the quoting that a terminal adds to a file that is dragged onto it."""
    unquoted = re.sub(r"""^(?:& )?(['"])(.*)\1$""", r"\2", answer)
    for spelling in (unquoted, re.sub(r"\\(.)", r"\1", unquoted)):
        if os.path.isfile(path := os.path.expanduser(spelling)):  # noqa: PTH111, PTH113 (pathlib raises on odd names)
            return path
    raise ValueError(f"there is no file {unquoted}")


def _sample_tables(today: date) -> dict[str, bytes]:
    import random

    from bot.demo import made_up

    teams = made_up.teams(4)
    schedule = made_up.schedule(teams, 16, today + timedelta(1))
    tables = made_up.tables(teams, made_up.players(teams, random.Random(1)), schedule)
    title = "A made-up sample. Put your own rows in its place.\n"
    # Excel needs the byte-order mark to show accents.
    return {f"{name}.csv": (title + text).encode("utf-8-sig") for name, text in tables.items()}
