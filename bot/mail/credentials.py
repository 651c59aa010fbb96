"""Passwords for the mail servers, and the certificates that the bot trusts."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

import truststore

from bot.config import Server, pasted_password
from bot.errors import ConfigError
from bot.mail import oauth

KEYRING_SERVICE = "nshl-bot"


def tls_context(server: Server) -> ssl.SSLContext:
    """Trust `ca_file`, or else what the system trusts, since Python may have no certificates of its own."""
    if not server.ca_file:
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        return ssl.create_default_context(cafile=server.ca_file)
    except OSError as error:
        raise ConfigError(f"ca_file {server.ca_file} cannot be read as certificates: {error}") from error


def keyring_account(server: Server) -> str:
    return f"{server.username} on {server.host}"


def secret(server: Server, data_dir: Path) -> str:
    """Return an OAuth token, or the password from the config, the environment or the system keyring."""
    if server.oauth_client_id:
        return oauth.access_token(server, data_dir)
    if server.password is not None:
        return server.password.get_secret_value()
    if not server.password_env:
        if stored := check_keyring(server):
            return stored
        raise ConfigError(f"There is no password for {keyring_account(server)}. Store it with `nshl-bot login`.")
    password = pasted_password(os.environ.get(server.password_env, "").strip("\r\n"))
    if not password or not password.isprintable():
        # The message leaves out the variable's name, since people put the password itself there.
        raise ConfigError("The environment variable that password_env names is not set, or is not one line of text.")
    return password


def check_keyring(server: Server) -> str | None:
    """Return the stored password, if there is one. Raise ConfigError if this computer has no usable keyring."""
    with _keyring(server) as keyring:
        password: str | None = keyring.get_password(KEYRING_SERVICE, keyring_account(server))
    return password


def store_password(server: Server, password: str) -> None:
    with _keyring(server) as keyring:
        keyring.set_password(KEYRING_SERVICE, keyring_account(server), password)


@contextmanager
def _keyring(server: Server) -> Iterator[ModuleType]:
    import keyring.errors

    try:
        yield keyring
    except Exception as error:  # each system's keyring has errors of its own
        trouble = f"the system keyring is locked or out of reach ({type(error).__name__})"
        if isinstance(error, keyring.errors.NoKeyringError):
            trouble = "this computer has no system keyring"
        raise ConfigError(
            f"The config has no password for {server.host}, and {trouble}. Give password or password_env in the config."
        ) from None
