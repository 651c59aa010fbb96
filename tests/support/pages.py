"""Writing a test league's site, and reading it back."""

from urllib.parse import urldefrag, urljoin

import lxml.etree
import lxml.html

from bot.app.reports.site import write_site
from tests.support.league import playoff_result


def written(league, folder=None, **options):
    """Each file's text, by its address."""
    folder = folder or league.folder / "site"
    with league.app(**options) as app:
        write_site(app, folder)
    files = (path for path in [*folder.glob("*"), *folder.glob("season-*/*")] if path.is_file())
    texts = {path: path.read_text("utf-8", "replace") for path in sorted(files)}
    return {path.relative_to(folder).as_posix(): text for path, text in texts.items() if f"wrote {path.name}," in text}


def unlinked(page):
    tree = lxml.html.fromstring(page)
    lxml.etree.strip_tags(tree, "a")
    return lxml.html.fromstring(lxml.html.tostring(tree))


def shown(page):
    body = unlinked(page).body
    lxml.etree.strip_elements(body, "script", with_tail=False)
    return " ".join(" ".join(body.itertext()).split())


def rows(page, name):
    """The cells of each table row that names a team or a player."""
    found = lxml.html.fromstring(page).xpath("//table[contains(@class, 'list')]/tr[td//text() = $name]", name=name)
    return [[" ".join(cell.text_content().split()) for cell in cells] for cells in found]


def table_of(page):
    """The cells of every row but the headings."""
    return [[cell.text_content() for cell in cells] for cells in lxml.html.fromstring(page).xpath("//tr[td]")]


def row(page, name):
    return rows(page, name)[0]


def page_of(site, player):
    """By its title."""
    return next(page for name, page in site.items() if name.startswith("player-") and f"<title>{player} - " in page)


def under(page, heading):
    """The elements between the first heading with those words and the next heading."""
    elements = []
    for element in unlinked(page).xpath("(//h2|//h3)[. = $h][1]/following-sibling::*", h=heading):
        if element.tag in ("h2", "h3"):
            break
        elements.append(element)
    return elements


def grid(page, heading):
    """Who is out of which games, as the grids under that heading draw it."""
    found = {}
    for table in (table for part in under(page, heading) for table in part.xpath("descendant-or-self::table")):
        numbers = [cell.get("title", cell.text) for cell in table[0]]
        for name, marks in zip(table[1::2], table[2::2], strict=True):
            missed = [number for number, cell in zip(numbers, marks, strict=True) if cell.text == "OUT"]
            found.setdefault(name.findtext(".//b"), []).extend(missed)
    return found


def stray_links(site):
    """The links that lead nowhere, and the pages to which none leads."""
    trees = {name: lxml.html.fromstring(page) for name, page in site.items() if name.endswith(".html")}
    places = {(name, mark) for name, tree in trees.items() for mark in ["", *tree.xpath("//@id | //a/@name")]}
    links = {(name, urldefrag(urljoin(name, to))) for name, tree in trees.items() for to in tree.xpath("//a/@href")}
    reached = {target.url for name, target in links if target.url != name}
    return sorted((name, *target) for name, target in links if target not in places), sorted(trees.keys() - reached)


def open_series(league):
    """Closes the regular season and plays one playoff game, whose roll waits. Returns the mail that says so."""
    with league.app() as app:
        numbers = range(app.next_newsletter, 5)
    league.publish(*numbers)
    league.do("SERIES SEA POR FINAL")
    return league.send(playoff_result("SEA-POR-1", "SEA"))[0]
