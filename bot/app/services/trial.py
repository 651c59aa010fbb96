"""Keeping a trial's games out of the real season."""

from bot import config as configuration
from bot.app import outgoing
from bot.app.core import App
from bot.errors import Refusal
from bot.store import trial


def has_reached_an_owner(app: App) -> bool:
    return trial.has_reached(app.db, set(app.owners(*app.directory().teams)) - {app.settings.commissioner})


def check_before_mail(app: App) -> None:
    """Refuse to fetch or send if the config and the league disagree on whether the trial is over."""
    if app.settings.trial:
        # `go-live` may have run while this round waited for the lock, and its mail must not be diverted.
        if not configuration.load(app.config_path).league.trial:
            raise Refusal("The trial has just ended, so this round was skipped.")
    elif not has_reached_an_owner(app) and trial.has_mail_marked(app.db, outgoing.TRIAL_MARK, about_a_game=True):
        raise Refusal(
            "The config says that the trial is over, but the league still holds its games, so no mail is read or sent. "
            "To drop them and start the season: nshl-bot go-live. To go on with the trial, set trial = true."
        )
