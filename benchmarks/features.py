"""Times each feature after whole made-up seasons of 24 teams: processor seconds and peak memory.

python -m benchmarks.features [SEASONS] [RUNS] [EXPORT_KB]
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bot.demo.owners import COMMISSIONER, letter, reply
from tests.support.league import League
from tests.support.season import Season

# A child's peak memory starts at its parent's, so a small process stands between.
METER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"""
LAST_BIWEEK = 11


def build(folder: Path, seasons: int, export_kb: int) -> tuple[Season, bytes]:
    """Play every season, the last up to its final game. Return the league, and that game's mail."""
    league = Season(folder).begin(export_bytes=export_kb * 1000)
    for _ in range(seasons - 1):
        league.play_to_the_cup()
        league.begin_next_season()
    for _ in range(LAST_BIWEEK - 1):
        league.play_biweek()
    league.play(lambda unplayed: unplayed[1:])
    return league, league.results(list)[0]


def features(league: Season, result: bytes, files: Path) -> Iterator[tuple[str, list[object]]]:
    """Yield each feature's name and command line."""
    team = next(game["home"] for game in league.show("games") if game["home_goals"] is None)
    players = {row["team"]: row["player"] for row in league.show("rosters") if row["gp"] > 20}
    owner, number = f"{team.lower()}@owners.example", LAST_BIWEEK + 1
    league.cli("backup", files / "saved")
    league.cli("site", files / "site")
    yield "--help", ["--help"]
    yield "show standings", ["show", "standings"]
    yield "do STATUS", ["do", f"STATUS {team}"]
    yield "newsletter draft", ["newsletter", "draft"]
    yield "newsletter publish", ["newsletter", "publish", number]
    yield "site, unchanged", ["site", files / "site"]  # first, as the bot remembers only the last folder written
    yield "site", ["site", "public"]
    yield "backup", ["backup", "saved"]
    yield "restore", ["restore", files / "saved"]
    yield "exports", ["exports", "out"]
    mails = {
        "a result": result,
        "STATUS": letter(owner, "Hello", "STATUS").as_bytes(),
        "LINES": letter(owner, "Hello", "LINES").as_bytes(),
        "a claim": letter(owner, "Hello", f"SIGN {players['FA']}").as_bytes(),
        "a question": letter(owner, "Hello", f"Can {players[team]} play?").as_bytes(),
        "PUBLISH": reply(league.mailed_draft(), COMMISSIONER, "PUBLISH").as_bytes(),
    }
    for name, raw in mails.items():
        (files / f"{name}.eml").write_bytes(raw)
        yield f"ingest of {name}", ["ingest", files / f"{name}.eml"]


def cost(league: League, arguments: list[object]) -> list[float]:
    """Run a command, on a copy of the league if it changes anything. Return its seconds and megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        if {"ingest", "publish", "restore"} & set(arguments):
            left_out = shutil.ignore_patterns("data" if "restore" in arguments else "backups")
            league = League(shutil.copytree(league.folder, Path(folder, "league"), ignore=left_out))
        printed = subprocess.check_output([sys.executable, "-c", METER, *league.command(*arguments)], cwd=folder)
    return [float(figure) for figure in printed.split()]


def main(seasons: int = 1, runs: int = 3, export_kb: int = 300) -> None:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as files:
        league, result = build(Path(folder), seasons, export_kb)
        stored = sum(path.stat().st_size for path in Path(folder, "data").rglob("*") if path.is_file())
        print(f"The data folder, with its backups: {stored / 1e6:.0f} MB")
        for name, arguments in features(league, result, Path(files)):
            seconds, megabytes = map(min, zip(*(cost(league, arguments) for _ in range(runs)), strict=True))
            print(f"{name:24}{seconds:6.2f} s{megabytes:6.0f} MB", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
