"""Turns a newsletter, as it was mailed, into part of a page."""

import lxml.html
from markupsafe import Markup

from bot.app.reports.site.links import Links
from bot.app.services import privacy

# The cells in which a table gives a game by its bare number.
NUMBER_CELLS = """.//table[contains(@class, 'grid')]//th | .//table[(.//th)[1] = 'Game']//tr/td[1]"""


def styles_and_body(page: str, links: Links) -> tuple[Markup, Markup]:
    """Add links, and remove mail addresses. The page may come from a league's own template, or an earlier release."""
    source = privacy.PRINTER_CODES.sub("", page) + "<div></div>"  # so that even an empty page has a body
    tree = lxml.html.document_fromstring(source.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    for link in tree.xpath("//a[starts-with(@href, 'mailto:')]"):
        link.drop_tag()
    for element in tree.body.iter():
        if element.text and element.tag != "style":
            element.text = privacy.without_addresses(element.text)
        element.tail = element.tail and privacy.without_addresses(element.tail)
    for cell in tree.xpath(NUMBER_CELLS):
        if (number := cell.get("title") or cell.text) in links.games:
            cell.insert(0, lxml.html.fragment_fromstring(str(links.game(number, cell.text))))
            cell.text = None
    styles = "".join(lxml.html.tostring(sheet, encoding="unicode") for sheet in tree.xpath("head/style | head/link"))
    body = tree.body
    body.tag = "div"
    body.attrib.clear()
    return Markup(styles), links.html(lxml.html.tostring(body, encoding="unicode", with_tail=False))
