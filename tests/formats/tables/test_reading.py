import csv
import io
import zipfile
from contextlib import suppress
from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from bot.errors import BadTable
from bot.formats.names import Directory
from bot.formats.tables import chart, rosters, schedule, teams
from bot.formats.tables.chart import stand_in_chart
from bot.formats.tables.rosters import RosterRow
from bot.formats.tables.schedule import ScheduleRow
from bot.formats.tables.sources import MAX_BYTES, MAX_ROWS, open_source
from bot.formats.tables.teams import TeamRow
from bot.formats.tables.workbook import select
from bot.league.chart import Chart, Column
from bot.league.model import Scoring, Team

NO_LEAGUE = Directory([], [])


def part(table, data, league=NO_LEAGUE):
    source = open_source(data)
    return select(table, source, league) or source


def read_teams(data):
    return teams.read_teams(part("teams", data), NO_LEAGUE, Scoring())


def read_rosters(data, league, **options):
    return rosters.read_rosters(part("rosters", data, league), league, **options).rows


def read_schedule(data, league, *arguments, **options):
    return schedule.read_schedule(part("schedule", data), league, *arguments, **options)


def read_chart(data, **options):
    return chart.read_chart(part("chart", data), **options)


ROOT = Path(__file__).parents[3]
CLEAN = {path.stem: path.read_text("utf-8") for path in (ROOT / "fixtures" / "tables").glob("*.csv")}
LEAGUE = Directory([row.team for row in read_teams(CLEAN["teams"].encode())], [])
READERS = {
    "teams": read_teams,
    "rosters": lambda data: read_rosters(data, LEAGUE),
    "schedule": lambda data: [(g.number, g.biweek, g.visitor, g.home, g.day) for g in read_schedule(data, LEAGUE)],
    "chart": read_chart,
}
TEAMS = "team,city,nickname,email"
ROSTERS = "team,player,position,gp"
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def read(kind, *lines):
    return READERS[kind]("\n".join(lines).encode())


def problems(kind, *lines):
    return refusal(kind, "\n".join(lines).encode())


def refusal(kind, data):
    with pytest.raises(BadTable) as raised:
        READERS[kind](data)
    return "\n".join(raised.value.problems)


def rows_of(kind):
    return list(csv.reader(io.StringIO(CLEAN[kind])))


def as_text(rows, delimiter=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows(rows)
    return out.getvalue()


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def tabs(texts):
    """A workbook from the CSV text of each sheet, by its name."""
    book = Workbook()
    for name, text in texts.items():
        sheet = book.create_sheet(name)
        for row in csv.reader(io.StringIO(text)):
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def days(*cells, order=None):
    rows = [["biweek", "visitor", "home", "date"], *([1, "SEA", "TOR", cell] for cell in cells)]
    return [game.day for game in read_schedule(workbook(rows), LEAGUE, order)]


def test_the_clean_tables_give_their_values():
    quebec = Team("QUE", "Québec", "Harfangs", ("que@owners.example", "que2@owners.example"), conference="Eastern")
    assert read("teams", CLEAN["teams"])[1] == TeamRow(quebec, Fraction(451, 1000), 2, 6, None, None)
    assert read("rosters", CLEAN["rosters"])[:2] == [
        RosterRow("Arlo Quimby", "SEA", ("C", "LW"), 74, gi=2, played=8, offense=4, point=2),
        RosterRow("Rémi Côté-Vane", "SEA", ("D",), 82, played=7, offense=2, point=0),
    ]
    assert read_schedule(CLEAN["schedule"].encode(), LEAGUE)[3] == ScheduleRow(
        5, "4", 2, "TOR", "SEA", date(2003, 11, 2)
    )
    assert read("chart", CLEAN["chart"]).columns[2] == Column(70, 81, ((10, 0), (95, 1), (100, 4)))


SAVED = {
    "semicolons and a BOM": lambda rows: as_text(rows, ";").encode("utf-8-sig"),
    "Excel's Unicode text": lambda rows: as_text(rows, "\t").encode("utf-16"),
    "Windows Western": lambda rows: as_text(rows).encode("cp1252"),
    "old Mac line ends": lambda rows: as_text(rows, lineterminator="\r").encode(),
    "all quoted": lambda rows: as_text(rows, quoting=csv.QUOTE_ALL).replace('","', '" , "').encode(),
    "titles and empty rows": lambda rows: as_text([["NSHL, 2003"], [], *rows[:2], ["", ""], *rows[2:]], ";").encode(),
    "columns reversed": lambda rows: as_text(row[::-1] for row in rows).encode(),
    "capital headings": lambda rows: as_text([[h.upper().replace("_", " ") for h in rows[0]], *rows[1:]]).encode(),
    "repeated headings": lambda rows: as_text([*rows[:2], rows[0], *rows[2:]]).encode(),
    "a notes column": lambda rows: as_text([[*rows[0], "notes"], *([*row, "a\nb"] for row in rows[1:])]).encode(),
    "xlsx, one sheet of several": lambda rows: workbook([["Read me"]], [[], *([None, *row] for row in rows)]),
}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("kind", READERS)
def test_a_table_reads_the_same_however_it_is_saved(kind, form):
    assert READERS[kind](SAVED[form](rows_of(kind))) == read(kind, CLEAN[kind])


def test_every_bad_row_is_listed_under_its_spreadsheet_number():
    lines = [
        "sep=,",
        "Rosters",
        "",
        ROSTERS + ",notes",
        'SEA,A One,C,1,"two\nlines"',
        "SEA,B Two,Q,x",
        "",
        "XYZ,C Three,C,",
    ]
    assert [line.split(" is ")[0] for line in problems("rosters", *lines).splitlines()] == [
        'Row 5: position "Q"',
        'Row 5: gp "x"',
        'Row 7: team "XYZ"',
        "Row 7: the gp cell",
    ]


@pytest.mark.parametrize(
    "kind, lines, expected",
    [
        ("teams", [""], "No row of headings"),
        ("teams", [TEAMS], "no rows"),
        ("teams", ["team,city,nicknme,email"], 'looks like "nickname"'),
        ("teams", ["team,city,nickname,emial"], 'Rename "emial" to "email"'),
        ("teams", [TEAMS + ",previous", "A,B,C,,.5"], 'looks like "previous_pct"'),
        ("teams", [TEAMS + ",previous_pct", "A,B,C,,0,579"], 'Row 2: "579" is under no heading'),
        ("teams", [TEAMS + ",notes", 'A,B,C,,"open', "D,E,F,,"], "Row 2: a quotation mark"),
        ("teams", [TEAMS, "fa,B,C,"], "kept for free agents"),
        ("teams", [TEAMS, "S-J,B,C,"], "letters and digits"),
        ("teams", [TEAMS, "A,B,C,", "a,D,E,"], 'Row 3: code "a" is also in row 2'),
        ("teams", [TEAMS, "A,B,C,", "D,b,c,"], "different nicknames"),
        ("teams", [TEAMS, "A,B,C,ann at example.org"], "mail addresses"),
        ("teams", [TEAMS, "A,B,C,ann@example.org; bob@example"], "mail addresses"),
        ("rosters", [ROSTERS + ",ofense", "SEA,A,C,1,4"], 'looks like "offense"'),
        ("rosters", [ROSTERS + ",Otu", "SEA,A,C,1,4"], 'looks like "out"'),
        ("rosters", [ROSTERS + ",GP", "SEA,A,C,1,4"], 'both head the "gp" column'),
        ("rosters", [ROSTERS + ",gi", "SEA,A,C,[74+2],0"], 'gi "0" disagrees with gp "[74+2]"'),
        ("rosters", [ROSTERS, "SEA,Rémi Côté,C,1", "TOR,REMI COTE,D,2"], "also in row 2. If they are two players"),
        ("rosters", [ROSTERS, "SEA,#N/A,C,1"], "not a name"),
        ("rosters", [ROSTERS, "SEA,A,G/D,1"], "goalie"),
        ("rosters", [ROSTERS, "SEA,A,C,7.5"], "number of games"),
        ("rosters", [ROSTERS + ",point", "SEA,A,C,7,***"], "POINT rating"),
        ("rosters", [ROSTERS, "SEA,A,C,1", ",B,C,1", "TOR,C,C,1", ",D,C,1"], "Row 3: the team cell is empty"),
        ("schedule", ["biweek,visitor,home", "0,SEA,TOR"], "from 1 up"),
        ("schedule", ["biweek,visitor,home", "1,SEA,Rainiers"], "both visitor and home"),
        ("schedule", ["biweek,visitor,home,Daet", "1,SEA,TOR,2003-10-08"], "looks like"),
        ("schedule", ["game,biweek,visitor,home", "3,1,SEA,TOR", "3.0,1,TOR,SEA"], "also in row 2"),
        ("schedule", ["game,biweek,visitor,home", "3/a,1,SEA,TOR"], "letters, digits and hyphens"),
        ("schedule", ["game,biweek,visitor,home", "12-Mar,1,SEA,TOR"], "is a date"),
        ("chart", ["roll,0-81", "1-40,0", "42-100,1"], 'Row 3: roll "42-100" leaves a gap'),
        ("chart", ["roll,0-81", "1-40,0", "40-100,1"], 'Row 3: roll "40-100" overlaps'),
        ("chart", ["roll,0-81", "0-99,0"], "must start at 1"),
        ("chart", ["roll,0-81", "1-95,0", "96+,1"], "both its ends"),
        ("chart", ["roll,0-81", "10-Jan,0", "11-100,1"], "turned into a date"),
        ("chart", ["roll,0-9,Oct-19,20+", "1-100,0,0,0"], 'heading "Oct-19" is a range that the spreadsheet turned'),
        ("chart", ["roll,0-80", "1-100,0"], "no column covers GP+GI 81"),
        ("chart", ["roll,0-40,40+", "1-100,0,0"], 'GP+GI "40+" overlaps'),
        ("chart", ["roll,1-81", "1-100,0"], "must start at 0"),
        ("chart", ["roll,0-81,82+", "1-100,1,1"], "must be 0"),
        ("chart", ["roll,0-40,41+", "1-100,1"], "the empty cell under 41+"),
    ],
)
def test_a_fault_is_named(kind, lines, expected):
    assert expected in problems(kind, *lines)


@pytest.mark.parametrize(
    "cell",
    [
        "Ann@Example.org, bob@example.org",
        "Ann Lee <ann@example.org>; Bob <bob@example.org>",
        '"Lee, Ann" <ann@example.org>, "bob@example.org" <bob@example.org>',
        "ann@example.org Bob Ray <bob@example.org>",
        "mailto:ann@example.org\nbob@example.org and ann@example.org",
    ],
)
def test_a_cell_holds_several_addresses(cell):
    [row] = read("teams", as_text([TEAMS.split(","), ["sea", "Seattle", "Rainiers", cell]]))
    assert (row.team.code, row.team.emails) == ("SEA", ("ann@example.org", "bob@example.org"))


@pytest.mark.parametrize(
    "lines",
    [
        ["Abbr,City,Team Name,GM,E-mail Address", "TOR,Toronto,Toronto Night Owls,Ann,ann@example.org"],
        ["Code,City,Team,Owner,Owner's email", "TOR,Toronto,Night Owls,Ann,ann@example.org"],
        [TEAMS + ",owner,Team Name,GM", "TOR,Toronto,Night Owls,ann@example.org,Ann,Owls,Bob"],
    ],
)
def test_other_headings_serve_where_the_usual_one_is_missing(lines):
    assert read("teams", *lines) == [TeamRow(Team("TOR", "Toronto", "Night Owls", ("ann@example.org",), "Ann"))]


def test_a_stray_nul_is_dropped():
    assert read("teams", CLEAN["teams"].replace("Rainiers", "Rain\0iers")) == read("teams", CLEAN["teams"])


def test_one_address_may_own_two_teams():
    rows = read("teams", TEAMS, "A,B,C,a@example.org", "D,E,F,a@example.org")
    assert [row.team.emails for row in rows] == [("a@example.org",)] * 2


@pytest.mark.parametrize("cell", [".579", "0,579", "57.9%", "57,9 %", 0.579])
def test_a_percentage_is_exact_however_it_is_written(cell):
    data = workbook([[*TEAMS.split(","), "Previous %"], ["A", "B", "C", None, cell]])
    assert read_teams(data)[0].previous_pct == Fraction(579, 1000)


@pytest.mark.parametrize("cell", ["57.9", "579", "0.579%", "101%", "-0.5"])
def test_a_percentage_of_doubtful_scale_is_refused(cell):
    assert "winning percentage" in problems("teams", TEAMS + ",previous_pct", f"A,B,C,,{cell}")


@pytest.mark.parametrize("cell, stars", [("", 0), ("*", 1), ("**", 2), ("POINT **", 2), ("1", 1), ("2.0", 2)])
def test_point_ratings_are_stars(cell, stars):
    assert read("rosters", ROSTERS + ",point", f"SEA,A,C,1,{cell}")[0].point == stars


def test_absent_columns_are_none_and_extra_ones_are_ignored():
    assert read("rosters", ROSTERS + ",limit,Age,Ht", "SEA,A,c,46,50,1,2") == [RosterRow("A", "SEA", ("C",), 46)]


def test_a_team_is_named_by_code_city_or_nickname_and_a_free_agent_by_none():
    rows = read("rosters", ROSTERS, "que,A,C,1", "Quebec,B,C,1", "night owls,C,C,1", ",D,C,1", "fa,E,C,1")
    assert [row.team for row in rows] == ["QUE", "QUE", "TOR", "FA", "FA"]


def test_a_guarded_cell_loses_its_apostrophe_and_no_other_does():
    rows = read("rosters", ROSTERS, "SEA,'=Al,C,1", "SEA,'t Hart,C,1", "SEA,Niall O\u2019Dray,C,1")
    assert [row.name for row in rows] == ["=Al", "'t Hart", "Niall O'Dray"]


def test_a_spreadsheets_game_numbers_are_whole():
    games = read("schedule", "game,biweek,visitor,home", "3.0,1.0,SEA,TOR", "B1-2,1,SEA,TOR", ",1,SEA,TOR")
    assert [game[0] for game in games] == ["3", "B1-2", None]


@pytest.mark.parametrize(
    "cell",
    ["2003-10-08", "2003/10/8", 20031008, "8 Oct 2003", "08-Oct-03", "Wed, October 8th, 2003", "2003-10-08 19:30:00"]
    + [date(2003, 10, 8)],
)
def test_a_date_that_can_be_read_only_one_way_is_read(cell):
    assert days(cell) == [date(2003, 10, 8)]


def test_one_date_settles_day_and_month_for_the_whole_column():
    assert days("10/8/2003", "10/19/2003")[0] == days("8.10.03", "19.10.03")[0] == date(2003, 10, 8)


def test_the_config_settles_what_the_column_does_not():
    assert days("10/8/2003", order="month-first") == days("8/10/2003", order="day-first") == [date(2003, 10, 8)]


@pytest.mark.parametrize(
    "cells, order, expected",
    [
        (["10/10/2003", "10/8/2003"], None, 'Row 3: date "10/8/2003" could be day or month first.*date_order'),
        (["10/19/2003", "20/10/2003"], None, "Row 3.*is day-first, but.*row 2 is month-first"),
        (["10/8/2003", "10/19/2003"], "day-first", "Row 3.*but the config"),
        ([date(2003, 8, 10), "10/19/2003"], None, "Row 3.*may have swapped"),
        (["26-10-08", "26-10-12", "26-10-19"], None, "about a year or more"),
        (["2003-02-30"], None, "not a day of the calendar"),
        (["13/13/2003"], None, "not a day of the calendar"),
        (["8-Oct"], None, "has no year"),
        (["Oct 2003"], None, "not a whole date"),
        ([37902], None, "Format the column as dates"),
    ],
)
def test_a_doubtful_date_is_never_guessed(cells, order, expected):
    with pytest.raises(BadTable, match=expected):
        days(*cells, order=order)


def test_a_schedule_may_run_for_years_but_a_mistyped_year_is_caught():
    assert len(days(*(f"{year}-{month}-08" for year in range(2003, 2009) for month in ("04", "10")))) == 12
    with pytest.raises(BadTable, match="Row 3"):
        days("2003-10-08", "2002-10-09", "2003-10-10")


def test_a_chart_may_have_one_row_and_one_column():
    assert read_chart(b"roll,0-81\n1-100,3\n") == Chart((Column(0, 81, ((100, 3),)),))


def test_chart_ranges_come_in_any_order_and_spelling():
    chart = read("chart", "Roll,82,70\u201381,00-69", "00,0,3,6", "01 \u2013 98,0,0,1", "99,0,2,4")
    assert chart.columns == (Column(0, 69, ((98, 1), (99, 4), (100, 6))), Column(70, 81, ((98, 0), (99, 2), (100, 3))))


def test_the_columns_end_where_immunity_starts():
    assert read_chart(b"roll,0-9,10+\n1-6,2,1", immune_at=48).columns[1] == Column(10, 47, ((6, 1),))


def test_a_range_that_a_workbook_holds_as_a_date_is_named():
    assert "turned into a date" in refusal("chart", workbook([["roll", "0-81"], [date(2003, 1, 10), 0]]))


def test_the_stand_in_is_never_harsher_for_a_higher_gp_and_gi():
    chart = stand_in_chart()
    assert chart.stand_in and {column.sides for column in chart.columns} == {100}
    for roll in range(1, 101):
        games = [chart.column(total).games_missed(roll) for total in range(82)]
        assert games == sorted(games, reverse=True)


def test_the_manual_gives_the_stand_ins_expected_games():
    manual = (ROOT / "docs" / "tables.md").read_text("utf-8")
    for column in stand_in_chart().columns:
        games = [column.games_missed(roll) for roll in range(1, 101)]
        assert (
            f"| {column.lowest}-{column.highest} | {games.count(0)}% | {sum(games) / 100:.2f} | {max(games)} |"
            in manual
        )


def test_two_sheets_with_the_headings_are_not_chosen_between():
    assert "Several sheets" in refusal("teams", workbook(rows_of("teams"), rows_of("teams")))


def test_a_workbook_is_refused_before_it_unpacks_past_the_limit():
    data = io.BytesIO(workbook(rows_of("teams")))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(MAX_BYTES))
    assert "unpacks to over 20 MB" in refusal("teams", data.getvalue())


def test_too_many_rows_are_refused():
    assert "50,000 rows" in problems("teams", TEAMS, "\n" * MAX_ROWS)


@pytest.mark.parametrize(
    "data", [b"\xd0\xcf\x11\xe0\xa1\xb1", b"PK\x03\x04 cut short", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"]
)
def test_another_kind_of_file_is_told_how_to_be_saved(data):
    assert "Save it as CSV or xlsx" in refusal("teams", data)


def read_or_refuse(kind, data):
    try:
        assert READERS[kind](data)
    except BadTable as error:
        assert error.problems


@SEEDED
@given(st.sampled_from(list(READERS)), st.booleans(), st.integers(0, 5000), st.binary(max_size=30))
def test_damaged_bytes_are_read_or_refused(kind, as_xlsx, at, damage):
    data = workbook(rows_of(kind)) if as_xlsx else CLEAN[kind].encode()
    at %= len(data)
    read_or_refuse(kind, data[:at] + damage + data[at + len(damage) :])


@SEEDED
@given(
    st.sampled_from(list(READERS)), st.integers(0, 3), st.text() | st.text("0123456789-+/.,%[]*<@> ²٣Oct", max_size=12)
)
def test_any_cell_is_read_or_refused(kind, row, cell):
    for column in range(len(rows_of(kind)[0])):
        rows = rows_of(kind)
        rows[row][column] = cell
        with suppress(csv.Error):
            read_or_refuse(kind, as_text(rows).encode())


def test_a_second_column_of_addresses_adds_associates():
    (row,) = read("teams", "Team,Email 1,Email 2", "Toronto Owls,a@example.org,b@example.org")
    assert row.team.emails == ("a@example.org", "b@example.org")
