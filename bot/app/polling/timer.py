"""Rounds on a timer and when mail comes, until told to stop."""

import logging
import sqlite3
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
from bot.app.polling.listening import Listener
from bot.app.polling.round import Round
from bot.errors import BotError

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
