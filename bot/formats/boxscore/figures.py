"""Read a cell as a count or a length of time."""

import re
from functools import lru_cache

REGULATION = 3600  # seconds

_COUNT = re.compile(r"([-+]?[0-9]{1,4})(?:[.,]0+|:00)?")
_CLOCK = re.compile(r"(?:([0-9]{1,2}):)?([0-9]{1,3})[:'m]([0-5][0-9])s?")
_DECIMAL = re.compile(r"[0-9]{1,3}(?:[.,][0-9]{1,6})?m?")


def is_blank(cell: str) -> bool:
    return not cell.strip("-.:")


@lru_cache(maxsize=1024)
def count_of(cell: str) -> int | None:
    """Read a whole number. A blank is zero, and so is Even."""
    if is_blank(cell) or cell.lower() in ("e", "even"):
        return 0
    return int(count[1]) if (count := _COUNT.fullmatch(cell)) else None


@lru_cache(maxsize=8192)
def length_of(cell: str) -> int | None:
    """Read minutes, or minutes and seconds, as seconds."""
    if is_blank(cell):
        return 0
    if clock := _CLOCK.fullmatch(cell):
        hours, minutes, seconds = (int(part or 0) for part in clock.groups())
        # A spreadsheet saves 24:40 as 24:40:00.
        return hours * 60 + minutes if hours > 3 and not seconds else hours * 3600 + minutes * 60 + seconds
    return round(float(cell.replace(",", ".").rstrip("m")) * 60) if _DECIMAL.fullmatch(cell) else None
