"""Explaining network faults. A message blames only what the server blamed."""

import base64
import re
import smtplib
import socket
import ssl

from bot.config import Imap, Server
from bot.errors import ServerError
from bot.mail import providers
from bot.mail.connection import Connection

LONGEST_QUOTE = 300
PASSING = re.compile(
    r"^4\d\d\b|\[(UNAVAILABLE|INUSE|LIMIT|SERVERBUG|THROTTLED|OVERQUOTA)\]|\blater\b|temporar|too many|\bbusy\b"
    r"|unavailable|maintenance|throttl|exceed|(internal|server|system) error",
    re.I,
)
WRONG_PASSWORD = re.compile(
    r"^535\b|AUTHENTICATIONFAILED|password|credential|incorrect|(invalid|bad) (login|user)"
    r"|(log[io]n|authenticat\w+) (fail|unsuccessful)",
    re.I,
)
SWITCHED_OFF = re.compile(r"disabled|not enabled|enable IMAP|authenticated but not connected", re.I)


class Unreachable(ServerError):
    """No server answered, so trying again soon does no harm."""


class LoginRefused(ServerError):
    """The server refused the login. Trying again soon would not help, and might lock the account."""


def quoted(said: object) -> str:
    """Return a server's words on one line, without the wrapping that the libraries give them."""
    text = said.decode(errors="replace") if isinstance(said, bytes) else str(said)
    text = re.sub(r"""\[?\bb(['"])(.*)\1\]?""", r"\2", text)
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())[:LONGEST_QUOTE].rstrip(".")


def explain(connection: Connection, error: Exception) -> ServerError:
    server, kind = connection.server, ServerError if connection.was_reached else Unreachable
    return kind(f"{_protocol(server)} server {server.host}:{connection.port}: {cause(connection, error)}.")


def _protocol(server: Server) -> str:
    return "IMAP" if isinstance(server, Imap) else "SMTP"


def cause(connection: Connection, error: Exception) -> str:
    timeout = connection.server.timeout
    if connection.was_cut_off:
        return "the bot was stopped before it answered" if connection.should_stop() else "it answered too slowly"
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"its certificate is not trusted ({getattr(error, 'verify_message', error)}). Check host and this "
            "computer's date; for a server of your own, name its certificate with ca_file"
        )
    if isinstance(error, ssl.SSLError) and re.search("WRONG_VERSION|UNKNOWN_PROTOCOL|RECORD_LAYER", str(error)):
        return 'it does not speak TLS on this port. Check port, or try security = "starttls"'
    if isinstance(error, socket.gaierror):
        return "no such computer was found. Check host, and that this computer is online"
    if isinstance(error, ConnectionRefusedError):
        return "the connection was refused. Check port"
    if is_silence(error):
        return f"it timed out after {timeout:g} seconds of silence. If that goes on, check port and security"
    if isinstance(error, smtplib.SMTPResponseException):
        return f'it said "{error.smtp_code} {quoted(error.smtp_error)}"'
    if "STARTTLS" in str(error) and "support" in str(error):
        return 'it does not offer STARTTLS on this port. Check port, or try security = "ssl"'
    if isinstance(error, smtplib.SMTPNotSupportedError):
        return "it offers no login here. Check port and security, or leave out username if it needs none"
    return quoted(error) or type(error).__name__


def is_silence(error: Exception) -> bool:
    return isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError)


def login_fault(server: Server, secret: str, said: str) -> ServerError:
    name, words = f"{_protocol(server)} server {server.host}", _without_secret(said, server, secret)
    said = said.replace(secret, "")
    if PASSING.search(said):
        return ServerError(f'{name} takes no login just now. It said "{words}".')
    if SWITCHED_OFF.search(said):
        advice = f"{_protocol(server)} may be switched off for this mailbox: see its settings, and docs/setup.md."
        return LoginRefused(f'{name} refused the login. It said "{words}". {advice}')
    if WRONG_PASSWORD.search(said):
        return LoginRefused(f'{name} refused the login. {_login_advice(server)} It said "{words}".')
    return LoginRefused(f'{name} refused the login. It said "{words}".')


def _without_secret(said: str, server: Server, secret: str) -> str:
    """Strike out the password, which a careless server repeats: plain, escaped, in part or in base64."""
    sent = (secret, f"\0{server.username}\0{secret}", f"user={server.username}\1auth=Bearer {secret}")
    pieces = [*secret.split(), *re.findall(r"[A-Za-z0-9]{3,}", secret)]
    pieces += [base64.b64encode(form.encode()).decode().rstrip("=")[:-1] for form in sent]
    pieces = [piece[:24] for piece in pieces if piece]
    return " ".join("***" if any(piece in word for piece in pieces) else word for word in said.split())


def _login_advice(server: Server) -> str:
    section = _protocol(server).lower()
    if server.oauth_client_id:
        return f"Check that the mailbox allows {_protocol(server)}, and sign in as {server.username}: `nshl-bot login`."
    if server.password:
        advice = f"Check username and password in [{section}]."
    elif server.password_env:
        advice = f"Check username in [{section}], and the password in {server.password_env}."
    else:
        advice = f"Check username in [{section}], and store the password again with `nshl-bot login`."
    provider = providers.for_host(server.host)
    return f"{advice} {provider.advice if provider else 'Most providers want an app password, made for the purpose.'}"
