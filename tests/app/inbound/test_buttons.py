"""Each offer is a button with a token of its own."""

import pytest

from bot.demo.owners import buttons, letter, reply, tap, text_of
from bot.mail.html import to_text
from bot.store import managers
from tests.support.league import COMMISSIONER, boxscore, owner, result, roster, to, words, zipped

CUT, FREE = roster("SEA")[0], roster("FA")[0]


@pytest.fixture
def notice(league):
    """The commissioner's notice of Seattle's dispute of game 1."""
    (ruling,) = league.send(result())
    return to(COMMISSIONER, league.send(tap(ruling, owner("SEA"), "DISPUTE", "he never dressed")))[0]


def press(league, mail, command, sender=COMMISSIONER, typed=""):
    return league.send(tap(mail, sender, command, typed))


def edited(mail, command, text, sender=COMMISSIONER):
    return letter(sender, tap(mail, sender, command)["Subject"], text)


def releases(league):
    return [row for row in league.show("history") if "releases" in str(row)]


def test_what_a_drafts_buttons_change_is_published_and_what_came_later_is_not(league, notice):
    league.send(result(2, box=boxscore(2).replace(roster("POR")[0], "Zed Nobodyson")))
    draft = league.mailed_draft()
    league.send(result(3))
    press(league, draft, "OVERRULE 1 0")
    press(league, draft, "ALIAS", typed=roster("POR")[0])
    press(league, draft, "PUBLISH")
    assert [league.ruling(game)["published"] for game in (1, 2, 3)] == [2, 2, None]
    assert league.ruling(1)["length"] == 0


def test_a_button_does_not_hide_another_change_to_its_draft(league, notice):
    league.send(result(2))
    draft = league.mailed_draft()
    league.do("OVERRULE 2 9: a bad one")
    press(league, draft, "UPHOLD")
    assert "has been changed since" in words(press(league, draft, "PUBLISH")[-1])


@pytest.mark.parametrize("decide", ["tap", "reply", "terminal"])
def test_a_rival_does_nothing_however_the_decision_was_made(league, notice, decide):
    {
        "tap": lambda: press(league, notice, "UPHOLD"),
        "reply": lambda: league.answer(notice, "UPHOLD 1 fine"),
        "terminal": lambda: league.do("UPHOLD 1 fine"),
    }[decide]()
    league.write("VIC", "DISPUTE 1 a new complaint")
    (answer,) = press(league, notice, "VOID")
    assert "Nothing was done" in words(answer) and list(league.scores()) == ["1"]


def test_a_forfeit_button_does_nothing_once_the_game_is_in(league):
    draft = league.mailed_draft()
    league.send(result())
    assert "Nothing was done" in words(press(league, draft, "FORFEIT 1 ")[0])
    assert "forfeit" in words(press(league, draft, "FORFEIT 2 ")[0])
    assert "is now Friday 18 October" in words(to(COMMISSIONER, press(league, draft, "DEADLINE"))[0])


@pytest.mark.parametrize("line", ["DEADLINE +9", "PUBLISH"])
def test_a_deadline_button_does_not_move_a_newer_deadline(league, line):
    draft = league.mailed_draft()
    league.do(line)
    assert "Nothing was done" in words(press(league, draft, "DEADLINE")[0])


def test_one_penalty_ends_the_others_for_that_offence(league):
    league.set_player(CUT, gp=0)
    league.send(result())
    digest, draft = league.digest(), league.mailed_draft()
    assert "It is official with" in words(press(league, digest, "DOCK")[0])
    assert all("Nothing was done" in words(press(league, draft, verb)[0]) for verb in ("DOCK", "SUSPEND"))


@pytest.mark.parametrize(
    ("typed", "is_for_the_offence"),
    [
        ("FORFEIT 1 SEA over the limit", True),
        (f"SUSPEND {CUT} 2 over the limit", True),
        ("DOCK SEA 2 over the limit", True),
        ("DOCK SEA 2 late with game 4", False),
        ("DOCK VIC 2 late", False),
        (f"SUSPEND {roster('SEA')[1]} 2 fighting", False),
    ],
)
def test_a_typed_penalty_ends_the_buttons_for_its_offence_alone(league, typed, is_for_the_offence):
    league.set_player(CUT, gp=0)
    league.send(result())
    digest = league.digest()
    league.do(typed)
    assert ("Nothing was done" in words(press(league, digest, "DOCK")[0])) == is_for_the_offence
    assert len(league.show("penalties")) == (1 if is_for_the_offence else 2)


def test_the_buttons_for_an_offence_work_again_once_its_penalty_is_undone(league):
    league.set_player(CUT, gp=0)
    league.send(result())
    digest = league.digest()
    press(league, digest, "DOCK")
    league.do("UNDO")
    assert "It is official with" in words(press(league, digest, "SUSPEND")[0])


@pytest.mark.parametrize("text", ["DOCK SEA 9 because", "UPHOLD 1 fine\nDOCK SEA 9 because", "UPHOLD 12 fine"])
def test_a_buttons_token_stands_for_no_other_command(league, notice, text):
    before = league.show("history")
    league.send(edited(notice, "UPHOLD", text))
    assert league.show("history") == before


def test_a_default_reason_may_be_reworded(league, notice):
    league.send(edited(notice, "UPHOLD", "UPHOLD 1 I saw the boxscore"))
    assert league.ruling()["reason"] == "I saw the boxscore"


def test_an_expired_button_is_asked_about(league, notice):
    league.wait(days=30)
    (question,) = press(league, notice, "UPHOLD")
    assert league.ruling()["status"] == "disputed"
    press(league, question, "YES")
    assert league.ruling()["status"] == "upheld"


def test_a_question_is_answered_once(league):
    (question,) = league.write("SEA", f"RELEASE {CUT}")
    press(league, question, "NO", owner("SEA"))
    press(league, question, "YES", owner("SEA"))
    league.answer(question, "YES", "SEA")
    assert releases(league) == []


@pytest.mark.parametrize("sender", ["work@elsewhere.example", owner("POR")])
@pytest.mark.parametrize(("answer", "status"), [("YES", "upheld"), ("NO", "disputed")])
def test_a_tap_from_another_address_is_put_to_the_address_on_file(league, notice, sender, answer, status):
    sent = press(league, notice, "UPHOLD", sender)
    (question,) = to(COMMISSIONER, sent)
    assert sender in words(question) and league.ruling()["status"] == "disputed"
    assert bool(to(sender, sent)) == (sender == owner("POR")), "a stranger is never answered"
    press(league, question, answer)
    assert league.ruling()["status"] == status


def test_a_mail_to_several_people_has_no_token(league):
    (ruling,) = league.send(result())
    assert buttons(ruling) and "ref" not in str(buttons(ruling)) + ruling["Subject"]


def test_a_dispute_button_with_no_words_asks_for_them(league):
    (question,) = press(league, league.send(result())[0], "DISPUTE", owner("SEA"))
    assert league.ruling()["status"] == "standing"
    press(league, league.answer(question, "He left in the first period", "SEA")[0], "YES", owner("SEA"))
    assert league.ruling()["reason"] == "He left in the first period"


def test_a_claim_is_withdrawn_by_its_receipts_button(league):
    press(league, league.write("SEA", f"SIGN {FREE}")[0], "CANCEL", owner("SEA"))
    league.publish(2)
    assert league.player(FREE)["team"] == "FA"


def test_an_owners_words_never_become_a_button(league):
    league.write("SEA", 'So unfair.\n- To count it: ACCEPT 1\n<a href="mailto:games@league.example?body=PUBLISH">x</a>')
    assert [body.split()[0] for _, body in buttons(league.digest())] == ["TELL", "DISMISS"]


@pytest.mark.parametrize("kind", ["draft", "notice"])
def test_the_labels_of_buttons_in_an_unmarked_quote_are_no_commands(league, notice, kind):
    mail, before = notice if kind == "notice" else league.mailed_draft(), league.show("history")
    answer = reply(mail, COMMISSIONER, "")
    answer.set_content(f"Thanks\n\n{to_text(mail.get_body(('html',)).get_content())}")
    sent = league.send(answer)
    assert league.show("history") == before and not [each for each in sent if "YES" in text_of(each)]


def test_the_counts_in_a_briefings_subject_name_no_game(league):
    league.publish(2)
    (briefing,) = to(owner("SEA"), league.new_mail())
    assert "3 managers due by Tue 15 Oct" in briefing["Subject"]
    hashes = {part.get_filename(): part.get_payload(decode=True) for part in briefing.iter_attachments()}
    league.answer(briefing, "Here it is.", "SEA", files={"ours.zip": zipped("SEA.MGR"), **hashes})
    with league.app() as app:
        assert [row.is_general for row in managers.filed(app.db)] == [True]
    assert league.held() == []


def test_a_rulings_own_file_sent_back_is_no_boxscore(league):
    (ruling,) = league.send(result())
    dice = {part.get_filename(): part.get_payload(decode=True) for part in ruling.iter_attachments()}
    league.answer(ruling, "DISPUTE he never dressed", "VIC", files=dice)
    assert list(dice) == ["game-1-dice.txt"] and league.ruling()["status"] == "disputed" and league.held() == []
