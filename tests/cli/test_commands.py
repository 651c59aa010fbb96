"""The real command, from outside."""

import csv
import json
import mailbox
import subprocess
import sys

import pytest

from bot.app.commands.verbs import VERBS
from bot.app.reports.tables import TABLES
from bot.demo.owners import letter
from tests.support import manual
from tests.support.league import League, boxscore, owner, result, roster, to


def test_the_demo_plays_two_biweeks_and_leaves_a_league_to_explore(tmp_path):
    done = subprocess.run([sys.executable, "-m", "bot", "demo"], capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    for shown in (
        "has a comma",
        "Schedule and Injuries",
        "Free Agent Signings",
        "Claims by",
        "newsletter-3-draft.html",
    ):
        assert shown in done.stdout
    demo = League(tmp_path / "nshl-demo")
    assert len(demo.scores()) == 192 and set(demo.outcomes()) == {"processed"}
    assert demo.ruling(2)["status"] == "overruled" and "games_limit" in {v["rule"] for v in demo.show("violations")}
    assert [(p["kind"], p["published"]) for p in demo.show("penalties")] == [("suspension", 2)]
    assert len({item["message_id"] for item in demo.show("inbox") if item["sender"].startswith("commissioner")}) == 5
    for line in done.stdout.partition("and try:\n")[2].splitlines():
        assert demo.cli(*line.split()[1:]).stdout
    assert "not empty" in demo.cli("demo", demo.folder, status=1).stderr


def test_ingest_takes_files_folders_and_mboxes_and_outbox_shows_the_replies(league):
    (league.folder / "in").mkdir()
    (league.folder / "in" / "1.eml").write_bytes(result(1).as_bytes())
    (league.folder / "2.eml").write_bytes(result(2).as_bytes())
    box = mailbox.mbox(league.folder / "saved")
    box.add(result(3)), box.add(result(4)), box.close()
    assert "no file or folder" in league.cli("ingest", "in", "missing.eml", status=1).stderr and league.scores() == {}
    league.cli("ingest", "in", "saved", "in")
    league.cli("ingest", "2.eml", "--no-replies")
    league.cli("outbox", "out")
    assert league.outcomes() == {"processed": 4, "duplicate": 1}
    assert len(list((league.folder / "out").glob("*-game-*.eml"))) == 3


def test_check_shows_what_was_read_and_records_nothing(league):
    league.set_player(name := roster("SEA")[0], gp=0)
    (league.folder / "box.txt").write_bytes(boxscore(score=(2, 2), overtime=True).encode("cp1252"))
    read = json.loads(league.cli("check", "box.txt", "--json").stdout)
    assert [read[key] for key in ("visitor", "home", "home_goals", "decided")] == ["VIC", "SEA", 2, "overtime"]
    assert len(read["players"]) == 40 and f"{name} is over his limit" in league.cli("check", "box.txt").stdout
    (league.folder / "box.txt").write_text(boxscore().replace(name, "Zed Nobodee".ljust(len(name))), "utf-8")
    assert "Line 5" in league.cli("check", "box.txt", status=1).stderr and league.show("rulings") == []


def test_verify_needs_no_config(league, tmp_path):
    (tmp_path / "ruling.eml").write_bytes(league.send(result())[0].as_bytes())
    for team, status in (("VIC", 0), ("POR", 1)):
        (tmp_path / "briefing.eml").write_bytes(to(owner(team), league.briefings)[0].as_bytes())
        done = League(tmp_path).cli("verify", "ruling.eml", "--commitment", "briefing.eml", status=status)
        assert (league.ruling()["player"] in done.stdout) == (status == 0)


def test_the_manual_names_every_mail_command_and_table_key():
    by_mail = manual.page("owners") + manual.page("commissioner")
    assert [verb for verb in VERBS if f"`{verb}" not in by_mail] == []
    keys = {
        name: row
        for tables, row in manual.rows(manual.section("reference", "JSON and CSV"))
        for name in manual.names(tables)
    }
    for name, table in TABLES.items():
        assert set(table.columns) - manual.names(keys[name]) == set()


def test_a_table_is_the_same_as_text_json_and_csv_and_words_stay_text(league):
    league.send(letter(owner("SEA"), "=HYPERLINK(1) [bold]x", "hello"))
    (row,) = json.loads(league.cli("show", "inbox", "--json").stdout)
    (cells,) = csv.DictReader(league.cli("show", "inbox", "--csv").stdout.splitlines())
    assert cells == {**{key: str(value) for key, value in row.items()}, "subject": "'" + row["subject"]}
    assert "[bold]x" in league.cli("show", "inbox").stdout
    offered = league.cli("show", "--help").stdout
    assert [name for name in TABLES if name not in offered] == ["schedule"]


def test_exports_collects_one_biweek_or_all(league):
    league.publish(2)
    league.send(result(1), result(17))
    league.cli("exports", "one", "--biweek", "2"), league.cli("exports", "all")
    assert [len(list((league.folder / name).rglob("export.zip"))) for name in ("one", "all")] == [1, 2]
    assert (league.folder / "all/biweek-01/game-1-VIC-at-SEA/box.txt").read_text("utf-8") == boxscore(1)


def test_season_new_changes_the_config_and_the_old_season_stays_readable(league):
    league.send(result())
    league.publish(2, 3)
    assert "Schedule and Injuries" in league.cli("newsletter", "publish", 4).stdout
    league.config.write_text("# My notes\n" + league.config.read_text())
    league.cli("season", "new", "2031-32")
    assert league.config.read_text().startswith("# My notes") and league.show("games") == []
    assert json.loads(league.cli("show", "rulings", "--json", "--season", "2030-31").stdout)[0]["published"] == 2


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["show", "standing"], 2, "standings"),
        (["import", "teams", "missing.csv"], 1, "missing.csv"),
        (["do", "PUBLSH"], 1, "PUBLISH"),
        (["newsletter", "publish", "7"], 1, "next is number 2"),
        (["poll"], 1, "[imap]"),
        (["run"], 1, "[imap]"),
        (["verify", "config.toml"], 1, "no whole dice block"),
        (["backup", "config.toml"], 1, "league's own files"),
        (["show", "games", "--season", "1999"], 1, "2030-31"),
    ],
)
def test_a_failure_names_its_cause_without_a_traceback(league, arguments, status, cause):
    done = league.cli(*arguments, status=status)
    assert cause in done.stderr and done.stdout == ""
