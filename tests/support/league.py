"""A small made-up league on a real database, with a clock that the test moves."""

import os
import random
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from email.utils import getaddresses

import tomlkit

from bot.app.bootstrap import open_app
from bot.app.commands import terminal
from bot.app.inbound import storing
from bot.app.newsletter import digest, publishing
from bot.app.polling.round import Round
from bot.app.reports.tables import TABLES
from bot.app.services import importing
from bot.demo import made_up
from bot.demo.owners import BOT, COMMISSIONER, letter, opened, reply, text_of, zipped
from bot.formats import commands
from bot.store import outbox
from tests.support.command_line import run_command

LIST = "nshl@groups.example"
THREE_GAMES_FOR_ALL = "roll,0-81\n1-100,3\n"
SEASON_KEY = os.environ.get("NSHL_TEST_KEY", "5eed") * 16  # so that every run rolls the same dice
OPENING_DAY = date(2030, 10, 1)
TEAMS = {team.code: team for team in made_up.teams(4)}  # SEA, POR, SPO and VIC, best of last season first
PLAYERS = [replace(p, gp=min(p.gp, 70)) for p in made_up.players(list(TEAMS.values()), random.Random(7))]
SCHEDULE = made_up.schedule(list(TEAMS.values()), 24, OPENING_DAY)  # three biweeks of 16 games, 8 for each team


def owner(team):
    return TEAMS[team].emails[0]


def roster(team, position=None):
    return [p.name for p in PLAYERS if p.team == team and position in (None, *p.positions)]


def fixtures(biweek, team=None):
    return [f for f in SCHEDULE if f.biweek == biweek and team in (None, f.visitor, f.home)]


def recipients(mail):
    return {address for _, address in getaddresses(mail.get_all("To", []))}


def to(address, mails):
    return [mail for mail in mails if address in recipients(mail)]


def words(mail):
    return " ".join(text_of(mail).split())


def sides(game, score=(1, 4), out=(), seed=0):
    """Legal line-ups for a fixture, or for the regular-season game with that number."""
    game = SCHEDULE[game - 1] if isinstance(game, int) else game
    dice = random.Random(f"{game.game}/{seed}")
    return [
        made_up.side(TEAMS[team], [p for p in PLAYERS if p.team == team], goals, dice, out)
        for team, goals in zip((game.visitor, game.home), score, strict=True)
    ]


def boxscore(game=1, score=(1, 4), out=(), seed=0, dated=True, overtime=False, lines=None):
    game = SCHEDULE[game - 1] if isinstance(game, int) else game
    return made_up.boxscore(*(lines or sides(game, score, out, seed)), game.date if dated else None, overtime)


def result(game=1, box=None, subject="Our game", sender=None, text="Good game.", files=None, **options):
    """The mail that the FAQ describes. Game 1 is VIC at SEA."""
    game = SCHEDULE[game - 1] if isinstance(game, int) else game
    standard = {"box.txt": box or boxscore(game, **options), "export.zip": zipped(f"G{game.game}.EXP")}
    return letter(sender or owner(game.home), subject, text, standard if files is None else files)


def playoff_result(name, winner, **options):
    first, second, number = name.split("-")
    visitor, home = (second, first) if number in "1257" else (first, second)
    game = made_up.Fixture(name, 0, None, visitor, home)
    return result(game, subject=name, score=(3, 1) if winner == visitor else (1, 3), **options)


class League:
    def __init__(self, folder):
        self.folder, self.config = folder, folder / "config.toml"
        self.now = datetime(2030, 10, 1, 12, tzinfo=UTC)
        self.sections = {
            "league": {
                "name": "NSHL",
                "season": "2030-31",
                "address": BOT,
                "commissioner": COMMISSIONER,
                "list_address": LIST,
                "timezone": "UTC",
            }
        }
        self.mails_seen = 0

    def configure(self, section="league", **values):
        self.sections.setdefault(section, {}).update(values)
        self.config.write_text(tomlkit.dumps(self.sections), "utf-8")
        return self

    def set_up(self, chart=THREE_GAMES_FOR_ALL):
        with self.configure().app(create=True) as app:
            app.db.run("UPDATE season SET key = ?", SEASON_KEY)
        for table, text in made_up.tables(list(TEAMS.values()), PLAYERS, SCHEDULE).items():
            self.load(table, text)
        if chart:
            self.load("chart", chart)
        return self

    def app(self, **options):
        return open_app(self.config, lambda: self.now, **options)

    @contextmanager
    def working(self):
        with self.app(create=True) as app:
            with app.transaction():
                yield app
            storing.process_all(app)
            app.update_config_season()

    def wait(self, **duration):
        self.now += timedelta(**duration)

    def load(self, table, text, remove=False):
        with self.working() as app:
            return importing.import_file(app, text.encode(), table, importing.Options(remove)).text

    def set_player(self, name, **values):
        now = self.player(name)
        row = {"team": now["team"], "player": name, "position": now["position"], "gp": now["gp"], **values}
        return self.load("rosters", f"{','.join(row)}\n{','.join(map(str, row.values()))}\n")

    def publish(self, *numbers):
        for number in numbers:
            with self.working() as app:
                text = publishing.publish(app, number)["text"]
        return " ".join(text.split())

    def draft(self, form="text"):
        with self.app() as app:
            return " ".join(publishing.render(app, publishing.draft(app), form, is_draft=True).split())

    def do(self, line):
        with self.working() as app:
            return terminal.do(app, line)

    def new_mail(self):
        """Returns what the bot has composed since the last call."""
        with self.app() as app:
            return self._new_mail(app)

    def _new_mail(self, app):
        unseen = app.db.column("SELECT id FROM outgoing ORDER BY id LIMIT -1 OFFSET ?", self.mails_seen)
        self.mails_seen += len(unseen)
        mails = [opened(outbox.outgoing(app.db, number).raw) for number in unseen]
        for mail in (mail for mail in mails if "[HOF" not in mail["Subject"]):
            # A mail program may quote it with no marks, and then it must not give orders.
            lines = (commands.parse_line(line, app.grammar) for line in text_of(mail).splitlines())
            assert [c.line for c in lines if c and not c.mistyped and app.grammar[c.verb].changes] == []
        return mails

    def send(self, *mails):
        """Returns the mail that these earn."""
        with self.app() as app:
            self._new_mail(app)
            storing.store_files(app, [(m if isinstance(m, bytes) else m.as_bytes(), 0) for m in mails], "send")
            storing.process_all(app)
            app.update_config_season()
            assert not [item for item in TABLES["inbox"].rows(app) if "fault in the bot" in item["reason"]]
            return self._new_mail(app)

    def write(self, team, text, subject="Hello", **options):
        return self.send(letter(owner(team) if team in TEAMS else team, subject, text, **options))

    def answer(self, mail, text, sender=COMMISSIONER, files=None):
        return self.send(reply(mail, owner(sender) if sender in TEAMS else sender, text, files))

    def mailed_draft(self):
        self.new_mail()
        self.do("DRAFT")
        return self.new_mail()[0]

    def digest(self):
        self.new_mail()
        with self.working() as app:
            digest.send(app)
        return next(iter(self.new_mail()), None)

    def pretend_to_deliver(self):
        with self.app() as app:
            app.db.run("UPDATE delivery SET status = 'sent' WHERE status = 'waiting'")

    def poll(self):
        with self.app() as app:
            return Round(app).run()

    def show(self, table, **options):
        with self.app(**options) as app:
            return TABLES[table].rows(app)

    def player(self, name):
        return next(row for row in self.show("rosters") if row["player"] == name)

    def ruling(self, game=1):
        return next(row for row in self.show("rulings") if row["game"] == str(game))

    def scores(self):
        played = (game for game in self.show("games") if game["home_goals"] is not None)
        return {game["game"]: (game["visitor_goals"], game["home_goals"]) for game in played}

    def outcomes(self):
        return Counter(item["outcome"] for item in self.show("inbox"))

    def held(self):
        return [item for item in self.show("inbox") if item["outcome"] == "held"]

    def command(self, *arguments):
        return [sys.executable, "-m", "bot", "--config", str(self.config), *map(str, arguments)]

    def cli(self, *arguments, status=0, input=""):
        """Runs the real command on the real clock, in this process."""
        done = run_command(["--config", self.config, *arguments], self.folder, input)
        assert "Traceback" not in done.stderr and done.returncode == status, done.stderr
        return done

    def process(self, *arguments, status=0, **options):
        """Runs the real command in a process of its own, which is slow."""
        done = subprocess.run(
            self.command(*arguments), capture_output=True, encoding="utf-8", cwd=self.folder, timeout=120, **options
        )
        assert "Traceback" not in done.stderr and done.returncode == status, done.stderr
        return done
