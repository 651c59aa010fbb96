"""Times `nshl-bot site` on a whole made-up season, played through to its Cup: into an empty folder, and again.

python -m benchmarks.site [TEAMS] [RUNS]
"""

import os
import statistics
import sys
import tempfile
from pathlib import Path

from bot.store import newsletters
from tests.support.season import Season


def processor_seconds(league: Season, folder: Path) -> float:
    before = os.times()
    league.process("site", folder)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main(teams: int = 24, runs: int = 3) -> None:
    with tempfile.TemporaryDirectory() as name:
        league = Season(Path(name)).begin(teams)
        league.play_to_the_cup()
        folders = [league.folder / f"site-{run}" for run in range(runs)]
        times = [(processor_seconds(league, folder), processor_seconds(league, folder)) for folder in folders]
        sizes = [path.stat().st_size for path in folders[0].iterdir()]
        with league.app() as app:
            longest = max(len(issue.html.encode()) for issue in newsletters.all_published(app.db))
        games = len(league.scores())
    fresh, unchanged = map(statistics.median, zip(*times, strict=True))
    print(f"{games} games: {len(sizes)} files, {sum(sizes) / 1e6:.0f} MB, in {fresh:.1f} s of the processor")
    print(f"With nothing changed: {unchanged:.1f} s")
    print(f"The longest newsletter's HTML, whole: {longest / 1000:.0f} KB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
