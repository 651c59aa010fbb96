"""Writing the site: when asked, and into `site_dir` whenever there is something new to show."""

import logging
from pathlib import Path

from bot.app.core import App, Progress, silent
from bot.app.reports.site import folder, history, public_facts
from bot.app.reports.site.history import PastSeason
from bot.app.reports.site.pages import Pages, pages_of
from bot.app.services import deadlines, picks
from bot.errors import BotError
from bot.store import inbox, published, seasons

log = logging.getLogger(__name__)


def write_site(app: App, top: Path, progress: Progress = silent) -> list[Path]:
    """The app's season, with each earlier one in a subfolder. Returns the site's files, the front page first."""
    top.mkdir(parents=True, exist_ok=True)
    db, shown = app.db, app.db.season
    past: list[PastSeason] = []
    files: list[Path] = []
    texts: dict[Path, dict[str, str]] = {}
    with db.transaction(keep=False):  # one view of the league, even while a poll runs
        for season in [*seasons.before(db), shown]:
            with app.in_season(season):
                league = public_facts.public_league(app)
                this = history.summary(league, app.rules.cup, past, is_top=season == shown)
                place, pages = top / this.folder, pages_of(app, league, this, past)
                for name in pages:
                    folder.check_is_free(place / name)
                if season == shown or not _is_written(place, pages):
                    texts[place] = _rendered(pages, progress)
                files[:0] = [place / name for name in pages]
                past.insert(0, this)
    for place, made in texts.items():
        folder.fill(place, made, progress)
    return files


def _is_written(place: Path, pages: Pages) -> bool:
    """An earlier season no longer changes, so a look at two files saves writing thousands."""
    samples = ("index.html", "style.css")
    return all((place / n).exists() for n in pages) and all(folder.holds(place / n, pages[n]()) for n in samples)


def _rendered(pages: Pages, progress: Progress) -> dict[str, str]:
    texts = {}
    for name, make in pages.items():
        texts[name] = make()
        progress("Making pages", len(texts), len(pages))
    return texts


def rewrite_if_due(app: App) -> None:
    """Call it once the work is committed. A failure is reported and tried again, and undoes nothing."""
    top = app.settings.site_dir
    if top is None:
        return
    holders = [pick.team for pick in picks.board(app)]
    if not (app.opened or holders):  # last season's pages stay until the new one has something to show
        return
    note = app.settings.data_dir / "site-written.txt"  # not in the database, which a restore would take back
    state = ascii((top.absolute(), published.state(app.db), str(deadlines.next_deadline(app)), holders)).encode()
    try:
        if not ((top / "index.html").exists() and note.exists() and note.read_bytes() == state):
            write_site(app, top)
            note.write_bytes(state)
    except Exception as error:
        fault = f"The league's pages could not be written to {top}: {error}"
        log.warning("%s", fault, exc_info=not isinstance(error, BotError | OSError))
        with app.transaction():
            if app.first_time(f"site failed after newsletter {app.db.season}/{app.open_biweek}"):
                inbox.add_notice(app.db, f"{fault} The newsletter is out all the same, and I will keep trying.")
