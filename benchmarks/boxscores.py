"""How exactly and how fast made-up boxscores are read. Run from the repository: python -m benchmarks.boxscores"""

import platform
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from html import escape

from bot.app.attachments.reading import as_text
from bot.errors import Unreadable
from bot.formats.boxscore.detection import looks_like_boxscore
from bot.formats.boxscore.reader import read_boxscore
from bot.formats.names import Directory
from tests.formats.boxscore.games import made_up_league
from tests.formats.boxscore.samples import FOLDER, HOUSE, text_of
from tests.formats.boxscore.trials import damaged, damaged_fixture, generated, outcome

SEEDS = range(50_000, 52_000)  # not those of the test suite
PAGE_BYTES = 84_000
MEGABYTE = 1_000_000
HOSTILE = [
    *("\n", "a\n", "1 ", "(", "Player G AC\n", "Stellan Orm 1 30\n", "Caribou at Ormond\n"),
    *("AC: a 1, b 2, c\n", "Goalies: Jelridge 2 saves\n", HOUSE),
]


def long_page(league: Directory) -> bytes:
    """A web page with line combinations, and a play-by-play that brings it to 84 KB."""
    lines = text_of(FOLDER / "copied-page.txt").splitlines()
    rows = [
        "<tr>" + "".join(f'<td class="cell">{escape(cell)}</td>' for cell in x.split("\t")) + "</tr>" for x in lines
    ]
    page = f"<html><body><table>{''.join(rows)}</table>"
    players = league.roster("CAR") + league.roster("ORM")
    for play in range(PAGE_BYTES):
        if len(page) >= PAGE_BYTES:
            break
        first, second = (players[play * step % len(players)].name for step in (5, 7))
        page += f"<p>{play // 60}:{play % 60:02} of the period - {first} takes the puck from {second} at center.</p>\n"
    return page.encode()


def read(text: str, league: Directory) -> None:
    """As the app does with each text in a mail."""
    if looks_like_boxscore(text, league):
        with suppress(Unreadable):
            read_boxscore(text, league)


def milliseconds(step: Callable, inputs: Sequence, runs: int = 3) -> float:
    """Processor time for each input, in the best of some runs."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        for each in inputs:
            step(each)
        times.append((time.process_time() - start) * 1000 / len(inputs))
    return min(times)


def copies(text: str, count: int) -> list[str]:
    """Each differs, so that no reading is remembered."""
    return [text + " " * number + "\n" for number in range(count)]


def main() -> None:
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for name, trial in (("whole", generated), ("damaged", damaged), ("damaged fixtures", damaged_fixture)):
        print(f"{name}:", dict(Counter(outcome(*trial(seed)) for seed in SEEDS)))
    league = made_up_league(free_agents=792)
    reading, page = partial(read, league=league), long_page(league)
    page_text = as_text(page) or ""
    assert len(read_boxscore(page_text, league).appearances) == 38
    print(f"with {len(league.players)} players:")
    print(f"  house style: {milliseconds(reading, copies(HOUSE, 300)):.1f} ms a file")
    print(f"  generated layouts: {milliseconds(reading, [generated(n, league)[1] for n in range(300)]):.1f} ms a file")
    print(f"  84 KB page, to text: {milliseconds(as_text, [page] * 20):.1f} ms")
    print(f"  84 KB page, reading that: {milliseconds(reading, copies(page_text, 20)):.1f} ms")
    hostile = ["Player G AC\n" + piece * (MEGABYTE // len(piece)) for piece in HOSTILE]
    print(f"  slowest megabyte of one repeated piece: {max(milliseconds(reading, [x], 1) for x in hostile):.0f} ms")


if __name__ == "__main__":
    main()
