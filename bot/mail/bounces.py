"""Reading a bounce: which mail came back, from whom, and why. Servers use RFC 3464's fields, or only prose."""

import re
from dataclasses import dataclass

from bot.mail import faults, headers, limits
from bot.mail.message import Mail
from bot.phrases import ADDRESS

OWN_MESSAGE_ID = re.compile(r"<[0-9a-f]{24}@[^<>\s]{1,100}>")
RETURNED_COPY = re.compile(r"^(?:received|return-path|dkim-signature|message-id|content-type|from|to):", re.I | re.M)
REPLY_CODE = re.compile(r"(?<![\w.])(?:[45]\d\d[ -]|[45]\.\d\.\d{1,3}\b(?!\.\d))")
ONLY_LATE = re.compile(r"\bdelay|^warning|still being retried", re.I)


@dataclass(frozen=True)
class Bounce:
    message_ids: list[str]  # of the bot's mails that it names
    subjects: list[str]  # its own, and that of the returned copy
    failed: dict[str, str]  # each address that it blames, with the reason
    reason: str  # for any other recipient, if it blames none of the mail's own


def read(raw: bytes, mail: Mail) -> Bounce | None:
    """Return None if the report is of a delay or a success."""
    source = headers.FOLD.sub("", raw[: limits.TEXT_BYTES].decode("latin-1")).replace("\r", "")
    prose = RETURNED_COPY.split(mail.full_text[:20_000], maxsplit=1)[0]
    code = REPLY_CODE.search(prose)
    reason = faults.quoted(prose[code.start() if code else 0 :]) or "no reason was given"
    reports = [block for block in source.split("\n\n") if _field(block, "action") and _field(block, "final-recipient")]
    failures = [block for block in reports if _field(block, "action").lower().startswith("fail")]
    if not failures and (reports or ONLY_LATE.search(mail.subject.partition("[")[0])):
        return None
    failed = {
        address: _reason(block, reason)
        for block in failures
        for address in _addresses(f"{_field(block, 'original-recipient')} {_field(block, 'final-recipient')}")
    }
    failed = failed or dict.fromkeys(_addresses(_field(source, "x-failed-recipients") or prose), reason)
    everything = "\n".join([source, mail.full_text, *(file.content[:20_000].decode("latin-1") for file in mail.files)])
    subjects = [headers.unencoded(found) for found in re.findall(r"(?im)^subject:(.{1,1000})", everything)[:10]]
    return Bounce(list(dict.fromkeys(OWN_MESSAGE_ID.findall(everything)))[:20], subjects, failed, reason)


def _field(block: str, name: str) -> str:
    found = re.search(rf"^{name}:(.*)", block, re.I | re.M)
    return found[1].strip()[:2000] if found else ""


def _addresses(text: str) -> list[str]:
    return ADDRESS.findall(text.lower())[:100]


def _reason(block: str, otherwise: str) -> str:
    status = _field(block, "status")[:9].strip()
    words = faults.quoted(_field(block, "diagnostic-code").split(";", 1)[-1]) or otherwise
    return words if status in words else f"{status} {words}"
