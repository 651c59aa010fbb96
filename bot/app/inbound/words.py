"""What a member's words ask for, and the one rule of when that acts.

A command that changes something acts at once only if the mail's new text holds nothing but commands and courtesy.
Otherwise it is proposed, and one yes carries out the lot.
"""

import re
from dataclasses import replace

from rapidfuzz.distance import OSA

from bot.app.commands.picks import RANK
from bot.app.commands.verbs import VERBS, Verb, written
from bot.app.inbound import answers, roster_talk, sentence_reader
from bot.app.inbound.reading import Reading
from bot.app.incoming import Incoming
from bot.formats import commands, english
from bot.formats.commands import Command
from bot.formats.english import courtesy, files, scan, statements, yes_or_no
from bot.formats.english.phrases import LONGEST_SENTENCE
from bot.formats.english.statements import Statement
from bot.league.model import FREE_AGENT
from bot.phrases import fold
from bot.store import inbox

MOST_SENTENCES = 300
MOST_LOOK_UPS = 30
LONGEST_LOCK_SENTENCE = 10  # words
NOT_YET = "I have done nothing yet, as your mail says more than a plain command."
ON_THE_LIST = "You wrote this to the list, where nothing counts."
THEN_PUBLISH = re.compile(r"(?i)(?:\W+(?:and|then))+\W+(?=publish\b)")
FOR_THE_CARD_GAME = re.compile(r"(?i)\W*hof\b")


def statements_of(incoming: Incoming, words: str) -> list[Statement]:
    directory, mail = incoming.app.directory(), incoming.mail
    teams = [directory.teams[code] for code in incoming.teams]
    names = [mail.sender_name, mail.sender.partition("@")[0], *(f"{team.owner or ''} {team.name}" for team in teams)]
    return statements.read(words, _grammar(incoming), directory, set(fold(" ".join(names)).split()) - {"the"})


def _grammar(incoming: Incoming) -> dict[str, Verb]:
    """Return the verbs in use. An owner's "NOTE: ..." is a sentence, as is the deputy's unless he writes as deputy."""
    holds_a_token = incoming.from_an_official and incoming.token
    return {
        name: verb
        for name, verb in VERBS.items()
        if not incoming.mail.via_list
        and (not verb.capitals_only or verb.may_be_given_in(incoming) or holds_a_token)
        and (not verb.only_while or verb.only_while(incoming.app))
    }


def read(incoming: Incoming, said: list[Statement]) -> Reading:
    reading = Reading(incoming, said)
    if incoming.question and not incoming.mail.via_list:
        answers.take(reading)
    for reading.place, statement in enumerate(reading.said):  # noqa: B020
        if isinstance(statement, Command) and _is_surely_meant(reading, statement):
            _take_command(reading, statement)
        elif (text := statements.text_of(statement)) and not FOR_THE_CARD_GAME.match(text):
            _take_prose(reading, statement)
    if not reading.commands and not reading.declined:
        _take_subject(reading)
        _take_lone_approval(reading)
    roster_talk.rank_the_claims(reading)
    _drop_repeats(reading)
    if not (incoming.mail.is_reply or incoming.is_a_tap) and statements.holds_back(incoming.mail.topic):
        reading.is_plain = False
    if not reading.is_plain:
        _propose(reading)
    return reading


def _propose(reading: Reading) -> None:
    """Make each change wait for a yes. PUBLISH comes last, since the others may belong in its newsletter."""
    incoming = reading.incoming
    if any(command.verb == "YES" for command in reading.commands):  # a yes with more to it is asked again
        reading.commands = [command for command in reading.commands if command.verb != "YES"]
        reading.commands[:0] = map(written, incoming.question.lines if reading.changes else ())
    incoming.asking.wants_firm_yes = any(yes_or_no.takes_back(each.text) for each in reading.loose)
    why, proposed = ON_THE_LIST if incoming.mail.via_list else NOT_YET, []
    for command in sorted(reading.commands, key=lambda each: VERBS[each.verb].publishes):
        is_a_code = command.verb == "LOCK" and (command.deliberate or re.search(r"\d", command.rest))
        asks_by_itself = command.verb in ("RELEASE", "TRADE") and not incoming.from_an_official
        waits = VERBS[command.verb].changes and not (is_a_code or asks_by_itself or command.mistyped)
        proposed.append(replace(command, doubt=why if waits else ""))
    reading.commands = proposed


def _is_surely_meant(reading: Reading, command: Command) -> bool:
    """Return whether it needs no reading as a sentence, as "SIGN Ashby for Boston" and "PUBLISH tomorrow" do."""
    if command.mistyped:
        return (command.deliberate or len(reading.said) <= 3) and reading.works(command)
    verb = VERBS[command.verb]
    if not command.deliberate or (verb.name in sentence_reader.ROSTER_MOVES and not command.team):
        return command.deliberate and reading.works(command)
    has_another = any(word in VERBS for word in command.rest.split())  # which its refusal points out
    return verb.fits(command.rest) or has_another or (verb.changes and reading.works(command))


def _take_command(reading: Reading, command: Command) -> None:
    is_reserved = VERBS[command.verb].changes and statements.is_reserved(command, VERBS)
    is_whole = VERBS[command.verb].fits(command.rest) or command.verb in (*sentence_reader.ROSTER_MOVES, "PICK")
    reading.is_plain &= is_whole and not (is_reserved or command.doubt or command.mistyped)
    reading.add([replace(command, rest=command.rest.strip(" ?")) if is_reserved else command])


def _take_prose(reading: Reading, statement: Statement) -> None:
    text = statements.text_of(statement)
    if len(text) > LONGEST_SENTENCE:
        reading.unread.append(text)
        reading.is_plain = False
        return
    if _continues_a_list(reading, text) or not (text := _without_lock_code(reading, text)):
        return
    for sentence in THEN_PUBLISH.split(text):
        if courtesy.is_courtesy(sentence) or _take_sentence(reading, sentence):
            continue
        reading.is_plain = False
        if isinstance(statement, Command) and statement.deliberate and not (reading.remedies or statement.mistyped):
            reading.add([statement])  # its refusal says what is wrong
        elif not _mentions_forgotten_files(reading, sentence):
            reading.unread.append(sentence)


def _take_sentence(reading: Reading, sentence: str) -> bool:
    if reading.place >= MOST_SENTENCES:
        return False
    if reading.incoming.mail.via_list:
        found = sentence_reader.read_on_the_list(reading, sentence)
    else:
        found = sentence_reader.read(reading, sentence, _grammar(reading.incoming))
    reading.is_plain &= found.is_plain and not (reading.changes and yes_or_no.takes_back(sentence))
    reading.add(found.commands)
    return bool(found.commands)


def _continues_a_list(reading: Reading, text: str) -> bool:
    """Add a line under PICK to its list, if it is ranked or is like a name. A misspelt one makes PICK refuse."""
    last = reading.commands[-1] if reading.commands else None
    if not last or last.verb != "PICK" or reading.loose or len(text.split()) > 5:
        return False
    free = (fold(player.name) for player in reading.incoming.app.directory().roster(FREE_AGENT))
    is_ranked = RANK.match(text) or re.search(r"\d\.$", last.rest)  # "1." was taken for the end of a sentence
    if not (is_ranked or any(OSA.distance(fold(text), name) <= 2 for name in free)):
        return False
    reading.commands[-1] = replace(last, rest=f"{last.rest}; {text}".lstrip("; "), line=f"{last.line} {text}")
    return True


def _without_lock_code(reading: Reading, text: str) -> str:
    """File a lock code that the sentence gives, and return whatever else it says."""
    incoming = reading.incoming
    if incoming.mail.via_list or len(incoming.teams) != 1 or not english.mentions_lock_code(text):
        return text
    following = reading.said[reading.place + 1 : reading.place + 2] if text.endswith(":") else []
    code = english.lock_code("\n".join([text, *map(statements.text_of, following)]))
    has_command = any(each.verb == "LOCK" and each.deliberate for each in statements.commands_in(reading.said))
    if code and not has_command:
        reading.add([written(f"LOCK {code}")])
        reading.said[reading.place + 1 : reading.place + 1 + len(following)] = [""] * len(following)
    elif incoming.mail.files and not has_command:
        incoming.say("You mention a lock code, but I could not pick it out. To file one, reply LOCK and the code.")
    elif not has_command:
        return text
    reading.is_plain &= bool(code) and len(text.split()) <= LONGEST_LOCK_SENTENCE
    return english.without_lock_codes(text)


def _mentions_forgotten_files(reading: Reading, sentence: str) -> bool:
    """Return whether it speaks of attached files in a mail that has none. If so, tell the sender."""
    incoming, mail = reading.incoming, reading.incoming.mail
    if incoming.items or incoming.real_files:
        return False
    may_be_banter = mail.via_list and len(incoming.app.directory().teams_in(mail.topic)) < 2
    if not files.says_attached(sentence, must_name_a_file=may_be_banter):
        return False
    if not (mail.message_id and inbox.twin(incoming.app.db, incoming.id, mail.message_id)):  # a list may strip them
        incoming.record("file", inbox.ItemOutcome("refused", "It speaks of attached files, and has none."))
        incoming.say("Your mail speaks of attached files, but none came with it. Please send them again.")
    return True


def _take_subject(reading: Reading) -> None:
    """Take a look-up from the subject. Anything else that it seems to ask for is proposed."""
    incoming, topic = reading.incoming, reading.incoming.mail.topic
    if incoming.mail.subject_says_reply or incoming.mail.is_forward or courtesy.is_courtesy(topic):
        return
    if topic.upper().strip(" ?!.") in ("HELP", "STATUS") and not incoming.mail.via_list:
        reading.add([written(topic.upper().strip(" ?!."), topic)])
        return
    is_all_he_says = not (incoming.items or reading.unread)
    if is_all_he_says or scan.speaks_of_a_move(topic, incoming.app.directory(), incoming.teams):
        subject = Reading(incoming, [topic])
        _take_sentence(subject, topic)
        wanted = [each for each in subject.commands if is_all_he_says or VERBS[each.verb].changes]
        reading.add(command for command in wanted if "?" in topic or subject.works(command))
        reading.is_plain &= not reading.commands


def _take_lone_approval(reading: Reading) -> None:
    """Propose PUBLISH for a "Looks good" under a draft. Tell the sender of a stray yes that it has not counted."""
    incoming, texts = reading.incoming, [statements.text_of(each) for each in reading.said]
    if reading.commands or incoming.question or incoming.mail.via_list:
        return
    yes = next((text for text in texts if yes_or_no.is_yes(text)), None)
    if yes and not reading.unread and reading.answered_kind == "draft" and reading.works(written("PUBLISH")):
        reading.add([written("PUBLISH", yes)])
        reading.is_plain = False
    elif yes and yes_or_no.has_firm_yes(yes) and reading.is_plain:
        was_a_question = incoming.token and (incoming.token.commands or incoming.from_an_official)
        reading.add([written("YES", yes)] if was_a_question or not (incoming.answered or incoming.items) else [])


def _drop_repeats(reading: Reading) -> None:
    """Keep one of each command, however it spells its names, and no more look-ups than one reply should hold."""
    kept: dict[tuple[str, str, str], Command] = {}
    for command in reading.commands:
        is_a_move = command.verb in sentence_reader.ROSTER_MOVES and len(reading.commands) > 1
        names = reading.scan(command.rest).values("FREE", "OWN") if is_a_move else []
        words = "" if command.verb == "DISPUTE" and not reading.is_plain else commands.bare(command.rest).lower()
        step = str(command.place) if command.verb == "UNDO" and command.line == "UNDO" else ""  # each is another step
        kept.setdefault((command.verb, command.team.lower(), ", ".join(names) or words or step), command)
    too_many = [command for command in kept.values() if not VERBS[command.verb].changes][MOST_LOOK_UPS:]
    if too_many:
        reading.incoming.say(f"I answer {MOST_LOOK_UPS} look-ups in one mail, and have left out {len(too_many)} more.")
    reading.commands = [command for command in kept.values() if command not in too_many]
