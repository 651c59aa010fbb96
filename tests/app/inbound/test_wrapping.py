"""Properties: no wrapping or quoting makes anything act, or changes what a sentence does."""

import textwrap

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.app.commands.verbs import VERBS
from bot.demo.owners import BOT, COMMISSIONER, letter, opened, text_of
from bot.store import outbox
from tests.app.inbound.test_ordinary_words import cases
from tests.support.league import owner
from tests.support.scenes import named

SEEDED = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
WIDTHS = st.integers(20, 100)
HEADING = f"Dne 13. 10. 2030 v 21:14 NSHL bot <{BOT}> napsal(a):\n"


def wrapped(text, width, mark=""):
    return "\n".join(textwrap.fill(f"{mark}{line}", width) for line in text.splitlines())


QUOTES = {
    "marked, then wrapped": lambda text, width: HEADING + wrapped(text, width, "> "),
    "wrapped, then marked": lambda text, width: textwrap.indent(wrapped(text, width), "> ", lambda line: True),
    "wrapped with its heading": lambda text, width: wrapped(HEADING, width) + "\n" + wrapped(text, width, "> "),
    "under a heading": lambda text, width: HEADING + wrapped(text, width),
    "bare": wrapped,
}


@pytest.fixture(scope="module")
def sent(scenes, app):
    """The mails of the scenes, and the answer to every verb and to every ordinary mail, each with how to earn it."""
    earned = [("commissioner", name) for name in VERBS] + [("fresh", name) for name in VERBS]
    earned += [(scene, text.split(" >> ")[0]) for scene, expected, text in cases() if expected]
    return [opened(mail.raw) for mail in outbox.every_mail(app.db)], earned


def quoting(original, body, has_thread):
    sender = str(original["To"]).split(",")[0].strip()
    mail = letter(
        sender if sender == COMMISSIONER or "owners" in sender else owner("SEA"), f"Re: {original['Subject']}", body
    )
    if has_thread:
        mail["In-Reply-To"] = str(original["Message-ID"])
    return mail


@settings(SEEDED, max_examples=70)
@given(st.data(), WIDTHS, st.sampled_from(sorted(QUOTES)), st.booleans())
def test_no_mail_of_the_bots_acts_however_it_is_wrapped_and_quoted(scenes, app, sent, data, width, style, has_thread):
    stored, earned = sent
    with app.transaction(keep=False):
        if data.draw(st.booleans()):
            originals = [data.draw(st.sampled_from(stored))]
        else:
            originals = scenes.send(app, scenes.mail(*data.draw(st.sampled_from(earned)))).answers
        for original in originals:
            body = f"Hm.\n\n{QUOTES[style](text_of(original), width)}"
            assert scenes.send(app, quoting(original, body, has_thread or style == "bare")).done == []


SENTENCES = [
    (scene, named(text))
    for scene, expected, text in cases()
    if expected and len(named(text)) > 20 and "\n" not in text and " >> " not in text
] + [
    (scene, named(text))
    for scene, text in (
        ("draft", "I still have to check two of the injuries with Boston, so please do not publish it."),
        ("draft", "Bob says that it is all fine, but until he has sent his game I will not PUBLISH the draft."),
        ("draft", "I have been through all of the injuries and the standings twice. Publish it."),
        ("draft", "There was some talk of it, but I see no reason at all to void 1 for such a thing."),
        ("draft", "TRADE <STAR>, <SECOND>, Cal Marfors FOR <RIVAL>, Ivan Sandinen, Wade Wynquet"),
        ("draft", "OVERRULE 2 1: I looked at the export and he had been thrown out, so I will not void 2 for it"),
        ("draft", "FOR Portland Lumberjacks SIGN <FREE> OR <OTHER>"),
        ("fresh", "My brother keeps telling me that I would be a complete fool not to sign <FREE>."),
        ("fresh", "After a long look at the list I would like to sign <FREE> and <OTHER>, please."),
        ("release", "I have thought about it for a day or two now and my answer is not going to be yes."),
        ("ruling", "That was a rough night for my whole team but I am not the kind of man to dispute it."),
    )
]


UNPUNCTUATED = [
    ("fresh", "no chance on earth that guys like bob and me sign <free>"),
    ("fresh", "the smart money has it the orcas quietly sign <free>"),
    ("fresh", "this was my worst game ever and a total lock out"),
    ("draft", "bob wants me to give in and simply void 1 for him"),
    ("draft", "it is way too early in the week to actually publish"),
    ("ruling", "i have never been the type for a big dispute"),
]


@pytest.mark.parametrize(("scene", "text"), UNPUNCTUATED)
def test_talk_in_lower_case_acts_at_no_width_from_30(scenes, app, scene, text):
    for broken in {wrapped(named(text), width) for width in range(30, 79)}:
        assert scenes.play(app, scenes.mail(scene, broken)).done == [], broken


@settings(SEEDED, max_examples=70)
@given(st.sampled_from(SENTENCES), WIDTHS)
def test_wrapping_a_sentence_never_changes_what_it_does_to_the_league(scenes, app, case, width):
    scene, text = case
    width = min(width, len(text) - 1)
    whole, broken = (scenes.play(app, scenes.mail(scene, each)) for each in (text, wrapped(text, width)))
    changes = [[line.lower() for line in each.done if VERBS[line.split()[0]].changes] for each in (whole, broken)]
    assert changes[1] == changes[0] or (width < 55 and not changes[1])
