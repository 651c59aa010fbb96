import pytest

from bot.demo import made_up
from bot.errors import BadTable, Refusal
from bot.formats.tables import csv_out
from tests.support.league import (
    PLAYERS,
    SCHEDULE,
    TEAMS,
    League,
    owner,
    recipients,
    result,
    roster,
    words,
)

TABLES = made_up.tables(list(TEAMS.values()), PLAYERS, SCHEDULE)
STAR, FREE = roster("SEA")[0], roster("FA")[0]
UNNUMBERED = "\n".join(line.partition(",")[2] for line in TABLES["schedule"].splitlines())


def state(league):
    return [league.show(table) for table in ("standings", "games", "rosters", "rulings", "injuries")]


@pytest.fixture
def busy(league):
    league.send(result())
    league.do(f"FOR POR SIGN {FREE}"), league.do(f"TRADE {STAR} FOR {roster('POR')[0]}")
    league.publish(2)
    return league


def test_importing_the_first_files_again_changes_nothing(busy):
    before = state(busy)
    reports = [busy.load(table, text) for table, text in (*TABLES.items(), ("schedule", UNNUMBERED))]
    assert state(busy) == before and "Left where the league's moves have put them" in reports[1]


def test_importing_the_bots_own_tables_counts_nothing_twice(busy):
    before = state(busy)
    for table, shown in (("rosters", "rosters"), ("teams", "teams"), ("schedule", "games")):
        rows = busy.show(shown)
        busy.load(table, csv_out.write(list(rows[0]), rows))
    assert state(busy) == before


def test_one_bad_row_imports_none(league):
    with pytest.raises(BadTable, match="Row 3"):
        league.load("rosters", f"team,player,position,gp\nSEA,{STAR},C,1\nZZZ,New Player,C,5\n")
    assert league.player(STAR)["gp"] != 1


def test_a_played_game_stays_and_an_unplayed_one_moves(busy):
    report = busy.load("schedule", "game,biweek,visitor,home\n1,3,VIC,SEA\n2,3,POR,SPO\n")
    assert [(g["game"], g["biweek"]) for g in busy.show("games") if g["game"] in ("1", "2")] == [("1", 1), ("2", 3)]
    assert "having been played: game 1" in report


def test_a_game_added_to_an_open_biweek_has_its_hash_mailed(league):
    league.load("schedule", "biweek,visitor,home\n1,POR,SEA\n1,POR,SEA\n1,POR,SEA\n")
    sent = league.new_mail()
    assert [recipients(mail) for mail in sent] == [{owner("POR")}, {owner("SEA")}]
    assert f"Game {len(SCHEDULE) + 1}:" in words(sent[0])


def test_a_roster_correction_in_mid_season_holds_from_the_open_biweek(busy):
    name = roster("SPO")[0]
    busy.set_player(name, team="VIC")
    busy.send(result(2))
    assert busy.player(name)["team"] == "VIC" and busy.show("violations") == []
    assert f"{name} is with VIC, not SPO" in busy.draft()


def test_replace_removes_only_rows_with_no_history(busy):
    unused = roster("FA")[1]
    lines = [line for line in TABLES["rosters"].splitlines() if STAR not in line and unused not in line]
    assert "kept" in busy.load("rosters", "\n".join(lines)) and busy.player(unused)
    busy.load("rosters", "\n".join(lines), remove=True)
    assert {STAR, unused} & {row["player"] for row in busy.show("rosters")} == {STAR}


def test_games_without_numbers_are_numbered_in_order(tmp_path):
    league = League(tmp_path).configure()
    league.load("teams", TABLES["teams"]), league.load("schedule", UNNUMBERED)
    assert [game["game"] for game in league.show("games")] == [str(game.game) for game in SCHEDULE]


def test_last_seasons_files_do_not_undo_a_new_season(league):
    league.send(result(1, score=(4, 1)))
    league.do(f"TRADE {STAR} TO POR"), league.publish(2, 3, 4), league.do("SEASON NEW 2031-32")
    for table, text in TABLES.items():
        league.load(table, text)
    league.write("VIC", f"SIGN {FREE}"), league.write("SEA", f"SIGN {FREE}")
    league.publish(1)
    assert (league.player(STAR)["team"], league.player(FREE)["team"]) == ("POR", "SEA")


@pytest.mark.parametrize("columns", ["", ",owner,division"])
def test_an_import_keeps_the_details_that_its_file_does_not_give(league, columns):
    league.load("teams", "team,city,nickname,email,owner,division\nSEA,Seattle,Owls,a@example.org,Al,North\n")
    league.load("teams", f"team,city,nickname,email{columns}\nSEA,Seattle,Owls,b@example.org\n")
    seattle = next(row for row in league.show("teams") if row["team"] == "SEA")
    assert (seattle["email"], seattle["owner"], seattle["division"]) == ("b@example.org", "Al", "North")


def without_teams(*teams):
    return "team,player,gp\n" + "".join(f",{name},50\n" for team in teams for name in roster(team))


@pytest.mark.parametrize("teams", [list(TEAMS), ["SEA"]])
def test_a_mass_release_is_not_imported_unasked(league, teams):
    before = state(league)
    with pytest.raises(Refusal, match="would release"):
        league.load("rosters", without_teams(*teams))
    assert state(league) == before


def test_a_mass_release_is_imported_with_its_flag(league):
    (league.folder / "cut.csv").write_text(without_teams("SEA"), "utf-8")
    assert "--release" in league.cli("import", "rosters", "cut.csv", status=1).stderr
    league.cli("import", "rosters", "cut.csv", "--release")
    assert league.player(STAR)["team"] == "FA"


def test_a_mass_release_by_mail_waits_for_a_yes(league):
    [question] = league.answer(league.mailed_draft(), "IMPORT rosters", files={"rosters.csv": without_teams("SEA")})
    assert league.player(STAR)["team"] == "SEA"
    league.answer(question, "YES")
    assert league.player(STAR)["team"] == "FA"
