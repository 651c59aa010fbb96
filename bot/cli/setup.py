"""Commands that get a league going: init, login, doctor and go-live."""

import time
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import config_path, note
from bot.cli.init import init
from bot.errors import BotError, ConfigError

if TYPE_CHECKING:
    from bot.config import Config, Server

cli = typer.Typer()
cli.command()(init)


class Section(StrEnum):
    imap = "imap"
    smtp = "smtp"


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
