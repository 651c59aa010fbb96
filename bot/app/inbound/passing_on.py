"""Words on which nothing was done. An owner's go to the commissioner, whole, and their writer is told."""

import re

from bot.app import outgoing, wording
from bot.app.attachments import manager_notes
from bot.app.commands.verbs import VERBS
from bot.app.inbound.parsed_text import ParsedText
from bot.app.incoming import Answer, Incoming
from bot.formats import archive, english, statements
from bot.formats.english import courtesy
from bot.formats.statements import Statement
from bot.messages.blocks import Offer
from bot.phrases import listed
from bot.store import inbox
from bot.store.inbox import ItemOutcome

LONGEST_PASSED_ON = 20_000
MOST_QUOTED = 12
AWAY = re.compile(
    r"out of (?:the )?office|on (?:vacation|holiday|leave)|absente? du bureau|automat\w+ (?:reply|response)", re.I
)
OFFICE_WORDS = re.compile(r"(?:disputes?|witness) (?:resolution|enquir|inquir|quer|request|matter|statement)", re.I)
NO_WORDS = "I found no words of yours in this mail, so nothing has changed. Write above anything that you quote."
FOR_HELP = "For the commands that I know, reply HELP."


def is_unmarked_robot(incoming: Incoming, said: list[Statement]) -> bool:
    """An out-of-office reply with no header or subject to say so. A person on holiday may give commands too."""
    if not incoming.mail.is_reply or not AWAY.search(incoming.words[:600]):
        return False
    gives_orders = any(each.deliberate or not OFFICE_WORDS.match(each.line) for each in statements.commands_in(said))
    asks = any(english.wishes(incoming.words, incoming.app.directory(), team) for team in incoming.teams)
    return not (gives_orders or asks)


def file_unanswered(incoming: Incoming) -> None:
    if not incoming.from_commissioner:
        _tell_commissioner(incoming, _all_words(incoming), [])
    incoming.record("note", ItemOutcome("ignored", "It reads as an automatic reply."))


def account_for_the_rest(parsed: ParsedText, has_a_game: bool) -> None:
    incoming, rest = parsed.incoming, parsed.substance
    manager_notes.show_words_not_passed_on(incoming, rest)
    has_news = bool(parsed.commands or incoming.items)
    is_owed_a_word = not incoming.mail.via_list and _is_owed_a_word(parsed, rest, has_a_game)
    # Even banter under a ruling may be a grievance, so the commissioner sees it, though nobody is answered.
    remarks_on_a_ruling = incoming.game and not has_news and courtesy.idle_words(rest) > 0
    is_for_the_commissioner = is_owed_a_word or parsed.remedies or parsed.has_wavered or remarks_on_a_ruling
    is_passed_on = bool(is_for_the_commissioner) and not incoming.from_commissioner
    has_draft_list = any(command.verb == "PICK" for command in parsed.commands)  # which is private even from him
    is_passed_on &= bool(rest) or not has_draft_list
    passed = "your other words" if has_draft_list else "your whole mail"
    if is_passed_on:
        _tell_commissioner(incoming, " ".join(rest) if has_draft_list else _all_words(incoming), parsed.remedies)
    if not has_news:
        where = " It is in the digest." if is_passed_on else ""
        incoming.record("note", ItemOutcome("ignored", f"No result or command in it.{where}"))
    if incoming.mail.via_list:
        return
    if parsed.is_undecided and not any(VERBS[command.verb].changes for command in parsed.commands):
        _ask_again(incoming)
    if is_owed_a_word or (parsed.commands and rest and incoming.from_commissioner):
        incoming.closing = _closing(incoming, rest, bool(parsed.commands or incoming.answers), passed)
    elif is_passed_on and parsed.commands:
        incoming.closing = Answer(f"The commissioner gets {passed} too.")
    elif not (has_news or incoming.answers or incoming.words):
        incoming.say(f"{NO_WORDS} {FOR_HELP}")


def _is_owed_a_word(parsed: ParsedText, rest: list[str], has_a_game: bool) -> bool:
    incoming, mail = parsed.incoming, parsed.incoming.mail
    has_files = any(not archive.is_decoration(file.content) for file in mail.files)
    if incoming.items or (has_files and parsed.commands):  # words beside a file are mostly about it
        return bool(incoming.game and rest and not has_a_game) or any(map(courtesy.asks_something, rest))
    if has_files:
        return True
    if not (rest or parsed.commands or mail.is_reply):  # the subject may be all that he says
        return not courtesy.is_small_talk([mail.topic, *parsed.unread.values()]) or mail.is_forward
    is_small_talk = courtesy.is_small_talk(list(parsed.unread.values()), is_about_a_game=incoming.game is not None)
    return bool(rest) and (bool(parsed.remedies) or not is_small_talk)


def _ask_again(incoming: Incoming) -> None:
    incoming.asking = question = incoming.question
    question.wants_firm_yes = True
    waiting = "".join(f"\n> {line.splitlines()[0]}" for line in question.lines)
    ask = f"If you want this, reply YES alone:{waiting}" if waiting else "Reply with the name or the number alone."
    incoming.answers.append(Answer(f"I have done nothing, as your answer was not a plain one. {ask}", cap="question"))


def _closing(incoming: Incoming, rest: list[str], has_answers: bool, passed: str) -> Answer:
    quoted = "".join(f"\n> {wording.excerpt(each, 300)}" for each in rest[:MOST_QUOTED])
    quoted += f"\n> (and {len(rest) - MOST_QUOTED} more)" if len(rest) > MOST_QUOTED else ""
    if incoming.from_commissioner:
        opening = (
            "I did not act on this:" if has_answers else "I found no command in your mail, so nothing has changed."
        )
        return Answer(f"{opening}{quoted}" + ("" if has_answers else f"\n{FOR_HELP}"))
    if has_answers:
        return Answer(f"I did not act on this, and have passed {passed} to the commissioner:{quoted}")
    hint = "The ruling stands unless you dispute it: reply with DISPUTE and your reason." if incoming.game else FOR_HELP
    return Answer(f"I have passed your words on to the commissioner. Nothing has changed.{quoted}\n{hint}")


def _all_words(incoming: Incoming) -> str:
    return incoming.mail.full_text if incoming.mail.is_forward else incoming.words


def _tell_commissioner(incoming: Incoming, words: str, remedies: list[Offer]) -> None:
    mail, game = incoming.mail, incoming.game
    about = f"replied about game {game.number}" if game else f'wrote ("{outgoing.without_token(mail.topic)[:80]}")'
    where = " on the list" if mail.via_list else ""
    text = outgoing.without_token("\n".join([words, *mail.other_texts])[: 2 * LONGEST_PASSED_ON])
    words = wording.excerpt(english.without_lock_codes(text), LONGEST_PASSED_ON)
    names = [f'"{file.name}"' for file in mail.files[:10] if file.name and not archive.is_decoration(file.content)]
    files = f" Attached: {listed(names)}." if names else ""
    offers = [*remedies, *([Offer("Take it as a dispute", f"DISPUTE {game.number}", blank="why")] if game else [])]
    offers += [Offer("Answer him", f"TELL {team}:", blank="your words") for team in incoming.teams[:1]]
    text = f"{mail.sender} {about}{where}.{files}"
    inbox.add_notice(incoming.app.db, text, *dict.fromkeys(offers), kind="words", about=mail.sender, words=words)
