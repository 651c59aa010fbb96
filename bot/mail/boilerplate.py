"""What programs add to a person's words: signatures, disclaimers, a gateway's banner, and invisible characters."""

import re

from bot.patterns import lazy_pattern

INVISIBLE = lazy_pattern("[\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]")
ODD_SPACE = lazy_pattern("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
PARAGRAPH_BREAK = lazy_pattern(r"\n(?:[ \t]*\n)+")
# Some programs drop the space. But people also part their commands with two dashes.
SIGNATURE_MARK = lazy_pattern(r"^-- $|^--$(?!\s{1,9}[A-Z]{3,}\b)", re.M)
POSTSCRIPT = lazy_pattern(r"^[ \t]*(?:p\.? ?p?\.? ?s\b|edit:|update:)", re.I | re.M)
RULE = lazy_pattern(r"\s*[-_=*~#]{5}")

DEVICE = lazy_pattern(
    r"iPhone|iPad|Android|Galaxy|Samsung|BlackBerry|Outlook|Windows|Yahoo|Proton ?Mail|AOL|Gmail|Huawei|Xperia"
    r"|[Ss]mart ?phone|\b(?:phone|mobile|tablet|device)\b"
)
SENT_FROM = lazy_pattern(
    r"Sent (?:from|via|with|using|on)|Get Outlook|Envoyé (?:de|à partir)|Obtenir|Télécharge[rz]|Enviado d|Obtener"
    r"|Inviato da|Von meinem|Gesendet (?:von|mit)|Verzonden|Verstuurd|Skickat|Sendt fra|Lähetetty|Wysłane|Odesláno"
    r"|Отправлено"
)
JOINED = lazy_pattern(r"(?:(?<=[A-Z]{2})|(?<=[a-z]{2})|(?<=[.!]))(?=[A-ZÀ-ÞА-Я][^\W\dA-Z]{2,} )")
LONGEST_DEVICE_LINE = 120

# Stems that the languages of Europe share, or nearly.
LEGAL = lazy_pattern(
    r"confiden[tcz]|vertraulich|vertrouwelijk|konfiden|fortrolig|luottamuks|poufn|riservat|privil[eé]g|disclaimer"
    r"|recipient|addressee|destinat[aá]|empfänger|adressat|geadresseerde|mottagare|vastaanottaj|unauthori[sz]ed"
    r"|prohibited|intended|notify the sender|in error|virus|liability|governed by|views expressed|contract|unsubscribe"
    r"|^\W*(?:this|the information in this) (?:e-?mail|message|communication|transmission)",
    re.I,
)
SHORTEST_DISCLAIMER = 60
FIRST_PERSON = lazy_pattern(r"\b(?:I|[Mm]y|me)\b")
BANNER = lazy_pattern(
    r"\W*(?:caution|warning|attention|notice|achtung|avertissement|\w*ext[eé]rn\w*)\b.{0,80}?"
    r"(?:ext[eé]r[ni]|outside|außerhalb|sender|\blinks\b)"
    r"|\W*ext(?:[eé]rn\w*)?(?: (?:e-?mail|message|sender))?[^\w\n]*(?:\n|$)"
    r"|\W*(?:this (?:e-?mail|message) (?:\w+ ){1,3}(?:from )?(?:outside|an external)|you don.t often get e-?mail)",
    re.I | re.S,
)


def visible(text: str) -> str:
    return text if text.isascii() else ODD_SPACE.sub(" ", INVISIBLE.sub("", text))


def without(text: str) -> str:
    paragraphs = PARAGRAPH_BREAK.split(_without_signature(_without_device_lines(text)).strip("\n"))
    while paragraphs and BANNER.match(paragraphs[0][:300]):
        rest = _below_banner(paragraphs.pop(0))
        if rest:
            paragraphs.insert(0, rest)
            break
    while len(paragraphs) > 1 and _is_disclaimer(paragraphs[-1]):
        paragraphs.pop()
    return "\n\n".join(paragraphs).rstrip(" \n_")


def _without_signature(text: str) -> str:
    """Cut the signature, but keep a postscript below it."""
    mark = SIGNATURE_MARK.search(text)
    if not mark:
        return text
    postscript = POSTSCRIPT.search(text, mark.end())
    return text[: mark.start()] + (f"\n{text[postscript.start() :]}" if postscript else "")


def _without_device_lines(text: str) -> str:
    """Cut each "Sent from my phone", which some phones join to the last word."""
    return "\n".join(map(_before_device, text.split("\n"))) if DEVICE.search(text) else text


def _before_device(line: str) -> str:
    start = max(0, len(line) - LONGEST_DEVICE_LINE)
    device = DEVICE.search(line, start)
    opening = device and (SENT_FROM.search(line, start) or JOINED.search(line, max(start, device.start() - 30)))
    return line[: opening.start()].rstrip() if device and opening and opening.start() < device.start() else line


def _below_banner(paragraph: str) -> str:
    """Return what follows a banner in its paragraph. The banner ends before a line that is not about mail."""
    lines = paragraph.split("\n")
    about_mail = re.compile(r"mail|link|lien|attach|sender|content|safe|organi[sz]|messag|phish|important", re.I)
    for at in range(1, len(lines)):
        is_whole = lines[at - 1].rstrip().endswith((".", "!", "]", "*", ">")) or lines[at - 1].isupper()
        if (is_whole or lines[at].split(" ")[0].isupper()) and not about_mail.search(lines[at]):
            return "\n".join(lines[at:])
    return ""


def _is_disclaimer(paragraph: str) -> bool:
    """Return whether a last paragraph is long and impersonal, and has legal words or a rule above it."""
    words = " ".join(paragraph[:3000].split())
    if not re.search(r"[^\W_]", words):
        return True
    if len(words) < SHORTEST_DISCLAIMER or FIRST_PERSON.search(words):
        return False
    stems = {stem.lower() for stem in LEGAL.findall(words)}
    return len(stems) + bool(RULE.match(words)) >= 2
