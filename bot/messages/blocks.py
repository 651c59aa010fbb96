"""The blocks that a mail is made of. A string is only ever text, so nobody's words can become a block or a button."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias


class Block:
    """One part of a mail."""


Content: TypeAlias = str | Block | Sequence["Content"]


@dataclass(frozen=True)
class Paragraph(Block):
    text: str
    style: Literal["normal", "title", "good", "bad", "small"] = "normal"


@dataclass(frozen=True)
class Heading(Block):
    text: str


@dataclass(frozen=True)
class Bullets(Block):
    items: Sequence[object]


@dataclass(frozen=True)
class Table(Block):
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    align: str = ""  # "l" or "r" for each column; those left out are "l"


@dataclass(frozen=True)
class Quote(Block):
    """Somebody else's words."""

    text: str


@dataclass(frozen=True)
class Fixed(Block):
    """Text in a fixed-width font, with its spacing kept."""

    text: str


@dataclass(frozen=True)
class Divider(Block):
    """The break between two topics."""


@dataclass(frozen=True)
class Link(Block):
    label: str
    url: str


@dataclass(frozen=True)
class PlainOnly(Block):
    """Details that the HTML part leaves out. With a name, they are also attached as a text file."""

    content: Content
    file_name: str = ""


@dataclass(frozen=True)
class Page(Block):
    """A whole document that is already rendered, such as a newsletter. It comes after the other blocks."""

    text: str
    html: str


@dataclass(frozen=True)
class Offer(Block):
    """A command that the reader is invited to send: a button in HTML, and a line to type in plain text."""

    label: str  # an imperative, such as "Count it". The plain text says "To count it: ACCEPT 4"
    command: str
    _: KW_ONLY
    reason: str = ""  # follows the command, and the reader may reword it
    blank: str = ""  # what the reader must add, such as "your reason"
    decision: str = ""  # such as "item 4". Offers for one decision are rivals: see `app.services.open_decisions`
    subject: str = ""  # of the button's mail, where the usual one will not do

    @property
    def line(self) -> str:
        """The command with its default reason."""
        return f"{self.command} {self.reason}".strip()


def blocks_of(content: Content) -> list[Block]:
    """Flatten content. A string becomes paragraphs, split at its empty lines."""
    if isinstance(content, Block):
        is_empty = (type(content) is Quote and not content.text) or (type(content) is Bullets and not content.items)
        return [] if is_empty else [content]
    if isinstance(content, str):
        return [Paragraph(text.strip()) for text in re.split(r"\n{2,}", content) if text.strip()]
    return [block for part in content for block in blocks_of(part)]


def offers_in(content: Content) -> list[Offer]:
    return [block for block in blocks_of(content) if isinstance(block, Offer)]


def without_offers(content: Content) -> list[Block]:
    return [block for block in blocks_of(content) if not isinstance(block, Offer)]


def dump_offers(offers: Iterable[Offer]) -> str:
    return json.dumps([{name: value for name, value in vars(offer).items() if value} for offer in offers])


def load_offers(stored: str) -> list[Offer]:
    return [Offer(**fields) for fields in json.loads(stored)]
