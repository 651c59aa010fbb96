"""Reading rows one by one and collecting their faults, so that all can be reported at once."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from bot.errors import Unreadable
from bot.formats.line_sheet.labels import Line
from bot.formats.line_sheet.names import Named, Roster, unreadable
from bot.formats.line_sheet.outline import Entry
from bot.league.model import Player

T = TypeVar("T")


class AlreadyReported(Exception):
    """A row refers to another row whose fault has been reported."""


class Rows:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.faults: list[Unreadable] = []
        self.assumed: list[str] = []

    def each(self, rows: Iterable[T], read: Callable[[T], object]) -> None:
        """Read every row, and record the fault of each that cannot be read."""
        for row in rows:
            try:
                read(row)
            except Unreadable as fault:
                self.faults.append(fault)
            except AlreadyReported:
                continue

    def names(self, entry: Entry, earlier: tuple[Player, ...] = ()) -> list[Named]:
        try:
            names = self.roster.read(entry.lines)
        except Unreadable as fault:
            if later := [line for line in entry.lines if line.number > (fault.line_number or 0)][:10]:
                self.each([replace(entry, lines=later)], self.names)
            raise
        if not names:
            raise unreadable("Players' names are expected here.", entry.line)
        for at, (player, _, line) in enumerate(names):
            if player in earlier or any(other.player == player for other in names[:at]):
                raise unreadable(f"{player.name} is listed twice.", line)
        return names


def check_size(line: Line, names: list[Named], what: str, sizes: tuple[int, ...]) -> None:
    if len(names) not in sizes:
        raise unreadable(f"{what} needs {' or '.join(map(str, sizes))} players, but has {len(names)}.", line)
