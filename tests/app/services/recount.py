"""A league worked out from its events alone, in the plainest way, for comparison with the bot's records."""

from collections import Counter
from dataclasses import dataclass, field, replace

from tests.support.league import PLAYERS, SCHEDULE, TEAMS, owner

CLOSED = 4  # the newsletter that ends the regular season


@dataclass
class Move:
    id: int
    kind: str
    goods: dict  # (giver, taker), by a player's name or by a pick's (season, origin)
    owners: dict | None = None  # of an offer's two teams, when it was made


@dataclass
class Penalty:
    id: int
    kind: str
    team: str
    about: str | None  # the game or the player
    amount: int | None
    opponent: str | None = None
    is_published: bool = False


def _schedule():
    return {str(game.game): (game.biweek, game.visitor, game.home) for game in SCHEDULE}


@dataclass
class Recount:
    """Only the dice, the ids and the draft order are taken from the bot."""

    rolls: dict
    season: int = 1
    biweek: int = 1
    owners: dict = field(default_factory=lambda: {team: owner(team) for team in TEAMS})
    holders: dict = field(default_factory=lambda: {player.name: player.team for player in PLAYERS})  # and of picks
    holders_in: dict = field(default_factory=dict)  # each closed biweek's
    games: dict = field(default_factory=_schedule)
    moves: list = field(default_factory=list)
    penalties: list = field(default_factory=list)
    played: dict = field(default_factory=dict)  # the score, and who took the ice
    injuries: dict = field(default_factory=dict)
    official: set = field(default_factory=set)
    series: list = field(default_factory=list)
    order: list = field(default_factory=list)
    picks: list = field(default_factory=list)  # the team and the player

    def apply(self, kind, *details):
        getattr(self, kind)(*details)
        possible, holders = [], dict(self.holders)
        for move in sorted(self.moves, key=lambda move: bool(move.owners)):
            if self._is_possible(move, self.holders if move.kind == "claim" else holders):
                possible.append(move)
                if move.kind != "claim" and not move.owners:
                    holders |= {thing: taker for thing, (_, taker) in move.goods.items()}
        self.moves, self.heading_for = sorted(possible, key=lambda move: move.id), holders
        self.penalties = [penalty for penalty in self.penalties if self._can_be_given(penalty)]

    def _is_possible(self, move, holders):
        used = {(self.season, origin) for origin in self.order[: len(self.picks)]}
        if move.owners and (move.owners.items() - self.owners.items() or used & move.goods.keys()):
            return False
        if move.owners and any(thing[0] < self.season for thing in move.goods if isinstance(thing, tuple)):
            return False
        return all(holders.get(thing, thing[1]) == giver for thing, (giver, _) in move.goods.items())

    def _can_be_given(self, penalty):
        if penalty.kind != "forfeit" or penalty.is_published:
            return True
        biweek, *teams = self.games[penalty.about]
        return biweek <= self.biweek and set(teams) == {penalty.team, penalty.opponent}

    def nothing(self):
        pass

    def result(self, game, score, iced):
        if game not in self.played:
            self.accept(game, score, iced)

    def accept(self, game, score, iced):
        self.played[game] = score, iced
        if self.injuries.get(game, [None])[0] not in iced:
            self.injuries[game] = self.rolls.get((self.season, game, frozenset(iced)), (None, None))
        if not game.isdigit():
            self.official.add(game)

    def overrule(self, game, player, length):
        self.injuries[game] = player, length

    def void(self, game):
        del self.played[game], self.injuries[game]
        self.official.discard(game)
        self.penalties = [penalty for penalty in self.penalties if penalty.about != game]

    def enter(self, entry):
        (self.moves if isinstance(entry, Move) else self.penalties).append(replace(entry))

    def strike(self, number):
        self.moves = [move for move in self.moves if move.id != number]
        self.penalties = [penalty for penalty in self.penalties if penalty.id != number]

    def agree(self, offer, number):
        self.moves += [replace(move, id=number, owners=None) for move in self.moves if move.id == offer]
        self.strike(offer)

    def move(self, teams):
        self.holders |= teams

    def reschedule(self, game, *fixture):
        self.games[game] = fixture

    def hand_over(self, team, address):
        self.owners[team] = address

    def publish(self):
        self.holders_in[self.biweek] = dict(self.holders)
        for move in list(self.moves):
            if not move.owners and not (move.kind == "claim" and self.on_the_clock):
                self.holders |= {thing: taker for thing, (_, taker) in move.goods.items()}
                self.moves.remove(move)
        self.penalties = [replace(penalty, is_published=True) for penalty in self.penalties]
        self.biweek, self.official = self.biweek + 1, set(self.played)

    def open_series(self, first, second):
        self.series.append((first, second))
        for number, teams in enumerate([(second, first), (first, second), (second, first)], 1):
            self.games[f"{first}-{second}-{number}"] = (None, *teams)

    def new_season(self, suspensions):
        kept = {name: getattr(self, name) for name in ("rolls", "owners", "holders", "moves")}
        vars(self).update(vars(Recount(**kept, season=self.season + 1, biweek=0, games={})))
        self.penalties = [replace(penalty) for penalty in suspensions]

    def schedule(self):
        self.games = _schedule()

    def open_draft(self, order):
        self.order = order

    def pick(self, team, player):
        self.picks.append((team, player))
        self.holders[player] = team

    @property
    def on_the_clock(self):
        return self.pick_holders()[len(self.picks)] if len(self.picks) < len(self.order) else None

    def pick_holders(self):
        return [self.heading_for.get((self.season, origin), origin) for origin in self.order]

    def published(self, kind):
        return [penalty for penalty in self.penalties if penalty.kind == kind and penalty.is_published]

    def scores(self):
        forfeited = {penalty.about: (0, 0) for penalty in self.published("forfeit")}
        return {game: score for game, (score, _) in self.played.items()} | forfeited

    def winner(self, game):
        (away, home), (_, *teams) = self.played[game][0], self.games[game]
        return None if away == home else teams[home > away]

    def is_over(self, series):
        wins = Counter(self.winner(game) for game in self.played if game.startswith("-".join(series)))
        return 2 in wins.values()

    def to_play(self):
        over, scores = tuple("-".join(series) for series in self.series if self.is_over(series)), self.scores()
        opened = [game for game, (biweek, *_) in self.games.items() if (biweek or 0) <= self.biweek]
        return [game for game in opened if game not in scores and not game.startswith(over)]

    def points(self):
        points, forfeits = Counter(), {penalty.about: penalty.opponent for penalty in self.published("forfeit")}
        for game in filter(str.isdigit, self.scores()):
            winner = forfeits.get(game) or self.winner(game)
            points.update([winner] * 2 if winner else self.games[game][1:])
        for penalty in self.published("dock"):
            points[penalty.team] -= penalty.amount
        return {team: points[team] for team in TEAMS}

    def time_given(self, why="injury"):
        given = Counter()
        suspensions = [(penalty.about, penalty.amount) for penalty in self.published("suspension")]
        for player, length in map(self.injuries.get, self.official) if why == "injury" else suspensions:
            given[player] += length
        return given
