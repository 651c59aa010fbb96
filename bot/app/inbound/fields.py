"""The fields of a cue's line, filled from the scanned sentence.

Each field is a list. One with several values gives a command for each, and an empty one gives no command.
"""

import re
from dataclasses import dataclass
from datetime import timedelta
from itertools import product
from string import Formatter

from bot.app.inbound.reading import Reading
from bot.app.services import deadlines
from bot.formats import english
from bot.formats.english import courtesy
from bot.formats.english.scan import PLAYERS, TEAMS, Scan
from bot.formats.position_words import positions_in
from bot.league.model import Game
from bot.store import games, moves, rulings

NO_REASON = "The commissioner's decision"
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MOST_NAMED = 4


@dataclass(frozen=True)
class Fields:
    reading: Reading
    scan: Scan
    cue: slice  # the tokens that matched

    def lines(self, template: str) -> list[str]:
        names = [name for _, name, _, _ in Formatter().parse(template) if name]
        values = product(*(getattr(self, name)() for name in names))
        return [template.format_map(dict(zip(names, each, strict=True))).strip() for each in values]

    @property
    def clause(self) -> Scan:
        """The clause with the cue. It names whom the command is about, and the other clauses give the reason."""
        number = self.scan.tokens[self.cue.start].clause
        return self.scan.part([token for token in self.scan.tokens if token.clause == number])

    # Players and teams

    def named(self) -> list[str]:
        return self.scan.part(self.scan.tokens[self.cue]).values(*PLAYERS)

    def ranked(self) -> list[str]:
        return [" OR ".join(self.named())]

    def players(self) -> list[str]:
        named = self.clause.values(*PLAYERS) or self.scan.values(*PLAYERS)
        return named if self.scan.says("each|both|apiece") else named[:1]

    def all_players(self) -> list[str]:
        return [", ".join(self.scan.values(*PLAYERS)[:MOST_NAMED])]

    def misspelt(self) -> list[str]:
        """Return the X of "Is X hurt?", if it is near a player's name."""
        found = re.search(r"\b(?i:is|can|does|has|about) ((?:[A-Z][\w.'-]+ ?){1,3})", self.scan.text)
        directory = self.reading.incoming.app.directory()
        return [found[1].strip()] if found and not directory.teams_in(found[1]) and directory.suggest(found[1]) else []

    def team(self) -> list[str]:
        kinds = TEAMS if self.reading.incoming.from_an_official else ("TEAM",)
        return (self.clause.values(*kinds) or self.scan.values(*kinds))[:1]

    def any_team(self) -> list[str]:
        return self.team() or [""]

    def loser(self) -> list[str]:
        game, subject = next(iter(self._games()), None), self.scan.says("(?:TEAM|US) forfeits")
        teams = [self.scan.tokens[self.cue.start - 1].value] if subject else self.team()
        if not (game and teams and teams[0] in game.teams):
            return []
        names_the_winner = self.scan.says(r"wins?|won|gets?|award\w*|give|^forfeit\w*(?: GAME)? to (?:TEAM|US)")
        return [game.opponent(teams[0])] if names_the_winner and not subject else teams

    def positions(self) -> list[str]:
        is_his_own = self.scan.says("my|our|TEAM|to (?:play|dress)")
        return [] if is_his_own else ["/".join(sorted(positions_in(self.scan.text)))]

    def address(self) -> list[str]:
        addresses, adds = self.scan.values("ADDRESS"), self.scan.says("add|second|also|co ?owner")
        return [f"ADD {addresses[0]}" if adds else addresses[0]] if len(addresses) == 1 else []

    # Games

    def _games(self) -> list[Game]:
        """Return the games that it numbers, else the thread's, else the one open meeting of the teams it names."""
        app, thread = self.reading.incoming.app, self.reading.incoming.game
        if numbers := self.scan.values("GAME"):
            return [game for number in numbers if (game := games.by_number(app.db, number))]
        teams = set(self.scan.values(*TEAMS))
        meetings = [game for game in app.open_games() if set(game.teams) == teams]
        return [thread] if thread else meetings if len(meetings) == 1 else []

    def games(self) -> list[str]:
        return [game.number for game in self._games()]

    def named_games(self) -> list[str]:
        return self.scan.values("GAME")[:MOST_NAMED]

    def any_game(self) -> list[str]:
        return self.games()[:1] or [""]

    def own_game(self) -> list[str]:
        own = set(self.reading.incoming.teams)
        return [f"game {game.number}" for game in self._games()[:1] if own & set(game.teams)]

    def ruled_game(self) -> list[str]:
        """Return the game that the sentence names, or the one in which its player was hurt."""
        app, named = self.reading.incoming.app, self.scan.values(*PLAYERS)
        if (numbers := self.games()) or not named:
            return numbers[:1]
        ids = {player.id for player in app.directory().players.values() if player.name in named}
        his = [ruling for ruling in rulings.all_current(app.db).values() if ruling.player in ids]
        his = [ruling for ruling in his if not ruling.published] or his
        return [game.number] if len(his) == 1 and (game := games.by_play(app.db, his[0].play)) else []

    def last_meeting(self) -> list[str]:
        """Return the last played game of the named teams, preferring one of the sender's own."""
        own = self.reading.incoming.teams
        named, schedule = set(self.scan.values("TEAM") or own[:1]), games.all_games(self.reading.incoming.app.db)
        played = [game for game in schedule if game.played and named and named <= set(game.teams)]
        return [game.number for game in ([game for game in played if set(own) & set(game.teams)] or played)[-1:]]

    def occasion(self) -> list[str]:
        own = {player.team for player in self.scan.players}
        named = [f"game {number}" for number in self.scan.values("GAME")]
        return [*named, *(f"vs {team}" for team in self.scan.values("TEAM") if team not in own), ""][:1]

    def visitor(self) -> list[str]:
        return (self.scan.values("GAME") or self.scan.values("TEAM"))[:1]

    def road_games(self) -> list[str]:
        mail = self.reading.incoming.mail
        about = self.reading.scan(f"{self.scan.text} {'' if mail.is_reply else mail.topic}")
        return about.values("GAME") or [f"at {team}" for team in about.values("TEAM")] or [""]

    # Numbers and dates

    def _count(self, pattern: str) -> list[str]:
        """Return the clause's first number that fits, but for one that he rejects, as in "not 3 games"."""
        number = r"(?<!not )(?<!instead of )(?<!from )(\d{1,3}|an?|another|no)"
        found = self.clause.says(pattern.replace("#", number))
        return [{"no": "0"}.get(found[1], found[1] if found[1].isdigit() else "1")] if found else []

    def length(self) -> list[str]:
        return self._count("(?:make it|to) (?!an? )#") or self._count("# (?:games?|injury|is enough)")

    def points(self) -> list[str]:
        return self._count("# (?:points?|pts?)")

    def issue(self) -> list[str]:
        return self._count("newsletter (?:no |number )?(?!a)#") or self.scan.values("GAME")[:1] or [""]

    def day(self) -> list[str]:
        days, weeks = (self._count(f"# (?:more |extra )?{unit}s?") for unit in ("day", "week"))
        if self.scan.says("earlier|sooner|forward|up|remember"):
            return []
        if days or weeks:
            return [f"+{days[0] if days else 7 * int(weeks[0])}"]
        named, was = self.scan.values("DATE")[-1:], deadlines.next_deadline(self.reading.incoming.app)
        if named and named[0].lower() in WEEKDAYS and was:
            return [str(was.date() + timedelta((WEEKDAYS.index(named[0].lower()) - was.weekday() - 1) % 7 + 1))]
        return named

    def score(self) -> list[str]:
        found, teams = self._games(), self.scan.values(*TEAMS)
        goals = [int(token.word) for token in self.scan.tokens if token.word.isdigit()]
        if not (len(found) == 1 and len(goals) == 2 and teams and set(teams) <= set(found[0].teams)):
            return []
        has_lost = self.scan.says(r"lost(?= to| GAME| \d)")
        if has_lost or self.scan.says("beat|won|wins?|defeated"):
            goals.sort(reverse=not has_lost)
        visitor, home = goals if teams[0] == found[0].visitor else goals[::-1]
        extra = " OT" if self.scan.says("ot|overtime") else " SO" if self.scan.says("shoot ?out") else ""
        return [f"{visitor}-{home}{extra}"]

    # Words

    def sentence(self) -> list[str]:
        return [NO_REASON if self.scan.says(r"^(?:uphold|overrule)(?: it)?$") else self.scan.text]

    def all_words(self) -> list[str]:
        return [english.without_lock_codes(" ".join(self.reading.sentences()))[:1000]]

    def reason(self) -> list[str]:
        others = [text for n, text in enumerate(self.scan.clauses) if n != self.clause.tokens[0].clause]
        reasons = [text for text in others if len(text.split()) > 1 and not courtesy.is_courtesy(text)]
        return [", ".join(reasons) or NO_REASON]

    def message(self) -> list[str]:
        found = re.search(r"(?i)\b(?:know(?: that)?|that|saying)[ :,]+(.+)|\btell (?:the )?\w+ (.+)", self.scan.text)
        return [(found[1] or found[2]).removeprefix("that ")] if found else []

    # What the league or the answered mail adds

    def as_commissioner(self) -> list[str]:
        return [""] if self.reading.incoming.from_commissioner and not self.scan.values("GAME", *TEAMS) else []

    def taken_back(self) -> list[str]:
        """Return a receipt's CANCEL or UNDO. After a command in this mail, "that" means the command instead."""
        if self.reading.answered_kind != "answer" or self.reading.changes:
            return []
        lines = [offer.line for offer in self.reading.offers if offer.command.startswith(("CANCEL", "UNDO"))]
        return ["UNDO"] if "UNDO" in lines else lines

    def move(self) -> list[str]:
        """Return the one waiting move that fits all that the sentence names."""
        app, named = self.reading.incoming.app, set(self.scan.values(*PLAYERS))
        fitting = [
            str(move.id)
            for move in moves.pending(app.db)
            if self.scan.says("claim|signing" if move.kind == "claim" else move.kind)
            and set(self.scan.values(*TEAMS)) <= move.teams
            and named <= {app.directory().players[transfer.player].name for transfer in move.transfers}
        ]
        return fitting if len(fitting) == 1 else []
