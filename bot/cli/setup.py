"""Commands that get a league going: demo, init, login, doctor and go-live."""

import sys
import time
from dataclasses import replace
from datetime import date, timedelta
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import config_path, note, progress_bars
from bot.errors import BotError, ConfigError

if TYPE_CHECKING:
    from bot.config import Config, Server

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
    from bot.cli import interview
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
        note(faults := print_examination(path))
    facts = {"needs_editing": is_new and not is_asked, "has_tables": has_tables, "has_faults": bool(faults)}
    print(render("setup/next_steps.txt", folder=folder, written=written, kept=kept, **facts), end="")


def _interview(path: Path, today: date) -> bool:
    """Write the config from the answers, and return whether a workbook was imported."""
    from bot import config
    from bot.app.setup import new_league
    from bot.cli import interview

    answers, rules = interview.ask_about_league(today), interview.ask_about_rules()
    answers = replace(answers, rules=rules)
    new_league.write_files(path.parent, {path.name: new_league.config_text(answers).encode()})
    if answers.client_id or not answers.provider.uses_oauth:
        log_in_or_say(config.load(path))
    teams = _import_workbook(path)
    # The import needs a config, and the last question needs the number of teams. So the config is written twice.
    answers = replace(answers, rules=rules | interview.ask_about_calendar(rules, teams))
    path.write_bytes(new_league.config_text(answers).encode())
    print(f"\nWrote {path}")
    return bool(teams)


def _import_workbook(config_path: Path) -> int:
    """Ask for a workbook until one is imported or the question is skipped. Return the number of teams."""
    from bot.app.bootstrap import open_app
    from bot.app.setup.table_import import import_from
    from bot.cli.interview import ask, existing_file

    note("\nIf you keep the teams, rosters and schedule in a spreadsheet, drag it onto this window or type its path.")
    while file := ask("Your workbook (Enter to import later)", "", existing_file):
        try:
            with open_app(config_path, create=True) as app:
                print(import_from(app, Path(file)), end="\n\n")
                return len(app.directory().teams)
        except (BotError, OSError) as error:
            note(f"{error}\nCorrect the workbook and give it again, or go on without it.")
    return 0


def _sample_tables(today: date) -> dict[str, bytes]:
    import random

    from bot.demo import made_up

    teams = made_up.teams(4)
    schedule = made_up.schedule(teams, 16, today + timedelta(1))
    tables = made_up.tables(teams, made_up.players(teams, random.Random(1)), schedule)
    title = "A made-up sample. Put your own rows in its place.\n"
    # Excel needs the byte-order mark to show accents.
    return {f"{name}.csv": (title + text).encode("utf-8-sig") for name, text in tables.items()}


@cli.command()
def login(
    context: typer.Context,
    only: Annotated[Section | None, typer.Argument(help="For a server with a password of its own.")] = None,
    device_code: Annotated[bool, typer.Option("--device-code", help="Sign in to Outlook on another device.")] = False,
) -> None:
    """Keep the mailbox's password in the system keyring, or sign in to Outlook."""
    from bot import config as configuration

    _log_in(configuration.load(config_path(context)), only, device_code)
    note("To try the login: nshl-bot doctor")


def log_in_or_say(config: "Config") -> None:
    """Log in as `login` does, if the config needs that. A failure is only reported, since it can be mended later."""
    if config.imap and not config.imap.password:
        try:
            _log_in(config, None, by_code=False)
        except BotError as error:
            note(f"{error} To try again: nshl-bot login")


def _log_in(config: "Config", only: Section | None, by_code: bool) -> None:
    sections: dict[str, Server | None] = {"imap": config.imap, "smtp": config.smtp}
    servers = {name: s for name, s in sections.items() if s and s.username and only in (None, name)}
    if not servers:
        raise ConfigError(f"Nothing to log in to: the config has no [{only or 'imap'}] section with a username.")
    by_password = []
    for name, server in servers.items():
        if server.oauth_client_id:
            continue
        if server.password or server.password_env:
            key = "password" if server.password else "password_env"
            note(f"[{name}] has {key} in the config. To use the keyring, remove that line and log in again.")
        else:
            by_password.append(server)
    _sign_in([server for server in servers.values() if server.oauth_client_id], config.league.data_dir, by_code)
    if by_password:
        _store_password(by_password)


def _sign_in(servers: list["Server"], data_dir: Path, by_code: bool) -> None:
    from bot.mail import oauth

    for server in {oauth.cache_path(server, data_dir): server for server in servers}.values():
        note(f"Sign in as {server.username}.")
        account = oauth.sign_in(server, data_dir, note, by_code)
        is_same = account.lower() == str(server.username).lower()
        note(f"Signed in as {account}." + ("" if is_same else f" That must be the same mailbox as {server.username}."))


def _store_password(servers: list["Server"]) -> None:
    from bot.cli import interview
    from bot.mail import credentials, providers

    credentials.check_keyring(servers[0])
    if provider := providers.for_host(servers[0].host):
        note(provider.advice)
    password = interview.ask_password(f"Password for {servers[0].username} (not shown)")
    if not password:
        raise ConfigError("No password was given, and nothing was stored.")
    for server in servers:
        credentials.store_password(server, password)
        note(f"The keyring has the password for {credentials.keyring_account(server)}.")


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
