"""Courtesy, which is the closed list of what may stand beside a command that acts at once.

A phrase that is missing here costs its writer one question. A phrase that could also be a reservation must stay out.
"""

import re
from collections.abc import Collection

from bot.formats.english.phrases import LONGEST_SENTENCE, anywhere, folded, nothing_but, one_of
from bot.patterns import lazy_pattern

GREETING = one_of("""
    hi(?:ya)?, hello, hey, dear, howdy, yo, greetings, (?:good )?(?:morning|afternoon|evening), bonjour, salut, hallo
""")
THANKS = one_of("""
    (?:many |big )?(?:thanks|thank you|thanx|thx|tks|ty)(?: a lot| so much| very much| again| in advance| a bunch)?
    merci(?: beaucoup)?, danke, gracias, kiitos, tack, (?:much )?appreciated?(?: it)?
""")
SIGN_OFF = one_of(f"""
    {THANKS}, cheers, (?:yours )?sincerely, yours(?: truly)?, (?:(?:kind|best|warm) )?(?:regards|rgds), take care
    (?:all the )?best(?: wishes)?, talk soon, see (?:you|ya), cordialement, good (?:game|luck), gg
    have a (?:good|great|nice) (?:day|night|evening|week|weekend|1|one), (?:merry|happy) (?:christmas|holidays|new year)
""")
# Said to a question, any of these is a yes.
APPROVAL = one_of("""
    y+e+s+, yep+, yup, yeah(?! right), ok(?:ay|ey)?, alright, all right, sure, agreed, approved, go ahead, lgtm
    (?:(?:it|that|this|all|everything|draft|the draft) ){0,2}(?:sounds|looks|seems|is|all) (?:good|fine|great|right|ok)
    (?:thats )?(?:fine|good|great|perfect|excellent), good to go, no problem, thumbsup
""")
COURTESY = nothing_but(f"""
    {GREETING}, {SIGN_OFF}, {APPROVAL}, please, pls, and, to me, by me, here, (?:slight )?smile\\w*, pray
    all, there, guys, folks, everyone, everybody, bot, commish, commissioner, mate, sir, got it, no changes
    for (?:everything|all you do|doing this|checking|running the league|(?:all )?(?:the|your) (?:help|work|reminder))
    (?:good|great|nice) (?:work|job), as (?:always|usual), well done, hope (?:you are|youre|all is) well
    sorry (?:for the (?:delay|wait|typo|late (?:mail|reply))|im late|its late)
""")
# Words that never belong to a name or a title, because they could hold a command back or be one.
NOT_A_NAME = one_of(r"""
    no, not?, nope, nah, dont, never\w*, yes, maybe, wait, hold, stop, please, what, why, wrong, if, unless, only, but
    anyways?, though, later, after, once, when, until, pending, tomorrow, tonight, next, \w+day, kidding, joke, jk, nvm
    oops, sorry, ignore, disregard, scratch, actually, test\w*, cancel, undo, publish, status, help, standings, p ?s
    soon, \w*noon, midnight, morning, evening, shortly, eventually, perhaps, probably, possibly, unsure, h+m+, u+m+
    do, check, first, before, yet, delay, skip, leave, instead, now, tentative\w*, provisional\w*, tb[cd], example
""")
IN_NO_NAME = anywhere(NOT_A_NAME)
NAME = rf"(?!(?i:{NOT_A_NAME}|sign|claim|release|drop|lock|dispute|{GREETING}|{SIGN_OFF})\b)[A-ZÀ-Þ](?:[a-zà-ÿ]+|\.?)"
ADDRESSED = lazy_pattern(
    rf"\b((?i:{GREETING}|{SIGN_OFF}))(?:[ ,–—-]+{NAME}(?: {NAME})?| (?!{NOT_A_NAME}\b)[a-z]+)(?= ?[,.!:;–—-]|$)"
)
CLAUSE_END = lazy_pattern(r"([,;!] *| [-–—]+ ?)")
CLOSING = lazy_pattern(r"(?: (?:please|pls|plz|thanks|thank you|thx|cheers))+[.!]*$", re.I)
FROM_A_GATEWAY = anywhere(r"""
    (?:click|open)\w* (?:\w+ ){0,2}(?:links?|attachments?), (?:know|trust|recogni[sz]e|notify) the sender
    intended recipient, received this (?:\w+ )?in error, before printing, virus free
    this (?:e ?mail|message) (?:\w+ ){1,3}(?:scanned|confidential|external|outside)
""")
CONTACT = lazy_pattern(r"\W*(?:\w+\W{1,3})?(?:\+?\(?\d[\d ().-]{6,18}\d\b|\S+@\S+$|https?://\S+$|www\.\S+$)")
SMALL_WORDS = ("of", "and", "the", "de", "van", "since", "at")
LONGEST_SIGNATURE_LINE = 10  # words


def is_courtesy(sentence: str) -> bool:
    """Return whether it is only a greeting, thanks, approval, a sign-off or a mail gateway's warning."""
    if len(sentence) > LONGEST_SENTENCE:
        return False
    words = folded(unaddressed(sentence))
    if FROM_A_GATEWAY.search(words):
        return not re.search(r"\b(?:i|im|my|me)\b", words)
    return "?" not in sentence and COURTESY.fullmatch(words) is not None


def unaddressed(sentence: str) -> str:
    """Remove the name after a greeting or a sign-off, as in "Hi Bob" and "Thanks, Ann"."""
    return ADDRESSED.sub(r"\1", sentence[:2000])


def without_courtesy(sentence: str) -> str:
    """Remove the courtesy from both ends, so that "Hi Bob, sign Ashby please, thanks" gives "sign Ashby"."""
    parts = CLAUSE_END.split(unaddressed(sentence))
    while len(parts) > 1 and is_courtesy(parts[0]):
        parts = parts[2:]
    while len(parts) > 1 and is_courtesy(parts[-1]):
        parts = parts[:-2]
    return CLOSING.sub("", "".join(parts))


def starts_a_signature(line: str, own_names: Collection[str]) -> bool:
    """Return whether it is a sign-off, or opens with one of the sender's names, which are folded words."""
    words = folded(line)
    if is_courtesy(line):
        return re.search(rf"\b{SIGN_OFF}\b", words) is not None
    first = words.partition(" ")[0]
    is_his = any(name == first or (len(first) > 2 and name.startswith(first)) for name in own_names)
    return is_his and is_signature_line(line)


def is_signature_line(line: str) -> bool:
    """Return whether it could be a name, a title, an address or a number, and is no sentence."""
    words = re.findall(r"[^\W\d_][\w'’]*", line[:200])
    if len(words) > LONGEST_SIGNATURE_LINE or re.search(r"[a-z]{5}[.!]$|\?", line) or IN_NO_NAME.search(folded(line)):
        return False
    is_an_order = re.match(r"[A-Z]{5,} .*[a-z]|.*\b(?i:game) \d", line)
    is_titled = all(word[0].isupper() or word in SMALL_WORDS for word in words) and not is_an_order
    return is_titled or len(words) == 1 or CONTACT.match(line[:200]) is not None
