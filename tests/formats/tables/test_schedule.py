"""A made-up schedule, as a league keeps it."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import BadTable
from tests.formats.tables.test_reading import LEAGUE, SEEDED, read_schedule, tabs

GAMES = [
    (1, date(2003, 10, 8), "SEA", "TOR"),
    (1, date(2003, 10, 19), "QUE", "SEA"),
    (2, date(2004, 1, 3), "TOR", "QUE"),
]


def rows(form, heading="", biweeks=(1, 2)):
    def games(biweek):
        return "".join(
            form.format(b=b, day=day, v=LEAGUE.teams[v], h=LEAGUE.teams[h], n=n) + "\n"
            for n, (b, day, v, h) in enumerate(GAMES, 1)
            if b == biweek
        )

    return "".join(heading.format(b=biweek) + games(biweek) for biweek in biweeks)


PRINTOUT = "NSHL SCHEDULE\n" + rows("{day:%b %d}  {v.city} at {h.city}", "\nBiweek {b}\n--------\n")
FORMS = {
    "long headings": "Gm #,Bi-week,Game date,Visiting Team,Home Team\n" + rows("{n},{b},{day},{v.name},{h.name}"),
    "Excel's short dates": "Biweek,Date,Road,Home\n" + rows("{b},{day:%d-%b},{v.code},{h.code}"),
    "figures with no year": "Biweek,Date,Away,Home\n" + rows("{b},{day:%a %m/%d},{v.code},{h.code}"),
    "both teams in a cell": "Biweek,Date,Game\n" + rows("Biweek {b},{day:%d.%m.%Y},{v.code} @ {h.code}"),
    "a numbered matchup": "Game,Biweek,Date,Matchup\n" + rows("{n},{b},{day},{v.city} at {h.city}"),
    "a merged cell": "Biweek,Date,Away,Home\n1,2003-10-08,SEA,TOR\n,2003-10-19,QUE,SEA\n2,2004-01-03,TOR,QUE",
    "rows as headings": "Date,Away,Home\n" + rows("{day},{v.code},{h.code}", "Biweek {b},,\n"),
    "a printout": PRINTOUT,
    "days as headings": rows("{day:%A, %B %d}\n  {n}. {v.name} @ {h.name}", "== BIWEEK {b} ==\n"),
    "dates last": rows("Game {n}: {v.code} at {h.code} ({day})", "Biweek #{b}:\n"),
    "a page": rows(
        "<tr><td>{day}<td>{v.city}<td>at<td>{h.city}",
        "</table><h3>Biweek {b}</h3><table><tr><th>Date<th>Visitor<th><th>Home",
    ),
}


def read(text, season="2003-04", **options):
    games = read_schedule(text if isinstance(text, bytes) else text.encode(), LEAGUE, season=season, **options)
    return [(game.biweek, game.day, game.visitor, game.home) for game in games]


@pytest.mark.parametrize("form", FORMS)
def test_a_schedule_reads_the_same_in_any_form(form):
    assert read(FORMS[form]) == GAMES


def test_a_workbook_may_have_a_sheet_for_each_biweek():
    assert (
        read(tabs({f"Biweek {b}": "Date,Away,Home\n" + rows("{day},{v.code},{h.code}", biweeks=[b]) for b in (1, 2)}))
        == GAMES
    )


def test_a_printout_keeps_its_game_numbers():
    assert [game.number for game in read_schedule(FORMS["dates last"].encode(), LEAGUE)] == ["1", "2", "3"]


def test_a_week_is_a_biweek_unless_the_file_has_both():
    assert read("Wk,Date,Away,Home\n" + rows("{b},{day},{v.code},{h.code}")) == GAMES
    assert read("Week,Biweek,Date,Away,Home\n" + rows("{n},{b},{day},{v.code},{h.code}")) == GAMES
    assert read("Week,Date,Away,Home\n" + rows("{n},{day},{v.code},{h.code}", "Biweek {b},,\n")) == GAMES
    assert read(PRINTOUT.replace("Biweek", "Week")) == GAMES
    assert read("Month,Date,Away,Home\n" + rows("{b},{day},{v.code},{h.code}"), period_name="month") == GAMES


def test_the_year_that_was_assumed_and_a_column_that_was_not_used_are_told():
    told = []
    read("Biweek,Date,Away,Home,Rink\n" + rows("{b},{day:%b %d},{v.code},{h.code},Main"), tell=told.append)
    assert '"Rink"' in told[1] and "2003-10-08 to 2004-01-03" in told[2]


@pytest.mark.parametrize(
    "text, season, expected",
    [
        (PRINTOUT, "Season 5", "has no year"),
        (PRINTOUT.replace("Oct 08", "Mon Oct 08"), "2003-04", "another weekday in 2003"),
        (PRINTOUT.replace("Jan 03", "Feb 29"), "2004-05", "not a day of 2005"),
        (PRINTOUT.replace("Seattle at", "Seatle at"), "2003-04", "Line 5: .* is not one game"),
        (PRINTOUT.replace("Toronto at", "Toronto vs"), "2003-04", "the visitor first"),
        (PRINTOUT.replace("Biweek 2", "Biwek 2"), "2003-04", 'above it, "Biwek 2"'),
        (PRINTOUT.replace("Biweek 1", ""), "2003-04", "in no biweek"),
        ("As of biweek 3\nAway,Home\nSEA,TOR", "", "in no biweek"),
        ("Biweek,Away,Home\n1,SEA,TOR\n1,TOR,SEA\n,QUE,SEA", "", "the biweek cell is empty"),
    ],
)
def test_nothing_is_guessed(text, season, expected):
    with pytest.raises(BadTable, match=expected):
        read(text, season)


@SEEDED
@given(st.sampled_from(list(FORMS.values())), st.integers(0, 200), st.text("<>@#/:,. \n\t0129at", max_size=8))
def test_a_damaged_file_is_read_or_refused(text, at, damage):
    try:
        assert read(text[:at] + damage + text[at + len(damage) :])
    except BadTable as error:
        assert error.problems
