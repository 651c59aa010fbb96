"""Which game an archive that came with no boxscore is the export of, if any."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.app.attachments.contents import Archive
from bot.app.incoming import Incoming
from bot.formats.matching import games_named
from bot.league.model import Game
from bot.store import results

Fits = Iterator[list[Game]]


@dataclass(frozen=True)
class Search:
    incoming: Incoming
    name: str
    says_export: bool
    hosted: list[Game]
    possible: list[Game]  # a visitor who names a game that has not been played is sending his manager for it
    lacking: list[Game]  # hosted, with no export


def _by_number(search: Search) -> Fits:
    yield games_named(search.name, search.possible)
    yield games_named(search.incoming.topic, search.possible)


def _by_thread(search: Search) -> Fits:
    incoming = search.incoming
    yield [game for game in search.possible if incoming.game and game.play == incoming.game.play]
    reported = {play for known in incoming.mail.thread for play in results.plays_reported_in(incoming.app.db, known)}
    yield [game for game in search.possible if game.play in reported]


def _by_bare_number(search: Search) -> Fits:
    yield games_named(search.name, [game for game in search.lacking if game.played], score=())


def _by_teams(search: Search) -> Fits:
    for label in (search.name, search.incoming.topic):
        named = [team.code for team in search.incoming.app.directory().teams_in(label)]
        meetings = [game for game in search.hosted if set(game.teams) <= set(named)]
        played = [game for game in meetings if game.played]
        yield [game for game in played if game in search.lacking]
        if search.says_export:
            yield played
        if not played:
            yield [game for game in meetings if list(game.teams) == named][:1]


def _as_the_only_one_missing(search: Search) -> Fits:
    yield [game for game in search.lacking if game.played and search.says_export]


CLUES = (_by_number, _by_thread, _by_bare_number, _by_teams, _as_the_only_one_missing)


def game_of(incoming: Incoming, pack: Archive, says_export: bool) -> Game | None:
    """The first clue that fits exactly one game decides."""
    app = incoming.app
    own = [g for g in app.open_games() if incoming.from_commissioner or not set(g.teams).isdisjoint(incoming.teams)]
    hosted = [game for game in own if game.home in incoming.teams or says_export]
    possible = [game for game in own if game.played or game in hosted]
    lacking = [game for game in hosted if not results.has_export(app.db, game.play)]
    search = Search(incoming, pack.name, says_export, hosted, possible, lacking)
    return next((fitting[0] for clue in CLUES for fitting in clue(search) if len(fitting) == 1), None)
