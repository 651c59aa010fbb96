"""From the outbox to the provider.

A refusal may be about one recipient, one mail or the whole account, and its words do not always say which. So a mail is
given up only when others get through, and a few refusals in a row end the round with everything still waiting.
"""

import logging
from dataclasses import dataclass, field, replace
from datetime import timedelta

from bot.app.core import App
from bot.app.polling.tally import Tally
from bot.app.services import failed_mail
from bot.errors import ConfigError, ServerError
from bot.mail.faults import Unreachable
from bot.mail.refusals import Refused, Trouble
from bot.mail.smtp import Courier, Refusals, open_courier
from bot.phrases import listed, without_token
from bot.store import deliveries, inbox, outbox
from bot.store.deliveries import Status, Waiting
from bot.store.outbox import SentMail

MOST_REFUSALS_IN_A_ROW = 3
MOST_TRIES = 3  # of an upload that is never answered, and of an attachment that never gets through
STUCK_AFTER = timedelta(days=1)
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Undecided:
    """A mail that nobody got, where it is not yet known whether the mail or the account was refused."""

    mail: Waiting
    refused: Refusals
    is_first_try: bool

    @property
    def why(self) -> Refused:
        return next(iter(self.refused.values()))

    @property
    def target(self) -> object:
        """Return what was refused. Many mails to one closed mailbox count as one refusal."""
        return frozenset(self.refused) if self.why.trouble is Trouble.MAILBOX else self.mail.outgoing

    @property
    def patience(self) -> int:
        """Return how many refusals in a row, ending with this one, show that the account is refused."""
        if self.why.trouble is Trouble.ACCOUNT:
            return 1 if self.is_first_try else 2  # or one mail that is always refused so would stop all others
        return 2 if self.why.trouble is Trouble.SILENCE else MOST_REFUSALS_IN_A_ROW


def send(tally: Tally) -> None:
    app, server, backoff = tally.app, tally.app.config.smtp, tally.backoff
    with app.transaction():
        deliveries.forward_from_former_holders(app.db)
        if app.settings.trial:  # mail that was queued before the trial began must not reach the owners either
            deliveries.divert(app.db, app.settings.commissioner)
    queue = [mail for mail in deliveries.waiting(app.db) if not _is_paused_after_bounce(tally, mail)]
    if queue and not server:
        raise ConfigError("The config has no [smtp] section, so replies wait in the outbox.")
    # The pause is kept under the server's settings, so that a change to them ends it.
    if not server or not backoff.is_due(server) or not any(backoff.is_due(mail.outgoing) for mail in queue):
        return
    try:
        with open_courier(server, app.settings.data_dir, tally.should_stop) as courier:
            _Sender(tally, courier).work_through(queue)
    except ServerError as error:
        if not isinstance(error, Unreachable):
            backoff.failed(server)
        raise
    backoff.worked(server)


def _is_paused_after_bounce(tally: Tally, mail: Waiting) -> bool:
    """Wait 1, 5 and then 25 hours by default, so that a daily quota can recover before the last try."""
    if not mail.bounces or not mail.bounced_at:
        return False
    waited = abs(tally.app.now() - mail.bounced_at)  # the clock may have been ahead
    return waited < timedelta(seconds=tally.backoff.longest_pause * 5 ** (mail.bounces - 1))


@dataclass
class _Sender:
    tally: Tally
    courier: Courier
    spent: int = 0
    undecided: list[Undecided] = field(default_factory=list)

    @property
    def app(self) -> App:
        return self.tally.app

    def work_through(self, queue: list[Waiting]) -> None:
        total, self.spent = len(queue), deliveries.sent_in_the_last_day(self.app.db, self.app.now())
        while queue and not self.tally.should_stop():
            # After a refusal, the mail that has failed least is the fairest test of the account.
            mail = min(queue, key=lambda mail: mail.tries) if self.undecided else queue[0]
            queue.remove(mail)
            if not (addresses := self._within_limit(mail.addresses)):
                break
            self._deliver(replace(mail, addresses=addresses))
            if self.undecided and len({each.target for each in self.undecided}) >= self.undecided[-1].patience:
                raise ServerError(self._fault(self.undecided[-1].why))
            self.tally.progress("Sending mail", total - len(queue), total)
        self._settle_the_rest()

    def _within_limit(self, addresses: list[str]) -> list[str]:
        """Return the addresses that the daily limit allows: all or none, unless no day would allow them all."""
        if not (limit := self.courier.server.daily_limit):
            return addresses
        left = max(0, limit - self.spent)
        return addresses[:left] if len(addresses) <= left or len(addresses) > limit else []

    def _deliver(self, mail: Waiting) -> None:
        letter, is_first_try = outbox.outgoing(self.app.db, mail.outgoing), not mail.tries
        spent_before = self.spent
        refused = self._try(mail, letter, mail.without_files)
        may_retry = all(refusal.is_worn_out and _status(mail, refusal) == "waiting" for refusal in refused.values())
        if refused and may_retry and not self.tally.should_stop():
            refused = self._try(mail, letter, mail.without_files)
        can_drop_files = letter.without_files and not mail.without_files
        if refused and can_drop_files and all(_may_be_a_file(mail, refusal) for refusal in refused.values()):
            mail.without_files = all(refusal.trouble is Trouble.MAIL for refusal in refused.values())
            mail.tries -= 1  # the two forms make one try
            refused = self._try(mail, letter, without_files=True)

        if self.spent > spent_before:
            self.tally.sent += 1
            self._give_up(self.undecided)  # the account works, so those mails were at fault
            self.undecided = []
        elif refused:
            self.undecided.append(Undecided(mail, refused, is_first_try))

    def _try(self, mail: Waiting, letter: SentMail, without_files: bool) -> Refusals:
        """Send the mail once and record the outcome. Return the refusals that are not about one recipient."""
        app = self.app
        raw = letter.without_files if without_files and letter.without_files else letter.raw
        refused = self.courier.send(app.settings.address, mail.addresses, raw)
        mail.tries += 1
        mail.unanswered += any(refusal.trouble is Trouble.HUNG_UP for refusal in refused.values())
        taken = [address for address in mail.addresses if address not in refused]
        with app.db.transaction():
            for address in taken:
                deliveries.mark(app.db, mail, address, "sent", "", app.now())
            if taken and without_files:
                _tell_of_files(app, letter, taken, mail.error)
            for address, refusal in refused.items():
                _record(app, mail, address, _status(mail, refusal), refusal)
        self.spent += len(taken)
        if refused:
            self.tally.backoff.failed(mail.outgoing)
        wider = {address: refusal for address, refusal in refused.items() if refusal.trouble is not Trouble.RECIPIENT}
        mail.addresses, mail.error = list(wider), next((refusal.words for refusal in wider.values()), "")
        return wider

    def _give_up(self, undecided: list[Undecided]) -> None:
        for each in undecided:
            with self.app.db.transaction():
                for address, refusal in each.refused.items():
                    if refusal.is_lasting and refusal.trouble in (Trouble.MAIL, Trouble.MAILBOX, Trouble.UNCLEAR):
                        _record(self.app, each.mail, address, "failed", refusal)

    def _settle_the_rest(self) -> None:
        """Judge the last refusals by the server's words, since no mail is left to test the account with."""
        self._give_up([each for each in self.undecided if each.why.trouble in (Trouble.MAIL, Trouble.MAILBOX)])
        for why in (each.why for each in self.undecided):
            is_unexplained = why.trouble is Trouble.UNCLEAR and why.is_lasting and not self.tally.sent
            if why.trouble in (Trouble.ACCOUNT, Trouble.CROWD) or is_unexplained:
                self.tally.faults.append(self._fault(why))
                return

    def _fault(self, why: Refused) -> str:
        words = without_token(why.words)
        return f"SMTP server {self.courier.server.host} takes no mail just now: {words}. The rest waits."


def _may_be_a_file(mail: Waiting, refusal: Refused) -> bool:
    if refusal.trouble is Trouble.UNCLEAR:
        return refusal.is_lasting or mail.tries >= MOST_TRIES
    if refusal.trouble is Trouble.HUNG_UP:
        return mail.unanswered == MOST_TRIES - 1  # so that its last try is without them
    return refusal.trouble is Trouble.MAIL


def _status(mail: Waiting, refusal: Refused) -> Status:
    keeps_hanging_up = refusal.trouble is Trouble.HUNG_UP and mail.unanswered >= MOST_TRIES
    if refusal.trouble is Trouble.SILENCE or keeps_hanging_up:
        return "unconfirmed"
    return "failed" if refusal.trouble is Trouble.RECIPIENT and refusal.is_lasting else "waiting"


def _record(app: App, mail: Waiting, address: str, status: Status, refusal: Refused) -> None:
    letter, words = outbox.outgoing(app.db, mail.outgoing), without_token(refusal.words)
    deliveries.mark(app.db, mail, address, status, refusal.words, app.now())
    log.warning("Mail %s to %s is %s: %s", letter.id, address, status, words)
    if inbox.carries_notices(app.db, letter.id):  # they go again in the next digest, which must not report itself
        return
    subject = without_token(letter.subject)
    if status != "waiting":
        refused = f'The mail server refused "{subject}" for {address}: {words}'
        unsure = f'"{subject}" has probably reached {address}, but the mail server did not say so: {words}.'
        failed_mail.report(app, letter.id, address, refused if status == "failed" else unsure, refusal.trouble)
    elif letter.created_at < app.now() - STUCK_AFTER and app.first_time(f"mail to {address} stuck on {app.today()}"):
        inbox.add_notice(app.db, f"Mail to {address} has been waiting for over a day: {words}")


def _tell_of_files(app: App, letter: SentMail, addresses: list[str], words: str) -> None:
    """Tell the commissioner that others got a mail without its files. His own copy would say so itself."""
    if others := [address for address in addresses if not app.is_commissioner(address)]:
        inbox.add_notice(
            app.db,
            f'"{without_token(letter.subject)}" went to {listed(others)} without its files, which the mail server '
            f"refused: {without_token(words)}. At the bot's computer, `nshl-bot outbox DIR` writes out the whole mail.",
        )
