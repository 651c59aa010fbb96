"""Rosters as a league keeps them. The teams and players are made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import BadTable
from bot.formats.names import Directory
from bot.league.model import Player
from tests.formats.tables.test_reading import LEAGUE, SEEDED, read_rosters, tabs, workbook

KNOWN = Directory(
    LEAGUE.teams.values(),
    [
        Player(1, "Arlo Quimby", "SEA", ("C", "LW"), 74),
        Player(2, "Rémi Côté-Vane", "SEA", ("D",), 82),
        Player(3, "Tovi Brandt", "TOR", ("G",), 60),
        Player(4, "Ike Van Sorrel", "FA", ("LD",), 12),
        Player(5, "Tam Brandt", "QUE", ("RW",), 40),
    ],
)
EXPECTED = [
    ("SEA", "Arlo Quimby", "C/LW", 75, 2),
    ("SEA", "Rémi Côté-Vane", "D", 81, 0),
    ("TOR", "Tovi Brandt", "G", 61, 0),
    ("FA", "Ike Van Sorrel", "LD", 13, 0),
]
PRINTOUT = """NSHL rosters, as of newsletter 6

SEATTLE RAINIERS
C/LW Arlo Quimby [75+2]
D  Rémi Côté-Vane [81+0]

TORONTO NIGHT OWLS
G  Tovi Brandt [61+0]

FREE AGENTS
LD Ike Van Sorrel [13+0]
"""
HEAD = "<tr><th>Pos<th>Player<th>GP"
SEA = "<tr><td>C/LW<td><a href=x>Arlo&nbsp;Quimby</a><td>[75+2]<tr><td>D<td>R&eacute;mi\n C&ocirc;té-Vane<td>[81+0]"
TOR, FREE = "<tr><td>G<td>Tovi Brandt<td>[61+0]", "<tr><td>LD<td>Ike Van Sorrel<td>[13+0]"
FORMS = {
    "plain": PRINTOUT,
    "decorated": """== Seattle Rainiers (Ann, 5-3-0) ==
Owner: ann@example.org
Pos  Player   GP+GI
Forwards:
 1. C/LW  Arlo Quimby ....... [75+2] (captain)
Defense
 - D   #4 Rémi Côté-Vane [ 81 + 0 ]*
2 players, cap room to spare

TOR - Bob
---------
Page 2 of 2
G\tTovi Brandt\t[61+0]
The free-agent list, with games left
  LD Ike Van Sorrel [13+0] 14
Questions to the commissioner.""",
    "position last": "Seattle\nArlo Quimby, C/LW [75+2]\nRémi Côté-Vane (D) 81+0\nOwls\nTovi Brandt [61+0] G\n"
    "FA\nIke Van Sorrel  LD  (13+0)",
    "two to a line": PRINTOUT.replace("[75+2]\n", "[75+2]     "),
    "a team to a line": "Seattle: Arlo Quimby [75+2], Rémi Côté-Vane [81+0]\nToronto: Tovi Brandt [61+0]\n"
    "Free agents: Ike Van Sorrel [13+0]",
    "capitals": PRINTOUT.upper(),
    "shortened": PRINTOUT.replace("Arlo Quimby", "A.Quimby").replace("Tovi Brandt", "Brandt, Tovi"),
    "a page of text": f"<html><title>Toronto</title><body><pre>{PRINTOUT}</pre>",
    "a page with standings": f"<table><tr><th>Team<th>GP<tr><td>Toronto<td>8</table><pre>{PRINTOUT}</pre>",
    "a page of lines": "<p>" + PRINTOUT.replace("\n", "<br>\n"),
    "a table for each team": f"<h2>Seattle</h2><table>{HEAD}{SEA}</table><table><caption>Toronto</caption>{HEAD}{TOR}"
    f"</table><table><tr><td>Free agents</table><table>{HEAD}{FREE}</table><p>Updated today",
    "banners in one table": f"<table>{HEAD}<tr><td colspan=3>Seattle{SEA}<tr><td colspan=3>Toronto{TOR}"
    f"<tr><td colspan=3>Free Agents{FREE}</table>",
    "no headings": f"<h2>Seattle</h2><table>{SEA}</table>Toronto<table>{TOR}</table>FA<table>{FREE}</table>",
    "headings once": f"<h2>Seattle</h2><table>{HEAD}{SEA}</table>Toronto<table>{TOR}</table>FA<table>{FREE}</table>",
    "a spreadsheet": "Seattle,,\npos,player,gp\nC/LW,Arlo Quimby,[75+2]\nD,Rémi Côté-Vane,[81+0]\nToronto,,\n"
    "Goalies,,\nG,Tovi Brandt,[61+0]\n,Free agents,\nLD,Ike Van Sorrel,[13+0]",
    "cards": 'Player,GP\nArlo Quimby,[75+2]\nRemi Cote-Vane,[81+0]\n"Brandt, Tovi",[61+0]\nI. Van Sorrel,[13+0]',
}


def read(text, league=KNOWN):
    rows = read_rosters(text if isinstance(text, bytes) else text.encode(), league)
    return [(row.team, row.name, "/".join(row.positions), row.gp, row.gi) for row in rows]


@pytest.mark.parametrize("form", FORMS)
def test_rosters_read_the_same_in_any_form(form):
    assert read(FORMS[form]) == EXPECTED


def test_a_printout_starts_a_league():
    assert read(PRINTOUT, LEAGUE) == EXPECTED


NEW_LEAGUES = {
    "surnames first": "Seattle\nQuimby, Arlo (C/LW) 75+2\nCôté-Vane, Rémi (D) 81+0\nToronto\nBrandt, Tovi (G) 61+0\n"
    "Free agents\nVan Sorrel, Ike (LD) 13+0",
    "positions as headings": PRINTOUT.replace("D  Rémi", "Defense:\nRémi").replace("G  Tovi", "Goalies (1)\nTovi"),
    "captains": PRINTOUT.replace("Quimby", "Quimby (C)").replace("Vane", "Vane (A)"),
    "NHL teams": PRINTOUT.replace("Quimby", "Quimby DET").replace("Vane", "Vane (Mtl)").replace("Brandt", "Brandt, NJ"),
    "names in two columns": "Last Name,First Name,NHL Team,NSHL Team,Position,NHL GP,GI\n"
    "Quimby,Arlo,TOR,SEA,Centre/Left wing,75,2\nCôté-Vane,Rémi,TOR,SEA,Defence,81,0\nBrandt,Tovi,DET,TOR,Goalie,61,0\n"
    "Van Sorrel,Ike,DET,,LD,13,0\nTotal,,,,,230,2",
    "columns of spaces": "Team  Player          Pos  Games  GI\n----  ------\nSEA   Arlo Quimby     C/L  75     2\n"
    "SEA   Rémi Côté-Vane  D    81     0\nTOR   Tovi Brandt     G    61     0\nFA    Ike Van Sorrel  LD   13     0",
}
SHEETS = {
    "Seattle": "Player,Pos,GP\nArlo Quimby,C/LW,75+2\nRémi Côté-Vane,D,81+0",
    "TOR": "Player,Pos,GP\nTovi Brandt,G,61+0",
    "Free agents": "Player,Pos,GP\nIke Van Sorrel,LD,13+0",
}


@pytest.mark.parametrize("league", [LEAGUE, KNOWN], ids=["new", "known"])
@pytest.mark.parametrize("form", NEW_LEAGUES)
def test_names_and_positions_come_out_as_the_league_writes_them(form, league):
    assert read(NEW_LEAGUES[form], league) == EXPECTED


@pytest.mark.parametrize("name", ["Al Roe, Jr.", "Al Roe III", "Al ROE", "J.P. Van Roe"])
def test_no_part_of_a_name_is_moved_or_lost(name):
    assert read(f"Seattle\nC {name} [70]")[0][1] == name


def test_a_heading_gives_no_position_to_a_known_player():
    assert read("Seattle\nDefense\nIke Van Sorrel [13]")[0][2] == "LD"


def test_a_workbook_may_have_a_sheet_for_each_team():
    assert read(tabs(SHEETS), LEAGUE) == EXPECTED
    with pytest.raises(BadTable, match='Row 2 of "TOR": gp "x"'):
        read(tabs(SHEETS | {"TOR": "Player,Pos,GP\nTovi Brandt,G,x"}))
    with pytest.raises(BadTable, match="Several sheets"):
        read(tabs(SHEETS | {"Last season": SHEETS["TOR"] + "\nOld Timer,D,3"}))


def test_a_printout_may_be_kept_in_a_workbook():
    assert read(workbook([line.split(" ", 1) if "[" in line else [line] for line in PRINTOUT.splitlines()])) == EXPECTED


def test_a_known_player_needs_no_figure():
    assert read("Seattle\nG Tovi Brandt    C Arlo Quimby [75+0]\nTam Brandt") == [
        ("SEA", "Tovi Brandt", "G", 60, None),
        ("SEA", "Arlo Quimby", "C", 75, 0),
        ("SEA", "Tam Brandt", "RW", 40, None),
    ]


def test_a_rookie_among_the_cards_is_a_free_agent():
    assert read("player,gp,pos\nArlo Quimby,9,\nAbe Quimby,70,D") == [
        ("SEA", "Arlo Quimby", "C/LW", 9, None),
        ("FA", "Abe Quimby", "D", 70, None),
    ]


@pytest.mark.parametrize(
    "text, expected",
    [
        (PRINTOUT.replace("TORONTO NIGHT OWLS", "TORNOTO"), 'Line 8: above it, "TORNOTO" is neither'),
        (PRINTOUT.replace("TORONTO NIGHT OWLS", "Tornoto night owl"), 'Line 8: above it, "Tornoto night owl"'),
        (PRINTOUT.replace("SEATTLE RAINIERS", "SEATLE"), 'Line 4: above it, "SEATLE" is neither'),
        (PRINTOUT.replace("[81+0]", "[81+O]"), "Line 5: "),
        (PRINTOUT.replace("G  Tovi", "G/F  Tovi"), 'Line 8: position "G/F"'),
        (PRINTOUT + "C Arlo Quimby [1+0]", "also in line 4"),
        (PRINTOUT + "G New Goalie", '"New Goalie" is new to the league, so give his GP'),
        (PRINTOUT + "New Skater 70", "give his position"),
        ("Seattle        Toronto\nC Arlo Quimby [75+0]   G Tovi Brandt [60+0]", "several teams"),
        ("Seattle\nC Tam Brandt, Arlo Quimby [75+0]\nD Al Roe [1+0]", "is not one player"),
        ("SEA,Abe Quimby,C,[74+2]", "No row of headings"),
        ("player,gp\nArlo Quimbey,70", "If he is Arlo Quimby"),
        ("player,gp\nT. Brandt,70", "could be Tovi Brandt or Tam Brandt"),
        ("player,gp\n,70", "the player cell is empty"),
        ("player,gp\nSeattle,", "no rows to import"),
        ("player,gp\nArlo Quimby,", "the gp cell is empty"),
        ("player,gp\nArlo Quimby,1\nA. Quimby,2", "also in row 2"),
        ("player,NHL GP,Real GP\nArlo Quimby,70,8", 'both head the "gp" column'),
        ("Seattle\nC Al Roe, Det [70]", "may be more than a name"),
        ("Seattle\nC Al Roe    Detroit   70", '"Detroit" is neither position nor GP'),
        ("Seattle\nC Al Roe 70 12 30", "is not one player"),
        ("Seattle\nGoalies\nAl Roe [9]\nMinors\nBo Roe [9]", '"Bo Roe" is new to the league, so give his position'),
        ("taem,player,gp\nTOR,Arlo Quimby,1", 'looks like "team"'),
    ],
)
def test_nothing_is_guessed(text, expected):
    with pytest.raises(BadTable) as raised:
        read(text)
    assert expected in str(raised.value)


def test_a_more_precise_heading_outweighs_the_plain_one_and_the_other_is_reported():
    told = []
    (row,) = read_rosters(b"player,NHL GP,GP,NSHL Team,Team\nArlo Quimby,70,8,TOR,SEA", KNOWN, tell=told.append)
    assert (row.gp, row.team) == (70, "TOR")
    assert told == ['Read "NHL GP" as gp and "NSHL Team" as team.', 'Columns that I did not use: "GP" and "Team".']


def test_a_first_import_needs_teams():
    with pytest.raises(BadTable, match="give his team"):
        read("player,position,gp\nArlo Quimby,C,70", LEAGUE)


@SEEDED
@given(st.sampled_from(list(FORMS.values())), st.integers(0, 400), st.text("<>[]()/+:,. \n\t1CDtrad", max_size=8))
def test_a_damaged_file_is_read_or_refused(text, at, damage):
    try:
        assert read(text[:at] + damage + text[at + len(damage) :])
    except BadTable as error:
        assert error.problems
