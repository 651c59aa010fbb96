"""Writing a LineSheet as text that an owner can edit and send back."""

from collections.abc import Sequence

from bot.formats.line_sheet.positions import Order
from bot.league.line_sheet import OVERTIME, PERIODS, Group, LineSheet, Shift, period_name
from bot.league.model import Player

WIDTH = 72  # so that no mail program wraps a row


def write_line_sheet(sheet: LineSheet, game: str = "", mark_all: bool = False) -> str:
    """Write a sheet. Positions are marked where the usual order would not give them, or with `mark_all` everywhere."""

    def rows(title: str, place: Group | Shift) -> list[str]:
        is_plain = not mark_all and _is_in_the_usual_order(place)
        return _rows(title, [s.player.name if is_plain else f"{s.player.name} ({s.position})" for s in place.spots])

    def period_rows(period: int) -> list[str]:
        title, turns = period_name(period).capitalize(), sheet.turns(period)
        if turns is not None and all("-" not in keys for keys in turns.values()):
            return [f"{title} {noun}: {' '.join(keys)}" for noun, keys in turns.items()]
        return [title, *(row for s in sheet.shifts if s.period == period for row in rows(f"Shift {s.number}", s))]

    lists = {"Goalies": sheet.goalies, "Extras": sheet.extras}
    parts = [
        [f"Team: {sheet.team}", *([f"Game: {game}"] if game else [])],
        [row for group in sheet.lines for row in rows(group.name, group)]
        + [row for title, players in lists.items() for row in _list(title, players)],
        [row for period in (*PERIODS, OVERTIME) for row in period_rows(period)],
        [row for unit in sheet.units for row in rows(unit.name, unit)],
        _list("Shot order", sheet.shot_order),
    ]
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _list(title: str, players: Sequence[Player]) -> list[str]:
    return _rows(title, [player.name for player in players]) if players else []


def _is_in_the_usual_order(place: Group | Shift) -> bool:
    is_usual = tuple(spot.position for spot in place.spots) == Order().positions(len(place.spots), place.situation)
    return is_usual and all("C" in spot.player.positions for spot in place.spots if spot.position == "C")


def _rows(title: str, names: Sequence[str]) -> list[str]:
    rows = [f"{title}: {names[0]}"]
    for name in names[1:]:
        if len(rows[-1]) + len(name) + len(", ,") > WIDTH:
            rows[-1] += ","
            rows.append(f"    {name}")
        else:
            rows[-1] += f", {name}"
    return rows
