"""The players and teams that a sentence speaks of, as people name them: in full, by surname, in any case."""

import re
from typing import NamedTuple

from bot.formats.names import Directory
from bot.phrases import fold, words_of

# Words of a question or a roster move. In lower case or at the start of a sentence, none is somebody's surname.
COMMON_WORDS = """the and for are was were has have had does did can could will would shall should may might must who
whos what whats when where which why how hows many much long still left out back hurt injured play plays playing dress
game games week next last this that these those his him her my our your their any all not with from against about get
got give send tell show need want like know please thanks just also then else take sign claim free agent agents
available good best new young old little right wing goalie day days time team lines line home away more see now yet
first second third pick round cash trade deal well sure hope love case price rule list check chance player early"""
COMMON = frozenset(COMMON_WORDS.split())
MONTHS = "january february march april may june july august september october november december"
GREETINGS = frozenset({"hi", "hey", "hello", "dear", "thanks", "cheers"})


class Mentions(NamedTuple):
    players: list[str]  # the roster's spelling, or the words as typed if they fit several
    teams: list[str]


def mentioned(text: str, directory: Directory, team: str | None = None) -> Mentions:
    """A surname is sought in `team` first."""
    text = re.sub(r"['\u2019]s\b", "", text[:1000])
    words = words_of(text)
    teams = [each.code for each in directory.teams_in(text)]
    of_teams = {at for m in directory.mentions(words) if m.teams & set(teams) for at in range(m.start, m.end)}
    players, at = [], 0
    while at < len(words):
        for length in (4, 3, 2, 1):
            span = range(at, at + length)
            is_free = span.stop <= len(words) and not of_teams.issuperset(span)
            if is_free and (name := _player(words, span, directory, team)):
                players.append(name)
                at += length - 1
                break
        at += 1
    return Mentions(list(dict.fromkeys(players)), teams)


def spelled_out(text: str, directory: Directory, team: str | None = None) -> str:
    """With each player's whole name in place of his lone surname."""
    there = {player.name for player in directory.players_in(text)}
    whole = {fold(name.split()[-1]): name for name in mentioned(text, directory, team).players if name not in there}
    return re.sub(
        r"[^\W\d_]+(?:(?:-|['\u2019](?!s\b))[^\W\d_]+)*", lambda word: whole.get(fold(word[0]), word[0]), text
    )


def _player(words: list[str], span: range, directory: Directory, team: str | None) -> str | None:
    typed = [words[at] for at in span]
    text = " ".join(typed)
    if (full := directory.players_in(text)) and len(words_of(full[0].name)) == len(typed):
        return full[0].name
    stands_out = span.start > 0 and typed[-1].istitle() and typed[-1].lower() not in MONTHS.split()
    is_a_word = any(word.lower() in COMMON for word in typed) and not (stands_out and len(typed) == 1)
    is_addressed = span.start > 0 and words[span.start - 1].lower() in GREETINGS
    if is_a_word or is_addressed or len(typed[-1]) < 3 or (len(typed) > 1 and typed[0] in ("a", "I", "i", "is", "to")):
        return None
    for name in dict.fromkeys((text, text.removesuffix("s"))):  # "Birchs", with no apostrophe
        if fits := directory.fits(name, team, typed=True):
            return fits[0].name if len(fits) == 1 else name
    return None
