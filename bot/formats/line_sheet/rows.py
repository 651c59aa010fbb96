"""Reads the rows of a sheet one by one. It goes on past a fault, so that all are reported at once."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.errors import Unreadable
from bot.formats.line_sheet.labels import Line
from bot.formats.line_sheet.names import Named, Roster, unreadable
from bot.formats.line_sheet.outline import Entry
from bot.league.model import Player


class AlreadyReported(Exception):
    """A row rests on one that could not be read."""


class Rows:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.faults: list[Unreadable] = []
        self.assumed: list[str] = []

    def each(self, entries: Sequence[Entry], add: Callable[[Entry], None]) -> None:
        for entry in entries:
            try:
                add(entry)
            except Unreadable as fault:
                self.faults.append(fault)
            except AlreadyReported:
                continue

    def names(self, entry: Entry, earlier: tuple[Player, ...] = ()) -> list[Named]:
        try:
            names = self.roster.read(entry.lines)
        except Unreadable as fault:
            if later := [line for line in entry.lines if line.number > (fault.line_number or 0)][:10]:
                self.each([replace(entry, lines=later)], self._only_check_names)
            raise
        if not names:
            raise unreadable("Players' names are expected here.", entry.line)
        for at, (player, _, line) in enumerate(names):
            if player in earlier or any(other.player == player for other in names[:at]):
                raise unreadable(f"{player.name} is listed twice.", line)
        return names

    def _only_check_names(self, entry: Entry) -> None:
        self.names(entry)


def check_size(line: Line, names: list[Named], what: str, sizes: tuple[int, ...]) -> None:
    if len(names) not in sizes:
        raise unreadable(f"{what} needs {' or '.join(map(str, sizes))} players, but has {len(names)}.", line)
