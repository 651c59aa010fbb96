"""Files with the traits of real ones, which are found by rosters and sums and not by their headings."""

import re
from dataclasses import replace
from datetime import date

import pytest

from bot.errors import Unreadable
from bot.formats.boxscore.detection import is_surely_boxscore, split_boxscores
from bot.formats.boxscore.reader import read_boxscore
from bot.formats.names import Directory
from bot.league.statistics import known_sum
from tests.formats.boxscore.games import LEAGUE, facts
from tests.formats.boxscore.samples import FOLDER, HOUSE, plain, tables, text_of

SAVED, COPIED = text_of(FOLDER / "saved-page.html"), text_of(FOLDER / "copied-page.txt")
GROUPED = text_of(FOLDER / "grouped-headings.txt")
TITLE = "Caribou 2 at Ormond 3"


def read(text, **options):
    return read_boxscore(text, LEAGUE, **options)


def rows(text, **options):
    return {row.player.name: row for row in read(text, **options).appearances}


def held(text, **options):
    with pytest.raises(Unreadable) as caught:
        read(text, **options)
    return caught.value


def grid(headings, cells, title=TITLE, goalie="{name} ({team}), 25 saves out of 27 shots"):
    """`cells` gives a skater's figures from his place in the line-up and his goals."""
    lines = [title]
    for team, scored in (("CAR", 2), ("ORM", 3)):
        roster = LEAGUE.roster(team)
        lines += ["", LEAGUE.teams[team].city, "Player".ljust(26) + "".join(f"{cell:>9}" for cell in headings)]
        for at, player in enumerate(roster[:18]):
            lines.append(player.name.ljust(26) + "".join(f"{cell:>9}" for cell in cells(at, int(at < scored))))
        lines += ["", goalie.format(name=next(p.name for p in roster if p.is_goalie), team=team)]
    return "\n".join(lines) + "\n"


def minutes(at):
    return 16 + (at < 12)  # 300 for a team


@pytest.mark.parametrize("name", ["saved-page.html", "copied-page.txt", "names-apart.txt"])
def test_the_other_figures_are_kept(name):
    found = read(text_of(FOLDER / name)).appearances
    figures = ("goals", "assists", "penalty_minutes", "shots", "plus_minus", "shots_against", "goals_against")
    assert [known_sum(getattr(row, figure) for row in found) for figure in figures] == [5, 6, 12, 54, -2, 54, 5]


@pytest.mark.parametrize(
    "cell, seconds, ac",
    [(minutes, 17 * 60, None), (lambda at: 25, 1000, 25), (lambda at: "16:40", 1000, None)],
    ids=["300 are minutes", "450 are AC", "a clock"],
)
@pytest.mark.parametrize("heading", ["XQ", "Time", "S"])
def test_the_sum_tells_the_time_and_its_unit(heading, cell, seconds, ac):
    row = rows(grid(["G", heading, "HT"], lambda at, goals: (goals, cell(at), at % 4)))["Stellan Orm"]
    assert (row.seconds, row.ac) == (seconds, ac)


def test_shifts_are_never_the_time():
    fault = held(grid(["G", "SHF"], lambda at, goals: (goals, 19)))
    assert "No column adds up" in fault.cause
    assert "these columns, with each team's sum: G (2, 3), SHF (342, 342)" in fault.found


def test_of_two_columns_that_could_be_the_time_the_league_must_name_one():
    text = grid(["G", "XA", "XB"], lambda at, goals: (goals, 19, minutes(at)))
    assert held(text).cause == '"XA" and "XB" could each be the time on the ice.'
    assert rows(text, headings={"minutes": ["xb"]})["Stellan Orm"].seconds == 17 * 60
    assert rows(text, headings={"other": ["XA"]})["Stellan Orm"].seconds == 17 * 60


def test_the_whole_time_is_taken_and_not_a_part():
    text = grid(["G", "EV TOI", "PP TOI", "ALL"], lambda at, goals: (goals, "15:00", "1:40", "16:40"))
    assert rows(text)["Stellan Orm"].seconds == 1000


def test_a_column_with_no_heading_is_taught_by_its_number():
    text = re.sub(r".* AC\n", "\n", plain())
    assert held(text).column == "column 2 = ac"
    assert rows(text, headings={"ac": ["column 2"]})["Stellan Orm"].ac == 30


def test_the_goals_are_the_column_that_adds_up_to_the_score():
    found = rows(grid(["XA", "XB", "XC"], lambda at, goals: (int(at == 9), goals, minutes(at))))
    assert [row.goals for row in found.values()][:3] == [1, 1, 0]


def test_two_columns_that_add_up_to_the_score_leave_the_goals_unknown():
    text = grid(["XA", "XB", "TOI"], lambda at, goals: (goals, int(at == 9) * 2, minutes(at)), "Caribou 2 at Ormond 2")
    text = re.sub(r"(Thériot +)1", r"\g<1>0", text)
    assert {row.goals for row in read(text).appearances} == {None}


@pytest.mark.parametrize(
    "heading, cell, figure",
    [("A", 1, "assists"), ("PIM", "1-2", "penalty_minutes"), ("S", 0, "shots"), ("+/-", "+19", "plus_minus")],
)
def test_a_doubtful_statistic_is_unknown_and_holds_nothing(heading, cell, figure):
    row = rows(grid(["G", heading, "TOI"], lambda at, goals: (goals, cell, minutes(at))))["Stellan Orm"]
    assert getattr(row, figure) is None


def test_a_skater_with_no_minutes_has_dressed():
    assert (
        rows(grid(["G", "XQ"], lambda at, goals: (goals, 17 * (at < 17))))[LEAGUE.roster("CAR")[17].name].seconds == 0
    )


@pytest.mark.parametrize(
    "sentence, seconds",
    [
        ("{name} ({team}), 25 saves out of 27 shots, W, 10-8-11", 3600),
        ("{name} ({team} ), 25 saves from 27 shots - (0.926), L, 0-1-0, 59:12 minutes", 3552),
        ("Goalie: {name}, 27 shots, 2 goals against", 3600),
        ("Goalies - {team}, {name} 3-1-0 (27 shots-25 saves).", 3600),
        ("In goal: {name} (25/27)", 3600),
        ("{team}: {name} SA 27 GA 2 MIN 59", 3540),
        ("The busy {name} stopped 25 of 27 shots in all.", 3600),
    ],
)
def test_goalies_are_read_from_sentences(sentence, seconds):
    box = read(grid(["G", "TOI"], lambda at, goals: (goals, minutes(at)), goalie=sentence))
    goalies = [(a.team, a.seconds, a.shots_against, a.goals_against) for a in box.appearances if a.player.is_goalie]
    assert goalies == [("CAR", seconds, 27, 2), ("ORM", seconds, 27, 2)]
    assert box.dates == ()


def test_a_goalie_whose_team_is_min_keeps_his_figures():
    text = "Minot 2 at Ormond 3\n" + re.sub(r".* 90\n", "", tables(teams=("MIN", "ORM")))
    text += "Quarstad (MIN), 23 saves out of 26 shots\nYarridge (ORM), 9 saves out of 11 shots\n"
    assert [(a.ac, a.shots_against) for a in read(text).appearances if a.player.is_goalie] == [(90, 26), (90, 11)]


def test_two_goalies_with_no_time_share_the_game_by_shots():
    relief = "Jelridge (CAR), 7 saves out of 9 shots\nPellmark (CAR), 17 saves out of 18 shots"
    found = rows(re.sub(r"Cormac Jelridge \(CAR\).*", relief, SAVED))
    shares = [(row.seconds, row.time_is_assumed) for row in found.values() if row.player.is_goalie]
    assert shares == [(1200, True), (2400, True), (3600, True)]


def test_two_goalies_with_no_figures_share_it_equally():
    starter = next(line for line in GROUPED.splitlines() if "JELRIDGE" in line)
    found = rows(GROUPED.replace(starter, f"{starter}\n{starter.replace('JELRIDGE, CORMAC', 'PELLMARK, I')}"))
    assert [row.seconds for row in found.values() if row.player.is_goalie] == [1800, 1800, 3600]


def test_a_traded_goalie_is_his_new_teams():
    assert (
        rows(SAVED.replace("Cormac Jelridge", LEAGUE.player("Quarstad").name))[LEAGUE.player("Quarstad").name].team
        == "CAR"
    )


def test_a_goalie_in_a_sentence_who_fits_nobody_is_named():
    fault = held(SAVED.replace("Cormac Jelridge", "Cormack Jellridge"))
    assert (fault.name, fault.suggestion) == ("Cormack Jellridge", "Cormac Jelridge")


def test_a_goalie_in_a_sentence_who_fits_two_is_named_with_a_suggestion():
    backup = LEAGUE.player("Pellmark", "CAR")
    players = [replace(p, name="Ivo Jelridge") if p == backup else p for p in LEAGUE.players.values()]
    with pytest.raises(Unreadable, match="could be Cormac Jelridge or Ivo Jelridge") as caught:
        read_boxscore(SAVED.replace("Cormac Jelridge", "Jelridge"), Directory(LEAGUE.teams.values(), players))
    assert (caught.value.name, caught.value.suggestion) == ("Jelridge", "Cormac Jelridge")


def test_a_relief_goalie_who_fits_nobody_is_named():
    fault = held(SAVED.replace("Jarmo Yarridge", "Zed Nobodee (ORM), 3 saves out of 3 shots\nJarmo Yarridge"))
    assert fault.name == "Zed Nobodee"


def test_a_shootouts_own_goals_do_not_count():
    text = COPIED.replace("OT1\tT", "OT1\tSO\tT").replace(
        "0\t0\t2\nMillers\t1\t1\t0\t1", "0\t0\t1\t2\nMillers\t1\t1\t0\t0\t2"
    )
    box = read(text.replace("Kővári\tC\t1\t0\t1", "Kővári\tC\t0\t0\t0"))
    assert (box.visitor_goals, box.home_goals, box.decided) == (2, 3, "shootout")


def test_a_legend_is_no_mark_of_overtime():
    assert read(GROUPED.replace("Final/OT", "Final")).decided == "regulation"


def test_but_beside_it_more_than_an_hours_skating_is():
    text = re.sub(r"\t(\d\d):00\t", r"\t\1:20\t", GROUPED.replace("Final/OT", "Final"))
    assert read(text).decided == "overtime"


def test_goalies_who_played_over_an_hour_show_overtime():
    assert read(plain(time=lambda ac: 94 if ac == 90 else ac)).decided == "overtime"


def test_a_line_score_may_call_the_teams_by_names_that_the_league_lacks():
    assert read(plain("    1 2 3 OT T\nCbu 1 1 0 0 2\nOmd 1 1 0 1 3")).decided == "overtime"


def test_shots_and_goals_by_period_may_stand_side_by_side():
    title = (
        "Shots  1 2 3 T     Goals  1 2 3 OT T\nCaribou 9 9 9 27   Caribou 1 1 0 0 2\nOrmond 8 8 8 24   Ormond 1 1 0 1 3"
    )
    assert read(plain(title)).decided == "overtime"


def test_a_farm_game_is_passed_over_though_its_players_are_on_the_rosters():
    text = f"{HOUSE}\nFarm report\n{plain('Minot 2 at Wasaga 3', teams=('MIN', 'WAS'))}"
    assert facts(read(text)) == facts(read(HOUSE))
    assert split_boxscores(text, LEAGUE) == [text]


def test_the_seasons_figures_are_not_the_games():
    season = re.sub(r" +[01] +30", "   12    9   40", tables()).replace("   G    AC", "  GP    G  PIM")
    found = rows(f"{plain()}\nSeason to date\n{season}")
    assert (found["Stellan Orm"].goals, found["Stellan Orm"].penalty_minutes) == (1, None)


def test_the_figures_may_stand_in_two_tables():
    scorers = "\nCaribou\nPlayer  G  A\nOrm  1  0\nDrax  1  1\nBelberg  0  2\n\nOrmond\nPlayer  G  A\nKővári  2  0\n"
    text = grid(["TOI"], lambda at, goals: [minutes(at)]) + scorers + "Løkkeby  1  0\nThériot  0  3\n"
    found = rows(text)
    assert [(found[name].goals, found[name].assists) for name in ("Ormond Drax", "Corwin Adair")] == [(1, 1), (0, 0)]


def test_a_second_game_of_the_same_teams_in_other_columns_is_not_lost():
    assert held(HOUSE + plain(heading="TOI", time=lambda ac: ac * 2 // 3)).cause == "The text holds more than one game."


def test_a_league_without_injuries_needs_no_time():
    text = grid(["G", "A"], lambda at, goals: (goals, 0))
    box = read(text, needs_time=False)
    assert "No column adds up" in held(text).cause
    assert (box.is_timed, box.home_goals, len(box.appearances)) == (False, 3, 38)


def test_a_league_may_dress_fewer_skaters():
    assert len(read(plain(skaters=9), skaters=9).appearances) == 20


def test_a_page_with_line_combinations_is_surely_a_boxscore_even_when_held():
    text = COPIED.replace("Stellan Orm\tC", "Zed Nobodee\tC")
    assert held(text).name == "Zed Nobodee"
    assert is_surely_boxscore(text, LEAGUE)


def test_a_file_of_strangers_is_not_called_cut_short():
    fault = held(re.sub(r"(?m)^\w+ [\w ]+?(?= +\d)", lambda name: name[0][::-1].title(), tables()))
    assert fault.cause.startswith("Most names in a table fit no player")


@pytest.mark.parametrize("line", ["Page created October 18, 2003", "Caribou 10-8-11", "Shots: Caribou 10-8-9-27"])
def test_only_the_games_own_date_is_read(line):
    assert read(plain(f"{TITLE}\n{line}")).dates == ()
    assert read(plain(f"{TITLE}\n{line}\n10-18-03")).dates == (date(2003, 10, 18),)


def test_tabs_that_only_save_spaces_part_no_cells():
    text = re.sub(r"(?m)^(.{16}) {8}", "\\1\t", HOUSE)
    assert "\t" in text
    assert facts(read(text)) == facts(read(HOUSE))


def test_a_lone_row_that_lost_its_indent_stays_with_its_team():
    spare = LEAGUE.roster("ORM")[12]
    text = HOUSE.replace("Totals", f"{spare.name:<24}0  0   0\nTotals", 1)
    assert rows(text)[spare.name].team == "ORM"


@pytest.mark.parametrize("strip", ["Minot 2 Wasaga 3 Final/OT", "Lowfield\t2\tOT"])
def test_another_games_overtime_is_not_this_ones(strip):
    text = plain(f"{TITLE}\n{strip}", heading="TOI", time=lambda ac: "60:00" if ac == 90 else "16:40")
    assert read(text).decided == "regulation"


def test_further_tables_of_the_same_players_are_no_further_games():
    more = re.sub(r" +[01] +[39]0", "   17   14", tables()).replace("   G    AC", "  CF   CA")
    assert facts(read(plain() + more + more)) == facts(read(plain()))


@pytest.mark.parametrize(
    "name, lost, cause",
    [("export.csv", "Home,", "cannot tell"), ("two-line-headings.txt", "1  1  0  1  3", "only one team")],
)
def test_half_a_score_does_not_lose_the_overtime(name, lost, cause):
    lines = text_of(FOLDER / name).splitlines(keepends=True)
    assert cause in held("".join(line for line in lines if lost not in line)).cause


def test_a_long_name_that_pushes_its_figures_a_whole_column_on_is_read_in_order():
    text = grid(["G", "MP", "PP MP"], lambda at, goals: (goals, "16:40", "1:00"))
    text = re.sub(r"Corwin Adair +", "Corwin Adair".rjust(36) + " " * 7, text)
    assert rows(text)["Corwin Adair"].seconds == 1000


def test_a_stacked_score_tells_the_home_team_whatever_the_order_of_the_tables():
    banner, visitors, hosts, legend = GROUPED.split("\n\n")
    assert facts(read("\n\n".join([banner, hosts, visitors, legend]))) == facts(read(GROUPED))


@pytest.mark.parametrize(
    "title, each",
    [
        (f"{TITLE} (OT)", 22),
        (f"{TITLE} (2OT)", 25),
        (f"{TITLE}\nOvertime #2", 25),
        ("        1 2 3 4 5 T\nCaribou 1 1 0 0 0 2\nOrmond  1 1 0 0 1 3", 25),
    ],
)
def test_the_minutes_of_a_long_overtime_are_not_taken_for_ac(title, each):
    text = grid(["G", "XQ"], lambda at, goals: (goals, each), title)
    assert (held(text).cause, held(text).column) == (
        '"XQ" could be AC, or the minutes of a long overtime.',
        "XQ = minutes",
    )
    assert rows(text, headings={"minutes": ["XQ"]})["Stellan Orm"].seconds == each * 60
    assert rows(text, headings={"ac": ["XQ"]})["Stellan Orm"].ac == each


@pytest.mark.parametrize("remark", ["(OT)", "\nOvertime 2:31", "\nOvertime: 2, Ormond"])
def test_but_the_ac_of_a_short_one_need_no_heading(remark):
    assert rows(grid(["G", "XQ"], lambda at, goals: (goals, 26), f"{TITLE} {remark}"))["Stellan Orm"].ac == 26


@pytest.mark.parametrize(
    "order", ["{stranger}\n{starter}", "{starter}\n{stranger}"], ids=["before the other", "after the other"]
)
@pytest.mark.parametrize("tag", [" (OM )", " (Minot)", ""])
def test_a_goalie_who_fits_nobody_is_named_whatever_his_tag(order, tag):
    starter = "{name}" + tag + ", 20 saves out of 22 shots"
    goalies = order.format(stranger=f"Zed Nobodee{tag}, 5 saves out of 5 shots", starter=starter)
    assert held(grid(["G", "TOI"], lambda at, goals: (goals, minutes(at)), goalie=goalies)).name == "Zed Nobodee"


def test_nor_is_a_traded_goalie_lost_for_a_tag_that_fits_no_team():
    goalies = "{name} (XY), 20 saves out of 22 shots\n" + f"{LEAGUE.player('Quarstad').name} (XY), 5 saves"
    assert "which team" in held(grid(["G", "TOI"], lambda at, goals: (goals, minutes(at)), goalie=goalies)).cause


@pytest.mark.parametrize("end", ["0-1-0,\n59:12 minutes", "0-1-0, 59\nminutes", "\n0-1-0, 59:12 minutes"])
def test_a_goalies_sentence_may_be_wrapped(end):
    sentence = "{name} ({team}), 25 saves from 27 shots - (0.926), L, " + end
    box = read(grid(["G", "TOI"], lambda at, goals: (goals, minutes(at)), goalie=sentence))
    assert [row.seconds // 60 for row in box.appearances if row.player.is_goalie] == [59, 59]


def test_the_length_of_the_evening_below_it_is_not_his_time():
    sentence = "Goalies-{team}, {name} 3-1-0 (27 shots-25 saves), who stood tall.\n17,302. T-2:28."
    box = read(grid(["G", "TOI"], lambda at, goals: (goals, minutes(at)), goalie=sentence))
    assert [row.seconds for row in box.appearances if row.player.is_goalie] == [3600, 3600]


def test_a_shootout_that_lost_its_score_is_no_tie():
    text = plain("Caribou at Ormond\nOvertime\nShootout", goals=(2, 2), time=lambda ac: 97 if ac == 90 else ac)
    assert "no final score" in held(text).cause


def test_a_lost_heading_does_not_make_a_part_of_the_time_the_whole():
    text = grid(["G", "TOI", "", ""], lambda at, goals: (goals, "16:40", "1:40", "15:00"))
    assert "lacks the heading for time" in held(re.sub(r"Player .*\n", "", text, count=1)).cause


def test_a_heading_of_two_words_is_one_though_the_columns_are_out_of_line():
    text = grid(["G", "SHT", "MP", "PP MP", "PP SHT"], lambda at, goals: (goals, 2, "16:40", "1:00", 0))
    row = rows(re.sub(r"  +", "\t", text).expandtabs())["Stellan Orm"]
    assert (row.seconds, row.goals, row.shots) == (1000, 1, 2)


def test_a_cell_may_hold_a_whole_column():
    cells = []
    for team, scored in (("CAR", 2), ("ORM", 3)):
        cells += [[player.name for player in LEAGUE.roster(team)[:18]], [int(at < scored) for at in range(18)]]
        cells += [["even"] * 18, [minutes(at) for at in range(18)]]
    columns = "\n\t".join("\n".join(map(str, cell)) for cell in cells)
    goalies = "Power plays: none. Goalies: Caribou, Jelridge (24 shots, 21 saves). Ormond, Yarridge (22, 20) in all."
    heading = "Caribou\t\t\t\tOrmond\n" + "\t".join(["", "G", "+/-", "TOI"] * 2)
    found = rows(f"{TITLE}\n{goalies}\n\n{heading}\n{columns}\n")
    assert (len(found), found["Zoltán Kővári"].goals, found["Zoltán Kővári"].seconds) == (38, 1, 17 * 60)
    assert (found["Jarmo Yarridge"].shots_against, found["Jarmo Yarridge"].goals_against) == (22, 2)


@pytest.mark.parametrize(
    "ormond, decided", [("1 1 0 1 3", "overtime"), ("1 1 1 0 3", "regulation")], ids=["overtime", "none"]
)
@pytest.mark.parametrize("name", ["Ormond", "Omd"])
def test_a_line_score_may_stand_a_cell_to_a_line_above_whole_tables(name, ormond, decided):
    cells = f"Shots 1 2 3 OT T Caribou 9 9 9 0 27 {name} 8 8 8 0 24 Goals 1 2 3 OT T Caribou 1 1 0 0 2 {name} {ormond}"
    box = read(plain(cells.replace(" ", "\n")))
    assert (box.visitor_goals, box.home_goals, box.decided) == (2, 3, decided)


def test_the_first_periods_shots_are_not_the_score():
    text = grid(["TOI"], lambda at, goals: [minutes(at)], "Caribou 9 7 6\nin all 22\nOrmond 8 5 11\nin all 24")
    assert held(text).cause == "The boxscore gives no final score."


def headless_line_score(after=""):
    return f"\nCaribou........ 1 0 1  -  2{after}\nOrmond......... 0 2 1  -  3{after}\n"


@pytest.mark.parametrize(
    ("headings", "last"),
    [
        (["G", "+/-", "PIM", "SH", "AC"], (0, 1, 2, 3, 25)),
        (["AC", "G", "+/-", "PIM", "SH"], (25, 0, 1, 2, 3)),
        (["+/-", "PIM", "SH", "AC", "G"], (1, 2, 3, 25, 0)),
        (["+/-", "PIM", "SH", "AC"], (1, 2, 3, 4)),
    ],
)
def test_a_last_row_with_1_2_3_is_no_heading_of_periods(headings, last):
    def cells(at, goals):
        return last if at == 17 else [{"G": goals, "AC": 25}.get(heading, 0) for heading in headings]

    *above, last_goalie = grid(headings, cells).rstrip().split("\n\n")
    text = "\n\n".join(above) + "\n" + headless_line_score() + f"\n{last_goalie}\n"
    assert len(rows(text)) == 38


@pytest.mark.parametrize("after", [" 30", " 30  8", "  6 12 0"])
def test_more_totals_may_follow_the_score(after):
    box = read(plain("Caribou at Ormond") + headless_line_score(after))
    assert (box.visitor_goals, box.home_goals, box.decided) == (2, 3, "regulation")


@pytest.mark.parametrize(
    "note", ["HITS- {0}, {1},\n      {2}", "HITS- {0}(2), {1} 3,\n{2} 2", "Hits: {0}, {1} and\n  {2}"]
)
@pytest.mark.parametrize("last", [5, 20])
def test_a_wrapped_note_may_end_in_one_name(note, last):
    names = [player.name for player in LEAGUE.roster("ORM")]
    assert facts(read(f"{plain()}\n{note.format(*names[:2], names[last])}\n")) == facts(read(plain()))


@pytest.mark.parametrize("caption", ["5 vs 5 Forward", "4 on 4 Defense", "5-on-4 Unit 1"])
def test_a_caption_that_gives_a_strength_is_no_player(caption):
    assert facts(read(f"{plain()}\nCaribou\n{caption}\n")) == facts(read(plain()))


@pytest.mark.parametrize(
    ("heading", "time", "decided"),
    [
        ("AC", lambda at: 25, "regulation"),
        ("AC", lambda at: 25 + (at < 5), "overtime"),
        ("TOI", lambda at: "16:40", "regulation"),
        ("TOI", lambda at: "16:50", "overtime"),
        ("MIN", lambda at: 16 + (at < 14), "regulation"),
        ("MIN", lambda at: 17 + (at < 10), "overtime"),
    ],
)
def test_the_skaters_time_alone_can_show_overtime(heading, time, decided):
    assert read(grid(["G", heading], lambda at, goals: (goals, time(at)))).decided == decided


def test_whole_minutes_that_may_hide_a_short_overtime_are_held():
    assert "too long for regulation" in held(grid(["G", "MIN"], lambda at, goals: (goals, 17))).cause
