"""How often each two teams meet. Teams are numbered from 0."""

from collections.abc import Sequence
from itertools import combinations

from bot.league.model import Team
from bot.league.schedule.chance import Chance
from bot.phrases import fold

Pair = tuple[int, int]
LAST_RESORT = 10**6
IDLE_PASSES = 20  # in which equal exchanges may still open the way to a better one


def _distance(one: Team, other: Team) -> int:
    """Return 0 within a division, 1 within a conference, and otherwise 2."""
    return 2 if fold(one.conference) != fold(other.conference) else int(fold(one.division) != fold(other.division))


class Meetings:
    """How often teams meet: all pairs equally often, as far as the games allow, and then the extra games."""

    def __init__(self, teams: Sequence[Team], games: int, chance: Chance) -> None:
        self.teams, self.chance = range(len(teams)), chance
        self.rounds, left_over = divmod(games, len(teams) - 1)
        self.distance = [[_distance(one, other) for other in teams] for one in teams]
        self.extra = [[0] * len(teams) for _ in teams]
        # Round a table, each plays his neighbours on both sides, and the team opposite to make an odd number.
        for one, other in combinations(self.teams, 2):
            apart = min(other - one, len(teams) - (other - one))
            if apart <= left_over // 2 or (left_over % 2 and apart * 2 == len(teams)):
                self._add(one, other, 1)

    def counts(self) -> dict[Pair, int]:
        return {(one, other): self.rounds + self.extra[one][other] for one, other in combinations(self.teams, 2)}

    def favour_rivals(self) -> None:
        idle = 0
        while idle < IDLE_PASSES:
            saved = sum(self._improve(one, other) for one in self.teams for other in self.teams)
            idle = 0 if saved else idle + 1

    def mix(self) -> None:
        """Swap the opponents of two extra games, to open up a group of teams that play only each other."""
        extras = [(a, b) for a in self.teams for b in self.teams if self.extra[a][b]]
        for (a, b), (c, d) in zip(self.chance.shuffled(extras), self.chance.shuffled(extras), strict=True):
            if len({a, b, c, d}) == 4 and not self.extra[a][c] and not self.extra[b][d]:
                self._exchange(a, b, c, d)
                return

    def _add(self, one: int, other: int, games: int) -> None:
        self.extra[one][other] = self.extra[other][one] = self.extra[one][other] + games

    def _exchange(self, a: int, b: int, c: int, d: int) -> None:
        """Change a-b and c-d to a-c and b-d, which leaves every team its number of games."""
        for one, other, games in ((a, b, -1), (c, d, -1), (a, c, 1), (b, d, 1)):
            self._add(one, other, games)

    def _price(self, one: int, other: int, more: int) -> int:
        """Price two teams' last extra game, if they had so many more. A division game is the cheapest."""
        lap, distance = self.extra[one][other] + more, self.distance[one][other]
        if lap > 1 and not self.rounds:
            return LAST_RESORT**2  # nobody meets twice while others have not met
        return 2 * lap + (LAST_RESORT if distance == 2 else distance)

    def _improve(self, a: int, b: int) -> int:
        """Find `a` a better opponent than `b`, if that is no worse for the league. Return the saving."""
        if not self.extra[a][b]:
            return 0
        price = self._price(a, b, 0)
        for c in self.chance.shuffled(c for c in self.teams if c != a and self._price(a, c, 1) < price):
            for d in self.chance.shuffled(d for d in self.teams if self.extra[c][d] and d not in (a, b)):
                saving = price + self._price(c, d, 0) - self._price(a, c, 1) - self._price(b, d, 1)
                if saving >= 0:
                    self._exchange(a, b, c, d)
                    return saving
        return 0
