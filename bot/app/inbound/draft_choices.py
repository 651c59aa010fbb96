"""Picks that are not typed as one command: a list with a name to a line, and "I'll take Gus Ashby"."""

import re
from dataclasses import replace

from rapidfuzz.distance import OSA

from bot.app.commands.picks import RANK
from bot.app.inbound.parsed_text import ParsedText, proposal
from bot.app.services import picks
from bot.formats import english
from bot.formats.commands import Command
from bot.league.model import FREE_AGENT
from bot.phrases import fold

NEXT_CHOICE = re.compile(r"(?:or|else|then)\b[\s,:]*", re.I)
ENDS_IN_A_RANK = re.compile(r"\d\.$")  # which was taken for the end of a sentence
MOST_SLIPS = 2


def rest_of_list(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """A line under PICK that is ranked, or looks like a name. A misspelt one joins too, so that PICK refuses it."""
    last = parsed.commands[-1] if parsed.commands else None
    if not last or last.verb != "PICK" or any(place > last.place for place in parsed.unread):
        return None
    joined = NEXT_CHOICE.match(sentence)
    name = sentence[joined.end() :] if joined else sentence
    is_marked = joined or RANK.match(sentence) or ENDS_IN_A_RANK.search(last.rest)
    if len(name.split()) > 5 or not (is_marked or _is_like_a_free_agent(parsed, name)):
        return None
    parsed.commands[-1] = replace(last, rest=f"{last.rest}; {name}".lstrip("; "), line=f"{last.line} {sentence}")
    return []


def _is_like_a_free_agent(parsed: ParsedText, text: str) -> bool:
    """By his whole name, since a lone word may be the sender's signature."""
    free = (fold(player.name) for player in parsed.directory.roster(FREE_AGENT))
    return any(OSA.distance(fold(text), name) <= MOST_SLIPS for name in free)


def choice_in_words(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """While the draft runs, what would be a claim can only mean a pick. That cannot be undone, so it is proposed."""
    app, teams, directory = parsed.incoming.app, parsed.incoming.teams, parsed.directory
    if not picks.is_running(app) or len(teams) != 1 or any(each.verb == "PICK" for each in parsed.commands):
        return None
    wishes = english.wishes(sentence, directory, teams[0])
    names = [wish.name for wish in wishes if wish.action == "sign"]
    if len(sentence.split()) > 1 and not wishes:
        names = [player.name for player in directory.fits(sentence, FREE_AGENT, typed=True)[:1]]
    if not names or len(names) < len(wishes):
        return None
    asked = proposal(f"PICK {' OR '.join(names)}", sentence, "The entry draft is on, and a pick is final.")
    return [asked] if parsed.works(asked) else None
