"""From the mailbox to the store. A folder's position passes a mail only as that mail is stored or set aside."""

import logging
from dataclasses import replace
from datetime import date, datetime, time

from bot.app import wording
from bot.app.core import LIVE_SINCE, SET_UP_ON
from bot.app.polling.tally import Tally
from bot.errors import ServerError
from bot.mail import download, message
from bot.mail.download import Fetched
from bot.mail.imap import Mailbox
from bot.phrases import without_token
from bot.store import backup_state, facts, inbox, set_aside
from bot.store.set_aside import SetAside

SPAM_SINCE = "spam since"
TRIES_BEFORE_TELLING = 2
TRIES_FOR_A_WHOLE_COPY = 3  # then a mail that seems cut short is taken as it is
REMEDY = "If it matters, open the bot's mailbox and ask its sender to mail it again. Delete it there to end the tries."
log = logging.getLogger(__name__)


def fetch(tally: Tally, mailbox: Mailbox) -> None:
    app, server = tally.app, mailbox.server
    day = server.since or date.fromisoformat(facts.get(app.db, SET_UP_ON) or "")
    since = datetime.combine(day, time(), app.now().tzinfo)
    tally.faults += _FolderReader(tally, mailbox, server.folder, since).read()[:3]
    spam_since = max(since, datetime.fromisoformat(facts.get(app.db, SPAM_SINCE) or ""))
    try:  # trouble in Spam is only logged, since junk must not hold up the league
        for name in [] if tally.should_stop() else mailbox.spam_folders():
            for trouble in _FolderReader(tally, mailbox, name, spam_since).read():
                log.warning("%s", trouble)
    except ServerError as error:
        log.warning("The Spam folder could not be read. %s", error)


class _FolderReader:
    def __init__(self, tally: Tally, mailbox: Mailbox, name: str, since: datetime) -> None:
        self.tally, self.app, self.mailbox, self.name = tally, tally.app, mailbox, name
        self.folder, self.in_spam = mailbox.open(name), name != mailbox.server.folder
        # If the mark changes, everything is fetched again, and what is stored already is known by its digest.
        self.mark = f"{self.folder.identity} since {since.date()}"
        suffix = f" of {name}" if self.in_spam else ""
        self.mark_fact, self.position_fact = f"mailbox{suffix}", f"last uid{suffix}"
        # Mail from before `go-live` is left alone too. That is no part of the mark, so the position stays good.
        live_since = facts.get(self.app.db, LIVE_SINCE)
        self.oldest = max(since, datetime.fromisoformat(live_since)) if live_since else since

    def read(self) -> list[str]:
        """Fetch what was set aside, and then the new mail. Return a line for each mail that is newly set aside."""
        db, position = self.app.db, self._position()
        troubles: list[str] = []
        earlier = {mail.uid: mail for mail in set_aside.every(db) if mail.folder == self.mark}
        due = [uid for uid in earlier if self.tally.backoff.is_due((self.mark, uid))]
        for uids in (due, self.mailbox.new_uids(position, self.oldest)):
            for batch in download.batches(self.mailbox, uids, self.oldest):
                if self.tally.should_stop():
                    return troubles
                with self.app.transaction():
                    failed = [self._keep(mail, earlier.get(mail.uid)) for mail in batch]
                    facts.put(db, self.position_fact, str(position := max(position, batch[-1].uid)))
                for mail in filter(None, failed):
                    if mail.uid in earlier:
                        self._look_into(mail)
                    else:
                        troubles.append(_trouble(mail))
                self.tally.progress("Fetching mail", uids.index(batch[-1].uid) + 1, len(uids))
        return troubles

    def _position(self) -> int:
        """Return the last UID that was read, or start afresh if the folder has been renumbered."""
        db, next_uid = self.app.db, self.folder.next_uid
        old_mark, position = facts.get(db, self.mark_fact), int(facts.get(db, self.position_fact) or 0)
        is_renumbered = next_uid and next_uid <= position  # though UIDVALIDITY has not changed
        if old_mark == self.mark and not is_renumbered:
            return position
        with self.app.transaction():
            set_aside.drop_all(db, old_mark or "")
            facts.put(db, self.mark_fact, self.mark)
            facts.put(db, self.position_fact, "0")
        return 0

    def _keep(self, mail: Fetched, before: SetAside | None) -> SetAside | None:
        """Store the mail, or else set it aside and return its entry."""
        db, now, tries = self.app.db, self.app.now(), before.tries if before else 0
        is_cut = mail.seems_cut and tries < TRIES_FOR_A_WHOLE_COPY
        if error := "The IMAP server handed over only a part of it." if is_cut else mail.error:
            name = before.name if before else f"mail {mail.uid} in {self.name}, first seen {wording.moment(now)}"
            set_aside.put(db, aside := SetAside(self.mark, mail.uid, name, tries + 1, error))
            self.tally.backoff.failed((self.mark, mail.uid))
            return aside
        if before:
            set_aside.drop(db, self.mark, mail.uid)
        if mail.raw and not self._is_junk(mail.raw):
            arrived_at = mail.arrived_at or now
            is_old = backup_state.was_answered(db, arrived_at)
            mail_id, is_new = inbox.add_mail(db, mail.raw, arrived_at, mail.oversize, "withhold" if is_old else "send")
            if is_new and self.in_spam:
                inbox.mark_as_spam(db, mail_id)
        return None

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

    def _look_into(self, mail: SetAside) -> None:
        """Forget a mail that has failed again if it is gone or is junk. Otherwise tell the commissioner, once."""
        db, is_time_to_tell = self.app.db, mail.tries == TRIES_BEFORE_TELLING
        is_gone = self.mailbox.has_lost(mail.uid)
        raw = download.headers(self.mailbox, mail.uid) if is_time_to_tell and not is_gone else b""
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
