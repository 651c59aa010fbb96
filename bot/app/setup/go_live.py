"""Ending the trial: from the imported tables alone to a season whose first newsletter is out."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from bot import config as configuration
from bot.app import outgoing
from bot.app.bootstrap import open_app
from bot.app.commands import terminal
from bot.app.core import LIVE_SINCE, App, Clock, mail_lock, system_clock
from bot.app.reports import site_dir
from bot.app.services import backups, deadlines, people
from bot.app.services.trial import has_reached_an_owner
from bot.errors import Refusal
from bot.store import facts, seasons, trial
from bot.store.database import stamp


@dataclass(frozen=True)
class Launch:
    backup: Path
    newsletter: int
    owners: int
    deadline: datetime | None
    reads_from: datetime  # mail that reached the mailbox earlier is left alone


def go_live(config_path: Path, clock: Clock = system_clock) -> Launch:
    with open_app(config_path, clock) as app, mail_lock(app.config):
        _refuse_if_live(app)
        backup = app.settings.data_dir / "backups" / f"before-go-live-{app.now():%Y%m%d-%H%M%S}.zip"
        backup.parent.mkdir(mode=0o700, exist_ok=True)
        backups.write_file(app, backup)
        live = app.config.model_copy(update={"league": app.settings.model_copy(update={"trial": False})})
        launch = _start_afresh(App(live, config_path, app.db, clock, lambda: app.grammar), backup)
        for of_the_trial in backup.parent.glob("before-newsletter-*"):  # they would crowd out the season's own
            of_the_trial.unlink()
    with open_app(config_path, clock) as app:
        site_dir.rewrite_if_due(app)
    return launch


def _refuse_if_live(app: App) -> None:
    if has_reached_an_owner(app):
        raise Refusal(
            "Mail has reached the owners already, so the league is live, and nothing was changed."
            + (" To send to them again, set trial = false in the config." if app.settings.trial else "")
        )
    if app.opened and not app.settings.trial and not trial.has_mail_marked(app.db, outgoing.TRIAL_MARK):
        raise Refusal("The league is live already, and nothing was changed. To send its mail: nshl-bot run")


def _start_afresh(app: App, backup: Path) -> Launch:
    with app.transaction():
        trial.clear(app.db)
        app.log(app.settings.commissioner, "Ended the trial.", terminal.WHERE)
        terminal.publish(app, app.next_newsletter)
        if app.deputy:
            people.tell_new_deputy(app, app.deputy)
        # Mail servers date mail to the second.
        reads_from = app.now().replace(microsecond=0) + timedelta(seconds=1)
        facts.put(app.db, LIVE_SINCE, stamp(reads_from))
        # This comes last, so that a config that cannot be written undoes the rest.
        configuration.set_league_keys(app.config_path, trial=False, season=seasons.name(app.db))
    owners = app.owners(*app.directory().teams)
    return Launch(backup, app.open_biweek, len(owners), deadlines.next_deadline(app), reads_from)
