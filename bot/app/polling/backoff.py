"""Leaving alone, for longer each time, what keeps failing."""

from collections.abc import Hashable
from time import monotonic

LONGEST = 24  # times the first pause


class Backoff:
    """`run` keeps one from round to round. `poll` has a new one, and so tries everything at once."""

    def __init__(self, first_pause: float = 0) -> None:
        self._first_pause = first_pause
        self._pauses: dict[Hashable, tuple[float, float]] = {}  # the last pause, and its end

    def is_due(self, what: Hashable) -> bool:
        return what not in self._pauses or monotonic() >= self._pauses[what][1]

    def failed(self, what: Hashable) -> None:
        pause = self._pauses[what][0] * 2 if what in self._pauses else self._first_pause
        pause = min(pause, self._first_pause * LONGEST)
        self._pauses[what] = pause, monotonic() + pause

    def worked(self, what: Hashable) -> None:
        self._pauses.pop(what, None)
