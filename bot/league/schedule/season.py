"""The steps of making a schedule, and the arithmetic of what is possible."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from bot.errors import Refusal
from bot.league.model import Team
from bot.league.schedule import venues
from bot.league.schedule.chance import Chance
from bot.league.schedule.meetings import Meetings, Pair
from bot.league.schedule.slots import Slots

MOST_GAMES = 500


@dataclass(frozen=True)
class Fixture:
    biweek: int  # from 0
    day: int  # of that biweek, from 0
    visitor: str
    home: str


def make(teams: Sequence[Team], games: int, per_biweek: int, days: int, chance: Chance) -> list[Fixture]:
    """Return a schedule in the order of play. `games` is each team's total, and `days` the length of a biweek."""
    _check(len(teams), games, per_biweek)
    teams = chance.shuffled(sorted(teams, key=lambda team: team.code))
    biweeks = _share_out(teams, games, per_biweek, chance)
    dated = [
        (day, venues.Match(biweek, *pair))
        for biweek in biweeks.slots
        for day, pair in _by_day(biweeks.games(biweek), len(teams), days, chance)
    ]
    venues.choose([match for _, match in dated], chance)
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


def _share_out(teams: Sequence[Team], games: int, per_biweek: int, chance: Chance) -> Slots:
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
