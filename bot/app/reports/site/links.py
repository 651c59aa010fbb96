"""Links to the site's pages, for every team, player and game that a page names."""

import re
from collections.abc import Iterator
from copy import copy
from functools import lru_cache
from html import unescape

import lxml.html
from markupsafe import Markup, escape

from bot.app.reports.site.public_facts import PublicLeague
from bot.app.services import privacy
from bot.formats.page_names import page_name
from bot.league.model import FREE_AGENT, Player
from bot.phrases import fold

WORD = re.compile(r"\w+(?:-\w+)*")
# "This is game 8" is how a broken limit counts the player's own games.
BEFORE_GAME_NUMBER = re.compile(r"(?<!this is )[Gg]ames? $")
# In HTML: what can take no link, or else a run of text.
HTML_PIECE = re.compile(r"<(a|style|script|title|textarea)\b.*?</\1>|<!--.*?-->|<[^>]*>|(?P<text>[^<]+)", re.S)
# The cells in which a table gives a game by its bare number.
NUMBER_CELLS = """.//table[contains(@class, 'grid')]//th | .//table[(.//th)[1] = 'Game']//tr/td[1]"""


def slug(name: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", fold(name)))[:40]


def player_page(player: Player) -> str:
    """Return the name of a player's page, which is the same in every season."""
    return page_name("player", f"{slug(player.name)}-{player.id}")


@lru_cache(maxsize=8192)
def _anchor(address: str, label: str) -> Markup:
    return Markup(f'<a href="{address}">{escape(label)}</a>')


class Links:
    """Links to one season's pages, from a page that reaches their folder through `path`."""

    def __init__(self, league: PublicLeague, path: str = "") -> None:
        self.path, self.names, self._places = path, league.names, league.places
        self.games = {game.number for game in league.season.games}
        self._issues = {issue.number for issue in league.newsletters}
        self._players = {player.name: player_page(player) for player in league.players.values()}
        teams = {name: page_name("team", c) for c in league.names for name in (c, league.places[c], league.names[c])}
        self._linked: dict[str, str] = {}  # the newsletters repeat most of their text
        self._by_first_word: dict[str, list[tuple[str, str]]] = {}
        for name, page in sorted((teams | self._players).items(), key=lambda entry: -len(entry[0])):
            if first := WORD.match(name):
                self._by_first_word.setdefault(first[0], []).append((name, page))

    def through(self, path: str) -> "Links":
        moved = copy(self)
        moved.path, moved._linked = path + self.path, {}
        return moved

    def team_page(self, code: str) -> str:
        return self.path + page_name("team", code)

    def team(self, code: str, label: str | None = None) -> Markup:
        if code == FREE_AGENT:
            return _anchor(f"{self.path}free-agents.html", label or "Free agent")
        return _anchor(self.team_page(code), label or self.names[code]) if code in self.names else escape(code)

    def place(self, code: str) -> Markup:
        return self.team(code, self._places.get(code))

    def code(self, code: str) -> Markup:
        return self.team(code, code)

    def player(self, name: str, label: str | None = None) -> Markup:
        return _anchor(self.path + self._players[name], label or name)

    def game(self, number: str, label: str | None = None) -> Markup:
        return _anchor(self.path + page_name("game", number), label or number)

    def newsletter(self, number: int, word: str = "newsletter") -> Markup:
        label = f"{word} {number}"
        return _anchor(self.path + page_name("newsletter", number), label) if number in self._issues else escape(label)

    def _named(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Yield each name's start, end and page. The longest name wins: Dallas Drake is not Dallas."""
        end = 0
        for word in WORD.finditer(text):
            start, choices = word.start(), self._by_first_word.get(word[0], [])
            if word[0] in self.games and BEFORE_GAME_NUMBER.search(text, max(0, start - 6), start):
                choices = [(word[0], page_name("game", word[0]))]
            for name, page in choices if start >= end else ():
                if text.startswith(name, start) and not text[start + len(name) :][:1].isalnum():
                    end = start + len(name)
                    yield start, end, page
                    break

    def text(self, sentence: str) -> Markup:
        """Escape plain text, and link the names in it."""
        parts, done = [], 0
        for start, end, page in self._named(sentence):
            parts += [escape(sentence[done:start]), _anchor(self.path + page, sentence[start:end])]
            done = end
        return Markup("".join([*parts, escape(sentence[done:])]))

    def html(self, markup: str) -> Markup:
        """Link the names in HTML that was made for a mail."""

        def linked(piece: re.Match[str]) -> str:
            if text := piece["text"]:
                return self._linked.get(text) or self._linked.setdefault(text, self.text(unescape(text)))
            return piece[0]

        return Markup(HTML_PIECE.sub(linked, markup))


def newsletter_as_page(page: str, links: Links) -> tuple[Markup, Markup]:
    """Return a mailed newsletter's styles and body, with links added and addresses removed. Any HTML may come in."""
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
