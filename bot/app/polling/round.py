"""One round of the mailbox: fetch, read, do what is due, back up, send."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from bot.app import outgoing, wording
from bot.app.core import App, mail_lock
from bot.app.inbound import card_game, storing
from bot.app.newsletter import checklist, digest, publishing
from bot.app.polling import fetching, sending
from bot.app.polling.tally import Tally
from bot.app.reports import site_dir
from bot.app.services import backups, clocks, injury_rolls, pick_clock, proposals, trial, waiting
from bot.errors import BotError, ConfigError, ServerError
from bot.store import deliveries, facts, inbox
from bot.store.database import stamp

FAILING_SINCE = "mailbox failing since"


class Round(Tally):
    def run(self) -> "Round":
        """Do the round. A server that fails spoils only its own step, and is listed in `faults`."""
        app = self.app
        with mail_lock(app.config):
            trial.check_before_mail(app)
            self._attempt(_fetch)
            backups.stand_down_if_replaced(app)
            mailbox_fault = self.faults[0] if self.faults else None
            self.read = storing.process_all(app, self.progress, self.should_stop)
            if not self.should_stop():
                with app.transaction():
                    _watch_mailbox(app, mailbox_fault)
                    _do_what_is_due(app, has_all_mail=mailbox_fault is None)
            _back_up(self)
            self._attempt(sending.send)
        self.unsent = len(deliveries.waiting(app.db))
        app.update_config_season()
        if not self.should_stop():
            site_dir.rewrite_if_due(app)
        return self

    def _attempt(self, step: Callable[[Tally], None]) -> None:
        try:
            step(self)
        except (ServerError, ConfigError) as error:
            self.faults.append(str(error))


def _fetch(tally: Tally) -> None:
    with tally.mailbox() as mailbox:
        if backups.is_on(tally.app):
            with suppress(ServerError):  # trouble with the backups stops nothing, and the next upload reports it
                backups.check_mailbox(tally.app, mailbox)
            backups.stand_down_if_replaced(tally.app)
        fetching.fetch(tally, mailbox)
        tally.reached_mailbox = not mailbox.is_broken


def _back_up(tally: Tally) -> None:
    """Upload before sending, so that a restore cannot contradict what owners have been told."""
    app, backoff = tally.app, tally.backoff
    try:
        # A command at the terminal can change the league while an upload is under way.
        while tally.reached_mailbox and backoff.is_due("backup") and not tally.should_stop() and backups.is_due(app):
            with tally.mailbox() as mailbox:
                backups.upload(app, mailbox)
            backoff.worked("backup")
    except (ServerError, ConfigError, OSError) as error:
        backoff.failed("backup")
        if not tally.should_stop():
            backups.report_fault(app, error)


def _watch_mailbox(app: App, fault: str | None) -> None:
    if not fault:
        facts.drop(app.db, FAILING_SINCE)
        return
    now = stamp(app.now())
    since = min(now, facts.get(app.db, FAILING_SINCE) or now)  # the clock may have been ahead
    facts.put(app.db, FAILING_SINCE, since)
    began = datetime.fromisoformat(since).astimezone(app.settings.timezone)
    is_long = app.now() - began >= timedelta(hours=app.settings.mailbox_alarm_hours)
    if is_long and app.first_time(f"alarm for {since}, day {(app.now() - began).days // 3}"):
        text = app.message("mail/alarm.txt", since=wording.moment(began), fault=fault)
        outgoing.send(app, [app.settings.commissioner], "The mailbox cannot be read", text)


def _do_what_is_due(app: App, has_all_mail: bool) -> None:
    """Run the timers. While mail may be lying unread, no deadline passes and nobody is reminded."""
    if not clocks.can_be_trusted(app):
        return
    clocks.hold_back(app)
    card_game.chase(app, has_all_mail)
    if has_all_mail:
        proposals.close_lapsed(app)
        waiting.close_lapsed(app)
        injury_rolls.roll_unwitnessed(app)
        for news in waiting.review(app):  # a result can end a series, and with it a forfeit or a late signing
            inbox.add_notice(app.db, news)
        checklist.remind_if_due(app)
        pick_clock.chase(app)
        try:
            with app.transaction():
                publishing.mail_draft_if_due(app)
        except BotError as error:
            inbox.add_notice(app.db, f"The draft is due, but cannot be made. {error}")
    digest.send_if_due(app)
