"""A reply to the bot's own question, in ordinary words."""

import re

from bot.app import outgoing
from bot.app.commands.call import Call
from bot.app.commands.verbs import VERBS, written
from bot.app.inbound import missing_word, named_players
from bot.app.inbound.parsed_text import ParsedText, order, proposal
from bot.app.questions import Question
from bot.formats import statements
from bot.formats.commands import Command
from bot.formats.english import courtesy, doubt, stance
from bot.formats.mentions import mentioned, spelled_out
from bot.formats.question_words import A_MOVE
from bot.formats.statements import Statement
from bot.phrases import fold
from bot.store import inbox, outbox

LONGEST_CORRECTION = 6  # words
AND_MORE = re.compile(r"(?i)^((?:yes|yep|yeah|sure|ok)\W*(?:please\W*)?)(?:and|also)\W+(?=(?:\w+\W+){2}\w)")


def take_answer(parsed: ParsedText) -> None:
    """Takes the statements that answer the question out of `parsed.said`, and acts on them."""
    question = parsed.incoming.question
    parsed.said = [part for statement in parsed.said for part in _parts(statement)]
    if question.blank and missing_word.take(parsed, question):
        return
    verdicts = _verdicts(parsed, question)
    answers = [statements.text_of(parsed.said[place]) for place in verdicts]
    for place in verdicts:
        parsed.said[place] = ""
    others = [each for each in parsed.said if isinstance(each, str) and each and not courtesy.is_from_a_gateway(each)]
    if set(verdicts.values()) == {"no"}:
        _decline(parsed, question, [*answers, *others])
    elif question.lines and set(verdicts.values()) == {"yes"} and _is_wholehearted(parsed, answers, others):
        parsed.place = min(verdicts)
        parsed.add([written("YES", answers[0])])
    elif (
        verdicts
        or any(map(stance.is_firm_yes, others))
        or not (statements.commands_in(parsed.said) or courtesy.is_small_talk(others))
    ):
        for place, words in zip(verdicts, answers, strict=True):
            parsed.unread[place] = words
        parsed.is_undecided = True


def unasked_yes(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """A yes to a question that is closed, or that cannot be found. He must not think that it has counted."""
    incoming = parsed.incoming
    seems_an_answer = incoming.token or (len(parsed.said) == 1 and not incoming.answered and not incoming.items)
    has_commands = parsed.commands or statements.commands_in(parsed.said[parsed.place + 1 :])
    is_yes = stance.agrees(fold(sentence)) and stance.is_firm_yes(sentence)
    return [order("YES", sentence)] if is_yes and seems_an_answer and not has_commands else None


def _parts(statement: Statement) -> list[Statement]:
    """A typed yes is judged like any other, and "Yes, and sign Ashby" says two things."""
    if isinstance(statement, Command) and statement.verb != "YES":
        return [statement]
    return [part for part in AND_MORE.split(statements.text_of(statement)) if part]


def _verdicts(parsed: ParsedText, question: Question) -> dict[int, stance.Verdict]:
    asked = set(fold(" ".join(question.lines)[:2000]).split())
    found: dict[int, stance.Verdict] = {}
    for place, statement in enumerate(parsed.said[:100]):
        words = statements.text_of(statement)
        may_answer = isinstance(statement, str) or statements.is_tentative(statement) or not statement.rest
        if _restates(question, words):
            found[place] = "yes"
        elif may_answer and (verdict := stance.verdict(words, asked)):
            found[place] = verdict
    return found


def _restates(question: Question, words: str) -> bool:
    """As "Release him" answers "Do you want to release Lou Birch?"."""
    if len(question.lines) != 1 or "?" in words:
        return False
    verb, _, rest = fold(question.lines[0][:100]).partition(" ")
    verbs = f"{verb}|cut|drop|waive" if verb == "release" else verb
    objects = "|".join(filter(None, ["him", "it", "them", rest, rest.rpartition(" ")[2]]))
    pattern = rf"(?:(?:please|just|ok|sure) )*(?:{verbs})(?: (?:{objects}))?(?: please| thanks)?"
    return re.fullmatch(pattern, fold(words[:200])) is not None


def _is_wholehearted(parsed: ParsedText, answers: list[str], others: list[str]) -> bool:
    question, directory = parsed.incoming.question, parsed.directory
    asked = " ".join(question.lines)
    if any(player.name not in asked for words in answers for player in directory.players_in(words)):
        return False
    if any(_names_another(parsed, words, asked) for words in others):
        return False
    names = [fold(player.name).split()[-1] for player in directory.players_in(asked[:2000])]
    if doubt.doubting([], others, asked.split()[0], names):
        return False
    is_firm = any(stance.is_firm_yes(words) or _restates(question, words) for words in answers)
    return is_firm or (not question.wants_firm_yes and courtesy.is_small_talk(others))


def _names_another(parsed: ParsedText, sentence: str, asked: str) -> bool:
    """As "Birch, I mean": a few words about a team-mate of the player in question, which ask for no move of his."""
    directory = parsed.directory
    if len(sentence.split()) > LONGEST_CORRECTION or A_MOVE.search(fold(sentence)) or courtesy.is_signature(sentence):
        return False
    teams = {player.team for player in directory.players_in(asked[:2000])}
    named = (
        directory.fits(name, team, typed=True)
        for team in teams
        for name in mentioned(sentence, directory, team).players
    )
    return any(fits and all(each.team in teams and each.name not in asked for each in fits) for fits in named)


def _decline(parsed: ParsedText, question: Question, words: list[str]) -> None:
    incoming = parsed.incoming
    if token := incoming.token:
        outbox.spend(incoming.app.db, token)
        inbox.close_questions(incoming.app.db, token.mail or 0, "refused", "He answered no.")
        if not token.mail:  # no mail of his own had led to the question
            topic = outgoing.without_token(incoming.mail.topic)[:100]
            inbox.add_notice(incoming.app.db, f'{incoming.mail.sender} answered no to "{topic}".')
    incoming.record("command", inbox.ItemOutcome("processed", "No: nothing was done."))
    dropped = "".join(f"\n> {line.splitlines()[0]}" for line in question.lines)
    incoming.say(f"Understood: nothing was done.{' I have dropped this:' if dropped else ''}{dropped}", changed=True)
    for command in map(written, question.lines):
        if (on_no := VERBS[command.verb].on_no) and (news := on_no(Call.of(incoming), command)):
            incoming.say(news, changed=True)
    _propose_another(parsed, question, words)


def _with_whole_names(parsed: ParsedText, sentence: str, team: str) -> str:
    """A surname counts in a correction, but not in a remark or a signature."""
    corrects = named_players.MEANS_ANOTHER.search(fold(sentence)) or re.fullmatch(r"no \w+", fold(sentence))
    return spelled_out(sentence, parsed.directory, team) if corrects else sentence


def _propose_another(parsed: ParsedText, question: Question, words: list[str]) -> None:
    """As in "No, I meant Birch". He takes the place of his team-mate in the question."""
    if len(question.lines) != 1 or statements.commands_in(parsed.said):
        return
    directory, line = parsed.directory, question.lines[0]
    asked = directory.players_in(line[:2000])
    named = [
        (each, player)
        for each in (words[:5] if asked else ())
        if len(asked) == 1 or named_players.MEANS_ANOTHER.search(fold(each[:300]))
        for player in directory.players_in(_with_whole_names(parsed, each[:300], asked[0].team))
        if player not in asked
    ]
    if len(named) != 1:
        return
    sentence, player = named[0]
    replaced = asked if len(asked) == 1 else [each for each in asked if each.team == player.team]
    if len(replaced) == 1:
        instead = proposal(line.replace(replaced[0].name, player.name), sentence, "You name another player.")
        if parsed.works(instead):
            parsed.said = [each if each != sentence else "" for each in parsed.said]
            parsed.add([instead])
