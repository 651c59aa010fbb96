"""Words on which nothing was done. An owner's go to the commissioner, whole, and their writer is told."""

import re

from bot.app import wording
from bot.app.attachments import manager_notes
from bot.app.inbound.reading import Reading
from bot.app.incoming import Answer, Incoming
from bot.formats import english
from bot.formats.english import banter, courtesy, statements, yes_or_no
from bot.formats.english.statements import Statement
from bot.messages.blocks import Content, Offer, Quote
from bot.phrases import listed, without_token
from bot.store import inbox
from bot.store.inbox import ItemOutcome

LONGEST_PASSED_ON = 20_000
MOST_QUOTED = 12
MOST_SUGGESTIONS = 4
AWAY = re.compile(
    r"out of (?:the )?office|on (?:vacation|holiday|leave)|absente? du bureau|automat\w+ (?:reply|response)", re.I
)
OFFICE_WORDS = re.compile(r"(?:disputes?|witness) (?:resolution|enquir|inquir|quer|request|matter|statement)", re.I)
NO_WORDS = "I found no words of yours in this mail, so nothing has changed. Write above anything that you quote."
HELP = Offer("See the commands", "HELP")


def is_unmarked_robot(incoming: Incoming, said: list[Statement]) -> bool:
    """Return whether it is an out-of-office reply with no header to say so. A person on holiday may give commands."""
    if not incoming.mail.is_reply or not AWAY.search(incoming.words[:600]):
        return False
    gives_orders = any(each.deliberate or not OFFICE_WORDS.match(each.line) for each in statements.commands_in(said))
    return not (gives_orders or incoming.app.directory().players_in(incoming.words[:2000]))


def file_unanswered(incoming: Incoming) -> None:
    if not incoming.from_commissioner:
        _tell_commissioner(incoming, _all_words(incoming), [])
    incoming.record("note", ItemOutcome("ignored", "It reads as an automatic reply."))


def account_for_the_rest(reading: Reading, has_a_game: bool) -> None:
    """Pass on the words that need a person, and tell their writer what became of them."""
    incoming, rest = reading.incoming, reading.unread
    manager_notes.show_words_not_passed_on(incoming, rest)
    has_news = bool(reading.commands or incoming.items)
    is_owed_a_word = not incoming.mail.via_list and _is_owed_a_word(reading, has_a_game)
    # Even banter under a ruling may be a grievance, so the commissioner sees it, though nobody is answered.
    remarks_on_a_ruling = incoming.game and not has_news and not banter.is_banter(rest)
    has_wavered = reading.changes and any(yes_or_no.takes_back(text) for text in rest)
    needs_a_person = is_owed_a_word or reading.remedies or reading.is_for_a_person or remarks_on_a_ruling or has_wavered
    has_draft_list = any(
        command.verb == "PICK" for command in reading.commands
    )  # which is private even from the commissioner
    is_passed_on = bool(needs_a_person and not incoming.from_commissioner and (rest or not has_draft_list))
    if is_passed_on:
        _tell_commissioner(incoming, " ".join(rest) if has_draft_list else _all_words(incoming), reading.remedies)
    if not has_news:
        where = " It is in the digest." if is_passed_on else ""
        incoming.record("note", ItemOutcome("ignored", f"No result or command in it.{where}"))
    if incoming.mail.via_list:
        return
    if _is_undecided(reading):
        _ask_again(incoming)
    passed = "your other words" if has_draft_list else "your whole mail"
    if incoming.from_commissioner and (is_owed_a_word or (reading.commands and rest)):
        incoming.closing = Answer(_not_acted_on(reading, "I did not act on this:"))
    elif is_owed_a_word and not any(command.doubt for command in reading.commands):
        opening = f"I did not act on this, and have passed {passed} to the commissioner:"
        incoming.closing = Answer(_not_acted_on(reading, opening))
    elif is_passed_on and reading.commands:
        incoming.closing = Answer(f"The commissioner gets {passed} too.")
    elif not (has_news or incoming.answers or incoming.words):
        incoming.say([NO_WORDS, HELP])


def _is_owed_a_word(reading: Reading, has_a_game: bool) -> bool:
    incoming, mail, rest = reading.incoming, reading.incoming.mail, reading.unread
    if incoming.items or (incoming.real_files and reading.commands):  # words beside a file are mostly about it
        return bool(incoming.game and rest and not has_a_game) or any(map(banter.asks_something, rest))
    if incoming.real_files:
        return True
    said = [statements.text_of(each) for each in reading.said]
    if not (rest or reading.commands or mail.is_reply):  # the subject may be all that he says
        return not banter.is_banter([mail.topic, *said]) or mail.is_forward
    pleasantries = [] if reading.commands else list(filter(courtesy.is_courtesy, said))
    return bool(rest) and (bool(reading.remedies) or not banter.is_banter([*pleasantries, *rest], bool(incoming.game)))


def _is_undecided(reading: Reading) -> bool:
    """Return whether he answers a question, but with neither a plain yes nor a no."""
    if not reading.incoming.question or reading.changes or reading.incoming.answers:
        return False
    has_approved = any(not text or yes_or_no.is_yes(text) for text in map(statements.text_of, reading.said))
    return has_approved or bool(reading.loose and not (reading.unread and banter.is_banter(reading.unread)))


def _ask_again(incoming: Incoming) -> None:
    incoming.asking = question = incoming.question
    question.wants_firm_yes = True
    ask = "If you want this, reply YES alone:" if question.lines else "Reply with the name or the number alone."
    news = f"I have done nothing, as your answer was not a plain one. {ask}"
    incoming.answers.append(Answer([news, Quote(question.summary)], cap="question"))


def _not_acted_on(reading: Reading, opening: str) -> Content:
    """Quote the unread sentences, and offer what he may have wanted. `opening` is for a mail that has other answers."""
    incoming, rest = reading.incoming, reading.unread
    lines = [wording.excerpt(each, 300) for each in rest[:MOST_QUOTED]]
    lines += [f"(and {len(rest) - MOST_QUOTED} more)"] * (len(rest) > MOST_QUOTED)
    quote, offers = Quote("\n".join(lines)), reading.suggestions[:MOST_SUGGESTIONS]
    if reading.commands or incoming.answers:
        return [opening, quote, offers]
    if incoming.from_commissioner:
        return ["I found no command in your mail, so nothing has changed.", quote, offers, HELP]
    if incoming.game and set(incoming.game.teams) & set(incoming.teams):
        offers.append(Offer("Dispute the ruling", f"DISPUTE {incoming.game.number}", blank="your reason"))
    unsure = "I am not sure what you are asking, so " if reading.suggestions else ""
    return [f"{unsure}I have passed your words on to the commissioner. Nothing has changed.", quote, offers, HELP]


def _all_words(incoming: Incoming) -> str:
    return incoming.mail.full_text if incoming.mail.is_forward else incoming.words


def _tell_commissioner(incoming: Incoming, words: str, remedies: list[Offer]) -> None:
    mail, game = incoming.mail, incoming.game
    about = f"replied about game {game.number}" if game else f'wrote ("{without_token(mail.topic)[:80]}")'
    where = " on the list" if mail.via_list else ""
    text = without_token("\n".join([words, *mail.other_texts])[: 2 * LONGEST_PASSED_ON])
    words = wording.excerpt(english.without_lock_codes(text), LONGEST_PASSED_ON)
    names = [f'"{file.name}"' for file in incoming.real_files[:10] if file.name]
    files = f" Attached: {listed(names)}." if names else ""
    offers = [*remedies, *([Offer("Take it as a dispute", f"DISPUTE {game.number}", blank="why")] if game else [])]
    offers += [Offer("Answer him", f"TELL {team}:", blank="your words") for team in incoming.teams[:1]]
    text = f"{mail.sender} {about}{where}.{files}"
    inbox.add_notice(incoming.app.db, text, *dict.fromkeys(offers), kind="words", about=mail.sender, words=words)
