"""HTML mail as plain text, in bounded time and memory."""

from bot import html_text
from bot.errors import OverLimit
from bot.mail import limits

QUOTED = """//blockquote | //*[contains(@class, 'yahoo_quoted') or @name = 'quote']
| //*[contains(@class, 'gmail_quote') and not(descendant::blockquote)]"""


def to_text(html: str) -> str:
    """Return the mail's text, with quoted blocks marked by ">" as in a plain-text mail."""
    if html.count("<") > limits.TAGS:
        raise OverLimit(f"The mail's HTML has more than {limits.TAGS:,} tags, which is the limit.")
    tree = html_text.parse(html)
    blocks = tree.xpath(QUOTED)
    quoted = set(blocks)
    for block in [block for block in blocks if quoted.isdisjoint(block.iterancestors())]:
        marked = tree.makeelement("pre")
        marked.tail, block.tail = block.tail, None
        marked.text = "\n".join(f"> {line}" for line in html_text.lay_out(block).splitlines())
        if (parent := block.getparent()) is not None:
            parent.replace(block, marked)
    return html_text.lay_out(tree)
