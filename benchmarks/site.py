"""Times `nshl-bot site` on a whole made-up season, played through to its Cup.

python -m benchmarks.site [TEAMS] [RUNS]
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from bot.store import newsletters
from tests.support.season import Season


def timed(league: Season, folder: Path) -> tuple[float, float]:
    """Seconds on the clock, and of the processor."""
    began, before = time.perf_counter(), os.times()
    league.cli("site", folder)
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - began, used


def main(teams: int = 24, runs: int = 3) -> None:
    with tempfile.TemporaryDirectory() as name:
        league = Season(Path(name)).begin(teams)
        league.play_to_the_cup()
        times = [timed(league, league.folder / f"site-{run}") for run in range(runs)]
        sizes = [path.stat().st_size for path in (league.folder / "site-0").iterdir()]
        with league.app() as app:
            longest = max(len(issue.html.encode()) for issue in newsletters.all_published(app.db))
        games = len(league.scores())
    seconds, processor = map(statistics.median, zip(*times, strict=True))
    print(f"{games} games: {len(sizes)} files, {sum(sizes) / 1e6:.0f} MB, in {seconds:.1f} s ({processor:.1f} s CPU)")
    print(f"The longest newsletter's HTML, whole: {longest / 1000:.0f} KB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
