"""ParsedText of new mail as it comes, by IMAP IDLE.

The socket is read here, because imapclient's `idle_check` takes a closed connection for a quiet one.
"""

import re
import socket
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from time import monotonic

from bot.config import Imap
from bot.mail.imap_session import Session

RENEW_SECONDS = 240  # home routers forget a connection that is quiet for five minutes
NEW_MAIL = re.compile(rb"\* (\d+ EXISTS|[1-9]\d* RECENT)", re.I)
TAG = b"idle "


def listen(server: Imap, data_dir: Path, on_mail: Callable[[], None], should_stop: Callable[[], bool]) -> None:
    """Calls `on_mail` once it is listening, for what came before, and then as mail comes.

    Returns when told to stop, or at once if the server has no IDLE. Raises ServerError when the connection is lost.
    """
    with closing(Session(server, data_dir, should_stop)) as session:
        with session.asking():
            if not session.client.has_capability("IDLE"):
                return
        session.select(server.folder)
        with session.asking():
            lines = _Lines(session.client.socket())
            is_first = True
            while not should_stop():
                _idle_once(session, lines, on_mail, should_stop, is_first)
                is_first = False


class _Lines:
    def __init__(self, sock: socket.socket) -> None:
        self.sock, self._unread = sock, b""
        sock.settimeout(0.5)

    def next(self) -> bytes:
        """Empty if no whole line comes within a moment."""
        if b"\n" not in self._unread:
            try:
                received = self.sock.recv(4096)
            except TimeoutError:
                return b""
            if not received:
                raise ConnectionError("the connection was closed")
            self._unread = self._unread[-4096:] + received
        line, ending, rest = self._unread.partition(b"\n")
        if not ending:
            return b""
        self._unread = rest
        return line


def _idle_once(
    session: Session, lines: _Lines, on_mail: Callable[[], None], should_stop: Callable[[], bool], is_first: bool
) -> None:
    connection, renew_at, is_done = session.connection, None, False
    connection.allow()
    lines.sock.sendall(TAG + b"IDLE\r\n")
    while not should_stop():
        line = lines.next()
        if line.startswith(b"+"):
            renew_at = monotonic() + RENEW_SECONDS
            connection.allow(RENEW_SECONDS + session.server.timeout)
        if NEW_MAIL.match(line) or (is_first and line.startswith(b"+")):
            on_mail()
        if is_done and line.upper().startswith(TAG.upper() + b"OK"):
            return
        if line.startswith(TAG) or line.upper().startswith(b"* BYE"):
            raise ConnectionError(line.removeprefix(TAG).decode(errors="replace"))
        if renew_at and not is_done and monotonic() > renew_at:
            lines.sock.sendall(b"DONE\r\n")
            is_done = True
