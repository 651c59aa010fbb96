"""Owners start lines with NOTE, AWAY or PLAYER and mean no command."""

import pytest

from bot.store import games, results
from tests.support.league import owner, result, roster, words

FREE = roster("FA")[0]


@pytest.mark.parametrize("is_deputy", [False, True])
def test_a_claim_under_a_note_is_one_yes_away(league, is_deputy):
    if is_deputy:
        league.do(f"DEPUTY {owner('POR')}")
    league.answer(league.write("POR", f"NOTE: I am away next week.\nPlease sign {FREE}.")[0], "yes", "POR")
    assert [row["player"] for row in league.show("claims")] == [FREE]


@pytest.mark.parametrize(
    "text", ["NOTE: my computer is broken", "AWAY until 20 October", "FORFEIT 3 SPO he never plays", "TELL SEA to play"]
)
def test_the_commissioners_words_from_an_owner_are_passed_on(league, text):
    (answer,) = league.write("POR", text)
    assert "passed your words on" in words(answer) and text in words(league.digest())


def test_highlights_earn_no_answer_and_stay_with_the_game(league):
    text = "PLAYER OF THE GAME: Roe\n\nSTANDINGS look better now\n\nAWAY GOALIE: Birch\n\nNOTE: Roe had a hat trick."
    (ruling,) = league.send(result(text=text))
    assert "Game 1 is in" in words(ruling)
    with league.app() as app:
        assert "NOTE: Roe had a hat trick." in results.source(app.db, games.by_number(app.db, "1").result).notes
