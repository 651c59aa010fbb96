"""Making backups: a complete one in a file, and those that the bot keeps in its mailbox."""

import io
from contextlib import suppress
from datetime import timedelta
from functools import partial
from imaplib import IMAP4
from pathlib import Path

from bot import config as configuration
from bot.app import wording
from bot.app.core import App
from bot.config import saved
from bot.errors import BotError, Refusal, ServerError
from bot.mail import backup_folder
from bot.mail.backup_folder import Uploaded, Version
from bot.mail.imap import Mailbox
from bot.render import may_override
from bot.store import backup_file, backup_state, backups, files, inbox
from bot.store.database import Database

CONFIG, TEMPLATES = "config.toml", "templates/"  # names inside a backup
MOST_NAMED = 20
# Past about two seasons, old sent mail would make a backup too large for a provider to take.
LARGE_DATABASE, SENT_MAIL_KEPT = 60_000_000, timedelta(days=90)
MOST_BYTES_A_DAY = 300_000_000  # Gmail is reported to lock a mailbox that is sent 500 MB in a day


class StoodDown(BotError):
    """The mailbox shows that this computer does not run its league."""


def settings_of(app: App) -> dict[str, bytes]:
    """Return the config, without passwords or comments, and the league's own templates, by their names in a backup."""
    found = {CONFIG: configuration.as_text(saved.without_passwords(configuration.read(app.config_path))).encode()}
    folder = app.settings.templates_dir
    for path in [folder / "signature.txt", *sorted(folder.glob("newsletter/**/*"))]:
        if path.is_file() and may_override(name := path.relative_to(folder).as_posix()):
            found[TEMPLATES + name] = path.read_bytes()
    return found


def write_file(app: App, path: Path) -> list[str]:
    """Write a backup with everything in it. Return the names of the files that it lacks because they are lost."""
    if path.is_dir() or path.resolve() in (app.config.database.resolve(), app.config_path.resolve()):
        raise Refusal(f"{path} is a folder or one of the league's own files. Name a new file.")
    with files.replacing(path) as file:
        lost = backup_file.write(app.db, file, settings_of(app), with_files=True)
    return files.describe(app.db, lost)


def say_lost(names: list[str]) -> list[str]:
    """Return a sentence that names the lost files, if there are any."""
    more = f"; and {len(names) - MOST_NAMED} more" if names[MOST_NAMED:] else ""
    return [f"Lost, unless somebody mails them again: {'; '.join(names[:MOST_NAMED])}{more}."] if names else []


def save_before_newsletter(app: App, number: int) -> None:
    """Save the league as it was before this transaction, in the data folder, unless the transaction is undone."""
    backup_state.note_change(app.db)
    app.db.before_commit(partial(backups.save_before_newsletter, app.db, app.db.season, number, settings_of(app)))


def version_of(db: Database) -> Version:
    state = backup_state.get(db)
    return Version(state.league, state.generation, state.restored_at, state.serial)


def conflict_with(app: App, uploaded: list[Uploaded]) -> str:
    """Say why these backups forbid this computer to act for the league, or return ""."""
    own = version_of(app.db)
    later = [each for each in uploaded if each.version.league == own.league and each.version > own]
    if uploaded and uploaded[-1].version.league != own.league:
        cause = "The mailbox holds another league's backups"
    elif later:
        when = wording.moment(max(later).at.astimezone(app.settings.timezone))
        cause = f"This copy of the league has been replaced: the mailbox holds a later one, saved {when}"
    else:
        return ""
    return (
        f"{cause}. So this computer reads and sends no mail. To run the mailbox's league here, stop the bot on any "
        "other computer, and run: nshl-bot restore --from-mailbox. To give that league up for this one, delete the "
        f'folder "{backup_folder.NAME}" in the mailbox.'
    )


def check_mailbox(app: App, mailbox: Mailbox) -> list[Uploaded]:
    """Return the backups in the mailbox, and store whether they make this computer stand down."""
    uploaded, state = backup_folder.backups(mailbox), backup_state.get(app.db)
    if (conflict := conflict_with(app, uploaded)) != state.conflict:
        backup_state.update(app.db, conflict=conflict)
    if state.uploaded and not any(each.version.league == state.league for each in uploaded):
        backup_state.update(app.db, uploaded="")  # somebody has deleted them
    return uploaded


def stand_down_if_replaced(app: App) -> None:
    """Go by the last look at the mailbox, so that a replaced computer stays silent while the mailbox is unreachable."""
    if is_on(app) and (conflict := backup_state.get(app.db).conflict):
        raise StoodDown(conflict)


def is_on(app: App) -> bool:
    return bool(app.config.imap and app.config.imap.backups)


def _contents(app: App) -> str:
    """Return a value that moves whenever something changes that reading the mailbox again would not bring back."""
    return files.digest_of(repr((backup_state.count_changes(app.db), settings_of(app))).encode())


def is_due(app: App) -> bool:
    state = backup_state.get(app.db)
    is_recent = state.uploaded_at and abs(app.now() - state.uploaded_at) < timedelta(days=1)
    return is_on(app) and not (is_recent and state.uploaded == _contents(app))


def upload(app: App, mailbox: Mailbox) -> None:
    """Upload a backup without the files, and delete this league's oldest ones."""
    db, now = app.db, app.now()
    uploaded, state = check_mailbox(app, mailbox), backup_state.get(db)
    stand_down_if_replaced(app)
    is_same_day = state.uploaded_at and state.uploaded_at.astimezone(now.tzinfo).date() == now.date()
    bytes_today = state.bytes_that_day if is_same_day else 0
    if bytes_today > MOST_BYTES_A_DAY:
        raise ServerError(f"Today's backups have reached {MOST_BYTES_A_DAY // 10**6} MB, so the next waits a day.")
    # Stored first: after a kill, this computer must not take its own upload for a later computer's.
    backup_state.update(db, serial=state.serial + 1)
    contents, own, packed = _contents(app), version_of(db), io.BytesIO()
    is_large = db.path.stat().st_size > LARGE_DATABASE
    backup_file.write(db, packed, settings_of(app), sent_since=now - SENT_MAIL_KEPT if is_large else None)
    bytes_today += backup_folder.upload(mailbox, own, packed.getvalue(), app.settings.name, app.settings.address, now)
    backup_state.update(db, uploaded=contents, uploaded_at=now, bytes_that_day=bytes_today, fault="")
    # A higher serial belongs to a backup that was later than the one restored, and somebody may yet want it.
    older = sorted(each for each in uploaded if each.version.league == own.league and each.version.serial < own.serial)
    with suppress(ServerError):  # the next upload tries again
        backup_folder.delete(mailbox, older[: 1 - backups.KEPT])


def report_fault(app: App, error: Exception) -> None:
    """Keep the fault for `doctor`, and put it in the digest once a week. One lost connection is no news."""
    is_lasting = backup_state.get(app.db).fault or not isinstance(error.__cause__, OSError | IMAP4.abort)
    with app.transaction():
        backup_state.update(app.db, fault=str(error))
        if is_lasting and app.first_time(f"backup fault in week {app.now():%G-%V}"):
            advice = "I keep trying. Until one is saved, keep a backup on another disk: nshl-bot backup FILE"
            inbox.add_notice(app.db, f"A backup could not be saved in the mailbox. {error} {advice}")
