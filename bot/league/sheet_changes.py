"""How one line sheet differs from an earlier one, in words."""

from collections.abc import Iterator, Sequence

from bot.league.line_sheet import OVERTIME, PERIODS, LineSheet, period_name
from bot.league.model import Player
from bot.phrases import listed


def sheet_changes(old: LineSheet, new: LineSheet) -> Iterator[str]:
    """Yield a sentence for the line-up, and for each line, unit, list and period that is not as it was."""
    if old.complete and (swap := _swap(old.dressed, new.dressed)):
        yield f"Line-up: {swap}."
    before, after = _lists(old), _lists(new)
    for title in (title for title in before if title in after and _ids(before[title]) != _ids(after[title])):
        yield f"{title}: {_swap(before[title], after[title]) or 'the same players, in a new order'}."
    if dropped := [title for title in before if title not in after]:
        yield f"Left out: {listed(dropped)}."
    added = [title for title in after if title not in before]
    for period in (*PERIODS, OVERTIME):
        was, now = (_shifts(sheet, period) for sheet in (old, new))
        if now and not was:
            added.append(f"the shifts of {period_name(period)}")
        elif was != now and not (old.turns(period) and old.turns(period) == new.turns(period)):
            numbers = [number for number in sorted({*was, *now}) if was.get(number) != now.get(number)]
            which = f"shift {numbers[0]} has" if len(numbers) == 1 else f"shifts {listed(numbers)} have"
            yield f"{period_name(period).capitalize()}: {which} changed."
    if added:
        yield f"Added: {listed(added)}."


def _lists(sheet: LineSheet) -> dict[str, Sequence[Player]]:
    groups = {group.name: [spot.player for spot in group.spots] for group in (*sheet.lines, *sheet.units)}
    lists = {**groups, "Goalies": sheet.goalies, "Shot order": sheet.shot_order}
    return {title: players for title, players in lists.items() if players}


def _shifts(sheet: LineSheet, period: int) -> dict[int, set[int]]:
    return {shift.number: {spot.player.id for spot in shift.spots} for shift in sheet.shifts if shift.period == period}


def _ids(players: Sequence[Player]) -> list[int]:
    return [player.id for player in players]


def _swap(before: Sequence[Player], after: Sequence[Player]) -> str:
    gone = [player.name for player in before if player.id not in _ids(after)]
    come = [player.name for player in after if player.id not in _ids(before)]
    if gone and come:
        return f"{listed(come)} in for {listed(gone)}"
    return f"{listed(come)} in" if come else f"{listed(gone)} out" if gone else ""
