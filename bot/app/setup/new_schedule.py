"""A schedule for the imported teams, as a table that `import schedule` takes."""

import random
from datetime import date, timedelta

from bot.app.core import App
from bot.errors import Refusal
from bot.formats.tables import csv_out
from bot.league import schedule
from bot.phrases import plural
from bot.store import seasons


def make(app: App, games: int, per_biweek: int, start: date | None, seed: int | None) -> tuple[str, str]:
    """Return the CSV, and a sentence about it. Without a seed, each season has a schedule of its own."""
    days, teams = app.settings.deadline_days, list(app.directory().teams.values())
    # Once a season has closed, the schedule can only be for the next.
    first = 1 if app.season_closed else app.opened.start
    chance = random.Random(f"{seasons.name(app.db)}, closed: {app.season_closed}" if seed is None else str(seed))
    fixtures = schedule.make(teams, games, per_biweek, days, schedule.Chance(chance.random))
    rows = [
        {"game": number, "biweek": first + fixture.biweek, "visitor": fixture.visitor, "home": fixture.home}
        | ({"date": _day(start, fixture.biweek * days + fixture.day)} if start else {})
        for number, fixture in enumerate(fixtures, 1)
    ]
    periods = plural(fixtures[-1].biweek + 1, app.rules.period_name)
    return csv_out.write(list(rows[0]), rows), f"{plural(len(rows), 'game')} for {len(teams)} teams, in {periods}."


def _day(start: date, days_later: int) -> date:
    try:
        return start + timedelta(days_later)
    except OverflowError:
        raise Refusal(f"A season that starts on {start} would run off the calendar.") from None
