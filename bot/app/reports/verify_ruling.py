"""Recomputes a ruling from its mail. It needs no config and no database."""

import re
from typing import NamedTuple

from bot.errors import Refusal, Unreadable
from bot.formats import proof
from bot.league import dice, injuries
from bot.mail import message, quoting
from bot.render import render
from bot.text import decode

IS_A_MAIL = re.compile(rb"^(?:content-type|mime-version):", re.I | re.M)
HASH = re.compile(r"[0-9a-f]{64}", re.I)
VERDICT = re.compile(r"Injury: (.{1,80}?) \([^\[]*\) \[(\d+)\+(\d+)\], (\d+) game")
NOBODY_HURT = re.compile(r"Injury: nobody is hurt")
ROLLED_FOR = re.compile(r"The dice were rolled for (.{1,80}?) \([^\[]*\) \[(\d+)\+(\d+)\]")
LENGTH_IN_OTHER_WORDS = re.compile(r"^\W*Injury\b.{0,200}?(\d+)[\s-]*games?\b", re.I | re.M)


class Verdict(NamedTuple):
    player: str
    gp: int
    gi: int
    length: int


def text_of(content: bytes) -> str:
    if IS_A_MAIL.search(content):
        mail = message.read(content, "", None)
        return "\n".join([mail.full_text, *mail.other_texts])
    text = decode(content)
    if text is None:
        raise Unreadable("That is neither a saved mail (.eml) nor text.")
    return text


def _promised(commitment: str, game: str) -> list[str]:
    if HASH.fullmatch(commitment.strip()):
        return [commitment.strip().lower()]
    hashes = re.findall(rf"Game{re.escape(game)}:({HASH.pattern})", re.sub(r"[\s>]+", "", commitment), re.I)
    if not hashes:
        raise Refusal(f"MISMATCH: the briefing has no hash for game {game}. Use the one that opened that game.")
    return [found.lower() for found in hashes]


def _in_words(ruling: str, stated: Verdict) -> Verdict | None:
    """Read the verdict that the mail gives outside its dice block."""
    text = " ".join(quoting.unquoted(ruling).split())
    if NOBODY_HURT.search(text):
        named = ROLLED_FOR.search(text)
        return Verdict(named[1], int(named[2]), int(named[3]), 0) if named else stated._replace(length=0)
    found = VERDICT.search(text)
    return Verdict(found[1], int(found[2]), int(found[3]), int(found[4])) if found else None


def verify(ruling: str, commitment: str | None) -> str:
    """Check a ruling against its dice, and against `commitment`: a hash, or a briefing's text.

    Raise Refusal on any mismatch. templates/site/dice.js makes the same checks in a browser.
    """
    stated = proof.read(ruling)
    inputs, outcome = stated.inputs, injuries.decide(stated.inputs)
    found = outcome.entrant.name, outcome.length
    in_block = Verdict(stated.player, inputs.gp, inputs.gi, stated.length)
    in_words = _in_words(ruling, in_block)
    if dice.commitment(inputs.key) != stated.hash:
        raise Refusal("MISMATCH: the key does not give the hash that stands beside it.")
    if commitment is not None and stated.hash not in _promised(commitment, inputs.game):
        raise Refusal(f"MISMATCH: the key is not the one that was promised for game {inputs.game}.")
    for claim in [(verdict.player, verdict.length) for verdict in (in_block, in_words) if verdict]:
        if claim != found:
            raise Refusal(
                "MISMATCH: the ruling says {}, {} games, but the dice give {}, {} games.".format(*claim, *found)
            )
    if not in_words and (reworded := LENGTH_IN_OTHER_WORDS.search(ruling)) and int(reworded[1]) != outcome.length:
        raise Refusal(f"MISMATCH: the ruling says {reworded[1]} games, but the dice give {outcome.length}.")
    total = inputs.gp + inputs.gi
    if in_words and (in_words.gp, in_words.gi) != (inputs.gp, inputs.gi):
        raise Refusal("MISMATCH: the ruling and its dice block give different GP+GI.")
    needs_chart = not outcome.entrant.is_goalie and not injuries.is_immune(inputs.gp, inputs.gi, inputs.immune_at)
    if needs_chart and not (inputs.column and inputs.column.lowest <= total):
        raise Refusal(f"MISMATCH: the chart column is not the one for GP+GI {total}.")
    return render(
        "verify.txt", inputs=inputs, outcome=outcome, checked=commitment is not None, has_verdict=bool(in_words)
    )
