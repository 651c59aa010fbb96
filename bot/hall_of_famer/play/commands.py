"""Reading what a player types, at the terminal or in a mail."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from bot.hall_of_famer.rules import cards
from bot.hall_of_famer.rules.state import CONFERENCES, STATS
from bot.patterns import lazy_pattern

ADDRESSED = lazy_pattern(r"hof(?![^\W_])[\s:,.-]*", re.IGNORECASE)
AUTO_SCOPES = ("offseason", "training", "playoffs", "season", "game")
MOVE_VERBS = ("open", "stop", "pt", "train", "play", "sim", "give", "simont", "auto", "manual")
TABLE_VERBS = ("new", "join", "start", "leave", "tables", "status", "help")

_VERBS = {verb: verb for verb in MOVE_VERBS + TABLE_VERBS} | {"pts": "pt", "sims": "sim"}
_CARDS = {
    **{str(card): card for card in cards.PACK},
    **{cards.face(card).lower(): card for card in cards.PACK},
    **{"t": 10, "jack": 11, "queen": 12, "king": 13, "ace": 14},
}
LONGEST_LINE = 300  # no move is longer, and this bounds the time that splitting a line can take
_NUMBERS = {word: number for number, word in enumerate(["zero", "one", "two", "three", "four", "five", "six"])}
_STATS = {stat[:length]: stat for stat in STATS for length in range(3, len(stat) + 1)} | {"defense": "defence"}
_POLITE = {"please", "thanks", "and", "then"}
_FILLER = {"open": {"card", "cards"}, "give": {"back"}, "train": {"shot", "shots"}, "join": {"table"}}
# A space alone separates two moves only before a verb that needs arguments: "stop auto" and "play 2 sims" are not two.
_NEXT_MOVE = lazy_pattern(
    rf"(?:[,;./&+]|\b(?:and|then)\b)(?:[ ,]|and\b|then\b)*(?=(?:hof )?(?:{'|'.join(_VERBS)})(?![^\W\d]))"
    r"|(?<!hof) (?=(?:pts?|train|play|give)(?![^\W\d]))",
    re.IGNORECASE,
)


@dataclass
class Command:
    line: str
    verb: str
    number: int | None = None
    cards: list[int] = field(default_factory=list)
    stats: list[str] = field(default_factory=list)
    scope: str = ""
    conference: str = ""
    team: str = ""
    # "PLAY A K X" is a slip, to be mended. "Play well, everyone" is talk, to be passed over.
    unreadable: Literal["slip", "talk"] | None = None


def read(line: str) -> Command | None:
    """Read one command. Return None unless the line starts with a command's word."""
    line = " ".join(line.split())
    if emphasised := re.fullmatch(r"""[*_"“](\w.*)[*_"”]""", line):
        line = emphasised[1]
    addressed = ADDRESSED.match(line)
    if len(line) > LONGEST_LINE:
        return Command(f"{line[:80]}...", "help", unreadable="slip") if addressed else None
    rest = line[addressed.end() :] if addressed else line
    first = re.match(r"[^\W\d](?:[^\W\d]|['’])*", rest)
    verb = _VERBS.get(first[0].lower()) if first else None
    if not first or not verb:
        return Command(line, "help", unreadable="slip" if rest else None) if addressed else None
    command, rest = Command(line, verb), rest[first.end() :]
    if verb in ("new", "join") and (named := re.search(r"\bas\b:? (.+)", rest, re.IGNORECASE)):
        command.team, rest = named[1].strip('"“” '), rest[: named.start()]
    words = _words(rest, verb)
    if not _read_arguments(command, words):
        command.unreadable = "slip" if addressed or _mostly_arguments(words) else "talk"
    return command


def read_all(lines: Iterable[str]) -> list[Command]:
    return [move for line in lines if (command := read(line)) for move in _each_move(command)]


def _each_move(whole: Command) -> list[Command]:
    """Split a line such as "OPEN 2, PT 3". If any part cannot be read, none of the line is done."""
    if not whole.unreadable:
        return [whole]
    parts = [read(part.strip(" ,")) for part in _NEXT_MOVE.split(whole.line)]
    moves = [part for part in parts if part]
    faulty = [move for move in moves if move.unreadable]
    if len(moves) < len(parts) or len(faulty) == len(parts):
        return [whole]
    if not faulty:
        return moves
    is_slip = whole.unreadable == "slip" or any(move.unreadable != "talk" and move.line[-1].isdigit() for move in moves)
    return [Command(whole.line, faulty[0].verb, unreadable="slip" if is_slip else "talk")]


def _words(text: str, verb: str) -> list[str]:
    text = text.lower().replace("off-season", "offseason").replace("off season", "offseason")
    words = re.split(r"[\s,.;:!+=#]+|(?<=\w)-(?=\w)|-(?= )", text)
    return [word for word in words if word and word not in _POLITE and word not in _FILLER.get(verb, ())]


def _number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[0-9]{1,6}", word) else _NUMBERS.get(word)


def _mostly_arguments(words: list[str]) -> bool:
    arguments = [word for word in words if word in _CARDS or word in _STATS or _number(word.lstrip("-")) is not None]
    return 2 * len(arguments) >= len(words)


def _read_arguments(command: Command, words: list[str]) -> bool:
    """Fill in the command's arguments, and return whether the words fit its verb."""
    if command.verb in ("new", "join") and (sides := [word for word in words if word.title() in CONFERENCES]):
        command.conference, words = sides[0].title(), words.copy()
        words.remove(sides[0])
    match command.verb, words:
        case ("open" | "pt" | "sim" | "new" | "join", [word]):
            command.number = _number(word)
            return command.number is not None
        case ("play", [_, *_]) | ("give", [_]):
            command.cards = [_CARDS[word] for word in words if word in _CARDS]
            return len(command.cards) == len(words)
        case ("auto", [scope]):
            command.scope = scope
            return scope in AUTO_SCOPES
        case ("train", _):
            return _read_training(command, words)
    return not words and command.verb not in ("pt", "play", "give")


def _read_training(command: Command, words: list[str]) -> bool:
    """Read stats whose counts all follow or all precede them: "scoring 2 defence" could mean two things."""
    shape = "".join("s" if word in _STATS else "n" if _number(word) in range(31) else "?" for word in words)
    if re.fullmatch(r"n(sn?)*s", shape):
        words = words[::-1]
    elif not re.fullmatch(r"s+|(s+n)+", shape):
        return False
    groups: list[list[str]] = []
    for word in words:
        if word in _STATS:
            groups.append([_STATS[word]])
        else:
            groups[-1] *= _number(word) or 0
    command.stats = [stat for group in (groups[::-1] if shape[0] == "n" else groups) for stat in group]
    return bool(command.stats)
