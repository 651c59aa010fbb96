"""What a member's words ask for, whether in commands or in plain English."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.app.commands.parsing import Incomplete
from bot.app.commands.verbs import VERBS, Verb
from bot.app.inbound import (
    asking,
    decisions,
    doubts,
    draft_choices,
    moves_in_words,
    named_players,
    reply_context,
    requests,
    yes_or_no,
)
from bot.app.inbound.parsed_text import ParsedText, proposal
from bot.app.incoming import Incoming
from bot.errors import BotError, UnknownName
from bot.formats import commands, statements
from bot.formats.commands import Command
from bot.formats.english import courtesy
from bot.formats.mentions import mentioned
from bot.formats.statements import Statement

MOST_SENTENCES = 300
LONGEST_SENTENCE = 1000
LONGEST_LOOK_UP = 10  # words. A longer question may say more than a look-up settles, so it is passed on as well
POINTS_BACK = re.compile(r"(?:it|that|this|him|them|both|all)?", re.I)
NAMES_NOBODY = re.compile(r"(?:him|them|me|us|my|our|your|the|of|a) ", re.I)
# After these, a word that takes any text is surely a verb: "Dispute this", but not "Dispute resolution".
OPENS_A_REASON = re.compile(
    r"\W*\w+(?:\s*[^\w\s]| (?:he|she|i|it|this|that|the|my|our|his|because|please|game)\b)", re.I
)

Reader = Callable[[ParsedText, str], list[Command] | None]

# Each sentence that is no command is offered to these in turn. None means "not mine".
READERS: tuple[Reader, ...] = (
    requests.lock_code,
    draft_choices.rest_of_list,
    draft_choices.choice_in_words,
    asking.availability,
    moves_in_words.same_manager,
    moves_in_words.trade,
    moves_in_words.ranked_list,
    moves_in_words.ranked_claim,
    named_players.another_player,
    named_players.unwanted_claim,
    requests.roster_move,
    reply_context.taking_back,
    reply_context.objection,
    requests.verb_in_a_sentence,
    reply_context.offered_command,
    decisions.decision,
    yes_or_no.unasked_yes,
    requests.forgotten_files,
    named_players.move_in_other_words,
    asking.question,
    named_players.free_agent_named,
    reply_context.witness_words,
)
# List mail gives no commands. Only a roster move or a forgotten file gets a word back.
LIST_READERS: tuple[Reader, ...] = (moves_in_words.trade, requests.roster_move, requests.forgotten_files)


def read(incoming: Incoming, words: str) -> list[Statement]:
    in_use = {name: verb for name, verb in VERBS.items() if _is_in_use(incoming, verb)}
    grammar = {} if incoming.mail.via_list else in_use
    return statements.read(words, grammar, incoming.app.directory(), has_html=bool(incoming.mail.spare_html))


def _is_in_use(incoming: Incoming, verb: Verb) -> bool:
    """An owner's "NOTE: ..." or "AWAY until Monday" is a sentence. So is the deputy's, unless he writes as such."""
    if verb.capitals_only and not (verb.may_be_given_in(incoming) or (incoming.from_an_official and incoming.token)):
        return False
    return not verb.only_while or verb.only_while(incoming.app)


def hear(incoming: Incoming, said: list[Statement]) -> ParsedText:
    parsed = ParsedText(incoming, said)
    if incoming.question and not incoming.mail.via_list:
        yes_or_no.take_answer(parsed)
    for place, statement in enumerate(parsed.said):
        parsed.place = place
        if _is_in_the_signature(parsed, statement):
            parsed.said[place] = parsed.unread[place] = statements.text_of(statement)
        elif isinstance(statement, Command):
            _take_typed(parsed, statement)
        elif statement and not _take_sentence(parsed, statement):
            parsed.unread[parsed.place] = statement
    _take_subject(parsed)
    moves_in_words.one_of_the_claims(parsed)
    parsed.commands = doubts.weighed(parsed, _distinct(parsed))
    return parsed


def _is_in_the_signature(parsed: ParsedText, statement: Statement) -> bool:
    """As "Sign Design Ltd" or "Claims Manager" below his name. Nothing in it is the league's."""
    if parsed.place < 2:  # a name at the top is that of his reader
        return False
    line, directory = statements.text_of(statement), parsed.directory
    first, _, rest = line.partition(" ")
    if not (rest and first.istitle() and courtesy.is_signature(line)) or re.search(r"[\d:]", line):
        return False
    above = statements.text_of(parsed.said[parsed.place - 1])
    is_below_a_name = parsed.place - 1 in parsed.unread and courtesy.ends_in_a_name(above)
    return is_below_a_name and not (any(mentioned(line, directory)) or directory.suggest(rest))


def _distinct(parsed: ParsedText) -> list[Command]:
    """People explain a command in a sentence beside it. A typed one stands, and else the surest saying."""
    kept = [command for command in parsed.commands if command.place not in parsed.prose]
    for command in sorted((each for each in parsed.commands if each not in kept), key=lambda each: bool(each.doubt)):
        if all(commands.bare(each.in_full).lower() != commands.bare(command.in_full).lower() for each in kept):
            kept.append(command)
    return sorted(kept, key=lambda each: each.place)


def _take_sentence(parsed: ParsedText, sentence: str) -> bool:
    parsed.prose[parsed.place] = sentence
    if parsed.place >= MOST_SENTENCES or len(sentence) > LONGEST_SENTENCE:
        return False
    remedies = len(parsed.remedies)
    for reader in LIST_READERS if parsed.incoming.mail.via_list else READERS:
        if (found := reader(parsed, sentence)) is not None:
            parsed.add(found)
            if found and len(sentence.split()) > LONGEST_LOOK_UP and not any(VERBS[c.verb].changes for c in found):
                parsed.unread[parsed.place] = sentence
            return True
        if len(parsed.remedies) > remedies:  # it is for the commissioner to decide
            parsed.unread[parsed.place] = sentence
            return True
    return False


def _take_typed(parsed: ParsedText, command: Command) -> None:
    """What only looks like a command is read as a sentence."""
    is_prose = _is_surely_prose(parsed, command)
    error = None if is_prose or _is_surely_meant(parsed, command) else parsed.obstacle(command)
    if is_prose or error:
        known = len(parsed.commands)
        if _take_sentence(parsed, command.line):
            if command.doubt:  # it may still be the end of the line above
                parsed.commands[known:] = [each.proposed(statements.MAY_RUN_ON) for each in parsed.commands[known:]]
            return
        if not (error and _deserves_a_refusal(parsed, command, error)):
            parsed.unread[parsed.place] = command.line
            return
        del parsed.prose[parsed.place]
    elif commands.reads_as_prose(command, VERBS) and VERBS[command.verb].has_reason:
        if command.verb == "DISPUTE" and (found := decisions.decision(parsed, command.line)):  # "Dispute denied"
            parsed.add(found)
            return
        command = command if OPENS_A_REASON.match(command.line) else proposal(command.in_full, command.line)
    parsed.add([command])


def _is_surely_meant(parsed: ParsedText, command: Command) -> bool:
    verb = VERBS[command.verb]
    if command.mistyped and command.words:
        return False  # "PLEASE SIGN" is two slips from a RELEASE
    if POINTS_BACK.fullmatch(command.words):
        return command.verb == "YES" or (verb.shape != commands.ANYTHING and verb.fits(""))
    if command.verb in ("SIGN", "RELEASE") and parsed.directory.teams_in(command.rest):
        return False  # "for Boston"
    return command.deliberate or command.verb == "PUBLISH"


def _is_surely_prose(parsed: ParsedText, command: Command) -> bool:
    if command.deliberate:
        return False
    if command.verb == "YES" or (commands.reads_as_prose(command, VERBS) and courtesy.is_signature(command.line)):
        return not parsed.directory.players_in(command.rest) or command.verb == "YES"
    is_his_to_give = VERBS[command.verb].may_be_given_in(parsed.incoming)
    return not is_his_to_give and (command.mistyped or command.verb not in ("PUBLISH", "OVERRULE", "UPHOLD"))


def _deserves_a_refusal(parsed: ParsedText, command: Command, error: BotError) -> bool:
    verb = VERBS[command.verb]
    if command.deliberate:
        return True
    if command.mistyped or NAMES_NOBODY.match(command.rest):
        return False
    if parsed.incoming.mail.files and not verb.changes:
        return False  # "Manager Attached"
    if isinstance(error, UnknownName) and verb.is_everyday_word:
        return bool(error.choices) and not statements.is_tentative(command)
    is_near = isinstance(error, Incomplete) or (isinstance(error, UnknownName) and bool(error.choices))
    is_alone = all(each == command or parsed.is_courtesy(statements.text_of(each)) for each in parsed.said[:20])
    return is_near or not statements.is_tentative(command) or (is_alone and verb.changes and not verb.is_everyday_word)


def _take_subject(parsed: ParsedText) -> None:
    """A subject may ask for a look-up. Anything else that it seems to ask for is proposed."""
    incoming, topic = parsed.incoming, parsed.incoming.mail.topic
    if incoming.mail.subject_says_reply or incoming.mail.is_forward or parsed.commands or not topic:
        return
    typed = None if incoming.mail.via_list else commands.parse_line(topic, VERBS)
    is_all = not (incoming.items or parsed.substance)
    if typed and not typed.mistyped and not VERBS[typed.verb].changes:
        is_asked = typed.verb in ("HELP", "STATUS") and not typed.words
        parsed.add([typed] if (is_asked or (is_all and parsed.works(typed))) else [])
    elif found := requests.roster_move(parsed, topic):
        parsed.add([each if each.doubt or each.verb == "RELEASE" else proposal(each.in_full, topic) for each in found])
    elif typed and is_all and parsed.works(typed):
        parsed.add([proposal(replace(typed, mistyped=False).in_full, topic, "A subject gives no command.")])
    elif is_all and not incoming.mail.via_list and ("?" in topic or not incoming.words.strip()):
        parsed.add(moves_in_words.same_manager(parsed, topic) or asking.question(parsed, topic) or [])
