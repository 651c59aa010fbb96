"""Bringing back a lost or damaged league, from a backup file or from its mailbox.

The database is replaced last and in one step, so a restore that is killed can simply be run again.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import chain
from pathlib import Path, PureWindowsPath

from bot import config as configuration
from bot.app import bootstrap, core, wording
from bot.app.core import Clock, Progress
from bot.app.services import backups
from bot.config import Config, Values, saved
from bot.config.keys import ANY_LEAGUE
from bot.errors import ConfigError, Refusal, ServerError
from bot.mail import backup_folder, download, message
from bot.mail.backup_folder import Uploaded
from bot.mail.imap import Mailbox, open_mailbox
from bot.phrases import plural
from bot.render import may_override
from bot.store import backup_state, facts, files, inbox, mail_bytes
from bot.store.backup_file import Backup, NotABackup
from bot.store.backups import open_if_sound, put_in_place
from bot.store.database import Database

AT_A_RESTORE = "A restore, at the terminal."
LONG_AGO = datetime(1980, 1, 1, tzinfo=UTC)


@dataclass
class Restore:
    """One restore. Each of `from_file` and `from_mailbox` returns the lines of its report."""

    config_path: Path
    clock: Clock = core.system_clock
    progress: Progress = core.silent
    report: list[str] = field(default_factory=list)
    _mailbox: Mailbox | None = None
    _uploaded: list[Uploaded] = field(default_factory=list)

    def from_file(self, path: Path) -> list[str]:
        if not path.is_file():
            raise Refusal(f"There is no file {path}.")
        with closing(Backup(str(path), path)) as backup, ExitStack() as connections:
            is_new = not self.config_path.exists() and backups.CONFIG in backup.settings
            values = saved.merged(_config_in(backup), {}) if is_new else configuration.read(self.config_path)
            config = configuration.check(values, self.config_path)
            try:
                if config.imap:
                    connections.enter_context(self._connected(config))
            except (ServerError, ConfigError) as error:
                self.report.append(f"The mailbox could not be read. {error}")
            self._restore(backup, values, is_latest=False)
        return self.report

    def from_mailbox(self, local: Values) -> list[str]:
        """Restore the latest sound backup. `local` is this computer's config, which needs only [imap]."""
        paths = {key: value for key, value in local.get("league", {}).items() if key in saved.PATHS}
        config = configuration.check(local | {"league": ANY_LEAGUE | paths}, self.config_path)
        with self._connected(config) as mailbox:
            own = [each for each in self._uploaded if each.version.league == self._uploaded[-1].version.league]
            for latest in sorted(own, reverse=True):
                name = f"the mailbox's backup of {wording.moment(latest.at.astimezone())}"
                try:
                    backup = Backup(name, backup_folder.download(mailbox, latest))
                    self._restore(backup, saved.merged(_config_in(backup), local), is_latest=True)
                    return self.report
                except NotABackup:
                    self.report.append(f"Passed over {name}, which is damaged.")
        raise Refusal(
            f'The mailbox has no sound backup in its folder "{backup_folder.NAME}". Nothing was changed. '
            "If you have a backup file, or a data folder with backups in it, run: nshl-bot restore FILE"
        )

    @contextmanager
    def _connected(self, config: Config) -> Iterator[Mailbox]:
        if not config.imap:
            raise ConfigError(f"{self.config_path} has no [imap] section, so there is no mailbox to restore from.")
        with open_mailbox(config.imap, config.league.data_dir) as mailbox:
            self._mailbox, self._uploaded = mailbox, backup_folder.backups(mailbox)
            yield mailbox

    def _restore(self, backup: Backup, values: Values, is_latest: bool) -> None:
        """Put the backup in place. If it `is_latest`, its settings replace this computer's too."""
        config = configuration.check(values, self.config_path)
        config.league.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        with core.mail_lock(config):
            with backup.database(config.league.data_dir) as db:
                with open_if_sound(config.database) as live:
                    if live and (later := _changes_since(live, db)):
                        self._mend_or_refuse(live, later, backup, config)
                        return
                self._find_files(db, backup)
                self._write_settings(backup, values, config, overwrite=is_latest)
                with db.transaction():
                    self._start_generation(db, is_latest)
                    facts.log(db, self.clock(), config.league.commissioner, f"Restored {backup.name}.", AT_A_RESTORE)
                    inbox.add_notice(db, " ".join([f"The league was restored from {backup.name}.", *self.report]))
                kept = put_in_place(db, config.database, self.clock())
            self.report.insert(0, f"The league is restored from {backup.name}.")
            self.report += [f"The database that it replaces is in {kept}."] if kept else []
            self._take_over(config, is_latest)
        self.report.append("To answer the mail that has come since, run: nshl-bot run")

    def _mend_or_refuse(self, live: Database, later: list[facts.Change], backup: Backup, config: Config) -> None:
        """Leave a sound database as it is. If files are all that the league has lost, bring those back."""
        if self._find_files(live, backup):
            self.report.append(f"The database is sound and later than {backup.name}, so it stays as it is.")
            return
        refusal = (
            f"Nothing was restored: the league in {config.league.data_dir} is sound, and has "
            f'{plural(len(later), "change")} that {backup.name} lacks, such as "{wording.excerpt(later[-1].what)}" '
            'To take a command back, run: nshl-bot do "UNDO". To give up all that came after the backup, move that '
            "data folder aside, and restore again."
        )
        raise Refusal("\n".join([refusal, *self.report]))

    def _find_files(self, db: Database, backup: Backup) -> int:
        """Write the files that the data folder lacks, from the backup or the mailbox. Return how many were found."""
        lost = files.lost(db)
        wanted = len(lost)
        for content in self._candidates(backup, list(lost)) if lost else ():
            if (digest := files.digest_of(content)) in lost:
                files.write(db, digest, content)
                lost.remove(digest)
            if not lost:
                break
        if wanted > len(lost):
            self.report.append(f"Brought back {plural(wanted - len(lost), 'file')}.")
        self.report += backups.say_lost(files.describe(db, lost))
        return wanted - len(lost)

    def _candidates(self, backup: Backup, digests: list[str]) -> Iterator[bytes]:
        """Yield all that could be a lost file. A file is known by its digest, so any folder and any sender will do."""
        yield from (content for content in map(backup.file, digests) if content is not None)
        if not (mailbox := self._mailbox):
            return
        others = [name for _, last, name in mailbox.folders() if last != backup_folder.NAME]
        for name in dict.fromkeys([mailbox.server.folder, *others]):
            fault = ""
            try:
                mailbox.open(name)
                uids = mailbox.new_uids(0, LONG_AGO)
                for done, mail in enumerate(chain.from_iterable(download.batches(mailbox, uids, LONG_AGO)), 1):
                    self.progress(f"Fetching files from {name}", done, len(uids))
                    fault = fault or mail.error
                    yield from (piece.content for piece in mail_bytes.pieces(mail.raw))
                    with suppress(Exception):  # junk is malformed in every way, and must not stop the search
                        yield from (file.content for file in message.read(mail.raw, "", None).files)
            except ServerError as error:
                fault = str(error)
            if fault:
                advice = "To look for any lost files again, restore again."
                self.report.append(f"The folder {name} could not be read to its end. {fault} {advice}")

    def _write_settings(self, backup: Backup, values: Values, config: Config, overwrite: bool) -> None:
        wanted = {}
        if not self.config_path.exists() or configuration.read(self.config_path) != values:
            wanted[self.config_path] = configuration.as_text(values).encode()
        for name, content in backup.settings.items():
            own = name.removeprefix(backups.TEMPLATES)
            if may_override(own) and ".." not in PureWindowsPath(own).parts:
                wanted[config.league.templates_dir / own] = content
        for path, content in wanted.items():
            if path.exists():
                if not overwrite or path.read_bytes() == content:
                    continue
                with files.replacing(kept := path.with_name(f"{path.name}.before-restore")) as file:
                    file.write(path.read_bytes())
                self.report.append(f"{path.name} is now the backup's. The one that was here is {kept}.")
            with files.replacing(path) as file:
                file.write(content)

    def _start_generation(self, db: Database, is_latest: bool) -> None:
        state, now = backup_state.get(db), self.clock()
        own = [each for each in self._uploaded if each.version.league == state.league]
        versions = [backups.version_of(db), *(each.version for each in own if is_latest)]
        backup_state.update(
            db,
            generation=max(version.generation for version in versions) + 1,
            restored_at=max([int(now.timestamp() * 1000), *(each.version.restored_at + 1 for each in own)]),
            serial=max(version.serial for version in versions),
            uploaded="",
            conflict="",
        )
        if is_latest:
            return
        # The file may be weeks old. The lost computer was answering mail at least until its last upload.
        until = max((each.at for each in own), default=now - timedelta(days=1))
        backup_state.withhold_replies(db, until)
        self.report.append(
            f"Replies to mail from before {wording.moment(until.astimezone())} are kept back, since they may have "
            "gone already. RESEND sends them."
        )
        if any(each.version > versions[0] for each in own):
            self.report.append("The mailbox holds a later backup. To use that one: nshl-bot restore --from-mailbox")

    def _take_over(self, config: Config, is_latest: bool) -> None:
        """Upload at once after a restore from the mailbox, so that the old computer learns that it is replaced."""
        with bootstrap.open_app(self.config_path, self.clock, coming_season=config.league.season) as app:
            app.update_config_season()
            if is_latest and self._mailbox and backups.is_on(app):
                try:
                    backups.upload(app, self._mailbox)
                except ServerError as error:
                    self.report.append(f"The old computer cannot be told that it is replaced, so keep it off. {error}")


def _config_in(backup: Backup) -> Values:
    try:
        return configuration.parse(backup.settings[backups.CONFIG].decode())
    except (KeyError, ValueError):
        raise NotABackup(backup.name) from None


def _changes_since(live: Database, restored: Database) -> list[facts.Change]:
    """Return the league's changes and results that the backup lacks. Mail that is read again gets new times."""
    known = Counter((change.who, change.what, change.why) for change in facts.history(restored))
    later = []
    for change in facts.history(live):
        known[key := (change.who, change.what, change.why)] -= 1
        if known[key] < 0 and change.why != AT_A_RESTORE:
            later.append(change)
    return later
