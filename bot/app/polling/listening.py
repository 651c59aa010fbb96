"""Starting a round as soon as mail comes, or the computer wakes.

This is only a short cut: the timer's rounds find every mail without it, and report every fault.
"""

import logging
import time
from collections.abc import Callable
from threading import Event

from bot.config import Config
from bot.errors import BotError, ConfigError
from bot.mail import idle
from bot.mail.faults import LoginRefused

LONGEST_PAUSE, PAUSE_IF_HOPELESS = 300, 900  # seconds before listening again
STEADY_SECONDS = 30  # a connection that lasted this long was sound
JUMP_SECONDS = 10
log = logging.getLogger(__name__)


def _clock_offset() -> float:
    """Return a value that moves when the clock is set or the computer sleeps."""
    return time.time() - time.monotonic()


class Listener:
    def __init__(self, config: Config, start_round: Callable[[], None], stopping: Event) -> None:
        self.config = config  # each round puts in the one that it has read
        self._start_round, self._stopping = start_round, stopping
        self._server, self._offset = config.imap, _clock_offset()

    def run(self) -> None:
        failures = 0
        while not self._stopping.is_set():
            self._server, self._offset, began = self.config.imap, _clock_offset(), time.monotonic()
            pause = PAUSE_IF_HOPELESS
            try:
                if self._server:
                    idle.listen(self._server, self.config.league.data_dir, self._start_round, self._is_outdated)
            except (BotError, OSError) as error:
                log.debug("Not listening for new mail: %s", error)
                failures = 1 if time.monotonic() - began > STEADY_SECONDS else failures + 1
                if not isinstance(error, LoginRefused | ConfigError):
                    pause = min(2 ** (failures - 1), LONGEST_PAUSE)
            until = time.monotonic() + pause
            while time.monotonic() < until and not self._is_outdated():
                self._stopping.wait(0.5)
            if self._has_jumped():
                failures = 0
                self._start_round()

    def _has_jumped(self) -> bool:
        return abs(_clock_offset() - self._offset) > JUMP_SECONDS

    def _is_outdated(self) -> bool:
        return self._stopping.is_set() or self.config.imap != self._server or self._has_jumped()
