"""Records, points and winning percentages."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import groupby

from bot.league.model import Game, Scoring

__all__ = ["Record", "Scoring", "decimal_text", "percentage_text", "standings"]


@dataclass
class Record:
    team: str
    wins: int = 0
    losses: int = 0
    ties: int = 0
    overtime_losses: int = 0
    goals_for: int = 0
    goals_against: int = 0
    overtime_wins: int = 0  # counted in wins too
    scoring: Scoring = Scoring()
    docked: int = 0
    # What games that were published under other points add to its points, and to the most that it could have.
    extra_points: int = 0
    extra_possible: int = 0
    level_with: tuple[str, ...] = ()  # the teams from which no tie-break separates it

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.ties + self.overtime_losses

    @property
    def points(self) -> int:
        scoring = self.scoring
        overtime_win = scoring.win if scoring.overtime_win is None else scoring.overtime_win
        for_wins = (self.wins - self.overtime_wins) * scoring.win + self.overtime_wins * overtime_win
        for_the_rest = self.ties * scoring.tie + self.overtime_losses * scoring.overtime_loss
        return for_wins + for_the_rest + self.extra_points - self.docked

    @property
    def percentage(self) -> Fraction | None:
        possible = self.scoring.win * self.games + self.extra_possible
        return Fraction(max(0, self.points), possible) if self.games else None

    def keep_worth_of(self, part: "Record") -> None:
        """Value some games that are already counted by the scoring of `part` instead."""
        self.extra_points += part.points - replace(part, scoring=self.scoring).points
        self.extra_possible += (part.scoring.win - self.scoring.win) * part.games

    def add_game(self, game: Game) -> None:
        if game.forfeited_by:
            self.wins += game.forfeited_by != self.team
            self.losses += game.forfeited_by == self.team
        elif game.visitor_goals is not None and game.home_goals is not None:
            goals = game.visitor_goals, game.home_goals
            scored, allowed = goals if self.team == game.visitor else goals[::-1]
            self.add(scored, allowed, game.decided == "regulation")

    def add(self, scored: int, allowed: int, in_regulation: bool) -> None:
        self.goals_for += scored
        self.goals_against += allowed
        if scored > allowed:
            self.wins += 1
            self.overtime_wins += not in_regulation
        elif scored == allowed:
            self.ties += 1
        elif in_regulation:
            self.losses += 1
        else:
            self.overtime_losses += 1


def standings(before: Mapping[str, Record], games: Iterable[Game], scoring: Scoring) -> list[Record]:
    """Rank the teams by points, wins, goal difference, and then their games against each other."""
    records = {team: replace(record, scoring=scoring) for team, record in before.items()}
    counted = [game for game in games if game.series is None and game.played]
    for game in counted:
        for team in game.teams:
            records[team].add_game(game)
            if game.scoring and game.scoring != scoring:
                alone = Record(team, scoring=game.scoring)
                alone.add_game(game)
                records[team].keep_worth_of(alone)
    groups = _grouped(records.values(), lambda r: (r.points, r.wins, r.goals_for - r.goals_against))
    return [record for group in groups for record in _head_to_head(group, counted)]


def _grouped(records: Iterable[Record], merit: Callable[[Record], tuple[int | Fraction, ...]]) -> list[list[Record]]:
    """Group records of equal merit, best group first."""
    ranked = sorted(sorted(records, key=lambda record: record.team), key=merit, reverse=True)
    return [list(group) for _, group in groupby(ranked, merit)]


def _head_to_head(level: list[Record], games: list[Game]) -> list[Record]:
    """Rank level teams by their winning percentage against each other, and mark those that stay level."""
    if len(level) == 1:
        return level
    among = {record.team: Record(record.team, scoring=record.scoring) for record in level}
    for game in (game for game in games if game.visitor in among and game.home in among):
        for team in game.teams:
            among[team].add_game(game)
    # A team that has met none of the others counts as having broken even with them.
    merit = {team: Fraction(1, 2) if r.percentage is None else r.percentage for team, r in among.items()}
    if len(groups := _grouped(level, lambda record: (merit[record.team],))) > 1:
        return [record for group in groups for record in _head_to_head(group, games)]
    return [replace(record, level_with=tuple(team for team in among if team != record.team)) for record in level]


def decimal_text(value: Fraction, places: int) -> str:
    """Round halves up, as newspapers do."""
    return str((Decimal(value.numerator) / value.denominator).quantize(Decimal(10) ** -places, ROUND_HALF_UP))


def percentage_text(percentage: Fraction | None) -> str:
    return "none" if percentage is None else decimal_text(percentage, 3).removeprefix("0")
