"""Trying everything that a round needs, without sending mail or changing the league."""

import os
import re
import sqlite3
import stat
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from bot import config as configuration
from bot.app.bootstrap import open_app
from bot.app.core import Clock, system_clock
from bot.app.setup import league_checks, template_checks
from bot.app.setup.remarks import Remark
from bot.config import Config
from bot.errors import BotError, ServerError
from bot.mail.imap import open_mailbox
from bot.mail.smtp import open_courier
from bot.store import health

SYNCED_FOLDER = re.compile(
    r"(?:OneDrive|Dropbox|Google ?Drive|My Drive|iCloud ?Drive|Mobile Documents|CloudStorage|Nextcloud|ownCloud|pCloud)"
    r"(?:Drive)?(?:[ -].*)?",
    re.I,
)
SYNC_MARKS = (".dropbox.cache", ".stfolder")  # at the top of a Dropbox or Syncthing folder of any name


def examine(config_path: Path, clock: Clock = system_clock) -> Iterator[Remark]:
    try:
        config = configuration.load(config_path)
    except BotError as error:
        yield Remark("FAULT", str(error), "Nothing else can be tried until the config loads.")
        return
    yield Remark("ok", f"The config {config_path} loads.")
    yield from _attempt(_settings(config, config_path, clock().astimezone(config.league.timezone).date()))
    for check in (_imap, _smtp, _data_folder, template_checks.files):
        yield from _attempt(check(config))
    yield from _attempt(_league(config, config_path, clock))


def _attempt(check: Iterator[Remark]) -> Iterator[Remark]:
    """Turn a check's error into a remark, so that one fault does not hide the next."""
    try:
        yield from check
    except BotError as error:
        yield Remark("FAULT", str(error))
    except (OSError, sqlite3.Error) as error:
        remedy = "Check that you may read and write the league's folder, and that the disk is not full."
        yield Remark("FAULT", f"A file cannot be used: {error}.", remedy)


def _settings(config: Config, path: Path, today: date) -> Iterator[Remark]:
    has_password = any(server and server.password for server in (config.imap, config.smtp))
    if has_password and os.name == "posix" and path.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH):
        yield Remark("note", "The config holds a password, and other users can read it.", f'Run: chmod 600 "{path}"')
    league = config.league
    if league.trial:
        remedy = "To end it and start the season: nshl-bot go-live"
        yield Remark("note", f"This is a trial: every mail goes to {league.commissioner}.", remedy)
    if league.trade_deadline is None:
        remedy = "If the league has one, set trade_deadline to the number of the last newsletter before it."
        yield Remark("note", "There is no trade deadline, so late signings never go back to the pool.", remedy)
    if league.post_to_list and not league.list_address:
        yield Remark("note", "post_to_list does nothing, as there is no list.", "Set list_address.")
    if config.imap and config.imap.since and config.imap.since > today:
        text = f"Mail that comes before {config.imap.since} is left alone."
        yield Remark("note", text, "If that is a slip, correct since in [imap].")


def _imap(config: Config) -> Iterator[Remark]:
    if not (server := config.imap):
        yield Remark("note", "There is no [imap] section, so no mail is fetched.", "Add one before `nshl-bot run`.")
        return
    with open_mailbox(server, config.league.data_dir) as mailbox:
        mailbox.open(server.folder)
        yield Remark("ok", f"IMAP: logged in to {server.host} as {server.username}, and opened {server.folder}.")
        try:
            for name in mailbox.spam_folders():
                mailbox.open(name)
                yield Remark("ok", f"IMAP: members' mail that lands in {name} is read too.")
        except ServerError as error:
            yield Remark("note", f"The Spam folder cannot be read. {error}", "Look in it now and then for lost mail.")


def _smtp(config: Config) -> Iterator[Remark]:
    if not (server := config.smtp):
        yield Remark("note", "There is no [smtp] section, so no mail is sent.", "Add one before `nshl-bot run`.")
        return
    with open_courier(server, config.league.data_dir) as courier:
        courier.connect()
    if server.username:
        yield Remark("ok", f"SMTP: logged in to {server.host} as {server.username}. Nothing was sent.")
    else:
        remedy = "If it wants a login, as every public provider does, give username in [smtp]."
        yield Remark("note", f"SMTP: {server.host} answers, but the bot does not log in to it.", remedy)


def _data_folder(config: Config) -> Iterator[Remark]:
    folder, database = config.league.data_dir.resolve(), config.database
    nearest = next(place for place in (folder, *folder.parents) if place.exists() or place == place.parent)
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        yield Remark("FAULT", f"{nearest} is not a folder that you can write in.", "Set data_dir to one that is.")
    # A sync service copies a database while it is being written, and may put an old copy back.
    for place in (folder, *folder.parents):
        if SYNCED_FOLDER.fullmatch(place.name) or any((place / mark).exists() for mark in SYNC_MARKS):
            remedy = "Stop the bot, and move the league's folder out of it. The bot keeps backups of its own."
            yield Remark("note", f"The league is in {place}, a synced folder. Syncing can damage its database.", remedy)
            break
    # Each service has its own name for one: "league (conflicted copy)", "league-LAPTOP", "league 2".
    for copy in sorted(set(folder.glob(f"{database.stem}*{database.suffix}")) - {folder / database.name}):
        remedy = "The bot does not use it. Check that `nshl-bot show games` lacks no result, then move the copy away."
        yield Remark("note", f"{copy} looks like a conflicted copy of the database, left by a sync service.", remedy)


def _league(config: Config, config_path: Path, clock: Clock) -> Iterator[Remark]:
    path = config.database
    found = health.condition(path) if path.is_file() else health.Condition()
    if found.damage:
        remedy = "Run `nshl-bot restore --from-mailbox`, or `nshl-bot restore FILE` with a backup file."
        yield Remark("FAULT", f"The database {path} is damaged: {found.damage}.", remedy)
    elif not found.has_teams:
        remedy = "Import the teams, then the rosters and the schedule: nshl-bot import teams FILE"
        yield Remark("FAULT", f"There is no league in {path.parent} yet.", remedy)
    elif found.is_outdated:
        remedy = "Any other command brings it up to date: run `nshl-bot show teams`, and then the doctor again."
        yield Remark("note", "The database is in an older format, so its data was not checked.", remedy)
    else:
        yield Remark("ok", "The database is sound.")
        remarks: list[Remark] = []
        # Gathered first, so that a slow reader of the output never holds up a running bot.
        with open_app(config_path, clock) as app, app.transaction(keep=False):
            for check in (league_checks.examine, template_checks.rehearsal):
                remarks += _attempt(check(app))
        yield from remarks
