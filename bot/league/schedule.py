"""Making a season's schedule: who meets whom, in which biweek, and where. Teams are numbered from 0."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations
from math import ceil
from typing import TypeVar

from bot.errors import Refusal
from bot.league.model import Team
from bot.phrases import fold

MOST_GAMES = 500
LAST_RESORT = 10**6  # the price of an extra game between conferences
IDLE_PASSES = 20  # in which equal exchanges may still open the way to a better one
MOVES_PER_GAME = 300  # before a search is given up
STRAY_MOVES = 0.02  # the share that go to any slot, without which a search can go round in circles
# How much worse a swap of venues may make the spread, pass by pass. The lenient passes lead out of dead ends.
LENIENCE = tuple(range(24, 0, -1)) + (0,) * 6

Item = TypeVar("Item")
Pair = tuple[int, int]


@dataclass(frozen=True)
class Chance:
    """Random choices built on `Random.random`, which Python keeps stable between versions, unlike `shuffle`."""

    fraction: Callable[[], float]

    def one_of(self, items: Sequence[Item]) -> Item:
        return items[int(self.fraction() * len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.fraction())


@dataclass(frozen=True)
class Fixture:
    biweek: int  # from 0
    day: int  # of that biweek, from 0
    visitor: str
    home: str


@dataclass(eq=False)
class Match:
    slot: int
    visitor: int
    home: int

    def turn_round(self) -> None:
        self.visitor, self.home = self.home, self.visitor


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
        # Seat the teams in a circle. Each plays its neighbours, and the opposite team to make an odd number.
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


class Slots:
    """Games shared evenly between slots: the biweeks of a season, or the days of a biweek."""

    def __init__(self, meetings: Mapping[Pair, int], teams: int, slots: int, chance: Chance) -> None:
        self.slots, self.chance = range(slots), chance
        self.opponents: dict[int, list[list[int]]] = defaultdict(lambda: [[] for _ in self.slots])
        self.count = sum(meetings.values())
        for (one, other), times in meetings.items():
            # As in a round robin, each of a team's opponents has its own turn, which comes round evenly.
            turn = (one + other) % teams
            for lap in range(times):
                self._put(one, other, slots * (lap * teams + turn) // (times * teams))

    def games(self, slot: int) -> list[Pair]:
        return [(one, other) for one, slots in self.opponents.items() for other in slots[slot] if one < other]

    def even_out(self, fewest: int, most: int) -> bool:
        """Move games until every team has the right number in every slot. Return whether that was reached."""
        uneven = [(team, team) for team in self.opponents]  # each with the team whose move upset it
        for _ in range(MOVES_PER_GAME * (self.count + len(uneven))):
            if not uneven:
                return True
            team, upset_by = uneven.pop(0)
            loads = [len(games) for games in self.opponents[team]]
            if min(loads) < fewest or max(loads) > most:
                other = self._move_one(team, loads, upset_by)
                uneven = [entry for entry in uneven if entry[0] != other] + [(other, team), (team, team)]
        return False

    def _put(self, one: int, other: int, slot: int) -> None:
        self.opponents[one][slot].append(other)
        self.opponents[other][slot].append(one)

    def _move_one(self, team: int, loads: list[int], upset_by: int) -> int:
        """Move the least harmful game from a team's fullest slot to its emptiest, and return the opponent."""
        source, target = (self._slot_with(loads, load) for load in (max(loads), min(loads)))
        if self.chance.fraction() < STRAY_MOVES:
            target = self.chance.one_of(self.slots)

        def harm(other: int) -> tuple[bool, int, int]:
            theirs = self.opponents[other]
            repeats = theirs[target].count(team) - theirs[source].count(team)
            return other == upset_by, len(theirs[target]) - len(theirs[source]), repeats

        other = min(self.chance.shuffled(dict.fromkeys(self.opponents[team][source])), key=harm)
        self.opponents[team][source].remove(other)
        self.opponents[other][source].remove(team)
        self._put(team, other, target)
        return other

    def _slot_with(self, loads: list[int], load: int) -> int:
        return self.chance.one_of([slot for slot in self.slots if loads[slot] == load])


def make(teams: Sequence[Team], games: int, per_biweek: int, days: int, chance: Chance) -> list[Fixture]:
    """Return a schedule in the order of play. `games` is each team's total, and `days` the length of a biweek."""
    _check(len(teams), games, per_biweek)
    teams = chance.shuffled(sorted(teams, key=lambda team: team.code))
    biweeks = _by_biweek(teams, games, per_biweek, chance)
    dated = [
        (day, Match(biweek, *pair))
        for biweek in biweeks.slots
        for day, pair in _by_day(biweeks.games(biweek), len(teams), days, chance)
    ]
    _choose_venues([match for _, match in dated], chance)
    return [Fixture(match.slot, day, teams[match.visitor].code, teams[match.home].code) for day, match in dated]


def _check(teams: int, games: int, per_biweek: int) -> None:
    if teams < 2:
        raise Refusal("A schedule needs at least two teams. Import the teams first.")
    if per_biweek < 1:
        raise Refusal("That leaves no room for a game. The nearest that works is --per-biweek 1.")
    possible = [count for count in range(1, MOST_GAMES + 1) if teams * count % 2 == 0]
    if games not in possible:
        gap = min(abs(count - games) for count in possible)
        nearest = " or ".join(f"--games {count}" for count in possible if abs(count - games) == gap)
        why = "every game takes two, so one team would be a game short"
        if not 0 < games <= MOST_GAMES:
            why = f"a season has from 1 to {MOST_GAMES}"
        raise Refusal(f"{teams} teams cannot play {games} games each: {why}. The nearest that works is {nearest}.")


def _slots_needed(teams: int, games: int, most: int) -> int:
    """Count the slots needed. If the number of teams and `most` are both odd, each slot leaves a team short."""
    return ceil(teams * games // 2 / (teams * most // 2))


def _by_biweek(teams: Sequence[Team], games: int, per_biweek: int, chance: Chance) -> Slots:
    count = len(teams)
    biweeks = _slots_needed(count, games, per_biweek)
    most = next(most for most in range(1, games + 1) if _slots_needed(count, games, most) <= biweeks)
    fewest = max(fewest for fewest in range(most + 1) if biweeks * ceil(count * fewest / 2) <= count * games // 2)
    meetings = Meetings(teams, games, chance)
    meetings.favour_rivals()
    while True:
        slots = Slots(meetings.counts(), count, biweeks, chance)
        if slots.even_out(fewest, most) or slots.even_out(0, per_biweek):
            return slots
        # An odd division that plays only itself always has a team idle, and would need a longer season.
        meetings.mix()


def _by_day(games: Sequence[Pair], teams: int, days: int, chance: Chance) -> list[tuple[int, Pair]]:
    """Spread a biweek's games over its days, so that no team plays twice in a day if that can be avoided."""
    busiest = max(Counter(team for game in games for team in game).values())
    slots = Slots(Counter(games), teams, days, chance)
    most = ceil(busiest / days)
    while not slots.even_out(0, most):
        most += 1
    return [(day, pair) for day in slots.slots for pair in slots.games(day)]


def _choose_venues(matches: Sequence[Match], chance: Chance) -> None:
    """Keep home and road games within one of each other, for every team and between every two teams."""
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
    """Give each team one home game of its first two, one of its next two, and so on.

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
