"""A socket to a mail server that cannot hang the bot.

A socket's own timeout catches only silence. A server that drips a byte now and then is cut off from another thread.
"""

import math
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from time import monotonic

from bot.config import Imap, Smtp
from bot.mail import credentials

PIECE_BYTES = 16_384  # each piece of a long transfer gets its own time limit
TIMEOUTS_ALLOWED = 2
TIMEOUTS_AFTER_AN_UPLOAD = 20  # by default the 10 minutes that RFC 5321 gives a server after the final dot
GRACE_SECONDS = 3  # for the exchange in hand, once the bot is told to stop


def never() -> bool:
    return False


class Connection:
    def __init__(self, server: Imap | Smtp, data_dir: Path, should_stop: Callable[[], bool]) -> None:
        self.server, self.should_stop = server, should_stop
        self.port = server.port or server.PORTS[server.security]
        self.secret = credentials.secret(server, data_dir) if server.username else ""
        self.tls = None if server.security == "none" else credentials.tls_context(server)
        self.was_reached = self.was_cut_off = False
        self._deadline = math.inf
        self._closed = Event()

    def open(self) -> socket.socket:
        server = self.server
        plain = socket.create_connection((server.host, self.port), server.timeout)
        self.was_reached = True
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # TLS takes the socket over, so the watcher keeps a handle of its own.
        Thread(target=self._watch, args=[plain.dup()], daemon=True).start()
        if not self.tls or server.security == "starttls":
            return plain
        with plain:
            return self.tls.wrap_socket(plain, server_hostname=server.host)

    def close(self) -> None:
        self._closed.set()

    @contextmanager
    def exchange(self) -> Iterator[None]:
        """Hold the server to its time limit, which applies only inside this block."""
        self.allow()
        try:
            yield
        finally:
            self._deadline = math.inf

    def allow(self, seconds: float | None = None) -> None:
        self._deadline = monotonic() + (seconds or TIMEOUTS_ALLOWED * self.server.timeout)

    def send(self, sock: socket.socket, data: bytes) -> None:
        for start in range(0, len(data), PIECE_BYTES):
            self.allow()
            sock.sendall(data[start : start + PIECE_BYTES])

    def wait_for_upload(self, sock: socket.socket) -> float:
        """Allow a long silence, as megabytes may still be on their way to the server. Return it in seconds."""
        seconds = self.server.timeout * TIMEOUTS_AFTER_AN_UPLOAD
        self.allow(seconds)
        sock.settimeout(seconds)
        return seconds

    def _watch(self, handle: socket.socket) -> None:
        stop_at = math.inf
        with handle:
            while not self._closed.wait(0.2):
                if self.should_stop():
                    stop_at = min(stop_at, monotonic() + GRACE_SECONDS)
                if monotonic() > min(self._deadline, stop_at):
                    self.was_cut_off = True
                    break
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)
