"""A few sentences made from the facts: the Cup, the series, the best players, streaks and the playoff race."""

from collections.abc import Iterator

from bot.app import wording
from bot.app.core import App
from bot.app.newsletter.sections import leaders
from bot.app.services.season_view import SeasonView
from bot.league import bracket, form
from bot.league.model import Game
from bot.league.playoffs import Series
from bot.league.statistics import Totals
from bot.phrases import listed, plural, some
from bot.store import games, seasons

SHORTEST_STREAK = 3
STREAKS = {"W": "won", "L": "lost"}


def headlines(app: App, season: SeasonView, recent: list[Game]) -> list[str]:
    """`recent` are the games of the latest newsletter."""
    if final := bracket.cup_final(season.series):
        return [_cup(app, final), *_best_players(app, season, season.playoffs, "the playoffs")]
    if season.series:
        latest = [series for series in season.series if not series.winner] or bracket.rounds(season.series)[-1]
        return [*(series_news(app, s) for s in latest), *_best_players(app, season, season.playoffs, "the playoffs")]
    if not any(record.games for record in season.table):
        return list(_last_seasons_cup(app))
    return [
        *_first_place(app, season),
        *_best_players(app, season, recent, f"the {app.rules.period_name}"),
        *_streaks(app, season),
        *_races(app, season),
    ]


def _place(app: App, team: str) -> str:
    return wording.place(app.directory(), team)


def _standing(series: Series) -> tuple[str, str, str]:
    """Who is ahead, who is behind, and the games that each has won."""
    ahead, behind = sorted((series.first, series.second), key=lambda team: -series.wins[team])
    return ahead, behind, f"{series.wins[ahead]}-{series.wins[behind]}"


def _cup(app: App, final: Series) -> str:
    winner, beaten, score = _standing(final)
    name = app.directory().teams[winner].name
    return f"The {name} have won the {app.rules.cup}, beating {_place(app, beaten)} {score} in the Finals."


def series_news(app: App, series: Series) -> str:
    ahead, behind, score = _standing(series)
    one, other, stage = _place(app, ahead), _place(app, behind), f" in the {app.rules.cup} Finals" * series.final
    if series.winner:
        return f"{one} beat {other} {score}{stage}."
    if not any(game.played for game in series.games):
        return f"{one} meets {other}{stage}."
    if series.wins[ahead] == series.wins[behind]:
        return f"{one} and {other} are tied {score}{stage}."
    return f"{one} leads {other} {score}{stage}."


def _last_seasons_cup(app: App) -> Iterator[str]:
    for earlier in seasons.before(app.db)[-1:]:
        with app.in_season(earlier):
            if final := bracket.cup_final(games.all_series(app.db)):
                name = app.directory().teams[final.winner or ""].name
                yield f"The {name} hold the {app.rules.cup}, which they won in season {seasons.name(app.db)}."


def _first_place(app: App, season: SeasonView) -> Iterator[str]:
    best = season.table[0]
    level = [_place(app, record.team) for record in season.table if record.points == best.points]
    if season.is_closed:
        yield f"{level[0]} finishes first in the league, with {plural(best.points, 'point')}."
    else:
        yield f"{some(level)} {'leads' if len(level) == 1 else 'lead'} the league with {plural(best.points, 'point')}."


def _best_players(app: App, season: SeasonView, played: list[Game], stretch: str) -> Iterator[str]:
    everyone = season.totals(played).values()
    tops = {board.title: [one for one in board.leaders if one.rank == 1] for board in leaders.boards(everyone, 99)}
    by_name = {totals.player.name: totals for totals in everyone}

    def named(best: list[leaders.Leader]) -> str:
        if len(best) > 3:
            return f"{named(best[:1])} and {len(best) - 1} others"
        return listed(f"{one.name} ({_place(app, one.team)})" for one in best)

    if best := tops.get("Points") or tops.get("Goals"):
        haul = _haul(by_name[best[0].name], is_shared=len(best) > 1)
        yield f"{named(best)} led {stretch} with {haul}."
    if best := tops.get("Save percentage"):
        stint = plural(best[0].games, "game")
        yield f"In goal, {named(best[:1])} had a save percentage of {best[0].figure} in {stint}."


def _haul(totals: Totals, is_shared: bool) -> str:
    goals = plural(totals.goals or 0, "goal")
    haul = plural(totals.points, "point") if totals.points else goals
    if is_shared:
        return f"{haul} each"
    detail = f" ({goals}, {plural(totals.assists or 0, 'assist')})" if totals.points else ""
    return f"{haul}{detail} in {plural(totals.games, 'game')}"


def _streaks(app: App, season: SeasonView) -> Iterator[str]:
    played = season.regular
    results = {record.team: [game for game in played if record.team in game.teams] for record in season.table}
    streaks = {team: form.streak(own, team) for team, own in results.items() if own}
    clauses = []
    for outcome, verb in STREAKS.items():
        longest = max((length for kind, length in streaks.values() if kind == outcome), default=0)
        if longest >= SHORTEST_STREAK:
            teams = [_place(app, team) for team, streak in streaks.items() if streak == (outcome, longest)]
            clauses.append(f"{some(teams)} {'has' if len(teams) == 1 else 'have'} {verb} {longest} in a row")
    if clauses:
        yield "; ".join(clauses) + "."


def _races(app: App, season: SeasonView) -> Iterator[str]:
    teams = app.directory().teams
    for conference, seeded in season.seeds.items():
        ranked = [record for record in season.table if teams[record.team].conference == conference]
        if 0 < len(seeded) < len(ranked):
            last_in, first_out = ranked[len(seeded) - 1 : len(seeded) + 1]
            gap, chaser = last_in.points - first_out.points, _place(app, first_out.team)
            margin = f"{plural(gap, 'point')} ahead of {chaser}" if gap else f"level on points with {chaser}"
            verb = "takes" if season.is_closed else "holds"
            place = " ".join(filter(None, ("the last", conference, "playoff place")))
            yield f"{_place(app, last_in.team)} {verb} {place}, {margin}."
