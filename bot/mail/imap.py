"""A login to the mailbox. Whatever goes wrong in it is raised as a ServerError."""

import imaplib
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from imapclient import IMAPClient
from imapclient.datetime_util import format_criteria_date

from bot.config import Imap
from bot.errors import BotError, ServerError
from bot.mail import faults
from bot.mail.connection import PIECE_BYTES, Connection, never

SPAM_MARKS = {b"\\junk", b"\\spam"}
SPAM_NAMES = {"spam", "junk", "junk mail", "junk email", "junk e-mail", "bulk", "bulk mail", "courrier indésirable"}
NOT_A_FOLDER = {b"\\noselect", b"\\nonexistent"}

Answer = dict[bytes, Any]  # what the server says of one mail


@dataclass(frozen=True)
class Folder:
    name: str
    identity: str  # UIDs mean something only within one folder of one account, while its UIDVALIDITY lasts
    next_uid: int | None
    is_empty: bool


class _Protocol(imaplib.IMAP4):
    """imaplib on a watched connection, where each piece of a long transfer gets its own time limit."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        super().__init__(connection.server.host, connection.port)

    def _create_socket(self, timeout: float | None) -> socket.socket:
        return self.connection.open()

    def send(self, data: Any) -> None:
        if len(data) <= PIECE_BYTES:
            super().send(data)
        else:
            self.connection.send(self.sock, data)
            self.connection.wait_for_upload(self.sock)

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


class Mailbox:
    """The bot's mailbox, with one folder open at a time. It logs in again whenever the connection has broken."""

    connection: Connection

    def __init__(self, server: Imap, data_dir: Path, should_stop: Callable[[], bool]) -> None:
        self.server, self._data_dir, self._should_stop = server, data_dir, should_stop
        self.folder: Folder | None = None
        self._client: Any = None
        self.is_broken = False
        self._log_in()

    def _log_in(self) -> None:
        self.connection, self.is_broken = Connection(self.server, self._data_dir, self._should_stop), False
        try:
            with self.asking():
                self._client = _Client(_Protocol(self.connection))
                if self.server.security == "starttls":
                    self._client.starttls(self.connection.tls)
                _authenticate(self._client, self.server, self.connection.secret)
        except BaseException:
            self.close()
            raise

    def reconnect_if_broken(self) -> None:
        if not self.is_broken:
            return
        self.close()
        if self._should_stop():
            raise ServerError("The bot was stopped before the IMAP server answered.")
        self._log_in()
        if (before := self.folder) and self.open(before.name).identity != before.identity:
            raise ServerError("The IMAP server renumbered the mail while it was being read.")

    def close(self) -> None:
        self.connection.close()
        if self._client:
            with suppress(OSError):
                self._client.shutdown()
        self._client, self.is_broken = None, True

    @contextmanager
    def asking(self) -> Iterator[_Client]:
        """Yield the client for one exchange with the server, under the time limit."""
        self.reconnect_if_broken()
        try:
            with self.connection.exchange():
                yield self._client
        except BotError:
            raise
        except Exception as error:  # on an odd answer the libraries raise all sorts
            self.is_broken |= isinstance(error, OSError | imaplib.IMAP4.abort) or self.connection.was_cut_off
            if self._client:
                self._client.protocol.untagged_responses.clear()  # or they would pass for part of the next answer
            raise faults.explain(self.connection, error) from error

    def open(self, name: str) -> Folder:
        """Open a folder read-only, so that no mail in it can be flagged or deleted."""
        server, self.folder = self.server, None
        try:
            with self.asking() as client:
                status = client.select_folder(name, readonly=True)
        except ServerError as error:
            raise self._why_not_open(name, error) from error
        identity = f"{server.username} {server.host}:{server.port} {name} {status.get(b'UIDVALIDITY')}"
        self.folder = Folder(name, identity, status.get(b"UIDNEXT"), status.get(b"EXISTS") == 0)
        return self.folder

    def _why_not_open(self, name: str, error: ServerError) -> ServerError:
        """Blame the folder's name only if the server's own list lacks it."""
        if faults.SWITCHED_OFF.search(str(error)):
            return ServerError(f"{error} IMAP may be switched off for this mailbox: see its settings.")
        if not self.is_broken and not faults.PASSING.search(str(error.__cause__).replace(name, "")):
            with suppress(ServerError):
                names = [listed for _, _, listed in self.folders()]
                if names and name not in names and name.upper() != "INBOX":
                    return ServerError(f'The mailbox has no folder "{name}". Set folder to one of: {", ".join(names)}.')
        return error

    def folders(self) -> list[tuple[set[bytes], str, str]]:
        """Return each folder's marks, its name without its parents' names, and its whole name."""
        with self.asking() as client:
            folders = [
                ({mark.lower() for mark in marks}, name.rpartition((separator or b"/").decode())[2], name)
                for marks, separator, name in client.list_folders()
            ]
        return [folder for folder in folders if not folder[0] & NOT_A_FOLDER]

    def spam_folders(self) -> list[str]:
        return [
            name
            for marks, last_name, name in self.folders()
            if (marks & SPAM_MARKS or last_name.lower() in SPAM_NAMES) and name.lower() != self.server.folder.lower()
        ]

    def search(self, criteria: str) -> list[int]:
        """Return the UIDs in order. This uses imaplib, as imapclient cannot read an answer of several lines."""
        with self.asking() as client:
            verdict, lines = client.protocol.uid("SEARCH", *criteria.split())
            if verdict != "OK":
                raise imaplib.IMAP4.error(f"search failed: {faults.quoted(lines[-1])}")
            return sorted({int(word) for line in lines if line for word in line.partition(b"(")[0].split()})

    def new_uids(self, after: int, since: datetime) -> list[int]:
        assert self.folder
        if self.folder.is_empty or self.folder.next_uid == after + 1:
            return []
        # A day's margin, as the server's days may not be ours. `n:*` always holds the last mail.
        day = format_criteria_date(since - timedelta(days=1)).decode()
        return [uid for uid in self.search(f"UID {after + 1}:* SINCE {day}") if uid > after]

    def has_lost(self, uid: int) -> bool:
        """Return whether the mail is gone. A search that does not find even the last mail proves nothing."""
        if self.folder and self.folder.is_empty:
            return True
        try:
            found = self.search(f"UID {uid},*")
        except ServerError:
            return False
        return bool(found) and uid not in found

    def fetch(self, uids: list[int], *items: str) -> dict[int, Answer]:
        with self.asking() as client:
            return dict(client.fetch(uids, items))


@contextmanager
def open_mailbox(server: Imap, data_dir: Path, should_stop: Callable[[], bool] = never) -> Iterator[Mailbox]:
    with closing(Mailbox(server, data_dir, should_stop)) as mailbox:
        yield mailbox
        if not mailbox.is_broken:
            with suppress(ServerError), mailbox.asking() as client:
                client.logout()


def _authenticate(client: _Client, server: Imap, secret: str) -> None:
    try:
        if server.oauth_client_id:
            client.oauth2_login(server.username, secret)
        elif (server.username + secret).isascii():
            client.login(server.username, secret)
        else:
            client.plain_login(server.username, secret)  # LOGIN carries only ASCII
    except imaplib.IMAP4.error as error:
        said = faults.quoted(error)
        if isinstance(error.__context__, imaplib.IMAP4.abort) and "socket error" in said:
            raise ConnectionError("the connection was dropped during the login") from None
        raise faults.login_fault(server, secret, said) from None
