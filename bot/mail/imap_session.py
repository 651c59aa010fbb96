"""One login to an IMAP server. Whatever goes wrong in it comes out as a ServerError."""

import imaplib
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from imapclient import IMAPClient

from bot.config import Imap
from bot.errors import BotError, ServerError
from bot.mail import credentials, faults
from bot.mail.connection import PIECE_BYTES, Connection

SPAM_MARKS = {b"\\junk", b"\\spam"}
SPAM_NAMES = {"spam", "junk", "junk mail", "junk email", "junk e-mail", "bulk", "bulk mail", "courrier indésirable"}
TIMEOUTS_AFTER_AN_UPLOAD = 20
NOT_A_FOLDER = {b"\\noselect", b"\\nonexistent"}


@dataclass(frozen=True)
class Folder:
    name: str
    identity: str  # UIDs mean something only within one folder of one account, while its UIDVALIDITY lasts
    next_uid: int | None
    is_empty: bool


class _Protocol(imaplib.IMAP4):
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        super().__init__(connection.server.host, connection.port)

    def _create_socket(self, timeout: float | None) -> socket.socket:
        return self.connection.open()

    def send(self, data: Any) -> None:
        """Send a long upload in pieces, each with its own allowance of time."""
        if len(data) <= PIECE_BYTES:
            super().send(data)
            return
        for start in range(0, len(data), PIECE_BYTES):
            self.connection.allow()
            super().send(data[start : start + PIECE_BYTES])
        # Megabytes of it may still be in buffers on their way, and the server is silent until it has them all.
        patience = self.connection.server.timeout * TIMEOUTS_AFTER_AN_UPLOAD
        self.connection.allow(patience)
        self.sock.settimeout(patience)

    def read(self, size: int) -> bytes:
        pieces = []
        while size > 0 and (piece := super().read(min(size, PIECE_BYTES))):
            pieces.append(piece)
            size -= len(piece)
            self.connection.allow()
        return b"".join(pieces)


class _Client(IMAPClient):  # type: ignore[misc]
    def __init__(self, protocol: _Protocol) -> None:
        self.protocol = protocol
        super().__init__(protocol.host, protocol.port, ssl=False, timeout=protocol.connection.server.timeout)
        self.normalise_times = False
        protocol.debug = 0  # IMAPClient turns it on, and every mail is then written out twice for a log that is off

    def _create_IMAP4(self) -> _Protocol:
        return self.protocol


class Session:
    def __init__(self, server: Imap, data_dir: Path, should_stop: Callable[[], bool]) -> None:
        secret = credentials.secret(server, data_dir)
        context = None if server.security == "none" else credentials.tls_context(server)
        self.server, self.is_broken = server, False
        self.connection = Connection(server, server.port or (993 if server.security == "ssl" else 143), should_stop)
        self._client: _Client | None = None
        try:
            with self.asking():
                self._client = _Client(_Protocol(self.connection))
                if server.security == "starttls":
                    self._client.starttls(context)
                self._log_in(secret)
        except BaseException:
            self.close()
            raise

    @property
    def client(self) -> _Client:
        assert self._client
        return self._client

    @contextmanager
    def asking(self) -> Iterator[None]:
        try:
            with self.connection.exchange():
                yield
        except BotError:
            raise
        except Exception as error:  # on an odd answer the libraries raise all sorts
            self.is_broken |= isinstance(error, OSError | imaplib.IMAP4.abort) or self.connection.was_cut_off
            if self._client:
                self._client.protocol.untagged_responses.clear()  # or they would pass for part of the next answer
            raise faults.explain("imap", self.connection, error) from error

    def _log_in(self, secret: str) -> None:
        username = self.server.username
        try:
            if self.server.oauth_client_id:
                self.client.oauth2_login(username, secret)
            elif (username + secret).isascii():
                self.client.login(username, secret)
            else:
                self.client.plain_login(username, secret)  # LOGIN carries only ASCII
        except imaplib.IMAP4.error as error:
            said = faults.quoted(error)
            if isinstance(error.__context__, imaplib.IMAP4.abort) and "socket error" in said:
                raise ConnectionError("the connection was dropped during the login") from None
            raise faults.login_fault("imap", self.server, secret, said) from None

    def select(self, name: str) -> Folder:
        try:
            with self.asking():
                status = self.client.select_folder(name, readonly=True)
        except ServerError as error:
            raise self._why_not(name, error) from error
        server = self.server
        identity = f"{server.username} {server.host}:{server.port} {name} {status.get(b'UIDVALIDITY')}"
        return Folder(name, identity, status.get(b"UIDNEXT"), status.get(b"EXISTS") == 0)

    def _why_not(self, name: str, error: ServerError) -> ServerError:
        """The folder's name is blamed only if the server's own list lacks it."""
        if faults.SWITCHED_OFF.search(str(error)):
            return ServerError(f"{error} IMAP may be switched off for this mailbox: see its settings.")
        if not self.is_broken and not faults.PASSING.search(str(error.__cause__).replace(name, "")):
            with suppress(ServerError):
                names = [listed for _, _, listed in self.folders()]
                if names and name not in names and name.upper() != "INBOX":
                    return ServerError(f'The mailbox has no folder "{name}". Set folder to one of: {", ".join(names)}.')
        return error

    def spam_folders(self) -> list[str]:
        return [
            name
            for marks, last_name, name in self.folders()
            if (marks & SPAM_MARKS or last_name.lower() in SPAM_NAMES) and name.lower() != self.server.folder.lower()
        ]

    def folders(self) -> list[tuple[set[bytes], str, str]]:
        """Return each folder's marks, its name without its parents' names, and its whole name."""
        with self.asking():
            folders = [
                ({mark.lower() for mark in marks}, name.rpartition((separator or b"/").decode())[2], name)
                for marks, separator, name in self.client.list_folders()
            ]
        return [folder for folder in folders if not folder[0] & NOT_A_FOLDER]

    def search(self, criteria: str) -> set[int]:
        """Through imaplib, as imapclient cannot read an answer that comes in several lines."""
        with self.asking():
            verdict, lines = self.client.protocol.uid("SEARCH", *criteria.split())
            if verdict != "OK":
                raise imaplib.IMAP4.error(f"search failed: {faults.quoted(lines[-1])}")
            return {int(word) for line in lines if line for word in line.partition(b"(")[0].split()}

    def fetch(self, uids: list[int], items: list[str]) -> dict[int, dict[bytes, Any]]:
        with self.asking():
            return dict(self.client.fetch(uids, items))

    def log_out(self) -> None:
        if not self.is_broken:
            with suppress(ServerError), self.asking():
                self.client.logout()

    def close(self) -> None:
        self.connection.close()
        if self._client:
            with suppress(OSError):
                self._client.shutdown()
