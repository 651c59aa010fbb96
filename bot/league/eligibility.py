"""Who may dress: the league's type-one rules."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bot.league.model import FREE_AGENT, Appearance, Player, Violation
from bot.league.rulebook import GOALIES, Rulebook

PLACES = ("F", "D", "either", "G")


def uses_a_game(appearance: Appearance) -> bool:
    """A skater uses a game by dressing, a goalie only by playing."""
    return appearance.seconds > 0 or not appearance.player.is_goalie


@dataclass(frozen=True)
class LineUp:
    """One team's players for one game, and what was true of them before it."""

    team: str
    dressed: Sequence[Player]
    games_used: Mapping[int, int]  # only those for whom this game counts toward the limit
    injured: Collection[int]
    main_positions: Mapping[int, str] = field(default_factory=dict)  # from the team's line sheet
    complete: bool = True
    suspended: Collection[int] = ()


def over_the_limit(line_up: LineUp, rules: Rulebook) -> Iterator[Violation]:
    for player in line_up.dressed:
        used = line_up.games_used.get(player.id)
        if used is not None and not rules.may_play(player, used):
            limit = rules.games_limit(player.gp)
            detail = f"{player.name} is over his limit: this is game {used + 1}, and {player.gp} GP allow {limit}."
            yield Violation("games_limit", line_up.team, player, detail)


def dressed_while_injured(line_up: LineUp, rules: Rulebook) -> Iterator[Violation]:
    for player in line_up.dressed:
        if player.id in line_up.injured:
            yield Violation("injured", line_up.team, player, f"{player.name} is out of this game with an injury.")


def dressed_while_suspended(line_up: LineUp, rules: Rulebook) -> Iterator[Violation]:
    for player in line_up.dressed:
        if player.id in line_up.suspended:
            yield Violation("suspended", line_up.team, player, f"{player.name} is suspended for this game.")


def not_on_roster(line_up: LineUp, rules: Rulebook) -> Iterator[Violation]:
    for player in line_up.dressed:
        if player.team != line_up.team:
            owner = "a free agent" if player.team == FREE_AGENT else f"with {player.team}"
            yield Violation(
                "not_on_roster", line_up.team, player, f"{player.name} is {owner} in this {rules.period_name}."
            )


def dressed_count(line_up: LineUp, rules: Rulebook) -> Iterator[Violation]:
    places = [_place(player, line_up.main_positions) for player in line_up.dressed]
    forwards, defensemen, either, goalies = map(places.count, PLACES)
    fits = any(
        forwards <= legal_forwards and defensemen <= legal_defense
        for legal_forwards, legal_defense in rules.line_ups
        if forwards + defensemen + either == legal_forwards + legal_defense
    )
    if line_up.complete and (not fits or goalies > GOALIES):
        counted = f"{forwards} F + {defensemen} D" + (f" + {either} F/D" if either else "") + f" + {goalies} G"
        detail = f"The line-up is {counted}. It must be {rules.line_ups_in_words}."
        yield Violation("dressed_count", line_up.team, None, detail)


def _place(player: Player, main_positions: Mapping[int, str]) -> str:
    if player.is_goalie:
        return "G"
    if player.is_forward and player.is_defenseman:
        return player.counts_as or main_positions.get(player.id) or "either"
    return "F" if player.is_forward else "D"


RULES: tuple[Callable[[LineUp, Rulebook], Iterator[Violation]], ...] = (
    over_the_limit,
    dressed_while_injured,
    dressed_while_suspended,
    not_on_roster,
    dressed_count,
)


def check(line_up: LineUp, rules: Rulebook) -> list[Violation]:
    return [violation for rule in RULES for violation in rule(line_up, rules)]


def backup_goalie_unlisted(dressed: Sequence[Player]) -> bool:
    return sum(player.is_goalie for player in dressed) < GOALIES


def can_dress(roster: Sequence[Player], rules: Rulebook) -> bool:
    """Return whether a legal line-up can be made of these players."""
    forwards, defensemen, either, goalies = map([_place(player, {}) for player in roster].count, PLACES)
    return goalies >= GOALIES and any(
        max(0, up_front - forwards) + max(0, at_the_back - defensemen) <= either
        for up_front, at_the_back in rules.line_ups
    )
