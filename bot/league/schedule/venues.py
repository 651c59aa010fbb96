"""Who is at home. Home and road stay within one of each other for every team, and between every two teams."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from bot.league.schedule.chance import Chance

# How much worse a swap may make the spread, pass by pass. The lenient passes lead out of dead ends.
LENIENCE = tuple(range(24, 0, -1)) + (0,) * 6


@dataclass(eq=False)
class Match:
    slot: int
    visitor: int
    home: int

    def turn_round(self) -> None:
        self.visitor, self.home = self.home, self.visitor


def choose(matches: Sequence[Match], chance: Chance) -> None:
    """Swap the home and road teams of some matches, which come in the order of play."""
    meetings: dict[frozenset[int], list[Match]] = defaultdict(list)
    for match in matches:
        meetings[frozenset((match.visitor, match.home))].append(match)
    couples: list[tuple[Match, Match]] = []
    for games in meetings.values():
        odd_one = chance.one_of(games[::2]) if len(games) % 2 else None
        even = [game for game in games if game is not odd_one]
        couples += zip(even[::2], even[1::2], strict=True)
    for first, second in couples:
        second.visitor, second.home = first.home, first.visitor
    coupled = {match for couple in couples for match in couple}
    _alternate([match for match in matches if match not in coupled])
    _spread(matches, couples, chance)


def _alternate(matches: Sequence[Match]) -> None:
    """Gives each team one home game of its first two, one of its next two, and so on.

    Linking a team's games in twos joins all games into chains and rings, and a walk along each settles it.
    """
    linked: dict[tuple[Match, int], Match] = {}
    unlinked: dict[int, Match] = {}
    for match in matches:
        for team in (match.visitor, match.home):
            if earlier := unlinked.pop(team, None):
                linked[match, team], linked[earlier, team] = earlier, match
            else:
                unlinked[team] = match
    settled: set[Match] = set()
    for visitor, start in [*unlinked.items(), *((match.visitor, match) for match in matches)]:
        step: Match | None = start
        while step and step not in settled:
            settled.add(step)
            if step.visitor != visitor:
                step.turn_round()
            visitor, step = step.home, linked.get((step, step.home))


def _unevenness(surplus: Sequence[int]) -> int:
    """Measure how far a team's home and road games differ: in each slot, and in the season so far."""
    return sum(now * now + so_far * so_far for now, so_far in zip(surplus, accumulate(surplus), strict=True))


def _spread(matches: Sequence[Match], couples: Sequence[tuple[Match, Match]], chance: Chance) -> None:
    """Swap the venues of a home-and-home pair of games wherever that evens out the season."""
    surplus: dict[int, list[int]] = defaultdict(lambda: [0] * (matches[-1].slot + 1))

    def count(games: Sequence[Match], times: int) -> None:
        for match in games:
            surplus[match.home][match.slot] += times
            surplus[match.visitor][match.slot] -= times

    def unevenness(match: Match) -> int:
        return _unevenness(surplus[match.home]) + _unevenness(surplus[match.visitor])

    count(matches, 1)
    for lenience in LENIENCE:
        for couple in couples:
            allowed = unevenness(couple[0]) + lenience * chance.fraction()
            count(couple, -2)
            if unevenness(couple[0]) > allowed:
                count(couple, 2)
                continue
            for match in couple:
                match.turn_round()
