"""A made-up league of any size up to 30 teams, whose owners play by the rules and mail every result."""

import random
from dataclasses import replace

from bot.app.inbound import storing
from bot.app.services import injury_rolls
from bot.app.services.season_view import SeasonView
from bot.demo import made_up
from bot.demo.owners import letter, zipped
from bot.league import playoffs
from bot.store import games
from tests.support.league import OPENING_DAY, SEASON_KEY, League

CLUBS = 24  # as many as the demo has names for


def _teams_and_players(count, dice):
    teams = made_up.teams(min(count, CLUBS))
    twins = [
        replace(t, code=f"N{t.code[:2]}{n}"[:4], city=f"Port {t.nickname[:-1]}", nickname=f"{t.city}ers")
        for n, t in enumerate(made_up.teams()[::4][: count - len(teams)])
    ]
    twins = [replace(team, emails=(f"{team.code.lower()}@owners.example",)) for team in twins]
    others = [replace(p, name=p.name.replace(" ", " Mac")) for p in made_up.players(twins, dice)] if twins else []
    return teams + twins, made_up.players(teams, dice) + others


class Season(League):
    def begin(self, teams=24, games_each=82, export_bytes=600, **settings):
        self.dice, self.games_each, self.export_bytes = random.Random(1), games_each, export_bytes
        clubs, players = _teams_and_players(teams, self.dice)
        with self.configure(**settings).app(create=True) as app:
            app.db.run("UPDATE season SET key = ?", SEASON_KEY)
        for table, text in made_up.tables(clubs, players, made_up.schedule(clubs, games_each, OPENING_DAY)).items():
            self.load(table, text)
        self.publish(1)
        return self

    def _mail(self, app, game, out):
        directory, goals = app.directory(), [self.dice.randint(0, 5), self.dice.randint(0, 6)]
        is_overtime = goals[0] == goals[1]
        if is_overtime and (game.series or self.dice.random() < 0.5):
            goals[self.dice.randrange(2)] += 1
        sides = [
            made_up.side(directory.teams[team], directory.roster(team), scored, self.dice, out)
            for team, scored in zip(game.teams, goals, strict=True)
        ]
        box = made_up.boxscore(*made_up.with_figures(*sides, self.dice), game.day, is_overtime)
        files = {"box.txt": box, "export.zip": zipped(f"G{app.db.season}-{game.number}.EXP", self.export_bytes)}
        return letter(directory.teams[game.home].emails[0], f"Game {game.number}", "Good game.", files).as_bytes()

    def results(self, choose):
        """Returns a mail for each open, unplayed game that `choose` picks from the list of them."""
        with self.app() as app:
            chosen = choose([game for game in app.open_games() if not game.played])
            season = SeasonView(app)
            return [self._mail(app, game, {one.player.name for one in season.out_of(game)}) for game in chosen]

    def play(self, choose):
        """Sends those results. Returns whether there were any."""
        mails = self.results(choose)
        with self.app() as app:
            storing.store_files(app, [(mail, 0) for mail in mails], "none")
            storing.process_all(app)
        assert not self.held()
        return bool(mails)

    def begin_next_season(self):
        with self.app() as app:
            clubs, year = list(app.directory().teams.values()), OPENING_DAY.year + app.db.season
        self.do(f"SEASON NEW {year}-{(year + 1) % 100}")
        schedule = made_up.schedule(clubs, self.games_each, OPENING_DAY.replace(year=year))
        self.load("schedule", made_up.tables(clubs, made_up.players(clubs, self.dice), schedule)["schedule"])
        self.publish(1)

    def play_biweek(self):
        """And publish it. Returns whether the regular season goes on."""
        self.play(list)
        self.wait(days=14)
        with self.app() as app:
            number, last = app.next_newsletter, games.last_biweek(app.db)
        self.publish(number)
        return number <= last

    def seeded(self):
        with self.app() as app:
            ranked = [record.team for record in SeasonView(app).table]
            seeds = playoffs.seeds(ranked, app.directory().teams, app.rules.playoff_teams)
        return [team for conference in seeds.values() for pair in playoffs.pairings(conference) for team in pair]

    def play_round(self, teams):
        """Neighbours in the list meet. Returns the winners."""
        for first, second in zip(teams[::2], teams[1::2], strict=True):
            self.do(f"SERIES {first} {second}{' FINAL' * (len(teams) == 2)}")
        while self.play(lambda unplayed: list({game.series: game for game in reversed(unplayed)}.values())):
            with self.working() as app:
                injury_rolls.roll_unwitnessed(app, even_early=True)
        with self.app() as app:
            return [series.winner for series in games.all_series(app.db)[-len(teams) // 2 :]]

    def play_to_the_cup(self):
        while self.play_biweek():
            pass
        teams = self.seeded()
        while len(teams) > 1:
            teams = self.play_round(teams)
        return teams[0]
