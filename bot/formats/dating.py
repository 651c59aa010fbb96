"""Whether a boxscore's date, or the name that it came under, speaks against the game that it was matched with."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from bot.formats import matching
from bot.league.model import Game

SLACK = timedelta(days=30)
PLAYOFFS = timedelta(days=120)
SEASON = timedelta(days=300)
ACCEPTED_TO_TRUST = 2

Span = tuple[date, date]  # a schedule's first and last day


@dataclass(frozen=True)
class Calendar:
    """A boxscore may bear its game's day in the schedule, or the day on which it was really played."""

    schedule: Span | None
    earlier: Sequence[Span]
    accepted: Sequence[date] = ()  # of those that did not fit, and that the commissioner counted all the same

    def fits(self, day: date, mailed: date) -> bool:
        if self.schedule and _within(day, self.schedule):
            return True
        if sum(abs(day - other) <= SEASON for other in self.accepted) >= ACCEPTED_TO_TRUST:
            return True  # the league's game program keeps a calendar of its own
        if any(_within(day, span) for span in self.earlier):
            return False
        if not self.schedule or abs(day - mailed) <= SLACK:
            return True
        first, last = self.schedule
        return day - first >= -SLACK and (day - first <= SEASON or day - last <= PLAYOFFS)

    def is_past_the_schedule(self, dates: Sequence[date]) -> bool:
        return bool(dates) and self.schedule is not None and min(dates) - self.schedule[1] > SLACK


def _within(day: date, span: Span) -> bool:
    return span[0] <= day <= span[1]


def regular_game_meant(
    dates: Sequence[date], labels: Iterable[str], meetings: Sequence[Game], schedule: Span | None
) -> Game | None:
    """For a boxscore that was taken for a playoff game: a regular meeting of its teams that it may be instead."""
    regular, labels = [game for game in meetings if game.series is None], list(labels)
    if dated := [game for game in regular if game.day in dates]:
        return dated[0]
    if any(map(matching.playoff_names_in, labels)):
        return None
    overdue = [game for game in regular if not game.played]
    named = [game for label in labels for game in matching.games_named(label, overdue)]
    if dates and schedule:
        return next(iter(named or overdue), None) if all(_within(day, schedule) for day in dates) else None
    return next(iter(named), None)
