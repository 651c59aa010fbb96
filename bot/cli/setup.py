"""Commands that get a league going: demo, init, login, doctor and go-live."""

import sys
import time
from datetime import date
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import config_path, note, progress_bars
from bot.errors import BotError

cli = typer.Typer()


class Section(StrEnum):
    imap = "imap"
    smtp = "smtp"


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


@cli.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)]) -> None:
    """Start a new league in DIR: ask a few questions, import your workbook and run the doctor. Overwrites nothing."""
    from bot.app.setup import new_league
    from bot.demo import made_up
    from bot.render import render

    folder, today = folder.expanduser(), date.today()
    folder.mkdir(parents=True, exist_ok=True)  # so that a bad folder fails before the questions
    path = folder / "config.toml"
    files, has_tables, faults = {}, False, ""
    if path.exists() or not (sys.stdin.isatty() and sys.stderr.isatty()):
        files[path.name] = new_league.config_text(new_league.Answers(season=new_league.season_of(today))).encode()
    else:
        from bot.cli import interview

        has_tables = interview.set_up(path, today)
        note("\nChecking the set-up:")
        note(faults := print_examination(path))
    written, kept = new_league.write_files(folder, files if has_tables else files | made_up.sample_files(today))
    facts = {"needs_editing": path.name in written, "has_tables": has_tables, "has_faults": bool(faults)}
    print(render("setup/next_steps.txt", folder=folder, written=written, kept=kept, **facts), end="")


@cli.command()
def login(
    context: typer.Context,
    only: Annotated[Section | None, typer.Argument(help="For a server with a password of its own.")] = None,
    device_code: Annotated[bool, typer.Option("--device-code", help="Sign in to Outlook on another device.")] = False,
) -> None:
    """Keep the mailbox's password in the system keyring, or sign in to Outlook."""
    from bot import config
    from bot.cli.login import log_in

    log_in(config.load(config_path(context)), only, device_code)
    note("To try the login: nshl-bot doctor")


@cli.command()
def doctor(context: typer.Context) -> None:
    """Try the config, both logins and the league's data, and say how to mend each fault."""
    if faults := print_examination(config_path(context)):
        raise BotError(faults)


@cli.command("go-live")
def go_live(context: typer.Context) -> None:
    """End the trial: save a backup, drop its games, publish the first newsletter and welcome the owners."""
    from bot.app import wording
    from bot.app.setup.go_live import go_live
    from bot.phrases import plural

    done = go_live(config_path(context))
    time.sleep(max(0, done.reads_from.timestamp() - time.time()))  # under a second, after which any mail counts
    print(f"The trial is over. The league as it was is in {done.backup}.")
    print(f"Newsletter {done.newsletter} is out, and a welcome waits for {plural(done.owners, 'owner')}.")
    if done.deadline:
        print(f"The first deadline is {wording.moment(done.deadline)}.")
    print("To send the mail and keep the bot going: nshl-bot run")


def print_examination(path: Path) -> str:
    """Print the doctor's remarks. Return a line that counts the faults, or nothing if there are none."""
    from bot.app.setup.doctor import examine
    from bot.phrases import plural

    levels = []
    for remark in examine(path):
        levels.append(remark.level)
        print(f"{remark.level:<6}{remark.text}" + (f"\n{'':6}{remark.remedy}" if remark.remedy else ""), flush=True)
    faults, notes = levels.count("FAULT"), plural(levels.count("note"), "note")
    if not faults:
        note(f"\nNo faults, and {notes}.")
    return f"\n{plural(faults, 'fault')} to mend, and {notes}." if faults else ""
