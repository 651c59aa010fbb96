from pathlib import Path

import pytest

from bot.demo.owners import letter, text_of
from tests.support.league import boxscore, words
from tests.support.scenes import named


def cases():
    scene = None
    for line in Path(__file__).with_name("ordinary_words.txt").read_text("utf-8").splitlines():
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
