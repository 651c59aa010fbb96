"""A command acts only if nothing else in the mail doubts it, makes it conditional or takes it back."""

import re
from dataclasses import replace

from bot.app import wording
from bot.app.commands.verbs import VERBS
from bot.app.inbound.parsed_text import ParsedText
from bot.formats import commands, english
from bot.formats.commands import Command
from bot.formats.english import courtesy, doubt, sentences
from bot.formats.mentions import mentioned
from bot.phrases import fold

NEAREST = 40  # sentences on either side
LEAD_IN = re.compile(r"^\W*(?:(?:please|also|and|first|can you|could you|\d\.)\W+)*", re.I)
NUMBER = re.compile(r"(?<![\w.-])\d{1,3}\b(?![ .)-]{0,2}\d{3})")
LEAGUE_WORD = re.compile(r"\b(?:trade|injur|claim|signing|release|game|score|standings|note|roster|points?\b)", re.I)
NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)?")
CORRECTION = re.compile(
    r"\b(?:should(?:n.t)?|ought to|needs? to be|must be|wrong|missing|misspel\w+|goes to|too (?:long|short|harsh))\b"
)
# A decision put as a statement: "Portland forfeits game 2".
VERDICT = re.compile(rf"\b(?:{'|'.join(name for name, verb in VERBS.items() if verb.has_reason)})(?:s|e?d)?\b", re.I)
NO_VERB = re.compile(r"the|poor|lucky|go|for|and|but|so|if|as|in|at|to|from|with|about|\w+(?:s|ed|ing)", re.I)
IMPERATIVE = re.compile(
    r"(?:add|remove|delete|drop|change|fix|correct|move|swap|give|make|set|put|replace|reduce|take|ban|fine|award|mark"
    r"|leave|mention|update|replay|reverse|count|strike|re-?(?:roll|do|set|open|schedule))\b"
)


def weighed(parsed: ParsedText, found: list[Command]) -> list[Command]:
    """The same commands, with those that are in doubt marked as proposals."""
    if not found:
        return []
    prose = {place: each for place, each in parsed.prose.items() if not courtesy.is_from_a_gateway(each)}
    return _proposals_first([_weighed(parsed, command, prose) for command in found], prose)


def _proposals_first(found: list[Command], prose: dict[int, str]) -> list[Command]:
    """PUBLISH waits with what is above it. A decision in words below it may belong in the same newsletter."""
    at = next((index for index, command in enumerate(found) if command.verb == "PUBLISH"), len(found))
    late = [each for each in found[at + 1 :] if each.doubt and each.place in prose]
    return [*found[:at], *late, *(each for each in found[at:] if each not in late)]


def _weighed(parsed: ParsedText, command: Command, prose: dict[int, str]) -> Command:
    verb = VERBS[command.verb]
    is_his_to_give = verb.may_be_given_in(parsed.incoming)
    if not verb.changes:
        return replace(command, doubt="")
    if command.mistyped or command.verb == "YES" or not is_his_to_give:
        return command
    if command.verb == "PUBLISH" and (unknown := _unknown_order(parsed, command)):
        why = f'"{wording.excerpt(unknown, 100)}" looks like an order, {_why_it_is_none(unknown)}.'
        return replace(command, rest="", doubt=f"Nothing is published: {why} Shall I publish the draft without it?")
    cause = _doubted_by_itself(command) or _doubted_by_others(parsed, command, prose)
    if not cause:
        return command
    parsed.incoming.asking.wants_firm_yes = parsed.has_wavered = True
    if verb.fits("") and not verb.fits(command.rest):
        command = replace(command, rest="")
    command = replace(command, rest=command.rest.strip(" ?"))
    words = wording.excerpt(english.without_lock_codes(cause), 200)
    return command.proposed(f'I have done nothing, since you wrote: "{words}"')


def _doubted_by_itself(command: Command) -> str | None:
    """As in "Dispute? Nah", "VOID 3 if he agrees" and "PUBLISH tomorrow"."""
    verb = VERBS[command.verb]
    typed = commands.parse_line(command.line, VERBS)
    if verb.takes_text or verb.secret or not typed or (typed.verb, typed.rest) != (command.verb, command.rest):
        return None
    first = next(iter(sentences.split(command.rest)), "")
    if first.startswith("?"):
        return command.line
    if verb.who == "owner" and verb.shape == commands.ANYTHING and command.deliberate:
        return None  # his reason may ask and suppose what it likes
    is_a_question = first.endswith("?") and not (verb.has_reason and command.deliberate)
    is_reserved = doubt.is_conditional(f"{command.verb} {first}") if verb.fits(command.rest) else doubt.qualifies(first)
    return command.line if is_a_question or is_reserved else None


def _doubted_by_others(parsed: ParsedText, command: Command, prose: dict[int, str]) -> str | None:
    verb = VERBS[command.verb]
    before = [each for place, each in sorted(prose.items()) if place < command.place][-NEAREST:]
    after = [each for place, each in prose.items() if place > command.place][:NEAREST]
    if verb.has_reason and verb.who == "owner":  # the sentences around a dispute are its argument
        return next(filter(doubt.takes_back, after), None)
    names = [fold(player.name).split()[-1] for player in parsed.directory.players_in(command.rest[:2000])]
    return doubt.doubting(before, after, command.verb, names) or _remark_on(parsed, command)


def _remark_on(parsed: ParsedText, command: Command) -> str | None:
    """No list holds every second thought. So the sentence right after a command is suspect if it speaks of it."""
    sentence = parsed.unread.get(command.place + 1)
    if not sentence or command.verb in ("CANCEL", "UNDO", "RELEASE") or parsed.is_courtesy(sentence):
        return None
    return sentence if doubt.remarks_on_it(sentence) and not courtesy.is_small_talk([sentence]) else None


def _why_it_is_none(sentence: str) -> str:
    verb = VERBS.get(LEAD_IN.sub("", sentence).partition(" ")[0].upper())
    if verb and verb.capitals_only:
        return f"but this one acts only in capitals: {verb.usage}"
    return f"but I could not follow it as {verb.usage}" if verb else "and is none that I know"


def _unknown_order(parsed: ParsedText, publish: Command) -> str | None:
    understood = {command.place for command in parsed.commands if VERBS[command.verb].changes}
    rest = ((place, each) for place, each in parsed.prose.items() if place not in understood)
    return next((each for place, each in rest if _looks_like_an_order(parsed, each, place < publish.place)), None)


def _looks_like_an_order(parsed: ParsedText, sentence: str, is_above: bool) -> bool:
    """A word in capitals or a plain imperative, and then something of the league's. A banner has no such thing."""
    directory = parsed.directory
    first, _, rest = LEAD_IN.sub("", sentence[:300]).partition(" ")
    word = first.rstrip(":,.!").removesuffix("'s")
    if not word.isalpha() or courtesy.is_pleasantry(sentence) or word == parsed.incoming.app.settings.name:
        return False
    if not (sentence.endswith("!") or parsed.is_courtesy(sentence)) and mentioned(sentence, directory).players:
        return True  # whatever he says of a player may be a correction
    if not sentence.endswith("!") and VERDICT.search(rest) and _is_about_the_league(parsed, sentence[:300]):
        return True
    if IMPERATIVE.fullmatch(word.lower()):
        return word.isupper() or _is_about_the_league(parsed, rest) or LEAGUE_WORD.search(rest) is not None
    if word.isupper() and len(word) > 2 and not directory.teams_called(word):
        has_an_object = is_above and first == word and (NAME.fullmatch(rest) or LEAGUE_WORD.search(rest))
        return bool(has_an_object) or _is_about_the_league(parsed, rest)
    if word.upper() in VERBS and first == word:
        return _is_about_the_league(parsed, rest)
    if CORRECTION.search(rest):
        return _is_about_the_league(parsed, sentence[:300].replace("'s", ""))
    opening = " ".join(rest.split()[:2]).replace("'s", "")
    is_terse = (
        first == word and len(rest.split()) <= 5 and not (directory.teams_called(word) or NO_VERB.fullmatch(word))
    )
    return is_terse and bool(directory.players_in(opening) or directory.teams_called(opening.partition(" ")[0]))


def _is_about_the_league(parsed: ParsedText, words: str) -> bool:
    """Whether they name a team, a player, or a number that is no telephone's."""
    directory = parsed.directory
    has_surname = any(directory.fits(each, typed=True) for each in re.findall(r"\b[A-Z][a-z]{3,}", words)[:10])
    return bool(NUMBER.search(words) or directory.teams_in(words) or directory.players_in(words) or has_surname)
