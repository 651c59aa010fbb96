"""What published games are worth. A change to the config's points spares them, until the commissioner sends RESCORE."""

from dataclasses import replace

from bot.app.core import App
from bot.app.services.season_view import SeasonView
from bot.errors import Refusal
from bot.messages.blocks import Content, Offer
from bot.store import games, newsletters, rulebooks


def _some_games_have_old_points(app: App) -> bool:
    return any(record.extra_points or record.extra_possible for record in SeasonView(app).table)


def questions(app: App) -> list[Content]:
    """Ask about the published games, in the first draft after the config's points have changed."""
    last = rulebooks.of_latest_newsletter(app.db)
    if not last or last.scoring == app.rules.scoring or not _some_games_have_old_points(app):
        return []
    return [["The config's points have changed, and published games keep the old ones.", Offer("Recount", "RESCORE")]]


def rescore(app: App) -> str:
    if not _some_games_have_old_points(app):
        raise Refusal("Every game of this season is counted by the config's points already.")
    published = [game for game in games.all_games(app.db) if game.scoring]
    rulebooks.free_points(app.db)
    rulebooks.fix_points(app.db, [replace(game, scoring=None) for game in published], app.rules.scoring)
    news = "Every game of this season is now counted by the league's present points."
    newsletters.add_correction(app.db, news)
    return news
