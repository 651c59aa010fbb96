"""Random seasons, checked after every step against a plain recount of all that has happened."""

import random
from collections import Counter
from dataclasses import dataclass, field
from email.utils import getaddresses

import pytest

from bot.app.commands import terminal
from bot.app.reports.tables import TABLES
from bot.app.services import who_is_out
from bot.demo import made_up
from bot.store import absences
from tests.support.league import PLAYERS, SCHEDULE, TEAMS, boxscore, result

CHART = "roll,0-30,31-50,51-60,61-81\n1-50,4,3,2,1\n51-100,11,9,5,2\n"  # so that a wrong GI shows in a length
GAMES = {str(game.game): game for game in SCHEDULE}
GOALIES = {player.name for player in PLAYERS if player.is_goalie}
STEPS = 45


@dataclass
class Recount:
    """The league as the events alone make it. Only the dice are taken from the bot, the first time that they fall."""

    rolls: dict
    biweek: int = 1
    teams: dict = field(default_factory=lambda: {player.name: player.team for player in PLAYERS})
    teams_in: dict = field(default_factory=dict)  # each closed biweek's
    pending: dict = field(default_factory=dict)
    played: dict = field(default_factory=dict)  # the score, and who took the ice
    injuries: dict = field(default_factory=dict)
    official: set = field(default_factory=set)

    def result(self, game, score, iced):
        if game not in self.played:
            self.accept(game, score, iced)

    def accept(self, game, score, iced):
        self.played[game] = score, iced
        if self.injuries.get(game, [None])[0] not in iced:
            self.injuries[game] = self.rolls.get((game, frozenset(iced)), (None, None))

    def overrule(self, game, player, length):
        self.injuries[game] = player, length

    def void(self, game):
        del self.played[game], self.injuries[game]
        self.official.discard(game)

    def claim(self, player, team):
        self.pending[player] = team

    def trade(self, one, other):
        self.pending |= {one: self.teams[other], other: self.teams[one]}

    def move(self, player, team):
        self.teams[player] = team

    def publish(self):
        self.teams_in[self.biweek] = dict(self.teams)
        self.teams |= self.pending
        self.biweek, self.pending, self.official = self.biweek + 1, {}, set(self.played)

    def time_given(self):
        given = Counter()
        for player, length in map(self.injuries.get, self.official):
            given[player] += length
        return given


class Season:
    def __init__(self, league, seed):
        self.league, self.dice, self.events, self.rolls = league, random.Random(seed), [], {}
        self.moved, self.announced = set(), Counter()
        league.configure(signing_games=0).load("chart", CHART)

    def recount(self):
        recount = Recount(self.rolls)
        for kind, *details in self.events:
            getattr(recount, kind)(*details)
        return recount

    def _mail_a_boxscore(self, now, number):
        game, score = GAMES[number], (self.dice.randint(0, 4), self.dice.randint(0, 4) + 1)
        teams = now.teams_in.get(game.biweek, now.teams)
        lines = []
        for team, goals in zip((game.visitor, game.home), score, strict=True):
            roster = [player for player in PLAYERS if teams[player.name] == team]
            lines.append(made_up.side(TEAMS[team], self.dice.sample(roster, len(roster)), goals, self.dice))
        self._send(result(game, boxscore(game, lines=lines), subject=f"Game {number}"))
        iced = {row.name for side in lines for row in side.rows if row.ac}
        backups = {row.name for side in lines for row in side.rows if not row.ac}
        return number, score, iced, backups

    def _send(self, *mails):
        self._count_rulings(self.league.send(*mails))

    def _count_rulings(self, mails):
        for mail in mails:
            if "BEGIN NSHL DICE" in (text := mail.get_body(["plain"]).get_content()):
                self.announced[str(getaddresses([mail["To"]])), mail["Subject"], text.partition("BEGIN")[2]] += 1

    def _unmoved(self, now, team=None):
        """A forward who has not changed team, so that every line-up can still be filled."""
        wanted = [team] if team else list(TEAMS)
        names = [p.name for p in PLAYERS if p.is_forward and now.teams[p.name] in wanted and p.name not in self.moved]
        hurt = [name for name in names if now.time_given()[name]]
        self.moved.add(name := self.dice.choice(hurt or names))
        return name

    def result(self, now):
        if unplayed := [n for n, game in GAMES.items() if game.biweek <= now.biweek and n not in now.played]:
            self.events.append(("result", *self._mail_a_boxscore(now, self.dice.choice(unplayed))[:3]))

    def correction(self, now):
        number, score, iced, backups = self._mail_a_boxscore(now, self.dice.choice(sorted(now.played)))
        self.events.append(("result", number, score, iced))
        if now.injuries[number][0] not in backups:  # he would keep his ruling without having played
            self.league.do(f"ACCEPT {self.league.held()[-1]['id']}")
            self.events.append(("accept", number, score, iced))

    def overrule(self, now):
        number = self.dice.choice(sorted(now.official or now.played))
        player, length = self.dice.choice(sorted(now.played[number][1])), self.dice.choice([0, 1, 3, 10])
        self.league.do(f"OVERRULE {number} {length} {player}: at random")
        self.events.append(("overrule", number, player, length))

    def void(self, now):
        number = self.dice.choice(sorted(now.played))
        self.league.do(f"VOID {number} at random")
        self.events.append(("void", number))

    def claim(self, now):
        if any(p.is_forward and p.team == "FA" and p.name not in self.moved for p in PLAYERS):
            player, team = self._unmoved(now, "FA"), self.dice.choice(list(TEAMS))
            self.league.write(team, f"SIGN {player}")
            self.events.append(("claim", player, team))

    def trade(self, now):
        one, other = (self._unmoved(now, team) for team in self.dice.sample(list(TEAMS), 2))
        self.league.do(f"TRADE {one} FOR {other}")
        self.events.append(("trade", one, other))

    def move(self, now):
        """Two players change places by an import."""
        one, other = (self._unmoved(now, team) for team in self.dice.sample(list(TEAMS), 2))
        for player, team in ((one, now.teams[other]), (other, now.teams[one])):
            self.league.set_player(player, team=team)
            self.events.append(("move", player, team))

    def publish(self, now):
        if now.biweek < 3:
            self._publish(now.biweek + 1)
            self.events.append(("publish",))

    def _publish(self, number):
        with self.league.working() as app:
            terminal.publish(app, number)

    def step(self):
        now = self.recount()
        kinds = {"result": 12, "claim": 1, "trade": 1, "move": 1}
        if len(now.played) > 2:
            kinds |= {"correction": 2, "overrule": 3, "void": 2, "publish": 2}
        [kind] = self.dice.choices(list(kinds), list(kinds.values()))
        getattr(self, kind)(now)
        self.league.wait(minutes=5)
        return kind

    def check(self):
        with self.league.app() as app:
            shown = {name: TABLES[name].rows(app) for name in ("games", "rulings", "rosters", "standings")}
            schedule = app.open_games()
            out = who_is_out.of_games(app, schedule)
            left = {app.directory().players[p].name: n for p, n in who_is_out.still_to_serve(app).items()}
            gone = (absences.out_of(app.db, game.id) for game in schedule if game.played)
            served = Counter(app.directory().players[player].name for players in gone for player in players)
        rulings = {row["game"]: (row["player"], row["length"]) for row in shown["rulings"]}
        now = self.recount()
        for game in (game for game, injury in now.injuries.items() if injury[0] is None):
            self.rolls[game, frozenset(now.played[game][1])] = rulings[game]
        now = self.recount()
        assert rulings == now.injuries
        _check_tables(now, shown)
        missed = {game: {one.player.name for one in out[game.id] if one.why == "injury"} for game in schedule}
        _check_absences(now, missed, left, served)
        assert set(self.announced.values()) <= {1}


def _check_tables(now, shown):
    scores = {row["game"]: (row["visitor_goals"], row["home_goals"]) for row in shown["games"]}
    assert {n: score for n, score in scores.items() if None not in score} == {n: p[0] for n, p in now.played.items()}
    used, given, points = Counter(name for _, iced in now.played.values() for name in iced), now.time_given(), Counter()
    assert {row["player"]: (row["team"], row["played"], row["gi"]) for row in shown["rosters"]} == {
        name: (team, used[name], 0 if name in GOALIES else given[name]) for name, team in now.teams.items()
    }
    for number, ((away, home), _) in now.played.items():
        points[GAMES[number].visitor] += 1 + (away > home) - (away < home)
        points[GAMES[number].home] += 1 + (home > away) - (home < away)
    assert {row["team"]: row["points"] for row in shown["standings"]} == {team: points[team] for team in TEAMS}


def _check_absences(now, missed, left, served):
    given = now.time_given()
    to_come = Counter(name for game, names in missed.items() if not game.played for name in names)
    for name in to_come.keys() | left.keys():
        assert to_come[name] + left.get(name, 0) <= given[name], name
    for name, length in given.items():
        assert served[name] + to_come[name] + left.get(name, 0) >= length, name  # more, if it was cut afterwards
    for game, names in missed.items():
        if not game.played and game.biweek == now.biweek:
            assert {name for name in left if now.teams[name] in game.teams} <= names, game.number


@pytest.mark.parametrize("seed", range(3))
def test_the_records_agree_with_a_recount_whatever_happens(league, seed):
    season, steps = Season(league, seed), []
    for _ in range(STEPS):
        steps.append(season.step())
        print(steps[-1], season.events[-1:])
        season.check()
    assert len(set(steps)) > 6
