"""Which games a computer manager is for: by its name, else the subject, else the addressees, else the text."""

import re
from collections.abc import Iterator, Sequence

from bot.app.attachments.contents import Archive
from bot.app.incoming import Incoming
from bot.app.services import manager_filing
from bot.formats.manager_words import SAYS_WHAT_FOR, WORD_BREAK, around_each, game_by_game, without_exceptions
from bot.formats.matching import LABELLED, games_named
from bot.league.model import Game
from bot.store import games

VERSION = re.compile(r"(?<![a-z])(?:v|ver|version|rev|bi-?week|bw)[\s._#-]*\d+", re.I)


class Clues:
    def __init__(self, incoming: Incoming, team: str, biweek: int) -> None:
        app = incoming.app
        self._incoming, self._team, self._biweek = incoming, team, biweek
        self._unplayed = [game for game in games.all_games(app.db) if game.visitor == team and not game.played]
        self._due = manager_filing.road_games(app, team, biweek)
        overdue = [game for game in self._unplayed if app.is_open(game)]
        self._by_nearness = (self._due, overdue, manager_filing.road_games(app, team, app.next_newsletter))
        self._text, in_text = without_exceptions(incoming.text[:5000])
        self._topic, in_topic = without_exceptions("" if incoming.mail.is_reply else incoming.topic)
        self._excepted = {game for said in (*in_topic, *in_text) for game in self._named_in(said)}

    def games_for(self, packs: Sequence[Archive]) -> dict[Archive, list[Game] | None]:
        """None for a file that points nowhere. Empty for one that points only to what is no road game to come."""
        said = self._said_of_each(packs) if len(packs) > 1 else {}
        by_name = {pack: self._by_name(pack, said.get(pack.name.lower(), ""), len(packs) > 1) for pack in packs}
        taken = {game for found in by_name.values() for game in found}
        shared = [game for game in next(filter(None, self._by_the_mail()), []) if game not in taken]
        the_rest = [game for game in self._due if game not in self._excepted | taken] if self._excepted else None
        return {pack: by_name[pack] or shared or ([] if self._points_elsewhere(pack) else the_rest) for pack in packs}

    def _said_of_each(self, packs: Sequence[Archive]) -> dict[str, str]:
        """The words before each file's name where the sentence opens with a game, and else those after it."""
        said: dict[str, str] = {}
        for parts in around_each([pack.name for pack in packs], self._text):
            names, gaps = [name.lower() for name in parts[1::2]], parts[::2]
            for at, name in enumerate(names):
                nearest_first = gaps[at::-1] if self._named_in(gaps[0]) else gaps[at + 1 :]
                said[name] = said.get(name) or next(filter(self._named_in, nearest_first), "")
        return said

    def _by_name(self, pack: Archive, said: str, is_one_of_several: bool) -> list[Game]:
        labels = [pack.name, WORD_BREAK.sub("_", pack.name), said, *pack.inner_names[:5]]
        # A lone "cm2.zip" in biweek 2 is not for game 2.
        not_a_game = () if is_one_of_several else (self._biweek,)
        bare = games_named(VERSION.sub(" ", pack.name), self._due, score=not_a_game)
        return next(filter(None, map(self._named_in, labels)), bare)

    def _by_the_mail(self) -> Iterator[list[Game]]:
        mail, app = self._incoming.mail, self._incoming.app
        # A reply's subject was written about something else, unless it gives a game to come by its number.
        yield games_named(self._incoming.topic, self._unplayed) if mail.is_reply else self._named_in(self._topic)
        # The commissioner gets every manager, whether or not he is a host.
        addressed = {address for address in mail.recipients if not app.is_commissioner(address)} - {mail.sender}
        yield [game for game in self._due if not addressed.isdisjoint(app.owners(game.home))]
        yield list(dict.fromkeys(game for said in SAYS_WHAT_FOR.findall(self._text) for game in self._named_in(said)))

    def _named_in(self, label: str) -> list[Game]:
        if numbered := games_named(game_by_game(label), self._unplayed):
            return numbered
        hosts = [team.code for team in self._incoming.app.directory().teams_in(label)]
        visits = ([[game for game in near if game.home == host] for near in self._by_nearness] for host in hosts)
        return [game for by_nearness in visits for game in next(filter(None, by_nearness), [])]

    def _points_elsewhere(self, pack: Archive) -> bool:
        directory, labels = self._incoming.app.directory(), [pack.name, self._topic]
        others = {team.code for label in labels for team in directory.teams_in(label)} - {self._team}
        return bool(others) or any(re.search(r"(?i)game|gm", found[0]) for found in LABELLED.finditer(" ".join(labels)))
