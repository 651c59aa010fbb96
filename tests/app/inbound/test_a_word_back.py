"""Mail whose writer would otherwise think that all was well."""

import pytest

from bot.demo.owners import letter, zipped
from tests.support.league import LIST, boxscore, owner, recipients, result, roster, words

FREE = roster("FA")[0]


@pytest.mark.parametrize("text", ["Ugly game. Files attached.", "Here is the boxscore.", "I'm attaching my manager"])
def test_files_said_to_be_attached_are_asked_for(league, text):
    assert "none came with it" in words(league.write("SEA", text, to=LIST)[0])


@pytest.mark.parametrize(
    "text", ["I'm too attached to that goalie.", "I will send the files attached tomorrow.", "No strings attached!"]
)
def test_banter_about_attachment_gets_nothing(league, text):
    assert league.write("SEA", text, "Orcas at Rainiers", to=LIST) == []


def test_a_claim_on_the_list_is_one_yes_away(league):
    (question,) = league.write("SEA", f"Seattle signs {FREE}.", to=LIST)
    assert (recipients(question), league.show("claims")) == ({owner("SEA")}, [])
    league.answer(question, "Sure", "SEA")
    assert league.show("claims")[0]["player"] == FREE


def test_an_export_that_comes_first_is_answered_and_joins_its_boxscore(league):
    (answer,) = league.write("SEA", "Boxscore to follow.", "Tonight", files={"a.zip": zipped("G")})
    assert "I have kept it" in words(answer)
    (ruling,) = league.send(result(files={"box.txt": boxscore()}))
    assert "missing" not in words(ruling)
    assert (league.held(), league.show("managers")) == ([], [])


@pytest.mark.parametrize(
    "mail",
    [{"subject": "Pre-season game"}, {"text": "This was just an exhibition."}, {"text": "Don't count this one!"}],
)
def test_an_exhibition_is_held_until_the_commissioner_accepts_it(league, mail):
    assert "exhibition" in words(league.send(result(**mail))[0])
    assert league.scores() == {}
    league.do(f"ACCEPT {league.held()[0]['id']}")
    assert league.scores() == {"1": (1, 4)}


@pytest.mark.parametrize(
    "mail",
    [
        {"subject": "Not an exhibition"},
        {"text": "We played it like an exhibition."},
        {"text": "His late goal doesn't count."},
    ],
)
def test_talk_of_an_exhibition_holds_nothing(league, mail):
    league.send(result(**mail))
    assert league.scores() == {"1": (1, 4)}


def test_each_cap_is_told_once_and_silences_no_other_kind_of_mail(league):
    chatter = league.send(*(letter(owner("SEA"), "Hm", f"What about {number}?") for number in range(14)))
    assert ["no more of those" in words(mail) for mail in chatter] == [False] * 10 + [True]
    looks = league.send(*(letter(owner("SEA"), "STATUS") for _ in range(44)))
    assert ["no more of those" in words(mail) for mail in looks] == [False] * 40 + [True]
    for line in ("SIGN Nobody Atall", f"RELEASE {roster('SEA')[0]}", f"SIGN {FREE}"):
        assert len(league.write("SEA", line)) == 1
