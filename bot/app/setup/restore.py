"""Putting a backup in place of a lost or damaged league."""

from pathlib import Path

from bot import config as configuration
from bot.app import bootstrap, core, outgoing
from bot.app.core import App, Clock
from bot.store import backups, inbox, outbox


def restore_backup(config_path: Path, backup: Path, clock: Clock = core.system_clock) -> Path | None:
    """Return where the replaced league is kept, if there was one."""
    config = configuration.load(config_path)
    config.league.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with core.mail_lock(config):
        with backups.swapping(backup, config.database, clock()) as swap:
            app = App(config, config_path, swap.restored, clock, {})
            with app.transaction():
                if backups.ends_a_trial(swap, outgoing.TRIAL_MARK):
                    backups.change_keys(app.db)  # the trial's rulings have given some away
                else:
                    backups.withhold_replies(app.db, app.now())
                    outbox.spend_all(app.db, config.league.commissioner)
                    inbox.add_notice(app.db, f"The league was restored from a backup, {backup.name}.")
                app.log(config.league.commissioner, f"The league is restored from {backup.name}.", "At the terminal.")
        with bootstrap.open_app(config_path, clock, coming_season=config.league.season) as app:
            app.update_config_season()
    return swap.kept
