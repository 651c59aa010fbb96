"""Playoff series and their seeding."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.league.model import Game, Team


@dataclass(frozen=True)
class Series:
    id: int
    first: str
    second: str
    final: bool
    games: tuple[Game, ...]  # all that it could take, as the rules stood when it opened

    @property
    def name(self) -> str:
        return f"{self.first}-{self.second}"

    @property
    def teams(self) -> tuple[str, str]:
        return self.first, self.second

    @property
    def standing(self) -> tuple[str, str, str]:
        """The team that is ahead, the team that is behind, and the score in games."""
        ahead, behind = sorted(self.teams, key=lambda team: -self.wins[team])
        return ahead, behind, f"{self.wins[ahead]}-{self.wins[behind]}"

    @property
    def wins(self) -> Counter[str | None]:
        return Counter(game.winner for game in self.games)

    @property
    def winner(self) -> str | None:
        return next((team for team in self.teams if self.wins[team] * 2 > len(self.games)), None)


def _first_team_hosts(number: int, best_of: int) -> bool:
    """Give each team two home games and then alternate, as in 2-2-1-1-1. A series of three is 1-1-1."""
    return number <= 2 if best_of >= 5 and number <= 4 else number % 2 == 1


def series_games(first: str, second: str, best_of: int) -> list[tuple[str, str, str]]:
    """Return each game's name, visitor and home team."""
    return [
        (f"{first}-{second}-{number}", *((second, first) if _first_team_hosts(number, best_of) else (first, second)))
        for number in range(1, best_of + 1)
    ]


def seeds(ranked: Iterable[str], teams: Mapping[str, Team], places: int) -> dict[str, list[str]]:
    """Return the best teams of each conference, which share the places evenly."""
    conferences: dict[str, list[str]] = {}
    for code in ranked:
        conferences.setdefault(teams[code].conference, []).append(code)
    return {name: codes[: places // len(conferences)] for name, codes in sorted(conferences.items())}


def pairings(seeded: Sequence[str]) -> list[tuple[str, str]]:
    """Pair the first seed with the last, and so on. With an odd number of teams, the top seed sits out."""
    playing = seeded[len(seeded) % 2 :]
    return [(playing[index], playing[-1 - index]) for index in range(len(playing) // 2)]


def may_end_tied(game: Game) -> bool:
    return game.series is None
