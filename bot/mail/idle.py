"""Hearing of new mail as it comes, by IMAP IDLE.

The socket is read here, because imapclient's `idle_check` takes a closed connection for a quiet one.
"""

import math
import re
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic

from bot.config import Imap
from bot.mail.imap import Mailbox

RENEW_SECONDS = 240  # home routers forget a connection that is quiet for five minutes
NEW_MAIL = re.compile(rb"\* (\d+ exists|[1-9]\d* recent)")
IDLE = b"idle IDLE\r\n"  # the first word is the tag


def listen(server: Imap, data_dir: Path, on_mail: Callable[[], None], should_stop: Callable[[], bool]) -> None:
    """Call `on_mail` once the server is listening, for what came before, and then whenever mail comes.

    Return when told to stop, or at once if the server has no IDLE. Raise ServerError if the connection is lost.
    """
    with closing(Mailbox(server, data_dir, should_stop)) as mailbox:
        mailbox.open(server.folder)
        with mailbox.asking() as client:
            if not client.has_capability("IDLE"):
                return
            sock, renew_at, is_first, is_renewing = client.socket(), math.inf, True, False
            sock.sendall(IDLE)
            for line in _lines(sock, should_stop):
                if NEW_MAIL.match(line) or (is_first and line.startswith(b"+")):
                    on_mail()
                if line.startswith(b"+"):
                    renew_at, is_first = monotonic() + RENEW_SECONDS, False
                    mailbox.connection.allow(RENEW_SECONDS + server.timeout)
                elif is_renewing and line.startswith(b"idle ok"):
                    is_renewing = False
                    mailbox.connection.allow()
                    sock.sendall(IDLE)
                elif line.startswith((b"idle ", b"* bye")):
                    raise ConnectionError(line.decode(errors="replace"))
                elif monotonic() > renew_at:
                    renew_at, is_renewing = math.inf, True
                    sock.sendall(b"DONE\r\n")


def _lines(sock: socket.socket, should_stop: Callable[[], bool]) -> Iterator[bytes]:
    """Yield the server's lines in lower case, and an empty one at least every half second."""
    sock.settimeout(0.5)
    unread = b""
    while not should_stop():
        with suppress(TimeoutError):
            if not (received := sock.recv(4096)):
                raise ConnectionError("the connection was closed")
            unread = unread[-4096:] + received.lower()
        *lines, unread = unread.split(b"\n")
        yield from [*lines, b""]
