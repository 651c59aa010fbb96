"""The mailbox folder that holds the backups. It is the only one that the bot writes in."""

import io
import re
from dataclasses import dataclass, field
from datetime import datetime
from email import message_from_binary_file, message_from_bytes

from bot.mail.compose import LONGEST_LINE, Letter, compose, new_message_id
from bot.mail.download import HEADERS, WHOLE, body_in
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


def _full_name(mailbox: Mailbox) -> str | None:
    return next((name for _, last, name in mailbox.folders() if last == NAME), None)


def backups(mailbox: Mailbox) -> list[Uploaded]:
    """List the backups in the order of their upload."""
    if not (name := _full_name(mailbox)) or mailbox.open(name).is_empty:
        return []
    found = []
    for uid, answer in sorted(mailbox.fetch(mailbox.search("ALL"), "INTERNALDATE", HEADERS).items()):
        headers = message_from_bytes(body_in(answer))
        # Anyone can mail a message into the folder at some providers, but only an upload has no Received header.
        if (mark := MARK.fullmatch(str(headers[HEADER]))) and "Received" not in headers:
            found.append(Uploaded(Version(mark[1], *map(int, mark.groups()[1:])), uid, answer[b"INTERNALDATE"]))
    return found


def download(mailbox: Mailbox, backup: Uploaded) -> bytes:
    """Return the backup file, or b"" if the message has none."""
    mailbox.open(_full_name(mailbox) or NAME)
    raw = body_in(mailbox.fetch([backup.uid], WHOLE).get(backup.uid, {}))
    *_, last_part = message_from_binary_file(io.BytesIO(raw)).walk()  # which needs less memory than from bytes
    content = last_part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def upload(mailbox: Mailbox, version: Version, content: bytes, league_name: str, address: str, now: datetime) -> int:
    """Return the number of bytes uploaded."""
    file = Attachment(f"backup-{now:%Y-%m-%d-%H%M}.zip", content)
    # imaplib and the MIME parser take memory by the line. This mail is never sent, so its lines may be long.
    letter = Letter([address], f"Backup of {league_name}", EXPLANATION, EXPLANATION, [file], base64_width=LONGEST_LINE)
    mark = f"{HEADER}: {version.league} {version.generation} {version.restored_at} {version.serial}\r\n"
    raw = mark.encode() + compose(letter, "nshl-bot", address, new_message_id(address), now)
    name = _full_name(mailbox)
    with mailbox.asking() as client:
        if not name:
            spaces = client.namespace().personal if client.has_capability("NAMESPACE") else None
            client.create_folder(name := (spaces[0][0] if spaces else "") + NAME)
        client.append(name, raw, [rb"\Seen"])
    return len(raw)


def delete(mailbox: Mailbox, old: list[Uploaded]) -> None:
    if not old or not (name := _full_name(mailbox)):
        return
    uids = [backup.uid for backup in old]
    trash = next((folder for marks, _, folder in mailbox.folders() if rb"\trash" in marks), None)
    with mailbox.asking() as client:
        client.select_folder(name)
        if trash and client.has_capability("X-GM-EXT-1"):  # Gmail would only take the folder's label off them
            client.copy(uids, trash)
        client.delete_messages(uids, silent=True)
        client.expunge(uids if client.has_capability("UIDPLUS") else None)
