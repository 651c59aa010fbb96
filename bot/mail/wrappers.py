"""Attachments that hold the mail itself: Outlook's winmail.dat, and opaque S/MIME."""

from typing import Any

from bot.errors import BotError, Unreadable
from bot.mail import html, limits
from bot.text import decode

TNEF_SIGNATURE = b"\x78\x9f\x3e\x22"


def open_winmail(data: bytes) -> tuple[str, list[tuple[str, bytes]]]:
    """Return the text of a winmail.dat, and each file's name and content."""
    from tnefparse import TNEF

    try:
        packed = TNEF(data, do_checksum=False)
        files = [(file.long_filename(), bytes(file.data)) for file in packed.attachments]
        return _body(packed).replace("\r\n", "\n").replace("\0", ""), files
    except BotError:
        raise
    except Exception as error:  # the libraries raise whatever the damage leads them to
        raise Unreadable(
            "Its winmail.dat is damaged. Set Outlook to send plain text or HTML, not rich text."
        ) from error


def _body(packed: Any) -> str:
    if packed.body:
        return _text(packed.body)
    if packed.htmlbody:
        return html.to_text(_text(packed.htmlbody))
    if not packed.has_body():
        return ""
    from striprtf.striprtf import rtf_to_text

    return str(rtf_to_text(_text(packed.rtfbody), errors="replace")).encode("utf-8", "replace").decode()


def _text(value: str | bytes) -> str:
    limits.check_text(len(value))
    return value if isinstance(value, str) else decode(value, "utf-8") or ""


def signed_content(data: bytes) -> bytes:
    """Return the mail inside an smime.p7m. Its signature is not checked, and proves nothing here."""
    from asn1crypto.cms import ContentInfo

    try:
        wrapper = ContentInfo.load(data)
        if wrapper["content_type"].native != "signed_data":
            raise Unreadable("It is encrypted, and I have no key. Please send it again without encryption.")
        return bytes(wrapper["content"]["encap_content_info"]["content"].native)
    except (ValueError, TypeError, KeyError) as error:
        raise Unreadable("Its smime.p7m is damaged. Please send it again without a digital signature.") from error
