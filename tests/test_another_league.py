"""A made-up league of six teams and other rules, from `init` through its Cup and a draft into its second season."""

import random
import re
import tomllib
from dataclasses import replace

import pytest

from bot.app.newsletter import checklist
from bot.app.reports import site
from bot.app.services import pick_clock
from bot.demo import made_up
from bot.demo.owners import letter, zipped
from bot.mail import html
from tests.support.league import League, words

RULES = {
    "period_name": "month",
    "deadline_days": 30,
    "usage_percent": 100,
    "usage_unlimited_from": 40,
    "line_ups": [[12, 6]],
    "injuries": False,
    "signing_games": 2,
    "roster_limit": 29,
    "win_points": 3,
    "overtime_win_points": 2,
    "playoff_teams": 4,
    "series_games": 3,
    "cup": "Ashby Mug",
    "entry_draft": True,
}
TEAMS = {team.code: team for team in made_up.teams(6)}  # each beats those after it
BEST_FIRST = SEA, POR, SPO, VIC, TAC, BOI = list(TEAMS)
PLAYERS = made_up.players(list(TEAMS.values()), random.Random(3))
PLAYERS[0] = replace(PLAYERS[0], gp=4)  # who will pass his limit
FREE = [player.name for player in PLAYERS if player.team == "FA"]
ROOKIES = ["Ansel Quill", "Benno Tarn", "Cyrus Wendt", "Dov Yarrow", "Elio Zamora", "Fitz Arden"]
LOOK_UPS = f"HELP\nSTATUS\nSCHEDULE\nROSTER\nAGENTS\nSTANDINGS\nLINES\nGAME 1\nPLAYER {PLAYERS[1].name}\nNEWSLETTER"
THE_NSHLS = re.compile(
    r"bi-?week|110 ?%|Farley|NSHL|\b(?:six games|best.of.(?:seven|7)|under 6|6 games|11 F)\b"
    r"|\b(?-i:None)\b|\bdice\b|WITNESS",
    re.I,
)


class SixTeams(League):
    def __init__(self, folder):
        super().__init__(folder)
        self.mails = []

    def _new_mail(self, app):
        mails = super()._new_mail(app)
        self.mails += mails
        return mails

    def says(self, team, text):
        return self.write(TEAMS[team].emails[0], text)

    def agrees(self, team, text):
        address = TEAMS[team].emails[0]
        return self.answer(self.says(team, text)[0], "YES", address)

    def make_schedule(self):
        self.load("schedule", self.cli("schedule", "make", "--games", 5, "--per-biweek", 3).stdout)

    def play(self, game, overtime=False):
        dice, winner = random.Random(game["game"]), min(game["visitor"], game["home"], key=BEST_FIRST.index)
        sides = [
            made_up.side(TEAMS[team], [p for p in PLAYERS if p.team == team], 2 + (team == winner), dice)
            for team in (game["visitor"], game["home"])
        ]
        files = {"box.txt": made_up.boxscore(*sides, overtime=overtime), "export.zip": zipped(f"{game['game']}.EXP")}
        self.send(letter(TEAMS[game["home"]].emails[0], f"Game {game['game']}", "Good game.", files))

    def unplayed(self, month):
        return [game for game in self.show("games") if game["biweek"] == month and game["home_goals"] is None]

    def hours_pass(self, hours):
        self.wait(hours=hours)
        with self.working() as app:
            pick_clock.chase(app)
            checklist.remind_if_due(app)


def first_season(league):
    for table in ("teams", "rosters"):
        league.load(table, made_up.tables(list(TEAMS.values()), PLAYERS, [made_up.Fixture(*[1] * 5)])[table])
    league.make_schedule()
    league.publish(1)
    league.says(BOI, f"SIGN {FREE[0]}")
    league.play(league.unplayed(2)[0])  # too early, so it waits
    league.hours_pass(29 * 24)
    for month in (1, 2):
        league.says(SEA, LOOK_UPS)
        for game in league.unplayed(month):
            league.play(game, overtime={game["visitor"], game["home"]} == {SEA, POR})
        league.digest()
        league.mailed_draft()
        league.publish(month + 1)
        league.do(f"TRADE {SPO}: PICK {month} to {SEA}")


def playoffs(league):
    for series in ([f"{SEA} {VIC}", f"{POR} {SPO}"], [f"{SEA} {POR} FINAL"]):
        for teams in series:
            league.do(f"SERIES {teams}")
        while games := league.unplayed(None):
            league.play(games[0])


def off_season(league):
    league.do("SEASON NEW 2031-32")
    league.sections = tomllib.loads(league.config.read_text("utf-8"))
    league.load("rosters", "team,player,position,gp\n" + "".join(f"FA,{name},C,60\n" for name in ROOKIES))
    league.says(TAC, f"SIGN {ROOKIES[0]}")
    league.do("PICKS OPEN 1")
    for team in (SEA, POR, VIC, BOI):  # TAC is away
        league.says(team, "PICK " + " OR ".join(ROOKIES))
    for _ in range(2):
        league.hours_pass(12)
    league.agrees(SEA, f"RELEASE {PLAYERS[0].name}")  # it has two picks, and room for one
    league.says(TAC, f"PICK {ROOKIES[5]}")


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    league = SixTeams(tmp_path_factory.mktemp("another") / "league")
    League(league.folder.parent).cli("init", league.folder)
    written = tomllib.loads(league.config.read_text("utf-8"))["league"]
    league.configure(**written | league.sections["league"] | RULES | {"name": "Coast League", "trial": False})
    first_season(league)
    playoffs(league)
    off_season(league)
    league.make_schedule()
    league.publish(1)
    league.play(league.unplayed(1)[0])
    league.says(POR, f"SIGN {FREE[1]}")
    league.do("HELP")
    league.new_mail()
    return league


def test_the_first_season_went_by_its_own_rules(league):
    def table(name):
        return league.show(name, season="2030-31")

    assert [(row["team"], row["points"]) for row in table("standings")] == [
        *[(SEA, 14), (POR, 13), (SPO, 9), (VIC, 6), (TAC, 3), (BOI, 0)]
    ]
    assert sum(game["biweek"] is None for game in table("games")) == 3 * 2
    assert [(row["rule"], row["player"]) for row in table("violations")] == [("games_limit", PLAYERS[0].name)]
    assert not any(row["player"] for row in table("rulings"))
    assert [(move["kind"], move["status"]) for move in table("claims") if move["player"] == FREE[0]] == [
        ("claim", "done"),
        ("duty", "done"),
    ]
    assert any("Seattle wins the Ashby Mug, 2-0" in words(mail) for mail in league.mails)


def test_the_draft_went_worst_first_with_a_traded_pick_and_two_late_ones(league):
    assert [(pick["team"], ROOKIES.index(pick["player"])) for pick in league.show("picks")] == [
        *[(BOI, 0), (TAC, 5), (VIC, 1), (SEA, 2), (POR, 3), (SEA, 4)]
    ]
    assert [league.player(name)["team"] for name in ROOKIES] == [BOI, VIC, SEA, POR, SEA, TAC]


def test_the_second_season_is_under_way(league):
    assert sum(row["wins"] for row in league.show("standings")) == 1
    assert "must release 1 player first" in words(league.mails[-1])
    assert set(league.outcomes()) == {"processed", "refused"}


def test_no_mail_or_page_speaks_of_the_nshls_rules(league):
    with league.app() as app:
        site.write_site(app, league.folder / "site")
    pages = {path.name: html.to_text(path.read_text("utf-8")) for path in (league.folder / "site").rglob("*.html")}
    assert any(ROOKIES[0] in text and "Round 1" in text for text in pages.values())
    texts = [*pages.items(), *((mail["Subject"], f"{mail['Subject']} {words(mail)}") for mail in league.mails)]
    slips = {
        (name, text[max(0, found.start() - 30) : found.end() + 30])
        for name, text in texts
        for found in THE_NSHLS.finditer(text.replace("nshl-bot", ""))
    }
    assert slips == set()
