"""A yes or a no, in ordinary words."""

from collections.abc import Collection

from bot.formats.english import courtesy
from bot.formats.english.phrases import anywhere, folded, nothing_but, one_of
from bot.patterns import lazy_pattern

FIRM = one_of("""
    y+e+s+, yessir, yep+, yup, yeah, oui, confirm(?:ed|ing)?, i (?:agree|accept|approve), absolutely, definitely
    go ahead, go for it, do it, please do, proceed, affirmative
""")
# Beside other words, any of these may only mean that he has read the question.
MILD = one_of(f"""
    {courtesy.APPROVAL}, yea, yah?, aye, y, ja, si, okey dokey, k, correct, right, exactly, certainly, indeed, of course
    accept(?:ed)?, deal, go on, do (?:that|so), i do, i did, make it (?:so|happen), works, you bet, you got it, daccord
    roger, bingo, let him go, (?:thats|that is|hes|he is) (?:him|it|the (?:one|guy|plan)|(?:who|what) i (?:meant|want))
    i meant him, (?:that|it|this) (?:was me|is mine|was mine), (?:its|thats) (?:me|mine), i sent (?:it|that)
""")
BESIDE_ANY = f"{FIRM}, {MILD}, {courtesy.SIGN_OFF}, {courtesy.GREETING}, please, pls, im, i am, am, thats, that is, sir"
WITH_A_MILD_YES = nothing_but(f"{BESIDE_ANY}, bot, oh, oops, then, thing, for(?= sure), (?:to|by|for|with) me, its a")
WITH_A_FIRM_YES = nothing_but(f"""
    {BESIDE_ANY}, i, id, we, it, its, a, is, that, this, and, then, just, lets, you can, bot, with, oh, well, sorry
    oops, him, them, both, all, the, my, to, for, by, me, now, (?:want|like) to, about, really, sadly, finally, typo
    cut, drop, waive, loose, move, claim, as (?:described|stated|written|agreed|proposed)
""")
FIRM_YES, ANY_YES = anywhere(FIRM), anywhere(f"{FIRM}, {MILD}")
ONLY_SOUNDS_LIKE_ONE = anywhere("yeah right, ^(?:is|am)")
# These take back whatever came before them, even inside a command's own reason.
TAKES_BACK = anywhere(r"""
    never ?mind, nvm, disregard, jk, (?:^|just |only |im |was )(?:kidding|joking), second thoughts?, hold off, ^undo$
    (?:scratch|strike|cancel|undo|skip|scrap|retract|withdraw|forget|ignore) (?:that|this|it|the above|what i)
    tak\w+ (?:that|it) back, (?:actually|wait|oh|oops|sorry|hm+) (?:no|dont), no wait, chang(?:ed|e of) (?:my )?mind
""")
REFUSES = one_of("""
    no+(?! (?:problem|worries|changes|idea|rush)), nope, nah, non, nein, negative, lets not, n$, do nothing, stop, abort
    not (?:now|yet|him|me|mine|interested|a chance|any ?more), do not, dont(?! (?:know|understand|see|get))
    declined?, reject$, pass$, thumbsdown, leave (?:it|him), cancel(?: please)?$, (?:absolutely|definitely) not
    (?:(?:ill|will|want to|lets|im|id|rather|better) )*(?:keep(?:ing)?|hang on to|hold on to) him
    (?:that|it) (?:was not|wasnt) me, (?:did not|didnt) (?:send|ask)
""")
NO = lazy_pattern(rf"(?:(?:oh|um+|hm+|well|sorry|actually|wait|oops|please|yeah|ok|hell|heck|i) )*{REFUSES}\b")
PLAIN_NO = nothing_but(f"{REFUSES}, {courtesy.SIGN_OFF}, sorry, deal, way, ill, i, will, (?:for|from) me, this time")
SIGNED = lazy_pattern(rf" [-–—]+ ?{courtesy.NAME}$")


def is_yes(sentence: str, verb: str = "", names: Collection[str] = ()) -> bool:
    """Return whether it says yes and nothing more. It may repeat the question's verb and names, which are folded."""
    words = folded(SIGNED.sub("", courtesy.unaddressed(sentence)))
    rest = " ".join(word for word in words.split() if word != verb and word not in names)
    if "?" in sentence or ONLY_SOUNDS_LIKE_ONE.search(words):
        return False
    if FIRM_YES.search(words) or verb in words.split():
        return WITH_A_FIRM_YES.fullmatch(rest) is not None
    return bool(ANY_YES.search(words) and WITH_A_MILD_YES.fullmatch(rest))


def has_firm_yes(sentence: str) -> bool:
    return FIRM_YES.search(folded(sentence)) is not None


def is_no(sentence: str) -> bool:
    """Return whether it starts by refusing. That will do where a no only drops the sender's own request."""
    return NO.match(folded(courtesy.without_courtesy(sentence))) is not None or takes_back(sentence)


def is_plain_no(sentence: str) -> bool:
    """Return whether it refuses and says nothing more, unlike "No brainer, yes!"."""
    return is_no(sentence) and PLAIN_NO.fullmatch(folded(SIGNED.sub("", courtesy.unaddressed(sentence)))) is not None


def takes_back(sentence: str) -> bool:
    return TAKES_BACK.search(folded(sentence)) is not None
