"""Who wrote a mail: its From line, the author behind a mailing list, and the provider's checks for forgery."""

import re
from email.message import Message
from itertools import takewhile

from bot.mail import headers

COMMENT = re.compile(r'\([^()]*\)|"[^"]*"')
CHECK = re.compile(r"(?:^|;)\s*(dmarc|spf|dkim)\s*=\s*(\w+)")


def sender(message: Message) -> str:
    """Return the From address, or nothing if From names several."""
    found = headers.addresses(message, "from")
    return found[0] if len(found) == 1 else ""


def came_through(message: Message, list_address: str) -> bool:
    name, domain = list_address.split("@")
    marks = " ".join(headers.text(message, header) for header in ("list-id", "list-post", "mailing-list")).lower()
    senders = [*headers.addresses(message, "sender"), sender(message)]
    return not (
        {list_address, f"{name}.{domain}"}.isdisjoint(re.split(r"[\s<>:;?]+", marks))
        and {list_address, f"{name}-bounces@{domain}"}.isdisjoint(senders)
    )


def author(message: Message, list_address: str) -> str:
    """Return who wrote a list's post. Lists rewrite From so that their copy passes the author's DMARC policy."""
    address = sender(message)
    name, _, domain = address.partition("@")
    if address == list_address:
        named = headers.addresses(message, "x-original-from", "x-original-sender", "x-mailfrom")
        named += reversed(headers.addresses(message, "cc", "reply-to"))  # Mailman adds the author last
        return next((each for each in named if each != list_address), address)
    if "=" in name and f".{domain}".endswith("." + ".".join(list_address.split("@")[1].split(".")[-2:])):
        return "@".join(name.rsplit("=", 1))
    return address


def wrapped_post(message: Message, list_address: str | None) -> Message | None:
    """Return the post that Mailman has enclosed in a mail of its own, as its other way of passing DMARC."""
    if sender(message) != list_address:
        return None
    part = next((part for part in message.walk() if part.get_content_type() == "message/rfc822"), None)
    post = part.get_payload(0) if part and part.is_multipart() else None
    if not isinstance(post, Message) or author(message, list_address) not in (sender(post), list_address):
        return None
    # An owner who forwards his own earlier mail to the list adds "Fwd:", or writes another subject.
    outer, inner = (re.sub(r"\[[^\]]*\]|\s", "", headers.text(each, "subject")) for each in (message, post))
    return post if outer == inner else None


def fails_checks(message: Message) -> bool:
    """Return whether the mailbox's provider found that DMARC failed, or that SPF failed with no valid signature.

    A provider may write several headers, from several hosts of one domain. Any below them came with the mail.
    """
    reports = [COMMENT.sub("", value).lower() for value in headers.raw_values(message, "authentication-results")]
    provider = _domain(reports[0]) if reports else None
    own = list(takewhile(lambda report: _domain(report) == provider, reports)) if provider else reports[:1]
    results = [found for report in own for found in CHECK.findall(report)]
    topmost = dict(reversed(results))
    if topmost.get("dmarc") in ("pass", "fail"):
        return bool(topmost["dmarc"] == "fail")
    return topmost.get("spf") == "fail" and ("dkim", "pass") not in results


def _domain(report: str) -> str | None:
    """Return the domain of the host that wrote an Authentication-Results header. Outlook names no host."""
    host = re.match(r"\s*([\w.-]+)[\s\d]*;", report)
    return host and (host[1].partition(".")[2] if host[1].count(".") > 1 else host[1])
