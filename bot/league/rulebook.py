"""The league's numbers as one value, and the rules that need nothing else. The defaults are the NSHL's."""

from dataclasses import dataclass
from typing import Literal

from bot.league.model import Game, Player, Scoring

GOALIES = 2
NEAR_LIMIT = 8  # games left at which an owner starts to be warned


@dataclass(frozen=True)
class Rulebook:
    """The league's rules. Each field is set by the config key of the same name under [league]."""

    usage_percent: int = 110
    usage_rounding: Literal["down", "up"] = "down"
    usage_unlimited_from: int | None = None
    limit_counts_playoffs: bool = False
    line_ups: tuple[tuple[int, int], ...] = ((12, 6), (11, 7))

    injuries: bool = True
    immune_at: int = 82
    overflow: Literal["wrap", "carry"] = "wrap"
    witness_own_games: bool = False

    signing_games: int = 6
    current_pct_from: int = 2
    trade_deadline: int | None = None
    roster_limit: int | None = None
    entry_draft: bool = False

    win_points: int = 2
    overtime_win_points: int | None = None
    tie_points: int = 1
    overtime_loss_points: int = 1
    playoff_teams: int = 16
    series_games: int = 7

    cup: str = "Farley Cup"
    period_name: str = "biweek"

    def games_limit(self, nhl_games: int) -> int | None:
        """Return how many games a player may use in a season, or None if he has no limit."""
        if self.usage_unlimited_from is not None and nhl_games >= self.usage_unlimited_from:
            return None
        whole, part = divmod(nhl_games * self.usage_percent, 100)
        return whole + 1 if part and self.usage_rounding == "up" else whole

    def games_left(self, player: Player, used: int) -> int | None:
        limit = self.games_limit(player.gp)
        return None if limit is None else max(0, limit - used)

    def may_play(self, player: Player, used: int, games: int = 1) -> bool:
        """Return whether a player's limit allows so many more games."""
        left = self.games_left(player, used)
        return left is None or left >= games

    def is_near_limit(self, player: Player, used: int) -> bool:
        return not self.may_play(player, used, NEAR_LIMIT + 1)

    def counts_toward_limit(self, game: Game) -> bool:
        return game.series is None or self.limit_counts_playoffs

    def may_be_signed(self, player: Player, used: int) -> bool:
        return self.may_play(player, used, self.signing_games)

    def over_roster_limit(self, players: int) -> int:
        """Return how many players a team of this size would have to release."""
        return 0 if self.roster_limit is None else max(0, players - self.roster_limit)

    def uses_last_seasons_percentage(self, claimed_in: int) -> bool:
        return claimed_in < self.current_pct_from

    def is_after_trade_deadline(self, biweek: int) -> bool:
        return self.trade_deadline is not None and biweek > self.trade_deadline

    def needs_witness(self, game: Game, commissioner_plays: bool) -> bool:
        """Return whether a roll waits for a witness. The commissioner holds the keys, so he could foresee it."""
        return game.series is not None or (self.witness_own_games and commissioner_plays)

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.win_points, self.tie_points, self.overtime_loss_points, self.overtime_win_points)

    @property
    def line_ups_in_words(self) -> str:
        skaters = " or ".join(f"{forwards} F + {defensemen} D" for forwards, defensemen in self.line_ups)
        return f"{skaters}, with {GOALIES} G"
