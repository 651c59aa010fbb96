"""A made-up league whose names are awkward on purpose, and seeded games in it."""

import random
from dataclasses import dataclass
from datetime import date, timedelta

from bot.formats.names import Directory
from bot.league.model import FREE_AGENT, Player, Team

TEAMS = [
    Team("MIN", "Minot", "Wild Geese"),  # a code that is also a heading
    Team("CAR", "Caribou", "Stars"),
    Team("WAS", "Wasaga", "Blue Herons"),
    Team("ORM", "Ormond", "Millers"),
    Team("NAP", "New Arden", "Pilots"),  # two teams of one city
    Team("NAF", "New Arden", "Foxes"),
    Team("STB", "St. Brieux", "Voyageurs"),
    Team("TRI", "Trois-Îles", "Éperviers"),
]
AWKWARD = {
    "MIN": ["Dagan Tolvin", "Halvar Tolvin", "P.J. Stockley", "Ivo de Brakel"],  # twins; D. looks like a position
    "CAR": ["Stellan Orm", "Ormond Drax", "Corwin Adair", "Kevan Adair"],  # a team's code; its city
    "WAS": ["Marlo St. Brieux", "Mikko Arden", "Jean-Loup Grand-Maison", "Gus O'Dwyer"],
    "ORM": ["Zoltán Kővári", "Søren Løkkeby", "Émile Thériot", "Darrow Van Impel"],
    "NAP": ["Matti Jorvik", "Lon Page", "Cal Winn"],
    "NAF": ["Milo Jorvik", "Rolf MacAllard", "Wim Totall"],  # M.Jorvik plays for both teams
}
GIVEN = ["Anders", "Bram", "Cormac", "Dov", "Emmet", "Fintan", "Garrick", "Hollis", "Ilkka", "Jarmo", "Konstantin"]
GIVEN += ["Lasse", "Niall", "Osvald", "Pavo", "Quill", "Rurik", "Sten", "Teemo", "Ulric", "Vadim", "Wendel"]
STEMS = ["Ash", "Bel", "Cran", "Dun", "Elk", "Fal", "Gor", "Hal", "Isk", "Jel", "Kor", "Lind", "Mor", "Nes", "Ost"]
STEMS += ["Pell", "Quar", "Rask", "Sol", "Tarn", "Ulv", "Vask", "Wick", "Yar", "Zel", "Brod", "Strom", "Thorn"]
ENDINGS = ["by", "ander", "ovich", "quist", "ford", "ette", "inen", "mark", "wood", "enko", "stad", "ley", "berg"]
ENDINGS += ["ton", "auskas", "erson", "ier", "dahl", "ic", "mann", "ridge", "ow", "ikov", "ard", "sky", "holm", "et"]
ENDINGS += ["ini", "gren", "worth", "ak", "ell", "ham", "us", "ez", "ing", "court", "more", "field", "son"]
POSITIONS = ["C", "LW", "RW"] * 5 + ["D"] * 8 + ["G"] * 3


def made_up_league(free_agents=20):
    dice = random.Random(1)
    surnames = [stem + ending for stem in STEMS for ending in ENDINGS]
    dice.shuffle(surnames)
    players = []
    for team, size in [*((team.code, len(POSITIONS)) for team in TEAMS), (FREE_AGENT, free_agents)]:
        names = AWKWARD.get(team, [])
        for at in range(size):
            name = names[at] if at < len(names) else f"{dice.choice(GIVEN)} {surnames.pop()}"
            players.append(Player(len(players) + 1, name, team, (POSITIONS[at % len(POSITIONS)],), 70))
    return Directory(TEAMS, players)


LEAGUE = made_up_league()


@dataclass
class Dressed:
    player: Player
    jersey: int
    ac: int
    goals: int = 0


@dataclass
class Side:
    team: Team
    skaters: list[Dressed]
    goalies: list[Dressed]
    periods: list[int]  # goals in play
    score: int


@dataclass
class Played:
    visitor: Side
    home: Side
    decided: str
    day: date

    @property
    def sides(self):
        return self.visitor, self.home


def play(dice, directory=LEAGUE):
    teams = dice.sample(list(directory.teams.values()), 2)
    periods = [[dice.choice([0, 0, 1, 1, 2, 3]) for _ in range(3)] for _ in teams]
    decided = dice.choice(["regulation"] * 4 + ["overtime", "shootout"])
    extra = [0, 0]
    if decided != "regulation":
        periods[1] = dice.sample(periods[0], 3)
        extra = dice.choice([[1, 0], [0, 1]] + [[0, 0]] * (decided == "overtime"))
        periods = [[*goals, more * (decided == "overtime")] for goals, more in zip(periods, extra, strict=True)]
    elif sum(periods[0]) == sum(periods[1]):
        dice.choice(periods)[2] += 1
    scores = [sum(goals[:3]) + more for goals, more in zip(periods, extra, strict=True)]
    sides = [_side(dice, directory, *facts) for facts in zip(teams, periods, scores, strict=True)]
    return Played(*sides, decided, date(2003, 10, 1) + timedelta(dice.randrange(180)))


def _side(dice, directory, team, periods, score):
    roster = directory.roster(team.code)
    jerseys = dice.sample(range(1, 99), 25)
    forwards = [player for player in roster if player.is_forward][: dice.choice([12] * 8 + [11, 13])]
    defense = [player for player in roster if player.is_defenseman][:6]
    skaters = [Dressed(player, jerseys.pop(), dice.randint(8, 42)) for player in forwards + defense]
    for _ in range(sum(periods)):
        dice.choice(skaters).goals += 1
    shares = dice.choice([[90], [90], [90, 0], [90, 0], [61, 29], [8, 82]])
    keepers = [player for player in roster if player.is_goalie]
    goalies = [Dressed(player, jerseys.pop(), ac) for player, ac in zip(keepers, shares, strict=False)]
    return Side(team, skaters, goalies, periods, score)


def expected(game):
    players = {(s.team.code, d.player.id, d.ac * 40) for s in game.sides for d in s.skaters + s.goalies}
    return game.visitor.team.code, game.home.team.code, game.visitor.score, game.home.score, game.decided, players


def facts(box):
    players = {(a.team, a.player.id, a.seconds) for a in box.appearances}
    return box.visitor, box.home, box.visitor_goals, box.home_goals, box.decided, players
