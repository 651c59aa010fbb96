"""Sharing games evenly between slots: the biweeks of a season, or the days of a biweek."""

from collections import defaultdict
from collections.abc import Mapping

from bot.league.schedule.chance import Chance
from bot.league.schedule.meetings import Pair

MOVES_PER_GAME = 300  # before a search is given up
STRAY_MOVES = 0.02  # the share that go to any slot, without which a search can go round in circles


class Slots:
    def __init__(self, meetings: Mapping[Pair, int], teams: int, slots: int, chance: Chance) -> None:
        self.slots, self.chance = range(slots), chance
        self.opponents: dict[int, list[list[int]]] = defaultdict(lambda: [[] for _ in self.slots])
        self.count = sum(meetings.values())
        for (one, other), times in meetings.items():
            # As in a round robin, each of a team's opponents has a turn of his own, and it comes round evenly.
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
        """Move a game from a team's fullest slot to its emptiest, and return the opponent, whom it suits best."""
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
