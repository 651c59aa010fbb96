"""Statistics, taught columns, and what is said of a boxscore that is held."""

import json
import random
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.app.attachments import reading
from bot.demo import made_up
from bot.errors import Refusal
from tests.support.league import League, boxscore, fixtures, playoff_result, result, roster, sides, words

RELEASED = Path(__file__).parents[3] / "fixtures" / "formats" / "1" / "league.sqlite3"


def full_sides(game=1):
    return made_up.with_figures(*sides(game), random.Random(1))


def row_of(league, table, name):
    return next(row for row in league.show(table) if row["player"] == name)


def stacked(game=1):
    lines = [boxscore(game).splitlines()[0]]
    for side in sides(game):
        lines += ["", f"{side.team.nickname:<26} G  XA  XB"]
        lines += [
            f"{row.name:<26}{row.goals:>2}{25 if row.ac < 90 else 0:>4}{row.ac:>4}" for row in side.rows if row.ac
        ]
    return "\n".join(lines) + "\n"


@pytest.fixture
def readings(monkeypatch):
    """The texts that the reader has been given."""
    texts, read = [], reading.read_boxscore
    monkeypatch.setattr(
        reading, "read_boxscore", lambda text, *more, **named: texts.append(text) or read(text, *more, **named)
    )
    return texts


def test_skaters_and_goalies_add_up_their_games(league):
    games = fixtures(1, "SEA")[:2]
    lines = [full_sides(game) for game in games]
    league.send(*(result(game, lines=both) for game, both in zip(games, lines, strict=True)))
    own = [side.rows for both in lines for side in both if side.team.code == "SEA"]
    skater, goalie = row_of(league, "skaters", own[0][0].name), row_of(league, "goalies", own[0][18].name)
    assists, plus_minus, minutes, shots = map(sum, zip(*(rows[0].figures for rows in own), strict=True))
    assert [skater[key] for key in ("games", "assists", "plus_minus", "penalty_minutes", "shots")] == [
        *(2, assists, plus_minus, minutes, shots)
    ]
    assert [goalie["shots_against"], goalie["goals_against"]] == [
        sum(rows[18].figures[at] for rows in own) for at in (0, 1)
    ]
    assert own[0][19].name not in [row["player"] for row in league.show("goalies")]


def test_a_figure_that_no_boxscore_gave_is_null(league):
    league.send(result())
    assert {(row["assists"], row["points"]) for row in league.show("skaters")} == {(None, None)}
    assert sum(row["goals"] for row in league.show("skaters")) == 5


def test_the_playoffs_are_counted_apart(league):
    league.send(result())
    league.publish(2, 3, 4)
    league.do("SERIES SEA VIC")
    league.send(playoff_result("SEA-VIC-1", "SEA"))
    regular, playoffs = (
        json.loads(league.cli("show", "skaters", "--json", *flag).stdout) for flag in ((), ["--playoffs"])
    )
    assert [sum(row["goals"] for row in table) for table in (regular, playoffs)] == [5, 4]


def test_a_released_league_gets_its_figures_from_its_stored_boxscores(tmp_path):
    def opened(folder, edit):
        (folder / "data").mkdir(parents=True)
        with closing(sqlite3.connect(shutil.copy(RELEASED, folder / "data"))) as db, db:
            for number, stored in db.execute("SELECT id, boxscore FROM result").fetchall():
                db.execute("UPDATE result SET boxscore = ? WHERE id = ?", (edit(stored), number))
        return League(folder).configure()

    def with_shots(stored):
        return re.sub(rb"(?m)(  90)(\r?)$", rb"\1  31\2", re.sub(rb"(goalies +AC)", rb"\1  SA", stored))

    plain, fuller = opened(tmp_path / "plain", bytes), opened(tmp_path / "fuller", with_shots)
    assert {row["shots_against"] for row in plain.show("goalies")} == {None}
    assert {row["shots_against"] / row["games"] for row in fuller.show("goalies")} == {31}
    assert all(plain.show(table) == fuller.show(table) for table in ("games", "rosters", "rulings"))


def test_the_commissioner_is_shown_what_was_found_and_teaches_the_column_by_reply(league):
    league.send(result(box=stacked()), result(2, box=stacked(2)))
    notice = league.digest()
    assert '"XA" and "XB" could each be the time' in words(notice)
    assert "Found: these columns, with each team's sum: G (1, 4), XA (450, 450)" in words(notice)
    league.answer(notice, "COLUMN XB = ac")
    assert league.scores() == {"1": (1, 4), "2": (1, 4)}


def test_check_shows_the_same(league, tmp_path):
    (tmp_path / "box.txt").write_text(stacked(), "utf-8")
    said = league.cli("check", tmp_path / "box.txt", status=1).stderr
    assert "Found: a table of 19 rows in lines 4 to 22, of which 19 name a player" in said
    assert "COLUMN XA = ac" in said


def test_a_taught_statistic_is_read_from_the_games_that_are_in_and_can_be_forgotten(league):
    lines = full_sides()
    league.send(result(box=boxscore(lines=lines).replace("PIM", "PUN")))
    ruling = league.ruling()
    league.do("COLUMN Pun = penalty minutes")
    expected = sum(row.figures[2] for side in lines for row in side.rows[:18])
    assert sum(row["penalty_minutes"] for row in league.show("skaters")) == expected > 0
    league.do("COLUMN PUN =")
    assert {row["penalty_minutes"] for row in league.show("skaters")} == {None}
    assert league.ruling() == ruling


def test_an_unknown_role_is_refused_with_the_roles(league):
    with pytest.raises(Refusal, match="ac, minutes, goals"):
        league.do("COLUMN XB = cheese")


def test_the_ruling_says_when_a_goalies_time_is_assumed(league):
    text = boxscore().split("\n\n")
    goalies = [side.rows[18].name for side in sides(1)]
    sent = league.send(result(box="\n\n".join([*text[:2], *(f"{name}, 20 saves out of 21 shots" for name in goalies)])))
    assert f"no time for {goalies[0]}, so I took him to have played the whole game" in words(sent[0])
    assert league.player(goalies[0])["played"] == 1


def test_a_held_page_with_line_combinations_is_no_line_sheet(league):
    names = roster("SEA")
    sheet = "".join(
        f"{unit}: {', '.join(names[at : at + 4])}\n" for at, unit in enumerate(("PP1", "PP2", "PK1", "Shot order"))
    )
    league.send(result(box=boxscore().replace(" 4 ", " 9 ", 1) + "\n" + sheet))
    assert [(item["kind"], item["outcome"]) for item in league.show("inbox")] == [("game", "held")]


def test_without_ice_time_two_games_of_the_same_teams_are_told_apart_and_a_copy_is_not(league):
    def untimed(seed, score):
        lines = made_up.with_figures(*sides(1, score, seed=seed), random.Random(seed))
        return boxscore(lines=lines, dated=False).replace("S   AC", "S  SHF").replace("AC  SA", "XX  SA")

    league.configure(injuries=False)
    first = untimed(1, (1, 4))
    league.send(
        result(box=first), result(box=untimed(2, (2, 3))), result(box=first.replace(" 4 ", " 4  ", 1) + "(OT: no)\n")
    )
    assert sorted(league.scores().values()) == [(1, 4), (2, 3)]
