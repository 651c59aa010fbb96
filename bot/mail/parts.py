"""Walking a MIME tree for its text and its files, through forwards, signed mail and winmail.dat."""

from dataclasses import dataclass, field
from email.message import Message

import mailparser

from bot.errors import OverLimit
from bot.mail import headers, html, limits, quoting, wrappers
from bot.text import decode

GMAIL_REACTION = "text/vnd.google.email-reaction+json"


@dataclass(frozen=True)
class Attachment:
    name: str  # as the sender gave it: possibly empty, and never to be used as a path
    content: bytes


@dataclass
class Contents:
    texts: list[str] = field(default_factory=list)
    files: list[Attachment] = field(default_factory=list)
    forwarded_texts: list[str] = field(default_factory=list)
    winmail_texts: list[str] = field(default_factory=list)
    spare_html: str = ""  # the same words as the plain text, but never wrapped
    text_bytes: int = 0
    has_reaction: bool = False  # a part holds an emoji reaction


def contents_of(message: Message) -> Contents:
    contents = Contents()
    contents.texts = _walk(message, contents, 0, is_forwarded=False)
    if len(contents.files) > limits.PARTS:
        raise OverLimit(f"The mail has more than {limits.PARTS} parts, which is the limit.")
    # Outlook mostly repeats the words outside winmail.dat.
    (contents.forwarded_texts if any(contents.texts) else contents.texts).extend(contents.winmail_texts)
    return contents


def _walk(part: Message, contents: Contents, depth: int, is_forwarded: bool) -> list[str]:
    """Return the part's own texts. Everything else goes into `contents`."""
    if depth > limits.NESTING:
        raise OverLimit(f"The mail's parts are nested more than {limits.NESTING} deep, which is the limit.")
    payload = part.get_payload()
    if not isinstance(payload, list):
        return _take_leaf(part, contents, depth, is_forwarded)
    children = [c for c in payload if isinstance(c, Message) and c.get_content_type() != "application/applefile"]
    contents.has_reaction |= not is_forwarded and any(c.get_content_type() == GMAIL_REACTION for c in children)
    if part.get_content_maintype() == "message":
        return _take_forward(children, contents, depth)
    if part.get_content_subtype() == "alternative":
        return _take_alternatives(children, contents, depth, is_forwarded)
    return [text for child in children for text in _walk(child, contents, depth + 1, is_forwarded)]


def _take_forward(mails: list[Message], contents: Contents, depth: int) -> list[str]:
    for mail in mails:
        texts = _walk(mail, contents, depth + 1, is_forwarded=True)
        contents.forwarded_texts += texts
    return []


def _take_alternatives(children: list[Message], contents: Contents, depth: int, is_forwarded: bool) -> list[str]:
    """Return the text of the first alternative that has any, and collect the files of all."""
    texts: list[str] = []
    for child in children:
        if not (any(texts) and child.get_content_maintype() == "text"):
            found = _walk(child, contents, depth + 1, is_forwarded)
            texts = texts if any(texts) else found
        elif child.get_content_subtype() == "html" and not is_forwarded:
            contents.spare_html = _decoded(child)[: limits.TEXT_BYTES]
    return texts


def _take_leaf(part: Message, contents: Contents, depth: int, is_forwarded: bool) -> list[str]:
    data, name = part.get_payload(decode=True), headers.file_name(part)
    if not isinstance(data, bytes) or part.get_content_subtype().endswith("-signature"):
        return []
    if part.get_content_subtype().endswith("pkcs7-mime") or name.lower() == "smime.p7m":
        return _walk(_inner_mail(wrappers.signed_content(data)), contents, depth + 1, is_forwarded)
    if name.lower().endswith(".eml") and data:
        return _take_forward([_inner_mail(data)], contents, depth)
    if data.startswith(wrappers.TNEF_SIGNATURE):
        body, files = wrappers.open_winmail(data)
        contents.files += [Attachment(headers.unencoded(name), content) for name, content in files]
        (contents.forwarded_texts if is_forwarded else contents.winmail_texts).append(body)
    elif _is_text(part, data) and not name and part.get_content_disposition() != "attachment":
        contents.text_bytes += len(data)
        limits.check_text(contents.text_bytes)
        return [_body_text(part)]
    elif data or name:
        contents.files.append(Attachment(name, data))
    return []


def _is_text(part: Message, data: bytes) -> bool:
    is_utf_16 = part.get_content_maintype() == "text" and "16" in (part.get_content_charset() or "")
    return is_utf_16 or (part.get_content_type() in ("text/plain", "text/html") and b"\0" not in data[:2000])


def _inner_mail(data: bytes) -> Message:
    limits.check(data)
    inner: Message = mailparser.parse_from_bytes(data).message
    return inner


def _decoded(part: Message) -> str:
    data = part.get_payload(decode=True)
    text = decode(data, part.get_content_charset() or "utf-8") if isinstance(data, bytes) else None
    return (text or "").replace("\r\n", "\n").lstrip("\ufeff")


def _body_text(part: Message) -> str:
    text = _decoded(part)
    if part.get_content_subtype() == "html":
        text = html.to_text(text)
    elif str(part.get_param("format", "")).lower() == "flowed":
        text = quoting.unflowed(text, str(part.get_param("delsp", "")).lower() == "yes")
    return text.replace("\xa0", " ") if text.strip() else ""
