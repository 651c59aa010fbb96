"""Keeping the pages in `site_dir` up to date."""

import logging

from bot.app.core import App
from bot.app.services import picks
from bot.errors import BotError
from bot.store import inbox

log = logging.getLogger(__name__)


def rewrite_if_due(app: App) -> None:
    """Update `site_dir`, once the work is committed. A failure is reported and tried again, and undoes nothing."""
    top = app.settings.site_dir
    if top is None or not (app.opened or picks.board(app)):  # last season's pages stay until there is news
        return
    from bot.app.reports.site import write_site  # slow to load, and most commands write no pages

    try:
        write_site(app, top)
    except Exception as error:
        fault = f"The league's pages could not be written to {top}: {error}"
        log.warning("%s", fault, exc_info=not isinstance(error, BotError | OSError))
        with app.transaction():
            if app.first_time(f"site failed after newsletter {app.db.season}/{app.open_biweek}"):
                inbox.add_notice(app.db, f"{fault} The newsletter is out all the same, and I will keep trying.")
