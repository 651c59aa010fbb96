"""The commissioner's one list, in the digest, the draft and STATUS."""

import pytest

from bot.demo.owners import tap
from tests.support.league import COMMISSIONER, boxscore, fixtures, owner, result, roster, to, words

RESIGNS = "I have to give up the team, my wife is not well."


@pytest.fixture
def resigned(league):
    league.send(result(box=boxscore().replace(roster("SEA")[0], "Zed Nobodyson")))
    league.write("POR", RESIGNS)
    return league


def test_peoples_words_come_first_wherever_the_list_is_shown(resigned):
    for mail in (resigned.digest(), resigned.mailed_draft(), resigned.write(COMMISSIONER, "STATUS")[0]):
        assert words(mail).index(RESIGNS) < words(mail).index("Nobodyson")


@pytest.mark.parametrize(("command", "typed"), [("DISMISS", ""), ("TELL", "Sorry to hear it.")])
def test_words_stay_until_they_are_answered_or_dismissed(resigned, command, typed):
    resigned.digest()
    resigned.pretend_to_deliver()
    resigned.do("TELL SEA: this is not for Portland")
    assert RESIGNS in words(digest := resigned.digest())
    sent = resigned.send(tap(digest, COMMISSIONER, command, typed))
    assert bool(to(owner("POR"), sent)) == bool(typed) and RESIGNS not in words(resigned.digest())


def test_words_that_he_has_not_seen_are_not_answered(resigned):
    resigned.do("TELL POR: your manager is late")
    assert RESIGNS in words(resigned.digest())


def test_repeated_notices_are_one_entry(league):
    league.set_player(roster("SEA")[0], gp=0)
    league.send(*map(result, fixtures(1, "SEA")))
    digest = league.digest()
    assert "1 thing " in digest["Subject"] and "And 4 more like these" in words(digest)
