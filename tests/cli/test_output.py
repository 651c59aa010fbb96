import pytest

from tests.support.league import roster


@pytest.mark.parametrize(
    "command",
    ["show rosters", "show rosters --csv", "show rosters --json", "newsletter draft --format markdown"],
)
def test_output_saves_what_would_be_printed(league, command):
    league.load("rosters", f"team,player,position,gp\nSEA,Rémi Sjöberg,C,50\nSEA,{roster('SEA')[0]},C,50\n")
    assert league.cli(*command.split(), "--output", "saved").stdout == ""
    saved = (league.folder / "saved").read_text("utf-8-sig")
    assert saved == league.cli(*command.split()).stdout and "Rémi Sjöberg" in saved


def test_a_saved_schedule_has_the_mark_that_excel_needs(league):
    league.cli("schedule", "make", "--games", 6, "--per-biweek", 3, "--output", "made.csv")
    assert (league.folder / "made.csv").read_bytes().startswith(b"\xef\xbb\xbfgame,biweek,visitor,home")
