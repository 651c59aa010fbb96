"""Signing in to Microsoft once, and renewing the token ever after."""

import hashlib
import tempfile
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bot.config import Server
from bot.errors import BotError, ConfigError, ServerError

SCOPES = ["https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send"]
BROWSER_SECONDS = 600
PASSING_ERRORS = ("temporarily_unavailable", "server_error")


def cache_path(server: Server, data_dir: Path) -> Path:
    """Return the mailbox's own file of tokens, since Microsoft may know the account by another of its addresses."""
    mailbox = f"{server.oauth_client_id} {server.username}".lower()
    return data_dir / f"sign-in-{hashlib.sha256(mailbox.encode()).hexdigest()[:12]}.json"


def sign_in(server: Server, data_dir: Path, tell: Callable[[str], None], by_code: bool = False) -> str:
    """Wait while the user signs in, and return the account that he chose.

    The browser comes first, because Microsoft blocks the sign-in by device code unless an administrator allows it.
    """
    with _application(server) as application:
        if not by_code and _has_browser():
            tell("Sign in on the page that opens in your browser.")
            options = {"login_hint": server.username, "timeout": BROWSER_SECONDS, "auth_uri_callback": tell}
            answer = application.acquire_token_interactive(SCOPES, **options)
        elif "user_code" in (flow := application.initiate_device_flow(SCOPES)):
            tell(flow["message"])
            answer = application.acquire_token_by_device_flow(flow)
        else:
            raise ConfigError(
                f"The sign-in could not begin: {_reason(flow)}. "
                "Check oauth_client_id, and that the app allows public client flows."
            )
        accounts = application.get_accounts()
    if "access_token" not in answer or not accounts:
        raise ServerError(f"The sign-in was not completed: {_reason(answer)}. Try `nshl-bot login` again.")
    _save(application.token_cache, cache_path(server, data_dir))
    return str(accounts[0]["username"])


def _has_browser() -> bool:
    try:
        return bool(webbrowser.get())
    except webbrowser.Error:
        return False


def access_token(server: Server, data_dir: Path) -> str:
    path = cache_path(server, data_dir)
    with _application(server, path) as application:
        account = next(iter(application.get_accounts()), None)
        answer = application.acquire_token_silent_with_error(SCOPES, account) or {}
    if application.token_cache.has_state_changed:
        _save(application.token_cache, path)
    if "access_token" in answer:
        return str(answer["access_token"])
    if answer.get("error") in PASSING_ERRORS:
        raise ServerError(f"The sign-in could not be renewed just now: {_reason(answer)}.")
    raise ConfigError(
        f"The sign-in of {server.username} has lapsed: {_reason(answer)}. Sign in again with `nshl-bot login`."
    )


@contextmanager
def _application(server: Server, saved: Path | None = None) -> Iterator[Any]:
    """Yield msal's client, with the tokens that are saved in a file, or with none."""
    try:
        import msal
    except ImportError:
        raise ConfigError(
            'oauth_client_id needs the msal package. Install nshl-bot again, with ".[outlook]": see docs/setup.md.'
        ) from None
    cache = msal.SerializableTokenCache()
    try:
        cache.deserialize(saved and saved.read_text(encoding="utf-8"))
    except (FileNotFoundError, ValueError):
        raise ConfigError(f"{server.username} is not signed in. Sign in with `nshl-bot login`.") from None
    try:
        yield msal.PublicClientApplication(
            server.oauth_client_id,
            authority=server.oauth_authority,
            token_cache=cache,
            timeout=server.timeout,
            instance_discovery=False,
        )
    except BotError:
        raise
    except Exception as error:  # on an odd answer msal raises all sorts
        # The error's own words can quote a response, and so a token.
        raise ServerError(
            f"The sign-in service {server.oauth_authority} gave no usable answer ({type(error).__name__}). "
            "Check that this computer is online, and oauth_authority if you have set it."
        ) from None


def _reason(answer: dict[str, Any]) -> str:
    reason = answer.get("error_description") or answer.get("error") or "no token is left"
    return str(reason).splitlines()[0].rstrip(".")


def _save(cache: Any, path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A temporary file is for its owner's eyes only, and the cache appears whole or not at all.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as partial:
        partial.write(cache.serialize())
    Path(partial.name).replace(path)
