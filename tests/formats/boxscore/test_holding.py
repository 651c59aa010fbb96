import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Unreadable
from bot.formats.boxscore.detection import looks_like_boxscore, split_boxscores
from bot.formats.boxscore.reader import read_boxscore
from tests.formats.boxscore.games import LEAGUE
from tests.formats.boxscore.samples import FIXTURES, HOUSE, plain, text_of

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=100)


def held(text):
    with pytest.raises(Unreadable) as caught:
        read_boxscore(text, LEAGUE)
    return caught.value


def without(text, words):
    return "".join(line for line in text.splitlines(keepends=True) if words not in line)


DAMAGED = {
    "a row lost under a Totals row": (without(HOUSE, "O.Drax"), "Totals row"),
    "an AC changed under a Totals row": (HOUSE.replace("  30", "  31", 1), "Totals row"),
    "goals against the score": (plain("Caribou 2 at Ormond 4"), "do not add up to the final score"),
    "title against the line score": (plain("Caribou 2 at Ormond 4\nCaribou 1 1 0 2\nOrmond 1 1 1 3"), "two different"),
    "periods against their total": (plain("Caribou 1 1 1 - 2\nOrmond 1 1 1 - 3"), "periods"),
    "overtime won by two": (plain("Caribou 1 at Ormond 3 (OT)", goals=(1, 3)), "marked as overtime"),
    "a tied shootout": (plain("Caribou 2 at Ormond 2 (SO)", goals=(2, 2)), "marked as a shootout"),
    "overtime only in a remark": (plain() + "\nWe needed overtime for that one!\n", "cannot tell"),
    "both teams at home": (plain("Caribou at Ormond\n\nOrmond at Caribou"), "each team as the home team"),
    "another game's title": (plain("Minot 2 at Ormond 3"), "different teams"),
    "a player twice": (plain().replace("Kevan Adair ", "Corwin Adair"), "twice"),
    "two who fit a name": (plain().replace("Kevan Adair", "Adair      "), "could be Corwin Adair or Kevan Adair"),
    "a bare surname from another team": (plain().replace("Ormond Drax", "Stockley   "), "fits no player"),
    "two from other teams who fit": (plain().replace("Ormond Drax", "M. Jorvik  "), "could be"),
    "a skater with no AC": (re.sub(r"(Ormond Drax +1) +30", r"\1", plain()), "neither AC nor minutes"),
    "no goalie who played": (plain().replace("   90", "    0", 1), "no goalie"),
    "a goalie's 90 cut to 9": (plain()[:-2], "middle of a row"),
    "the same, with a line break": (plain()[:-2] + "\n", "did not play the whole game"),
    "both starting goalies lost": (plain().replace("   90", "   29"), "did not play the whole game"),
    "short of skaters, and of a score": (plain("Caribou at Ormond", skaters=17), "no final score"),
    "cut in the second table": (plain()[:1000], "too few skaters|middle of a row"),
    "penalty minutes only": (plain(heading="MIN", time=lambda ac: 60 if ac == 90 else 2), "No column adds up"),
    "no column for AC": (plain(heading="PIM"), "AC or minutes"),
    "two games with the same teams": (HOUSE + HOUSE, "more than one game"),
    "two games with other teams": (HOUSE + plain("Minot 2 at Wasaga 3", teams=("MIN", "WAS")), "more than one game"),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_doubtful_boxscore_is_held_with_its_line(damage):
    text, cause = DAMAGED[damage]
    fault = held(text)
    assert re.search(cause, fault.cause)
    assert " ".join(text.split("\n")[fault.line_number - 1].split())[:100] in str(fault)
    assert looks_like_boxscore(text, LEAGUE)


def test_a_misspelt_name_is_only_suggested():
    fault = held(plain().replace("Corwin Adair", "Corwin Adare"))
    assert (fault.name, fault.suggestion) == ("Corwin Adare", "Corwin Adair")
    assert (fault.line_number, fault.teams) == (6, ("CAR", "ORM"))


def test_files_that_fail_alike_have_one_cause():
    other = "\n\n" + plain("Minot 2 at Wasaga 3", teams=("MIN", "WAS"), heading="PIM")
    assert held(plain(heading="PIM")).cause == held(other).cause


def test_no_cut_of_a_boxscore_is_read():
    whole = HOUSE.rstrip()
    assert all(
        held(whole[:length]).cause for length in [*range(0, len(whole), 13), *range(len(whole) - 60, len(whole))]
    )


def survives(text):
    looks_like_boxscore(text, LEAGUE)
    assert "".join(split_boxscores(text, LEAGUE)) == text
    try:
        box = read_boxscore(text, LEAGUE)
    except Unreadable as fault:
        assert fault.cause.endswith(".")
    else:
        assert len({appearance.player.id for appearance in box.appearances}) == len(box.appearances) > 20


@SEEDED
@given(st.text())
def test_no_text_raises_anything_but_unreadable(text):
    survives(text)


SCRAPS = [
    "\n",
    "\t",
    "|",
    ",",
    "  ",
    "(",
    '"',
    "AC",
    "G",
    "MIN",
    "Totals",
    "Stars",
    "at",
    "OT",
    "-",
    "9" * 30,
    "²",
    "İ",
]
EDITS = st.lists(st.tuples(st.integers(0, 2500), st.integers(0, 60), st.sampled_from(["", *SCRAPS])), max_size=6)


@SEEDED
@given(st.sampled_from(FIXTURES), EDITS)
def test_no_mangled_boxscore_raises_anything_but_unreadable(path, edits):
    text = text_of(path)
    for start, length, scrap in edits:
        text = text[:start] + scrap + text[start + length :]
    survives(text)


def test_a_megabyte_of_rows_is_refused():
    assert "too long" in held(HOUSE * 500).cause
