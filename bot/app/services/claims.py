"""Settling the claims for free agents: every first choice, then every second choice, and so on."""

from collections.abc import Sequence

from bot.app.core import App
from bot.app.services import standings
from bot.league import free_agents
from bot.league.free_agents import Claim
from bot.league.model import Player
from bot.league.standings import percentage_text
from bot.messages.blocks import Content, Offer
from bot.store import moves, teams
from bot.store.moves import Move
from bot.store.newsletters import SinceDraft


def settle(app: App, waiting: Sequence[Move], before: dict[int, Player], late: SinceDraft) -> list[Content]:
    """Return the questions for the commissioner. `before` has the players as they stood before this newsletter."""
    open_claims = moves.ranked_claims(waiting)
    if not open_claims:
        return []
    contest = _Contest(app, late)
    while open_claims:
        rivals: dict[int, list[Move]] = {}
        for choice, *_ in open_claims:
            rivals.setdefault(choice.player, []).append(choice)
        won = [contest.decide(before[player], choices) for player, choices in rivals.items()]
        open_claims = [rest for choice, *rest in open_claims if rest and choice not in won]
    return contest.questions


class _Contest:
    def __init__(self, app: App, late: SinceDraft) -> None:
        self.questions: list[Content] = []
        self._app, self._used = app, standings.games_used(app, late)
        self._current = {record.team: record.percentage for record in standings.table(app, late.results)}
        self._signed: set[int] = set()

    def decide(self, player: Player, choices: list[Move]) -> Move | None:
        """Close one round's claims for a player, and return the one that wins."""
        app = self._app
        if why := self._obstacle(player):
            for choice in choices:
                moves.close(
                    app.db, choice.id, "lost" if player.id in self._signed else "failed", app.next_newsletter, why
                )
            return None
        if not (choices := self._with_room(choices)):
            return None
        winner, note = self._weigh(player, choices)
        for choice in choices:
            moves.close(app.db, choice.id, "done" if choice == winner else "lost", app.next_newsletter, note)
        moves.drop_other_choices(app.db, winner)
        self._signed.add(player.id)
        return winner

    def _with_room(self, choices: list[Move]) -> list[Move]:
        """Close the claims of teams that are at the roster limit, and return the others."""
        app = self._app
        full = [c for c in choices if app.rules.over_roster_limit(len(app.directory().roster(c.team)) + 1)]
        for choice in full:
            why = f"The team is at the roster limit of {app.rules.roster_limit}."
            moves.close(app.db, choice.id, "failed", app.next_newsletter, why)
        return [choice for choice in choices if choice not in full]

    def _obstacle(self, player: Player) -> str | None:
        if player.id in self._signed:
            return "He went to a claim that ranked him higher."
        if not self._app.rules.may_be_signed(player, self._used[player.id]):
            return f"He has under {self._app.rules.signing_games} games left."
        return None

    def _weigh(self, player: Player, choices: list[Move]) -> tuple[Move, str]:
        """Return the winning claim, and the note that says why."""
        in_order = sorted(choices, key=lambda choice: (choice.made_at, choice.id))
        earliest = [choice for choice in in_order if choice == next(c for c in in_order if c.team == choice.team)]
        is_early = all(self._app.rules.uses_last_seasons_percentage(choice.made_in) for choice in earliest)
        percentages = teams.previous_percentages(self._app.db) if is_early else self._current
        winner, by_time = free_agents.settle([Claim(c.id, c.team, percentages.get(c.team)) for c in earliest])
        figures = ", ".join(f"{c.team} {percentage_text(percentages.get(c.team))}" for c in earliest)
        note = f"Claims by {'last' if is_early else 'this'} season's percentage: {figures}." if earliest[1:] else ""
        if by_time:
            note += " The earlier claim breaks the tie."
            news = f"{player.name} goes to {winner.team} only for claiming first ({figures})."
            self.questions.append([news, Offer("Strike that claim", f"UNDO {winner.id}")])
        return next(choice for choice in choices if choice.id == winner.id), note
