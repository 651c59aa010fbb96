"""How much of a mail the bot will read. Each is far above real use."""

import re

from bot.errors import OverLimit

MAIL_BYTES = 15_000_000
HEADER_BYTES = 100_000
LINES = 300_000
PARTS = 200
CONTAINERS = 30
NESTING = 10
TEXT_BYTES = 1_000_000
TAGS = 50_000

BLANK_LINE = re.compile(rb"\r?\n\r?\n")
CONTAINER = re.compile(rb"\ncontent-type:\s*(?:multipart|message)/")
BOUNDARY = re.compile(rb'boundary(?<=[;\s]boundary)[*0]{0,3}\s*=\s*"?([^"\r\n;]{1,200})')
LONG_TYPE_HEADER = re.compile(rb"\ncontent-(?:type|disposition):(?:[^\n]|\n[ \t]){5000}")


def header_length(raw: bytes) -> int:
    blank = BLANK_LINE.search(raw, 0, HEADER_BYTES + 4)
    return blank.end() if blank else len(raw)


def too_large(size: int) -> OverLimit:
    return OverLimit(f"The mail is too large: {size / 1e6:.0f} MB, where the limit is {MAIL_BYTES // 10**6} MB.")


def check_text(size: int) -> None:
    if size > TEXT_BYTES:
        raise OverLimit(f"The mail's text is longer than {TEXT_BYTES // 10**6} MB, which is the limit.")


def check(raw: bytes) -> None:
    """Raise OverLimit before anything is parsed, since parsing is what takes the time and the memory."""
    if len(raw) > MAIL_BYTES:
        raise too_large(len(raw))
    raw = raw.lower()  # a search that ignores case takes several times as long
    if header_length(raw) > HEADER_BYTES or LONG_TYPE_HEADER.search(raw):
        raise OverLimit("The mail's headers are longer than the limit.")
    if max(raw.count(b"\n"), raw.count(b"\r")) > LINES:
        raise OverLimit(f"The mail has more than {LINES:,} lines, which is the limit.")
    boundaries = set(BOUNDARY.findall(raw))
    if max(len(CONTAINER.findall(raw)), len(boundaries)) > CONTAINERS:
        raise OverLimit(f"The mail has more than {CONTAINERS} nested parts, which is the limit.")
    if sum(raw.count(b"\n--" + boundary.rstrip()) - 1 for boundary in boundaries) > PARTS:
        raise OverLimit(f"The mail has more than {PARTS} parts, which is the limit.")
