"""Blocks as plain text."""

from textwrap import indent

from bot.messages import blocks
from bot.messages.blocks import Block, Content


def as_text(content: Content) -> str:
    parts: list[str] = []
    previous: Block | None = None
    for block in sorted(blocks.blocks_of(content), key=lambda block: isinstance(block, blocks.Page)):
        if text := _text(block):
            parts += ["\n" if _follows_closely(previous, block) else "\n\n", text]
        previous = block
    return "".join(parts[1:])


def _follows_closely(previous: Block | None, block: Block) -> bool:
    """Return whether no empty line comes between the two."""
    if isinstance(previous, blocks.Bullets | blocks.Divider):
        return type(block) is type(previous)
    kept_close = blocks.Bullets | blocks.Quote | blocks.Offer | blocks.Link
    return isinstance(previous, blocks.Heading) or isinstance(block, kept_close)


def _text(block: Block) -> str:
    match block:
        case blocks.Paragraph(text) | blocks.Page(text):
            return text.strip("\n")
        case blocks.Heading(text):
            return f"{text}:"
        case blocks.Bullets(items):
            return "\n".join(f"- {item}" for item in items)
        case blocks.Quote(text):
            return "\n".join(f"> {line}".rstrip() for line in text.splitlines())
        case blocks.Fixed(text):
            return indent(text.strip("\n"), "  ")
        case blocks.Table():
            return _table(block)
        case blocks.Offer(label):
            return f"- To {label[0].lower()}{label[1:]}: {block.line} {block.blank}".rstrip()
        case blocks.Link(label, url):
            return f"- {label}: {url}"
        case blocks.PlainOnly(content):
            return as_text(content)
    return ""


def _table(table: blocks.Table) -> str:
    rows = [[str(cell) for cell in row] for row in (table.headings, *table.rows) if row]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pads = [str.rjust if side == "r" else str.ljust for side in table.align.ljust(len(widths))]
    lines = ("  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)) for row in rows)
    return "\n".join(f"  {line}".rstrip() for line in lines)
