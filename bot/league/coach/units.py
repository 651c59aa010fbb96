"""The special units and the shot order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.league.coach.choices import Choices
from bot.league.line_sheet import Group, LineSheet, Situation, Spot
from bot.league.model import Player
from bot.league.usage import CARDED, check_usage

FIVE, FOUR, THREE = ("LW", "C", "RW", "LD", "RD"), ("C", "W", "LD", "RD"), ("C", "LD", "RD")
UNITS = {
    "PP1": (Situation.POWER_PLAY, FIVE),
    "PP2": (Situation.POWER_PLAY, FIVE),
    "SH1": (Situation.SHORT_HANDED, FOUR),
    "SH2": (Situation.SHORT_HANDED, FOUR),
    "4-on-4 1": (Situation.FOUR_ON_FOUR, FOUR),
    "3-on-3 1": (Situation.THREE_ON_THREE, THREE),
}


class _Plays(NamedTuple):
    player: Player
    unit: str
    place: int


def choose_units(merit: Mapping[Player, float], last: LineSheet) -> tuple[Group, ...]:
    """Keep the last sheet's units where they are legal, and fill them with the best of the skaters in `merit`.

    They can always be filled, because a legal period needs three players for each position.
    """
    before = {unit.name: unit for unit in last.units}
    shapes = {name: positions for name, (_, positions) in UNITS.items()}
    shapes |= {name: tuple(spot.position for spot in before[name].spots) for name in UNITS if name in before}
    choices, offered = Choices(), []
    for name, positions in shapes.items():
        for place, position in enumerate(positions):
            kept = _legal_player(before[name], place) if name in before else None
            fit = [p for p in merit if p == kept or not CARDED[position].isdisjoint(p.positions)]
            for player in fit:
                offered.append(_Plays(player, name, place))
                choices.offer(offered[-1], (100 * (player == kept) + merit[player]) * (2 if name.endswith("1") else 1))
            choices.limit((_Plays(player, name, place) for player in fit), 1, 1)
    for player in merit:
        for situation in Situation:
            choices.limit((at for at in offered if at.player is player and UNITS[at.unit][0] is situation), most=1)
    best = choices.best() or set()
    spots = [(at.unit, Spot(at.player, shapes[at.unit][at.place])) for at in offered if at in best]
    return tuple(Group(name, tuple(spot for unit, spot in spots if unit == name), UNITS[name][0]) for name in UNITS)


def _legal_player(unit: Group, place: int) -> Player | None:
    """Return the player in a place if the rules allow him there, by his card or by his rating for the point."""
    alone = Group(unit.name, unit.spots[place : place + 1], unit.situation)
    return None if check_usage(LineSheet("", units=(alone,))).violations else unit.spots[place].player


def shot_order(skaters: Sequence[Player], last: LineSheet) -> tuple[Player, ...]:
    """Order the skaters by Offense, and within one rating as on the last sheet. `skaters` come best first."""
    as_before = dict.fromkeys([*(player for player in last.shot_order if player in skaters), *skaters])
    return tuple(sorted(as_before, key=lambda player: -(player.offense or 0)))
