import re

import pytest

from bot.app.reports.verify_ruling import verify
from bot.demo.owners import text_of
from bot.errors import Refusal
from tests.support.league import result


@pytest.fixture
def ruling(league):
    return text_of(league.send(result())[0])


def test_a_ruling_as_it_was_sent_has_its_verdict_line_checked(ruling):
    assert "verdict line not checked" not in verify(ruling, None)


def test_a_verdict_line_reworded_to_a_false_length_is_a_mismatch(ruling):
    with pytest.raises(Refusal, match="says 19 games"):
        verify(re.sub(r"Injury: .*", "Injury - he is out for 19 games.", ruling), None)


def test_a_verdict_line_that_cannot_be_read_is_said_to_be_unchecked(ruling):
    assert "verdict line not checked" in verify(re.sub(r"Injury: .*", "He misses a fortnight.", ruling), None)


@pytest.fixture
def unhurt(league):
    """The ruling, and the player whom the dice spared."""
    league.load("chart", "roll,0-81\n1-100,0\n")
    rulings = {game: text_of(league.send(result(game))[0]) for game in (1, 2, 3)}
    game = next(game for game in rulings if league.ruling(game)["length"] == 0)  # a goalie is always hurt
    return rulings[game], league.ruling(game)["player"]


def test_a_roll_of_no_games_just_says_that_nobody_is_hurt(unhurt):
    ruling, player = unhurt
    assert ruling.splitlines()[2] == "Injury: nobody is hurt."
    assert player in verify(ruling, None) and "verdict line not checked" not in verify(ruling, None)
    with pytest.raises(Refusal, match="says Al Ash, 0 games"):
        verify(ruling.replace(f"rolled for {player}", "rolled for Al Ash"), None)


def test_the_released_wording_of_no_games_is_still_checked(unhurt):
    ruling, player = unhurt
    named = re.search(r"rolled for (.*?\])\.", ruling)[1]
    released = ruling.replace("nobody is hurt", f"{named}, 0 games: he is unhurt")
    assert "verdict line not checked" not in verify(released, None)
    with pytest.raises(Refusal, match=f"says {player}, 2 games"):
        verify(released.replace("0 games: he", "2 games: he"), None)


def test_saying_that_nobody_is_hurt_when_somebody_is_is_a_mismatch(ruling):
    with pytest.raises(Refusal, match=", 0 games, but the dice give"):
        verify(re.sub(r"Injury: .*", "Injury: nobody is hurt.", ruling), None)
