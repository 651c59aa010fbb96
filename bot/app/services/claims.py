"""Settling the claims for free agents: every first choice, then every second choice, and so on."""

from collections.abc import Sequence

from bot.app.core import App
from bot.app.services.season_view import SeasonView
from bot.league import free_agents
from bot.league.free_agents import Claim
from bot.league.model import Player
from bot.league.standings import percentage_text
from bot.messages.blocks import Content, Offer
from bot.store import moves, teams
from bot.store.moves import Move


def settle(season: SeasonView, waiting: Sequence[Move]) -> list[Content]:
    """Close every waiting claim, and return the questions for the commissioner."""
    app, open_claims = season.app, moves.ranked_claims(waiting)
    winners: dict[int, Move] = {}
    questions: list[Content] = []
    while open_claims:
        rivals: dict[Player, list[Move]] = {}
        for choice, *_ in open_claims:
            rivals.setdefault(app.directory().players[choice.player], []).append(choice)
        for player, choices in rivals.items():
            if player.id in winners:
                _close(app, choices, "lost", "He went to a claim that ranked him higher.")
            elif not app.rules.may_be_signed(player, season.used[player.id]):
                _close(app, choices, "failed", f"He has under {app.rules.signing_games} games left.")
            elif choices := _with_room(app, choices):
                winners[player.id], question = _award(season, player, choices)
                questions += question
        open_claims = [rest for choice, *rest in open_claims if rest and choice not in winners.values()]
    return questions


def _close(app: App, choices: Sequence[Move], status: moves.Status, note: str) -> None:
    for choice in choices:
        moves.close(app.db, choice.id, status, app.next_newsletter, note)


def _with_room(app: App, choices: list[Move]) -> list[Move]:
    """Close the claims of teams that are at the roster limit, and return the others."""
    full = [c for c in choices if app.rules.over_roster_limit(len(app.directory().roster(c.team)) + 1)]
    _close(app, full, "failed", f"The team is at the roster limit of {app.rules.roster_limit}.")
    return [choice for choice in choices if choice not in full]


def _award(season: SeasonView, player: Player, choices: list[Move]) -> tuple[Move, list[Content]]:
    """Close rival claims for a player. Return the winning one, and a question if it won only by coming first."""
    app, in_order = season.app, sorted(choices, key=lambda choice: (choice.made_at, choice.id))
    earliest = [choice for choice in in_order if choice == next(c for c in in_order if c.team == choice.team)]
    is_early = all(app.rules.uses_last_seasons_percentage(choice.made_in) for choice in earliest)
    percentages = teams.previous_percentages(app.db) if is_early else {r.team: r.percentage for r in season.table}
    best, by_time = free_agents.settle([Claim(c.id, c.team, percentages.get(c.team)) for c in earliest])
    figures = ", ".join(f"{c.team} {percentage_text(percentages.get(c.team))}" for c in earliest)
    note = f"Claims by {'last' if is_early else 'this'} season's percentage: {figures}." if earliest[1:] else ""
    note += " The earlier claim breaks the tie." if by_time else ""
    winner = next(choice for choice in choices if choice.id == best.id)
    _close(app, [choice for choice in choices if choice != winner], "lost", note)
    _close(app, [winner], "done", note)
    moves.drop_other_choices(app.db, winner)
    news = f"{player.name} goes to {winner.team} only for claiming first ({figures})."
    return winner, [[news, Offer("Strike that claim", f"UNDO {winner.id}")]] if by_time else []
