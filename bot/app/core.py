"""The app: what every job needs at hand."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from functools import cached_property
from pathlib import Path
from typing import TypeVar, cast

from filelock import FileLock

from bot import config as configuration
from bot.errors import ConfigError
from bot.formats.boxscore.headings import key_of
from bot.formats.commands import Grammar
from bot.formats.names import Directory
from bot.formats.tables.chart import stand_in_chart
from bot.league.chart import Chart
from bot.league.model import Game
from bot.league.rulebook import Rulebook
from bot.messages.blocks import Block
from bot.messages.templates import from_template
from bot.render import render
from bot.store import (
    backup_state,
    database,
    facts,
    figures,
    games,
    newsletters,
    players,
    roles,
    rulebooks,
    rulings,
    seasons,
    teams,
)
from bot.store.inbox import Replies, StoredMail

Clock = Callable[[], datetime]
Progress = Callable[[str, int, int], None]
Value = TypeVar("Value")
SET_UP_ON = "set up on"
LIVE_SINCE = "live since"
BOT = "the bot"


def system_clock() -> datetime:
    return datetime.now(UTC)


def silent(task: str, done: int, total: int) -> None:
    pass


class App:
    def __init__(
        self,
        config: configuration.Config,
        config_path: Path,
        db: database.Database,
        clock: Clock,
        grammar: Callable[[], Grammar],
    ) -> None:
        self.config, self.config_path, self.db, self._clock = config, config_path, db, clock
        self.settings, self._grammar = config.league, grammar
        self._rules = config.league.rules
        self._rules_of_seasons: dict[int, Rulebook] = {}
        self.replies: Replies = "send"
        self.asked_at: datetime | None = None  # when the mail in hand reached the mailbox
        self._loaded: dict[object, object] = {}
        self._loaded_at = db.revision

    @property
    def rules(self) -> Rulebook:
        """The config's rules or, for a season that is over, the rules of its last newsletter."""
        season = self.db.season
        if season not in self._rules_of_seasons:
            is_over = season < seasons.latest(self.db)
            self._rules_of_seasons[season] = (is_over and rulebooks.of_latest_newsletter(self.db)) or self._rules
        return self._rules_of_seasons[season]

    @property
    def grammar(self) -> Grammar:
        return self._grammar()

    def now(self) -> datetime:
        return self._clock().astimezone(self.settings.timezone)

    def today(self) -> date:
        return self.now().date()

    @contextmanager
    def transaction(self, keep: bool = True) -> Iterator[None]:
        """Run the block in a transaction on the latest season. Without `keep`, roll it back."""
        with self.db.transaction(keep):
            self.db.season = seasons.latest(self.db)
            yield

    @contextmanager
    def in_season(self, season: int) -> Iterator[None]:
        """Make the app read another season during the block."""
        before, self.db.season = self.db.season, season
        self._rules_of_seasons.clear()  # it may have ended since
        try:
            yield
        finally:
            self.db.season = before

    @contextmanager
    def answering(self, mail: StoredMail) -> Iterator[None]:
        """Judge by a mail's arrival during the block, and send, withhold or drop replies as the mail says."""
        self.replies, self.asked_at = mail.replies, min(mail.arrived_at, self.now())
        try:
            yield
        finally:
            self.replies, self.asked_at = "send", None

    def _cached(self, key: object, load: Callable[[], Value]) -> Value:
        """Cache a value until the database's revision changes. It must come from tables that count as revisions."""
        if self._loaded_at != (revision := self.db.revision):
            self._loaded, self._loaded_at = {}, revision
        if key not in self._loaded:
            self._loaded[key] = load()
        return cast(Value, self._loaded[key])

    def directory(self, biweek: int | None = None) -> Directory:
        """Return the teams and players as they stood when that biweek opened, or as they stand now."""
        db = self.db
        return self._cached(
            ("directory", biweek),
            lambda: Directory(teams.all_teams(db), players.as_of(db, biweek), players.aliases(db)),
        )

    @property
    def headings(self) -> dict[str, list[str]]:
        """The league's own headings for each role in a boxscore: the config's, and over them what COLUMN taught."""

        def load() -> dict[str, list[str]]:
            taught = figures.headings(self.db)
            keys = set(map(key_of, taught))
            roles = {role: [each for each in own if key_of(each) not in keys] for role, own in self.config.headings}
            for heading, role in taught.items():
                roles.setdefault(role, []).append(heading)
            return roles

        return self._cached("headings", load)

    @property
    def chart(self) -> Chart:
        return self._cached("chart", lambda: rulings.chart(self.db) or stand_in_chart())

    @property
    def opened(self) -> range:
        """The numbers of the newsletters so far, which are also the biweeks that they opened."""

        def load() -> range:
            numbers = newsletters.numbers(self.db)
            is_first_season = self.db.season == min(seasons.all_seasons(self.db).values())
            first = numbers[0] if numbers else self.settings.first_biweek if is_first_season else 1
            return range(first, first + len(numbers))

        return self._cached("opened", load)

    @property
    def next_newsletter(self) -> int:
        return self.opened.stop

    @property
    def open_biweek(self) -> int:
        return self.opened.stop - 1

    @property
    def season_closed(self) -> bool:
        return self._cached("closed", lambda: bool(self.opened) and self.open_biweek > games.last_biweek(self.db))

    def is_open(self, game: Game) -> bool:
        return game.biweek is None or game.biweek in self.opened

    def open_games(self) -> list[Game]:
        """Return every game of an opened biweek or a series, played or not."""
        return [game for game in games.all_games(self.db) if self.is_open(game)]

    @property
    def biweek_in_play(self) -> int | None:
        """The biweek whose rosters apply to a new result. Outside the season it is None: today's rosters."""
        return None if self.season_closed or not self.opened else self.open_biweek

    def games_used(self) -> dict[int, int]:
        return players.games_used(self.db, self.rules.limit_counts_playoffs)

    def is_commissioner(self, address: str) -> bool:
        return address == self.settings.commissioner

    @property
    def deputy(self) -> str | None:
        return self._cached("deputy", lambda: next(iter(roles.holders(self.db, "deputy")), None))

    def teams_of(self, address: str) -> tuple[str, ...]:
        return tuple(code for code, team in self.directory().teams.items() if address in team.emails)

    def owners(self, *codes: str) -> list[str]:
        return list(dict.fromkeys(address for code in codes for address in self.directory().teams[code].emails))

    def render(self, template: str, /, **variables: object) -> str:
        return render(template, self.settings.templates_dir, league=self.settings.name, rules=self.rules, **variables)

    def message(self, template: str, /, **variables: object) -> list[Block]:
        """Return the blocks that a mail's template emits."""
        common = {"league": self.settings.name, "bot_address": self.settings.address, "rules": self.rules}
        return from_template(template, **common, **variables)

    @cached_property
    def signature(self) -> str:
        return self.render("signature.txt").strip("\n")

    def log(self, who: str, what: str, why: str, *, is_by_file: bool = False) -> None:
        """Record a change to the league. One that a mailed file made needs no backup: the mailbox has the file."""
        facts.log(self.db, self.now(), who, what, why)
        if not is_by_file:
            backup_state.note_change(self.db)

    def first_time(self, occasion: str) -> bool:
        """Return True once per occasion."""
        is_first = facts.get(self.db, f"once: {occasion}") is None
        facts.put(self.db, f"once: {occasion}", "")
        return is_first

    def update_config_season(self) -> None:
        latest = list(seasons.all_seasons(self.db))[-1]
        if self.settings.season != latest:
            try:
                configuration.set_league_keys(self.config_path, season=latest)
            except OSError as error:
                raise ConfigError(f'Set season = "{latest}" in {self.config_path}, which I cannot change.') from error


def mail_lock(config: configuration.Config) -> FileLock:
    """Return the lock for fetching and sending, so that two polls never do either twice."""
    return FileLock(config.league.data_dir / "mail.lock", mode=0o600)
