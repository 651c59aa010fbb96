"""The standings and games used, with or without what came after a draft."""

from collections.abc import Collection
from dataclasses import replace

from bot.app.core import App
from bot.errors import Refusal
from bot.league.model import Game
from bot.league.standings import Record, standings
from bot.messages.blocks import Content, Offer
from bot.store import games, newsletters, penalties, results, rulebooks, seasons, teams
from bot.store.newsletters import SinceDraft


def _counted(app: App, without_plays: Collection[int]) -> list[Game]:
    played = (game for game in games.all_games(app.db) if game.played and game.series is None)
    return [game for game in played if game.forfeited_by or game.play not in without_plays]


def table(app: App, without_plays: Collection[int] = ()) -> list[Record]:
    scoring, docked = app.rules.scoring, penalties.points_docked(app.db)
    scoring_then, before = rulebooks.scoring_before_the_bot(app.db) or scoring, {}
    for team, record in teams.records_before(app.db).items():
        before[team] = replace(record, scoring=scoring, docked=docked.get(team, 0))
        before[team].keep_worth_of(replace(record, scoring=scoring_then))
    return standings(before, _counted(app, without_plays), scoring)


def fix_points(app: App, without_plays: Collection[int] = ()) -> None:
    """Store what the published games are worth, so that a later change to the config's points spares them."""
    rulebooks.fix_points(app.db, _counted(app, without_plays), app.rules.scoring)


def has_other_points(app: App) -> bool:
    return any(record.extra_points or record.extra_possible for record in table(app))


def question_of_points(app: App) -> list[Content]:
    """Ask about the published games, in the first draft after the config's points have changed."""
    last = rulebooks.of_latest_newsletter(app.db)
    if not last or last.scoring == app.rules.scoring or not has_other_points(app):
        return []
    return [["The config's points have changed, and published games keep the old ones.", Offer("Recount", "RESCORE")]]


def rescore(app: App) -> str:
    if not has_other_points(app):
        raise Refusal("Every game of this season is counted by the config's points already.")
    published = [game for game in games.all_games(app.db) if game.scoring]
    rulebooks.free_points(app.db)
    rulebooks.fix_points(app.db, [replace(game, scoring=None) for game in published], app.rules.scoring)
    news = "Every game of this season is now counted by the league's present points."
    newsletters.add_correction(app.db, news)
    return news


def last_season(app: App) -> list[Record]:
    """Return last season's final standings, which are empty in a league's first season."""
    for earlier in seasons.before(app.db)[-1:]:
        with app.in_season(earlier):
            return table(app)
    return []


def games_used(app: App, late: SinceDraft) -> dict[int, int]:
    since = results.games_used_in(app.db, late.results, app.rules.limit_counts_playoffs)
    return {player: used - since.get(player, 0) for player, used in app.games_used().items()}
