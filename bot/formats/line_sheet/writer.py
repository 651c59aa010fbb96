"""A LineSheet to text that an owner can edit, and that the reader takes back."""

from collections.abc import Iterable, Iterator, Sequence

from bot.formats.line_sheet.positions import Order
from bot.league.line_sheet import OVERTIME, PERIODS, Group, LineSheet, Situation, Spot, period_name
from bot.league.model import Player

WIDTH = 72  # so that no mail program wraps a row


def write_line_sheet(sheet: LineSheet, game: str = "", notes: Iterable[str] = ()) -> str:
    head = [f"Team: {sheet.team}", *([f"Game: {game}"] if game else []), *(f"Note: {note}" for note in notes)]
    lists = {"Goalies": sheet.goalies, "Extras": sheet.extras}
    parts = [
        head,
        [row for group in sheet.lines for row in _group(group)]
        + [row for title, players in lists.items() for row in _list(title, players)],
        [row for period in (*PERIODS, OVERTIME) for row in _period(sheet, period)],
        [row for unit in sheet.units for row in _group(unit)],
        _list("Shot order", sheet.shot_order),
    ]
    return "\n\n".join("\n".join(rows) for rows in parts if rows) + "\n"


def _group(group: Group) -> list[str]:
    return _rows(group.name, _names(group.spots, group.situation))


def _list(title: str, players: Sequence[Player]) -> list[str]:
    return _rows(title, [player.name for player in players]) if players else []


def _period(sheet: LineSheet, period: int) -> Iterator[str]:
    title, turns = period_name(period).capitalize(), sheet.turns(period)
    if turns is None or any("-" in keys for keys in turns.values()):
        yield title
        for shift in sheet.shifts:
            if shift.period == period:
                yield from _rows(f"Shift {shift.number}", _names(shift.spots, shift.situation))
    else:
        yield from (f"{title} {noun}: {' '.join(keys)}" for noun, keys in turns.items())


def _names(spots: Sequence[Spot], situation: Situation) -> list[str]:
    """Positions are marked only where the usual order would not give them."""
    is_usual = tuple(spot.position for spot in spots) == Order().positions(len(spots), situation)
    if is_usual and all("C" in spot.player.positions for spot in spots if spot.position == "C"):
        return [spot.player.name for spot in spots]
    return [f"{spot.player.name} ({spot.position})" for spot in spots]


def _rows(title: str, names: Sequence[str]) -> list[str]:
    rows = [f"{title}: {names[0]}"]
    for name in names[1:]:
        if len(rows[-1]) + len(name) + len(", ,") > WIDTH:
            rows[-1] += ","
            rows.append(f"    {name}")
        else:
            rows[-1] += f", {name}"
    return rows
