"""A saved web page's tables, and its text as lines."""

import email
import re
from dataclasses import dataclass

from lxml.html import HtmlElement

from bot import html_text

# Footnote numbers are among them, since they would run into the name or the figure before them.
UNSEEN = "//script | //style | //template | //select | //nav | //sup[not(translate(., '0123456789[](), ', ''))]"
LAYOUT_CELLS = "//tr[.//br or .//pre or .//li or .//table or .//p[2] or .//div[2]]/*[self::td or self::th]"
EDGE = "\ue002"  # marks where a table starts and ends in the page's text


@dataclass(frozen=True)
class PageTable:
    above: list[str]  # the page's lines since the table before
    rows: list[list[str]]  # a cell that runs across the whole table is a row of one


@dataclass(frozen=True)
class Page:
    tables: list[PageTable]
    lines: list[str]


def unpacked(data: bytes) -> bytes:
    """Return the page inside a browser's "single file" (.mht), and any other file as it is."""
    if not re.search(rb"(?im)^content-type: *multipart/related", data[:2000]):
        return data
    pages = (part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
    return b"".join(page for part in pages if isinstance(page := part.get_payload(decode=True), bytes))


def is_page(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(re.search(r"(?i)<(html|body|table|pre|p|br|li)[\s>/]", text))


def read(html: str, max_columns: int) -> Page:
    """Return the page's lines and its innermost tables. A table that holds another is only layout."""
    tree = html_text.parse(html.replace(EDGE, ""))
    for element in tree.xpath(UNSEEN):
        element.drop_tree()
    tables = []
    for table in tree.xpath("//table[not(.//table)]"):
        tables.append(PageTable([_text(caption) for caption in table.iter("caption")], _rows(table, max_columns)))
        for place in (0, len(table) + 1):
            table.insert(place, edge := tree.makeelement("div"))
            edge.text = EDGE
    for cell in tree.xpath(LAYOUT_CELLS):
        cell.tag = "div"
    for element in tree.xpath("//*[@style]"):  # a page's hidden tabs are read too
        del element.attrib["style"]
    pieces = [list(filter(None, map(str.strip, piece.splitlines()))) for piece in html_text.lay_out(tree).split(EDGE)]
    above: list[str] = []
    for table, before, inside in zip(tables, pieces[::2], pieces[1::2], strict=False):
        table.above[:0] = above = above + before
        is_banner = not any(len(row) > 1 for row in table.rows[1:])  # it may be the next table's title
        above = above + inside if is_banner else []
    return Page(tables, [line for piece in pieces for line in piece])


def _cells(row: HtmlElement) -> list[HtmlElement]:
    return list(row.iter("td", "th"))


def _text(cell: HtmlElement) -> str:
    pieces = cell.xpath(".//text() | .//br | .//p")
    return " ".join("".join(piece if isinstance(piece, str) else " " for piece in pieces).split())


def _span(cell: HtmlElement, name: str) -> int:
    return max(1, int(found[0])) if (found := re.match(r"[0-9]{1,3}", cell.get(name, "").strip())) else 1


def _rows(table: HtmlElement, max_columns: int) -> list[list[str]]:
    rows = []
    hanging: dict[int, list[str]] = {}  # by column: a cell's text, once for each further row that it spans
    for row in table.iter("tr"):
        cells: list[str] = []
        for cell in _cells(row)[:max_columns]:
            while hanging.get(len(cells)):
                cells.append(hanging[len(cells)].pop())
            hanging[len(cells)] = [_text(cell)] * (_span(cell, "rowspan") - 1)
            cells += [_text(cell), *[""] * (_span(cell, "colspan") - 1)]
        while hanging.get(len(cells)):
            cells.append(hanging[len(cells)].pop())
        is_banner = len(_cells(row)) == 1 and not any(cells[1:])
        rows.append(cells[: 1 if is_banner else max_columns])
    return rows
