"""Recognise compressed files by their first bytes, and read the small files in a zip or gzip."""

import gzip
import io
import re
import zipfile
import zlib
from dataclasses import dataclass, field

MEMBERS = 500
MEMBER_BYTES = 1_000_000
UNPACKED_BYTES = 5_000_000

ZIP, GZIP = (b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08", b"PK00"), b"\x1f\x8b"
OTHER_ARCHIVES = re.compile(
    rb"7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|MSCF\0|\x60\xea|..-l[hz].-|SIT!|StuffIt|\x1f\x9d", re.S
)
PICTURES = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0{4}|II\*\0|MM\0\*|....ftyp|<svg", re.S)
DOCUMENTS = re.compile(rb"%PDF|\{\\rtf|\xd0\xcf\x11\xe0")
CARDS = re.compile(rb"BEGIN:V(?:CARD|CALENDAR)|-----BEGIN PGP", re.I)
UNPACKING_FAULTS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError, OverflowError)


@dataclass
class Inside:
    names: list[str] = field(default_factory=list)
    small_files: dict[str, bytes] = field(default_factory=dict)
    damaged: bool = False

    @property
    def is_office_document(self) -> bool:
        return "[Content_Types].xml" in self.names or {"mimetype", "content.xml"} <= set(self.names)


def is_archive(data: bytes) -> bool:
    return data.startswith((*ZIP, GZIP)) or bool(OTHER_ARCHIVES.match(data))


def is_decoration(data: bytes) -> bool:
    """Recognise a logo, a photograph or an address card."""
    return bool(PICTURES.match(data) or CARDS.match(data))


def is_document(data: bytes) -> bool:
    return bool(DOCUMENTS.match(data))


def look_inside(data: bytes, budget: int = UNPACKED_BYTES) -> Inside:
    """List an archive, and unpack up to `budget` bytes. An archive that cannot be opened comes back empty."""
    inside = Inside()
    try:
        if data.startswith(GZIP):
            inside.names.append("")
            with gzip.open(io.BytesIO(data)) as packed:
                content = packed.read(min(MEMBER_BYTES, budget) + 1)
            if len(content) <= min(MEMBER_BYTES, budget):
                inside.small_files[""] = content
        elif data.startswith(ZIP) and data.count(b"PK\x01\x02") <= MEMBERS:
            _look_into_zip(data, inside, budget)
    except UNPACKING_FAULTS:
        inside.damaged = True
    return inside


def _look_into_zip(data: bytes, inside: Inside, budget: int) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        members = [m for m in packed.infolist() if not re.search(r"__MACOSX/|\.DS_Store$|/$|^$", m.filename)]
        inside.names += [member.filename for member in members]
        for member in members:
            # Other methods unpack with no bound on memory.
            is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) and not member.flag_bits & 1
            if is_plain and member.file_size <= min(MEMBER_BYTES, budget):
                budget -= member.file_size
                with packed.open(member) as file:
                    inside.small_files[member.filename] = file.read(member.file_size)


def pack(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if is_archive(content) else None)
    return packed.getvalue()
