"""Reading commands and plain English."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.app.commands.verbs import VERBS
from bot.errors import OverLimit, Unreadable
from bot.formats import archive, english, proof, statements
from bot.formats.commands import without_commands
from bot.formats.names import Directory
from bot.league.model import Player, Team
from bot.text import decode

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=300)
NAMES = {"Gus Ashby": "FA", "Bo May": "FA", "J.T. St. Onge": "FA", "Lou Birch": "SEA", "Ed Corvin": "TOR"}
DIRECTORY = Directory(
    [Team("SEA", "Seattle", "Rainiers"), Team("TOR", "Toronto", "Owls")],
    [Player(number, name, team, ("C",), 50) for number, (name, team) in enumerate(NAMES.items(), 1)],
)


def typed(text):
    return statements.commands_in(statements.read(text, VERBS, DIRECTORY))


def read(text):
    return [(command.verb, command.words) for command in typed(text) if not command.mistyped]


@pytest.mark.parametrize(
    "line", ["SIGN Gus Ashby", "sign: Gus Ashby.", "  Sign - Gus Ashby, please", "*SIGN* Gus Ashby"]
)
def test_a_command_is_read_in_any_case_and_with_any_punctuation(line):
    assert read(f"Hi,\n\n{line}\n\nThanks") == [("SIGN", "Gus Ashby")]


@pytest.mark.parametrize(
    "line",
    [
        "Help me, your goalie is awful.",
        "For what it's worth, we deserved it.",
        "Result attached.",
        "Draft picks are overrated",
        "Publish it when you can",
        "Sign-up closes Friday",
        "Keep up the good work, all of you",
        "help@league.example",
    ],
)
def test_a_sentence_that_starts_like_a_command_is_none(line):
    assert typed(f"Hi\n{line}") == []


def test_a_reason_goes_on_where_the_mail_program_wrapped_it():
    text = "OVERRULE 3 2: I looked at the export file and he had been thrown out\nfor fighting.\nPUBLISH"
    assert read(text) == [("OVERRULE", text[9:-9].replace("\n", " ")), ("PUBLISH", "")]
    assert read("DISPUTE\n\nHe was ejected.\nBob") == [("DISPUTE", "He was ejected")]


@pytest.mark.parametrize(
    ("line", "verb"), [("PUBLSIH", "PUBLISH"), ("stauts", "STATUS"), ("Relase Lou Birch", "RELEASE")]
)
def test_a_slip_is_known_as_one(line, verb):
    assert [(command.verb, command.mistyped) for command in typed(line)] == [(verb, True)]


def wishes(text):
    return [(wish.action, wish.name, wish.plain) for wish in english.wishes(text, DIRECTORY, "SEA")]


@pytest.mark.parametrize(
    "text",
    [
        "I'd like to pick up NAME, please.",
        "Seattle claims free agent NAME.",
        "The Rainiers would like to sign defenseman NAME",
        "Can I sign NAME?",
        "Hi Commish,\nPlease add NAME to my roster. Thanks!",
        "We're signing NAME.",
        "I want to put in a claim for\nNAME.",
        "I'll take NAME.",
        "I'd like to pick NAME up.",
    ],
)
@pytest.mark.parametrize("name", ["Gus Ashby", "Bo May", "J.T. St. Onge"])
def test_a_plain_request_is_a_claim(text, name):
    assert wishes(text.replace("NAME", name)) == [("sign", name, True)]


@pytest.mark.parametrize(
    "text",
    [
        "I do not want to sign Gus Ashby.",
        "I don’t want to sign Gus Ashby",
        "Should I sign Gus Ashby?",
        "If Birch is hurt I will sign Gus Ashby.",
        "I hear that Toronto wants to sign Gus Ashby.",
        "Toronto is going to beat us and sign Gus Ashby.",
        "I was going to sign Gus Ashby.",
        "I'd like to sign Gus Ashby or Bo May.",
        "I want to sign someone like Gus Ashby.",
        "I'd be crazy to sign Gus Ashby.",
        "I refuse to sign Gus Ashby.",
        "You should sign Gus Ashby.",
        "I think you could sign Gus Ashby",
    ],
)
def test_anything_less_is_doubtful(text):
    assert wishes(text) and not any(plain for *_, plain in wishes(text))


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Please cancel my claim for Gus Ashby.", {("cancel", "Gus Ashby")}),
        (
            "I'd like to sign Gus Ashby and St. Onge, and release Birch.",
            {("sign", "Gus Ashby"), ("sign", "St. Onge"), ("release", "Birch")},
        ),
        ("I'd like to sign Guss Ashbee, please.", {("sign", "Guss Ashbee")}),
        ("I'd like to sign Ed Corvin.", {("sign", "Ed Corvin")}),
        ("Please sign Gus Ashby for Seattle, Bob", {("sign", "Gus Ashby")}),
        ("I'd like to sign a goalie.", set()),
    ],
)
def test_no_part_of_a_plain_request_is_passed_over(text, asked):
    assert set(wishes(text)) == {(action, name, True) for action, name in asked}


def test_a_command_in_any_case_ends_a_long_reason():
    long = "overrule 3 2: I looked at the export file and he had been thrown out"
    assert [verb for verb, _ in read(f"{long}\nfor vic sign Gus Ashby\npublish")] == ["OVERRULE", "SIGN", "PUBLISH"]


def test_one_sentence_can_release_and_claim():
    assert set(wishes("I'd like to drop Lou Birch and sign Gus Ashby and Bo May.")) == {
        ("release", "Lou Birch", True),
        ("sign", "Gus Ashby", True),
        ("sign", "Bo May", True),
    }


@pytest.mark.parametrize("text", ["Lou Birch added two goals.", "A high stick cut Lou Birch.", "I'll take Ed Corvin."])
def test_highlights_and_banter_ask_for_nothing(text):
    assert not any(plain for *_, plain in wishes(text))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("My lock code is tide99.", "tide99"),
        ("lockcode: Orca", "Orca"),
        ('It is locked with "a.b", as usual', "a.b"),
        ("The lock code for this week is 4471 as before", "4471"),
        ("The lock code is the same as before.", None),
        ("My lock code is unchanged.", None),
        ("What is my lock code?", None),
    ],
)
def test_a_lock_code_is_taken_from_a_sentence_that_gives_one(text, code):
    assert english.lock_code(text) == code


PIECES = st.sampled_from([*VERBS, *NAMES, " ", "\n", ":", "sign ", "lock code is ", "=", ";", "BEGINNSHLDICE1;"])


@SEEDED
@given(st.lists(PIECES | st.text(max_size=8), max_size=30).map("".join))
def test_no_text_makes_the_command_readers_raise_anything_but_their_own_errors(text):
    assert all(wish.action.upper() in VERBS for wish in english.wishes(text, DIRECTORY, "SEA"))
    assert (english.lock_code(text) or "") in text
    with pytest.raises((OverLimit, Unreadable)):
        assert all(command.verb in VERBS for command in typed(text))
        proof.read(text + "ENDNSHLDICE;")


@SEEDED
@given(st.integers(0, 220), st.binary(min_size=1, max_size=4))
def test_no_damage_makes_looking_into_a_zip_raise(at, noise):
    packed = archive.pack({"a.txt": b"text " * 50, "b.bin": bytes(9)})
    inside = archive.look_inside(packed[:at] + noise + packed[at + len(noise) :])
    assert set(inside.small_files) <= set(inside.names)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ['password = "pass€word"\n', "\x1bE" + "-=*" * 90 + "\nCôté....... 1 2\x1a"])
def test_text_reads_the_same_however_it_is_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_games_notes_lose_their_commands_and_keep_their_headings():
    notes = "PLAYER OF THE GAME: Lou Birch\nGAME WINNER: Birch\nSTANDINGS look better now"
    assert without_commands(f"{notes}\nSIGN Gus Ashby", VERBS) == notes
