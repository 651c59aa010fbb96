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
    """Return the opening sentences. `recent` are the games that the latest newsletter carries."""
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


def _cup(app: App, final: Series) -> str:
    winner, beaten, score = final.standing
    name = app.directory().teams[winner].name
    return f"The {name} have won the {app.rules.cup}, beating {_place(app, beaten)} {score} in the Finals."


def series_news(app: App, series: Series) -> str:
    ahead, behind, score = series.standing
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
    points = plural(season.table[0].points, "point")
    level = [_place(app, record.team) for record in season.table if record.points == season.table[0].points]
    if season.is_closed and (tied := season.table[0].level_with):
        yield f"{some(level[: len(tied) + 1])} finish level at the top of the league, with {points}."
    elif season.is_closed:
        tiebreak = f", ahead of {some(level[1:])} on the tiebreak" if level[1:] else ""
        yield f"{level[0]} finishes first in the league, with {points}{tiebreak}."
    else:
        yield f"{some(level)} {'leads' if len(level) == 1 else 'lead'} the league with {points}."


def _best_players(app: App, season: SeasonView, played: list[Game], stretch: str) -> Iterator[str]:
    everyone = season.totals(played).values()
    boards = {board.title: board for board in leaders.main_boards(everyone, 3)}

    def named(board: leaders.Board) -> str:
        names = [f"{leader.name} ({_place(app, leader.team)})" for leader in board.firsts]
        return f"{names[0]} and {len(names) - 1 + board.more} others" if board.more_firsts else listed(names)

    if board := boards.get("Points") or boards.get("Goals"):
        best = next(totals for totals in everyone if totals.player.name == board.leaders[0].name)
        yield f"{named(board)} led {stretch} with {_scoring(best, is_shared=len(board.firsts) > 1)}."
    if board := boards.get("Save percentage"):
        goalie, *level = board.firsts
        how = "each" if level else f"in {plural(goalie.games, 'game')}"
        yield f"In goal, {named(board)} had a save percentage of {goalie.figure} {how}."


def _scoring(totals: Totals, is_shared: bool) -> str:
    goals = plural(totals.goals or 0, "goal")
    total = plural(totals.points, "point") if totals.points else goals
    if is_shared:
        return f"{total} each"
    detail = f" ({goals}, {plural(totals.assists or 0, 'assist')})" if totals.points else ""
    return f"{total}{detail} in {plural(totals.games, 'game')}"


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
            if first_out.team in last_in.level_with:
                yield f"{_place(app, last_in.team)} and {chaser} are level for {place}: no tie-break separates them."
            else:
                yield f"{_place(app, last_in.team)} {verb} {place}, {margin}."
