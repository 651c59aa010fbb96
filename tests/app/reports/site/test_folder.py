"""Writing into a folder that is in use."""

import os
import shutil

from tests.support.league import League
from tests.support.pages import shown, written


def test_writing_again_removes_its_own_stale_pages_and_nothing_else(league):
    league.publish(2, 3, 4)
    league.do("SERIES SEA POR")
    folder, first = league.folder / "site", written(league)
    shutil.copy(folder / "game-1.html", folder / "game-100.html")
    (folder / "game-99.html").write_text("Our own page.")
    (folder / "logo.png").write_bytes(b"\x89PNG")
    written(league, folder / "kept.html")
    league.do("UNDO SEA-POR")
    written(league)
    stale = {"playoffs.html", *(f"game-sea-por-{number}.html" for number in range(1, 8))}
    others = {"game-100.html", "game-99.html", "logo.png", "kept.html"}
    assert {path.name for path in folder.iterdir()} == first.keys() - stale | others
    assert (folder / "kept.html/playoffs.html").is_file()


def test_a_page_of_the_leagues_own_is_never_overwritten(league):
    (folder := league.folder / "site").mkdir()
    (folder / "games.html").write_text("Our own page.")
    assert "games.html is not one of my pages" in league.cli("site", folder, status=1).stderr
    assert [path.read_text() for path in folder.iterdir()] == ["Our own page."]


def test_an_unchanged_page_keeps_its_date(league):
    written(league)
    os.utime(page := league.folder / "site/index.html", (1e9, 1e9))
    written(league)
    assert page.stat().st_mtime == 1e9


def test_a_league_with_only_teams_has_a_site(tmp_path):
    league = League(tmp_path).configure()
    league.load("teams", "team,city,nickname,email\nSEA,Seattle,Rainiers,sea@owners.example\n")
    site = written(league)
    assert "No newsletter is out yet" in shown(site["team-sea.html"]) and "no schedule" in site["games.html"]
