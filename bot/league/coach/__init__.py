"""Making a legal line sheet from the players who are fit, or saying what the team is short of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from bot.league.coach import shifts, units
from bot.league.coach.choices import Choices
from bot.league.coach.shifts import POSITIONS, Dresses
from bot.league.line_sheet import LineSheet
from bot.league.model import Player

# What counts in a line-up's favour, most important first. A player's merit adds less than 1.
DUTY = 20_000
STEADY_LINES = 2_000  # nobody has to change position during the game
GAME_SAVED = 100
KEPT_FROM_LAST_SHEET = 10
USUAL_LINE_UP = 3

# With fewer at one position they would take too many shifts, and with more, too few. Others must then help out.
STEADY_DEPTH = (3, 4)

LineUps = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Candidate:
    """A player of the team who is not injured or suspended."""

    player: Player
    at_limit: bool = False  # so he can only be the backup goalie
    save: int | None = None  # his games left, if they are so few that he should play only when needed
    duty_slack: int | None = None  # for a signing who still owes games: how many he can afford to miss
    seconds: float = 0  # his usual ice time
    is_back: bool = False  # he was out when the last sheet was made, so its owner did not choose to drop him

    @property
    def need(self) -> float:
        """How much the team needs this player to dress."""
        return 0 if self.duty_slack is None else DUTY * (1 + 1 / (1 + max(0, self.duty_slack)))

    @property
    def cost(self) -> float:
        """What it costs the team for this player to use a game."""
        return 0 if self.save is None else GAME_SAVED * (1 + 1 / (1 + self.save))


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
    goalies, merit, gains = _choose_goalies(candidates, last), _merits(skaters), _skaters_gains(skaters, last)
    for exact in (False, True):
        if not goalies or (dressed := _choose_skaters(gains, line_ups, exact=exact)) is None:
            break
        dressed.sort(key=lambda dresses: -merit[dresses.player])
        depth, stand_ins = shifts.new_depth_chart(dressed, last)
        if rotation := shifts.schedule(depth, stand_ins, last):
            merit = {dresses.player: merit[dresses.player] for dresses in dressed}
            return LineSheet(
                team,
                lines=shifts.lines_in(rotation, depth),
                shifts=rotation,
                units=units.choose_units(merit, last),
                goalies=goalies,
                shot_order=units.shot_order(list(merit), last),
            )
    missing_goalies = 0 if goalies else max(1, 2 - (len(candidates) - len(skaters)))
    return Shortage((*_missing_skaters(list(gains), line_ups), *[("G",)] * missing_goalies))


def _merits(candidates: Sequence[Candidate]) -> dict[Player, float]:
    """Rate the players from 0 to 1, best first: by Offense rating, then ice time, then NHL games."""
    ranked = sorted(candidates, key=lambda c: (-(c.player.offense or 0), -c.seconds, -c.player.gp))
    return {candidate.player: 1 - rank / len(ranked) for rank, candidate in enumerate(ranked)}


def _skaters_gains(candidates: Sequence[Candidate], last: LineSheet) -> dict[Dresses, float]:
    merit, depth = _merits(candidates), shifts.depth_chart(last)
    return {
        Dresses(c.player, position): (
            c.need
            - c.cost
            + KEPT_FROM_LAST_SHEET
            * ((c.is_back or c.player in last.dressed) + (c.is_back or c.player in depth[position]) / 2)
            + merit[c.player]
        )
        for c in candidates
        if not c.at_limit
        for position in shifts.positions_of(c.player)
    }


def _choose_skaters(gains: Mapping[Dresses, float], line_ups: LineUps, *, exact: bool) -> list[Dresses] | None:
    """Choose who dresses. Unless `exact`, shifts may be split: None is still certain, but an answer is not."""
    choices = Choices()
    players = list(dict.fromkeys(dresses.player for dresses in gains))
    for dresses, gain in gains.items():
        choices.offer(dresses, gain)
    for at, line_up in enumerate(line_ups):
        choices.offer(line_up, 0 if at else USUAL_LINE_UP)
    choices.offer("unsteady", -STEADY_LINES)
    for takes in shifts.possible_shifts(players):
        choices.offer(takes, whole=exact)

    choices.limit(line_ups, 1, 1)
    for at, side in enumerate("FD"):
        on_side = [dresses for dresses in gains if shifts.counted_side(*dresses) == side]
        choices.limit(on_side, 0, 0, less=[(line_up[at], line_up) for line_up in line_ups])
    for player in players:
        choices.limit((Dresses(player, position) for position in POSITIONS), most=1)
    for position in POSITIONS:
        there = [dresses for dresses in gains if dresses.position == position]
        choices.limit(there, least=STEADY_DEPTH[0], less=[(-STEADY_DEPTH[0], "unsteady")])
        choices.limit(there, most=STEADY_DEPTH[1], less=[(STEADY_DEPTH[1], "unsteady")])
    shifts.keep_shift_rules(choices, players)
    best = choices.best()
    return None if best is None else [dresses for dresses in gains if dresses in best]


def _choose_goalies(candidates: Sequence[Candidate], last: LineSheet) -> tuple[Player, ...]:
    """Return the starter and his backup, or nobody if the team has no such two."""
    goalies = [candidate for candidate in candidates if candidate.player.is_goalie]
    merit = _merits(goalies)

    def gain(pair: tuple[Candidate, ...]) -> float:
        starter = pair[0]
        kept = sum(c.is_back or c.player in last.goalies for c in pair) + (
            starter.is_back or starter.player in last.goalies[:1]
        )
        merits = (2 * merit[starter.player] + merit[pair[1].player]) / 3
        return sum(c.need - c.at_limit for c in pair) - starter.cost + KEPT_FROM_LAST_SHEET * kept + merits

    best = max((pair for pair in permutations(goalies, 2) if not pair[0].at_limit), key=gain, default=())
    return tuple(candidate.player for candidate in best)


def _missing_skaters(own: Sequence[Dresses], line_ups: LineUps) -> list[tuple[str, ...]]:
    """Find the fewest extra players who make a legal line-up. If one is enough, try him at each position."""
    recruits = [
        Player(-1 - at, "", "", (position,), 0)
        for at, (position, _) in enumerate(product(POSITIONS, range(STEADY_DEPTH[1])))
    ]

    def needed(extras: Sequence[Player]) -> list[str] | None:
        gains = dict.fromkeys(own, 0.0) | {Dresses(p, shifts.positions_of(p)[0]): -100_000 + p.id for p in extras}
        dressed = _choose_skaters(gains, line_ups, exact=False)
        return None if dressed is None else [dresses.position for dresses in dressed if dresses.player.id < 0]

    missing = needed(recruits) or []
    if len(missing) != 1:
        return [(position,) for position in missing]
    return [tuple(p.positions[0] for p in recruits[:: STEADY_DEPTH[1]] if needed([p]))]
