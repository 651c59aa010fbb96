import csv
import io

from tests.support.league import League


def made(league, *options):
    return league.cli("schedule", "make", "--games", 6, "--per-biweek", 3, *options).stdout


def test_a_made_schedule_has_the_leagues_numbers_and_dates_and_can_be_imported(tmp_path):
    unopened = League(tmp_path).set_up().configure(first_biweek=4, deadline_days=30)
    before = unopened.show("games")
    table = made(unopened, "--start", "2031-01-01")
    assert unopened.show("games") == before
    rows = list(csv.DictReader(io.StringIO(table)))
    assert {(row["biweek"], row["date"] < "2031-01-31") for row in rows} == {("4", True), ("5", False)}
    unopened.load("schedule", table, remove=True)
    assert [(game["visitor"], game["home"]) for game in unopened.show("games")] == [
        (row["visitor"], row["home"]) for row in rows
    ]
