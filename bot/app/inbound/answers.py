"""A reply to the bot's own question: a yes, a no, or the one name, number or reason that a command lacked."""

import re

from bot.app.commands.call import Call
from bot.app.commands.parsing import Incomplete
from bot.app.commands.verbs import VERBS, written
from bot.app.inbound.reading import Reading
from bot.app.incoming import BLANK, Question
from bot.formats.commands import Command
from bot.formats.english import courtesy, statements, yes_or_no
from bot.formats.english.statements import Statement
from bot.messages.blocks import Content, Quote
from bot.phrases import fold, without_token
from bot.store import inbox, outbox

AND_MORE = re.compile(r"(?i)^((?:yes|yep|yeah|sure|ok)\W*(?:please\W*)?)(?:and|also)\W+(?=(?:\w+\W+){1,2}\w)")
AROUND_A_NAME = re.compile(
    r"^(?:(?:no|nope|sorry|oops|oh|i meant?|i want|it.?s|it is|it was|that.?s|for|the|game|make (?:it|that))\b\W*)+"
    r"|(?:\W+(?:one|guy|please|thanks|sorry))*\W*$",
    re.I,
)
ORDINALS = {"first": 0, "former": 0, "1": 0, "second": 1, "latter": 1, "2": 1, "third": 2, "3": 2}
LONGEST_NAME = 5  # words


def take(reading: Reading) -> None:
    """Use up the statements that answer the open question. A yes becomes the command YES."""
    question = reading.incoming.question
    reading.said = [part for statement in reading.said for part in _parts(statement)]
    if question.blank and (_take_reason if question.wants_any_words else _take_missing_word)(reading, question):
        return
    texts = dict(enumerate(map(statements.text_of, reading.said[:100])))
    typed = {place for place, each in enumerate(reading.said) if isinstance(each, Command) and each.deliberate}
    yeses = [place for place, text in texts.items() if _is_yes(reading, question, text)]
    others = {place: text for place, text in texts.items() if place not in typed and place not in yeses}
    noes = [place for place, text in others.items() if yes_or_no.is_no(text)]
    is_plain = all(yes_or_no.is_plain_no(text) or courtesy.is_courtesy(text) for text in others.values()) and not yeses
    if noes and question.is_a_trade_offer and not is_plain:  # a no ends the offer, so it is asked again
        reading.is_plain = False
    elif noes and not any(yes_or_no.has_firm_yes(texts[place]) for place in range(noes[0])):
        _decline(reading, question)
        for place in noes:  # "No, I meant Birch" has more to say
            reading.said[place] = texts[place] if reading.scan(texts[place]).players else ""
            reading.is_plain &= place == 0 and len(texts[place].split()) <= 3
    elif question.lines:
        hedged = [place for place, text in others.items() if yes_or_no.has_firm_yes(text.partition(" ")[0])]
        reading.unread += [texts[place] for place in hedged]
        reading.is_plain &= not hedged
        for place in (*yeses, *hedged):
            reading.said[place] = ""
        reading.add(written("YES", texts[place]) for place in (*yeses, *hedged)[:1])


def _parts(statement: Statement) -> list[Statement]:
    """Split "Yes, and sign Ashby" in two, and turn a typed YES into text, to be judged like any other yes."""
    if not isinstance(statement, str) and statement.verb != "YES":
        return [statement]
    return [part for part in AND_MORE.split(statements.text_of(statement)) if part]


def _is_yes(reading: Reading, question: Question, text: str) -> bool:
    """Return whether the text is a yes. A mere "OK" is not, where it may only mean that he has read the question."""
    asked = written(question.lines[0]) if len(question.lines) == 1 else written("YES")
    names = [player.name for player in reading.incoming.app.directory().players_in(asked.rest[:2000])]
    if not yes_or_no.is_yes(text, asked.verb.lower(), fold(" ".join(names)).split()):
        return False
    is_firm = yes_or_no.has_firm_yes(text) or asked.verb.lower() in fold(text).split()
    only_thanks = question.is_a_trade_offer and re.search(r"(?i)thanks?\b|thx|no problem", text)
    return is_firm or not (question.wants_firm_yes or only_thanks or statements.commands_in(reading.said))


def _decline(reading: Reading, question: Question) -> None:
    incoming, db = reading.incoming, reading.incoming.app.db
    if token := incoming.token:
        outbox.spend(db, token)
        inbox.close_questions(db, token.mail or 0, "refused", "He answered no.")
        if not token.mail:  # no mail of his own led to the question
            topic = without_token(incoming.mail.topic)[:100]
            inbox.add_notice(db, f'{incoming.mail.sender} answered no to "{topic}".')
    incoming.record("command", inbox.ItemOutcome("processed", "No: nothing was done."))
    news = "Understood: nothing was done."
    dropped: Content = [f"{news} I have dropped this:", Quote(question.summary)] if question.lines else news
    asked = map(written, question.lines)
    ended = [more for each in asked if (on_no := VERBS[each.verb].on_no) and (more := on_no(Call.of(incoming), each))]
    incoming.say(ended or dropped, changed=True)
    reading.declined = question.lines


def _take_missing_word(reading: Reading, question: Question) -> bool:
    """Return whether the reply gives the name or number. Only courtesy or a "no" may stand before it."""
    for place, statement in enumerate(reading.said[:3]):
        text = statements.text_of(statement)
        words = AROUND_A_NAME.sub("", courtesy.without_courtesy(text[:200]))
        is_a_command = not isinstance(statement, str) and statement.verb != "GAME" and not statement.mistyped
        is_his_name = place > 0 and yes_or_no.is_no(statements.text_of(reading.said[place - 1])) and " " not in text
        if words and not (is_a_command or is_his_name or "?" in text) and len(words.split()) <= LONGEST_NAME:
            command = written(question.blank.replace(BLANK, _chosen(reading, question, words), 1), text)
            error = reading.obstacle(command)
            if not error or (isinstance(error, Incomplete) and error.blank.count(BLANK) and words in error.blank):
                reading.said[: place + 1] = [""] * (place + 1)
                reading.add([command])
                return True
        if words and not courtesy.is_courtesy(text):
            break
    return False


def _chosen(reading: Reading, question: Question, words: str) -> str:
    """Return the choice that the words give by its place in the list, a part of its name, or its team."""
    place, directory = ORDINALS.get(fold(words)), reading.incoming.app.directory()
    if place is not None and len(question.choices) > max(1, place):
        return question.choices[place]
    said, teams = set(fold(words).split()), directory.teams_called(words)
    fitting = [
        choice
        for choice in question.choices
        if said <= set(fold(choice).split()) or any(player.team in teams for player in directory.players_in(choice))
    ]
    return fitting[0] if len(fitting) == 1 else words


def _take_reason(reading: Reading, question: Question) -> bool:
    """Return whether the reply gives the reason. Any words could be one, so the command is only proposed."""
    words = reading.sentences()
    if not words or statements.commands_in(reading.said) or yes_or_no.takes_back(words[0]) or fold(words[0]) == "no":
        return False
    reading.said, reading.is_plain = [], False
    reading.add([written(question.blank.replace(BLANK, " ".join(words)[:1000]), words[0])])
    return True
