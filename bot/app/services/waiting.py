"""The one check that follows every change to the league.

A decision that waits for a newsletter or an answer (a claim, release, trade, offer or penalty) rests on things that
may change meanwhile. `review` closes each one that can no longer be carried out, tells its parties, and then brings
the entry draft, the absences and the briefings up to date. No other code has to know what might be waiting.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from bot.app import outgoing, wording
from bot.app.core import BOT, App
from bot.app.services import briefings, clocks, injury_time, penalties, pick_clock, picks, roster_moves
from bot.errors import Refusal
from bot.league.model import FREE_AGENT
from bot.phrases import listed, plural
from bot.store import moves, roles
from bot.store.moves import Move


@contextmanager
def reviewed(app: App) -> Iterator[list[str]]:
    """Review the change that is made meanwhile, or refuse it. The list then says which decisions were closed."""
    closed: list[str] = []
    unpaid = picks.made_without_holding(app)
    yield closed
    closed += review(app)
    if taken := [pick for pick in picks.made_without_holding(app) if pick not in unpaid]:
        raise Refusal(f"That would call off a trade whose pick has been used: {picks.describe(app, taken[0])}")


def review(app: App) -> list[str]:
    """Return a sentence for each decision that was closed. Only the commissioner may read them: claims are private."""
    closed = close_impossible(app)
    if picks.are_open(app) or picks.is_running(app):
        pick_clock.advance(app)
        closed += close_impossible(app)  # a claim or an offer may have named what was just picked
    injury_time.place_absences(app)
    briefings.announce_new_games(app)
    return closed


def close_impossible(app: App) -> list[str]:
    """Check the moves in the order in which a newsletter would make them, then the offers, then the penalties."""
    closed = []
    waiting = sorted((m for m in moves.all_moves(app.db) if m.status in ("pending", "offered")), key=_is_offer)
    now = {player.id: player.team for player in app.directory().players.values()} if waiting else {}
    then = dict(now)
    for move in waiting:
        # A player can be claimed only once a newsletter has listed him.
        if why := _obstacle(app, move, now if move.kind == "claim" else then):
            closed.append(call_off(app, move, why))
        elif move.kind != "claim" and not _is_offer(move):
            then |= {transfer.player: transfer.target for transfer in move.transfers}
    return closed + penalties.drop_impossible(app)


def make_offer(app: App, move: int, proposer: str, asked: str, extras: Sequence[str]) -> int:
    """Turn a trade into one team's offer to another, and return the offer's number. The caller then mails it."""
    moves.close(app.db, move, "offered")
    clocks.start(app, f"offer {move}", app.owners(asked))
    owners = {team: role.id for team in (proposer, asked) for role in roles.held(app.db, "owner", team)[:1]}
    return moves.add_offer(app.db, move, owners, extras)


def open_offers(app: App, teams: Collection[str]) -> list[Move]:
    """Return the unanswered trade offers to or from any of these teams."""
    return [move for move in moves.all_moves(app.db) if _is_offer(move) and not move.teams.isdisjoint(teams)]


def close_lapsed(app: App) -> None:
    """Close the offers that have had no answer in time. Call this only once all the mail has been read."""
    days = app.settings.token_days
    for offer in open_offers(app, app.directory().teams):
        if clocks.has_run_for(app, f"offer {offer.id}", timedelta(days)):
            call_off(app, offer, f"It had no answer in {plural(days, 'day')}. Either owner may make it again.")


def _is_offer(move: Move) -> bool:
    return move.status == "offered"


def _obstacle(app: App, move: Move, team_of: dict[int, str]) -> str | None:
    """Return why a move can no longer be made."""
    directory = app.directory()
    if gone := move.teams - {FREE_AGENT, *directory.teams}:
        return f"{listed(sorted(gone))} has left the league."
    for transfer in move.transfers:
        if team_of[transfer.player] != transfer.source:
            was = "a free agent" if transfer.source == FREE_AGENT else f"{wording.place(directory, transfer.source)}'s"
            return f"{directory.players[transfer.player].name} is no longer {was}."
    for pick in move.picks:
        if not picks.can_pass_on(app, pick, before=None if _is_offer(move) else move.id):
            return f"{wording.place(directory, pick.source)} no longer has its round {pick.round} pick to give."
    # An offer is between two people, so it ends when either of them gives up his team.
    if _is_offer(move) and (given_up := moves.teams_given_up(app.db, move.id)):
        return f"{wording.place(directory, given_up[0])} has a new owner."
    return None


def call_off(app: App, move: Move, why: str) -> str:
    """Close a move or an offer, and tell its teams. Return what they were told."""
    news = f"{roster_moves.say_it_is_off(app, move)} {why}"
    note = None if move.kind == "trade" else why  # a trade's note holds its terms
    moves.close(app.db, move.id, "cancelled" if _is_offer(move) else "failed", note=note)
    app.log(BOT, news, "It could no longer be carried out.")
    teams = sorted(move.teams & app.directory().teams.keys())
    outgoing.tell_teams(app, teams, f"Your {'trade offer' if _is_offer(move) else move.kind} is off", news)
    return news
