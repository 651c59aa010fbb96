"""Sentences that rank claims, make a trade, or file the last computer manager again."""

import re
from dataclasses import replace

from bot.app.inbound import named_players, reply_context, requests
from bot.app.inbound.parsed_text import ParsedText, order, proposal
from bot.formats.commands import Command
from bot.formats.matching import LABELLED
from bot.formats.mentions import mentioned
from bot.league.model import FREE_AGENT, Player
from bot.phrases import fold, words_of

FAILING_THAT = re.compile(
    r"\b(?:failing (?:that|him|which)|otherwise|or else|or|else|if not|if (?:he|that|I|we)\b[^,]{0,40}?"
    r"(?:gone|taken|goes|fails?|through|unavailable|not available|(?:get|lose|miss|have) (?:out on )?him|miss out)"
    r"|(?:second|2nd|next|backup|back-up|fallback|fall-back) (?:choice|pick|option)|plan b|as a (?:backup|fallback))\b",
    re.I,
)
# All that may stand around the names of the later choices.
AROUND_A_CHOICE = frozenset(
    {
        "and",
        "but",
        "then",
        "i",
        "id",
        "ill",
        "we",
        "will",
        "would",
        "like",
        "take",
        "try",
        "sign",
        "claim",
        "give",
        "me",
    }
    | {"my", "is", "be", "please", "thanks", "go", "with", "for", "instead", "third", "choice", "to", "want", "get"}
)
RANKS = re.compile(
    r"\b(?:(?:first|1st|top) choice|in (?:this |that |the following )?order|order of preference"
    r"|one of|either|ranked)\b",
    re.I,
)
ONLY_ONE = re.compile(
    r"\b(?:(?:only|just) (?:want|need|room for|after)? ?(?:the )?one\b(?! (?:more|thing|game))"
    r"|(?:want|need) (?:only|just) one"
    r"|one of (?:them|these|those|the two)|one or the other|whichever|not both|either (?:one|will|of)"
    r"|order of preference|(?:if|in case) i (?:lose|miss|dont get|cant get))\b"
)
RULES_OUT = re.compile(r"\b(?:but not|and not|except|(?:anyone|anybody) but)\b|, not\b", re.I)
TRADES = re.compile(r"\b(?:trad(?:e|es|ed|ing)|deal[st]?|swap(?:s|ped|ping)?|acquir(?:e|es|ed)|in exchange)\b", re.I)
SENDS = re.compile(r"\b(?:sends?|sent|sending|gets?|receives?|goes|offer(?:ing)?)\b.*\bfor\b", re.I)
NAME_FOR_NAME = re.compile(r"(\S+(?: \S+)??)(?: to(?: \S+){1,3})? for (\S+(?: \S+)?)", re.I)
IS_ONLY_TALK = re.compile(
    r"\b(?:not|never|dont|wont|wouldnt|if|maybe|might|anyone|anybody|interested|think\w*|consider\w*|rumou?r\w*|should"
    r"|last (?:year|season)|remember|wish|regret|worst|best|block|how about|what about|would you|cancel\w*|off)\b"
)
EXTRA = re.compile(
    r"\b(?:(?:an?|my|his|our|their) )?(?:(?:\d{4}(?:-\d\d)? )?(?:\d(?:st|nd|rd|th)|first|second|third|fourth|fifth)"
    r"(?:[- ]round(?:er)?(?: draft)?(?: pick)?| pick)|(?:draft )?pick(?! up)|future considerations|cash)\b",
    re.I,
)
AS_LAST_TIME = re.compile(
    r"\bsame (?:\w+ ){0,3}as (?:last|before|previous|the last|usual)|\bsame (?:computer )?(?:manager|cm|file|lines)\b"
    r"|\b(?:re ?use|use|keep|run with) (?:my |the |our )?(?:last|old|previous|existing)\b"
    r"|\b(?:manager|cm|lines) (?:is |are |stays? )?(?:unchanged|the same)\b|\bno changes? to my (?:manager|cm|lines)\b"
)
OF_A_MANAGER = re.compile(r"\b(?:managers?|cms?|mgr|lines|line ?up)\b")


def _players(parsed: ParsedText, text: str, team: str | None) -> list[Player]:
    """Empty if any name fits more than one."""
    names, teams = mentioned(text, parsed.directory, team)
    fits = [parsed.directory.fits(name, team, typed=True) for name in names]
    fits = [[player for player in found if player.team in teams] if len(found) > 1 else found for found in fits]
    return [found[0] for found in fits] if all(len(found) == 1 for found in fits) else []


def ranked_claim(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """ "Sign Ashby, and failing that Birch", or "Failing that, Birch" after a claim."""
    if not (cue := FAILING_THAT.search(sentence)) or len(parsed.incoming.teams) != 1:
        return None
    head, tail = re.sub(r"(?i)(?:\W+(?:and|but|or|my))*\W*$", "", sentence[: cue.start()]), sentence[cue.start() :]
    later = _players(parsed, RULES_OUT.split(tail)[0], FREE_AGENT)
    if not later or later[0].team != FREE_AGENT:
        return None
    follows_a_claim = set(fold(head).split()) <= AROUND_A_CHOICE
    if follows_a_claim:
        found = [each for each in parsed.commands[-1:] if each.place >= parsed.place - 2]
        if not parsed.commands and (earlier := reply_context.receipted(parsed)) and earlier[0].team == FREE_AGENT:
            return [proposal(" OR ".join([f"SIGN {earlier[0].name}", *(player.name for player in later)]), sentence)]
    else:
        found = requests.roster_move(parsed, head) or named_players.move_in_other_words(parsed, head) or []
    if not found or found[-1].verb != "SIGN" or re.search(r",| and ", found[-1].words):
        return None
    line = " OR ".join([f"SIGN {found[-1].words}", *(player.name for player in later)])
    named = {word for player in later for word in fold(player.name).split()}
    is_plain = set(fold(FAILING_THAT.sub(" ", tail)).split()) <= AROUND_A_CHOICE | named and "?" not in tail[:-1]
    source = f"{found[-1].line} {sentence}" if follows_a_claim else sentence
    ranked = order(line, source) if is_plain and not found[-1].doubt else proposal(line, source)
    parsed.prose.pop(parsed.place, None)  # its "if" is no condition on the claim
    if follows_a_claim:
        parsed.commands[-1] = replace(ranked, place=found[-1].place)
        return []
    return [*found[:-1], ranked]


def ranked_list(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """Several free agents after "one of" or "in order", in that sentence or on the lines below it."""
    if not RANKS.search(sentence) or len(parsed.incoming.teams) != 1:
        return None
    ranked, end = _players(parsed, sentence, FREE_AGENT), parsed.place + 1
    for statement in parsed.said[end : end + 20]:
        more = _players(parsed, statement, FREE_AGENT) if isinstance(statement, str) else []
        if not more or len(words_of(str(statement))) > 5 * len(more):
            break
        ranked, end = ranked + more, end + 1
    if len(ranked) < 2 or any(player.team != FREE_AGENT for player in ranked):
        return None
    parsed.said[parsed.place + 1 : end] = [""] * (end - parsed.place - 1)
    return [proposal("SIGN " + " OR ".join(player.name for player in ranked), sentence)]


def one_of_the_claims(parsed: ParsedText) -> None:
    """Several claims beside "I only want one of them" are one ranked claim, which is proposed."""
    claims = [command for command in parsed.commands if command.verb == "SIGN"]
    sentences = (*parsed.prose.values(), *(claim.line for claim in claims))
    cue = next((each for each in sentences if ONLY_ONE.search(fold(each[:300]))), None)
    if cue is None or len(parsed.incoming.teams) != 1:
        return
    names = dict.fromkeys(p.name for claim in claims for p in _players(parsed, claim.words, FREE_AGENT))
    if len(names) > 1 and not (len(claims) == 1 and FAILING_THAT.search(claims[0].words)):
        ranked = proposal("SIGN " + " OR ".join(names), cue, "You seem to want only one of them.")
        parsed.commands = [each for each in parsed.commands if each not in claims]
        parsed.commands.append(replace(ranked, place=claims[0].place))


def trade(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """The writer is shown the terms and asked for his YES, so a misreading costs one mail."""
    incoming, topic = parsed.incoming, parsed.incoming.mail.topic
    is_announced = TRADES.search(topic) and not incoming.mail.is_reply and "?" not in topic
    if not (TRADES.search(sentence) or SENDS.search(sentence) or is_announced or _is_name_for_name(parsed, sentence)):
        return None
    if any(command.verb == "TRADE" for command in parsed.commands):
        return [] if _players(parsed, sentence, None) and is_announced and incoming.mail.via_list else None
    for text in (sentence, *([incoming.words[:600]] if is_announced or TRADES.search(sentence) else [])):
        is_talk = IS_ONLY_TALK.search(fold(f"{topic} {text}")) or ("?" in text and incoming.mail.via_list)
        if not is_talk and (line := _trade_line(parsed, text)) and parsed.works(order(line, sentence)):
            return [proposal(line, sentence) if incoming.from_commissioner else order(line, sentence)]
    return None


def _is_name_for_name(parsed: ParsedText, sentence: str) -> bool:
    """As "Ashby to Boston for Birch", which has no verb."""
    found = None if parsed.incoming.items else NAME_FOR_NAME.match(sentence)
    return found is not None and all(_players(parsed, name, None) for name in found.groups())


def _trade_line(parsed: ParsedText, text: str) -> str | None:
    """Each player goes from the team that has him. A pick goes with the players beside it."""
    own = parsed.incoming.teams
    players = _players(parsed, text, next(iter(own), None))
    sides = {player.team: [p.name for p in players if p.team == player.team] for player in players}
    if len(sides) == 1 and EXTRA.search(text):
        partners = [team for team in (*mentioned(text, parsed.directory).teams, *own) if team not in sides]
        sides |= {team: [] for team in partners[:1]}
    if len(sides) != 2 or FREE_AGENT in sides:
        return None
    for part in re.split(r"(?i)\bfor\b|\n", text):
        beside = {player.team for player in _players(parsed, part, next(iter(own), None))}
        givers = beside or {team for team, pieces in sides.items() if not pieces}
        if extras := EXTRA.findall(part):
            if len(givers) != 1 or not givers <= sides.keys():
                return None
            sides[givers.pop()] += extras
    return "TRADE " + " FOR ".join(f"{team}: {', '.join(pieces)}" for team, pieces in sides.items())


def same_manager(parsed: ParsedText, sentence: str) -> list[Command] | None:
    incoming, words = parsed.incoming, fold(sentence)
    if not AS_LAST_TIME.search(words) or incoming.items or re.search(r"\b(?:not|dont|lock|password)\b", words):
        return None
    is_said = OF_A_MANAGER.search(f"{words} {fold(incoming.mail.topic)}")
    is_asked_for = "your computer manager" in incoming.answered_text.lower()
    if not incoming.teams or incoming.game or not (is_said or is_asked_for or len(words.split()) <= 5):
        return None
    about = f"{sentence} {'' if incoming.mail.is_reply else incoming.mail.topic}"
    hosts = [f"at {team}" for team in mentioned(about, parsed.directory).teams if team not in incoming.teams]
    lines = [f"REUSE {which}".strip() for which in LABELLED.findall(about) or hosts or [""]]
    is_plain = (is_said or is_asked_for) and not re.search(r"\b(?:but|except|if|unless)\b", words)
    return [order(line, sentence) if is_plain else proposal(line, sentence) for line in lines]
