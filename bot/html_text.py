"""HTML as plain text, for mails and saved web pages. The libraries are slow to load, so they are imported late."""

import re
from typing import Any

# Stand-ins for the white space that holds a pasted table's columns, which inscriptis would collapse.
SPACE, TAB = "\ue000", "\ue001"
# lxml cannot store these, whether they are typed or written as a reference.
UNPRINTABLE = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#0*(?:[0-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d);?"
    r"|&#x0*(?:[0-8bcef]|1[\da-f]|fff[ef])(?![\da-f]);?",
    re.I,
)
KEPT_STYLE = re.compile(r"white-space: ?pre[\w-]*|display: ?none")
INDENTING = ("table", "caption", "tr", "ul", "ol", "li", "dl", "dd")


def parse(html: str) -> Any:
    """Return the page as an lxml tree. Browsers show what follows a stray </html>, and lxml alone would drop it."""
    import lxml.html

    whole = "<html>" + re.sub(r"(?i)</(html|body)\s*>", "", UNPRINTABLE.sub(" ", html))
    return lxml.html.document_fromstring(whole.encode(), lxml.html.HTMLParser(encoding="utf-8"))


def lay_out(tree: Any) -> str:
    """Return the text that a browser would show, with tabs between a table's cells. This changes the tree."""
    from inscriptis import Inscriptis
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.model.config import ParserConfig

    _flatten(tree)
    for text in tree.xpath(".//text()[contains(., '\xa0')]"):
        setattr(text.getparent(), "tail" if text.is_tail else "text", text.replace("\xa0", SPACE))
    laid_out = Inscriptis(tree, ParserConfig(css=CSS_PROFILES["strict"])).get_text()
    return re.sub(f" ?{TAB} ?", "\t", laid_out).replace(SPACE, " ")


def _flatten(tree: Any) -> None:
    """Remove tables, lists and margins, since padding them to their true shape can turn a small page into gigabytes."""
    for cell in tree.iter("td", "th"):
        cell.tag = "span"
        paragraphs = cell.findall("p") + cell.findall("div")
        if len(paragraphs) == 1:  # as Outlook wraps each cell's text
            paragraphs[0].tag = "span"
        if cell.getnext() is not None:
            cell.tail = TAB
    for element in tree.iter(*INDENTING):
        element.tag = "div"
    for element in tree.xpath("descendant-or-self::*[@style]"):
        element.set("style", ";".join(KEPT_STYLE.findall(element.get("style"))))
    # inscriptis does not pass "pre" down, and would collapse the spaces in a bold or linked heading.
    for element in tree.xpath(".//*[ancestor::pre or ancestor::*[contains(@style, 'white-space')]]"):
        element.set("style", element.get("style") or "white-space: pre")
