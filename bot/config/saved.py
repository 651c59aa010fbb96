"""The config as a backup holds it, and the config that a restore makes of that."""

import os
from pathlib import PurePosixPath, PureWindowsPath

from bot.config.file import Values

PATHS = ("data_dir", "templates_dir", "site_dir")
# The keys of [imap] and [smtp] that hold for the league on any computer. The others say how to reach the server.
LEAGUES_OWN = ("folder", "since", "backups", "daily_limit")


def without_passwords(values: Values) -> Values:
    """Leave out `password_env` too if no such variable is set, since people put the password itself there."""

    def is_secret(key: str, value: object) -> bool:
        return key == "password" or (key == "password_env" and str(value) not in os.environ)

    return {
        name: {key: value for key, value in section.items() if not is_secret(key, value)}
        for name, section in values.items()
    }


def merged(saved: Values, local: Values) -> Values:
    """Take the servers and paths from this computer's config, as far as it has them, and all else from the backup."""
    values = {name: dict(section) for name, section in saved.items()}
    league = values.setdefault("league", {})
    for key in PATHS:
        if "league" in local or not _stays_inside(str(league.get(key, ""))):
            league.pop(key, None)
    league |= {key: value for key, value in local.get("league", {}).items() if key in PATHS}
    for name in {"imap", "smtp"} & local.keys():
        values[name] = {key: value for key, value in saved.get(name, {}).items() if key in LEAGUES_OWN} | local[name]
    return values


def _stays_inside(path: str) -> bool:
    """Return whether the path lies below the config's folder, and so means the same on another computer."""
    windows = PureWindowsPath(path)
    return not (PurePosixPath(path).is_absolute() or windows.anchor or ".." in windows.parts or path.startswith("~"))
