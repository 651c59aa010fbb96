"""Each type-two rule at its boundary, on the made-up Seattle roster."""

from dataclasses import replace

import pytest

from bot.formats.line_sheet import read_line_sheet
from bot.formats.names import Directory
from bot.league.usage import RULES, check_usage
from tests.formats.line_sheet.test_reading import LEAGUE, LEGAL, sample

LINES = LEGAL[: LEGAL.index("Periods 1-2")]


def findings(*rows, league=LEAGUE):
    return check_usage(read_line_sheet("\n".join(rows), league, "SEA"))


def details(rule, *rows, league=LEAGUE):
    return [violation.detail for violation in findings(*rows, league=league).violations if violation.rule == rule]


def breakers(rule, *rows, league=LEAGUE):
    return [v.player.name.split()[-1] for v in findings(*rows, league=league).violations if v.rule == rule]


def league_with(surname="", **changes):
    players = [replace(p, **changes) if p.name.endswith(surname) else p for p in LEAGUE.players.values()]
    return Directory(LEAGUE.teams.values(), players)


def test_a_legal_sheet_breaks_nothing_and_leaves_nothing_unchecked():
    assert (findings(LEGAL).violations, findings(LEGAL).not_checked) == ([], [])


def test_all_violations_come_together_in_the_order_of_the_rules():
    violations = findings(sample("breaks-every-rule")).violations
    assert list(dict.fromkeys(violation.rule for violation in violations)) == list(RULES)
    assert all(v.team == "SEA" and v.player.name in v.detail and v.detail.endswith(".") for v in violations)


@pytest.mark.parametrize("period", [1, 2, 3])
def test_a_forward_may_have_four_shifts_a_period_but_not_five(period):
    assert not details("forward_shifts", LINES, f"Period {period} lines: 1 2 1 3 1 2 1 3 4 2")
    found = details("forward_shifts", LINES, f"Period {period} lines: 1 2 1 3 1 2 1 3 1 2")
    assert len(found) == 3
    assert found[0] == f"Arlo Ashby has 5 shifts in period {period} (1, 3, 5, 7 and 9); a forward may have 4."


def test_a_forward_on_two_lines_is_counted_on_both():
    rows = LINES.replace("Jessop", "Ashby"), "Period 1 lines: 1 2 4 3 1 2 4 3 1 2"
    assert breakers("forward_shifts", *rows) == ["Ashby"]


@pytest.mark.parametrize("period", [1, 2])
def test_a_defenseman_may_have_four_shifts_but_not_five_before_the_third_period(period):
    assert not breakers("defense_shifts", LINES, f"Period {period} pairs: 1 2 1 3 1 2 1 3 2 3")
    assert breakers("defense_shifts", LINES, f"Period {period} pairs: 1 2 1 3 1 2 1 3 1 3") == ["Marsh", "Norrby"]


def test_a_defenseman_may_have_six_shifts_but_not_seven_in_the_third_period():
    assert not breakers("defense_shifts", LINES, "Period 3 pairs: 1 2 1 3 1 2 1 3 1 1")
    assert breakers("defense_shifts", LINES, "Period 3 pairs: 1 2 1 3 1 2 1 1 1 1") == ["Marsh", "Norrby"]


def test_a_two_way_player_has_the_limits_of_his_main_position_unless_the_commissioner_says_otherwise():
    at_defense = LINES.replace("Norrby", "Stroud"), "Period 3 pairs: 1 2 1 3 1 2 1 3 1 2"
    at_forward = LINES.replace("Corvin", "Stroud"), "Period 3 lines: 1 2 1 3 1 2 1 3 1 2"
    assert not findings(*at_defense).violations
    assert "Stroud" in breakers("forward_shifts", *at_forward)
    assert breakers("forward_shifts", *at_defense, league=league_with("Stroud", counts_as="F")) == ["Stroud"]


def test_five_shifts_are_enough_and_the_ninth_and_overtime_do_not_count():
    early = LINES, "Periods 1-2 lines: 1 2 3 4 1 2 3 4 1 2"
    assert not breakers("minimum_shifts", *early, "Period 3 lines: 1 2 3 1 2 3 1 4 2 3")
    late = "Period 3 lines: 1 2 3 1 2 3 1 2 4 3", "Overtime lines: 4 1 4"
    assert breakers("minimum_shifts", *early, *late) == ["Jessop", "Kessler", "Lavallée"]


@pytest.mark.parametrize(
    "sheet", [LEGAL + "Extras: Stroud", LEGAL.replace("PP1: Ashby, Birch, Farrow", "PP1: Ashby, Birch, Stroud")]
)
def test_a_dressed_skater_on_no_line_lacks_his_five_shifts(sheet):
    assert details("minimum_shifts", sheet) == [
        "Sven Stroud needs 5 shifts among shifts 1-8 of periods 1-3, and has none."
    ]


def test_the_minimum_is_not_judged_without_all_three_periods():
    found = findings("\n".join(row for row in LEGAL.splitlines() if not row.startswith("Period 3")))
    assert found.violations == []
    assert found.not_checked == [
        "shifts in period 3 (not on the sheet)",
        "the five-shift minimum (it needs shifts 1-8 of all three periods)",
    ]


def test_shifts_may_not_be_consecutive_but_an_intermission_breaks_the_run():
    assert not details("consecutive_shifts", LINES, "All periods lines: 1 2 1 3 4 2 3 4 2 1")
    found = details("consecutive_shifts", LINES, "Period 2 pairs: 1 2 3 1 2 3 1 2 3 3")
    assert found[0] == "Quin Quarry takes consecutive shifts: period 2, shifts 9 and 10."


def test_moving_from_forward_to_defense_is_still_consecutive():
    rows = "Period 1", "1: Ashby, Birch, Stroud, Marsh, Norrby", "2: Dunmore, Eklund, Farrow, Quarry, Stroud"
    assert breakers("consecutive_shifts", *rows) == ["Stroud"]


def test_a_player_may_be_on_one_unit_of_each_kind_but_not_two():
    units = "PP1: Ashby, Birch, Corvin, Marsh, Norrby", "SH1: Birch, Ashby, Marsh, Norrby"
    assert not breakers("special_units", *units)
    assert breakers("special_units", *units, "PP2: Gantry, Hale, Irwin, Marsh, O'Dray") == ["Marsh"]
    assert breakers("special_units", *units, "PK2: Birch, Gantry, Quarry, O'Dray") == ["Birch"]


@pytest.mark.parametrize(
    "unit, player, allowed",
    [
        ("PP1", "Corvin", True),
        ("PP2", "Corvin", True),
        ("PP1", "Dunmore", False),
        ("PP2", "Dunmore", True),
        ("PP1", "Farrow", False),
        ("PP2", "Farrow", False),
        ("PP1", "Stroud", True),
    ],
)
def test_a_forward_on_the_point_needs_the_rating_for_that_unit(unit, player, allowed):
    violations = findings(f"{unit}: Gantry, Hale, Irwin, Marsh, {player}").violations
    assert [violation.rule for violation in violations] == ([] if allowed else ["point_rating"])


def test_without_point_ratings_a_forward_on_the_point_is_not_checked_and_that_is_said_once():
    found = findings(LEGAL, league=league_with(point=None))
    assert (found.violations, found.not_checked) == ([], ["forwards on the point (the rosters have no POINT ratings)"])


def test_a_forward_on_the_point_is_a_forward_on_no_power_play_unit():
    on_the_point = "PP1: Gantry, Hale, Irwin, Marsh, Corvin"
    assert not breakers("point_and_forward", on_the_point, "SH1: Birch, Corvin, Quarry, Norrby")
    assert breakers("point_and_forward", on_the_point, "PP2: Ashby, Birch, Corvin, Quarry, Norrby") == ["Corvin"]


def test_equal_offense_ratings_come_in_any_order_but_never_rise():
    assert not details("shot_order", "Shot order: Corvin, Ashby, Marsh, Dunmore, Jessop")
    assert details("shot_order", "Shot order: Corvin, Marsh, Ashby, Dunmore, Jessop") == [
        "Arlo Ashby (Offense 4) comes after Milo Marsh (Offense 3) in the shot order; higher ratings go first."
    ]


def test_a_shot_order_is_checked_only_as_far_as_it_is_listed_and_rated():
    assert findings(LEGAL, league=league_with(offense=None)).not_checked == [
        "the shot order (the rosters have no Offense ratings)"
    ]
    assert findings(LEGAL, league=league_with("Hale", offense=None)).not_checked == [
        "the shot order of Hugo Hale (no Offense rating)"
    ]
    assert findings(LEGAL.replace("order: Ashby,", "order:")).not_checked == [
        "the shot order of Arlo Ashby (not in the list)"
    ]


@pytest.mark.parametrize(
    "row, out",
    [
        ("SH1: Birch, Eklund, Marsh, Norrby", []),
        ("SH1: Ashby, Corvin, Marsh, Norrby", ["Ashby"]),
        ("SH1: Birch (C), Ashby (RW), Marsh, Norrby", ["Ashby"]),
        ("SH1: Birch, Ashby, Norrby, O'Dray", ["Norrby"]),
        ("SH1: Birch, Ashby, Marsh, Corvin", ["Corvin"]),
        ("SH1: Ashby, Marsh, Norrby", ["Ashby"]),
        ("PP1: Ashby, Birch, Corvin, Norrby, Marsh", []),
        ("PP1: Eklund, Birch, Corvin, Marsh, Norrby", ["Eklund"]),
        ("PP1: Quarry, Birch, Corvin, Marsh, Norrby", ["Quarry"]),
        ("PP1: Ashby, Birch, Corvin, Marsh, Ulmer", ["Ulmer"]),
        ("4-on-4: Birch, Eklund, Marsh, Norrby", []),
        ("4-on-4: Ashby, Corvin, Marsh, Norrby", ["Ashby"]),
        ("3-on-3: Corvin, Marsh, Norrby", []),
        ("3-on-3: Quarry, Marsh, Norrby", ["Quarry"]),
        ("3-on-3: Birch (C), Eklund (LW), Marsh (D)", ["Eklund"]),
        ("Line 1: Eklund, Birch, Corvin", ["Eklund"]),
        ("Line 1: Corvin, Birch, Ashby", ["Corvin", "Ashby"]),
        ("Pair 1: Van Pelt, O'Dray", []),
        ("Pair 1: Norrby, Marsh", ["Norrby", "Marsh"]),
        ("Overtime\n1: Birch, Eklund, Marsh, Norrby\n2: Corvin, Quarry, O'Dray", []),
        ("Goalies: Ulmer, Marsh", ["Marsh"]),
    ],
)
def test_only_the_four_exceptions_let_a_player_leave_his_position(row, out):
    assert breakers("out_of_position", row) == out


def test_a_misplaced_player_is_reported_once_with_all_his_shifts():
    rows = (
        "Line 1: Eklund, Birch, Corvin",
        "Period 2",
        "1: Line 1",
        "3: Line 1",
        "PP1: Eklund, Hale, Irwin, Marsh, Norrby",
    )
    assert details("out_of_position", *rows) == [
        "Emil Eklund is carded at C, but plays LW in period 2, shifts 1 and 3 and on PP1."
    ]


def test_what_the_sheet_leaves_out_is_not_checked():
    assert findings(LINES).not_checked == [
        "shifts (not on the sheet)",
        "special units (not on the sheet)",
        "the five-shift minimum (it needs shifts 1-8 of all three periods)",
        "the shot order (not on the sheet)",
    ]
