"""Pauses that double each time that something fails."""

from collections.abc import Hashable
from time import monotonic

LONGEST = 24  # times the first pause


class Backoff:
    """The pauses that `run` keeps from round to round. `poll` starts with none, so it tries everything."""

    def __init__(self, first_pause: float = 0) -> None:
        self._first_pause, self.longest_pause = first_pause, first_pause * LONGEST
        self._pauses: dict[Hashable, tuple[float, float]] = {}  # the last pause, and its end
        self.errors: dict[Hashable, str] = {}  # the last of each

    def is_due(self, what: Hashable) -> bool:
        return what not in self._pauses or monotonic() >= self._pauses[what][1]

    def failed(self, what: Hashable, error: str = "") -> None:
        pause = min(self._pauses[what][0] * 2 if what in self._pauses else self._first_pause, self.longest_pause)
        self._pauses[what], self.errors[what] = (pause, monotonic() + pause), error

    def worked(self, what: Hashable) -> None:
        self._pauses.pop(what, None)
