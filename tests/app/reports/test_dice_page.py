"""The dice page, opened from disk in Chromium."""

import hashlib
import json
import random
import re
from pathlib import Path

import pytest

from bot.demo.owners import text_of
from bot.formats import proof
from bot.formats.tables.chart import stand_in_chart
from bot.league import dice, injuries
from bot.league.injuries import Entrant, Inputs
from bot.render import render
from tests.support import browser
from tests.support.league import owner, result, to
from tests.support.pages import written

pytestmark = pytest.mark.skipif(not browser.CHROMIUM, reason="Chromium is not on the PATH")
MANUAL = (Path(__file__).parents[3] / "docs/dice.md").read_text("utf-8")
BLOCK = re.search(r"BEGIN NSHL DICE.*?END NSHL DICE;", MANUAL, re.S)[0]
KEY, HASH = re.findall(r"`([0-9a-f]{64})`", MANUAL)
ANSWER = 'document.getElementById("answer").innerText'
PASTE = f"""texts => {{
  document.querySelectorAll("textarea").forEach((box, index) => box.value = texts[index]);
  document.querySelector("button").click();
  return {ANSWER};
}}"""


@pytest.fixture
def page(tmp_path):
    (tmp_path / "dice.html").write_text(render("site/dice.html", ruling="", home=None), "utf-8")
    return tmp_path / "dice.html"


def answers(page, pasted):
    """What the page says to each pair of a ruling and a briefing."""
    return browser.evaluate(page, json.dumps(list(pasted)).replace("<", r"\u003c") + f".map({PASTE})")


def test_it_gives_the_manuals_vectors_and_hashes_messages_of_every_length(page):
    vectors = re.findall(r"^\| `(\S+)` \| (\d+) \| `?(.*?)`? \| (\d+) \|$", MANUAL, re.M)
    rolls = f"{json.dumps(vectors)}.map(([purpose, sides, witness]) => roll('{KEY}', purpose, +sides, witness))"
    hashes = "Array.from({length: 200}, (_, length) => toHex(sha256(Array(length).fill(200))))"
    rolled, hashed = browser.evaluate(page, f"[{rolls}, {hashes}]")
    assert len(vectors) == 5 and rolled == [int(vector[-1]) for vector in vectors]
    assert hashed == [hashlib.sha256(bytes([200] * length)).hexdigest() for length in range(200)]


def test_it_works_out_the_manuals_block_however_it_was_pasted(page):
    quoted = "\r\n".join("> > " + line for line in re.findall(".{1,31}", BLOCK))
    pasted = [(BLOCK, HASH), (quoted, f" {HASH.upper()}\n"), (BLOCK, f"Game 41: {KEY}\n> Game 412:\n> {HASH}")]
    *checked, unchecked = answers(page, [*pasted, (BLOCK, "")])
    for words in ("Game 412 checks out: Lou Birch (VIC), 0 games.", "The draw is 4", "rolls 21", "fixed before"):
        assert all(words in answer for answer in checked)
    assert "checks out" in unchecked and "hash is not checked" in unchecked


def test_it_names_what_is_wrong_with_a_tampered_or_damaged_block(page):
    cases = {
        (BLOCK.replace("length=0", "length=3"), HASH): "MISMATCH. The ruling says Lou Birch, 3 games, but the dice",
        (BLOCK.replace("player=Lou+Birch", "player=<img/src/onerror>"), HASH): "MISMATCH. The ruling says <img",
        (BLOCK.replace("rows= 30:0", "rows= 30:9"), HASH): "the dice give Lou Birch, 9 games",
        (BLOCK.replace("key=00", "key=ff"), HASH): "MISMATCH. The key does not give the hash",
        (BLOCK.replace("gp=74", "gp=7"), HASH): "MISMATCH. The chart column",
        (BLOCK, KEY): "MISMATCH. The key is not the one that was promised",
        (BLOCK, f"Game 413: {HASH}"): "no hash for game 412",
        (f"Injury: Lou Birch (Victoria) [74+2], 4 games.\n{BLOCK}", HASH): "MISMATCH. The ruling says Lou Birch, 4",
        (f"Injury: Lou Birch (Victoria) [60+2], 0 games.\n{BLOCK}", HASH): "different GP+GI",
        (BLOCK[:-20], HASH): "no whole dice block",
        (BLOCK.replace("Birch=15", "Birch=x"), HASH): "damaged",
        (BLOCK.replace("DICE 1", "DICE 2"), HASH): "version 2",
    }
    for answer, expected in zip(answers(page, cases), cases.values(), strict=True):
        assert expected in answer and "checks out" not in answer


def test_it_agrees_with_the_bot_on_random_games(page):
    chance, pasted, expected = random.Random(5), [], []
    for game in range(200):
        names = chance.sample(["Rémi O'Dea", "J.-P. Ash", "Ж. Иванов", "Al; =:+% Bo", "Gus Voss"], chance.randint(1, 5))
        entrants = tuple(Entrant("SEA", name, chance.random() < 0.4, chance.randint(1, 3600)) for name in names)
        witness = chance.choice(["", "frozen puck", "🏒 é+=;> " * 9])
        inputs = Inputs(f"SEA-POR-{game}", chance.randbytes(32).hex(), witness, entrants, "seconds", 82)
        inputs = injuries.with_player(inputs, chance.randint(0, 82), chance.randint(0, 9), stand_in_chart())
        outcome = injuries.decide(inputs)
        pasted.append((proof.write(inputs, outcome), dice.commitment(inputs.key)))
        expected.append(
            (f"checks out: {outcome.entrant.name} (SEA), {outcome.length} game", f"draw is {outcome.draw},")
        )
    for answer, phrases in zip(answers(page, pasted), expected, strict=True):
        assert all(phrase in answer for phrase in phrases)


def test_it_takes_the_bots_own_mails_and_their_attached_files(league, page):
    def forms(mail):
        return [text_of(mail), *(part.get_payload(decode=True).decode() for part in mail.iter_attachments())]

    league.new_mail()
    league.publish(2)
    briefing = to(owner("SEA"), league.new_mail())[0]
    ruling = league.send(result(17))[0]
    found = answers(page, [(one, other) for one in forms(ruling) for other in forms(briefing)])
    verdict = "checks out: {player} ({team}), {length} game".format(**league.ruling(17))
    assert all(verdict in answer and "fixed before the game" in answer for answer in found)
    assert "That is what the ruling says" in found[0]


def test_a_games_page_hands_its_roll_to_the_sites_dice_page(league):
    league.send(result(1))
    league.publish(2)
    written(league)
    fragment = browser.evaluate(league.folder / "site/game-1.html", 'document.getElementById("check").hash')
    answer = browser.evaluate(league.folder / "site/dice.html", ANSWER, fragment)
    assert f"Game 1 checks out: {league.ruling(1)['player']}" in answer


def test_verify_sends_the_page_with_the_roll_only_to_those_who_may_see_it(league, page):
    def sent(mails):
        (file,) = mails[0].iter_attachments()
        page.write_bytes(file.get_payload(decode=True))
        assert file.get_filename() == "dice.html" and "hash" in text_of(mails[0])
        return page.read_text("utf-8")

    ruling = league.send(result(1))[0]
    sent(league.answer(ruling, "VERIFY", "SEA"))
    assert f"Game 1 checks out: {league.ruling(1)['player']}" in browser.evaluate(page, ANSWER)
    assert "game=1;" not in sent(league.write("POR", "VERIFY 1")) + sent(league.write("POR", "VERIFY"))
    assert "game=1;" in sent(league.answer(ruling, "How do I check the dice?", "SEA"))
    assert "BEGIN NSHL DICE 1" not in sent(league.write("POR", "How do I check the dice?"))
    league.publish(2)
    assert "game=1;" in sent(league.write("POR", "verify game 1"))
