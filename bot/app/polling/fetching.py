"""From the mailbox to the store. A folder's position passes a mail only as that mail is stored or set aside."""

import logging
from dataclasses import dataclass, replace
from datetime import date, datetime, time

from bot.app import wording
from bot.app.core import LIVE_SINCE, SET_UP_ON, App
from bot.app.outgoing import without_token
from bot.app.polling.tally import Tally
from bot.errors import ServerError
from bot.mail import message
from bot.mail.imap import Batch, Fetched, Mailbox
from bot.store import backup_state, facts, inbox, set_aside
from bot.store.set_aside import SetAside

SPAM_SINCE = "spam since"
TRIES_BEFORE_TELLING = 2
TRIES_FOR_A_WHOLE_COPY = 3  # then a mail that seems cut short is taken as it is
REMEDY = "If it matters, open the bot's mailbox and ask its sender to mail it again. Delete it there to end the tries."
log = logging.getLogger(__name__)


def fetch(tally: Tally, mailbox: Mailbox) -> None:
    app, server = tally.app, mailbox.session.server
    day = server.since or date.fromisoformat(facts.get(app.db, SET_UP_ON) or "")
    since = datetime.combine(day, time(), app.now().tzinfo)
    tally.faults += _Folder(tally, mailbox, server.folder, since, in_spam=False).read()[:3]
    spam_since = max(since, datetime.fromisoformat(facts.get(app.db, SPAM_SINCE) or ""))
    for trouble in [] if tally.should_stop() else _read_spam(tally, mailbox, spam_since):
        log.warning("%s", trouble)


def _read_spam(tally: Tally, mailbox: Mailbox, since: datetime) -> list[str]:
    """Trouble here is no fault of the round: junk must not hold up the league."""
    try:
        folders = [_Folder(tally, mailbox, name, since, in_spam=True) for name in mailbox.spam_folders()]
        return [trouble for folder in folders for trouble in folder.read()]
    except ServerError as error:
        return [f"The Spam folder could not be read. {error}"]


@dataclass
class _Folder:
    tally: Tally
    mailbox: Mailbox
    name: str
    since: datetime
    in_spam: bool
    mark: str = ""  # if this changes, everything is fetched again, and what is stored already is known by its digest

    @property
    def app(self) -> App:
        return self.tally.app

    @property
    def _oldest(self) -> datetime:
        """Mail from before `go-live` is left alone too. That is no part of the mark, so the position stays good."""
        live_since = facts.get(self.app.db, LIVE_SINCE)
        return max(self.since, datetime.fromisoformat(live_since)) if live_since else self.since

    @property
    def _mark_fact(self) -> str:
        return f"mailbox of {self.name}" if self.in_spam else "mailbox"

    @property
    def _position_fact(self) -> str:
        return f"last uid of {self.name}" if self.in_spam else "last uid"

    def read(self) -> list[str]:
        """Returns a line for each new mail that had to be set aside."""
        position = self._open()
        self._try_again()
        uids, done, troubles = self.mailbox.new_uids(position, self._oldest), 0, []
        for batch in self.mailbox.batches(uids, self._oldest):
            if self.tally.should_stop() and batch.failures:
                break
            with self.app.transaction():
                troubles += [_trouble(mail) for mail in self._keep(batch, {})]
                facts.put(self.app.db, self._position_fact, str(batch.uids[-1]))
            self.tally.progress("Fetching mail", done := done + len(batch.uids), len(uids))
            if self.tally.should_stop():
                break
        return troubles

    def _open(self) -> int:
        db, folder = self.app.db, self.mailbox.open(self.name)
        self.mark = f"{folder.identity} since {self.since.date()}"
        old_mark, position = facts.get(db, self._mark_fact), int(facts.get(db, self._position_fact) or 0)
        is_renumbered = bool(folder.next_uid and folder.next_uid <= position)  # though the server does not own to it
        if old_mark == self.mark and not is_renumbered:
            return position
        with self.app.transaction():
            set_aside.drop_all(db, old_mark or "")
            facts.put(db, self._mark_fact, self.mark)
            facts.put(db, self._position_fact, "0")
        return 0

    def _try_again(self) -> None:
        due = {
            mail.uid: mail
            for mail in set_aside.every(self.app.db)
            if mail.folder == self.mark and self.tally.backoff.is_due((self.mark, mail.uid))
        }
        for batch in self.mailbox.batches(list(due), self._oldest):
            if self.tally.should_stop():
                return
            with self.app.transaction():
                still_aside = self._keep(batch, due)
            for mail in still_aside:
                self._look_into(mail)

    def _keep(self, batch: Batch, tried: dict[int, SetAside]) -> list[SetAside]:
        """Stores what came, and returns what it had to set aside."""
        aside = []
        for uid in batch.uids:
            mail, error = batch.mails.pop(uid, None), batch.failures.get(uid)
            before = tried.get(uid) or SetAside(self.mark, uid, self._unnamed(uid), 0, "")
            if mail and mail.seems_cut and before.tries < TRIES_FOR_A_WHOLE_COPY:
                error = "The IMAP server handed over only a part of it."
            if error:
                aside.append(replace(before, tries=before.tries + 1, error=error))
                set_aside.put(self.app.db, aside[-1])
                self.tally.backoff.failed((self.mark, uid))
                continue
            if mail:
                self._store(mail)
            if before.tries:
                set_aside.drop(self.app.db, self.mark, uid)
        return aside

    def _store(self, mail: Fetched) -> None:
        if self._is_junk(mail.raw):
            return
        db, arrived_at = self.app.db, mail.arrived_at or self.app.now()
        is_old = backup_state.was_answered(db, arrived_at)
        mail_id, is_new = inbox.add_mail(db, mail.raw, arrived_at, mail.oversize, "withhold" if is_old else "send")
        if is_new and self.in_spam:
            inbox.mark_as_spam(db, mail_id)

    def _sender_and_subject(self, raw: bytes) -> tuple[str, str]:
        try:
            headers = message.read_headers(raw, self.app.settings.address, self.app.settings.list_address)
        except Exception:  # junk is malformed in every way, and must not stop the fetching
            return "", ""
        return headers.sender, headers.subject

    def _is_junk(self, raw: bytes) -> bool:
        if not self.in_spam:
            return False
        sender, _ = self._sender_and_subject(raw)
        return not (self.app.is_commissioner(sender) or self.app.teams_of(sender))

    def _unnamed(self, uid: int) -> str:
        return f"mail {uid} in {self.name}, first seen {wording.moment(self.app.now())}"

    def _look_into(self, mail: SetAside) -> None:
        """A mail that has failed again may be gone, or be junk. If not, the commissioner is told, once."""
        db, is_time_to_tell = self.app.db, mail.tries == TRIES_BEFORE_TELLING
        is_gone = self.mailbox.has_lost(mail.uid)
        raw = self.mailbox.headers(mail.uid) if is_time_to_tell and not is_gone else b""
        sender, subject = self._sender_and_subject(raw)
        if sender:
            subject = wording.excerpt(without_token(subject), 60)
            mail = replace(mail, name=f'the mail from {sender} ("{subject}") in {self.name}')
        with self.app.transaction():
            if is_gone or (raw and self._is_junk(raw)):
                set_aside.drop(db, self.mark, mail.uid)
                if is_gone and not self.in_spam:
                    inbox.add_notice(db, f"Never read: {mail.name}. It has left the mailbox.")
                return
            set_aside.put(db, mail)
            if is_time_to_tell:
                inbox.add_notice(db, f"{_trouble(mail)} {REMEDY}")
        log.warning("%s", _trouble(mail))


def _trouble(mail: SetAside) -> str:
    return f"Set aside, to be tried again: {mail.name}. {mail.error}"
