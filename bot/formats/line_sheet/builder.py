"""Building a LineSheet from the entries of a sheet."""

import re
from dataclasses import replace

from bot.formats.line_sheet.groups import Groups
from bot.formats.line_sheet.names import Named, unreadable
from bot.formats.line_sheet.outline import LISTS, UNIT_SIZES, Entry
from bot.formats.line_sheet.positions import CENTRE_FIRST, Order, fits_cards, has_centres_first
from bot.formats.line_sheet.rows import Rows
from bot.formats.line_sheet.timetable import Timetable
from bot.league.line_sheet import FULL_LINE_UP, LineSheet, Situation
from bot.league.model import Player

_MARKED = re.compile(r"\b(?:LW|RW)\b|\(C\)|\bC:")
MOST_LINES = 8  # a position's row with so many names gives its shifts, not its depth


class Builder:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._lists: dict[str, list[Named]] = {kind: [] for kind in LISTS}

    def build(self, entries: list[Entry]) -> LineSheet:
        entries = self._with_the_lines_order([entry for entry in entries if entry.text or entry.line.taken])
        entries = self._with_the_power_plays_order(entries)
        found = Groups(self._rows)
        timetable = Timetable(self._rows, found)
        # Lines come before the shifts that name them, wherever they stand, and a starter before his backup.
        self._rows.each([e for e in entries if e.kind in ("line", "pair") and e.text], found.add)
        found.split_rows_of_five(entries)
        by_shift = [e for e in entries if e.kind == "depth" and len(self._rows.roster.players_on(e.line)) >= MOST_LINES]
        self._rows.each(by_shift, timetable.add_positions_shifts)
        found.add_depth_chart([entry for entry in entries if entry.kind == "depth" and entry not in by_shift])
        self._rows.each([unit for e in entries if e.kind in UNIT_SIZES for unit in found.each_unit(e)], found.add)
        self._rows.each(sorted((e for e in entries if e.kind in LISTS), key=lambda entry: entry.key), self._add_list)
        shifts = timetable.build(entries)
        groups = [group for group in found.by_name.values() if group]
        sheet = LineSheet(
            self._rows.roster.team,
            lines=tuple(group for group in groups if group.situation is Situation.EVEN),
            shifts=shifts,
            units=tuple(group for group in groups if group.situation is not Situation.EVEN),
            goalies=self._listed("goalies"),
            extras=self._listed("extras"),
            shot_order=self._listed("shot order"),
            assumed=tuple(dict.fromkeys(self._rows.assumed)),
        )
        for player, _, line in self._lists["scratches"]:
            if player in sheet.dressed:
                self._rows.faults.append(unreadable(f"{player.name} is scratched, but the sheet also uses him.", line))
        on_lines = {spot.player for group in sheet.lines for spot in group.spots}
        if len(on_lines) >= FULL_LINE_UP and set(sheet.extras) - on_lines:
            note = 'I counted the extras as dressed. If they sit out, list them under "Scratches".'
            return replace(sheet, assumed=(*sheet.assumed, note))
        return sheet

    def _with_the_lines_order(self, entries: list[Entry]) -> list[Entry]:
        lines = [entry for entry in entries if entry.kind == "line" and entry.order.forwards == Order().forwards]
        lines = [entry for entry in lines if not entry.line.by_cards]
        if any(entry.line.columns or re.search(r"\b(?:LW|RW)\b", entry.text) for entry in lines):
            return entries
        if not has_centres_first(
            [self._rows.roster.players_on(*entry.lines) for entry in lines if not entry.order.columns]
        ):
            return entries
        self._rows.assumed.append("Your lines start with the centre, so I read them as C, LW, RW.")
        return [replace(entry, order=replace(entry.order, forwards=CENTRE_FIRST)) for entry in entries]

    def _with_the_power_plays_order(self, entries: list[Entry]) -> list[Entry]:
        """Read the power play's forwards in another order than the lines', if every unit's cards demand it."""
        units = [e for e in entries if e.kind == "PP" and not e.order.columns and not e.line.by_cards]
        rows = [self._rows.roster.players_on(*entry.lines) for entry in units]
        if not units or any(len(row) != 5 for row in rows) or any(_MARKED.search(entry.text) for entry in units):
            return entries
        given = units[0].order.forwards
        other = CENTRE_FIRST if given == Order().forwards else Order().forwards
        is_plain = all(fits_cards(row, other) and not fits_cards(row, given) for row in rows)
        if not is_plain or (len(units) == 1 and other == CENTRE_FIRST):
            return entries
        self._rows.assumed.append(f"By their cards, I read the forwards on the power play as {', '.join(other)}.")
        return [replace(e, order=replace(e.order, forwards=other)) if e in units else e for e in entries]

    def _listed(self, kind: str) -> tuple[Player, ...]:
        return tuple(named.player for named in self._lists[kind])

    def _add_list(self, entry: Entry) -> None:
        if entry.kind == "unruled":
            self._rows.assumed.append(f'No rule covers "{entry.line.text.partition(":")[0]}", so I skipped it.')
            return
        if entry.kind != "shot order" and entry.text.lower() in ("none", "nobody"):
            return
        names = self._rows.names(entry, self._listed(entry.kind))
        if _is_in_columns(entry, names):
            raise unreadable("The list is not in the order of its numbers. Write it in one column.", entry.line)
        self._lists[entry.kind] += names


def _is_in_columns(entry: Entry, names: list[Named]) -> bool:
    """Return True if a numbered list runs down several columns, so that reading across would reorder it."""
    ranks = [int(rank) for rank in re.findall(r"\b(\d\d?)[.)]\s?[^\W\d]", entry.text)]
    starts = [line.key for line in entry.lines if line.kind == "row"]
    return ranks != sorted(ranks) or (
        starts[:2] == ["1", "2"] and len(names) > sum(bool(line.rest) for line in entry.lines)
    )
