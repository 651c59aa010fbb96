"""RELEASE, POSITION, UNDO and KEEP."""

import re

from bot.app.commands.call import Call, NeedsTeam, NeedsYes
from bot.app.services import briefings, penalties, playoff_series, roster_moves
from bot.app.services.season_view import SeasonView
from bot.errors import Refusal
from bot.league.model import FREE_AGENT, Player
from bot.messages.blocks import Content, Offer
from bot.phrases import listed
from bot.store import moves, players
from bot.store import penalties as stored_penalties
from bot.store.moves import Transfer


def release(call: Call, leaving: list[Player]) -> Content:
    app = call.app
    if not call.teams:
        raise NeedsTeam
    for player in leaving:
        if roster_moves.headed_for(app, player) not in call.teams:
            why = "is leaving already" if player.team in call.teams else "is not on your roster"
            raise Refusal(f"{player.name} {why}.")
    names = listed(player.name for player in leaving)
    if not call.confirmed:
        lines = [f"RELEASE {player.name}" for player in leaving]
        raise NeedsYes(lines, f"Do you want to release {names}? Nothing happens until you reply YES.")
    return [_let_go(call, player) for player in leaving]


def _let_go(call: Call, player: Player) -> Content:
    app, team = call.app, roster_moves.headed_for(call.app, player)
    move = moves.add(app.db, "release", team, [Transfer(player.id, team, FREE_AGENT)], app.open_biweek, app.now())
    undo = f"UNDO {move}" if call.is_commissioner else f"CANCEL {player.name}"
    return [f"{team} releases {player.name} in newsletter {app.next_newsletter}.", Offer("Take it back", undo)]


def position(call: Call, player: Player, counts_as: str) -> str:
    if not (player.is_forward and player.is_defenseman):
        raise Refusal(
            f"{player.name} is carded only at {'/'.join(player.positions)}. To change that, import the rosters."
        )
    players.update(call.app.db, player.id, counts_as=counts_as)
    return f"{player.name} now counts as a {'forward' if counts_as == 'F' else 'defenseman'}."


def undo(call: Call, typed: str) -> str:
    app = call.app
    name = re.sub(r"(?i)^(?:(?:move|claim|release|trade|series|penalty|forfeit|suspension)\b)?[\s#]*", "", typed)
    if penalty := next((each for each in stored_penalties.standing(app.db) if str(each.id) == name), None):
        return penalties.undo(app, penalty)
    move = next((move for move in moves.all_moves(app.db) if str(move.id) == name), None)
    if not move:
        return playoff_series.withdraw(app, name)
    if move.status != "pending":
        raise Refusal(f"Move {move.id} is {'published' if move.published else move.status}, so it cannot be undone.")
    whole = next((claim for claim in moves.ranked_claims(moves.pending(app.db)) if move in claim), [move])
    note = None if move.kind == "trade" else "The commissioner struck it."
    for choice in whole:
        moves.close(app.db, choice.id, "cancelled", note=note)
    names = ", else ".join(call.directory.players[t.player].name for choice in whole for t in choice.transfers)
    subject = move.note if move.kind == "trade" else f"{move.team}'s {move.kind} of {names}."
    if move.kind != "trade":
        briefings.tell(app, [move.team], f"Your {move.kind} is struck", f"The commissioner has struck {subject}")
    elif any(offer.status == "agreed" and offer.teams == move.teams for offer in moves.all_moves(app.db)):
        briefings.tell(app, sorted(move.teams), "Your trade is struck", f"The commissioner has struck this: {subject}")
    return f"Undone: {subject}"


def keep(call: Call, player: Player) -> str:
    app = call.app
    signing = next((move for move in SeasonView(app).signings if move.player == player.id), None)
    if not signing:
        raise Refusal(f"{player.name} is not in the first {app.rules.period_name} of a signing.")
    moves.waive_duty(app.db, signing.id)
    return f"{signing.team} keeps {player.name}, however few games he dresses for."
