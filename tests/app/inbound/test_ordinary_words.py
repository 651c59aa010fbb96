from pathlib import Path

import pytest

from bot.demo.owners import letter, text_of
from tests.support.league import boxscore, words
from tests.support.scenes import named


def cases():
    scene = None
    files = (Path(__file__).with_name(name) for name in ("ordinary_words.txt", "near_misses.txt"))
    for line in (line for file in files for line in file.read_text("utf-8").splitlines()):
        if line.startswith("["):
            scene = line.strip("[]")
        elif "|" in line and not line.startswith("#"):
            expected, _, text = line.partition("|")
            yield scene, expected.strip(), text.strip().replace("\\n", "\n")


@pytest.mark.parametrize(("scene", "expected", "text"), list(cases()))
def test_only_what_was_meant_is_done(scenes, app, scene, expected, text):
    first, *replies = text.split(" >> ")
    outcome = scenes.play(app, scenes.mail(scene, first), *replies)
    assert sorted(outcome.summary.split()) == sorted(expected.split()), [words(mail)[:300] for mail in outcome.answers]


def test_the_commissioner_gets_the_whole_mail_but_for_a_lock_code(scenes, app):
    text = (
        "My password is duck99, and I am away next week, so can Al play my games? Please sign <FREE>. No, scratch that."
    )
    (notice,) = scenes.play(app, scenes.mail("fresh", text)).notices
    assert "duck99" not in notice
    assert named("can Al play my games? Please sign <FREE>. No, scratch that.") in notice


def test_the_commissioner_is_shown_what_was_not_acted_on(scenes, app):
    answer = scenes.play(app, scenes.mail("draft", "Hi,\nUPHOLD 2 fair\n\nRemind Bob about the dues.\nThanks")).answers[
        -1
    ]
    assert "I did not act on this: > Remind Bob about the dues." in words(answer)


def test_a_note_keeps_its_lines_through_a_yes(scenes, app):
    note = "NOTE Two things:\n- dues are late\n  (you know who)\n\nSign the sheet"
    assert scenes.play(app, scenes.mail("commissioner", note), "yes").done == [note]


@pytest.mark.parametrize(("scene", "text", "expected"), [("receipt", "cancel", "CANCEL"), ("ruling", "Thanks", "")])
def test_a_reply_is_understood_though_its_provider_replaced_the_message_id(scenes, app, scene, text, expected):
    sender, original = scenes.mails[scene]
    mail = letter(sender, f"Re: {original['Subject']}", f"{text}\n\n{text_of(original)}")
    assert scenes.play(app, mail).summary == expected


def test_no_word_acts_inside_a_pasted_boxscore(scenes, app):
    first, rest = boxscore(5).split("\n", 1)
    text = f"{first}\nSIGN <FREE>\nManager: Bob\n{rest}\n\nSIGN <OTHER>"
    assert scenes.play(app, scenes.mail("fresh", text)).done == [named("SIGN <OTHER>")]


def test_a_forward_is_passed_on_with_what_it_forwards(scenes, app):
    mail = scenes.mail("fresh", "See below.\n\n---------- Forwarded message ---------\nSIGN <FREE>")
    outcome = scenes.play(app, mail)
    assert outcome.summary == "told"
    assert named("SIGN <FREE>") in outcome.notices[0]


def test_an_unsure_question_is_passed_on_with_the_likely_look_up(scenes, app):
    outcome = scenes.play(app, scenes.mail("fresh", "Why was <STAR> rated so low?"))
    assert outcome.done == [] and outcome.notices
    assert "not sure" in words(outcome.answers[0]) and named("PLAYER <STAR>") in words(outcome.answers[0])


def test_an_answered_question_is_not_also_called_not_acted_on(scenes, app):
    outcome = scenes.play(app, scenes.mail("ruling", "Which game does Norette miss?"))
    assert outcome.summary == "PLAYER" and "did not act" not in words(outcome.answers[0])


def test_one_reply_holds_each_look_up_once_and_not_too_many(scenes, app):
    assert scenes.play(app, scenes.mail("fresh", "STANDINGS\n" * 200)).summary == "STANDINGS"
    outcome = scenes.play(app, scenes.mail("fresh", "\n".join(f"GAME {number}" for number in range(1, 41))))
    assert len(outcome.done) == 30 and "left out 10 more" in words(outcome.answers[0])


def test_a_very_long_line_for_the_card_game_gets_a_short_answer(scenes, app):
    (answer,) = scenes.play(app, scenes.mail("fresh", "HOF " + ", " * 22_000 + "x")).answers
    assert len(words(answer)) < 5000


def test_a_traded_pick_is_not_called_mine_to_the_other_team(scenes, app):
    mail = scenes.mail("fresh", "TRADE <STAR>, my 2nd round pick FOR <RIVAL>")
    assert "Otto Norette and its 2nd round pick" in words(scenes.play(app, mail, "yes").answers[0])


@pytest.mark.parametrize(
    ("subject", "expected"),
    [("DO NOT process yet", "?SIGN"), ("If Norette is out for long", "?SIGN"), ("My claim for this week", "SIGN")],
)
def test_a_subject_can_hold_a_command_back(scenes, app, subject, expected):
    assert scenes.play(app, letter(scenes.mails["fresh"][0], subject, named("SIGN <FREE>"))).summary == expected


def test_an_offer_that_is_asked_again_names_its_players(scenes, app):
    assert "Victoria trades" in words(scenes.play(app, scenes.mail("offer", "No brainer, yes!")).answers[0])
