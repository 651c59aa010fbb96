"""Rival claims, and the duty to dress a signing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.league.model import Player
from bot.league.rulebook import GOALIES


@dataclass(frozen=True)
class Claim:
    id: int
    team: str
    percentage: Fraction | None


def settle(claims: Sequence[Claim]) -> tuple[Claim, bool]:
    """Return the winner, and whether it won only by claiming first. The claims are given oldest first."""
    lowest = min((claim.percentage for claim in claims if claim.percentage is not None), default=None)
    # A team that is known to be better than a rival is out, whoever else lacks a percentage.
    contenders = [claim for claim in claims if claim.percentage in (lowest, None)]
    return contenders[0], len(contenders) > 1


@dataclass(frozen=True)
class Duty:
    """A signing's first biweek, in counts of his team's games."""

    required: int
    scheduled: int
    dressed: int = 0
    unreported: int = 0
    injured: int = 0
    backup_unlisted: int = 0
    traded: bool = False
    suspended: int = 0

    @property
    def demanded(self) -> int:
        return min(self.required, self.scheduled)

    @property
    def met(self) -> bool:
        return self.dressed >= self.demanded

    @property
    def doubts(self) -> list[str]:
        """List why a shortfall may not be the owner's fault. If there is no such reason, the player is released."""
        excuses = {
            "unreported games": self.unreported,
            "an injury": self.injured,
            "a suspension": self.suspended,
            "boxscores that list no backup goalie": self.backup_unlisted,
        }
        could_reach = self.dressed + sum(excuses.values()) >= self.required
        doubts = [excuse for excuse, games in excuses.items() if games and could_reach]
        if self.scheduled < self.required:
            doubts.append(f"his team having under {self.required} games")
        return [*doubts, "a trade"] if self.traded else doubts


@dataclass(frozen=True)
class DutyGame:
    """One of the team's games in a signing's first biweek."""

    dressed: Sequence[Player]  # empty until the game is reported
    is_injured: bool
    is_suspended: bool = False


def duty_of(player: Player, games: Sequence[DutyGame], required: int, traded: bool) -> Duty:
    def counts_as(game: DutyGame) -> str:
        """Name the field of Duty that counts this game, if any does."""
        if player in game.dressed:
            return "dressed"
        if game.is_injured:
            return "injured"
        if game.is_suspended:
            return "suspended"
        if not game.dressed:
            return "unreported"
        goalies = sum(other.is_goalie for other in game.dressed)
        return "backup_unlisted" if player.is_goalie and goalies < GOALIES else ""

    counts = Counter(filter(None, map(counts_as, games)))
    return Duty(required, len(games), traded=traded, **counts)
