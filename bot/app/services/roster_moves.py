"""Settling roster moves when a newsletter is made: releases, trades, rival claims, and a signing's duty to dress."""

from bot.app import outgoing, wording
from bot.app.core import BOT, App
from bot.app.services import claims, picks, privacy, roster_limit
from bot.app.services.season_view import SeasonView
from bot.league import free_agents
from bot.league.free_agents import Duty, DutyGame
from bot.league.model import FREE_AGENT, Game, Player
from bot.messages.blocks import Content, Offer
from bot.phrases import listed
from bot.store import absences, inbox, moves, newsletters, results, rulebooks
from bot.store.moves import Move, Transfer
from bot.store.newsletters import SinceDraft


def settle(app: App, late: SinceDraft) -> list[Content]:
    """Carry out every waiting move that is not late, and return the questions for the commissioner.

    `waiting.close_impossible` has closed those that cannot be made.
    """
    waiting = [move for move in moves.pending(app.db) if move.id not in late.moves]
    for move in (move for move in waiting if move.kind != "claim"):
        moves.close(app.db, move.id, "done", app.next_newsletter)
    season = SeasonView(app, late.results)
    questions = _check_duties(season)
    questions += [] if picks.claims_must_wait(app) else claims.settle(season, waiting)
    return [*questions, *roster_limit.cuts_due(app).values()]


def headed_for(app: App, player: Player) -> str:
    return roster_limit.destinations(app)[player.id]


def duty_of(season: SeasonView, signing: Move) -> Duty:
    """Count the games for which a signing has dressed, and those for which he has an excuse."""
    app, everyone = season.app, season.app.directory().players

    def as_reported(game: Game) -> DutyGame:
        dressed = [row.player for row in results.appearances(app.db, game, everyone) if row.team == signing.team]
        injured, suspended = absences.out_of(app.db, game.id), absences.out_of(app.db, game.id, "suspension")
        return DutyGame(dressed, signing.player in injured, signing.player in suspended)

    own = [as_reported(game) for game in season.games if game.biweek == season.biweek and signing.team in game.teams]
    # He is never held to more than the rules asked when he signed.
    required = min(rules.signing_games for rules in (app.rules, rulebooks.of_latest_newsletter(app.db)) if rules)
    return free_agents.duty_of(everyone[signing.player], own, required, everyone[signing.player].team != signing.team)


def _free(app: App, kind: moves.Kind, player: Player, note: str) -> None:
    """Send a player to the free-agent list, with the next newsletter."""
    transfer = Transfer(player.id, player.team, FREE_AGENT)
    move = moves.add(app.db, kind, player.team, [transfer], app.open_biweek, app.now(), note)
    moves.close(app.db, move, "done", app.next_newsletter)


def _check_duties(season: SeasonView) -> list[Content]:
    """Release each signing who dressed too seldom. If the shortfall may have an excuse, ask instead."""
    questions: list[Content] = []
    for signing in season.signings:
        player, duty = season.app.directory().players[signing.player], duty_of(season, signing)
        team, name = player.team, player.name
        if duty.met or team == FREE_AGENT:
            continue
        shortfall = f"dressed for {duty.dressed} of the {duty.demanded} games required"
        if duty.doubts:
            news = f"{name} {shortfall}, but stays because of {listed(duty.doubts)}."
            questions.append([news, Offer("Release him", f"FOR {team} RELEASE {name}")])
            continue
        _free(season.app, "duty", player, f"He {shortfall}.")
        questions.append([f"{name} {shortfall}, and is released.", Offer(f"Let {team} keep him", f"KEEP {name}")])
    return questions


def return_late_signings(app: App, season_over: bool) -> None:
    """Send the players who were signed after the trade deadline back to the pool, or recall them if it reopens."""
    done = [move for move in moves.all_moves(app.db) if move.status == "done"]
    for move in (move for move in done if move.kind == "return" and not season_over):
        moves.close(app.db, move.id, "cancelled")
        name = app.directory().players[move.player].name
        _announce(app, move.team, f"{name} is with {move.team} again.", "The Finals are reopened.")
    roster = app.directory().players
    late_signings = {
        move.player for move in done if move.kind == "claim" and app.rules.is_after_trade_deadline(move.made_in)
    }
    for player in (roster[player] for player in sorted(late_signings) if season_over):
        if player.team != FREE_AGENT:
            note = "He was signed after the trade deadline."
            _free(app, "return", player, note)
            _announce(app, player.team, f"{player.name} goes from {player.team} back to the free-agent list.", note)


def _announce(app: App, team: str, news: str, why: str) -> None:
    """Tell the owner and the commissioner of a move that takes effect between newsletters."""
    app.log(BOT, news, why)
    inbox.add_notice(app.db, f"Enter this in the game: {news} {why}")
    newsletters.add_correction(app.db, f"{news} {why}")
    outgoing.send(app, app.owners(team), "A change to your roster", f"{news} {why}")


def say_it_is_off(app: App, move: Move) -> str:
    if move.kind == "trade":
        return f"This {'offer' if move.status == 'offered' else 'trade'} is off: {move.note}"
    return f"{move.team}'s {move.kind} of {app.directory().players[move.player].name} is off."


def describe(app: App, move: Move) -> str:
    if move.kind == "trade":
        terms = say_it_is_off(app, move) if move.status in ("failed", "cancelled") else move.note
        return privacy.without_addresses(privacy.without_filed_codes(app, terms, has_figures=True))
    directory = app.directory()
    player, team = directory.players[move.player], wording.place(directory, move.team)
    name = f"{player.name} ({'/'.join(player.positions)})"
    if move.kind == "claim" and move.status != "done":
        fate = "is waiting" if move.status == "pending" else "did not succeed"
        fate += ", as a later choice" if move.status == "pending" and move.ranked_with not in (None, move.id) else ""
        return f"{team}'s claim for {name} {fate}. {move.note}".strip()
    action = {"claim": "signs", "release": "releases", "import": "now has", "pick": "drafts"}.get(move.kind)
    news = f"{team} {action} {name}" if action else f"{team} loses {name} to the free-agent list"
    return f"{news}. {move.note}".strip()
