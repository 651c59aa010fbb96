"""A newsletter as it was mailed, made fit to stand among the site's pages."""

import lxml.html
from markupsafe import Markup

from bot.app.newsletter.sections import privacy
from bot.app.reports.site.links import Links


def taken_apart(page: str, links: Links) -> tuple[Markup, Markup]:
    """Its style sheets and its body. It may come from a league's own template, or an earlier release's."""
    source = privacy.PRINTER_CODES.sub("", page) + "<div></div>"  # so that even an empty one has a body
    tree = lxml.html.document_fromstring(source.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    for link in tree.xpath("//a[starts-with(@href, 'mailto:')]"):
        link.drop_tag()
    for element in tree.body.iter():
        if element.text and element.tag != "style":
            element.text = privacy.without_addresses(element.text)
        element.tail = element.tail and privacy.without_addresses(element.tail)
    links.add_to(tree.body)
    styles = "".join(lxml.html.tostring(sheet, encoding="unicode") for sheet in tree.xpath("head/style | head/link"))
    body = tree.body
    body.tag = "div"
    body.attrib.clear()
    return Markup(styles), Markup(lxml.html.tostring(body, encoding="unicode", with_tail=False))
