"""Working out who takes each shift of each period."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle, islice, takewhile

from bot.formats.line_sheet.groups import Reading, as_number, check_size
from bot.formats.line_sheet.labels import Line
from bot.formats.line_sheet.names import Named, unreadable
from bot.formats.line_sheet.outline import SHIFT_SIZES, WHICH_PERIOD, Entry
from bot.formats.line_sheet.positions import place, place_by_cards
from bot.formats.line_sheet.shifts import Rotation, rotations_in, same_as
from bot.league.line_sheet import OVERTIME, PERIODS, SHIFTS_A_PERIOD, Shift, Situation, Spot, period_name

REFERENCE = re.compile(r"\b(?:(line|l|f)|pair|d)\s?(\d|(?<=\s)[a-h])\b[\s,;/&+-]*(?:and\s|with\s)?", re.IGNORECASE)
BARE_REFERENCE = re.compile(r"(?:(?:line|l|f)\s?)?(\d)(?:[\s,/+-]*([a-h])|[\s,/+-]+(\d))?|([a-h])", re.IGNORECASE)

When = tuple[int, int]  # a period, and a shift's number


class Timetable:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._spots: defaultdict[When, list[Spot]] = defaultdict(list)
        self._situations: dict[When, Situation] = {}  # overtime may not be five on five
        self._by_player: defaultdict[When, list[Named]] = defaultdict(list)
        self._from_whole_game: set[tuple[int, str]] = set()  # each period and side that has the whole game's rotation

    def build(self, entries: list[Entry]) -> tuple[Shift, ...]:
        self._find_the_defenses_rotations(entries)
        readers = {"rotation": self._add_rotations, "shift": self._add_shift}
        self._reading.each(_with_periods(entries), lambda entry: readers.get(entry.kind, self._add_taken)(entry))
        self._place_the_players_shifts()
        self._reading.each([entry for entry in entries if entry.kind == "same"], self._copy_period)
        filled = sorted(when for when, spots in self._spots.items() if spots)
        return tuple(
            Shift(*when, tuple(self._spots[when]), self._situations.get(when, Situation.EVEN)) for when in filled
        )

    def add_positions_shifts(self, entry: Entry) -> None:
        """Read a row such as "C: Birch, Eklund, Hale, Kessler, Birch...", with a name for each shift."""
        names = self._reading.roster.read(entry.lines)
        if len(names) != SHIFTS_A_PERIOD:
            raise unreadable(f"This lists {len(names)} shifts, but a period has {SHIFTS_A_PERIOD}.", entry.line)
        for period in entry.periods or PERIODS:
            for number, named in enumerate(names, 1):
                self._by_player[period, number].append(named._replace(position=entry.key))

    def _find_the_defenses_rotations(self, entries: list[Entry]) -> None:
        """Give the defense a rotation that names no side, if it is right under the pairs and fits only them."""
        lines, pairs = self._reading.count("line"), self._reading.count("pair")
        for at, above in enumerate(entries):
            run = list(takewhile(lambda entry: entry.kind == "rotation", entries[at + 1 :]))
            if above.kind != "pair" or not run or run[0].line.number != above.lines[-1].number + 1:
                continue
            found = [rotation for entry in run for rotation in rotations_in(entry.text)]
            is_one_side = len(found) == len({entry.periods for entry in run}) == len(run)
            is_unsaid = not any(entry.side for entry in run) and not any(rotation.side for rotation in found)
            fits = all(len(set(r.keys)) <= pairs < lines and len(r.keys) <= SHIFTS_A_PERIOD for r in found)
            if is_one_side and is_unsaid and fits and all(as_number(max(r.keys)) <= str(pairs) for r in found):
                for entry in run:
                    entry.side = "D"

    def _referred_to(self, entry: Entry) -> tuple[Spot, ...]:
        """Return the players of "Line 1, Pair 2", or of "1B"."""
        if not (bare := BARE_REFERENCE.fullmatch(entry.text)):
            keys = [("F" if is_line else "D", key) for is_line, key in REFERENCE.findall(entry.text)]
        elif len(entry.text) == 1:
            keys = [(entry.side or self._side_of(entry.text), entry.text)]
        else:
            keys = list(zip("FD", filter(None, bare.groups()), strict=False))
        return tuple(spot for side, key in keys for spot in self._reading.spots_of(side, key, entry.line))

    def _side_of(self, key: str) -> str:
        """Take a letter for a pair's, unless the lines have letters too."""
        line = self._reading.groups.get(("line", as_number(key)))
        return "D" if key.isalpha() and not (line and line.name.endswith(key.upper())) else "F"

    def _add_rotations(self, entry: Entry) -> None:
        rotations = rotations_in(entry.text)
        if not rotations and re.search(r"(?i)\b(?:except|but|unless|if|only|swap|switch)\b", entry.text):
            cause = 'Exceptions and conditions are not read. Give the ten shifts, and put any wish in a "Note:".'
            raise unreadable(cause, entry.line)
        if not rotations:
            raise unreadable('A line or pair for each shift is expected here, like "1 2 3 4 1 2 3 4 1 2".', entry.line)
        for rotation in rotations:
            for periods, side, keys in self._spread(entry, rotation):
                self._make_room(periods, side)
                for number, key in enumerate(keys, 1):
                    self._fill(entry.line, periods, number, self._reading.spots_of(side, key, entry.line))

    def _spread(self, entry: Entry, rotation: Rotation) -> list[tuple[tuple[int, ...], str, Sequence[str]]]:
        """Split a rotation that may hold both sides or several periods into periods, side and ten turns."""
        keys, side, periods = rotation.keys, rotation.side or entry.side, entry.periods
        if len(keys) < SHIFTS_A_PERIOD and entry.line.repeats:
            keys = tuple(islice(cycle(keys), SHIFTS_A_PERIOD))
        runs = [keys[at : at + SHIFTS_A_PERIOD] for at in range(0, len(keys), SHIFTS_A_PERIOD)]
        is_whole = len(keys) % SHIFTS_A_PERIOD == 0
        if is_whole and len(runs) == 2 and not side:
            return [(periods, "F", runs[0]), (periods, "D", runs[1])]
        if not side and periods != PERIODS and self._from_whole_game >= {(periods[0], "F"), (periods[0], "D")}:
            raise unreadable('Say whether these are "lines" or "pairs".', entry.line)
        # Of two rotations that name no side, the second is the defense's.
        side = side or ("D" if self._has((periods[0], 1), "F") else self._side_of(keys[0]))
        if len(runs) == 1 and (is_whole or periods == (OVERTIME,)):
            return [(periods, side, keys)]
        if is_whole and len(runs) == len(periods):
            return [((period,), side, run) for period, run in zip(periods, runs, strict=True)]
        advice = ' Give them all, or add "repeat".' if len(keys) < SHIFTS_A_PERIOD else ""
        raise unreadable(f"This lists {len(keys)} shifts, but a period has {SHIFTS_A_PERIOD}.{advice}", entry.line)

    def _make_room(self, periods: tuple[int, ...], side: str) -> None:
        """Let a rotation for some periods replace an earlier one for the whole game."""
        if periods == PERIODS:
            self._from_whole_game |= {(period, side) for period in periods}
            return
        for (period, _), spots in self._spots.items():
            if period in periods and (period, side) in self._from_whole_game:
                spots[:] = [spot for spot in spots if spot.side != side]
        self._from_whole_game -= {(period, side) for period in periods}

    def _has(self, when: When, side: str) -> bool:
        return any(spot.side == side for spot in self._spots[when])

    def _add_shift(self, entry: Entry) -> None:
        is_reference = BARE_REFERENCE.fullmatch(entry.text) or not REFERENCE.sub("", entry.text)
        situation = Situation.EVEN
        if is_reference:
            spots = self._referred_to(entry)
        else:
            names = self._reading.names(entry)
            situation = _overtime_situation(entry, names) if entry.periods == (OVERTIME,) else situation
            if situation is Situation.EVEN:
                sizes, columns = SHIFT_SIZES[entry.side], len(entry.order.columns)
                check_size(entry.line, names, f"Shift {entry.key}".strip(), (columns,) if columns in sizes else sizes)
            spots = place(names, entry.order, situation)
        numbers = range(1, SHIFTS_A_PERIOD + 1)
        key = entry.key or next((str(n) for n in numbers if not self._has((entry.periods[0], n), spots[0].side)), "")
        if not key.isdigit() or int(key) not in numbers:
            raise unreadable(f"A period's shifts are numbered from 1 to {SHIFTS_A_PERIOD}.", entry.line)
        self._fill(entry.line, entry.periods, int(key), spots)
        self._situations[entry.periods[0], int(key)] = situation

    def _add_taken(self, entry: Entry) -> None:
        """Add the shifts that a row gives to its own line, pair or players."""
        if not entry.line.taken:
            raise unreadable(f"List the shifts in order, from 1 to {SHIFTS_A_PERIOD}.", entry.line)
        when = [(p, number) for period, number in entry.line.taken for p in ((period,) if period else entry.periods)]
        if entry.kind != "takes":
            spots = self._reading.spots_of("D" if entry.kind == "pair" else "F", entry.key, entry.line)
        elif not REFERENCE.sub("", entry.text):
            spots = self._referred_to(entry)
        elif len(names := self._reading.names(entry)) in (3, 5) or (len(names) == 2 and not names[0].player.is_forward):
            spots = place(names, entry.order, Situation.EVEN)
        else:
            for shift in when:
                self._by_player[shift] += names
            return
        for period, number in when:
            self._fill(entry.line, (period,), number, spots)

    def _place_the_players_shifts(self) -> None:
        groups = [group for group in self._reading.groups.values() if group]
        usual = {spot.player: spot.position for group in groups for spot in group.spots[::-1]}

        def fill(when: When) -> None:
            (period, number), names = when, self._by_player[when]
            what = f"Shift {number} of {period_name(period)} ({', '.join(named.player.name for named in names)})"
            check_size(names[-1].line, names, what, SHIFT_SIZES[""])
            if len({named.player for named in names}) < len(names):
                raise unreadable(f"{what} has one player twice.", names[-1].line)
            self._fill(names[-1].line, (period,), number, place_by_cards(names, usual))

        if not self._reading.faults:  # a row that was not read would leave holes in every shift of its player
            self._reading.each(sorted(self._by_player), fill)

    def _copy_period(self, entry: Entry) -> None:
        if not entry.periods:
            raise unreadable(WHICH_PERIOD, entry.line)
        source = same_as(entry.text) or entry.periods[0] - 1
        copied = {
            number: [spot for spot in self._spots[source, number] if entry.side in ("", spot.side)]
            for number in range(1, SHIFTS_A_PERIOD + 1)
        }
        if not any(copied.values()) and not self._reading.faults:
            raise unreadable(f"The sheet has no shifts for period {source or 1} to copy.", entry.line)
        for number, spots in copied.items():
            lacking = [period for period in entry.periods if not set(spots) <= set(self._spots[period, number])]
            self._fill(entry.line, lacking, number, spots)

    def _fill(self, line: Line, periods: Sequence[int], number: int, spots: Sequence[Spot]) -> None:
        for period in periods:
            there = self._spots[period, number]
            if {spot.side for spot in there} & {spot.side for spot in spots}:
                raise unreadable(f"Shift {number} of {period_name(period)} is given twice.", line)
            if twice := [spot.player.name for spot in spots if any(spot.player == other.player for other in there)]:
                cause = f"{twice[0]} is both a forward and a defenseman in shift {number} of {period_name(period)}."
                raise unreadable(cause, line)
            there += spots


def _with_periods(entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries that give shifts. An entry that names no period is for all of them."""
    found = [entry for entry in entries if entry.kind in ("rotation", "shift", "takes") or entry.line.taken]
    above, last = found[:-1], found[-1] if found else None
    # A last "Defense: 1 2 3..." under the forwards' three periods is not for the third alone.
    if last and last.side and not last.line.periods and len({entry.periods for entry in above}) > 1:
        last.periods = last.periods if any(entry.side in ("", last.side) for entry in above) else ()
    for entry in found:
        entry.periods = entry.periods or PERIODS
    return found


def _overtime_situation(entry: Entry, names: list[Named]) -> Situation:
    if len(names) == 4:
        return Situation.FOUR_ON_FOUR
    if len(names) == 3 and not entry.side and not all(named.player.is_forward for named in names):
        return Situation.THREE_ON_THREE
    return Situation.EVEN
