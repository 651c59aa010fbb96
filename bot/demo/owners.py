"""Mail as the made-up owners write it."""

import html
import io
import random
import re
import zipfile
from collections.abc import Mapping
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import unquote

BOT, COMMISSIONER = "games@league.example", "commissioner@league.example"
WIRE = policy.SMTP.clone(refold_source="none")


def letter(
    sender: str, subject: str, text: str = "", files: Mapping[str, bytes | str] | None = None, to: str = BOT
) -> EmailMessage:
    mail = EmailMessage(policy=WIRE)
    mail["From"], mail["To"], mail["Subject"] = sender, to, subject
    mail["Date"], mail["Message-ID"] = formatdate(), make_msgid(domain="owners.example")
    mail.set_content(text)
    for name, content in (files or {}).items():
        if isinstance(content, str):
            mail.add_attachment(content, filename=name)
        else:
            mail.add_attachment(content, maintype="application", subtype="octet-stream", filename=name)
    return mail


def zipped(name: str, size: int = 600) -> bytes:
    """Make an archive of one file of random bytes, which are the same for the same name."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), random.Random(name).randbytes(size))
    return packed.getvalue()


def opened(raw: bytes) -> EmailMessage:
    return message_from_bytes(raw, policy=policy.default)


def text_of(mail: EmailMessage) -> str:
    body = mail.get_body(("plain",))
    return str(body.get_content()).replace("\r\n", "\n") if body else ""


def reply(
    original: EmailMessage, sender: str, text: str, files: Mapping[str, bytes | str] | None = None
) -> EmailMessage:
    quoted = "\n".join(f"> {line}" for line in text_of(original).splitlines())
    mail = letter(
        sender, f"Re: {original['Subject']}", f"{text}\n\nOn {original['Date']}, the bot wrote:\n{quoted}\n", files
    )
    mail["In-Reply-To"] = str(original["Message-ID"])
    return mail


def buttons(mail: EmailMessage) -> list[tuple[str, str]]:
    """Return the subject and body of the mail that each button writes."""
    page = mail.get_body(("html",))
    links = re.findall(r'href="mailto:[^?"]+\?subject=([^&]*)&amp;body=([^"]*)"', page.get_content() if page else "")
    return [(unquote(html.unescape(subject)), unquote(html.unescape(body))) for subject, body in links]


def tap(
    original: EmailMessage, sender: str, command: str, words: str = "", files: Mapping[str, bytes] | None = None
) -> EmailMessage:
    """Tap the first button whose command starts so, type any words after it, and send that from a phone."""
    subject, body = next(button for button in buttons(original) if button[1].startswith(command))
    return letter(sender, subject, f"{body}{words}\n\nSent from my iPhone\n", files)
