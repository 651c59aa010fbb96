"""The sections of the config: their keys, their defaults, and what must agree."""

import ipaddress
from collections.abc import Mapping
from dataclasses import fields
from datetime import time
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    model_validator,
)

from bot.config.values import (
    Address,
    AnyCase,
    Count,
    Day,
    Place,
    Positive,
    Span,
    Spellings,
    Words,
    host_name,
    line_up_pairs,
    no_truth_value,
    odd_games,
    on_the_clock,
    typed_password,
    web_address,
    weekday,
    without_article,
    without_percent_sign,
)
from bot.league.rulebook import GOALIES, Rulebook

# Stand-ins for the required keys, for checking the other keys without them.
ANY_LEAGUE = {"name": "Any", "season": "Any", "address": "a@example.org", "commissioner": "b@example.org"}


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, validate_default=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _without_blank_keys(cls, values: Any) -> Any:
        """Ignore an optional key that is blank, since people blank one rather than delete it."""
        if not isinstance(values, dict):
            return values
        optional = {name for name, field in cls.model_fields.items() if field.default is None}
        return {key: value for key, value in values.items() if not (value == "" and key in optional)}


class League(Section):
    name: Words
    season: Words
    address: Address
    commissioner: Address
    list_address: Address | None = None
    data_dir: Place = Path("data")
    templates_dir: Place = Path("templates")
    site_dir: Place | None = None
    site_url: Annotated[Words, AfterValidator(web_address)] | None = None
    trial: bool = False
    timezone: ZoneInfo | None = None
    date_order: Annotated[Literal["month-first", "day-first"] | None, AnyCase] = None

    first_biweek: Positive = 1
    first_deadline: Day | None = None
    deadline_day: Annotated[int, BeforeValidator(weekday)] | None = None
    deadline_time: Annotated[time, BeforeValidator(on_the_clock)] = time(21)
    deadline_days: Positive = 14
    remind_days: Count = 3
    post_to_list: bool = False

    win_points: Positive = Rulebook.win_points
    overtime_win_points: Positive | None = Rulebook.overtime_win_points
    tie_points: Count = Rulebook.tie_points
    overtime_loss_points: Count = Rulebook.overtime_loss_points
    commas: Annotated[Literal["rename", "refuse"], AnyCase] = "rename"
    usage_percent: Annotated[Positive, BeforeValidator(without_percent_sign)] = Rulebook.usage_percent
    usage_rounding: Annotated[Literal["down", "up"], AnyCase] = Rulebook.usage_rounding
    usage_unlimited_from: Count | None = Rulebook.usage_unlimited_from
    limit_counts_playoffs: bool = Rulebook.limit_counts_playoffs
    line_ups: Annotated[tuple[tuple[int, int], ...], BeforeValidator(line_up_pairs)] = Rulebook.line_ups
    injuries: bool = Rulebook.injuries
    immune_at: Positive = Rulebook.immune_at
    overflow: Annotated[Literal["wrap", "carry"], AnyCase] = Rulebook.overflow
    witness_own_games: bool = Rulebook.witness_own_games
    witness_hours: Span = 24
    signing_games: Count = Rulebook.signing_games
    current_pct_from: Positive = Rulebook.current_pct_from
    trade_deadline: Positive | None = Rulebook.trade_deadline
    roster_limit: Positive | None = Rulebook.roster_limit
    entry_draft: bool = Rulebook.entry_draft
    pick_hours: Span = 24
    playoff_teams: Positive = Rulebook.playoff_teams
    series_games: Annotated[Positive, Field(le=99), AfterValidator(odd_games)] = Rulebook.series_games
    cup: Annotated[Words, AfterValidator(without_article)] = Rulebook.cup
    period_name: Words = Rulebook.period_name

    poll_minutes: Span = 5
    replies_per_day: Positive = 10
    token_days: Positive = 14
    mailbox_alarm_hours: Span = 12
    hof_patience_hours: Span = 48

    @property
    def rules(self) -> Rulebook:
        return Rulebook(**{rule.name: getattr(self, rule.name) for rule in fields(Rulebook)})

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        if self.address in (self.commissioner, self.list_address):
            raise ValueError("`address` must be a mailbox of the bot's own, not the commissioner's or the list's")
        if self.deadline_day is not None and (self.deadline_days % 7 or self.first_deadline):
            raise ValueError("deadline_day needs a deadline_days of whole weeks, and no first_deadline")
        overtime_win = self.overtime_win_points
        if overtime_win is not None and not self.overtime_loss_points <= overtime_win <= self.win_points:
            raise ValueError("overtime_win_points must lie between overtime_loss_points and win_points")
        dressed = min(map(sum, self.line_ups)) + GOALIES
        if self.roster_limit is not None and self.roster_limit < dressed:
            raise ValueError(f"roster_limit is below the {dressed} players whom line_ups has a team dress")
        return self


class Server(Section):
    host: Annotated[Words, AfterValidator(host_name)]
    port: Annotated[int, Field(ge=1, le=65535), BeforeValidator(no_truth_value)] | None = None
    security: Annotated[Literal["ssl", "starttls", "none"], AnyCase] = "ssl"
    username: Words | None = None
    password: Annotated[SecretStr, BeforeValidator(typed_password)] | None = None
    password_env: Words | None = None
    oauth_client_id: Words | None = None
    oauth_authority: Annotated[Words, Field(pattern="^https://")] = "https://login.microsoftonline.com/common"
    ca_file: Place | None = None
    timeout: Span = 30

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        if self.security == "none" and not _is_loopback(self.host):
            raise ValueError('security = "none" would send the password in the clear; it is for 127.0.0.1 only')
        if not self.username and (self.password or self.password_env or self.oauth_client_id):
            raise ValueError("username is missing; for a server with no login, leave out the password too")
        return self


class Imap(Server):
    PORTS: ClassVar = {"ssl": 993, "starttls": 143, "none": 143}
    username: Words
    folder: Words = "INBOX"
    since: Day | None = None
    backups: bool = True


class Smtp(Server):
    PORTS: ClassVar = {"ssl": 465, "starttls": 587, "none": 25}
    daily_limit: Positive | None = None


class Headings(Section):
    ac: Spellings = []
    minutes: Spellings = []
    goals: Spellings = []
    player: Spellings = []


class Config(Section):
    league: League
    imap: Imap | None = None
    smtp: Smtp | None = None
    headings: Headings = Headings()

    @property
    def database(self) -> Path:
        return self.league.data_dir / "league.sqlite3"


SECTIONS: dict[str, type[Section]] = {"league": League, "imap": Imap, "smtp": Smtp, "headings": Headings}


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def check_league_keys(values: Mapping[str, object]) -> None:
    """Raise ValueError, with the reason, unless [league] could hold these values."""
    try:
        League.model_validate({**ANY_LEAGUE, **values})
    except ValidationError as error:
        raise ValueError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
