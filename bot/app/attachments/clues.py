"""Tell which games an export or a computer manager is for. Clues are tried in order, the strongest first."""

import re
from collections.abc import Iterator, Sequence

from bot.app.attachments.contents import Archive
from bot.app.incoming import Incoming
from bot.app.services import manager_filing
from bot.formats.matching import LABELLED, games_named
from bot.league.model import Game
from bot.store import games, results

VERSION = re.compile(r"(?<![a-z])(?:v|ver|version|rev|bi-?week|bw)[\s._#-]*\d+", re.I)
WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=(?:vs?|at)[A-Z])")
SAYS_WHAT_FOR = re.compile(
    r"\b(?:managers?|cms?|lines|line-?ups?|files?|this(?: one)?(?: is)?|attached)\s+(?:is\s+|only\s+)*"
    r"(?:for|against|vs|at)\b[^.!?\n]{1,80}|^(?:for |vs\.? |at |games? )[\w #,&-]{1,40}\.?$",
    re.I | re.M,
)
_IN_A_CLAUSE = r"[^.,;:!?()\n]"
# "Except Boston, Dallas and Ottawa", and a clause about a file that is still to come.
NOT_FOR = re.compile(
    r"\b(?:except|excluding|other than|apart from|besides|not (?:for|against|vs|at)|(?:all|every\w*)(?: \w+){0,3} but)"
    rf"\b{_IN_A_CLAUSE}{{0,80}}(?:, ?\w+(?: \w+)?(?= ?(?:,|and\b|or\b|&))(?: (?:and|or|&) \w+(?: \w+)?)?){{0,10}}"
    rf"|(?<!{_IN_A_CLAUSE})(?:(?!\b(?:and|but)\b){_IN_A_CLAUSE}){{0,60}}"
    r"\b(?:to (?:follow|come)|will (?:follow|come)|(?:\w+['’]ll|will) (?:send|mail)|no (?:manager|cm|lines))\b"
    rf"{_IN_A_CLAUSE}{{0,80}}",
    re.I,
)
OF_ANOTHER_THING = re.compile(r"\b(?:box\w*|exports?|results?|scores?|lock|code|password)\b", re.I)
SEVERAL_GAMES = re.compile(r"(?i)(?<![a-z])(?:games[\s_#]*\d+(?:(?:[\s_,&+/#]|and)+\d+)*|game \d+ ?(?:and|&|\+) ?\d+)")
RUN_OF_GAMES = re.compile(r"(?i)(?<![a-z])games[\s_#]*(\d{1,6}) ?(?:-|to|through) ?(\d{1,6})")
LONGEST_RUN = 500


def game_of_export(incoming: Incoming, name: str, says_export: bool) -> Game | None:
    """Return the game that the first clue to fit exactly one game gives."""
    return next((fitting[0] for fitting in _export_clues(incoming, name, says_export) if len(fitting) == 1), None)


def _export_clues(incoming: Incoming, name: str, says_export: bool) -> Iterator[list[Game]]:
    """Yield the games that fit each clue: a number, the thread, a bare number, the teams, the one export missing."""
    app, labels = incoming.app, (name, incoming.topic)
    own = [g for g in app.open_games() if incoming.from_commissioner or not set(g.teams).isdisjoint(incoming.teams)]
    hosted = [game for game in own if game.home in incoming.teams or says_export]
    possible = [game for game in own if game.played or game in hosted]  # a visitor's unplayed game needs a manager
    yield from (games_named(label, possible) for label in labels)
    yield [game for game in possible if incoming.game and game.play == incoming.game.play]
    reported = {play for known in incoming.mail.thread for play in results.plays_reported_in(app.db, known)}
    yield [game for game in possible if game.play in reported]
    lacking = [game for game in hosted if game.played and not results.has_export(app.db, game.play)]
    yield games_named(name, lacking, score=())
    for label in labels:
        named = [team.code for team in app.directory().teams_in(label)]
        meetings = [game for game in hosted if set(game.teams) <= set(named)]
        played = [game for game in meetings if game.played]
        yield [game for game in played if game in lacking]
        if not played:
            yield [game for game in meetings if list(game.teams) == named][:1]
        elif says_export:
            yield played
    if says_export:
        yield lacking


class ManagerClues:
    """What one mail says of the games that a team's managers are for."""

    def __init__(self, incoming: Incoming, team: str, biweek: int) -> None:
        app = incoming.app
        self._incoming, self._team, self._biweek = incoming, team, biweek
        self._unplayed = [game for game in games.all_games(app.db) if game.visitor == team and not game.played]
        self._due = manager_filing.road_games(app, team, biweek)
        overdue = [game for game in self._unplayed if app.is_open(game)]
        self._by_nearness = (self._due, overdue, manager_filing.road_games(app, team, app.next_newsletter))
        text, topic = incoming.text[:5000], "" if incoming.mail.is_reply else incoming.topic
        self._text, self._topic = NOT_FOR.sub(". ", text), NOT_FOR.sub(". ", topic)
        exceptions = [said for said in NOT_FOR.findall(f"{topic}\n{text}") if not OF_ANOTHER_THING.search(said)]
        self._excepted = {game for said in exceptions for game in self._named_in(said)}

    def games_for(self, packs: Sequence[Archive]) -> dict[Archive, list[Game] | None]:
        """Return each file's games: None if nothing points to any, and none if its clues fit no road game to come."""
        said = self._said_of_each(packs) if len(packs) > 1 else {}
        by_name = {pack: self._by_name(pack, said.get(pack.name.lower(), ""), len(packs) > 1) for pack in packs}
        taken = {game for found in by_name.values() for game in found}
        shared = [game for game in next(filter(None, self._by_the_mail()), []) if game not in taken]
        the_rest = [game for game in self._due if game not in self._excepted | taken] if self._excepted else None
        return {pack: by_name[pack] or shared or ([] if self._points_elsewhere(pack) else the_rest) for pack in packs}

    def _said_of_each(self, packs: Sequence[Archive]) -> dict[str, str]:
        """Find the words about each file: those before its name if the sentence opens with a game, else those after."""
        longest_first = sorted((pack.name for pack in packs if pack.name), key=len, reverse=True)
        any_name = "|".join(map(re.escape, longest_first)) or "(?!)"
        said: dict[str, str] = {}
        for sentence in re.split(r"\n|[.;]\s", self._text):
            parts = re.split(f"({any_name})", sentence, flags=re.I)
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
        if numbered := games_named(_game_by_game(label), self._unplayed):
            return numbered
        hosts = [team.code for team in self._incoming.app.directory().teams_in(label)]
        visits = ([[game for game in near if game.home == host] for near in self._by_nearness] for host in hosts)
        return [game for by_nearness in visits for game in next(filter(None, by_nearness), [])]

    def _points_elsewhere(self, pack: Archive) -> bool:
        directory, labels = self._incoming.app.directory(), [pack.name, self._topic]
        others = {team.code for label in labels for team in directory.teams_in(label)} - {self._team}
        return bool(others) or any(re.search(r"(?i)game|gm", found[0]) for found in LABELLED.finditer(" ".join(labels)))


def _game_by_game(label: str) -> str:
    """Turn "games 4 and 6" into "game 4 game 6", and "games 4-6" into all three."""

    def run(found: re.Match[str]) -> str:
        return "games " + " ".join(map(str, range(int(found[1]), int(found[2]) + 1)[:LONGEST_RUN]))

    return SEVERAL_GAMES.sub(lambda found: re.sub(r"\D*(\d+)", r" game \1", found[0]), RUN_OF_GAMES.sub(run, label))
