"""The injury chart: games missed, by roll and by GP+GI."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Column:
    lowest: int
    highest: int
    rows: tuple[tuple[int, int], ...]  # (highest roll, games missed), rising from a roll of 1

    @property
    def sides(self) -> int:
        return self.rows[-1][0]

    def games_missed(self, roll: int) -> int:
        return next(games for highest, games in self.rows if roll <= highest)


@dataclass(frozen=True)
class Chart:
    columns: tuple[Column, ...]
    stand_in: bool = False

    def column(self, gp_and_gi: int) -> Column:
        """Return the column for a GP+GI. Columns rise from 0 without a gap, and the last serves for anything higher."""
        return next((column for column in self.columns if gp_and_gi <= column.highest), self.columns[-1])
