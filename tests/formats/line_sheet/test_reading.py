import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Unreadable
from bot.formats.line_sheet import looks_like_line_sheet, read_line_sheet, write_line_sheet
from bot.formats.names import Directory
from bot.league.model import Player
from bot.league.usage import check_usage
from tests.formats.tables.test_reading import read_rosters, read_teams

ROOT = Path(__file__).parents[3]
FIXTURES = ROOT / "fixtures" / "line_sheets"
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=200)


def sample(name):
    return (FIXTURES / f"{name}.txt").read_text("utf-8")


def made_up_league():
    teams = [row.team for row in read_teams((FIXTURES / "teams.csv").read_bytes())]
    rows = read_rosters((FIXTURES / "rosters.csv").read_bytes(), Directory(teams, []))
    return Directory(
        teams,
        [Player(i, r.name, r.team, r.positions, r.gp, offense=r.offense, point=r.point) for i, r in enumerate(rows)],
    )


LEAGUE = made_up_league()
LEGAL = sample("legal")


def read(text, team="SEA"):
    return read_line_sheet(text, LEAGUE, team)


def refusal(text, team="SEA"):
    with pytest.raises(Unreadable) as raised:
        read(text, team)
    return raised.value


def meaning(sheet):
    shifts = [(shift.period, shift.number, set(shift.spots)) for shift in sheet.shifts]
    return sheet.team, shifts, {u.name: set(u.spots) for u in sheet.units}, sheet.goalies, sheet.shot_order


def with_names(spell):
    text = LEGAL.replace("Lavallee", "Lavallée")
    for player in LEAGUE.roster("SEA"):
        first, last = player.name.split(" ", 1)
        text = text.replace(last, spell(first, last))
    return text


def test_a_typed_sheet_is_described_as_it_was_read():
    sheet = read(LEGAL)
    assert (sheet.team, len(sheet.dressed), len(sheet.shifts), sheet.complete) == ("SEA", 20, 30, True)
    assert {
        "Line 4: Jory Jessop (LW), Kit Kessler (C), Luc Lavallée (RW)",
        "Period 2 lines: 1 2 3 4 1 2 3 4 1 2",
        "Period 3 pairs: 1 2 1 3 1 2 1 2 1 2",
        "PP1: Arlo Ashby (LW), Bram Birch (C), Finn Farrow (RW), Milo Marsh (LD),",
        "    Colm Corvin (RD)",
        "Goalies: Ugo Ulmer, Vic Voss",
    } <= set(write_line_sheet(sheet, mark_all=True).splitlines())


def test_the_manuals_examples_are_read():
    typed, pasted = re.findall(r"```text\n(.*?)```", (ROOT / "docs" / "line-sheets.md").read_text("utf-8"), re.DOTALL)
    assert read(typed) == read(LEGAL)
    assert meaning(read(pasted))[1] == meaning(read(LEGAL))[1][:2]


SAME_SHEET = {
    "a pasted report": sample("pasted-report"),
    "a report with its columns squeezed": re.sub(" +", " ", sample("pasted-report")),
    "a report with bars": re.sub("  +", " | ", sample("pasted-report")),
    "a double-spaced report": sample("pasted-report").replace("\n", "\n\n"),
    "capitals": LEGAL.upper(),
    "lower case": LEGAL.lower(),
    "Windows line ends": LEGAL.replace("\n", "\r\n"),
    "double spacing": LEGAL.replace("\n", "\n\n"),
    "a phone's punctuation": LEGAL.replace("'", "\u2019").replace("1-2", "1\u20132").replace(": ", ":\u00a0"),
    "bold labels and bullets": re.sub(r"(?m)^(.+?:)", r"- **\1**", LEGAL),
    "dashes": LEGAL.replace(", ", "-"),
    "spaces only": LEGAL.replace(",", ""),
    "no colons": LEGAL.replace(":", "").replace("Team", "Team:").replace("4-on-4", "4-on-4 -"),
    "short labels": LEGAL.replace("Line ", "F").replace("Pair ", "D").replace("SH", "PK").replace("-on-", "v"),
    "lettered pairs": re.sub(r"(?<=Pair )\d|(?<=pairs:).*", lambda m: m[0].translate({49: 65, 50: 66, 51: 67}), LEGAL),
    "run-together shifts": re.sub(r"(?<=\d) (?=\d)", "", LEGAL),
    "period headings": re.sub(r"(?m)^(Per.*) lines:(.*)\n.* pairs:", r"\1\nForwards:\2\nDefence:", LEGAL),
    "full names": with_names(lambda first, last: f"{first} {last}"),
    "initials": with_names(lambda first, last: f"{first[0]}. {last}"),
    "initials without stops": with_names(lambda first, last: f"{first[0]} {last}"),
    "surname first": with_names(lambda first, last: f"{last}, {first}"),
    "jersey numbers": with_names(lambda first, last: f"{last} #{len(first + last)}"),
    "wrapped in mid-name": "\n".join(textwrap.fill(row, 44) for row in with_names("{} {}".format).splitlines()),
    "remarks": LEGAL.replace("PP1", "# new this week\nNote: Corvin, Marsh and Birch are hot\nPP1"),
    "a whole mail": f"Toronto,\nLine 1 is hot!\nSIGN Dex Arlo\n\n{LEGAL}Bye,\nArlo\nRELEASE Marsh, Norrby\n555-0100",
    "an older sheet quoted below": LEGAL + textwrap.indent(sample("breaks-every-rule"), "> "),
}


@pytest.mark.parametrize("form", SAME_SHEET)
def test_a_sheet_means_the_same_however_it_is_typed(form):
    assert looks_like_line_sheet(SAME_SHEET[form])
    assert meaning(read(SAME_SHEET[form], team=None)) == meaning(read(LEGAL))


@pytest.mark.parametrize(
    "text",
    [
        "Line 1: Birch (C), Corvin (RW), Ashby (LW)",
        "Line 1: (C) Birch, (RW) Corvin, (LW) Ashby",
        "Line 1: C Birch, RW Corvin, LW Ashby",
        "Line 1: Birch C  Corvin RW  Ashby LW",
        "Line 1: C: Birch RW: Corvin LW: Ashby",
        "Line 1: Birch (C), Ashby, Corvin",
        "Line 1 (RW, C, LW): Corvin, Birch, Ashby",
        "Line 1\nC Birch\nRW Corvin\nLW Ashby",
        "        C      LW     RW\nLine 1  Birch  Ashby  Corvin",
        "Forward lines: RW-C-LW\n1) Corvin / Birch / Ashby",
        "First line: Ashby, Birch and Corvin.",
    ],
)
def test_positions_come_from_marks_or_headings_or_the_usual_order(text):
    assert set(read(text).lines[0].spots) == set(read(LEGAL).lines[0].spots)


@pytest.mark.parametrize(
    "rows",
    [
        "First period\nShift 2: Line 2, Pair 2",
        "Period 1\n2. F2 D2",
        "Period 1 forwards\n2 Dunmore Eklund Farrow\nDefense\n2 O'Dray Van Pelt",
    ],
)
def test_a_shift_may_be_written_out_or_refer_to_lines(rows):
    assert meaning(read(LEGAL[: LEGAL.index("Periods")] + rows))[1] == [meaning(read(LEGAL))[1][1]]


def test_a_shot_order_may_be_grouped_by_rating():
    sheet = read("Shot order\nOffense 4: Birch, Ashby\nOffense 3:\nMarsh")
    assert [player.name for player in sheet.shot_order] == ["Bram Birch", "Arlo Ashby", "Milo Marsh"]


def test_a_part_of_a_sheet_is_found_in_a_mail():
    sheet = read(sample("in-a-mail"), team=None)
    assert (sheet.team, len(sheet.lines), len(sheet.shifts), sheet.complete) == ("SEA", 4, 30, False)
    assert check_usage(sheet).violations == []


def test_the_team_is_the_sheets_else_the_senders_else_that_of_the_names():
    nameless = LEGAL.replace("Team: Seattle", "")
    assert read(LEGAL, "TOR").team == read(sample("pasted-report"), "TOR").team == "SEA"
    assert read("Lines for Toronto\n" + nameless, "SEA").team == read(nameless, None).team == "SEA"
    assert read("Goalies: Ulmer", "SEA").team == "SEA"
    assert "Team:" in str(refusal("Goalies: Ulmer", None))
    assert "not on TOR" in str(refusal(nameless, "TOR"))


@pytest.mark.parametrize("typed, name", [("Yarrow", "Ben Yarrow"), ("Dex Arlo", "Dex Arlo"), ("Hale", "Hugo Hale")])
def test_a_name_is_sought_on_the_team_first_and_then_in_the_league(typed, name):
    assert read(f"Line 1: Ashby, {typed}, Corvin").dressed[1].name == name


@pytest.mark.parametrize(
    "names, surnames",
    [
        ("Ashby, Marsh\nDay, Birch", "Ashby Day Birch"),
        ("Arlo Ashby/Marsh\nDay/Bram Birch", "Ashby Day Birch"),
        ("Ashby, Arlo; Day, Marsh; Birch, Bram", "Ashby Day Birch"),
        ("Ashby, Day, Marsh, Birch", "Ashby Day Marsh Birch"),
        ("Ashby\nMarsh\nDay\nBirch", "Ashby Marsh Day Birch"),
        ("Ashby, Piet Van\nPelt, Rémi Roy-\nVane", "Ashby Pelt Roy-Vane"),
    ],
)
def test_a_given_name_that_is_a_teammates_surname_is_told_by_the_style_of_the_list(names, surnames):
    league = Directory(LEAGUE.teams.values(), [*LEAGUE.players.values(), Player(99, "Marsh Day", "SEA", ("C",), 82)])
    sheet = read_line_sheet(f"Shot order: {names}", league, "SEA")
    assert [player.name.split()[-1] for player in sheet.shot_order] == surnames.split()


def test_a_sheet_is_complete_with_every_shift_or_eighteen_skaters():
    lines_only = LEGAL[: LEGAL.index("Periods")]
    seventeen = LEGAL.replace("Line 4: Jessop", "Line 4: Ashby")
    assert read(lines_only).complete and read(seventeen).complete
    assert not read(lines_only.replace("Jessop", "Ashby")).complete


def test_the_shot_order_and_the_scratches_dress_nobody():
    sheet = read(LEGAL.rstrip() + ", Stroud\nScratches: Stroud, T. Tarn")
    assert sheet.dressed == read(LEGAL).dressed


def test_a_two_way_players_main_position_is_where_he_takes_more_shifts():
    stroud, corvin = LEAGUE.player("Stroud").id, LEAGUE.player("Corvin").id
    up, back = "Ashby, Birch, Stroud", "Marsh, Stroud"
    assert read(f"Period 1\n1: {up}\n3: {back}\n5: {back}").main_positions[stroud] == "D"
    assert read(f"Period 1\n1: {up}\n3: {back}\n5: {up}").main_positions[stroud] == "F"
    assert stroud not in read(f"Period 1\n1: {up}\n3: {back}").main_positions
    assert read("PP1: Ashby, Birch, Farrow, Marsh, Corvin").main_positions[corvin] == "F"


@pytest.mark.parametrize(
    "old, new, line, cause",
    [
        ("Team: Seattle", "Team: Seatle", 1, "Did you mean Seattle"),
        ("Line 1:", "Lnie 1:", 3, "not a heading or a row"),
        ("Line 2: Dunmore", "Line 2: Dunmoor", 4, "Did you mean Dov Dunmore"),
        ("Line 2: Dunmore", "Line 2: Arlo Dunmore", 4, 'No player is called "Arlo Dunmore"'),
        ("Line 2: Dunmore,", "Line 2:", 4, "needs 3 or 5 players, but has 2"),
        ("Line 2: Dunmore", "Line 2: Eklund", 4, "listed twice"),
        ("Line 2: Dunmore, Eklund", "Line 2: Dunmore (C), Eklund (C)", 4, "No place at C"),
        ("Line 2:", "Line 1:", 4, "given twice"),
        ("Line 3: Gantry, Hale", "Line 3: Gantry, Tarn", 5, "Teo Tarn (SEA) or Wim Tarn (SEA)"),
        ("Voss\n", "Voss\nwatch the rebounds\n", 11, "Note:"),
        ("Voss\n", "Voss\n1 2 3 4 1 2 3 4 1 2\n", 11, "names are expected"),
        ("Voss\n", "Voss\nScratches: Marsh\n", 11, "also uses him"),
        ("Voss\n", "Voss\nTeam: TOR\n", 11, "second team"),
        ("Voss\n", "Voss\nShift 1: Ashby, Birch, Corvin\n", 11, "which period"),
        ("Periods 1-2 lines", "Periods 2-3 lines", 14, "period 3 is given twice"),
        ("4 1 2 3 4 1 2", "4", 12, "lists 4 shifts"),
        ("4 1 2 3 4 1 2", "4 1 2 3 4 1 5", 12, "Line 5 is not on the sheet"),
        ("Period 3 lines", "Period 2 lines", 14, "Shift 1 of period 2 is given twice"),
        ("1 2 3 1 4 2 1 3 2 1", "whoever is hot", 14, "for each shift"),
        ("Pair 1: Marsh", "Pair 1: Ashby", 13, "both a forward and a defenseman"),
        ("Quarry, Roy-Vane\nGoalies", "Quarry (D), Roy-Vane (RW)\nGoalies", 9, "not a formation"),
        ("Shot order:", "Shot odrer:", 24, "Note:"),
        ("Lavallee, Quarry, Roy-Vane", "Lavallee, Quarry,\nRoy-Vain", 27, "Did you mean Rémi Roy-Vane"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, line, cause):
    error = refusal(LEGAL.replace(old, new))
    assert (error.line_number, cause in error.cause) == (line, True), error


@pytest.mark.parametrize(
    "last",
    ["Period 3 same as period 2", "Faceoffs: whoever", "\nBye\nPeriod3lines 1 2 3 4 1 2 3 4 1 2", "\nGolies: Ulmr"],
)
def test_a_mistyped_last_row_is_not_taken_for_a_signature(last):
    assert refusal(f"Line 1: Ashby, Birch, Corvin\n{last}").line_number == 2 + last.count("\n")


@pytest.mark.parametrize("stop", [".", ""])
def test_a_shot_order_in_two_columns_is_not_read_across(stop):
    assert "one column" in refusal(f"Shot order\n1{stop} Ashby   3{stop} Marsh\n2{stop} Birch   4{stop} Hale").cause


def test_a_text_past_the_limits_is_refused():
    assert "2,000 lines" in refusal(LEGAL + "\n" * 2000).cause
    assert "300 rows" in refusal("PP1: Ashby\n" * 400).cause
    assert "more names" in refusal("Shot order:\n" + "Ashby\n" * 300).cause
    assert refusal("Shot order: Ashby" + " " * 1000 + "Birch").line_number == 1


NOT_SHEETS = [
    "",
    "Line 1 was hot, line 2 was not.\nPower play: awful, just awful, awful!\nPP1 needs Ashby, Birch and Corvin back",
    "Line 1: great, as always\nLine 2: awful, just awful\nThree stars:\n1. Ashby, SEA\n2. Birch, SEA\n3. Yarrow, TOR",
    "1st period\n1. SEA Ashby (Birch, Corvin) PP 4:20\n2. SEA Hale (Irwin, Marsh) SH 9:40\n"
    "2nd period\n3. TOR Yarrow (Zeller, Winslow) 1:00\n4. TOR Zeller (Yarrow, Hale) 3:20\n"
    "Power play: Seattle 1-4, Toronto 0-3\nPenalty killing: Seattle 3, Toronto 3\nGoalies: Ulmer, Voss",
    "Seattle 4 at Toronto 0\nFirst period\n1. Ashby, Birch\n2. Hale, Irwin\nOvertime\n3. Ashby, Birch\n4. Marsh, Hale\n"
    "Forwards\nPlayer  G  A  PP  SH  AC\nC Birch  1  0  1  0  22\nLW Ashby  1  0  0  0  21\n"
    "Defense\nD Marsh  0  0  0  1  30",
    "Line 1: Ashby, Birch, Corvin was great tonight\nLine 2: Dunmore, Eklund, Farrow did nothing",
    "Scoring\nPP 1: Ashby (Birch, Corvin)\nPP 2: Birch (Ashby, Marsh)",
    textwrap.indent(LEGAL, "> "),
]


@pytest.mark.parametrize("text", NOT_SHEETS)
def test_banter_boxscores_and_quoted_sheets_are_not_line_sheets(text):
    assert not looks_like_line_sheet(text, LEAGUE)


def test_rows_under_headings_are_enough_to_look_like_a_sheet():
    assert looks_like_line_sheet(sample("pasted-report").partition("[1]POWER PLAY")[0])


def read_or_refuse(text):
    assert looks_like_line_sheet(text) in (True, False)
    try:
        sheet = read(text)
    except Unreadable as error:
        assert error.cause
    else:
        assert write_line_sheet(sheet) and all(violation.detail for violation in check_usage(sheet).violations)


ROWS = sorted({row for path in FIXTURES.glob("*.txt") for row in sample(path.stem).splitlines()})
ODDITIES = ["C", "LW", "RD", "W", "F", "D", "(C)", "C:", "OT", "Shift", "0", "11", "A", "٣", "²", "İ", "\n", "\t"]
WORDS = sorted({*LEGAL.split(), *ODDITIES})


@SEEDED
@given(st.lists(st.sampled_from(ROWS) | st.text(max_size=20), max_size=8).map("\n".join))
def test_any_rows_are_read_or_refused(text):
    read_or_refuse(text)


@SEEDED
@given(
    st.sampled_from([LEGAL, sample("pasted-report")]),
    st.integers(0, 4000),
    st.lists(st.sampled_from(WORDS), max_size=4),
)
def test_any_slip_of_the_keyboard_is_read_or_refused(text, at, words):
    at %= len(text)
    read_or_refuse(text[:at] + " ".join(words) + text[at + 3 :])


@SEEDED
@given(
    st.integers(3, LEGAL.count("\n") - 1),
    st.lists(st.sampled_from(["pull", "the", "goalie", "if", "down", "2"]), min_size=1),
)
def test_a_line_inside_the_sheet_is_never_skipped(at, words):
    rows = LEGAL.splitlines()
    rows.insert(at, "always " + " ".join(words))
    assert refusal("\n".join(rows)).line_number == at + 1
