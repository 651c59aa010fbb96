"""Made-up workbooks, kept in the ways that commissioners keep them."""

import csv
import io
import zipfile
from html import escape

import pytest
from openpyxl import load_workbook

from bot.app.services import importing
from bot.demo.owners import COMMISSIONER
from bot.errors import BadTable
from tests.formats.tables.test_reading import tabs
from tests.support.league import League, roster, words

OWNERS = """League directory

Team,GM,E-mail,Div,Last Yr
Moose Jaw Night Owls,Ann,ann@example.org,West,41-30-11
Toronto Maple Flyers,Bob,bob@example.org,East,20-50-8-4
New York Gulls,vacant,,East,

"Dues are $10, by the first of October."
League mailing list,,list@example.org
Questions to commish@example.org"""
OWLS = "C,Arlo Quimby,74\nD,Lou Birch,82"
FLYERS, GULLS, FREE = "G,Tovi Brandt,60", "LW,Ike Van Sorrel,12", "RW,Al Roe,3"
HEAD = "Pos,Player,GP"
SCHEDULE = "Wk,Date,Away,Home\n1,2030-10-08,Moose Jaw,Toronto\n2,2030-10-22,Gulls,Owls"
USUAL = {
    "Owners": OWNERS,
    "Moose Jaw": f"Moose Jaw Night Owls\n{HEAD}\n{OWLS}\n\nDraft picks: 1st and 2nd",
    "Flyers": f"GM: Bob\n{HEAD}\n{FLYERS}\n,Total,60\nNew York: owes us a pick",
    "Gulls": f"{HEAD}\nForwards\n{GULLS}\nCaptain:,Ike Van Sorrel\n,Players,1\nRoster size: 1",
    "Free Agents": f"{HEAD}\n{FREE}",
    "Schedule": SCHEDULE,
    "Dues": "GM,Paid\nAnn,yes",
}
REST = {"Owners": OWNERS, "Schedule": SCHEDULE}
ONE_LIST = """Team,Pos,Player,GP
Owls,C,Arlo Quimby,74
Owls,D,Lou Birch,82
Toronto,G,Tovi Brandt,60
New York,LW,Ike Van Sorrel,12"""
FORMS = {
    "a sheet for each team": USUAL,
    "one list": REST | {"Players": f"{ONE_LIST}\nFA,{FREE}\nLast updated 1 October"},
    "one list, and the free agents": REST | {"Rosters": ONE_LIST, "FA": f"{HEAD}\n{FREE}"},
    "one list with statistics": REST | {"Sheet2": ONE_LIST.replace("GP", "GP,G,A") + f"\n,{FREE},1,2"},
    "teams under headings": REST
    | {
        "All": f"Owls (Ann)\n{HEAD}\n{OWLS}\nDraft picks: none\n\nToronto\n"
        f"{HEAD}\n{FLYERS}\nGulls\n{GULLS}\nFree agents\n{FREE}"
    },
    "teams side by side": REST
    | {
        "Rosters": f"Moose Jaw,,,,Toronto\n{HEAD},,{HEAD}\nC,Arlo Quimby,74,,{FLYERS}\nD,Lou Birch,82\n\n"
        f"NY Gulls,,,,Free agents\n{HEAD},,{HEAD}\n{GULLS},,{FREE}"
    },
    "each player's NHL club on his team's sheet": USUAL
    | {"Moose Jaw": "Pos,Player,Team,GP,G,A\nC,Arlo Quimby (C),TOR,74,1,1\nD,Lou Birch,DET,82,0,0"},
    "goalies under their own headings": USUAL | {"Flyers": "Goalie,2029-30 GP,Rating\nTovi Brandt,60,4"},
    "sheets that repeat others": USUAL
    | {
        "Leaders": "Player,GP,G\nArlo Quimby,9,3",
        "Paid": "Team,Email,Paid\nOwls,ann@example.org,y",
        "Results": SCHEDULE,
    },
    "standings and trades": USUAL
    | {"Standings": "Team,GP,W,L\nToronto,1,1,0", "Trades": "Date,Player,From,To\n1,Al Roe,a,b"},
    "notes in the schedule": USUAL
    | {"Schedule": SCHEDULE.replace("\n2,", "\n,,All-Star Break\n1,,Gulls,BYE\n2,") + "\nGames are due at midnight."},
    "a schedule in halves": {name: text for name, text in USUAL.items() if name != "Schedule"}
    | {"Fall": SCHEDULE.rpartition("\n")[0], "Spring": "Week,Visitor,Home\n2,Gulls,Owls"},
    "divisions as titles": USUAL
    | {
        "Owners": "City,Team,Owner,Email Address,Record\nWest Division\n"
        "Moose Jaw,Night Owls,Ann,ann@example.org,41-30-11\n"
        "East Division\nToronto,Maple Flyers,Bob,bob@example.org,20-50-8-4\n"
        "New York,Gulls,,TBD\n,Commissioner,Cy,cy@example.org"
    },
    "remarks in plain words": USUAL
    | {
        "Owners": f"{OWNERS}\n3 teams",
        "Gulls": "Player,Pos,GP\nTraded away Cy Late in June\nIke Van Sorrel,LW,12\n1st round",
        "Schedule": "Wk,Away,Home\n1,Owls,Toronto\nChristmas\n2,All-Star Break\n,Gulls,Owls",
    },
    "printouts": REST | {"Owls": "C Arlo Quimby [74]\nD Lou Birch [82]", "Toronto": FLYERS, "Gulls": GULLS, "FA": FREE},
}


def as_ods(sheets):
    def row(cells):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(cell.format(escape(text)) for text in cells or [''])}</table:table-row>"

    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(row, csv.reader(io.StringIO(text))))}</table:table>'
        for name, text in sheets.items()
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        packed.writestr("content.xml", f"<office:document-content>{tables}</office:document-content>")
    return out.getvalue()


@pytest.fixture
def empty(tmp_path):
    return League(tmp_path).configure()


def load(league, data):
    with league.working() as app:
        return importing.import_file(app, data).text


def assert_whole(league):
    assert [(t["team"], t["city"], t["nickname"], t["division"], t["email"]) for t in league.show("teams")] == [
        ("MJN", "Moose Jaw", "Night Owls", "West", "ann@example.org"),
        ("NYG", "New York", "Gulls", "East", ""),
        ("TOR", "Toronto", "Maple Flyers", "East", "bob@example.org"),
    ]
    assert {(p["team"], p["position"], p["player"], p["gp"]) for p in league.show("rosters")} == {
        ("MJN", "C", "Arlo Quimby", 74),
        ("MJN", "D", "Lou Birch", 82),
        ("TOR", "G", "Tovi Brandt", 60),
        ("NYG", "LW", "Ike Van Sorrel", 12),
        ("FA", "RW", "Al Roe", 3),
    }
    assert [(g["biweek"], g["visitor"], g["home"]) for g in league.show("games")] == [
        (1, "MJN", "TOR"),
        (2, "NYG", "MJN"),
    ]


@pytest.mark.parametrize("form", FORMS)
def test_a_workbook_is_one_import_and_a_second_changes_nothing(empty, form):
    load(empty, tabs(FORMS[form]))
    assert load(empty, tabs(FORMS[form])).count("Nothing has changed.") == 3
    assert_whole(empty)


def test_the_command_takes_an_ods_and_reports_on_one_screen(empty):
    (empty.folder / "league.ods").write_bytes(as_ods(USUAL))
    report = empty.cli("import", "league.ods").stdout
    assert_whole(empty)
    assert len(report.splitlines()) < 20
    for expected in ("MJN, Moose Jaw, Night Owls", '"Wk" as biweek', "Dues are $10", "Draft picks", 'not use: "Dues"'):
        assert expected in report
    assert "TOR (.317 to .500)" in load(empty, OWNERS.replace("20-50-8-4", "41-41").encode())


def test_the_codes_that_other_sheets_use_are_kept(empty):
    owners = "Team,Email\nCalgary Comets,a@example.org\nCarolina Reapers,b@example.org\nSt. Louis Arches,c@example.org"
    load(empty, tabs({"GMs": owners, "Games": "Wk,Away,Home\n1,CGY,CAR\n1,STL,CAR"}))
    assert [(t["team"], t["city"]) for t in empty.show("teams")] == [
        ("CAR", "Carolina"),
        ("CGY", "Calgary"),
        ("STL", "St. Louis"),
    ]


@pytest.mark.parametrize(
    "sheets, expected",
    [
        ({"Flyers": f"{HEAD}\n{FLYERS}\n,Bo Ness"}, 'Row 3 of "Flyers": "Bo Ness" is new'),
        ({"Flyers": f"{HEAD}\n{FLYERS}\nBo Ness is hurt"}, 'Row 3 of "Flyers"'),
        ({"Flyers": f"{HEAD}\n{FLYERS}\nIR:,Bo Ness"}, 'Row 3 of "Flyers"'),
        ({"Flyers": f"{HEAD}\n{FLYERS}\nG,Bo Ness,see note"}, 'gp "see note"'),
        ({"Flyers": f"{HEAD}\n{FLYERS}\nG,,5"}, "the player cell is empty"),
        ({"Flyers": f"G,Bo Ness,5\n{HEAD}\n{FLYERS}"}, "above the headings"),
        ({"Flyers": f"Pos,Player,Age\n{FLYERS}"}, 'Row 1 of "Flyers": there is no "gp" heading'),
        ({"Flyers": f"{FLYERS}\nG,Bo Ness,5"}, 'No row of headings was found on "Flyers"'),
        ({"Tornoto": f"{HEAD}\nG,Bo Ness,5"}, "give his team"),
        ({"Extra": "Team,Pos,Player,GP\nOwls,Q,Bo Ness,x"}, 'gp "x"'),
        ({"Schedule": f"{SCHEDULE}\n3,2030-11-01,Tornoto,"}, 'Row 4 of "Schedule"'),
        ({"Schedule": f"{SCHEDULE}\nThe make-up game is Toronto at New York."}, 'Row 4 of "Schedule"'),
        ({"Schedule": "Date,Visitor,G,Home,G\n2030-10-08,Toronto,,Gulls"}, "in no biweek"),
        ({"Owners": f"{OWNERS}\nHartford Whales"}, '"Hartford Whales" may not be a team'),
        ({"Owners": f"{OWNERS}\nPast Champions,Toronto"}, '"Past Champions" may not be a team'),
        ({"Owners": f"{OWNERS}\n,Cy,cy@example.org"}, '"Cy" may not be a team'),
        ({"Owners": "Team,GM\nToronto Maple Flyers,Bob"}, 'there is no "email" heading'),
    ],
)
def test_a_row_that_could_be_a_team_a_player_or_a_game_is_never_dropped(empty, sheets, expected):
    with pytest.raises(BadTable) as raised:
        load(empty, tabs(USUAL | sheets))
    assert expected in str(raised.value) and empty.show("teams") == []


def test_a_text_file_is_known_by_its_headings(empty):
    for text in (OWNERS, f"{ONE_LIST}\nFA,{FREE}", SCHEDULE):
        load(empty, text.encode())
    assert_whole(empty)
    with pytest.raises(BadTable, match="Say which table"):
        load(empty, b"Toronto\nG Tovi Brandt [60]")


def test_a_merged_cell_holds_for_each_of_its_rows(empty):
    sheets = REST | {"Rosters": f"{ONE_LIST}\nFA,{FREE}".replace("Owls,D", ",D")}
    book, saved = load_workbook(io.BytesIO(tabs(sheets))), io.BytesIO()
    book["Rosters"].merge_cells("A2:A3"), book["Owners"].merge_cells("D5:D6"), book["Owners"].merge_cells("A1:E2")
    book.save(saved)
    load(empty, saved.getvalue())
    assert_whole(empty)


def test_a_hidden_sheet_is_not_read_and_a_stray_cell_far_away_is_named(empty):
    book, saved = load_workbook(io.BytesIO(tabs(USUAL | {"Old": f"{HEAD}\n{OWLS}\nG,Bo Ness,1"}))), io.BytesIO()
    book["Old"].sheet_state = "hidden"
    book.save(saved)
    assert '"Old"' in load(empty, saved.getvalue())
    assert_whole(empty)
    book["Dues"]["Z1048576"] = "x"
    book.save(saved := io.BytesIO())
    with pytest.raises(BadTable, match="cell Z1048576"):
        load(empty, saved.getvalue())


def test_import_by_mail_takes_a_workbook(league):
    sheets = {"Rosters": "Team,Player,Pos,GP\nSEA,Al Roe,C,7", "Games": "Wk,Away,Home\n9,SEA,VIC"}
    sent = league.answer(league.mailed_draft(), "IMPORT", files={"league.xlsx": tabs(sheets)})
    if "YES" in words(sent[-1]):
        league.answer(sent[-1], "YES")
    assert league.player("Al Roe")["team"] == "SEA" and league.show("games")[-1]["biweek"] == 9


def test_a_sites_teams_are_taken_only_after_a_yes_to_that_question(league):
    star = roster("SEA")[0]
    mail = league.write(COMMISSIONER, "IMPORT rosters", files={"site.csv": f"Player,Team,GP,G\n{star},VIC,41,3"})[-1]
    while league.player(star)["gp"] != 41:  # a mail with no token needs a yes of its own
        mail = league.answer(mail, "YES")[-1]
    assert league.player(star)["team"] == "SEA" and "YES moves the players" in words(mail)
    league.answer(mail, "YES")
    assert league.player(star)["team"] == "VIC"


def test_two_seasons_tabs_are_named_once(empty):
    with pytest.raises(BadTable, match='Several sheets hold the same rosters: "Rosters 2029-30" and "Rosters 2030-31"'):
        load(empty, tabs(REST | {"Rosters 2029-30": ONE_LIST, "Rosters 2030-31": ONE_LIST}))


def test_a_new_player_with_the_surname_of_one_whom_a_whole_file_lacks_is_pointed_out(league):
    first, *others = league.show("rosters")
    names = [f"Zebulon {first['player'].split()[-1]}", *(row["player"] for row in others)]
    rows = "".join(f"{name},C,70,1\n" for name in names)
    assert f"{names[0]} (like {first['player']})" in league.load("rosters", f"Player,Pos,GP,G\n{rows}")
