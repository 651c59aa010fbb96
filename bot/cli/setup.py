"""Commands that set a league up, and find what is wrong with it."""

import sys
from dataclasses import replace
from datetime import date, timedelta
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import config_path, note
from bot.errors import BotError, ConfigError

if TYPE_CHECKING:
    from bot.config import Server

cli = typer.Typer()


class Section(StrEnum):
    imap = "imap"
    smtp = "smtp"


def _sample_tables(today: date) -> dict[str, str]:
    import random

    from bot.demo import made_up

    teams = made_up.teams(4)
    return made_up.tables(
        teams, made_up.players(teams, random.Random(1)), made_up.schedule(teams, 16, today + timedelta(1))
    )


@cli.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)]) -> None:
    """Write a config and sample tables for a new league. Overwrites nothing."""
    from bot.app.setup import new_league
    from bot.cli import interview, rule_questions
    from bot.render import render

    folder, today = folder.expanduser(), date.today()
    folder.mkdir(parents=True, exist_ok=True)  # so that a bad folder fails before the questions
    is_new = not (folder / new_league.CONFIG).exists()
    is_asked = is_new and sys.stdin.isatty() and sys.stderr.isatty()
    answers = interview.ask_about_league(today) if is_asked else new_league.Answers(season=interview.season_of(today))
    if is_asked:
        answers = replace(answers, rules=rule_questions.ask_about_rules())
    written, kept = new_league.write_folder(folder, answers, _sample_tables(today))
    to_edit = ""
    if is_new and answers.provider is new_league.NO_PROVIDER:
        to_edit = "[imap] and [smtp]" if is_asked else "the addresses, [imap] and [smtp]"
    elif answers.provider.uses_oauth and not answers.client_id:
        to_edit = "oauth_client_id, twice"
    steps = {"to_edit": to_edit, "needs_login": is_new and not answers.password}
    print("\n" * is_asked + render("setup/next_steps.txt", folder=folder, written=written, kept=kept, **steps), end="")


@cli.command()
def login(
    context: typer.Context,
    only: Annotated[Section | None, typer.Argument(help="For a server with a password of its own.")] = None,
    device_code: Annotated[bool, typer.Option("--device-code", help="Sign in to Outlook on another device.")] = False,
) -> None:
    """Keep the mailbox's password in the system keyring, or sign in to Outlook."""
    from bot import config as configuration

    config = configuration.load(config_path(context))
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
    _sign_in([server for server in servers.values() if server.oauth_client_id], config.league.data_dir, device_code)
    if by_password:
        _store_password(by_password)
    note("To try the login: nshl-bot doctor")


def _sign_in(servers: list["Server"], data_dir: Path, by_code: bool = False) -> None:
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
    from bot.app.setup.doctor import examine
    from bot.phrases import plural

    levels = []
    for remark in examine(config_path(context)):
        levels.append(remark.level)
        print(f"{remark.level:<6}{remark.text}" + (f"\n{'':6}{remark.remedy}" if remark.remedy else ""), flush=True)
    faults, notes = levels.count("FAULT"), plural(levels.count("note"), "note")
    if faults:
        raise BotError(f"\n{plural(faults, 'fault')} to mend, and {notes}.")
    note(f"\nNo faults, and {notes}.")
