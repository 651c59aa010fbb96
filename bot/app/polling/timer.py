"""Starting rounds: on a timer, when mail comes, and when the computer wakes."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Event, Thread

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.background import BackgroundScheduler

from bot import config as configuration
from bot.app.bootstrap import open_app
from bot.app.core import Clock, system_clock
from bot.app.polling.backoff import Backoff
from bot.app.polling.round import Round
from bot.config import Config
from bot.errors import BotError, ConfigError
from bot.mail import idle
from bot.mail.faults import LoginRefused

LONGEST_PAUSE, PAUSE_IF_HOPELESS = 300, 900  # seconds before listening again
STEADY_SECONDS = 30  # a connection that lasted this long was sound
JUMP_SECONDS = 10
log = logging.getLogger(__name__)


def log_round(done: Round) -> None:
    for fault in done.faults:
        log.warning("%s", fault)
    if done.read or done.sent:
        log.info("%s", done.summary)


@contextmanager
def running(
    config_path: Path, seconds: float, clock: Clock = system_clock, after_round: Callable[[Round], None] = log_round
) -> Iterator[None]:
    """Run rounds in the background. When the block ends, the round in progress stops at the next mail."""
    stopping, backoff = Event(), Backoff(first_pause=seconds / 2)

    def one_round() -> None:
        if stopping.is_set():
            return
        try:
            with open_app(config_path, clock) as app:  # afresh, so that a mended config needs no restart
                listener.config = app.config
                done = Round(app, should_stop=stopping.is_set, backoff=backoff).run()
            after_round(done)
        except (BotError, sqlite3.Error, OSError) as error:
            log.error("This round failed, and will be tried again: %s", error)

    def start_round() -> None:
        with suppress(JobLookupError):  # the scheduler has just been shut down
            job.modify(next_run_time=datetime.now(UTC))

    logging.getLogger("apscheduler.scheduler").setLevel(logging.ERROR)  # a long round skipping the next is no news
    # One round runs and one may wait, so mail that comes in the middle of a round is read straight after it.
    scheduler = BackgroundScheduler(timezone=UTC, executors={"default": ThreadPoolExecutor(1)})
    options = {"misfire_grace_time": None, "coalesce": True, "max_instances": 2}
    job = scheduler.add_job(one_round, "interval", seconds=seconds, next_run_time=datetime.now(UTC), **options)
    listener = Listener(configuration.load(config_path), start_round, stopping)
    scheduler.start()
    Thread(target=listener.run, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        scheduler.shutdown(wait=True)


def _clock_offset() -> float:
    """Return a value that moves when the clock is set or the computer sleeps."""
    return time.time() - time.monotonic()


class Listener:
    """A short cut to the next round. The timer's rounds find every mail without it, and report every fault."""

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
