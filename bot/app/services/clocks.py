"""Keeping time limits fair when mail is late or the computer's clock is wrong.

A limit runs from the delivery of the mail that announces it, and a reply is judged by when it reached the mailbox.
"""

from collections.abc import Sequence
from datetime import date, timedelta

from bot.app.core import SET_UP_ON, App
from bot.store import clocks, facts

LAST_ROUND, LAST_TRUSTED_ROUND = "day of the last round", "day of the last trusted round"
SUSPICIOUS_JUMP = timedelta(90)


def can_be_trusted(app: App) -> bool:
    """Return False for the first round after the date has jumped by months, so that one wrong date ends nothing."""
    today = app.today()
    known = [facts.get(app.db, LAST_TRUSTED_ROUND) or facts.get(app.db, SET_UP_ON), facts.get(app.db, LAST_ROUND)]
    is_trusted = any(abs(today - date.fromisoformat(day)) < SUSPICIOUS_JUMP for day in known if day)
    for name in (LAST_ROUND, LAST_TRUSTED_ROUND) if is_trusted else (LAST_ROUND,):
        facts.put(app.db, name, today.isoformat())
    return is_trusted


def hold_back(app: App) -> None:
    """Call this in every round, before anything is judged to be late and before mail is sent."""
    clocks.hold_back(app.db, app.now(), app.now() + timedelta(app.settings.token_days))


def start(app: App, name: str, addresses: Sequence[str]) -> None:
    """Start a clock. Call this before queueing the mail that tells these addresses of it."""
    clocks.start(app.db, name, addresses, app.now())


def has_run_for(app: App, name: str, limit: timedelta) -> bool:
    """Return whether a clock has reached its limit. One that is missing, as after an UNDO, starts now."""
    if clock := clocks.get(app.db, name):
        return app.now() >= clock.started_at + limit
    start(app, name, [])
    return False
