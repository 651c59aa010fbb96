"""Giving the bot its mailbox's password, or signing it in."""

import sys
from pathlib import Path

import typer

from bot.cli.common import note
from bot.config import Config, Server, pasted_password
from bot.errors import BotError, ConfigError
from bot.mail import credentials, oauth, providers


def log_in_or_say(config: Config) -> None:
    """Log in as `login` does, if the config needs that. A failure is only reported, since it can be mended later."""
    if config.imap and not config.imap.password:
        try:
            log_in(config)
        except BotError as error:
            note(f"{error} To try again: nshl-bot login")


def log_in(config: Config, only: str | None = None, by_code: bool = False) -> None:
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


def _sign_in(servers: list[Server], data_dir: Path, by_code: bool) -> None:
    for server in {oauth.cache_path(server, data_dir): server for server in servers}.values():
        note(f"Sign in as {server.username}.")
        account = oauth.sign_in(server, data_dir, note, by_code)
        is_same = account.lower() == str(server.username).lower()
        note(f"Signed in as {account}." + ("" if is_same else f" That must be the same mailbox as {server.username}."))


def _store_password(servers: list[Server]) -> None:
    credentials.check_keyring(servers[0])
    if provider := providers.for_host(servers[0].host):
        note(provider.advice)
    password = ask_password(f"Password for {servers[0].username} (not shown)")
    if not password:
        raise ConfigError("No password was given, and nothing was stored.")
    for server in servers:
        credentials.store_password(server, password)
        note(f"The keyring has the password for {credentials.keyring_account(server)}.")


def ask_password(question: str) -> str:
    """Ask without showing the answer. With no terminal, read one line of standard input."""
    at_terminal = sys.stdin.isatty()
    while True:
        line = typer.prompt(question, "", True, show_default=False, err=True) if at_terminal else sys.stdin.readline()
        if (password := pasted_password(str(line).strip())).isprintable():
            return password
        if not at_terminal:
            raise ConfigError("The password holds a control character. Nothing was stored.")
        note("  Try again: that held a control key. If Ctrl-V does not paste here, right-click.")
