"""Checking line-ups from a boxscore against the league's records, and telling the commissioner of broken rules."""

from collections.abc import Sequence
from functools import partial

from bot.app import wording
from bot.app.core import App
from bot.league import eligibility
from bot.league.eligibility import LineUp
from bot.league.model import Appearance, Game, Violation
from bot.league.rulebook import Rulebook
from bot.messages.blocks import Offer
from bot.phrases import MOST_LISTED
from bot.store import absences, inbox, players, results

LAST_WARNING = 2  # games left at which every ruling says so
REASONS = {
    "games_limit": "{who} played past his limit",
    "injured": "{who} dressed while injured",
    "suspended": "{who} dressed while suspended",
    "not_on_roster": "{who} was not on the roster",
}


def used_before(app: App, game: Game, appearances: Sequence[Appearance], rules: Rulebook) -> dict[int, int]:
    """Return the games used before this one by those for whom it counts. A correction keeps its game's place."""
    with_playoffs = rules.limit_counts_playoffs
    if not rules.counts_toward_limit(game):
        return {}
    counted = [appearance.player.id for appearance in appearances if eligibility.uses_a_game(appearance)]
    used = players.games_used(app.db, with_playoffs, counted)
    if not game.result:
        return used
    later = results.plays_recorded_after(app.db, game.result)
    since = results.games_used_in(app.db, [game.play, *later], with_playoffs)
    return {player: games - since.get(player, 0) for player, games in used.items()}


def violations(
    app: App, game: Game, appearances: Sequence[Appearance], used: dict[int, int], rules: Rulebook
) -> list[Violation]:
    injured, suspended = absences.out_of(app.db, game.id), absences.out_of(app.db, game.id, "suspension")

    def line_up(team: str) -> LineUp:
        main_positions = players.main_positions(app.db, team, game.biweek)
        dressed = [appearance.player for appearance in appearances if appearance.team == team]
        return LineUp(team, dressed, used, injured, main_positions, suspended=suspended)

    return [violation for team in game.teams for violation in eligibility.check(line_up(team), rules)]


def remarks(app: App, appearances: Sequence[Appearance], used: dict[int, int]) -> list[str]:
    """Warn of the players who are about to reach their limits."""
    low = []
    for player in (appearance.player for appearance in appearances if appearance.player.id in used):
        left = app.rules.games_left(player, used[player.id] + 1)
        if left is not None and left <= LAST_WARNING and app.rules.may_play(player, used[player.id]):
            low.append(f"{player.name} ({player.team}) {left}")
    return [f"Games left under the limit: {', '.join(low)}."] if low else []


def penalties_for(game: str, team: str, rule: str, player: str | None) -> list[Offer]:
    """Offer each penalty that fits a broken rule."""
    reason = REASONS.get(rule, "the line-up was not legal")
    offer = partial(Offer, decision=f"breach {game} {team} {player}")
    teams, his = reason.format(who=player), reason.format(who="he")
    return [
        offer("Forfeit the game", f"FORFEIT {game} {team}", reason=teams),
        *([offer("Suspend him 1 game", f"SUSPEND {player} 1 game:", reason=f"{his} in game {game}")] if player else []),
        offer("Dock 1 point", f"DOCK {team} 1 point:", reason=f"{teams} in game {game}"),
    ]


def report(app: App, game: Game, violations: Sequence[Violation]) -> None:
    """Add a notice for each team at fault."""
    for team in game.teams:
        if own := [violation for violation in violations if violation.team == team]:
            details = " ".join(violation.detail for violation in own[:MOST_LISTED])
            if unlisted := own[MOST_LISTED:]:
                details += f" The table of violations has {len(unlisted)} more."
            text = f"Rule broken by {team} in game {game.number} ({wording.matchup(app.directory(), game)}). {details}"
            rule, player = own[0].rule, own[0].player.name if own[0].player else None
            offers = penalties_for(game.number, team, rule, player)
            inbox.add_notice(app.db, text, *offers, kind="rule", about=f"{team} {rule} {player}")
