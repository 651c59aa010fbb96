"""Read one sentence that is not a command in capitals: as a plain request, as looser words, or as a question."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.app.commands.parsing import Incomplete
from bot.app.commands.verbs import VERBS, written
from bot.app.inbound import cues, roster_talk
from bot.app.inbound.cues import Cue
from bot.app.inbound.fields import NO_REASON, Fields
from bot.app.inbound.reading import Reading
from bot.errors import BotError, UnknownName
from bot.formats import commands
from bot.formats.commands import Command, Grammar
from bot.formats.english import courtesy, statements
from bot.formats.english.scan import PLAYERS, TEAMS, Scan, Token
from bot.messages.blocks import Offer
from bot.phrases import fold

USED = Token("_")
ROSTER_MOVES = ("SIGN", "RELEASE", "CANCEL")
OTHER_WORDS_FOR = {"CLAIM": "SIGN", "PICK UP": "SIGN", "DROP": "RELEASE", "WAIVE": "RELEASE"}
VERB = re.compile(r"(?<![\w'’-])(?:[Pp]ick up|[A-Za-z]{3,10})(?![\w'’-])")
LEADS_TO_A_VERB = re.compile(r"(?:^|[,:.)-] |\b(?:to|please|and|so|then|just|you|i|we|will|i.ll|let.?s) )$", re.I)
POLITE_QUESTION = re.compile(r"\W*(?:can|could|would|will) (?:you|u)", re.I)
STARTS_NO_NAME = re.compile(r"(?:him|them|me|us|my|our|your|the|of|a)\b", re.I)
LONGEST_LOOK_UP = 14  # words. A longer question may say more than a look-up settles


class Found(NamedTuple):
    commands: list[Command]
    is_plain: bool = False


def read(reading: Reading, sentence: str, grammar: Grammar) -> Found:
    """Return the commands of the first reader that finds any, unless a later one finds a plain request."""
    scan = reading.scan(courtesy.without_courtesy(sentence))
    resolved = reading.resolved(scan)
    asked = _requests(reading, scan, cues.REQUESTS)
    typed = Found([]) if asked.is_plain else _verb_in_it(reading, scan.text, grammar)
    found = next((each for each in (asked, typed) if each.is_plain), None) or Found(
        roster_talk.correction(reading, scan)
        or roster_talk.trade(reading, scan)
        or typed.commands
        or _decision(reading, resolved)
        or asked.commands
        or (_requests(reading, resolved, cues.REQUESTS).commands if resolved is not scan else [])
        or _offered(reading, scan)
        or _look_ups(reading, resolved)
        or roster_talk.free_agents_named(reading, scan)
        or _witness(reading, scan)
    )
    if not found.is_plain:
        reading.loose.append(scan)
    sourced = [replace(command, line=sentence[:300]) for command in found.commands]
    return found._replace(commands=roster_talk.for_the_right_team(reading, scan, sourced))


def read_on_the_list(reading: Reading, sentence: str) -> Found:
    """Find a trade or roster move to ask about. List mail gives no other command."""
    scan = reading.scan(courtesy.without_courtesy(sentence))
    if trade := roster_talk.trade(reading, scan):
        return Found(trade)
    if not scan.players:
        return Found([])
    asked = _requests(reading, scan, [cue for cue in cues.REQUESTS if cue.line.startswith(("SIGN", "RELEASE"))])
    possible = [command for command in asked.commands if reading.works(command)]
    if not asked.is_plain:
        reading.remedies += roster_talk.remedies(reading, possible)
    return Found([replace(command, line=sentence[:300]) for command in possible if asked.is_plain])


def _requests(reading: Reading, scan: Scan, table: Sequence[Cue]) -> Found:
    """Find the table's requests. The sentence is plain if all were plain, and only words of asking are left."""
    found: list[Command] = []
    tokens, is_plain = list(scan.tokens), True
    for cue, pattern in ((row, each) for row in table for each in (row.plain, row.loose)):
        for span in list(scan.part(tokens).find(pattern)):
            lines = [] if _is_only_talk(scan, span) else Fields(reading, scan, span).lines(cue.line)
            is_a_move = cue.line.startswith(ROSTER_MOVES)
            if given := [each for each in map(written, lines) if is_a_move or reading.works(each)]:
                found += given
                tokens[span] = [USED] * (span.stop - span.start)
                is_plain &= pattern is cue.plain and (len(given) == 1 or cue.line != "{taken_back}")
    rest = " ".join(token.word for token in tokens if token is not USED)
    is_polite = "?" not in scan.text or scan.says("(?:can|could|would|will|may) (?:you|u|i|we)")
    if found and is_plain and is_polite and cues.ASKING.fullmatch(rest):
        return Found(found, is_plain=True)  # if a move cannot be made, he is told why
    # A claim cannot be tried alone if a release makes room for it, or if its team is still to be settled.
    is_untried = scan.values("TEAM") or len(reading.incoming.teams) != 1 or any(c.verb == "RELEASE" for c in found)
    return Found([each for each in found if (is_untried and each.verb == "SIGN") or reading.works(each)])


def _is_only_talk(scan: Scan, cue: slice) -> bool:
    before = [token for token in scan.tokens[: cue.start] if token.clause == scan.tokens[cue.start].clause]
    return cues.ONLY_TALK.search(scan.part(before).shape) is not None


def _verb_in_it(reading: Reading, text: str, grammar: Grammar) -> Found:
    """Find any command's own word, in any case, after words that ask for it: "Please accept 3"."""
    for word in list(VERB.finditer(text))[:40]:
        name = OTHER_WORDS_FOR.get(word[0].upper(), word[0].upper())
        before, rest = text[: word.start()], text[word.end() :].strip(" ,:?")
        if name == "YES" or name not in grammar or (verb := VERBS[name]).takes_text:
            continue
        is_asked = cues.ASKING.fullmatch(fold(before)) is not None
        is_led_to = not verb.secret and ((word[0].isupper() and not text.isupper()) or LEADS_TO_A_VERB.search(before))
        is_a_caption = verb.may_be_a_caption and reading.incoming.items
        if not (is_asked or is_led_to) or is_a_caption or cues.ONLY_TALK.search(fold(before.rpartition(",")[2])):
            continue
        rest = rest if verb.is_open_ended else commands.bare(rest)
        if not (verb.fits(rest) or name in ROSTER_MOVES) or (name == "DISPUTE" and not rest[:1].isdigit()):
            continue
        command = commands.unwrap_for(Command(name, rest, text, deliberate=word[0].isupper()), grammar)
        error = reading.obstacle(command)
        if error and is_asked and _is_worth_a_refusal(reading, command, error):
            return Found([command], is_plain=not verb.has_reason)
        if not error and (is_asked or name not in ROSTER_MOVES):
            only_wonders = "?" in text and verb.changes and not POLITE_QUESTION.match(before)
            lacks_its_step = name == "UNDO" and (before or rest) and not re.search(r"\d", rest)
            needs_capitals = verb.capitals_only or verb.has_reason or statements.is_reserved(command, grammar)
            is_sure = not needs_capitals or (command.deliberate and not before)
            return Found([command], is_asked and is_sure and not (only_wonders or lacks_its_step))
    return Found([])


def _is_worth_a_refusal(reading: Reading, command: Command, error: BotError) -> bool:
    """Return whether a sentence that fails as a command was still meant as one, such as a misspelt claim."""
    verb, words = VERBS[command.verb], command.words
    is_a_caption = reading.incoming.mail.files and not verb.changes  # "Manager Attached"
    if is_a_caption or not verb.may_be_given_in(reading.incoming) or STARTS_NO_NAME.match(command.rest):
        return False
    if isinstance(error, UnknownName):
        is_spelt_as_a_name = error.typed.istitle() and not verb.is_everyday_word and not verb.has_reason
        has_a_known_name = reading.scan(error.typed).values(*PLAYERS, *TEAMS)
        return len(error.choices) > 1 or bool((error.choices or is_spelt_as_a_name) and not has_a_known_name)
    is_specific = not (words or reading.offers) or re.search(r"\d|\b[A-Z]", words) or reading.scan(words).players
    return bool(is_specific) and not verb.has_reason and (isinstance(error, Incomplete) or verb.fits(command.rest))


def _first_that_works(reading: Reading, scan: Scan, table: Iterable[Cue], may_be_talk: bool) -> list[Command]:
    for cue in table:
        span = next(scan.find(cue.loose), None)
        if span and not (may_be_talk and _is_only_talk(scan, span)):
            given = [written(line) for line in Fields(reading, scan, span).lines(cue.line)]
            if given and ("misspelt" in cue.line or all(map(reading.works, given))):
                return given
    return []


def _decision(reading: Reading, scan: Scan) -> list[Command]:
    incoming = reading.incoming
    if incoming.items or not (incoming.from_commissioner or (incoming.from_an_official and incoming.token)):
        return []
    only_wonders = "?" in scan.text and not scan.says("^(?:can|could|would) you")
    return [] if only_wonders else _first_that_works(reading, scan, cues.DECISIONS, may_be_talk=True)


def _offered(reading: Reading, scan: Scan) -> list[Command]:
    """Choose one of the answered mail's offers by its verb or its label, as in "Accept it" or "Count it"."""
    chosen = [
        offer
        for offer in reading.offers
        if not offer.blank or VERBS[written(offer.command).verb].has_reason
        for clause in map(fold, scan.clauses)
        if (at := re.search(rf"\b(?:{written(offer.command).verb.lower()}|{fold(offer.label)})\b", clause))
        and cues.ASKING.fullmatch(clause[: at.start()])
        and len(clause[at.end() :].split()) <= 3
    ]
    given = [written(f"{offer.line} {NO_REASON if offer.blank else ''}".strip()) for offer in chosen]
    return given if len(given) == 1 and reading.works(given[0]) else []


def _look_ups(reading: Reading, scan: Scan) -> list[Command]:
    """Answer a question with the look-up that fits. If none surely does, offer those of whatever it names."""
    if scan.says("hall of famer|card game"):
        reading.suggestions.append(Offer("Play Hall of Famer", "HOF HELP"))
        return []
    is_a_question = "?" in scan.text or cues.IS_A_QUESTION.search(scan.shape)
    if not (is_a_question or (cues.WANTS_TO_SEE.search(scan.shape) and not reading.incoming.items)):
        return []
    is_league_wide = cues.LEAGUE_WIDE.search(scan.shape) and not scan.players
    table = cues.ABOUT_A_PLAYER if scan.players else () if is_league_wide else cues.LOOK_UPS
    given = _first_that_works(reading, scan, table, may_be_talk=False)
    if given and not cues.IS_FOR_A_PERSON.search(scan.shape):
        reading.is_for_a_person |= len(scan.tokens) > LONGEST_LOOK_UP or reading.incoming.game is not None
        return given
    likely = [f"PLAYER {player.value}" for player in scan.players] + [f"GAME {n}" for n in scan.values("GAME")]
    likely += [f"STATUS {team}" for team in scan.values("TEAM")] + ["NEWSLETTER"] * bool(is_league_wide)
    for line in dict.fromkeys([*(command.in_full for command in given), *likely] if is_a_question else ()):
        reading.suggestions.append(Offer(f"Look up {line.partition(' ')[2] or f'the {line.lower()}'}", line))
    return []


def _witness(reading: Reading, scan: Scan) -> list[Command]:
    """Take any words under a ruling that waits for a witness as WITNESS."""
    command = written(f"WITNESS {scan.text[:100]}")
    is_first = reading.answered_kind == "witness" and not (reading.loose or statements.commands_in(reading.said))
    return [command] if is_first and "?" not in scan.text and reading.works(command) else []
