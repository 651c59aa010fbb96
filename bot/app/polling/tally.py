"""What the steps of one round share."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from bot.app.core import App, Progress, silent
from bot.app.polling.backoff import Backoff
from bot.errors import ConfigError
from bot.mail.connection import never
from bot.mail.imap import Mailbox, open_mailbox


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
    reached_mailbox: bool = False

    def mailbox(self) -> AbstractContextManager[Mailbox]:
        if not self.app.config.imap:
            raise ConfigError("The config has no [imap] section, so no mail can be fetched.")
        return open_mailbox(self.app.config.imap, self.app.settings.data_dir, self.should_stop)

    @property
    def summary(self) -> str:
        return f"Mail read: {self.read}. Sent: {self.sent}. Waiting to be sent: {self.unsent}."
