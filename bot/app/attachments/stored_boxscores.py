"""Read stored boxscores again for their figures. No score, count of games or roll changes."""

import logging

from bot.app.attachments import reading
from bot.app.core import App
from bot.errors import BotError
from bot.formats.names import Directory
from bot.league.model import Appearance
from bot.store import figures, players, results, teams

log = logging.getLogger(__name__)


def read_owed_figures(app: App) -> None:
    """Fill in the figures that are missing after an upgrade, or after a heading has been taught."""
    with app.db.transaction():
        for result in figures.owed(app.db):
            figures.settle(app.db, result, _appearances(app, result))


def _appearances(app: App, result: int) -> list[Appearance]:
    """Read a boxscore by the players on record for its game, so that no later trade changes whom a name means."""
    dressed = figures.dressed(app.db, result)
    rosters = Directory(teams.all_teams(app.db), dressed, players.aliases(app.db))
    try:
        text = reading.as_text(results.source(app.db, result).boxscore) or ""
        box = reading.read(app, text, rosters, needs_time=False)
    except BotError as error:
        log.info("The stored boxscore of result %s gives no further figures: %s", result, error)
        return []
    return [appearance for appearance in box.appearances if appearance.team == appearance.player.team]
