"""Wiring the app together: the config, the database, the clock and the table of commands.

The commands and the readers are imported late, so that looking at the league does not wait for them.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot import config as configuration
from bot.app import core
from bot.app.core import SET_UP_ON, App, Clock
from bot.errors import ConfigError
from bot.formats.commands import Grammar
from bot.store import backups, database, facts, figures, roles, seasons


@contextmanager
def open_app(
    config_path: Path,
    clock: Clock = core.system_clock,
    *,
    create: bool = False,
    season: str | None = None,
    coming_season: str | None = None,
) -> Iterator[App]:
    """Reads speak of `season`, or else the config's. The config may already name `coming_season`."""
    config = configuration.load(config_path)
    with closing(database.connect(config.database, create)) as db:
        backups.shrink_old(config.league.data_dir)
        app = App(config, config_path, db, clock, _grammar)
        if not seasons.is_started(db):
            _start(app)
        if not roles.holders(db, "commissioner"):  # a later change of address is a hand-over
            with db.transaction():
                roles.replace_holders(db, "commissioner", "", [config.league.commissioner], False, app.now())
        known, name = seasons.all_seasons(db), season or config.league.season
        if name not in known and name != coming_season:
            advice = "" if season else f" Correct `season` in the config, or start it with: nshl-bot season new {name}"
            raise ConfigError(f'The league has no season "{name}", only {", ".join(known)}.{advice}')
        db.season = known.get(name, seasons.latest(db))
        if figures.owed(db):
            from bot.app.attachments import stored_boxscores

            stored_boxscores.read_owed_figures(app)
        yield app


def _grammar() -> Grammar:
    from bot.app.commands.verbs import VERBS

    return VERBS


def _start(app: App) -> None:
    with app.db.transaction():
        seasons.start(app.db, app.settings.season)
        facts.put(app.db, SET_UP_ON, facts.get(app.db, SET_UP_ON) or app.today().isoformat())
