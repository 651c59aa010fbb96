"""Reading commands and plain English."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.app.commands.verbs import VERBS
from bot.errors import OverLimit, Unreadable
from bot.formats import archive, english, proof
from bot.formats.commands import without_commands
from bot.formats.english import scan, statements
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


def test_a_command_in_any_case_ends_a_long_reason():
    long = "OVERRULE 3 2: I looked at the export file and he had been thrown out"
    found = typed(f"{long}\nfor vic sign Gus Ashby\npublish")
    assert [(command.verb, command.team) for command in found] == [("OVERRULE", ""), ("SIGN", "vic"), ("PUBLISH", "")]


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("Please sign Gus Ashby for Seattle", "please sign FREE for US"),
        ("Can Birch's winger play games 3 and 6 at Toronto?", "can OWN winger play GAME GAME at TEAM"),
        ("We may give St. Onge and Corvin two more days", "we may give FREE and RIVAL 2 more days"),
        ("Write to pat.roe@example.org by 20 October", "write to ADDRESS by DATE"),
    ],
)
def test_a_sentence_is_scanned_for_what_it_names(text, shape):
    assert scan.scan(text, DIRECTORY, ["SEA"]).shape == shape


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
    assert set(scan.scan(text, DIRECTORY, ["SEA"]).values("FREE", "OWN", "RIVAL")) <= set(NAMES)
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
