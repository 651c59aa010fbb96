"""Starting a round as soon as mail comes, or the computer wakes."""

import logging
import time
from collections.abc import Callable
from threading import Event

from bot.config import Config
from bot.errors import BotError, ConfigError
from bot.mail import idle
from bot.mail.faults import LoginRefused, Unreachable

# The shortest and the longest pause, in seconds, before listening again.
OFFLINE, DROPPED, HOPELESS = (1, 15), (1, 300), (900, 900)
STEADY_SECONDS = 30  # a connection that lasted this long was sound
JUMP_SECONDS = 10
log = logging.getLogger(__name__)


def _clock_offset() -> float:
    """It moves when the clock is set, and when the computer sleeps, which the monotonic clock does not count."""
    return time.time() - time.monotonic()


class Listener:
    """Only ever a short cut: the timer's rounds find every mail without it, and report every fault."""

    def __init__(self, config: Config, start_round: Callable[[], None], stopping: Event) -> None:
        self.config = config  # each round puts in the one that it has read
        self._start_round, self._stopping = start_round, stopping
        self._server, self._offset = config.imap, _clock_offset()

    def run(self) -> None:
        pause = 0.0
        while not self._stopping.is_set():
            self._server, self._offset, began = self.config.imap, _clock_offset(), time.monotonic()
            shortest, longest = self._listen()
            was_steady = time.monotonic() - began > STEADY_SECONDS
            pause = shortest if was_steady else min(max(shortest, pause * 2), longest)
            self._wait(pause)
            if self._has_jumped():
                pause = 0
                self._start_round()

    def _listen(self) -> tuple[int, int]:
        """Returns the bounds of the pause before the next try."""
        try:
            if self._server:
                idle.listen(self._server, self.config.league.data_dir, self._start_round, self._is_outdated)
        except (BotError, OSError) as error:
            log.debug("Not listening for new mail: %s", error)
            if not isinstance(error, LoginRefused | ConfigError):
                return OFFLINE if isinstance(error, Unreachable) else DROPPED
        return HOPELESS

    def _wait(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until and not self._is_outdated():
            self._stopping.wait(0.5)

    def _has_jumped(self) -> bool:
        return abs(_clock_offset() - self._offset) > JUMP_SECONDS

    def _is_outdated(self) -> bool:
        return self._stopping.is_set() or self.config.imap != self._server or self._has_jumped()
