"""What the steps of one round share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.app.core import App, Progress, silent
from bot.app.polling.backoff import Backoff
from bot.mail.connection import never


@dataclass
class Tally:
    app: App
    progress: Progress = silent
    should_stop: Callable[[], bool] = never
    backoff: Backoff = field(default_factory=Backoff)
    read: int = 0
    sent: int = 0
    unsent: int = 0
    faults: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return f"Mail read: {self.read}. Sent: {self.sent}. Waiting to be sent: {self.unsent}."
