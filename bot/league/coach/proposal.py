"""A whole legal sheet, or what the team is short of."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from bot.league.coach import rotation, units
from bot.league.coach.candidates import POSITIONS, Candidate, merits, positions_of
from bot.league.coach.dressing import STEADY_DEPTH, LineUps, choose_goalies, choose_skaters, skaters_gains
from bot.league.coach.shift_rules import Dresses
from bot.league.line_sheet import LineSheet
from bot.league.model import Player


@dataclass(frozen=True)
class Shortage:
    """The fewest players who would make a legal line-up, each as the positions that would do.

    It is empty where no signing would help, because no line-up of the league's size can keep the shift rules.
    """

    players: tuple[tuple[str, ...], ...]


def make_sheet(
    team: str, candidates: Sequence[Candidate], line_ups: LineUps, last: LineSheet | None = None
) -> LineSheet | Shortage:
    """Make a legal sheet. `line_ups` are the numbers of forwards and defensemen who may dress, the usual first."""
    last, line_ups = last or LineSheet(team), list(dict.fromkeys(line_ups))
    skaters = [candidate for candidate in candidates if not candidate.player.is_goalie]
    goalies, merit, gains = choose_goalies(candidates, last), merits(skaters), skaters_gains(skaters, last)
    for exact in (False, True):
        if not goalies or (dressed := choose_skaters(gains, line_ups, exact=exact)) is None:
            break
        dressed.sort(key=lambda dresses: -merit[dresses.player])
        depth, stand_ins = rotation.new_depth_chart(dressed, last)
        if shifts := rotation.schedule(depth, stand_ins, last):
            merit = {dresses.player: merit[dresses.player] for dresses in dressed}
            return LineSheet(
                team,
                lines=rotation.lines_in(shifts, depth),
                shifts=shifts,
                units=units.choose_units(merit, last),
                goalies=goalies,
                shot_order=units.shot_order(list(merit), last),
            )
    fit_goalies = [candidate for candidate in candidates if candidate.player.is_goalie]
    no_goalies = 0 if goalies else max(1, 2 - len(fit_goalies))
    return Shortage((*_missing_skaters(list(gains), line_ups), *[("G",)] * no_goalies))


def _missing_skaters(own: Sequence[Dresses], line_ups: LineUps) -> list[tuple[str, ...]]:
    """Find the fewest extra players who make a legal line-up. If one is enough, try him at each position."""
    imagined = [
        Player(-1 - at, "", "", (position,), 0)
        for at, (position, _) in enumerate(product(POSITIONS, range(STEADY_DEPTH[1])))
    ]

    def needed(extras: Sequence[Player]) -> list[str] | None:
        gains = dict.fromkeys(own, 0.0) | {Dresses(p, positions_of(p)[0]): -100_000 + p.id for p in extras}
        dressed = choose_skaters(gains, line_ups, exact=False)
        return None if dressed is None else [dresses.position for dresses in dressed if dresses.player.id < 0]

    missing = needed(imagined) or []
    if len(missing) != 1:
        return [(position,) for position in missing]
    return [tuple(p.positions[0] for p in imagined[:: STEADY_DEPTH[1]] if needed([p]))]
