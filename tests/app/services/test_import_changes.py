from tests.support.league import owner, roster

STAR, FREE = roster("SEA", "C")[0], roster("FA")[0]


def test_an_import_names_what_it_changed(league):
    was = league.player(STAR)["gp"]
    report = league.load("rosters", f"Portland\nC {STAR} [81+0]\nD Abe Newcomer [9+0]")
    assert "New: Abe Newcomer (POR)." in report
    assert f"Changed team in 1 row: {STAR} (SEA to POR)." in report
    assert f"Changed gp in 1 row: {STAR} ({was} to 81)." in report


def test_the_same_file_again_changes_nothing(league):
    cards = f"player,gp\n{STAR},81\n{FREE},2"
    league.load("rosters", cards)
    assert "Nothing has changed." in league.load("rosters", cards)


def test_an_old_teams_file_does_not_bring_an_owner_back(league):
    row = league.show("teams")[0]
    league.do(f"OWNER {row['team']} pat@owners.example")
    table = f"team,city,nickname,email\n{row['team']},{row['city']},{row['nickname']},{owner(row['team'])}"
    assert f"stays with pat@owners.example: the file names {owner(row['team'])}, who left" in league.load(
        "teams", table
    )
    assert league.show("teams")[0]["email"] == "pat@owners.example"


def test_a_moved_game_and_a_new_chart_are_named(league):
    assert "game 1 (1 to 2)" in league.load("schedule", "game,biweek,visitor,home\n1,2,VIC,SEA")
    assert "column 0-81 (3.00 to 1.50)" in league.load("chart", "roll,0-81\n1-50,1\n51-100,2")


def test_next_seasons_cards_leave_teams_and_positions(league):
    league.do(f"TRADE {STAR} TO POR")
    league.publish(2, 3, 4)
    league.do("SEASON NEW 2031-32")
    before = league.player(STAR)
    league.load("rosters", f"Player,GP\n{STAR},12")
    assert league.player(STAR) == before | {"team": "POR", "gp": 12, "limit": 13}


def test_another_spelling_is_no_new_player(league):
    report = league.load("rosters", f"team,player,position,gp\nSEA,{STAR.replace(' ', '-')},C,81")
    assert "New" not in report and "Changed spelling" in report and "to 81)" in report


def test_a_slip_in_a_name_is_pointed_out(league):
    report = league.load("rosters", f"Seattle 12-4-2\nC {STAR}h [81+0]\nD Abe Newcomer [9+0]")
    assert f"whom the file lacks: {STAR}h (like {STAR})." in report


def test_footnote_marks_are_no_part_of_a_name_or_figure(league):
    head = "<table><tr><th>Player<th>Pos<th>GP"
    report = league.load("rosters", f"{head}<tr><td>{STAR}<sup>1</sup><td>C<td>8<sup>2</sup><tr><td>*{FREE}*<td>C<td>3")
    assert "*" not in report and "New" not in report
    assert (league.player(STAR)["gp"], league.player(FREE)["gp"]) == (8, 3)
