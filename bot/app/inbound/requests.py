"""Sentences that ask for something, whatever mail they answer."""

import re

from bot.app.commands.call import Call
from bot.app.commands.verbs import VERBS, Verb, written
from bot.app.inbound import decisions
from bot.app.inbound.parsed_text import ParsedText, order, proposal
from bot.errors import UnknownName
from bot.formats import archive, english, statements
from bot.formats.commands import Command
from bot.formats.english import Wish, courtesy, doubt, files
from bot.league.model import FREE_AGENT
from bot.messages.blocks import Offer
from bot.store import inbox

WORD = re.compile(r"(?<![\w'’-])[A-Za-z]{3,10}(?![\w'’-])")
PLAIN_LEAD_IN = re.compile(
    r"\W*(?:(?:please|ok(?:ay)?|yes|so|and|then|also|now|go ahead|you can|(?:looks|all) (?:good|fine)(?: to me)?)\W+)+",
    re.I,
)
ASKING_LEAD_IN = re.compile(
    r"(?:\b(?:(?:like|want|need|wish|have|going|ready|time|ok|okay|good|free|fine) to|(?:can|could|would) (?:you|i|we)"
    r"|let.?s|i.ll|(?:i|we) will|please|and|so|then|just))(?: please| now)? $|[,:-] $|^$",
    re.I,
)
REFUSES = re.compile(r"n['’]t\b|\b(?:not|no|never|neither|nobody|dont|cant|wont|before|without)\b", re.I)
AND_THEN = re.compile(r"(.+?)(?:\W+(?:and|then))+\W*$", re.I)
ON_THE_LIST = "You wrote this to the list, where nothing counts."


def lock_code(parsed: ParsedText, sentence: str) -> list[Command] | None:
    incoming = parsed.incoming
    if len(incoming.teams) != 1 or not english.mentions_lock_code(sentence):
        return None
    if any(command.verb == "LOCK" for command in statements.commands_in(parsed.said)):
        return []
    if code := english.lock_code(f"{sentence}\n{parsed.following}"):
        if rest := english.without_lock_codes(sentence):
            parsed.unread[parsed.place] = rest
        return [written(f"LOCK {code}")]
    if not incoming.mail.files:
        return None
    incoming.say("You mention a lock code, but I could not pick it out. To file one, reply LOCK and the code.")
    return []


def forgotten_files(parsed: ParsedText, sentence: str) -> list[Command] | None:
    incoming, mail = parsed.incoming, parsed.incoming.mail
    if incoming.items or not all(archive.is_decoration(file.content) for file in mail.files):
        return None
    may_be_banter = mail.via_list and len(parsed.directory.teams_in(mail.topic)) < 2
    if not files.says_attached(sentence, must_name_a_file=may_be_banter):
        return None
    if mail.message_id and inbox.twin(incoming.app.db, incoming.id, mail.message_id):
        return []  # a list has stripped them from its copy
    incoming.record("file", inbox.ItemOutcome("refused", "It speaks of attached files, and has none."))
    incoming.say(
        "Your mail speaks of attached files, but none came with it, so nothing was filed. Please send them again."
    )
    return []


def roster_move(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """A claim, a release, or the cancelling of one."""
    incoming, directory = parsed.incoming, parsed.directory
    # A commissioner with no team speaks for one that he names.
    named = directory.teams_in(sentence)[:1] if incoming.from_commissioner and not incoming.mail.via_list else []
    teams = incoming.teams or tuple(team.code for team in named)
    wishes = [(team, wish) for team in teams for wish in english.wishes(sentence, directory, team)]
    if incoming.mail.via_list:
        wishes = [(team, wish) for team, wish in wishes if _is_possible(parsed, wish, team)]
    surest: dict[str, tuple[str, Wish]] = {}
    for team, wish in wishes:
        if wish.name not in surest or wish.plain > surest[wish.name][1].plain:
            surest[wish.name] = team, wish
    found = [command for team, wish in surest.values() if (command := command_for(parsed, wish, team))]
    return found or None


def _is_possible(parsed: ParsedText, wish: Wish, team: str) -> bool:
    """On the list, anything else is banter."""
    home = team if wish.action == "release" else FREE_AGENT
    try:
        return parsed.directory.player(wish.name, home).team == home
    except UnknownName:
        return False


def command_for(parsed: ParsedText, wish: Wish, team: str) -> Command | None:
    incoming, sentence = parsed.incoming, english.without_lock_codes(wish.sentence) or wish.name
    line, via_list = f"{wish.action.upper()} {wish.name}", incoming.mail.via_list
    for_team = f"FOR {wish.team or team} {line}"
    is_one_of_his = len(incoming.teams) == 1 or wish.action != "sign"
    if wish.plain and incoming.teams and (wish.action == "release" or not via_list):
        is_named = any(each.code == team for each in parsed.directory.teams_in(sentence))
        return order(for_team if is_named and not is_one_of_his else line, sentence)
    typed = [each for each in statements.commands_in(parsed.said) if each.deliberate and each.line != wish.sentence]
    if any(wish.name.lower() in each.rest.lower() for each in typed):
        return None
    parsed.remedies.append(Offer(f"Let him {wish.action} {wish.name}", for_team))
    if wish.plain and via_list:
        return proposal(line if is_one_of_his else for_team, sentence, ON_THE_LIST)
    if via_list or (wish.team and wish.team not in incoming.teams and not incoming.from_commissioner):
        return None
    return proposal(line if incoming.teams and is_one_of_his and not wish.team else for_team, sentence)


def verb_in_a_sentence(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """Any verb of the table after words that ask for it, as in "Please void game 3: wrong rosters"."""
    for word in () if courtesy.is_signature(sentence) else WORD.finditer(sentence):
        verb, lead_in = VERBS.get(word[0].upper()), sentence[: word.start()]
        is_shouted = word[0].isupper() and not sentence.isupper()
        if not verb or not _is_asked_for(verb, lead_in, is_shouted):
            continue
        if verb.is_everyday_word and not verb.changes and parsed.incoming.items:
            continue  # "Seattle at Portland, game 412" says what a file is
        rest = sentence[word.end() :].strip(" ,:?")
        is_whole = verb.fits(rest)
        command = order(f"{verb.name} {rest}".strip() if is_whole else verb.name, sentence)
        if (is_whole or (verb.changes and verb.fits(""))) and _may_be_given(parsed, command):
            is_plain = is_whole and PLAIN_LEAD_IN.fullmatch(lead_in) and not _has_reservations(verb, sentence)
            asked = command if is_plain or not verb.changes else proposal(command.in_full, sentence)
            return [*(_before_publishing(parsed, lead_in) if verb.name == "PUBLISH" else ()), asked]
    return None


def _before_publishing(parsed: ParsedText, lead_in: str) -> list[Command]:
    """In "Do this, then publish", the first half must not vanish."""
    first_half = AND_THEN.match(lead_in)
    if not first_half or PLAIN_LEAD_IN.fullmatch(lead_in) or parsed.is_courtesy(first_half[1]):
        return []
    if not (found := decisions.decision(parsed, first_half[1])):
        parsed.unread[parsed.place] = first_half[1]
    return found or []


def _is_asked_for(verb: Verb, lead_in: str, is_shouted: bool) -> bool:
    if verb.name == "YES" or verb.takes_text or verb.secret or REFUSES.search(lead_in.rpartition(",")[2]):
        return False
    return is_shouted or (
        not verb.capitals_only and bool(PLAIN_LEAD_IN.fullmatch(lead_in) or ASKING_LEAD_IN.search(lead_in))
    )


def _has_reservations(verb: Verb, sentence: str) -> bool:
    """A reason may well have a "not" or a "wrong" in it."""
    return ("?" in sentence or doubt.is_conditional(sentence)) if verb.has_reason else doubt.qualifies(sentence)


def _may_be_given(parsed: ParsedText, command: Command) -> bool:
    if command.verb == "PUBLISH":
        return Call.of(parsed.incoming).may_publish  # no rehearsal: a stale draft is answered with a fresh one
    return parsed.works(command)
