"""Blocks as HTML. The markup is in templates/mail/blocks.html."""

import re
from collections.abc import Callable
from urllib.parse import quote

from bot.messages.blocks import Content, Offer, Page, blocks_of
from bot.render import render

LONGEST_LINK = 500
LONGEST_SUBJECT = 90


def mailto(address: str, subject: str, offer: Offer, suffix: str = "") -> str | None:
    """Return a button's link, or None if mail programs would garble it: they mishandle line breaks and plus signs."""
    subject = " ".join(subject.replace("+", " ")[:LONGEST_SUBJECT].split()) + suffix
    body = f"{offer.line} " if offer.blank else offer.line
    link = f"mailto:{quote(address, '@+')}?subject={quote(subject, '')}&body={quote(body, '')}"
    return link if len(link) < LONGEST_LINK and "+" not in body and body.isprintable() else None


def as_html(content: Content, league: str, footer: str, link_for: Callable[[Offer], str | None]) -> str:
    """Write a whole HTML document. If the content has a Page, the other blocks go at the top of the first one."""
    blocks = blocks_of(content)
    first = next((block for block in blocks if isinstance(block, Page)), None)
    page = first.html if first else ""
    body = re.search(r"<body[^>]*>", page, re.I)
    before, after = (page[: body.end()], page[body.end() :]) if body else ("", page)
    named = [(type(block).__name__, block) for block in blocks if block is not first]
    return render(
        "mail/blocks.html", blocks=named, league=league, footer=footer, link_for=link_for, before=before, after=after
    )
