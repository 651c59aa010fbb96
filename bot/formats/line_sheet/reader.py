"""Reading a typed line sheet or a pasted report into a LineSheet."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Unreadable
from bot.formats.line_sheet.bounds import NAME_THE_TEAM, NOT_UNDERSTOOD, find_bounds, find_team
from bot.formats.line_sheet.grids import read_lines
from bot.formats.line_sheet.groups import Reading
from bot.formats.line_sheet.labels import MAX_LINES, typed_lines
from bot.formats.line_sheet.names import Named, Roster, unreadable
from bot.formats.line_sheet.outline import LISTS, UNIT_SIZES, Entry, Outline
from bot.formats.line_sheet.positions import CENTRE_FIRST, WING_FIRST
from bot.formats.line_sheet.timetable import Timetable
from bot.formats.names import Directory
from bot.league.line_sheet import FULL_LINE_UP, LineSheet, Situation, side_of

MAX_ENTRIES = 300
MOST_LINES = 8  # a position's row with so many names gives its shifts, not its depth


class UnreadableRows(Unreadable):
    """The faults of all the rows that could not be read. `cause` and `line_number` are those of the first."""

    def __init__(self, faults: Sequence[Unreadable], understood: LineSheet) -> None:
        self.faults = sorted({str(fault): fault for fault in faults}.values(), key=lambda f: f.line_number or 0)
        self.understood = understood
        super().__init__(self.faults[0].cause, self.faults[0].line_number)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def rows_of(text: str, directory: Directory, team: str | None = None) -> list[str]:
    """Return the lines of a mail that belong to the sheet, or none if the sheet cannot be found."""
    lines = read_lines(text)
    try:
        bounds = find_bounds(lines, Roster(directory, find_team(lines, directory, team)))
    except Unreadable:
        return []
    typed = typed_lines(text)
    return [typed[line.number - 1] for line in bounds.rows]


def read_line_sheet(text: str, directory: Directory, team: str | None = None) -> LineSheet:
    """Read a sheet. `team` is the sender's team, and is used if the sheet names none."""
    if len(text.splitlines()) > MAX_LINES:
        raise Unreadable(f"The text is over {MAX_LINES:,} lines long. Send the line sheet by itself.")
    lines = read_lines(text)
    roster = Roster(directory, find_team(lines, directory, team))
    bounds, outline, reading = find_bounds(lines, roster), Outline(roster), Reading(roster)
    for line in bounds.rows:
        if len(outline.entries) > MAX_ENTRIES:
            raise unreadable(f"The sheet has over {MAX_ENTRIES} rows. Send one sheet at a time.", line)
        reading.each([line], outline.take)
    reading.faults += [unreadable(NOT_UNDERSTOOD, line) for line in bounds.strays]
    sheet = _build(reading, [entry for entry in outline.entries if entry.text or entry.line.taken])
    skipped = [f'I skipped the remark "{remark}".' for remark in bounds.remarks]
    sheet = replace(sheet, title=bounds.title, assumed=(*dict.fromkeys(reading.assumed), *skipped))
    named = {*sheet.dressed, *sheet.shot_order}
    if 2 * sum(player.team == roster.team for player in named) < len(named):
        raise Unreadable(f"Most of these players are not on {roster.team}. {NAME_THE_TEAM}")
    if reading.faults:
        raise UnreadableRows(reading.faults, sheet)
    if not named:
        raise Unreadable('The sheet names no players. Add rows like "Line 1: Smith, Jones, Brown".')
    return sheet


def _build(reading: Reading, entries: list[Entry]) -> LineSheet:
    def of(*kinds: str) -> list[Entry]:
        return [entry for entry in entries if entry.kind in kinds]

    _detect_centres_first(reading, entries)
    _detect_power_play_order(reading, [e for e in of("PP") if not e.order.columns and not e.line.by_cards])
    # Lines come before the units and shifts that name them, wherever they stand.
    reading.each([entry for entry in of("line", "pair") if entry.text], reading.add_group)
    reading.split_rows_of_five(entries)
    timetable = Timetable(reading)
    by_shift = [entry for entry in of("depth") if len(reading.roster.players_on(entry.line)) >= MOST_LINES]
    reading.each(by_shift, timetable.add_positions_shifts)
    charts = ([e for e in of("depth") if side_of(e.key) == side and e not in by_shift] for side in "FD")
    reading.each(filter(None, charts), reading.add_depth_chart)
    reading.each(of(*UNIT_SIZES), reading.add_units)
    lists: dict[str, list[Named]] = {kind: [] for kind in LISTS}
    starter_first = sorted(of(*LISTS), key=lambda entry: entry.key)
    reading.each(starter_first, lambda entry: _add_to_list(reading, entry, lists[entry.kind]))
    groups = [group for group in reading.groups.values() if group]
    sheet = LineSheet(
        reading.roster.team,
        lines=tuple(group for group in groups if group.situation is Situation.EVEN),
        shifts=timetable.build(entries),
        units=tuple(group for group in groups if group.situation is not Situation.EVEN),
        goalies=tuple(named.player for named in lists["goalies"]),
        extras=tuple(named.player for named in lists["extras"]),
        shot_order=tuple(named.player for named in lists["shot order"]),
    )
    for player, _, line in lists["scratches"]:
        if player in sheet.dressed:
            reading.faults.append(unreadable(f"{player.name} is scratched, but the sheet also uses him.", line))
    on_lines = {spot.player for group in sheet.lines for spot in group.spots}
    if len(on_lines) >= FULL_LINE_UP and set(sheet.extras) - on_lines:
        reading.assumed.append('I counted the extras as dressed. If they sit out, list them under "Scratches".')
    return sheet


def _detect_centres_first(reading: Reading, entries: list[Entry]) -> None:
    """Read all forwards as C, LW, RW, if every line starts with a centre and at most one has a centre second."""
    lines = [e for e in entries if e.kind == "line" and e.order.forwards == WING_FIRST and not e.line.by_cards]
    if any(entry.line.columns or re.search(r"\b(?:LW|RW)\b", entry.text) for entry in lines):
        return
    rows = [reading.roster.players_on(*entry.lines) for entry in lines if not entry.order.columns]
    first, second = (sum(len(row) > 2 and "C" in row[at].positions for row in rows) for at in (0, 1))
    if first == len(rows) >= 3 and second <= 1:
        reading.assumed.append("Your lines start with the centre, so I read them as C, LW, RW.")
        for entry in entries:
            entry.order = replace(entry.order, forwards=CENTRE_FIRST)


def _detect_power_play_order(reading: Reading, units: list[Entry]) -> None:
    """Read the power play's forwards in another order than the lines', if every unit's cards demand it."""

    def fits(unit: Entry, positions: Sequence[str]) -> bool:
        players = reading.roster.players_on(*unit.lines)
        return len(players) == 5 and all(position in players[at].positions for at, position in enumerate(positions))

    if not units or any(re.search(r"\b(?:LW|RW)\b|\(C\)|\bC:", unit.text) for unit in units):
        return
    given = units[0].order.forwards
    other = CENTRE_FIRST if given == WING_FIRST else WING_FIRST
    if all(fits(unit, other) and not fits(unit, given) for unit in units) and (units[1:] or other == WING_FIRST):
        reading.assumed.append(f"By their cards, I read the forwards on the power play as {', '.join(other)}.")
        for unit in units:
            unit.order = replace(unit.order, forwards=other)


def _add_to_list(reading: Reading, entry: Entry, listed: list[Named]) -> None:
    if entry.kind == "unruled":
        reading.assumed.append(f'No rule covers "{entry.line.text.partition(":")[0]}", so I skipped it.')
    elif entry.kind == "shot order" or entry.text.lower() not in ("none", "nobody"):
        names = reading.names(entry, tuple(named.player for named in listed))
        if _is_in_columns(entry, names):
            raise unreadable("The list is not in the order of its numbers. Write it in one column.", entry.line)
        listed += names


def _is_in_columns(entry: Entry, names: list[Named]) -> bool:
    """Return True if a numbered list runs down several columns, so that reading across would reorder it."""
    ranks = [int(rank) for rank in re.findall(r"\b(\d\d?)[.)]\s?[^\W\d]", entry.text)]
    starts = [line.key for line in entry.lines if line.kind == "row"]
    has_several_to_a_row = len(names) > sum(bool(line.rest) for line in entry.lines)
    return ranks != sorted(ranks) or (starts[:2] == ["1", "2"] and has_several_to_a_row)
