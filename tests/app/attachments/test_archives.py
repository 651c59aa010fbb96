import pytest

from bot.app.reports import game_files
from bot.demo.owners import zipped
from tests.support.league import (
    SCHEDULE,
    boxscore,
    result,
    words,
)


def exports(league):
    with league.app() as app:
        return sorted(
            (name.split("-")[2], content)
            for name, content in dict(game_files.collect(app, None)).items()
            if ".zip" in name
        )


def test_a_manager_never_replaces_an_export_and_words_beside_a_file_are_passed_on(league):
    ruling = league.send(result())[0]
    league.answer(ruling, "Here is my computer manager. That injury is harsh.", "VIC", {"VIC.zip": zipped("V")})
    league.write("SEA", "", "Rainiers lines for the Orcas game", files={"SEA.zip": zipped("S")})
    assert exports(league) == [("1", zipped("G1.EXP"))] and len(league.show("managers")) == 2
    assert "That injury is harsh." in words(league.digest())


@pytest.mark.parametrize(
    ("names", "each_keeps"), [(("export.zip", "export (1).zip"), 1), (("export.zip", "export1.zip"), 2)]
)
def test_exports_go_by_order_and_where_names_disagree_each_game_keeps_both(league, names, each_keeps):
    first, second = (game.game for game in SCHEDULE[:8] if game.home == "SEA")
    files = {"box1.txt": boxscore(first), names[0]: zipped("A"), "box2.txt": boxscore(second), names[1]: zipped("B")}
    league.write("SEA", "", files=files)
    assert {(str(first), zipped("A")), (str(second), zipped("B"))} <= set(exports(league))
    assert len(exports(league)) == 2 * each_keeps
