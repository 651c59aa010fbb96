"""What a mail's words say about its files."""

import re

from bot.phrases import fold

FILE = r"files?|box ?scores?|exports?|managers?|cm|zips?|results?|games?|lines|sheet|report|table|both"
ATTACHED = re.compile(
    r"\b(?:attached|enclosed)\b(?! to (?!this|the mail))|\b(?:attaching|(?:see|find|in) (?:the )?attachments?"
    r"|ci joints?)\b|\bhere(?:s| is| are) (?:the|my|our) (?:\w+ )?(?:files?|box ?scores?|exports?|managers?|zips?)\b"
)
NOT_IN_THIS_MAIL = re.compile(
    r"\b(?:not|no|nothing|never|forgot|\w*(?:did|was|is|were|have|has|ca|do)nt|will|ill|later|tomorrow|earlier"
    r"|yesterday|you|your|he|was|were|had|last (?:mail|email|time)|strings|too|so|get|got|if)\b"
)
EXHIBITION = r"exhibition|pre ?season|scrimmage|(?:practice|test|friendly|warm ?up) (?:game|match)|just for fun"
DOES_NOT_COUNT = (
    r"(?:does not|doesnt|should not|shouldnt|wont|not to) count|(?:do not|dont) (?:count|record)|unofficial"
)
LABELLED = re.compile(rf"\b(?:{EXHIBITION}|{DOES_NOT_COUNT}|practice$|friendly$)\b")
STATED = re.compile(
    r"(?:^(?:just |only )?|\b(?:(?:this|it|that)(?: one| game)? (?:is|was)|its|heres|here is|we played) (?:just "
    rf"|only )?)(?:an? |our |the )?(?:{EXHIBITION}|friendly$|practice$)\b"
    rf"|(?:^|\b(?:this|it|one|game|so|please) )(?:{DOES_NOT_COUNT})(?: (?:it|this|in the|for|towards?)\b|$)"
)


def says_attached(sentence: str, must_name_a_file: bool) -> bool:
    """Return whether the sentence says that this very mail has files."""
    words = fold(sentence)
    if "?" in sentence or not ATTACHED.search(words) or NOT_IN_THIS_MAIL.search(words.replace("you will find", "")):
        return False
    return not must_name_a_file or re.search(rf"\b(?:{FILE})\b", words) is not None


def calls_it_an_exhibition(labels: list[str], said: list[str]) -> str | None:
    """Return the label or sentence that says that a game does not count. "Like an exhibition" does not."""
    labelled = (
        label
        for label in labels
        if LABELLED.search(re.sub(r"\b(?:not|no|like) (?:an? )?\w+(?<!count)\b", "", fold(label)))
    )
    return next(labelled, None) or next((each for each in said if STATED.search(fold(each[:300]))), None)
