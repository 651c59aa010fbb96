from datetime import date

import pytest

from bot.app.newsletter import publishing
from bot.app.services import deadlines
from bot.errors import Refusal
from tests.support.league import TEAMS, owner, recipients, text_of, to, words


def deadline(league):
    with league.app() as app:
        return deadlines.next_deadline(app).date()


def drafts_due(league):
    league.new_mail()
    with league.working() as app:
        publishing.mail_draft_if_due(app)
    return len(league.new_mail())


def test_a_note_is_in_all_three_forms_of_one_issue(league):
    sent = league.answer(league.mailed_draft(), "NOTE Welcome, <Pat> *Roe*.\n\nHelp is at hand.\nPUBLISH")
    out = next(mail for mail in sent if "is out" in mail["Subject"])
    text, markdown, html = (part.get_payload(decode=True).decode() for part in out.iter_attachments())
    assert "Welcome, <Pat> *Roe*." in text and "Help is at hand." in text
    assert r"Welcome, \<Pat\> \*Roe\*." in markdown
    assert "Welcome, &lt;Pat&gt; *Roe*." in html
    assert "Welcome" not in league.draft()


def test_a_note_keeps_its_lines_at_the_terminal_and_can_be_taken_out(league):
    league.do("NOTE First.\n\nDraft day is Sunday.\nDOCK SEA 1 late")
    assert "First. Draft day is Sunday." in league.draft()
    league.do("NOTE NONE")
    assert "First." not in league.draft()
    assert len(league.show("penalties")) == 1


@pytest.mark.parametrize(
    "line, told",
    [
        ("TELL SEA Portland is right.", ["SEA"]),
        ("TELL Seattle Rainiers: Portland is right.", ["SEA"]),
        ("TELL SEA, Portland is right.", ["SEA"]),
        (f"TELL {owner('SEA')} Portland is right.", ["SEA"]),
        ("TELL SEA and VIC Portland is right.", ["SEA", "VIC"]),
        ("TELL SEA, VIC: Portland is right.", ["SEA", "VIC"]),
        ("TELL ALL Portland is right.", list(TEAMS)),
        ("TELL all owners: Portland is right.", list(TEAMS)),
    ],
)
def test_tell_reaches_those_named_and_carries_no_token(league, line, told):
    league.do(f"{line} [ref {'a' * 24}]")
    sent = league.new_mail()
    assert set().union(*map(recipients, sent)) == {address for team in told for address in TEAMS[team].emails}
    assert all("> Portland is right.\n" in text_of(mail) and "[ref" not in mail.as_string() for mail in sent)


def test_a_passed_on_mail_offers_tell(league):
    league.write("POR", "May I play game 3 myself, since Spokane's owner is ill?")
    assert "TELL POR: your words" in words(league.digest())


def test_a_moved_deadline_is_told_and_moves_the_draft(league):
    league.do("DEADLINE +3")
    assert "Friday 18 October" in words(to(owner("VIC"), league.new_mail())[0])
    league.wait(days=16)
    assert drafts_due(league) == 0
    league.wait(days=2)
    assert drafts_due(league) == 1
    league.do("DEADLINE 25 Oct")
    league.wait(days=7)
    assert drafts_due(league) == 1


@pytest.mark.parametrize("moved", ["2030-10-12", "2030-10-19"])
def test_a_moved_deadline_leaves_the_next_where_it_was(league, moved):
    league.configure(first_deadline=date(2030, 10, 15))
    assert "next stays Tuesday 29 October" in league.do(f"DEADLINE {moved}")
    league.publish(2)
    assert deadline(league) == date(2030, 10, 29)


def test_a_deadline_cannot_be_in_the_past(league):
    with pytest.raises(Refusal, match="has passed"):
        league.do("DEADLINE 30 September")


@pytest.mark.parametrize("first, due", [((10, 18), (11, 1)), ((10, 26), (11, 9)), ((10, 13), (10, 27))])
def test_moving_first_deadline_moves_the_coming_one_the_same_way(league, first, due):
    league.configure(first_deadline=date(2030, 10, 15))
    league.wait(days=14)
    league.publish(2)
    league.configure(first_deadline=date(2030, *first))
    assert deadline(league) == date(2030, *due)


@pytest.mark.parametrize("text", ["DEADLINE +3\nPUBLISH", "PUBLISH\nDEADLINE +3"])
def test_a_deadline_beside_publish_is_the_new_biweeks(league, text):
    league.wait(days=14)
    sent = league.answer(league.mailed_draft(), text)
    assert deadline(league) == date(2030, 11, 1)
    assert "Friday 1 November" in words(to(owner("VIC"), sent)[-1])


def test_the_blank_of_a_ready_answer_is_not_sent(league):
    with pytest.raises(Refusal, match="goes like this"):
        league.do("TELL VIC your words")


def test_at_the_terminal_a_message_runs_past_its_paragraph(league):
    league.do("TELL SEA First.\n\nSecond.\nThanks,\nWalt")
    assert "Second." in words(sent := league.new_mail()[0]) and "Walt" in words(sent)
