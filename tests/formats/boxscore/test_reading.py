import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from bot.errors import Unreadable
from bot.formats.boxscore.detection import without_boxscore
from bot.formats.boxscore.reader import read_boxscore
from bot.formats.names import Directory
from tests.formats.boxscore.games import LEAGUE, facts
from tests.formats.boxscore.samples import FIXTURES, HOUSE, plain, tables, text_of

AC = [30] * 3 + [27] * 3 + [18] * 3 + [15] * 3 + [36, 36, 30, 30, 24, 24, 90]


def read(text, directory=LEAGUE, **options):
    return read_boxscore(text, directory, **options)


def rows(text, **options):
    return {a.player.name: a for a in read(text, **options).appearances}


def test_the_house_style_is_read_in_full():
    box = read(HOUSE)
    assert (box.visitor, box.visitor_goals, box.home, box.home_goals, box.decided) == ("CAR", 2, "ORM", 3, "overtime")
    assert box.dates == (date(2003, 10, 18),)
    assert [(a.team, a.ac, a.seconds) for a in box.appearances] == [(t, n, n * 40) for t in ("CAR", "ORM") for n in AC]
    assert [a.player.name for a in box.appearances[:4]] == ["Stellan Orm", "Ormond Drax", "Corwin Adair", "Kevan Adair"]
    assert [a.goals for a in box.appearances[:5]] == [1, 0, 0, 0, 1]


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: Path(path).name)
def test_the_layout_does_not_change_the_game(path):
    assert facts(read(text_of(path))) == facts(read(HOUSE))


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: "\n".join(" ".join(line.split()) for line in text.split("\n")),
        lambda text: "".join(f"> {line}" for line in text.splitlines(keepends=True)),
        lambda text: "\ufeff" + text.upper() + "\x1a",
        str.rstrip,
    ],
    ids=["crlf", "cr", "double spaced", "no-break spaces", "collapsed", "quoted", "dos", "no last line break"],
)
def test_what_mail_does_to_a_text_does_not_change_the_game(mangle):
    assert facts(read(mangle(HOUSE))) == facts(read(HOUSE))


def test_remarks_around_a_pasted_boxscore_are_not_read_and_can_be_cut_out():
    before = "Hi all,\n\nWasaga 5 at Minot 1 was worse.\nOrmond beat Caribou 7-0 last week."
    after = "Three stars: Stellan Orm 1\nSIGN Lon Page\nNext: Ormond at Caribou"
    text = f"{before}\n\n{HOUSE}\n{after}"
    box = read(text)
    assert facts(box) == facts(read(HOUSE))
    assert box.span == (6, 5 + HOUSE.count("\n"))
    assert without_boxscore(text, box) == f"{before}\n\n\n{after}"


@pytest.mark.parametrize(
    "title, visitor",
    [
        ("Caribou at Ormond", "CAR"),
        ("ORM @ CAR", "ORM"),
        ("Millers vs. Stars", "ORM"),
        ("Home: Caribou   Visitor: Ormond", "ORM"),
        ("Caribou (home)\nOrmond (away)", "ORM"),
        ("Caribou hosts Ormond", "ORM"),
        ("Ormond 3, Caribou 2\nAt Caribou", "ORM"),
        ("Ormond 3, Caribou 2", "CAR"),  # a headline names the winner first, so the tables tell
        ("", "CAR"),
    ],
)
def test_who_is_the_visitor(title, visitor):
    assert read(plain(title)).visitor == visitor


@pytest.mark.parametrize(
    "title, decided",
    [
        ("Caribou 2 at Ormond 3", "regulation"),
        ("Caribou 2 at Ormond 3 (OT)", "overtime"),
        ("Caribou 2 at Ormond 3 (2OT)", "overtime"),
        ("Caribou 2 at Ormond 3\nFinal/OT", "overtime"),
        ("Caribou 2 at Ormond 3\nOvertime: No", "regulation"),
        ("Caribou at Ormond 2-3 (1-1, 1-0, 0-1, 0-1)", "overtime"),
        ("Caribou 1 1 0 - 2\nOrmond 1 0 2 - 3", "regulation"),
        ("Caribou 1 1 0 0 - 2\nOrmond 1 0 1 1 - 3", "overtime"),
        ("  1 2 3 OT T\nCaribou 1 1 0 0 2\nOrmond 1 0 2 0 3", "regulation"),  # a column that is always printed
        ("Caribou 2 at Ormond 3\n\nShots\nCaribou 3 2 4 1 10\nOrmond 4 4 1 2 11", "regulation"),
    ],
)
def test_a_mark_or_a_fourth_period_means_overtime(title, decided):
    assert read(plain(title)).decided == decided


@pytest.mark.parametrize(
    "title",
    [
        "Caribou 2 at Ormond 3 (SO)",
        "Caribou 1 1 0 0 - 2\nOrmond 1 0 1 0 - 3",
        "  1 2 3 OT SO T\nCaribou 1 1 0 0 1 2\nOrmond 1 0 1 0 2 3",
        "  1 2 3 SO T\nCaribou 1 1 0 0 2\nOrmond 1 0 1 1 3",
        "  1 2 3 OT SO T\nCaribou 1 1 0 - 0 2\nOrmond 1 0 1 - 1 3",
    ],
)
def test_nobody_scores_the_shootout_goal(title):
    box = read(plain(title, goals=(2, 2)))
    assert (box.visitor_goals, box.home_goals, box.decided) == (2, 3, "shootout")


def test_an_overtime_game_may_end_tied():
    box = read(plain("Caribou 2-2 Millers (OT)", goals=(2, 2)))
    assert (box.visitor_goals, box.home_goals, box.decided) == (2, 2, "overtime")


@pytest.mark.parametrize(
    "written, dates",
    [
        ("10/11/2003", (date(2003, 10, 11), date(2003, 11, 10))),
        ("18.10.2003", (date(2003, 10, 18),)),
        ("2003-10-11", (date(2003, 10, 11),)),
        ("Sat, Oct. 11th, 2003", (date(2003, 10, 11),)),
        ("11-Oct-03", (date(2003, 10, 11),)),
        ("13/13/2003", ()),
    ],
)
def test_day_and_month_are_never_swapped_silently(written, dates):
    assert read(plain(f"Caribou 2 at Ormond 3   {written}")).dates == dates


@pytest.mark.parametrize("written, seconds", [("20:00", 1200), ("20", 1200), ("19.5", 1170), ("0:19:30", 1170)])
def test_minutes_serve_where_there_is_no_ac(written, seconds):
    text = plain(heading="TOI", time=lambda ac: "60:00" if ac == 90 else written)
    assert (rows(text)["Stellan Orm"].seconds, rows(text)["Stellan Orm"].ac) == (seconds, None)


def test_a_league_can_name_its_own_headings():
    text = plain(heading="Temps joué")
    with pytest.raises(Unreadable):
        read(text)
    assert rows(text, headings={"ac": ["temps joue"]})["Stellan Orm"].ac == 30


@pytest.mark.parametrize("figures", ["   0     0", "       DNP", ""])
def test_a_backup_goalie_appears_with_no_time(figures):
    backup = [player for player in LEAGUE.roster("ORM") if player.is_goalie][1]
    assert rows(f"{plain()}{backup.name:<28}{figures}\n")[backup.name].seconds == 0


@pytest.mark.parametrize("skaters", [17, 19])
def test_a_wrong_number_of_skaters_is_read_for_the_app_to_judge(skaters):
    assert len(read("Caribou 2 at Ormond 3\n" + tables(skaters=skaters)).appearances) == 2 * (skaters + 1)


@pytest.mark.parametrize("name", ["Lon Page", "L. Page", "PAGE, L"])
def test_another_teams_player_is_read_where_he_dressed(name):
    appearance = rows(plain().replace("Ormond Drax", f"{name:<11}"))["Lon Page"]
    assert (appearance.team, appearance.player.team) == ("CAR", "NAP")


def test_an_alias_settles_a_name_that_was_held():
    text = plain().replace("Ormond Drax", "The Hammer ")
    with pytest.raises(Unreadable) as held:
        read(text)
    aliases = {held.value.name.lower(): LEAGUE.player("Ormond Drax").id}
    taught = Directory(LEAGUE.teams.values(), LEAGUE.players.values(), aliases)
    assert facts(read(text, taught)) == facts(read(plain()))


def test_an_export_may_give_side_date_and_overtime_in_each_row():
    box = read(HOUSE)
    lines = [
        f"2003-10-18,{a.team},{'H' if a.team == box.home else 'A'},{a.player.name},{a.goals},{a.ac},OT\n"
        for a in reversed(box.appearances)
    ]
    export = read("date,team,home_away,player,goals,action_cards,ended\n" + "".join(lines))
    assert (facts(export), export.dates) == (facts(box), box.dates)


def test_a_row_that_names_two_teams_is_no_title():
    box = read(HOUSE)
    rows = "".join(f"{LEAGUE.teams[a.team].name}, {a.player.name}, {a.goals}, {a.ac}\n" for a in box.appearances)
    assert facts(read(f"Caribou 2 at Ormond 3 (OT)\n\nTeam, Player, G, AC\n{rows}")) == facts(box)


def test_a_player_called_page_is_no_page_number():
    text = plain("Pilots 2 at Ormond 3", teams=("NAP", "ORM")).replace("   G ", "")
    text = re.sub(r" +[01] +(?=[39]0)", " ", text)
    assert rows(text)["Lon Page"].ac == 30


@pytest.mark.parametrize(
    "summary", ["Overtime: None", "Overtime\nNo scoring", "OT goals: 0", "Season series: Caribou lead 2-1 (1 OT)"]
)
def test_an_empty_overtime_summary_or_another_games_mark_is_no_overtime(summary):
    assert read(f"{plain()}\n{summary}\n").decided == "regulation"


def test_after_a_teams_code_a_surname_may_be_another_teams_city():
    sides = (("CAR", 2), ("ORM", 3))
    lines = [
        f"{team}  {player.name:<28}{int(at < goals):>3}{90 if player.is_goalie else 30:>4}"
        for team, goals in sides
        for at, player in enumerate([*LEAGUE.roster(team)[:18], next(p for p in LEAGUE.roster(team) if p.is_goalie)])
    ]
    renamed = LEAGUE.roster("CAR")[5]
    city = next(team.city for team in LEAGUE.teams.values() if team.code not in dict(sides))
    players = [replace(p, name=f"Martin {city}") if p == renamed else p for p in LEAGUE.players.values()]
    text = "\n".join(["Caribou 2 at Ormond 3", "", f"Team {'Player':<28}  G  AC", *lines, ""])
    text = text.replace(f"{renamed.name:<28}", f"{'Martin ' + city:<28}")
    assert rows(text, directory=Directory(LEAGUE.teams.values(), players))[f"Martin {city}"].team == "CAR"
