"""Who dresses, and at which position."""

from collections.abc import Mapping, Sequence
from itertools import permutations

from bot.league.coach import candidates as wanted
from bot.league.coach.candidates import POSITIONS, Candidate, counted_side, positions_of
from bot.league.coach.choices import Choices
from bot.league.coach.shift_rules import Dresses, keep_shift_rules, possible_shifts
from bot.league.line_sheet import LineSheet
from bot.league.model import Player

LineUps = Sequence[tuple[int, int]]
# With fewer at one position they would take too many shifts, and with more, too few. Others must then help out.
STEADY_DEPTH = (3, 4)


def skaters_gains(candidates: Sequence[Candidate], last: LineSheet) -> dict[Dresses, float]:
    merit, depth = wanted.merits(candidates), wanted.depth_chart(last)
    return {
        Dresses(c.player, position): (
            c.need
            - c.cost
            + wanted.KEPT_FROM_LAST_SHEET
            * ((c.is_back or c.player in last.dressed) + (c.is_back or c.player in depth[position]) / 2)
            + merit[c.player]
        )
        for c in candidates
        if not c.at_limit
        for position in positions_of(c.player)
    }


def choose_skaters(gains: Mapping[Dresses, float], line_ups: LineUps, *, exact: bool) -> list[Dresses] | None:
    """Choose who dresses. Unless `exact`, shifts may be split: None is still certain, but an answer is not."""
    choices = Choices()
    players = list(dict.fromkeys(dresses.player for dresses in gains))
    for dresses, gain in gains.items():
        choices.offer(dresses, gain)
    for at, line_up in enumerate(line_ups):
        choices.offer(line_up, 0 if at else wanted.USUAL_LINE_UP)
    choices.offer("unsteady", -wanted.STEADY_LINES)
    for takes in possible_shifts(players):
        choices.offer(takes, whole=exact)

    choices.limit(line_ups, 1, 1)
    for at, side in enumerate("FD"):
        on_side = [dresses for dresses in gains if counted_side(*dresses) == side]
        choices.limit(on_side, 0, 0, less=[(line_up[at], line_up) for line_up in line_ups])
    for player in players:
        choices.limit((Dresses(player, position) for position in POSITIONS), most=1)
    for position in POSITIONS:
        there = [dresses for dresses in gains if dresses.position == position]
        choices.limit(there, least=STEADY_DEPTH[0], less=[(-STEADY_DEPTH[0], "unsteady")])
        choices.limit(there, most=STEADY_DEPTH[1], less=[(STEADY_DEPTH[1], "unsteady")])
    keep_shift_rules(choices, players)
    best = choices.best()
    return None if best is None else [dresses for dresses in gains if dresses in best]


def choose_goalies(candidates: Sequence[Candidate], last: LineSheet) -> tuple[Player, ...]:
    """Return the starter and his backup, or nobody if the team has no such two."""
    goalies = [candidate for candidate in candidates if candidate.player.is_goalie]
    merit = wanted.merits(goalies)

    def gain(pair: tuple[Candidate, ...]) -> float:
        starter = pair[0]
        kept = sum(c.is_back or c.player in last.goalies for c in pair) + (
            starter.is_back or starter.player in last.goalies[:1]
        )
        merits = (2 * merit[starter.player] + merit[pair[1].player]) / 3
        return sum(c.need - c.at_limit for c in pair) - starter.cost + wanted.KEPT_FROM_LAST_SHEET * kept + merits

    best = max((pair for pair in permutations(goalies, 2) if not pair[0].at_limit), key=gain, default=())
    return tuple(candidate.player for candidate in best)
