"""Walking a MIME tree for its text and its files, through forwards, signed mail and winmail.dat."""

from dataclasses import dataclass
from email import message_from_bytes
from email.message import Message
from typing import Any

from bot.errors import BotError, OverLimit, Unreadable
from bot.mail import headers, html, limits, quoting
from bot.text import decode

GMAIL_REACTION = "text/vnd.google.email-reaction+json"
TNEF_SIGNATURE = b"\x78\x9f\x3e\x22"


@dataclass(frozen=True)
class Attachment:
    name: str  # as the sender gave it: possibly empty, and never to be used as a path
    content: bytes


class Contents:
    """The text and the files of a mail."""

    def __init__(self, message: Message, apart: dict[bytes, bytes]) -> None:
        self._apart = apart
        self.files: list[Attachment] = []
        self.forwarded_texts: list[str] = []
        self.spare_html = ""  # the same words as the plain text, but never wrapped
        self.has_reaction = False  # a part holds an emoji reaction
        self._winmail_texts: list[str] = []
        self._text_bytes = 0
        self.texts = self._walk(message, 0, is_forwarded=False)
        if len(self.files) > limits.PARTS:
            raise OverLimit(f"The mail has more than {limits.PARTS} parts, which is the limit.")
        # Outlook mostly repeats the words outside winmail.dat.
        (self.forwarded_texts if any(self.texts) else self.texts).extend(self._winmail_texts)

    def _walk(self, part: Message, depth: int, is_forwarded: bool) -> list[str]:
        """Return the part's own texts, and collect everything else. Of alternatives, the first with text counts."""
        if depth > limits.NESTING:
            raise OverLimit(f"The mail's parts are nested more than {limits.NESTING} deep, which is the limit.")
        if not isinstance(payload := part.get_payload(), list):
            return self._take_leaf(part, depth, is_forwarded)
        texts: list[str] = []
        for child in payload:
            if not isinstance(child, Message) or child.get_content_type() == "application/applefile":
                continue
            self.has_reaction |= not is_forwarded and child.get_content_type() == GMAIL_REACTION
            if part.get_content_maintype() == "message":
                self._take_forward(child, depth)
            elif part.get_content_subtype() != "alternative" or not any(texts):
                texts += self._walk(child, depth + 1, is_forwarded)
            elif child.get_content_maintype() != "text":
                self._walk(child, depth + 1, is_forwarded)  # for its files
            elif child.get_content_subtype() == "html" and not is_forwarded:
                self.spare_html = _decoded(child, self._data(child) or b"")[: limits.TEXT_BYTES]
        return texts

    def _data(self, part: Message) -> bytes | None:
        data = part.get_payload(decode=True)
        return self._apart.get(data, data) if isinstance(data, bytes) else None

    def _take_forward(self, mail: Message, depth: int) -> None:
        self.forwarded_texts.extend(self._walk(mail, depth + 1, is_forwarded=True))

    def _take_leaf(self, part: Message, depth: int, is_forwarded: bool) -> list[str]:
        data, name, subtype = self._data(part), headers.file_name(part), part.get_content_subtype()
        if data is None or subtype.endswith("-signature"):
            return []
        if subtype.endswith("pkcs7-mime") or name.lower() == "smime.p7m":
            return self._walk(parse(_signed_content(data)), depth + 1, is_forwarded)
        if name.lower().endswith(".eml") and data:
            self._take_forward(parse(data), depth)
        elif data.startswith(TNEF_SIGNATURE):
            body, files = _open_winmail(data)
            self.files += files
            (self.forwarded_texts if is_forwarded else self._winmail_texts).append(body)
        elif not name and _is_text(part, data) and part.get_content_disposition() != "attachment":
            self._text_bytes += len(data)
            limits.check_text(self._text_bytes)
            return [_body_text(part, data)]
        elif data or name:
            self.files.append(Attachment(name, data))
        return []


def parse(raw: bytes) -> Message:
    """Return the MIME tree. mail-parser makes the same one, and then doubles the time on summaries that go unused."""
    limits.check(raw)
    return message_from_bytes(raw)


def _is_text(part: Message, data: bytes) -> bool:
    is_utf_16 = part.get_content_maintype() == "text" and "16" in (part.get_content_charset() or "")
    return is_utf_16 or (part.get_content_type() in ("text/plain", "text/html") and b"\0" not in data[:2000])


def _decoded(part: Message, data: bytes) -> str:
    text = decode(data, part.get_content_charset() or "utf-8")
    return (text or "").replace("\r\n", "\n").lstrip("\ufeff")


def _body_text(part: Message, data: bytes) -> str:
    text = _decoded(part, data)
    if part.get_content_subtype() == "html":
        text = html.to_text(text)
    elif str(part.get_param("format", "")).lower() == "flowed":
        text = quoting.unflowed(text, str(part.get_param("delsp", "")).lower() == "yes")
    return text.replace("\xa0", " ") if text.strip() else ""


def _open_winmail(data: bytes) -> tuple[str, list[Attachment]]:
    """Return the text of a winmail.dat, and its files."""
    from tnefparse import TNEF

    try:
        packed = TNEF(data, do_checksum=False)
        files = [Attachment(headers.unencoded(file.long_filename()), bytes(file.data)) for file in packed.attachments]
        return _winmail_body(packed).replace("\r\n", "\n").replace("\0", ""), files
    except BotError:
        raise
    except Exception as error:  # the libraries raise whatever the damage leads them to
        raise Unreadable(
            "Its winmail.dat is damaged. Set Outlook to send plain text or HTML, not rich text."
        ) from error


def _winmail_body(packed: Any) -> str:
    if packed.body:
        return _winmail_text(packed.body)
    if packed.htmlbody:
        return html.to_text(_winmail_text(packed.htmlbody))
    if not packed.has_body():
        return ""
    from striprtf.striprtf import rtf_to_text

    return str(rtf_to_text(_winmail_text(packed.rtfbody), errors="replace")).encode("utf-8", "replace").decode()


def _winmail_text(value: str | bytes) -> str:
    limits.check_text(len(value))
    return value if isinstance(value, str) else decode(value, "utf-8") or ""


def _signed_content(data: bytes) -> bytes:
    """Return the mail inside an smime.p7m. Its signature is not checked, and proves nothing here."""
    from asn1crypto.cms import ContentInfo

    try:
        wrapper = ContentInfo.load(data)
        if wrapper["content_type"].native != "signed_data":
            raise Unreadable("It is encrypted, and I have no key. Please send it again without encryption.")
        return bytes(wrapper["content"]["encap_content_info"]["content"].native)
    except (ValueError, TypeError, KeyError) as error:
        raise Unreadable("Its smime.p7m is damaged. Please send it again without a digital signature.") from error
