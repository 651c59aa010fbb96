"""Tables in the shapes that statistics sites publish. The players and figures are made up."""

import pytest

from bot.errors import BadTable
from bot.formats.names import Directory
from bot.formats.tables import rosters
from bot.formats.tables.sources import open_source
from bot.league.model import Player
from tests.formats.tables.test_reading import LEAGUE, read_rosters, tabs
from tests.formats.tables.test_rosters import KNOWN, read

# Quimby played 40 games for one club and 30 for another. Roe is a rookie.
SKATERS = [
    ("SEA", "Arlo Quimby", "C/LW", 70, None),
    ("SEA", "Rémi Côté-Vane", "D", 9, None),
    ("FA", "Al Roe", "LW", 5, None),
]
GOALIES = [("TOR", "Tovi Brandt", "G", 33, None), ("FA", "Bo Ness", "G", 2, None)]


def table(text, caption=""):
    rows = "".join("<tr>" + "".join(f"<td>{cell}" for cell in line.split(",")) for line in text.splitlines())
    return f"<table>{f'<caption>{caption}</caption>' * bool(caption)}{rows}</table>"


SKATER_TABLES = {
    "Hockey-Reference, with ids in the names": r""",,,,,,Scoring,Scoring,Scoring,Goals
Rk,Player,Age,Tm,Pos,GP,G,A,PTS,EV
1,Arlo Quimby*\quimbar01,30,TOT,C,70,1,2,3,1
1,Arlo Quimby*\quimbar01,30,TOR,C,40,1,2,3,1
1,Arlo Quimby*\quimbar01,30,DET,C,30,0,0,0,0
,,,,,,Scoring,Scoring,Scoring,Goals
Rk,Player,Age,Tm,Pos,GP,G,A,PTS,EV
2,Remi Cote-Vane\cotevre01,22,QUE,D,9,0,0,0,0
3,Al Roe\roeal01,19,TOR,LW,5,0,0,0,0
""",
    "Hockey-Reference, with a column of ids": """--- Please cite the source of this table.

Rk,Player,Age,Team,Pos,GP,G,A,PTS,+/-,Awards,-9999
1,Arlo Quimby,30,2TM,F,70,1,2,3,-4,"AS-3,Hart-9",quimbar01
1,Arlo Quimby,30,TOR,F,40,1,2,3,1,,quimbar01
1,Arlo Quimby,30,DET,F,30,0,0,0,0,,quimbar01
2,Rémi Côté-Vane,22,QUE,D,9,0,0,0,0,,cotevre01
3,Al Roe,19,TOR,LW,5,0,0,0,0,,roeal01
,League Average,,,,48,8,14,22,,,-9999

Provided by Hockey-Reference.com: View Original Table
Generated 5/1/2031.
""",
    "NHL.com": tabs(
        {
            "Summary": """Player,Season,Team,S/C,Pos,GP,G,A,P,+/-,PIM,P/GP,OTG,GWG,S,S%,TOI/GP,FOW%
Arlo Quimby,20302031,"TOR,DET",L,C,70,1,2,3,1,0,0.04,0,0,9,11.1,15:02,--
Remi Cote-Vane,20302031,QUE,R,D,9,0,0,0,0,0,0,0,0,0,--,9:10,--
Al Roe,20302031,TOR,L,L,5,0,0,0,0,0,0,0,0,0,--,7:10,--"""
        }
    ),
    "hockeydb, with the playoffs at the right": """,,,Regular Season,,,,,Playoffs,,
#,Player Name,Pos.,GP,G,A,Pts,PIM,GP,G,A,Birthplace
12,Arlo Quimby (C),C,70,1,2,3,4,7,1,1,"Kenora, ONT"
4,Remi Cote-Vane (A),D,9,0,0,0,0,--,--,--,"Alma, PQ"
40,Al Roe,L,5,0,0,0,0,--,--,--,
41,Cy Late,R,--,--,--,--,--,2,0,0,
,Bench,,82,0,0,0,12,,,,
,Totals,,,1,2,3,16,,,,
""",
    "Natural Stat Trick": """
"","Player","Team","Position","GP","TOI","Goals","Assists","Total Points","Off. Zone Starts"
"1","Arlo Quimby","DET, TOR","C, L","70","900.5","1","2","3","40"
"2","Remi Cote-Vane","L.A","D","9","90.1","0","0","0","4"
"3","Al Roe","T.B","L","5","40","0","0","0","1"
""",
    "MoneyPuck": "playerId,season,name,team,position,situation,games_played,icetime,I_F_points\n"
    + "".join(
        f"{at},2030,{row.format(situation)},{len(situation)}00.0,0.0\n"
        for at, row in enumerate(("Arlo Quimby,DET,C,{},70", "Remi Cote-Vane,QUE,D,{},9", "Al Roe,TOR,L,{},5"))
        for situation in ("other", "all", "5on5", "4on5", "5on4")
    ),
    "QuantHockey": "Rk\t\tName\tTeam\tAge\tPos\tGP\tG\tA\tP\n1\tCA\tArlo Quimby\tDET\t30\tF\t70\t1\t2\t3\n"
    "2\tCA\tRémi Côté-Vane\tQUE\t22\tD\t9\t0\t0\t0\n3\tUS\tAl Roe\tTOR\t19\tLW\t5\t0\t0\t0\n",
    "ESPN, in two tables": table(
        "RK,Name\n1,Arlo Quimby<span>DET/TOR</span>\n2,Remi Cote-Vane<span>QUE</span>\n3,Al Roe<b>LA</b>"
    )
    + table("POS,GP,G,A\nC,70,1,2\nD,9,0,0\nLW,5,0,0"),
    "ESPN, with positions after the names": "Name,GP,G,A\nArlo Quimby C,70,1,2\nRemi Cote-Vane D,9,0,0\n"
    "Al Roe LW,5,0,0\nTotal,82,1,2",
    "a row for each club, and no total": "Player,Team,Pos,GP,G\nArlo Quimby,TOR,C,40,1\nRemi Cote-Vane,QUE,D,9,0\n"
    "Al Roe,TOR,LW,5,0\nArlo Quimby,DET,LW,30,0",
}
GOALIE_TABLES = {
    "Hockey-Reference": "Rk,Player,Age,Tm,GP,GS,W,L,T/O,GA,SA,SV,SV%,GAA\n"
    "1,Tovi Brandt,30,DET,33,30,9,9,9,80,900,820,.911,2.5\n"
    "2,Bo Ness,20,TOR,2,0,0,0,0,0,0,0,,0.00",
    "NHL.com": "Player,Team,S/C,GP,GS,W,L,T,OT,Sv%\n"
    "Tovi Brandt,DET,L,33,30,9,9,--,9,.911\nBo Ness,TOR,L,2,0,0,0,--,0,--",
    "a heading for the names": "Goalie,GP,OT\nTovi Brandt,33,9\nBo Ness,2,0",
}


@pytest.mark.parametrize("site", SKATER_TABLES)
def test_a_sites_skaters_get_their_gp_and_stay_where_they_are(site):
    assert sorted(read(SKATER_TABLES[site])) == sorted(SKATERS)


@pytest.mark.parametrize("site", GOALIE_TABLES)
def test_a_table_of_goalies_needs_no_positions(site):
    assert read(GOALIE_TABLES[site]) == GOALIES


def test_goalies_may_follow_the_skaters_under_other_headings():
    text = f"{SKATER_TABLES['ESPN, with positions after the names']}\n\nGoalie Statistics\n{GOALIE_TABLES['NHL.com']}"
    assert read(text) == SKATERS + GOALIES


def test_a_clubs_page_gives_the_regular_season_and_signs_nobody():
    skaters = (
        "Player,Pos,GP,G\nArlo Quimby,C,70,1\nRemi Cote-Vane,D,9,0\nAl Roe,LW,5,0\nTovi Brandt,G,33,0\nTotal,,82,1"
    )
    page = "<h1>Quebec Harfangs</h1>"
    page += table("No.,Player,Pos,Age\n1,Al Roe,LW,19", "Roster") + table(skaters, "Scoring Regular Season Table")
    page += table("Player,Pos,GP,G\nArlo Quimby,C,7,1", "Scoring Playoffs Table") + table(GOALIE_TABLES["NHL.com"])
    assert sorted(read(page)) == sorted(SKATERS + GOALIES)


def test_of_two_namesakes_the_league_s_own_is_taken_and_the_other_reported():
    told = []
    data = b"Player,Team,Pos,GP,G\nArlo Quimby,NYI,D,20,0\nArlo Quimby,CAR,C,60,9"
    assert [row.gp for row in read_rosters(data, KNOWN, tell=told.append)] == [60]
    assert "Namesakes" in told[0]


def test_two_seasons_of_one_player_are_not_added_up():
    with pytest.raises(BadTable, match="also in row 2"):
        read("Player,Team,GP,G\nArlo Quimby,DET,20,0\nArlo Quimby,DET,30,9")


@pytest.mark.parametrize(
    "name", ["Arl Quimby", "Arlonzo Quimby", "ARLO QUIMBY DET", "#9 Arlo Quimby (C)", "Quimby, Arlo"]
)
def test_a_sites_spelling_makes_no_second_player(name):
    assert read(f'Player,Pos,GP,G\n"{name}",C,70,1') == SKATERS[:1]


def test_a_brother_is_not_taken_for_the_player():
    assert [row[1] for row in read("Player,Pos,GP,G\nArne Quimby,C,1,1\nArl Quimby,D,1,1")] == [
        "Arne Quimby",
        "Arl Quimby",
    ]


def test_a_captains_letter_in_a_printout_is_no_position():
    assert read("Seattle\nRémi Côté-Vane (C) [9]") == [("SEA", "Rémi Côté-Vane", "D", 9, None)]


@pytest.mark.parametrize(
    "vague, known, new", [("F", "RW", "C/LW/RW"), ("W", "RW", "LW/RW"), ("C/W", "C/RW", "C/LW/RW")]
)
def test_f_and_w_keep_what_is_known(vague, known, new):
    assert [row[2] for row in read(f"Player,Pos,GP\nTam Brandt,{vague},1\nAl Roe,{vague},1")] == [known, new]


@pytest.mark.parametrize("size, statistics, moved", [(5, "", True), (6, "", False), (1, ",G", False)])
def test_a_team_column_that_may_be_the_nhls_needs_to_be_asked_for(size, statistics, moved):
    league = Directory(
        LEAGUE.teams.values(), [Player(at, f"Al Roe{c}", "SEA", ("C",), 9) for at, c in enumerate("abcdef")]
    )
    source = open_source(
        "\n".join([f"Player,Team,GP{statistics}", *(f"Al Roe{c},TOR,5" for c in "abcdef"[:size])]).encode()
    )
    unasked = rosters.read_rosters(source, league)
    assert ({row.team for row in unasked.rows}, not unasked.ignored_teams) == ({"TOR" if moved else "SEA"}, moved)
    assert {row.team for row in rosters.read_rosters(source, league, move=True).rows} == {"TOR"}


def test_a_long_list_of_faults_is_grouped():
    with pytest.raises(BadTable) as raised:
        read("Player,Pos,GP\n" + "".join(f"Al Roe{chr(97 + n // 26)}{chr(97 + n % 26)},X,n{n}\n" for n in range(300)))
    assert len(str(raised.value).splitlines()) == 5 and "The same in 299 more" in str(raised.value)


def test_a_clubs_name_above_its_statistics_moves_nobody():
    read_in = rosters.read_rosters(open_source(b"Toronto Night Owls\nPlayer,GP,G\nArlo Quimby,70,1"), KNOWN)
    assert [row.team for row in read_in.rows] == ["SEA"] and read_in.ignored_teams


@pytest.mark.parametrize(("own", "site"), [("Danny", "Daniel"), ("J.P.", "Jean-Pierre"), ("Jean-Pierre", "JP")])
def test_a_given_name_may_be_short_on_either_side(own, site):
    league = Directory(LEAGUE.teams.values(), [Player(1, f"{own} Roe", "SEA", ("C",), 74)])
    assert read(f"Player,Pos,GP,G\n{site} Roe,C,70,1", league) == [("SEA", f"{own} Roe", "C", 70, None)]


def test_a_new_players_position_may_be_in_brackets_after_his_name():
    rows = read("Player,GP,G\nArlo Quimby (C),70,1\nNed Ostrow (C/RW),5,0\nPim Vance (D),9,0")
    assert [row[1:3] for row in rows] == [("Arlo Quimby", "C/LW"), ("Ned Ostrow", "C/RW"), ("Pim Vance", "D")]
