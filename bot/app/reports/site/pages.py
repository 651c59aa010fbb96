"""Which pages a season has, and what each is given."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from importlib.metadata import version

from markupsafe import Markup

from bot.app import wording
from bot.app.core import App
from bot.app.newsletter.sections import leaders
from bot.app.newsletter.sections.team_pages import PlayerLine, TeamPage
from bot.app.reports.site import figures, game_reports, past_newsletters, race, team_figures
from bot.app.reports.site.figures import Sheet
from bot.app.reports.site.history import PastSeason
from bot.app.reports.site.links import Links, page_name, player_page
from bot.app.reports.site.public_facts import BackNumber, PublicLeague
from bot.league import bracket, form, statistics
from bot.league.eligibility import uses_a_game
from bot.league.model import Appearance, Game, Player
from bot.league.rulebook import NEAR_LIMIT
from bot.league.statistics import Totals
from bot.render import render

Pages = dict[str, Callable[[], str]]  # by file name, what makes it
MENU = {
    "index": "Home",
    "standings": "Standings",
    "games": "Games",
    "playoffs": "Playoffs",
    "injuries": "Injuries",
    "leaders": "Leaders",
    "teams": "Teams",
    "transactions": "Transactions",
    "draft": "Draft",
    "free-agents": "Free agents",
    "newsletters": "Newsletters",
    "history": "History",
}


def pages_of(app: App, league: PublicLeague, this: PastSeason, past: Sequence[PastSeason]) -> Pages:
    """The front page comes first. `past` are the seasons before this one, the latest first."""
    maker = _Maker(app, league, this, list(past))
    sections: Pages = {
        "index": maker.front,
        "standings": maker.standings,
        "leaders": maker.leaders,
        "skaters": partial(maker.everyone, for_goalies=False),
        "goalies": partial(maker.everyone, for_goalies=True),
        "teams": maker.teams,
    }
    plain = [
        name for name in [*maker.menu, "guide"] if name not in sections and not (this.folder and name == "history")
    ]
    sections |= {name: partial(maker.page, name) for name in plain}
    return {
        **{f"{name}.html": make for name, make in sections.items()},
        "style.css": partial(render, "site/style.css"),
        **{page_name("team", team.code): partial(maker.team, team) for team in league.teams},
        **{player_page(player): partial(maker.player, player) for player in league.players.values()},
        **{page_name("game", game.number): partial(maker.game, game) for game in league.season.games},
        **{page_name("newsletter", issue.number): partial(maker.newsletter, issue) for issue in league.newsletters},
    }


def _ranked(everyone: Sequence[Totals], for_goalies: bool) -> Sheet:
    def merit(totals: Totals) -> tuple[int, int, str]:
        first = totals.games if for_goalies else totals.points or totals.goals or 0
        return -first, -(totals.goals or 0), totals.player.name

    chosen = sorted((totals for totals in everyone if totals.player.is_goalie == for_goalies), key=merit)
    return figures.of_totals(for_goalies, ((totals, totals) for totals in chosen))


class _Maker:
    def __init__(self, app: App, league: PublicLeague, this: PastSeason, past: list[PastSeason]) -> None:
        self.app, self.league, self.season, self.links = app, league, league.season, Links(league)
        self.this, self.past, self.top = this, past, "../" if this.folder else ""
        if_any = {"playoffs": league.season.series, "draft": league.picks}
        self.menu = {name: title for name, title in MENU.items() if if_any.get(name, True)}
        self.menu["injuries"] = "Injuries" if app.rules.injuries else "Who is out"
        self.stages = {"Regular season": self.season.regular, "Playoffs": self.season.playoffs}
        self.totals = {"Regular season": list(league.regular.values()), "Playoffs": list(league.playoffs.values())}

    @cached_property
    def seasons(self) -> list[tuple[PastSeason, Links]]:
        """This one and those before it, each with the way to its pages from here."""
        return [(self.this, self.links), *((season, season.links.through(self.top)) for season in self.past)]

    @cached_property
    def shared(self) -> dict[str, object]:
        return {
            "site": self.league,
            "season": self.season,
            "links": self.links,
            "menu": self.menu,
            "top": self.top,
            "seasons": self.seasons,
            "rounds": bracket.rounds(self.season.series),
            "needed": bracket.needed,
            "near_limit": NEAR_LIMIT,
            "outcome": form.outcome,
            "version": version("nshl-bot"),
        }

    @cached_property
    def form(self) -> dict[str, team_figures.TeamFigures]:
        return team_figures.of_teams(self.season, self.app.rules.scoring)

    @cached_property
    def lines(self) -> dict[str, PlayerLine]:
        rosters = [*(team.roster for team in self.league.teams), self.league.free_agents]
        return {line.name: line for roster in rosters for line in roster}

    @cached_property
    def logs(self) -> dict[int, list[tuple[Markup, Appearance]]]:
        """Each player's games, the latest first. Twenty players share the cells that name a game and its result."""
        logs: dict[int, list[tuple[Markup, Appearance]]] = {}
        for game in (game for game in reversed(self.season.games) if game.played):
            cells = {team: Markup(self.page("game_cells", game=game, team=team)) for team in game.teams}
            for appearance in filter(uses_a_game, self.season.dressed[game.id]):
                logs.setdefault(appearance.player.id, []).append((cells[appearance.team], appearance))
        return logs

    def page(self, template: str, **variables: object) -> str:
        return self.app.render(f"site/{template}.html", **{"here": template, **self.shared, **variables})

    def front(self) -> str:
        stage = "Playoffs" if self.league.playoffs else "Regular season"
        return self.page("index", stage=stage, boards=leaders.main_boards(self.totals[stage]))

    def standings(self) -> str:
        scoring, divisions = self.app.rules.scoring, self.league.standings
        return self.page("standings", charts={n: race.chart(self.league, d, scoring) for n, d in divisions.items()})

    def leaders(self) -> str:
        return self.page("leaders", stages={stage: leaders.boards(all_, 10) for stage, all_ in self.totals.items()})

    def everyone(self, for_goalies: bool) -> str:
        sheets = {stage: _ranked(everyone, for_goalies) for stage, everyone in self.totals.items()}
        return self.page("players", here="leaders", title="Goalies" if for_goalies else "Skaters", sheets=sheets)

    def teams(self) -> str:
        return self.page("teams", form=self.form, rates=figures.sheet(figures.TEAM_RATES, self.form.items()))

    def team(self, team: TeamPage) -> str:
        sheets = {}
        for stage, played in self.stages.items():
            rows = (row for game in played if team.code in game.teams for row in self.season.dressed[game.id])
            everyone = list(statistics.by_player(row for row in rows if row.team == team.code).values())
            sheets[stage] = {"Skater": _ranked(everyone, False), "Goalie": _ranked(everyone, True)}
        return self.page("team", here="teams", team=team, form=self.form.get(team.code), sheets=sheets)

    def player(self, player: Player) -> str:
        regular = [((s, links, t), t) for s, links in self.seasons if (t := s.regular.get(player.id))]
        playoffs = [((s, links, t), t) for s, links in self.seasons if (t := s.playoffs.get(player.id))]
        career = {"Regular season": regular, "Playoffs": playoffs}
        return self.page(
            "player",
            player=player,
            line=self.lines[player.name],
            career={stage: figures.of_totals(player.is_goalie, rows) for stage, rows in career.items()},
            log=figures.of_appearances(player.is_goalie, self.logs.get(player.id, [])),
            injuries=[(game, verdict) for game, verdict in self.league.injuries if verdict.player == player.id],
        )

    def game(self, game: Game) -> str:
        meetings = [
            other for other in self.league.schedules[game.home] if game.visitor in other.teams and other != game
        ]
        page = partial(self.page, here="games", game=game, meetings=meetings)
        matchup = wording.matchup(self.app.directory(), game)
        if not game.played:
            return page("fixture", matchup=matchup)
        sides = {team: self._line_up(game, team) for team in game.teams}
        return page("game", matchup=matchup, report=game_reports.report(self.app, game), sides=sides)

    def _line_up(self, game: Game, team: str) -> dict[str, Sheet]:
        """Those who scored come first, and then the others by their ice time."""
        rows = [row for row in self.season.dressed[game.id] if row.team == team]
        rows.sort(key=lambda row: (-(row.goals or 0) - (row.assists or 0), -(row.goals or 0), -row.seconds))
        return {
            heading: figures.of_appearances(goalies, ((r.player, r) for r in rows if r.player.is_goalie == goalies))
            for heading, goalies in (("Skater", False), ("Goalie", True))
        }

    def newsletter(self, issue: BackNumber) -> str:
        styles, body = past_newsletters.taken_apart(issue.html, self.links)
        return self.page("newsletter", here="newsletters", issue=issue, styles=styles, body=body)
