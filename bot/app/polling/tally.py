"""What the steps of one round share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.app.core import App, Progress, silent
from bot.app.polling.backoff import Backoff
from bot.errors import ConfigError
from bot.mail.connection import never
from bot.mail.faults import LoginRefused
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

    @contextmanager
    def mailbox(self) -> Iterator[Mailbox]:
        """Log in, unless a refused login is being left alone for a while, lest the provider lock the account."""
        if not (server := self.app.config.imap):
            raise ConfigError("The config has no [imap] section, so no mail can be fetched.")
        if not self.backoff.is_due(server):
            raise LoginRefused(self.backoff.errors[server])
        try:
            with open_mailbox(server, self.app.settings.data_dir, self.should_stop) as mailbox:
                self.backoff.worked(server)
                yield mailbox
        except LoginRefused as error:
            self.backoff.failed(server, str(error))
            raise

    @property
    def summary(self) -> str:
        return f"Mail read: {self.read}. Sent: {self.sent}. Waiting to be sent: {self.unsent}."
