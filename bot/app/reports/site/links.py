"""The pages' addresses, and turning every team, player and game that is named into a link."""

import re
from collections.abc import Iterator
from typing import Any

import lxml.html
from markupsafe import Markup, escape

from bot.app.reports.site.public_facts import PublicLeague
from bot.league.model import FREE_AGENT, Player
from bot.phrases import fold

WORD = re.compile(r"\w+(?:-\w+)*")
NUMBER_AFTER = re.compile(r"[Gg]ames? $")
# Where a table gives a game by its bare number.
NUMBER_CELLS = """.//table[contains(@class, 'grid')]//th | .//table[(.//th)[1] = 'Game']//tr/td[1]"""
LINKABLE_TEXT = ".//text()[normalize-space()][not(ancestor::a or ancestor::style or ancestor::script)]"


def slug(name: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", fold(name)))[:40]


def page_name(kind: str, label: object) -> str:
    """Team codes and game numbers hold only letters, digits and hyphens, and are unique in any case."""
    return f"{kind}-{label}.html".lower()


def player_page(player: Player) -> str:
    """The same in every season."""
    return page_name("player", f"{slug(player.name)}-{player.id}")


def _anchor(address: str, label: object) -> Markup:
    return Markup(f'<a href="{address}">{escape(label)}</a>')


class Links:
    """To one season's pages, from a page that reaches them through `path`."""

    def __init__(self, league: PublicLeague, path: str = "") -> None:
        self.path, self._league = path, league
        self._games = {game.number for game in league.season.games}
        self._issues = {issue.number for issue in league.newsletters}
        self._players = {player.name: path + player_page(player) for player in league.players.values()}
        names = {name: self.team_page(c) for c in league.names for name in (c, league.places[c], league.names[c])}
        self._by_first_word: dict[str, list[tuple[str, str]]] = {}
        for name, address in sorted((names | self._players).items(), key=lambda entry: -len(entry[0])):
            if first := WORD.match(name):
                self._by_first_word.setdefault(first[0], []).append((name, address))

    def through(self, path: str) -> "Links":
        return Links(self._league, path + self.path)

    def team_page(self, code: str) -> str:
        return self.path + page_name("team", code)

    def team(self, code: str, label: str | None = None) -> Markup:
        """By its whole name, unless there is a label."""
        if code == FREE_AGENT:
            return _anchor(f"{self.path}free-agents.html", label or "Free agent")
        return _anchor(self.team_page(code), label or self._league.names[code]) if self.has(code) else escape(code)

    def has(self, team: str) -> bool:
        return team in self._league.names

    def place(self, code: str) -> Markup:
        return self.team(code, self._league.places.get(code))

    def code(self, code: str) -> Markup:
        return self.team(code, code)

    def player(self, name: str, label: str | None = None) -> Markup:
        return _anchor(self._players[name], label or name)

    def game(self, number: str, label: str | None = None) -> Markup:
        return _anchor(self.path + page_name("game", number), label or number)

    def newsletter(self, number: int, word: str = "newsletter") -> Markup:
        label = f"{word} {number}"
        return _anchor(self.path + page_name("newsletter", number), label) if number in self._issues else escape(label)

    def _named(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Where each name starts and ends, and its page. The longest wins: Dallas Drake is not Dallas."""
        end = 0
        for word in WORD.finditer(text):
            start = word.start()
            if start < end:
                continue
            choices = self._by_first_word.get(word[0], [])
            if word[0] in self._games and NUMBER_AFTER.search(text, max(0, start - 6), start):
                choices = [(word[0], self.path + page_name("game", word[0]))]
            for name, address in choices:
                if text.startswith(name, start) and not text[start + len(name) :][:1].isalnum():
                    end = start + len(name)
                    yield start, end, address
                    break

    def text(self, sentence: str) -> Markup:
        parts, done = [], 0
        for start, end, address in self._named(sentence):
            parts += [escape(sentence[done:start]), _anchor(address, sentence[start:end])]
            done = end
        return Markup("").join([*parts, sentence[done:]])

    def html(self, markup: str) -> Markup:
        """For what was made to be mailed, where there is nothing to link to."""
        holder = lxml.html.fragment_fromstring(str(markup), create_parent="div")
        self.add_to(holder)
        return Markup(lxml.html.tostring(holder, encoding="unicode"))

    def add_to(self, tree: Any) -> None:
        for cell in tree.xpath(NUMBER_CELLS):
            if (number := cell.get("title") or cell.text) in self._games:
                _put_links(cell, False, [(0, len(cell.text), self.path + page_name("game", number))])
        # Last first, so that each text is still where it was found.
        for text in reversed(tree.xpath(LINKABLE_TEXT)):
            _put_links(text.getparent(), text.is_tail, list(self._named(text)))


def _put_links(element: Any, in_tail: bool, spans: list[tuple[int, int, str]]) -> None:
    """Into the text that an element starts with, or the text that follows it."""
    side = "tail" if in_tail else "text"
    for start, end, address in reversed(spans):
        text, link = getattr(element, side), lxml.html.Element("a", href=address)
        link.text, link.tail = text[start:end], text[end:]
        setattr(element, side, text[:start])
        parent = element.getparent() if in_tail else element
        parent.insert(parent.index(element) + 1 if in_tail else 0, link)
