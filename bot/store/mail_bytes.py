"""Taking the attachments out of a mail's bytes, and putting them back byte for byte.

The database keeps the rest of the mail, and a JSON list of the parts that were taken out.
"""

import base64
import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from bot.store import files
from bot.store.database import Database

# A blank line, then at least a kilobyte in base64.
BASE64_BODY = re.compile(rb"\n\r?\n(([A-Za-z0-9+/]{60,}+)(\r?\n)[A-Za-z0-9+/=\r\n]{1300,})")
DECLARED_BASE64 = re.compile(rb"(?i)transfer-encoding: *base64\r?\n(?:[^\r\n]+\r?\n)*\r?\n\Z")
PART_END = re.compile(rb"\s*\n--\S")
MOST_BODIES = 200
MOST_KEPT = 100_000  # bytes of a received mail in the database, so that no sender can make the backups large


class Part(NamedTuple):
    at: int  # its offset in the rest of the mail
    digest: str
    width: int = 0  # of its base64 lines, or 0 if it is not encoded
    line_end: str = ""
    zip_frame: str = ""  # for a zip that the bot made of stored files; see `_frame`


class Piece(NamedTuple):
    encoded: bytes
    content: bytes
    width: int = 0
    line_end: str = ""


def pieces(raw: bytes) -> Iterator[Piece]:
    """Cut a mail into its base64 bodies and the text between them."""
    done = 0
    for found in islice(BASE64_BODY.finditer(raw), MOST_BODIES):
        body, width, line_end = found[1].rstrip(), len(found[2]), found[3].decode()
        try:
            content = base64.b64decode(body)
        except ValueError:
            continue
        if _encoded(content, width, line_end) == body:
            text, done = raw[done : found.start(1)], found.start(1) + len(body)
            yield Piece(text, text)
            yield Piece(body, content, width, line_end)
    yield Piece(raw[done:], raw[done:])


def _encoded(content: bytes, width: int, line_end: str) -> bytes:
    if not width:
        return content
    text = base64.b64encode(content)
    return line_end.encode().join([text[start : start + width] for start in range(0, len(text), width)])


def split_received(db: Database, raw: bytes, store: Callable[[Database, bytes], str] = files.add) -> tuple[bytes, str]:
    """Store a mail's binary attachments, and any long text, as files. Return the rest and the parts."""
    rest, parts = b"", []
    for piece in pieces(raw):
        is_long = len(rest) + len(piece.encoded) > MOST_KEPT and len(piece.encoded) > 1000
        if is_long or (piece.width and b"\0" in piece.content):
            parts.append(Part(len(rest), store(db, piece.content), piece.width, piece.line_end))
        else:
            rest += piece.encoded
    return rest, json.dumps(parts)


def split_composed(db: Database, raw: bytes) -> tuple[bytes, str]:
    """Take out the attachments that are stored already. What the bot wrote stays, as no mailbox could give it back."""
    rest, parts = b"", []
    for piece in pieces(raw):
        if piece.width and files.is_listed(db, digest := files.digest_of(piece.content)):
            parts.append(Part(len(rest), digest, piece.width, piece.line_end))
        elif piece.width and (frame := _frame(db, piece.content)):
            parts.append(Part(len(rest), "", piece.width, piece.line_end, frame))
        else:
            rest += piece.encoded
    return rest, json.dumps(parts)


def join(db: Database, rest: bytes, parts: str, apart: dict[bytes, bytes] | None = None) -> tuple[bytes, bool]:
    """Return the mail, and whether it is whole. A part whose file is lost is left empty.

    If `apart` is given, whole attachments are put there by digest, and the mail has each one's digest as its content.
    That spares a reader from encoding, parsing and decoding them.
    """
    joined: list[bytes] = []
    done, is_whole = 0, True
    for part in (Part(*values) for values in json.loads(parts)):
        content = _filled(db, part.zip_frame) if part.zip_frame else files.read(db, part.digest)
        above = rest[done : part.at]
        is_attachment = part.width and DECLARED_BASE64.search(above[-2000:]) and PART_END.match(rest, part.at)
        if apart is not None and content and is_attachment:
            apart[part.digest.encode()], content = content, part.digest.encode()
        joined += above, _encoded(content or b"", part.width, part.line_end)
        done, is_whole = part.at, is_whole and content is not None
    return b"".join([*joined, rest[done:]]), is_whole


def _frame(db: Database, content: bytes) -> str:
    """Return the zip in base64, with each stored member emptied and its digest as its comment.

    Return "" unless the content is a zip that comes back the same from its frame.
    """
    frame = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(frame, "w") as target:
            for member in source.infolist():
                data = source.read(member)
                if files.is_listed(db, digest := files.digest_of(data)):
                    member.comment, data = digest.encode(), b""
                target.writestr(member, data)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError):
        return ""
    encoded = base64.b64encode(frame.getvalue()).decode()
    return encoded if _filled(db, encoded) == content else ""


def _filled(db: Database, frame: str) -> bytes | None:
    whole = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(frame))) as source, zipfile.ZipFile(whole, "w") as target:
        for member in source.infolist():
            data = files.read(db, member.comment.decode()) if member.comment else source.read(member)
            if data is None:
                return None
            member.comment = b""
            target.writestr(member, data)
    return whole.getvalue()
