"""Patterns that are compiled on first use. Compiling all of the large ones would double a short command's time."""

import re
from typing import Any, cast


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self.flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, member := getattr(re.compile(self.pattern, self.flags), name))
        return member


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Return a stand-in for `re.compile`'s result. It has the same methods, but the `re` functions do not take it."""
    return cast(re.Pattern[str], _LazyPattern(pattern, flags))
