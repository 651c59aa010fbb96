"""The made-up game of fixtures/boxscores, and a plain form of it that tests can vary."""

from pathlib import Path

from bot.app.attachments.reading import as_text
from tests.formats.boxscore.games import LEAGUE

FOLDER = Path(__file__).parents[3] / "fixtures" / "boxscores"
FIXTURES = sorted(path for path in FOLDER.iterdir() if path.suffix != ".md")
HOUSE = (FOLDER / "house-style.txt").read_text(encoding="utf-8")


def text_of(path):
    return as_text(path.read_bytes())


def tables(goals=(2, 3), heading="AC", time=str, skaters=18, teams=("CAR", "ORM")):
    lines = []
    for team, scored in zip(teams, goals, strict=True):
        roster = LEAGUE.roster(team)
        lines += ["", f"{LEAGUE.teams[team].nickname:<28}   G {heading:>5}"]
        lines += [f"{p.name:<28}{int(at < scored):>4} {time(30):>5}" for at, p in enumerate(roster[:skaters])]
        lines += [f"{next(p for p in roster if p.is_goalie).name:<28}   0 {time(90):>5}"]
    return "\n".join(lines) + "\n"


def plain(title="Caribou 2 at Ormond 3", **options):
    return f"{title}\n{tables(**options)}"
