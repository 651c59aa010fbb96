"""One made-up line-up, in the shapes that owners give it when they have not read the manual."""

import pytest

from bot.formats.line_sheet import looks_like_line_sheet
from tests.formats.line_sheet.test_reading import LEAGUE, LEGAL, meaning, read, refusal

FORWARDS = [row.split() for row in ("Ashby Birch Corvin", "Dunmore Eklund Farrow", "Gantry Hale Irwin")]
FORWARDS.append(["Jessop", "Kessler", "Lavallee"])
DEFENSE = [["Marsh", "Norrby"], ["O'Dray", "Van Pelt"], ["Quarry", "Roy-Vane"]]
F, D = "1234123412", "1231231231"
SPACED_F, SPACED_D, LETTERED = " ".join(F), " ".join(D), "ABCABCABCA"


def rows(groups, form, gap=", "):
    return "".join(form.format(n=n, a="ABCD"[n - 1], names=gap.join(g)) + "\n" for n, g in enumerate(groups, 1))


def shifts(turns, n, gap=", "):
    return gap.join(str(at) for at, turn in enumerate(turns, 1) if turn == str(n))


def by_player(form):
    return "".join(
        form(name, turns, n) + "\n"
        for groups, turns in ((FORWARDS, F), (DEFENSE, D))
        for n, group in enumerate(groups, 1)
        for name in group
    )


def marks(turns, n, blank, gap):
    return gap.join("X" if turn == str(n) else blank for turn in turns)


def each_shift(form):
    return "".join(
        form.format(
            n=n, f=f, d=d, a="ABC"[int(d) - 1], up="-".join(FORWARDS[int(f) - 1]), back="-".join(DEFENSE[int(d) - 1])
        )
        + "\n"
        for n, (f, d) in enumerate(zip(F, D, strict=True), 1)
    )


LINES = rows(FORWARDS, "Line {n}: {names}") + rows(DEFENSE, "Pair {n}: {names}")
ROTATION = f"All periods lines: {SPACED_F}\nAll periods pairs: {SPACED_D}\n"
RULER = [str(n) for n in range(1, 11)]

GROUPS = {
    "bare dashes": rows(FORWARDS, "{names}", "-") + "\n" + rows(DEFENSE, "{names}", "-"),
    "bare dashes with no gap": rows(FORWARDS, "{names}", " - ") + rows(DEFENSE, "{names}", " - "),
    "under headings": "Forwards\n" + rows(FORWARDS, "{names}", " ") + "Defence\n" + rows(DEFENSE, "{names}", " "),
    "numbers and letters": rows(FORWARDS, "{n}. {names}") + rows(DEFENSE, "{a}. {names}"),
    "letters and dashes": rows(FORWARDS, "{n} - {names}", "/") + "D:\n" + rows(DEFENSE, "{a} - {names}", "/"),
    "bare letters": rows(FORWARDS, "{n} {names}", " ") + rows(DEFENSE, "{a} {names}", " "),
    "pair A": rows(FORWARDS, "Line #{n} {names}") + rows(DEFENSE, "Pair {a} {names}"),
    "lower case": (rows(FORWARDS, "l{n} {names}", " ") + rows(DEFENSE, "d{n} {names}", " ")).lower(),
    "DA for pair": rows(FORWARDS, "L{n} {names}") + rows(DEFENSE, "D{a} {names}"),
    "P for pair": rows(FORWARDS, "F{n} = {names}") + rows(DEFENSE, "P{n}: {names}"),
    "words": LINES.replace("Line 1", "Top line")
    .replace("Line 2", "Line two")
    .replace("Line 3", "Checking line")
    .replace("Line 4", "4th line (energy)")
    .replace("Pair 1", "1st D pair")
    .replace("Pair 2", "D-pair 2"),
    "lettered lines": rows(FORWARDS, "{a} line: {names}") + rows(DEFENSE, "{a} pair: {names}"),
    "an assistant captain": LINES.replace("Ashby", "Ashby (A)"),
    "two numbered lists side by side": "".join(
        f"{n}. {'-'.join(line):32}" + (f"{n}. {'-'.join(DEFENSE[n - 1])}\n" if n < 4 else "\n")
        for n, line in enumerate(FORWARDS, 1)
    ),
    "remarks": LINES.replace("Corvin", "Corvin (my best guys)")
    .replace("Irwin", "Irwin  <-- match against their stars")
    .replace("Jessop", "Jessop (in for Tarn, who is hurt)"),
    "remarks with no labels": rows(FORWARDS, "{names} - all playing well lately", "-") + rows(DEFENSE, "{names}", "-"),
    "a row for each player": "Player,Pos,Line\n"
    + "".join(
        f"{name},{position},{n}\n"
        for groups, positions in ((FORWARDS, ("LW", "C", "RW")), (DEFENSE, ("LD", "RD")))
        for n, group in enumerate(groups, 1)
        for name, position in zip(group, positions, strict=True)
    ),
    "on one line": LINES.replace("\n", "; ") + "\n",
    "all pairs in a row": rows(FORWARDS, "Line {n}: {names}")
    + "Defense: "
    + rows(DEFENSE, "{names};", " & ").replace("\n", " ")
    + "\n",
    "a depth chart": "".join(
        f"{position}: {', '.join(group[at] for group in groups)}\n"
        for groups, positions in ((FORWARDS, ("LW", "C", "RW")), (DEFENSE, ("LD", "RD")))
        for at, position in enumerate(positions)
    ),
    "a table with bars": "| Line | LW | C | RW |\n|---|---|---|---|\n"
    + rows(FORWARDS, "| {n} | {names} |", " | ")
    + "| Pair | LD | RD |\n"
    + rows(DEFENSE, "| {a} | {names} |", " | "),
    "a spreadsheet": ",LW,C,RW\n"
    + rows(FORWARDS, "Line {n},{names}", ",")
    + ",,,\n"
    + rows(DEFENSE, "Pair {n},{names},", ","),
    "centres first": rows([[c, lw, rw] for lw, c, rw in FORWARDS], "Line {n}: {names}")
    + rows(DEFENSE, "D{n}: {names}"),
    "side by side": "".join(
        f"{line:40}{pair}\n" for line, pair in zip(LINES.splitlines()[:4], [*LINES.splitlines()[4:], ""], strict=True)
    ),
}

SHIFTS = {
    "rotation first": f"Forward rotation, all periods: {SPACED_F}\nDefense rotation, all periods: {SPACED_D}",
    "periods last": f"Forwards: {'-'.join(F)} (every period)\nD: {'-'.join(LETTERED)} each period",
    "no period named": f"Line rotation: {SPACED_F}\nD rotation: {SPACED_D}",
    "sentences": f"Forwards go {','.join(F)} in all three periods.\nDefense goes {','.join(LETTERED)} every period.",
    "sides without colons": f"Periods 1-3 - F {F}, D {LETTERED}",
    "periods as rows": "".join(
        f"{side} {' '.join(RULER)}\n" + "".join(f"{n}  {turns}\n" for n in "123")
        for side, turns in (("Forwards", SPACED_F), ("Defense", SPACED_D))
    ),
    "repeat": "Forwards roll 1-2-3-4\nDefense: A B C, repeat",
    "both rolled in a sentence": "Roll the lines 1-2-3-4 and the pairs 1-2-3 all game.",
    "sides cut short": f"per 1 fwd {F} def {D}\nper 2 same\nper 3 same",
    "a remark after no period": f"Forwards go {F}\nDefense goes {D}\nSame all three periods.",
    "a remark after the first": f"Period 1: {F} / {D}\nThat's for each period.",
    "a remark that names the others": f"Period 1: {F} / {D}\nSame for the 2nd and 3rd",
    "the first two and the last": f"First two periods: {F} / {D}\nLast period: {F} / {D}",
    "an exception to the whole game's": f"Forwards: {F}\nDefense: {D}\n3rd period D: {D}",
    "terse": "".join(f"P{n} {F} {D}\n" for n in "123"),
    "both with a slash": "".join(f"{n}: {F} / {LETTERED}\n" for n in ("1st", "2nd", "3rd")),
    "both sides named": f"Period 1: F: {SPACED_F}  D: {SPACED_D}\nPeriod 2: same\nPeriod 3: ditto",
    "line and pair together": "Periods 1-3: " + " ".join(map("".join, zip(F, LETTERED, strict=True))),
    "two bare rows": f"1st period\n{SPACED_F}\n{SPACED_D}\n2nd and 3rd periods same as the 1st",
    "same, side by side": f"P1 F: {F}\nP1 D: {D}\nP2 F: same as P1\nP2 D: same as P1\nPeriod 3 = Period 2",
    "three periods in a row": f"Forwards: {F} | {F} | {F}\nDefense: {D} | {D} | {D}",
    "one row for the defense": "".join(f"Period {n} forwards: {F}\n" for n in "123") + f"Defense: {D}",
    "under a ruler": f"Shift  {'  '.join(RULER)}\n"
    + "".join(f"P{n} F   {'  '.join(F)}\nP{n} D   {'  '.join(LETTERED)}\n" for n in "123"),
    "periods as columns": "Shift  P1  P2  P3\n" + each_shift("{n}   {f}{a}   {f}{a}   {f}{a}"),
    "periods as columns, in words": "Shift | 1st | 2nd | 3rd\n" + each_shift("{n} | L{f} D{d} | L{f} D{d} | L{f} D{d}"),
    "sides as columns": "All periods\nShift  Line  Pair\n" + each_shift("{n}   {f}   {d}"),
    "lines with their shifts": "".join(f"Line {n}: shifts {shifts(F, n)}\n" for n in range(1, 5))
    + "".join(f"Pair {n}: {shifts(D, n)}\n" for n in range(1, 4)),
    "lines marked": f"        {' '.join(RULER)}\n"
    + "".join(f"Line {n}  {marks(F, n, ' ', ' ')}\n" for n in range(1, 5))
    + "".join(f"Pair {n}  {marks(D, n, ' ', ' ')}\n" for n in range(1, 4)),
}

WHOLE = {
    "written out, then the same": "PERIOD 1\n"
    + each_shift("{n}. {up} / {back}")
    + "\nPERIOD 2\nsame as period 1\n\nPERIOD 3\nSame.",
    "written out with no numbers": "Every period:\n" + each_shift("{up}, {back}"),
    "a table with no period": "| Shift | Forwards | Defense |\n" + each_shift("| {n} | {up} | {back} |"),
    "a table to repeat": "Shift LW C RW LD RD\n" + each_shift("{n} {up} {back}") + "Repeat for periods 2 & 3",
    "a remark above": "Same for all periods:\n" + each_shift("{n}. {up} / {back}"),
    "a column of periods": "Period,Shift,Forwards,Defense\n"
    + "".join(each_shift(p + ",{n},{up},{back}") for p in "123"),
    "by player": by_player(lambda name, turns, n: f"{name}: {shifts(turns, n)}"),
    "by player under periods": "".join(
        f"Period {p}\n" + by_player(lambda name, turns, n: f"{name} {shifts(turns, n, ' ')}") for p in "123"
    ),
    "by player with slashes": by_player(lambda name, turns, n: f"{name} - " + " / ".join([shifts(turns, n, ",")] * 3)),
    "by player with periods": by_player(
        lambda name, turns, n: f"{name}: " + "; ".join(f"P{p} {shifts(turns, n)}" for p in "123")
    ),
    "by player in columns": "Player  P1  P2  P3\n"
    + by_player(lambda name, turns, n: f"{name:12}" + "   ".join([shifts(turns, n, ",")] * 3)),
    "by player in a sentence": by_player(
        lambda name, turns, n: f"{name} plays shifts {shifts(turns, n)} in every period"
    ),
    "a grid with dots": f"Player  {' '.join(RULER)}\n"
    + by_player(lambda name, t, n: f"{name} {marks(t, n, '.', ' ')}"),
    "a grid with gaps": f"{'Periods 1-3':14}{'  '.join(RULER)}\n"
    + by_player(lambda name, t, n: f"{name:14}{marks(t, n, ' ', '  ')}"),
    "a grid from a spreadsheet": f"Player,{','.join(RULER * 3)}\n"
    + by_player(lambda name, t, n: f"{name},{marks(t * 3, n, '', ',')}"),
    "positions down and shifts across": f"All periods,{','.join(RULER)}\n"
    + "".join(
        ",".join([position, *(groups[int(n) - 1][at] for n in turns)]) + "\n"
        for groups, turns, positions in ((FORWARDS, F, ("LW", "C", "RW")), (DEFENSE, D, ("LD", "RD")))
        for at, position in enumerate(positions)
    ),
    "each rotation under its own": rows(DEFENSE, "Pair {n}: {names}")
    + f"Rotation: {SPACED_D}\n\n"
    + rows(FORWARDS, "Line {n}: {names}")
    + f"Rotation: {SPACED_F}",
    "shifts beside the lines": "".join(
        f"{title} {n}: {'-'.join(group)} (shifts {shifts(turns, n)})\n"
        for title, groups, turns in (("Line", FORWARDS, F), ("Pair", DEFENSE, D))
        for n, group in enumerate(groups, 1)
    ),
    "shifts before the names": "".join(
        f"Shifts {shifts(turns, n)}: {', '.join(group)}\n"
        for groups, turns in ((FORWARDS, F), (DEFENSE, D))
        for n, group in enumerate(groups, 1)
    ),
}

FORMS = {name: text + ROTATION for name, text in GROUPS.items()}
FORMS |= {name: LINES + text for name, text in SHIFTS.items()} | WHOLE


@pytest.mark.parametrize("form", FORMS)
def test_every_shape_gives_the_same_thirty_shifts(form):
    text = f"Hi Bob,\n\nSeattle\n\n{FORMS[form]}\n\nThanks,\nAl"
    assert looks_like_line_sheet(text, LEAGUE)
    assert meaning(read(text)) == meaning(read(LINES + ROTATION))


@pytest.mark.parametrize("form", GROUPS)
def test_lines_alone_are_known_for_a_sheet(form):
    assert looks_like_line_sheet(GROUPS[form], LEAGUE)


@pytest.mark.parametrize(
    "text",
    [
        "Goalie: Ulmer (backup Voss)",
        "G ulmer voss",
        "Ulmer in net, Voss backs up",
        "Backup: Voss\nStarter: Ulmer",
        "In goal: Ulmer, backed up by Voss",
        "G: Voss is the backup, Ulmer starts",
        "Ulmer\nVoss",
        "Goalies: Voss (backup), Ulmer (starter)",
        "Goalies: Voss, Ulmer - starter",
        "G: Ulmer (pull him after 5 goals)\nBU: Voss",
        "G\nUlmer\nVoss",
        "Ulmer starts, Voss on the bench",
        "Goalies\n1. Ulmer\n2. Voss",
    ],
)
def test_the_starting_goalie_comes_first(text):
    assert read(LINES + text).goalies == read(LEGAL).goalies


@pytest.mark.parametrize(
    "text",
    [
        "Power play\nAshby-Birch-Farrow-Marsh-Corvin\nGantry-Eklund-Irwin-Dunmore-Norrby",
        "Power play:\nAshby Birch Farrow\nMarsh Corvin\n\nGantry Eklund Irwin\nDunmore Norrby",
        "1st PP unit: Ashby Birch Farrow / Marsh Corvin (point)\nSecond PP - Gantry Eklund Irwin Dunmore Norrby",
        "PP: Ashby Birch Farrow Marsh Corvin / Gantry Eklund Irwin Dunmore Norrby",
        "PP1: Ashby Birch Farrow, Marsh and Corvin on the points\nPP2: Gantry Eklund Irwin Dunmore Norrby",
        "PP1 D: Marsh, Corvin\nPP1 F: Ashby, Birch, Farrow\nPP2: Gantry, Eklund, Irwin; points: Dunmore, Norrby",
        "PP: Ashby, Birch, Farrow with Marsh and Corvin\nPP: Gantry, Eklund, Irwin, Dunmore, Norrby",
    ],
)
def test_units_are_numbered_by_their_order(text):
    def players(units):
        return [(unit.name, [(spot.player, spot.side) for spot in unit.spots]) for unit in units]

    assert players(read(LINES + text).units) == players(read(LEGAL).units[:2])


def test_a_row_that_no_rule_covers_is_passed_over_and_named():
    assert read(LINES + "Shootout: Ashby, Birch").assumed == ('No rule covers "Shootout", so I skipped it.',)


def test_a_unit_may_be_a_line_and_a_pair():
    sheet = read(LINES + "PP1: Line 1 + Pair 2")
    assert sheet.units[0].spots == sheet.lines[0].spots + sheet.lines[5].spots


@pytest.mark.parametrize(
    "text, title",
    [
        (f"Hello\nGame 412\n{LINES}", "Game 412"),
        (f"{LINES}Game: SEA-TOR-3\n{ROTATION}", "Game: SEA-TOR-3"),
        (f"My lines for Friday against Toronto\n{LINES}", "My lines for Friday against Toronto"),
    ],
)
def test_the_words_that_may_name_a_game_are_kept(text, title):
    assert read(text).title == title


def test_every_row_that_is_not_understood_is_reported_at_once():
    text = LEGAL.replace("2: Dunmore", "2: Dunmoor").replace(
        "Voss\n", "Voss\nwatch the rebounds\nand the point shots\n"
    )
    error = refusal(text.replace("SH1: Hale, Gantry,", "SH1:").replace("Pair 3: Quarry", "Pair 3: Query"))
    assert [fault.line_number for fault in error.faults] == [4, 9, 11, 12, 21]
    assert [line.name for line in error.understood.lines] == ["Line 1", "Line 3", "Line 4", "Pair 1", "Pair 2"]


def test_a_mark_that_stands_under_no_number_is_not_guessed():
    text = WHOLE["a grid with gaps"].replace("Ashby         X", "Ashby          X")
    assert refusal(text).line_number == 2


def test_a_shift_with_too_many_players_is_named():
    assert "Shift 2 of period 1 (Arlo Ashby" in refusal(WHOLE["by player"].replace("Ashby: 1,", "Ashby: 1, 2,")).cause


def test_a_boxscore_that_prints_its_line_combinations_is_no_sheet():
    figures = "".join(f"{name}  0  1  -1  14:20\n" for line in FORWARDS for name in line)
    assert not looks_like_line_sheet(f"Seattle 3, Toronto 2\n{figures}{LINES}", LEAGUE)


@pytest.mark.parametrize(
    "text",
    [
        "line 1 was so bad\nline 2 not much better",
        "We lost 2-4\nThen won 3-5\nAshby 1, 2\nwhat a week",
        "Three stars\nAshby\nBirch\nCorvin",
        "I could offer\nAshby, Birch\nor\nMarsh, Norrby\nor Hale, Irwin, Gantry",
    ],
)
def test_talk_about_players_is_no_sheet(text):
    assert not looks_like_line_sheet(text, LEAGUE)


@pytest.mark.parametrize(
    "text",
    [
        LINES + "PP1: Marsh Norrby / Ashby Birch Corvin",
        LINES + "PP1: Line 1 with Marsh and Norrby",
        LINES + "PP1: Ashby, Birch, Corvin + Pair 1",
        GROUPS["centres first"] + "PP1: Ashby Birch Corvin Marsh Norrby",
        LINES + "PP1: Birch Ashby Corvin Marsh Norrby\nPP2: Eklund Dunmore Farrow O'Dray Van Pelt",
    ],
)
def test_a_units_players_get_their_own_positions(text):
    sheet = read(text)
    assert set(sheet.units[0].spots) == {*sheet.lines[0].spots, *sheet.lines[4].spots}


def test_one_odd_unit_is_taken_as_written():
    assert read(LINES + "PP1: Birch Ashby Corvin Marsh Norrby").units[0].spots[0].player.name.endswith("Birch")


def test_a_table_of_players_gives_shifts_units_and_goalies():
    def row(name, turns, n):
        unit = "1" if name in (*FORWARDS[0], *DEFENSE[0]) else ""
        return f"{name}," + f'"{shifts(turns, n)}",' * 3 + f"{unit},"

    text = "Player,1st period,2nd period,3rd period,PP,Pos\n" + by_player(row) + "Ulmer,,,,,G\nVoss,,,,,G\nTarn,,,,,"
    assert looks_like_line_sheet(text, LEAGUE)
    assert meaning(read(text.replace("Tarn", "Wim Tarn"))) == meaning(
        read(f"{LINES}{ROTATION}PP1: L1 D1\nG: Ulmer, Voss")
    )


@pytest.mark.parametrize("form", ['"{}"', " {}", "{}"])
@pytest.mark.parametrize("gap", ",;")
def test_a_spreadsheet_is_read_however_it_is_saved(form, gap):
    table = [["", "LW", "C", "RW"], *([f"Line {n}", *line] for n, line in enumerate(FORWARDS, 1)), ["", "LD", "RD"]]
    table += [*([f"Pair {n}", *pair] for n, pair in enumerate(DEFENSE, 1)), ["Shift", *RULER], ["F", *F], ["D", *D]]
    text = "\n".join(gap.join(map(form.format, row + [""] * (11 - len(row)))) for row in table)
    assert meaning(read(text)) == meaning(read(LINES + ROTATION))


def test_one_periods_rotation_replaces_the_whole_games():
    sheet = read(f"{LINES}{ROTATION}Period 3 pairs: 1 2 1 2 1 2 1 2 1 2")
    assert ["".join(sheet.turns(period)["pairs"]) for period in (2, 3)] == [D, "12" * 5]
    assert '"lines" or "pairs"' in refusal(f"{LINES}{ROTATION}Period 3: 1 2 1 2 1 2 1 2 1 2").cause


def test_a_rotation_under_the_pairs_is_theirs_only_if_it_fits_only_them():
    assert list(read(f"{LINES}Rotation: {D}").turns(1)) == ["pairs"]
    assert list(read(f"{LINES}Rotation: {F}").turns(1)) == ["lines"]


def test_an_overtime_unit_does_not_claim_the_rows_below():
    sheet = read(f"{LINES}OT: Birch, Eklund, Marsh, Norrby\nForwards: {F}")
    assert [shift.period for shift in sheet.shifts] == [1] * 10 + [2] * 10 + [3] * 10 + [4]


def test_what_was_passed_over_or_taken_for_granted_is_told():
    assert 'I skipped the remark "my best guys".' in read(GROUPS["remarks"]).assumed
    assert "Scratches" in read(LINES + "Extras: Wim Tarn").assumed[0]


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("Corvin", "Corvin (Hale takes his shifts in the 3rd)", "Note:"),
        ("Corvin", "Corvin (but put him on the left wing)", "Note:"),
        (", Corvin", " - corvn", 'No player is called "corvn"'),
        (SPACED_D, f"{SPACED_D}\nPeriod 3: same as period 1 except line 1 takes shift 10", "Exceptions"),
    ],
)
def test_a_remark_that_could_change_the_verdict_is_not_passed_over(old, new, cause):
    assert cause in str(refusal((LINES + ROTATION).replace(old, new)))


def test_a_greeting_that_names_two_players_is_no_pair():
    assert read(f"Marsh and Norrby - what a game they had\n\n{LINES}") == read(LINES)


def test_a_wish_for_another_game_does_not_name_the_sheets_game():
    assert read(f"Game 2\n{LINES}\nFor game 3 the same but with Voss starting.").title == "Game 2"
