"""Putting a backup in place of the league. That undoes the commissioner's orders since, and nothing else."""

from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from bot import config as configuration
from bot.app import bootstrap, core, outgoing
from bot.app.core import App, Clock
from bot.app.services import statements
from bot.store import backups, earlier, seasons
from bot.store.backups import Swap
from bot.store.database import READING_FAULTS
from bot.store.earlier import Restore

TOKENS_KEPT_FOR = timedelta(days=60)


@dataclass(frozen=True)
class Restored:
    kept: Path | None  # where the league that was replaced is
    undone: list[str]  # the commissioner's orders


def restore_backup(
    config_path: Path, backup: Path, clock: Clock = core.system_clock, with_mail: bool = True
) -> Restored:
    config, restore = configuration.load(config_path), Restore(backup.name)
    config.league.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with core.mail_lock(config):
        with backups.swapping(backup, config.database, clock()) as swap:
            app = App(config, config_path, swap.restored, clock, {})
            with app.transaction():
                if backups.ends_a_trial(swap, outgoing.TRIAL_MARK):
                    backups.change_keys(app.db)  # the trial's rulings have given some away
                else:
                    _hand_over(app, swap, restore, with_mail)
                app.log(config.league.commissioner, f"{statements.RESTORED} {backup.name}.", "At the terminal.")
            undone = statements.undone_orders(app, restore)
        with bootstrap.open_app(config_path, clock, coming_season=config.league.season) as app:
            app.update_config_season()
    return Restored(swap.kept, undone)


def _hand_over(app: App, swap: Swap, restore: Restore, with_mail: bool) -> None:
    earlier.drop(app.db, "statement")
    officials = {app.settings.commissioner, app.deputy}
    if swap.replaced:
        replaced = App(app.config, app.config_path, swap.replaced, app.now, {})
        try:
            replaced.db.season = seasons.latest(replaced.db)
            officials.add(replaced.deputy)
            for team in replaced.directory().teams.keys() & app.directory().teams.keys():
                restore.retired += [[team, old] for old in app.owners(team) if old not in replaced.owners(team)]
            # While an earlier restore is unreported, owners still go by the league before that one.
            for subject, statement in (earlier.statements(replaced.db) or statements.of(replaced)).items():
                earlier.put(app.db, "statement", subject, statement)
        except READING_FAULTS:
            restore.gaps.append("its scores, injuries and rosters")
    backups.hand_over(swap, restore, app.now(), set(filter(None, officials)), app.now() + TOKENS_KEPT_FOR, with_mail)
