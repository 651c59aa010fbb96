"""The mailbox folder that holds the backups. It is the only one that the bot writes in."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from email import message_from_bytes

from bot.mail import imap
from bot.mail.compose import Letter, compose, new_message_id
from bot.mail.imap import Mailbox
from bot.mail.parts import Attachment

NAME = "nshl-bot backups"
HEADER = "X-NSHL-Backup"
MARK = re.compile(r"(\w+) (\d{1,18}) (\d{1,18}) (\d{1,18})")
EXPLANATION = (
    "This is a backup of the league. Keep it private: it holds the dice keys and the lock codes. "
    "To bring the league back on any computer, run: nshl-bot restore --from-mailbox"
)


@dataclass(frozen=True, order=True)
class Version:
    """Which league a backup is of, and its place among that league's backups."""

    league: str
    generation: int
    restored_at: int
    serial: int


@dataclass(frozen=True, order=True)
class Uploaded:
    version: Version
    uid: int
    at: datetime = field(compare=False)


class BackupFolder:
    def __init__(self, mailbox: Mailbox) -> None:
        self._mailbox = mailbox

    def _name(self) -> str | None:
        return next((name for _, last, name in self._mailbox.live().folders() if last == NAME), None)

    def backups(self) -> list[Uploaded]:
        """List the backups in the order of their upload."""
        if not (name := self._name()) or self._mailbox.open(name).is_empty:
            return []
        session, found = self._mailbox.live(), []
        answers = session.fetch(sorted(session.search("ALL")), ["INTERNALDATE", imap.HEADERS])
        for uid, answer in sorted(answers.items()):
            headers = message_from_bytes(imap.body_in(answer))
            # Anyone can mail a message into the folder at some providers, but only an upload has no Received header.
            if (mark := MARK.fullmatch(str(headers[HEADER]))) and "Received" not in headers:
                version = Version(mark[1], *map(int, mark.groups()[1:]))
                found.append(Uploaded(version, uid, answer[b"INTERNALDATE"]))
        return found

    def download(self, backup: Uploaded) -> bytes:
        """Return the backup file, or b"" if the message has none."""
        self._mailbox.open(self._name() or NAME)
        answer = self._mailbox.live().fetch([backup.uid], [imap.WHOLE]).get(backup.uid, {})
        *_, last_part = message_from_bytes(imap.body_in(answer)).walk()
        content = last_part.get_payload(decode=True)
        return content if isinstance(content, bytes) else b""

    def upload(self, version: Version, content: bytes, league_name: str, address: str, now: datetime) -> int:
        """Return the number of bytes uploaded."""
        file = Attachment(f"backup-{now:%Y-%m-%d-%H%M}.zip", content)
        letter = Letter([address], f"Backup of {league_name}", EXPLANATION, EXPLANATION, [file])
        mark = f"{HEADER}: {version.league} {version.generation} {version.restored_at} {version.serial}\r\n"
        raw = mark.encode() + compose(letter, "nshl-bot", address, new_message_id(address), now)
        name, session = self._name(), self._mailbox.live()
        with session.asking():
            if not name:
                spaces = session.client.namespace().personal if session.client.has_capability("NAMESPACE") else None
                session.client.create_folder(name := (spaces[0][0] if spaces else "") + NAME)
            session.client.append(name, raw, [rb"\Seen"])
        return len(raw)

    def delete(self, backups: list[Uploaded]) -> None:
        if not backups or not (name := self._name()):
            return
        session, uids = self._mailbox.live(), [backup.uid for backup in backups]
        trash = next((folder for marks, _, folder in session.folders() if rb"\trash" in marks), None)
        with session.asking():
            client = session.client
            client.select_folder(name)
            if trash and client.has_capability("X-GM-EXT-1"):  # Gmail would only take the folder's label off them
                client.copy(uids, trash)
            client.delete_messages(uids, silent=True)
            client.expunge(uids if client.has_capability("UIDPLUS") else None)
