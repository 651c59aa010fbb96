"""Building a mail. The `email.mime` classes do it in a quarter of the time that `EmailMessage` takes."""

import base64
import quopri
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from email.header import Header
from email.message import Message
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from email.policy import Compat32
from email.utils import format_datetime, formataddr
from itertools import chain

from bot.mail.message import OWN_MARK
from bot.mail.parts import Attachment

LONGEST_LINE = 900  # SMTP allows 998


class _Wire(Compat32):
    """Writes a header that needs no folding as it is. The standard policies parse every one, which doubles the time."""

    def fold_binary(self, name: str, value: str) -> bytes:
        return f"{name}: {value}\r\n".encode() if _is_plain(value) else super().fold_binary(name, value)


WIRE = _Wire(linesep="\r\n", max_line_length=LONGEST_LINE)


@dataclass(frozen=True)
class Letter:
    to: Sequence[str]
    subject: str
    text: str
    html: str
    files: Sequence[Attachment] = ()
    answers: str | None = None  # a Message-ID
    is_list_post: bool = False
    base64_width: int = 76  # MIME's limit


def new_message_id(own_address: str) -> str:
    return f"<{secrets.token_hex(12)}@{own_address.split('@')[1]}>"


def compose(letter: Letter, own_name: str, own_address: str, message_id: str, now: datetime) -> bytes:
    gap = secrets.token_hex(12)  # bodies are filled in last: the generator is slow, and holds a file ten times over
    parts = [_text(letter.text, "plain", gap), _text(letter.html, "html", gap)]
    parts += [_file(file, letter.base64_width, gap) for file in letter.files]
    heads, bodies = zip(*parts, strict=True)
    mail = _multipart("alternative", heads[:2])
    if letter.files:
        mail = _multipart("mixed", [mail, *heads[2:]])
    mail["From"] = formataddr((own_name, own_address))
    mail["To"] = ", ".join(letter.to)
    mail["Subject"] = _subject(letter.subject)
    mail["Date"] = format_datetime(now)
    mail["Message-ID"] = message_id
    if letter.answers and _is_plain(letter.answers):
        mail["In-Reply-To"] = mail["References"] = letter.answers
    if not letter.is_list_post:  # some lists silently drop what is marked as automatic
        mail["Auto-Submitted"] = "auto-replied" if letter.answers else "auto-generated"
    mail["X-Auto-Response-Suppress"] = "OOF, AutoReply"
    mail[OWN_MARK] = "1"
    top, *below = mail.as_bytes(policy=WIRE).split(gap.encode())
    return b"".join([top, *chain.from_iterable(zip(bodies, below, strict=True))])


def _is_plain(line: str) -> bool:
    return line.isascii() and line.isprintable() and len(line) < LONGEST_LINE


def _subject(text: str) -> str:
    """Return one line. Text that looks like an encoded word is itself encoded, so that it reads as typed."""
    line = " ".join(text.split())
    return line if _is_plain(line) and "=?" not in line else Header(line, "utf-8", header_name="Subject").encode()


def _multipart(kind: str, parts: Sequence[Message]) -> Message:
    return MIMEMultipart(kind, f"=_{secrets.token_hex(12)}", parts)


def _text(text: str, kind: str, gap: str) -> tuple[Message, bytes]:
    """Return a part that holds only `gap`, and the body that takes its place."""
    body = text.encode("utf-8", "replace").replace(b"\r", b"")
    part = MIMENonMultipart("text", kind, charset="utf-8")
    part.set_payload(gap)
    if not body.isascii() or b"\0" in body or max(map(len, body.split(b"\n"))) >= LONGEST_LINE:
        part["Content-Transfer-Encoding"], body = "quoted-printable", quopri.encodestring(body)
    return part, body.replace(b"\n", b"\r\n")


def _file(file: Attachment, width: int, gap: str) -> tuple[Message, bytes]:
    content, step = file.content, width // 4 * 3
    part = MIMENonMultipart("application", "zip" if content.startswith(b"PK") else "octet-stream")
    part["Content-Transfer-Encoding"] = "base64"
    part.set_payload(gap)
    part.add_header("Content-Disposition", "attachment", filename=file.name)
    return part, b"".join([base64.b64encode(content[at : at + step]) + b"\r\n" for at in range(0, len(content), step)])
