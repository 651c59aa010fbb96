"""Random seasons, checked after every step against a plain recount of all that has happened."""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from bot.app.commands import terminal
from bot.app.reports.tables import TABLES
from bot.app.services import importing, undo
from bot.app.services.season_view import SeasonView
from bot.demo import made_up
from bot.demo.owners import reply
from bot.errors import Refusal
from bot.store import absences
from tests.app.services.recount import CLOSED, Move, Penalty, Recount
from tests.support.league import COMMISSIONER, PLAYERS, SCHEDULE, TEAMS, boxscore, recipients, result, roster, to

CHART = "roll,0-30,31-50,51-60,61-81\n1-50,4,3,2,1\n51-100,11,9,5,2\n"  # so that a wrong GI shows in a length
FIRST_FILES = made_up.tables(list(TEAMS.values()), PLAYERS, SCHEDULE)
UNDATED_SCHEDULE = "game,biweek,visitor,home\n" + "".join(
    f"{g.game},{g.biweek},{g.visitor},{g.home}\n" for g in SCHEDULE
)
CARDS = {player.name: f"{player.positions[0]},{player.gp}" for player in PLAYERS}
GOALIES = {player.name for player in PLAYERS if player.is_goalie}
# Few players ever move, so that decisions collide, and every line-up can still be filled.
MOVABLE = [name for team in TEAMS for name in roster(team, "RW")[:2]] + [*roster("FA", "RW"), *roster("FA", "LW")]
SHOWN = "games", "rulings", "rosters", "standings", "claims", "penalties", "teams", "picks"
SEEDS = range(*map(int, os.environ.get("NSHL_TEST_SEEDS", "0 2").split()))
STEPS, NEW_GP = 90, 71
NEW_CARDS = "player,gp\n" + "".join(f"{player.name},{NEW_GP}\n" for player in PLAYERS)


class Season:
    """Each step acts on the bot, and returns the event for the recount."""

    def __init__(self, league, seed):
        self.league, self.dice, self.events, self.rolls = league, Dice(seed), [("nothing",)], {}
        self.offers, self.mail, self.out, self.served = {}, [], {}, Counter()
        self.undone, self.departed = 0, None
        self.orders = []  # the events that UNDO would take back, by index
        league.configure(signing_games=0, series_games=3, replies_per_day=99).load("chart", CHART)

    def recount(self):
        recount = Recount(self.rolls)
        for event in self.events:
            recount.apply(*event)
        return recount

    def _send(self, *mails):
        self.mail += self.league.new_mail()
        self.mail += (earned := self.league.send(*mails))
        return earned

    def _write(self, now, team, text, confirm=False):
        self.mail += self.league.new_mail()
        self.mail += (earned := self.league.write(now.owners[team], text))
        return self._send(reply(earned[-1], now.owners[team], "YES")) if confirm else earned

    def _order(self, line):
        self.league.do(line)
        self.orders.append(len(self.events))

    def _import(self, tables, *texts):
        with self.league.working() as app, undo.recorded(app, COMMISSIONER, "IMPORT"):
            for name, text in zip(tables.split(), texts, strict=True):
                importing.import_file(app, text.encode(), name)
        self.orders.append(len(self.events))

    def _newest(self, table="claims"):
        return self.league.show(table)[-1]["id"]

    def _mail_a_boxscore(self, now, number):
        biweek, visitor, home = now.games[number]
        score = (self.dice.randint(0, 4), self.dice.randint(1, 5)) if biweek else self.dice.choice([(3, 1), (1, 3)])
        teams, lines = now.holders_in.get(biweek, now.holders), []
        for team, goals in zip((visitor, home), score, strict=True):
            players = [player for player in PLAYERS if teams[player.name] == team]
            lines.append(made_up.side(TEAMS[team], self.dice.sample(players, len(players)), goals, self.dice))
        game = made_up.Fixture(number, biweek, None, visitor, home)
        self._send(result(game, boxscore(game, lines=lines), subject=f"Game {number}", sender=now.owners[home]))
        if not biweek:
            self._write(now, visitor, "WITNESS frozen puck")
        iced = {row.name for side in lines for row in side.rows if row.ac}
        return number, score, iced, {row.name for side in lines for row in side.rows if not row.ac}

    def _player(self, holders, *teams):
        return self.dice.choice([name for name in MOVABLE if holders[name] in (teams or TEAMS)])

    def _played(self, now):
        return self.dice.choice([game for game in now.played if game.isdigit() and now.scores()[game] != (0, 0)])

    def result(self, now):
        games = [game for game in now.to_play() if not game.isdigit()][:1] or now.to_play()
        return "result", *self._mail_a_boxscore(now, self.dice.choice(games))[:3]

    def correction(self, now):
        number, score, iced, backups = self._mail_a_boxscore(now, self._played(now))
        if now.injuries[number][0] not in backups:  # he would keep his ruling without having played
            self._order(f"ACCEPT {self.league.held()[-1]['id']}")
            return "accept", number, score, iced
        return None

    def overrule(self, now):
        number = self.dice.choice(sorted(now.official or now.played))
        iced, length = sorted(now.played[number][1]), self.dice.choice([0, 1, 3, 10])
        player = self.dice.choice([name for name in iced if name in MOVABLE] or iced)
        self._order(f"OVERRULE {number} {length} {player}: at random")
        return "overrule", number, player, length

    def void(self, now):
        self._order(f"VOID {(number := self._played(now))} at random")
        return "void", number

    def claim(self, now):
        player, team = self._player(now.holders, "FA"), self.dice.choice(list(TEAMS))
        if not now.on_the_clock and not any(player in move.goods for move in now.moves):
            self._write(now, team, f"SIGN {player}")
            return "enter", Move(self._newest(), "claim", {player: ("FA", team)})
        return None

    def release(self, now):
        team = now.heading_for[player := self._player(now.heading_for)]
        self._write(now, team, f"RELEASE {player}", confirm=True)
        return "enter", Move(self._newest(), "release", {player: (team, "FA")})

    def _deal(self, now):
        """A player for a player, or for a pick that is still to be made."""
        first, second = self.dice.sample(list(TEAMS), 2)
        given, taken = self._player(now.heading_for, first), self._player(now.heading_for, second)
        words, season = taken, 2 if now.season == 1 or now.on_the_clock else None
        origins = now.order[len(now.picks) :] or TEAMS
        if season and self.dice.random() < 0.5:
            taken = self.dice.choice([(2, o) for o in origins if now.heading_for.get((2, o), o) == second])
            words = f"{second}: PICK 1 2031-32 {taken[1]}"
        return first, second, f"TRADE {given} FOR {words}", {given: (first, second), taken: (second, first)}

    def trade(self, now):
        *_, line, goods = self._deal(now)
        self._order(line)
        return "enter", Move(self._newest(), "trade", goods)

    def offer(self, now):
        first, second, line, goods = self._deal(now)
        if not any(move.goods == goods for move in now.moves):
            asked = to(now.owners[second], self._write(now, first, line, confirm=True))[-1]
            self.offers[number := self._newest()] = asked, now.owners[second]
            return "enter", Move(number, "trade", goods, {team: now.owners[team] for team in (first, second)})
        return None

    def agree(self, now):
        """The offer may have been closed since."""
        asked, address = self.offers.pop(number := self.dice.choice(list(self.offers)[-3:]))
        self._send(reply(asked, address, "YES"))
        return ("agree", number, self._newest()) if any(move.id == number for move in now.moves) else ("nothing",)

    def _refusable(self, now, event, act):
        """The bot must refuse exactly those changes that would leave a team with a pick that it did not pay for."""
        now.apply(*event)
        if [team for team, _ in now.picks] == now.pick_holders()[: len(now.picks)]:
            act()
            return event
        with pytest.raises(Refusal, match="has been used"):
            act()
        return None

    def strike(self, now):
        number = self.dice.choice([each.id for each in now.moves + now.penalties if not getattr(each, "owners", None)])
        return self._refusable(now, ("strike", number), lambda: self._order(f"UNDO {number}"))

    def penalty(self, now):
        kind, amount = self.dice.choice(["forfeit", "suspension", "dock"]), self.dice.choice([1, 3, 20])
        team, about, opponent = self.dice.choice(list(TEAMS)), None, None
        if kind == "forfeit":
            taken = [penalty.about for penalty in now.penalties]
            about = self.dice.choice([g for g in [*now.to_play()[:3], *now.played] if g.isdigit() and g not in taken])
            (team, opponent), amount = self.dice.sample(now.games[about][1:], 2), None
        elif kind == "suspension":
            team = now.holders[about := self._player(now.holders)]
        verb = {"forfeit": f"FORFEIT {about} {team}", "suspension": f"SUSPEND {about} {amount}"}
        self._order(f"{verb.get(kind, f'DOCK {team} {amount}')} for reason {len(self.events)}")
        return "enter", Penalty(self._newest("penalties"), kind, team, about, amount, opponent)

    def import_move(self, now):
        player, team = self._player(now.holders, *TEAMS, "FA"), self.dice.choice(list(TEAMS))
        has_left = any(
            e[0] in ("enter", "pick") and player in repr(e) and f"('{team}', " in repr(e) for e in self.events
        )
        row = f"team,player,position,gp\n{team},{player},{CARDS[player]}"
        if not has_left and now.season == 1:  # a file that puts him back is taken to be out of date
            return self._refusable(now, ("move", {player: team}), lambda: self._import("rosters", row))
        return None

    def import_game(self, now):
        forfeits = [penalty.about for penalty in now.penalties if penalty.about in now.to_play()]
        game = self.dice.choice(forfeits or [game for game in now.to_play() if not now.series])
        fixture = self.dice.randint(min(now.biweek, 3), 3), *self.dice.sample(list(TEAMS), 2)
        if not now.series:
            self._import("schedule", f"game,biweek,visitor,home\n{game},{','.join(map(str, fixture))}")
            return "reschedule", game, *fixture
        return None

    def import_old_file(self, now):
        """The league's first teams file changes nothing, and nor does its first roster file in a later season."""
        table = self.dice.choice(["teams", "rosters"] if now.season > 1 and now.games else ["teams"])
        self._import(table, FIRST_FILES[table])
        return ("nothing",)

    def hand_over(self, now):
        team, address = self.dice.choice(list(TEAMS)), f"new{len(self.events)}@owners.example"
        self._order(f"OWNER {team} {address}")
        self.offers = {n: offer for n, offer in self.offers.items() if offer[1] != now.owners[team]}  # tokens revoked
        return "hand_over", team, address

    def publish(self, now):
        if now.games:
            with self.league.working() as app:
                terminal.publish(app, now.biweek + 1)
            self.orders.append(len(self.events))
            return ("publish",)
        return None

    def undo(self, now):
        """The bot may refuse, and must then change nothing. Otherwise it must be as if the step had never been."""
        if not self.orders:
            raise NoChoice
        self.league.pretend_to_deliver()
        try:
            self.league.do("UNDO")
        except Refusal:
            return ("nothing",)
        kind, *details = self.events[self.orders[-1]]
        self.events[self.orders.pop()] = ("nothing",)
        if kind == "hand_over":
            self.offers = {number: offer for number, offer in self.offers.items() if offer[1] != details[1]}
            self.departed = details[1]
        self.undone += 1
        return ("nothing",)

    def move_on(self, now):
        """Take the next step through the year."""
        if not now.games:
            self._import("schedule rosters", UNDATED_SCHEDULE, NEW_CARDS)
            return ("schedule",)
        if now.season > 1 and not now.order:
            self._order("PICKS OPEN 1")
            return "open_draft", [row["origin"] for row in self.league.show("picks")]
        if now.on_the_clock:
            self._write(now, now.on_the_clock, f"PICK {(player := self._player(now.holders, 'FA'))}")
            return "pick", now.on_the_clock, player
        if now.biweek < CLOSED or not all(penalty.is_published for penalty in now.penalties):
            return self.publish(now)
        if not now.series:
            self._order("SERIES {} {}".format(*(teams := self.dice.sample(list(TEAMS), 2))))
            return "open_series", *teams
        if not now.is_over(now.series[0]):
            return self.result(now)
        return self._new_season(now) if now.season == 1 else None

    def _new_season(self, now):
        self._order("SEASON NEW 2031-32")
        carried = self.league.show("penalties")
        left = {
            (p.about, p.amount - self.served[p.id]) for p in now.published("suspension") if p.amount > self.served[p.id]
        }
        assert {(row["player"], row["amount"]) for row in carried} == left
        return "new_season", [Penalty(r["id"], "suspension", r["team"], r["player"], r["amount"]) for r in carried]

    def step(self):
        kinds = {
            "move_on": 9,
            "result": 7,
            "offer": 4,
            "agree": 4,
            "trade": 3,
            "penalty": 4,
            "strike": 2,
            "overrule": 3,
        }
        kinds |= dict.fromkeys(["claim", "release", "import_move", "import_game", "hand_over", "correction"], 2)
        kinds |= dict.fromkeys(["void", "import_old_file"], 1) | {"undo": 6}
        while True:
            [kind] = self.dice.choices(list(kinds), list(kinds.values()))
            now = self.recount()
            if kind == "result" and now.season > 1 and not now.order:
                continue  # the draft must open before any game is played
            with suppress(NoChoice):
                if event := getattr(self, kind)(now):
                    self.events.append(event)
                    self.league.wait(minutes=5)
                    return event[0]

    def check(self):
        with self.league.app() as app:
            shown = {name: TABLES[name].rows(app) for name in SHOWN}
            schedule, names = app.open_games(), {p.id: p.name for p in app.directory().players.values()}
            season = SeasonView(app)
            out = {game.id: season.out_of(game) for game in schedule}
            left = {why: {names[p]: n for p, n in season.owed[why].items()} for why in absences.SENTENCES}
            played = {game.id for game in schedule if game.played}
            served = [absence for absence in absences.all_absences(app.db) if absence.game in played]
        rulings = {row["game"]: (row["player"], row["length"]) for row in shown["rulings"]}
        now = self.recount()
        for game in (game for game, injury in now.injuries.items() if injury[0] is None):
            self.rolls[now.season, game, frozenset(now.played[game][1])] = rulings[game]
        now, self.served = self.recount(), Counter(absence.cause.penalty for absence in served)
        assert rulings == now.injuries
        _check_games(now, shown)
        _check_decisions(now, shown)
        out = {game: {(o.player.name, o.why) for o in out[game.id] if o.why != "limit"} for game in schedule}
        for why in absences.SENTENCES:
            _check_absences(now, why, out, left[why], Counter(names[a.player] for a in served if a.cause.kind == why))
        self._check_mail(now, {(game.number, game.home): players for game, players in out.items() if not game.played})

    def _check_mail(self, now, out):
        mails, self.mail = self.mail + self.league.new_mail(), []
        reached = set().union(*map(recipients, mails))
        assert {address for address in reached if address.endswith("@owners.example")} <= {
            *now.owners.values(),
            self.departed,
        }
        for game, host in out.keys() & self.out.keys():
            assert out[game, host] == self.out[game, host] or now.owners[host] in reached, game
        self.out, self.departed = out, None


class NoChoice(Exception):
    """The league offers nothing to do this step with."""


class Dice(random.Random):
    def choice(self, options):
        if not options:
            raise NoChoice
        return super().choice(options)


def _check_games(now, shown):
    scores = {row["game"]: (row["visitor_goals"], row["home_goals"]) for row in shown["games"]}
    assert {game: score for game, score in scores.items() if None not in score} == now.scores()
    assert all((row["biweek"], row["visitor"], row["home"]) == now.games[row["game"]] for row in shown["games"])
    used = Counter(name for game, (_, iced) in now.played.items() if game.isdigit() for name in iced)
    given = now.time_given()
    assert {row["player"]: (row["team"], row["played"], row["gi"]) for row in shown["rosters"]} == {
        p.name: (now.holders[p.name], used[p.name], 0 if p.name in GOALIES else given[p.name]) for p in PLAYERS
    }
    assert now.season == 1 or not now.games or {row["gp"] for row in shown["rosters"]} == {NEW_GP}
    assert {row["team"]: row["points"] for row in shown["standings"]} == now.points()


def _check_decisions(now, shown):
    waiting = {row["id"]: row["status"] for row in shown["claims"] if row["status"] in ("pending", "offered")}
    assert waiting == {move.id: "offered" if move.owners else "pending" for move in now.moves}
    assert {row["id"]: bool(row["published"]) for row in shown["penalties"]} == {
        p.id: p.is_published for p in now.penalties
    }
    assert {row["team"]: row["email"] for row in shown["teams"]} == now.owners
    assert [row["team"] for row in shown["picks"]] == now.pick_holders()
    assert [(row["team"], row["player"]) for row in shown["picks"] if row["player"]] == now.picks


def _check_absences(now, why, out, left, served):
    given = now.time_given(why)
    to_come = Counter(name for game, players in out.items() if not game.played for name, kind in players if kind == why)
    for name in to_come.keys() | left.keys():
        assert to_come[name] + left.get(name, 0) <= given[name], name
    for name, length in given.items():
        assert served[name] + to_come[name] + left.get(name, 0) >= length, name  # more, if it was cut afterwards
    for game, players in out.items():
        if not game.played and game.biweek in (now.biweek, None):
            assert {name for name in left if now.holders[name] in game.teams} <= dict(players).keys(), game.number


@pytest.mark.parametrize("seed", SEEDS)
def test_the_records_agree_with_a_recount_whatever_happens(league, seed):
    season, steps = Season(league, seed), []
    for _ in range(STEPS):
        steps.append(season.step())
        print(repr(season.events[-1])[:200])
        season.check()
    assert {"open_series", "new_season", "pick", "agree"} <= set(steps) and season.undone
