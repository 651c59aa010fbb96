"""Who may dress: the league's type-one rules."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from bot.league.model import FREE_AGENT, Appearance, Player, Violation
from bot.league.rulebook import GOALIES, Rulebook


def uses_a_game(appearance: Appearance) -> bool:
    """Return whether a game counts toward a limit: a skater uses one by dressing, a goalie only by playing."""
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


def check(line_up: LineUp, rules: Rulebook) -> list[Violation]:
    """Return the rules that a line-up breaks, one rule after another."""
    team, found = line_up.team, []
    for player in line_up.dressed:
        used = line_up.games_used.get(player.id)
        if used is not None and not rules.may_play(player, used):
            games = f"this is game {used + 1}, and {player.gp} GP allow {rules.games_limit(player.gp)}"
            found.append(Violation("games_limit", team, player, f"{player.name} is over his limit: {games}."))
    for rule, absent, why in (
        ("injured", line_up.injured, "is out of this game with an injury"),
        ("suspended", line_up.suspended, "is suspended for this game"),
    ):
        found += [Violation(rule, team, p, f"{p.name} {why}.") for p in line_up.dressed if p.id in absent]
    for player in line_up.dressed:
        if player.team != team:
            owner = "a free agent" if player.team == FREE_AGENT else f"with {player.team}"
            detail = f"{player.name} is {owner} in this {rules.period_name}."
            found.append(Violation("not_on_roster", team, player, detail))
    forwards, defensemen, either, goalies = _count(line_up.dressed, line_up.main_positions)
    fits = any(
        forwards <= legal_forwards and defensemen <= legal_defense
        for legal_forwards, legal_defense in rules.line_ups
        if forwards + defensemen + either == legal_forwards + legal_defense
    )
    if line_up.complete and (not fits or goalies > GOALIES):
        counted = f"{forwards} F + {defensemen} D" + (f" + {either} F/D" if either else "") + f" + {goalies} G"
        detail = f"The line-up is {counted}. It must be {rules.line_ups_in_words}."
        found.append(Violation("dressed_count", team, None, detail))
    return found


def _count(players: Sequence[Player], main_positions: Mapping[int, str]) -> list[int]:
    """Count the forwards, the defensemen, the players who could be either, and the goalies."""
    places = [_place(player, main_positions) for player in players]
    return [places.count(place) for place in ("F", "D", "either", "G")]


def _place(player: Player, main_positions: Mapping[int, str]) -> str:
    if player.is_goalie:
        return "G"
    if player.is_forward and player.is_defenseman:
        return player.counts_as or main_positions.get(player.id) or "either"
    return "F" if player.is_forward else "D"


def can_dress(roster: Sequence[Player], rules: Rulebook) -> bool:
    """Return whether a legal line-up can be made of these players."""
    forwards, defensemen, either, goalies = _count(roster, {})
    return goalies >= GOALIES and any(
        max(0, up_front - forwards) + max(0, at_the_back - defensemen) <= either
        for up_front, at_the_back in rules.line_ups
    )
