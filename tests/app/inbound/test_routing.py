import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from bot.app.commands.verbs import VERBS
from bot.demo import made_up
from bot.demo.owners import COMMISSIONER, letter
from tests.support.league import (
    PLAYERS,
    SCHEDULE,
    TEAMS,
    boxscore,
    owner,
    words,
)


def test_a_mail_with_nothing_to_do_is_answered_and_passed_on(league):
    assert "passed your words on" in words(league.write("SEA", "When is the draft lottery?")[0])
    assert "When is the draft lottery?" in words(league.digest())


SUBJECTS = [
    "Our game",
    "Re: [NSHL] [HOF 1] Your move",
    "HOF NEW",
    "HELP",
    "Out of office",
    "My manager",
    "Re: Digest",
    "",
]
LINES = [
    *(verb.usage for verb in VERBS.values()),
    *("IMPORT rosters", "IMPORT teams", "HOF HELP", "I am on vacation until Monday.", "> quoted", "-- ", "Good game."),
]
ROSTERS = made_up.tables(list(TEAMS.values()), PLAYERS, SCHEDULE)["rosters"]


@settings(derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck))
@given(
    sender=st.sampled_from([owner("SEA"), COMMISSIONER, "stranger@elsewhere.example"]),
    subject=st.sampled_from(SUBJECTS) | st.text(st.characters(categories=["L", "N", "P"]), max_size=20),
    lines=st.lists(st.sampled_from(LINES), max_size=3),
    damaged=st.lists(st.booleans(), min_size=1, max_size=2),
    with_table=st.booleans(),
)
@example(owner("SEA"), SUBJECTS[1], ["PASS"], [False], False)
@example(COMMISSIONER, "Rosters", ["IMPORT rosters"], [True], True)
@example(COMMISSIONER, "Rosters", ["IMPORT rosters"], [True], False)
def test_whatever_the_subject_and_text_every_attached_boxscore_ends_as_an_item(
    twin, sender, subject, lines, damaged, with_table
):
    league = twin()
    files = {"rosters.csv": ROSTERS} if with_table and "IMPORT rosters" in lines and sender == COMMISSIONER else {}
    for game, is_damaged in enumerate(damaged, 1):
        text = boxscore(game)
        files[f"box{game}.txt"] = text[: len(text) * 2 // 3] if is_damaged else text
    league.send(letter(sender, subject, "\n".join(lines), files))
    assert sum(item["kind"] == "game" for item in league.show("inbox")) >= len(damaged)


@pytest.mark.parametrize("name", ["rosters.csv", "league.txt"])
def test_the_table_that_import_uses_is_no_boxscore(league, name):
    league.answer(league.mailed_draft(), "IMPORT rosters", files={name: ROSTERS})
    assert [(item["kind"], item["outcome"]) for item in league.show("inbox")] == [("command", "processed")]
