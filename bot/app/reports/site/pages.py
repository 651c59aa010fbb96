"""Which pages a season has, and what each one is given."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

from bot.app.newsletter.sections import leaders
from bot.app.newsletter.sections.leaders import Board
from bot.app.newsletter.sections.team_pages import TeamPage, by_position
from bot.app.reports.site import figures, race, team_figures
from bot.app.reports.site.figures import Sheet, labels
from bot.app.reports.site.links import Links, newsletter_as_page, player_page, slug
from bot.app.reports.site.public_facts import BackNumber, PublicLeague
from bot.app.services.injury_rolls import block_in_words
from bot.formats.page_names import page_name
from bot.league import bracket, form, statistics
from bot.league.eligibility import uses_a_game
from bot.league.model import Appearance, Game, Player
from bot.league.playoffs import Series
from bot.league.rulebook import NEAR_LIMIT
from bot.league.standings import Record
from bot.league.statistics import Totals
from bot.phrases import fold
from bot.render import environment, render

MENU = "standings games playoffs injuries leaders teams players transactions draft free-agents newsletters history"
KINDS = {"Skater": False, "Goalie": True}
SURNAME = re.compile(r"(?<= )(?:(?:st|van|von|de[lnr]?|d[aiu]|l[ae]|ma?c)\.? )*\S+(?:,? (?:[js]r\.?|ii+))?$", re.I)


@dataclass(frozen=True)
class PastSeason:
    """What later seasons' pages show of a season. It is small, as every season's is in memory at once."""

    name: str
    folder: str  # "" for the season at the top of the site, and otherwise ending in "/"
    links: Links  # as seen from the top
    cup: str
    final: Series | None
    table: list[Record]
    best: list[Board]
    totals: dict[str, dict[int, Totals]]  # by stage and player id


def summary(league: PublicLeague, earlier: Sequence[PastSeason], is_top: bool) -> PastSeason:
    season, folder = league.season, "" if is_top else f"season-{slug(league.name)}/"
    if any(each.folder == folder for each in earlier):
        folder = f"{folder[:-1]}--{len(earlier) + 1}/"
    totals = {stage: season.totals(played) for stage, played in league.stages.items()}
    best = leaders.main_boards(totals["Regular season"].values(), 3)
    final = bracket.cup_final(season.series)
    return PastSeason(league.name, folder, Links(league, folder), league.rules.cup, final, season.table, best, totals)


def _surname_first(name: str) -> str:
    surname = SURNAME.search(name)
    return fold(f"{surname[0]} {name}" if surname else name)


def _ranked(everyone: Collection[Totals], for_goalies: bool) -> list[tuple[int, Totals]]:
    """Rank goalies by games and skaters by points. Players who are level share a rank."""

    def merit(totals: Totals) -> int:
        return totals.games if for_goalies else totals.points or totals.goals or 0

    chosen = [totals for totals in everyone if totals.player.is_goalie == for_goalies]
    chosen.sort(key=lambda totals: (-merit(totals), -(totals.goals or 0), totals.player.name))
    merits = list(map(merit, chosen))
    return [(merits.index(merit(totals)) + 1, totals) for totals in chosen]


class SeasonPages:
    """One season's pages. `past` are the seasons before it, the latest first."""

    def __init__(self, league: PublicLeague, this: PastSeason, past: list[PastSeason]) -> None:
        self.league, self.season, self.links, self.this = league, league.season, Links(league), this
        top, if_any = "../" if this.folder else "", {"playoffs": league.season.series, "draft": league.picks}
        titles = {name: name.replace("-", " ").capitalize() for name in MENU.split() if if_any.get(name, True)}
        self.menu = {"index": "Home", **titles, "injuries": "Injuries" if league.rules.injuries else "Who is out"}
        self.seasons = [(this, self.links), *((season, season.links.through(top)) for season in past)]
        self.schedules = {team: [game for game in self.season.games if team in game.teams] for team in league.names}
        self.has_dice = league.rules.injuries
        self.injuries: dict[int, list[Game]] = {}
        for game in reversed(self.season.games):
            if verdict := league.reports[game.id].verdict:
                self.has_dice |= bool(verdict.dice)
                if verdict.player and verdict.length:
                    self.injuries.setdefault(verdict.player, []).append(game)
        self.form = team_figures.of_teams(self.season, league.rules.scoring)
        rosters = [*(team.roster for team in league.teams.values()), league.free_agents]
        self.lines = {line.name: line for roster in rosters for line in roster}
        self.player_labels = {
            player.id: labels(self.links.player(player.name), self.lines[player.name].position)
            for player in league.players.values()
        }
        self.shared: dict[str, Any] = {
            "site": league,
            "league": league.league,
            "rules": league.rules,
            "season": self.season,
            "links": self.links,
            "menu": self.menu,
            "top": top,
            "seasons": self.seasons,
            "lines": self.lines,
            "has_dice": self.has_dice,
            "rounds": bracket.rounds(self.season.series),
            "needed": bracket.needed,
            "near_limit": NEAR_LIMIT,
            "outcome": form.outcome,
            "by_position": by_position,
            "key": figures.key,
        }
        # The macros are loaded once, and those that many pages call alike are run once for each argument.
        self.parts: Any = environment().get_template("site/parts.html").make_module(self.shared)
        for macro in ("masthead", "as_of", "fixture", "earlier_games"):
            setattr(self.parts, macro, cache(getattr(self.parts, macro)))

    def by_name(self) -> dict[str, Callable[[], str]]:
        """Return the function that renders each file."""
        league, plain = self.league, (name for name in self.menu if not (self.this.folder and name == "history"))
        return {
            **{page_name(name): partial(self.page, name) for name in (*plain, "guide")},
            **{name: partial(render, f"site/{name}") for name in ("style.css", "site.js")},
            **({"dice.html": partial(render, "site/dice.html", ruling="", home="index.html")} if self.has_dice else {}),
            "index.html": self.front,
            "standings.html": self.standings,
            "leaders.html": self.leaders,
            "teams.html": self.teams,
            "players.html": self.players,
            "skaters.html": partial(self.totals, "Skaters", for_goalies=False),
            "goalies.html": partial(self.totals, "Goalies", for_goalies=True),
            **{page_name("team", code): partial(self.team, team) for code, team in league.teams.items()},
            **{player_page(player): partial(self.player, player) for player in league.players.values()},
            **{page_name("game", game.number): partial(self.game, game) for game in self.season.games},
            **{page_name("newsletter", issue.number): partial(self.newsletter, issue) for issue in league.newsletters},
        }

    def page(self, template: str, **variables: object) -> str:
        return render(f"site/{template}.html", **{"here": template, "parts": self.parts, **self.shared, **variables})

    def front(self) -> str:
        stage = "Playoffs" if self.this.totals["Playoffs"] else "Regular season"
        return self.page("index", stage=stage, boards=leaders.main_boards(self.this.totals[stage].values()))

    def standings(self) -> str:
        charts = {name: race.chart(self.league, division) for name, division in self.season.divisions.items()}
        return self.page("standings", charts=charts)

    def leaders(self) -> str:
        stages = {stage: leaders.boards(totals.values(), 10) for stage, totals in self.this.totals.items()}
        return self.page("leaders", stages=stages)

    def teams(self) -> str:
        rows = [(labels(self.links.place(code)), team) for code, team in self.form.items()]
        return self.page("teams", form=self.form, rates=Sheet(["Team"], figures.TEAM_RATES, rows))

    def players(self) -> str:
        keys = {name: _surname_first(name) for name in self.lines}
        listed = [(keys[name][:1].upper(), self.lines[name]) for name in sorted(keys, key=keys.__getitem__)]
        return self.page("players", listed=listed)

    def totals(self, title: str, for_goalies: bool) -> str:
        sheets = {}
        for stage, totals in self.this.totals.items():
            rows = [
                (labels(rank) + self.player_labels[each.player.id] + labels(self.links.code(each.team)), each)
                for rank, each in _ranked(totals.values(), for_goalies)
            ]
            sheets[stage] = figures.of_totals(["#", "Player", "Pos", "Team"], for_goalies, rows)
        return self.page("totals", here="leaders", title=title, sheets=sheets)

    def team(self, team: TeamPage) -> str:
        sheets: dict[str, list[Sheet]] = {}
        for stage, played in self.league.stages.items():
            dressed = (row for game in played if team.code in game.teams for row in self.season.dressed[game.id])
            everyone = statistics.by_player(row for row in dressed if row.team == team.code).values()
            for kind, for_goalies in KINDS.items():
                if rows := [(self.player_labels[each.player.id], each) for _, each in _ranked(everyone, for_goalies)]:
                    sheets.setdefault(stage, []).append(figures.of_totals([kind, "Pos"], for_goalies, rows))
        schedule, own_form = self.schedules[team.code], self.form.get(team.code)
        return self.page("team", here="teams", team=team, schedule=schedule, form=own_form, sheets=sheets)

    @cached_property
    def logs(self) -> dict[int, list[tuple[str, Appearance]]]:
        """Each player's games, the latest first. A team's players share the cells that name a game and its result."""
        logs: dict[int, list[tuple[str, Appearance]]] = {}
        for game in (game for game in reversed(self.season.games) if game.played):
            cells = {team: str(self.parts.game_cells(game, team)) for team in game.teams}
            for appearance in filter(uses_a_game, self.season.dressed[game.id]):
                logs.setdefault(appearance.player.id, []).append((cells[appearance.team], appearance))
        return logs

    def player(self, player: Player) -> str:
        career: dict[str, Sheet] = {}
        for stage in self.this.totals:
            rows = []
            for past, links in self.seasons:
                if own := past.totals[stage].get(player.id):
                    season = past.name if past is self.this else links.player(own.player.name, past.name)
                    rows.append((labels(season, links.code(own.team)), own))
            career[stage] = figures.of_totals(["Season", "Team"], player.is_goalie, rows)
        log = figures.of_appearances(["Game", "Against", "Result"], player.is_goalie, self.logs.get(player.id, []))
        injuries = self.injuries.get(player.id, [])
        return self.page("player", here="players", player=player, career=career, log=log, injuries=injuries)

    def game(self, game: Game) -> str:
        report = self.league.reports[game.id]
        meetings = [other for other in self.schedules[game.home] if game.visitor in other.teams and other is not game]
        page = partial(self.page, here="games", game=game, report=report, meetings=meetings)
        if not game.played:
            return page("fixture")
        roll = report.verdict and report.verdict.dice and block_in_words(report.verdict.dice)
        return page("game", sides={team: self._line_up(game, team) for team in game.teams}, roll=roll)

    def _line_up(self, game: Game, team: str) -> list[Sheet]:
        """Return a team's skaters and goalies: first those who scored, and then the others by ice time."""
        dressed = [row for row in self.season.dressed[game.id] if row.team == team]
        dressed.sort(key=lambda row: (-(row.goals or 0) - (row.assists or 0), -(row.goals or 0), -row.seconds))
        labelled = [(self.player_labels[row.player.id], row) for row in dressed]
        return [
            figures.of_appearances([kind, "Pos"], goalies, rows)
            for kind, goalies in KINDS.items()
            if (rows := [(label, row) for label, row in labelled if row.player.is_goalie == goalies])
        ]

    def newsletter(self, issue: BackNumber) -> str:
        styles, body = newsletter_as_page(issue.html, self.links)
        return self.page("newsletter", here="newsletters", issue=issue, styles=styles, body=body)
