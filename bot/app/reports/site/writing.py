"""Writes the site: when asked, and into `site_dir` whenever there is something new to show.

Pages are made from a `PublicLeague` and the templates alone. So a hash of those, kept with a listing of the pages
that were written, tells whether a folder is up to date, whatever has changed in the league or its config.
"""

import hashlib
import pickle
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from filelock import FileLock

from bot.app.core import App, Progress, silent
from bot.app.reports.site.pages import PastSeason, SeasonPages, summary
from bot.app.reports.site.public_facts import PublicLeague, public_league
from bot.errors import Refusal
from bot.render import SHIPPED
from bot.store import seasons

COMMENTS = {".html": "<!-- {} -->\n", ".css": "/* {} */\n", ".js": "// {}\n"}


def write_site(app: App, top: Path, progress: Progress = silent) -> None:
    """Write the app's season into `top`, and each earlier season into a subfolder."""

    def write_all(league: PublicLeague) -> None:
        past: list[PastSeason] = []
        for season in seasons.before(app.db):
            with app.in_season(season):
                earlier = public_league(app)
                this = summary(earlier, past, is_top=False)
                _if_stale(app, earlier, top / this.folder, partial(write, this=this, past=past))
            past.insert(0, this)
        write(league, summary(league, past, is_top=True), past)

    def write(league: PublicLeague, this: PastSeason, past: list[PastSeason]) -> None:
        _fill(top / this.folder, SeasonPages(league, this, past).by_name(), progress)

    with FileLock(app.settings.data_dir / "site.lock", mode=0o600):
        _if_stale(app, public_league(app), top, write_all)


def _if_stale(app: App, league: PublicLeague, place: Path, write: Callable[[PublicLeague], None]) -> None:
    """Call `write`, unless the folder is as it was left after a write from the same facts and templates."""
    sources = pickle.dumps(league)  # only hashed, and never loaded
    note = app.settings.data_dir / f"site-{app.db.season}.sha256"  # not in the database, which a restore takes back

    def stamp() -> bytes:
        files = _listing(SHIPPED / "site", place, *place.glob("season-*"))
        return hashlib.sha256(sources + ascii(files).encode()).hexdigest().encode()

    if not note.exists() or note.read_bytes() != stamp():
        write(league)
        note.write_bytes(stamp())


def _fill(folder: Path, pages: Mapping[str, Callable[[], str]], progress: Progress) -> None:
    """Write the pages one at a time, and remove the bot's old ones. Leave other people's files alone."""
    folder.mkdir(parents=True, exist_ok=True)
    present = {path.name: path for path in folder.iterdir()}
    ours = {name for name, path in present.items() if _is_ours(path)}
    for path in (present[name] for name in pages if name in present and name not in ours):
        if path.stat().st_size:
            raise Refusal(f"{path} is not one of my pages, so I left that folder alone. Move it, or choose another.")
    for done, (name, render) in enumerate(pages.items(), 1):
        path = folder / name
        content = _mark(path) + render().encode("utf-8", "replace")
        if name not in ours or path.read_bytes() != content:  # so that an upload can go by the files' dates
            path.write_bytes(content)
        progress("Writing pages", done, len(pages))
    for name in ours - pages.keys():
        present[name].unlink()


def _listing(*folders: Path) -> list[tuple[str, int, int]]:
    """Return the path, size and time of each file in these folders that is of a page's type."""
    found = ((path, path.lstat()) for folder in folders for path in folder.glob("*") if path.suffix in COMMENTS)
    return sorted((str(path.absolute()), status.st_size, status.st_mtime_ns) for path, status in found)


def _mark(path: Path) -> bytes:
    """Return a page's first line. It holds the file's name, so that a copy under another name is left alone."""
    words = f"nshl-bot site wrote {path.name}, and will replace or remove it."
    return COMMENTS[path.suffix].format(words).encode("utf-8", "replace")


def _is_ours(path: Path) -> bool:
    if path.suffix not in COMMENTS or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.readline(1000).strip() == _mark(path).strip()
