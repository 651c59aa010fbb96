"""Commands that wait for a yes."""

import pytest

from bot.app.newsletter import checklist
from bot.app.services import proposals
from bot.demo.owners import COMMISSIONER, tap
from tests.support.league import owner, roster, to, words

FREE = roster("FA")[0]
WORDS = f"My wings are a shambles.\n\nSIGN {FREE}"


def after(league, chore, **duration):
    league.new_mail()
    league.wait(**duration)
    with league.app() as app, app.transaction():
        chore(app)
    return league.new_mail()


def test_a_confirmed_claim_is_dated_from_its_first_mail_and_wins_a_tie(league):
    league.load("teams", "team,city,nickname,email,previous_pct\nPOR,Portland,Lumberjacks,por@owners.example,0.650\n")
    (question,) = league.write("SEA", WORDS)
    league.wait(days=1)
    league.write("POR", f"SIGN {FREE}")
    league.wait(days=1)
    league.answer(question, "Yes", "SEA")
    dates = {claim["team"]: claim["made_at"] for claim in league.show("claims")}
    league.publish(2)
    assert dates["SEA"] < dates["POR"] and league.player(FREE)["team"] == "SEA"


@pytest.mark.parametrize("text", [WORDS, f"SIGN {FREE[:-1]}x"])
def test_the_draft_shows_a_proposed_claim_with_the_owners_words_and_a_button(league, text):
    league.write("SEA", text)
    draft = league.mailed_draft()
    assert text.splitlines()[0] in words(draft)
    league.send(tap(draft, COMMISSIONER, "FOR SEA SIGN"))
    assert [(claim["team"], claim["player"]) for claim in league.show("claims")] == [("SEA", FREE)]
    assert "has not confirmed" not in words(league.mailed_draft())


def test_a_declined_claim_is_not_put_before_the_commissioner(league):
    league.answer(league.write("SEA", WORDS)[0], "No", "SEA")
    assert "has not confirmed" not in words(league.mailed_draft())


def test_only_its_owners_reminder_has_a_proposed_claim(league):
    league.write("SEA", WORDS)
    reminders = after(league, checklist.remind_if_due, days=13)
    assert [mail["To"] for mail in reminders if FREE in words(mail)] == [owner("SEA")]
    league.send(tap(to(owner("SEA"), reminders)[0], owner("SEA"), "SIGN"))
    assert league.show("claims")[0]["player"] == FREE and not league.outcomes()["waiting"]


def test_the_sender_is_told_once_that_a_proposal_has_lapsed(league):
    league.write("SEA", WORDS)
    assert after(league, proposals.close_lapsed, days=1) == []
    (news,) = after(league, proposals.close_lapsed, days=30)
    assert news["To"] == owner("SEA") and f"SIGN {FREE}" in words(news)
    assert after(league, proposals.close_lapsed, days=1) == []


def test_a_command_that_was_asked_about_twice_and_confirmed_once_does_not_lapse(league):
    name = roster("SEA")[0]
    league.write("SEA", f"release {name.split()[-1]}")
    league.answer(league.write("SEA", f"RELEASE {name}")[0], "yes", "SEA")
    assert after(league, proposals.close_lapsed, days=30) == []
