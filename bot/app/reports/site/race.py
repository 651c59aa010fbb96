"""The chart of a division's points race, as coordinates.

Plain points would give lines that all climb together, so a line is a team's points above or below a .500 pace.
"""

from dataclasses import dataclass, replace
from math import ceil, floor

from bot.app.reports.site.public_facts import PublicLeague
from bot.app.services.season_view import Standing
from bot.league.standings import standings

WIDTH, LEFT, RIGHT, TOP, BELOW = 330, 32, 262, 12, 38
LEAST_HEIGHT, HEIGHT_FOR_A_TEAM, LABEL_HEIGHT = 170, 24, 16
STEPS = (1, 2, 5, 10, 20, 50, 100, 1000)


@dataclass(frozen=True)
class Line:
    team: Standing
    path: list[tuple[float, float]]
    label_y: float


@dataclass(frozen=True)
class Chart:
    lines: list[Line]  # in the order of the standings
    across: dict[int, float]  # the x of each marked count of games
    up: dict[int, float]  # the y of each marked margin
    bottom: float
    height: float
    width: int = WIDTH
    left: int = LEFT
    right: int = RIGHT


def _margins(league: PublicLeague, team: Standing) -> list[tuple[int, float]]:
    """Return the team's games played and margin after each game, starting from the record that it was imported with."""
    scoring = league.rules.scoring
    records = [replace(league.records_before[team.code], scoring=scoring)]
    for game in (game for game in league.season.regular if team.code in game.teams):
        before = league.records_before[game.opponent(team.code)]
        after = standings({team.code: records[-1], before.team: before}, [game], scoring)
        records += [record for record in after if record.team == team.code]
    points = [(record.games, record.points) for record in records[:-1]] + [(team.games, team.points)]
    return [(games, won - games * scoring.win / 2) for games, won in points]


def _marks(low: float, high: float, most: int) -> range:
    step = next((step for step in STEPS if (high - low) / step <= most), STEPS[-1])
    return range(ceil(low / step) * step, floor(high) + 1, step)


def _spread(wanted: dict[str, float], bottom: float) -> dict[str, float]:
    """Move labels apart until none covers another."""
    placed, floor_y = {}, TOP - LABEL_HEIGHT + 0.0
    for team in sorted(wanted, key=wanted.__getitem__):
        placed[team] = floor_y = max(wanted[team], floor_y + LABEL_HEIGHT)
    for above, team in enumerate(reversed(placed)):
        placed[team] = min(placed[team], bottom - above * LABEL_HEIGHT)
    return placed


def chart(league: PublicLeague, division: list[Standing]) -> Chart | None:
    """Lay out the chart, or return None until one of the teams has played."""
    margins = {team.code: _margins(league, team) for team in division}
    if all(len(line) == 1 for line in margins.values()):
        return None
    games = [played for line in margins.values() for played, _ in line]
    values = [margin for line in margins.values() for _, margin in line]
    first, last, low, high = min(games), max(games), min(-1, *values), max(1, *values)
    bottom = TOP + max(LEAST_HEIGHT, HEIGHT_FOR_A_TEAM * len(division))

    def x(played: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (played - first) / (last - first), 1)

    def y(margin: float) -> float:
        return round(TOP + (bottom - TOP) * (high - margin) / (high - low), 1)

    labels = _spread({team: y(line[-1][1]) for team, line in margins.items()}, bottom)
    return Chart(
        lines=[Line(t, [(x(n), y(margin)) for n, margin in margins[t.code]], labels[t.code]) for t in division],
        across={played: x(played) for played in _marks(first, last, 8)},
        up={margin: y(margin) for margin in _marks(low, high, 6)},
        bottom=bottom,
        height=bottom + BELOW,
    )
