"""Sentences that mean something only in the light of the mail that they answer."""

import re

from bot.app.commands.verbs import VERBS
from bot.app.inbound.parsed_text import NO_REASON, ParsedText, order, proposal
from bot.formats import english, statements
from bot.formats.commands import Command
from bot.formats.english import doubt, sentences, stance
from bot.formats.english.phrases import anywhere, one_of
from bot.league.model import Player
from bot.phrases import fold

# How the bot's mails offer a command: "To withdraw, reply CANCEL Gus Ashby." and "- To count it: ACCEPT 4"
IN_A_SENTENCE = re.compile(r"(?P<label>[^.]*?),? (?:reply|send) (?P<line>[A-Z]{3,}\b.*?)\.?$")
IN_A_LIST = re.compile(r"^- (?P<label>(?:To|If) [^:\n]+): (?P<line>[A-Z]{3,}\b.*)$", re.M)
INVERSES = ("CANCEL", "UNDO")
LEAD_IN = r"(?:(?:please|ok|okay|yes|just|actually|sorry|oops|no|lets|i|id|ill|like to|want to|(?:can|could) you) )*"
CANCELS = re.compile(
    rf"{LEAD_IN}(?:cancel|undo|withdraw|retract|scratch|strike|take back)"
    r"(?: (?:it|that|this|him|them|both|all|my|the|one|claims?|release|request|signing|move|please|thanks))*"
)
DISPUTES = re.compile(
    rf"{LEAD_IN}(?:we |hereby |formally |am |im |would like to |wish to )*disput(?:e|ing)(?: (?:this|that|the|it)\b|$)"
)
OPPOSES = one_of(r"object\w*, protest\w*, appeal\w*, contest\w*, challeng\w+, disagree, disput\w+")
OBJECTS = anywhere(rf"""
    (?:i|we|id|im|to) (?:\w+ ){{0,2}}{OPPOSES}, ^(?:disagree|appeal|protest), objection, dont (?:agree|accept), unfair
    (?:not|isnt|cant be|doesnt look|doesnt seem) (?:right|fair|correct), wrong (?:player|guy|team|score), re ?roll\w*
    (?:is|thats|its|looks|seems) (?:wrong|incorrect), (?:must be|is|theres) (?:a|an|some) (?:mistake|error)
    (?:review|look at|look into) (?:this|that|the) (?:injury|ruling)
""")
LETS_IT_PASS = anywhere(
    rf"(?:not|wont|dont|never|no|cant|withdraw\w*|drop\w*|cancel|retract|forget) (?:\w+ ){{0,2}}{OPPOSES}"
)
APPROVES = anywhere("ship it, send it, let it fly, good to go, no changes, looks? (?:good|fine|great|right)")


def _offers(parsed: ParsedText) -> dict[str, str]:
    """The commands that the answered mail offers, each with the folded words that say what it does."""
    text = parsed.incoming.answered_text[:20_000]
    own = "\n".join(line for line in text.splitlines() if not line.startswith(">"))
    found = [*IN_A_LIST.finditer(own)]
    found += filter(None, (IN_A_SENTENCE.match(each[-200:]) for each in sentences.split(own) if len(each) < 300))
    return {each["line"]: fold(each["label"]) for each in found if each["line"].split()[0] in VERBS}


def taking_back(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """As "Cancel" under a receipt."""
    answered, is_plain = parsed.incoming.quoted, _plainly_cancels(sentence)
    regrets = stance.verdict(sentence) == "no" and "cancel" not in sentence.lower()
    is_about_this_mail = any(command.verb not in INVERSES for command in parsed.commands)
    is_under_a_receipt = answered and answered.subject.startswith("Re: ")  # under a draft, "that" could be anything
    if not is_under_a_receipt or is_about_this_mail or not (is_plain or regrets):
        return None
    lines = [line for line in _offers(parsed) if line.startswith(INVERSES) and parsed.works(order(line, sentence))]
    if is_plain and len(lines) == 1 and "?" not in sentence:
        return [order(lines[0], sentence)]
    return [proposal(line, sentence) for line in lines] or None


def receipted(parsed: ParsedText) -> list[Player]:
    """The player whose claim or release the answered mail confirms. Of a trade offer it says "withdraw it"."""
    offers = _offers(parsed).items()
    lines = [line for line, label in offers if line.startswith("CANCEL") and "withdraw it" not in label]
    return parsed.directory.players_in(lines[0]) if len(lines) == 1 else []


def _plainly_cancels(sentence: str) -> bool:
    first_clause, _, rest = sentence[:200].partition(",")
    return bool(
        CANCELS.fullmatch(fold(sentence[:200])) or (CANCELS.fullmatch(fold(first_clause)) and not doubt.qualifies(rest))
    )


def objection(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """Words against the ruling that he answers. All that he wrote is his reason."""
    incoming, words = parsed.incoming, fold(sentence)
    if not incoming.game or set(incoming.game.teams).isdisjoint(incoming.teams) or LETS_IT_PASS.search(words):
        return None
    says_yes = words == "yes" and incoming.quoted and incoming.quoted.kind == "ruling"
    if not (says_yes or OBJECTS.search(words) or DISPUTES.match(words)):
        return None
    if any(isinstance(each, Command) and each.verb == "DISPUTE" for each in (*parsed.commands, *parsed.said)):
        return []
    line = f"DISPUTE game {incoming.game.number}:"
    if not parsed.works(order(line, sentence)):
        return None
    reason = english.without_lock_codes(" ".join([sentence, *parsed.take_the_rest()]))
    line = f"{line} {reason[:1000]}"
    if DISPUTES.match(words) and "?" not in sentence and not doubt.is_conditional(sentence):
        return [order(line, sentence)]
    parsed.has_wavered = True
    return [proposal(line, sentence, "The ruling stands unless you dispute it.")]


def witness_words(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """Any words will do under a ruling that waits for a witness."""
    sent = parsed.incoming.quoted
    if not sent or sent.kind != "witness" or parsed.is_courtesy(sentence) or "?" in sentence:
        return None
    command = proposal(f"WITNESS {sentence[:100]}", sentence, "The dice wait for a witness, and these words will do.")
    is_first = not (parsed.commands or parsed.substance or statements.commands_in(parsed.said))
    return [command] if is_first and parsed.works(command) else None


def offered_command(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """As "Let it stand" under a dispute, "Accept it" under a digest, or "Go ahead" under a draft."""
    if not parsed.incoming.answered_text or doubt.qualifies(sentence):
        return None
    words = re.sub(rf"^{LEAD_IN}| please$| thanks$", "", fold(sentence))
    agrees = stance.verdict(sentence) == "yes" or APPROVES.search(words) is not None
    if agrees and any(command.verb != "YES" for command in statements.commands_in(parsed.said)):
        return None
    reason = parsed.following if parsed.following and not parsed.is_courtesy(parsed.following) else sentence
    reason = reason if " " in reason else NO_REASON
    offers = _offers(parsed).items()
    lines = [line.replace("your reason", reason) for line, label in offers if _chooses(words, agrees, line, label)]
    if len(lines) == 1 and (lines[0] == "PUBLISH" or parsed.works(order(lines[0], sentence))):
        return [proposal(lines[0], sentence, "I have done nothing yet.")]
    return None


def _chooses(words: str, agrees: bool, line: str, label: str) -> bool:
    """By the offer's verb or by its label. A mere yes chooses only an offer that is put as a question."""
    if agrees and (line == "PUBLISH" or label.startswith("to let him")):
        return True
    verb, deed = line.split()[0].lower(), label.removeprefix("to ")
    words = re.sub(r"^(?:the ruling|it) stands", "let it stand", words).replace("the ruling", "it")
    return re.match(rf"{verb}(?: (?:it|that|this|him|the \w+))?$|{deed}\b", words) is not None
