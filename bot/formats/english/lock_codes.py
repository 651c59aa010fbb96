"""A lock code in a sentence: finding it, and keeping it out of what others read."""

import re

from bot.formats.english import sentences
from bot.patterns import lazy_pattern

LONGEST_TEXT = 5000
LOCK_MENTION = lazy_pattern(r"\b(?:lock[\s-]?(?:code|word)|password|passcode|locked (?:it )?with)\b", re.I)
LOCK_SENTENCE = lazy_pattern(
    r"""(?:\b(?:lock[\s-]?(?:code|word)|password|passcode)\b(?:\s+(?:for|on)(?:\s+[\w'’]+){1,4}?)?"""
    r"""(?:\s+is(?:\s+(?:now|still))?\b\s*:?|\s*[:=-]|\s(?=\S*\d))|\blocked (?:it )?with(?: (?:the )?code)?)"""
    r"""\s*["“']?([^\s"”']+?)["”']?(?:[.,;!)](?:\s|$)|[ \t]*(?:\n|$)|(?<=[\d"”'])\s)""",
    re.I,
)
LOCK_COMMAND = lazy_pattern(r"(?i:(?:^[\s>]{0,20}|[.!?] |please )lock\b)|\bLOCK\b")
NEW_CLAUSE = lazy_pattern(r"(?<=[,;]) (?=(?:and|but|also) (?:I|can|could|please|we)\b)")
CODE_FOLLOWS = lazy_pattern(r"(?:\b(?:is|code|with|word|lock)|[:=])$", re.I)
NOT_A_CODE = frozenset({"unchanged", "same", "attached", "below", "none", "off", "removed", "needed", "required"})


def lock_code(text: str) -> str | None:
    found = LOCK_SENTENCE.search(text[:LONGEST_TEXT])
    return found[1] if found and found[1].lower() not in NOT_A_CODE else None


def mentions_lock_code(text: str) -> bool:
    return LOCK_MENTION.search(text) is not None


def without_lock_codes(text: str) -> str:
    """Drop each sentence about a lock code, and the next line if the code may have wrapped onto it."""
    if not any(word in text.lower() for word in ("lock", "pass")):  # the site checks a thousand boxscores
        return "\n".join(text.splitlines())
    kept: list[str] = []
    code_may_follow = False
    for line in text.splitlines():
        mentions = mentions_lock_code(line) or LOCK_COMMAND.search(line)
        if mentions and not code_may_follow:
            kept += filter(None, [" ".join(_harmless_sentences(line))])
        elif not code_may_follow:
            kept.append(line)
        if line.strip():
            code_may_follow = bool(mentions) and CODE_FOLLOWS.search(line.rstrip()[-20:]) is not None
    return "\n".join(kept)


def _harmless_sentences(line: str) -> list[str]:
    """Return the sentences that neither mention a code, nor follow one that does and could be the code."""
    kept, is_after = [], False
    for sentence in (part for each in sentences.split(line) for part in NEW_CLAUSE.split(each)):
        is_secret = mentions_lock_code(sentence) or LOCK_COMMAND.search(sentence) is not None
        if not is_secret and not (is_after and len(sentence.split()) <= 3):
            kept.append(sentence)
        is_after = is_secret
    return kept
