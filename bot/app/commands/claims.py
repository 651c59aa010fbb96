"""SIGN and CANCEL: claims for free agents, alone or ranked."""

from bot.app.commands import trades
from bot.app.commands.arguments import ELSE, Players
from bot.app.commands.call import Call, NeedsTeam
from bot.app.commands.parsing import Cursor
from bot.app.core import App
from bot.app.services import outlook, picks, proposals, roster_limit, waiting
from bot.errors import Refusal
from bot.league.model import FREE_AGENT, Player
from bot.messages.blocks import Content, Offer
from bot.phrases import listed, plural
from bot.store import games, moves
from bot.store.moves import Transfer


class Cancelled(Players):
    """The players whose moves are cancelled. "The trade" gives an empty list."""

    def read(self, at: Cursor) -> list[Player] | None:
        if at.take(r"(?:(?:the|my|that|our)\s+)?(?:trade|offer|deal)$"):
            return []
        names = ELSE.sub(", ", at.take_words())
        return self.players(at.call, names, FREE_AGENT) if names else None


def sign(call: Call, claims: list[list[Player]]) -> Content:
    team = call.team
    if picks.claims_must_wait(call.app):
        advice = (
            "To draft a player, send PICK and his name." if picks.is_running(call.app) else "It has not opened yet."
        )
        raise Refusal(f"No claim is taken until the entry draft has ended. {advice}")
    return [_claim(call, team, ranked) for ranked in claims]


def _obstacle(app: App, player: Player) -> str | None:
    if player.team != FREE_AGENT:
        rule = "A released player can be claimed only once a newsletter has listed him."
        return f"{player.name} is not on the free-agent list: he is with {player.team}. {rule}"
    used = app.games_used()[player.id]
    if not app.rules.may_be_signed(player, used):
        left = app.rules.games_left(player, used)
        return f"{player.name} may play only {left} more, and a signing needs {app.rules.signing_games} games left."
    return None


def _claim(call: Call, team: str, ranked: list[Player]) -> Content:
    app = call.app
    obstacles = {player: why for player in ranked if (why := _obstacle(app, player))}
    wanted = [player for player in ranked if player not in obstacles]
    if not wanted:
        raise Refusal(" ".join(obstacles.values()))
    ids = _file(app, team, wanted)
    names = ", else ".join(player.name for player in wanted)
    # A move's number would tell an owner how many claims his rivals have made.
    undo = (
        Offer("Strike it", f"UNDO {ids[0]}") if call.is_commissioner else Offer("Withdraw", f"CANCEL {wanted[0].name}")
    )
    news = f"{team}'s claim for {names} is in. " + ("You get one of them at most. " if len(wanted) > 1 else "")
    news += f"It is settled in newsletter {app.next_newsletter}; he cannot play before that{_duty(app, team)}."
    left_out = [f"Left out: {why}" for why in obstacles.values()]
    return ["\n".join([news, *outlook.absences_brought(app, wanted), *left_out]), undo]


def _file(app: App, team: str, wanted: list[Player]) -> list[int]:
    """Store a claim. One that repeats an earlier claim's first choice keeps its place, and replaces the others."""
    own = moves.ranked_claims(move for move in moves.pending(app.db) if move.team == team)
    earlier = next((claim for claim in own if claim[0].player == wanted[0].id), [])
    if earlier and (len(wanted) == 1 or [move.player for move in earlier] == [player.id for player in wanted]):
        raise Refusal(f"{team} has claimed {wanted[0].name} already.")
    if no_room := not earlier and roster_limit.obstacle(app, team, len(own) + 1):
        counted = f" That counts {plural(len(own), 'claim')} made already. A ranked claim, with OR, needs one place."
        raise Refusal(no_room + (counted if own else ""))
    for move in earlier[1:]:
        moves.close(app.db, move.id, "cancelled")
    ids = [move.id for move in earlier[:1]]
    biweek, made_at = proposals.confirm_claim(app, team, wanted[0])
    for player in wanted[len(ids) :]:
        ids.append(moves.add(app.db, "claim", team, [Transfer(player.id, FREE_AGENT, team)], biweek, made_at))
    moves.rank_together(app.db, ids)
    return ids


def _duty(app: App, team: str) -> str:
    scheduled = sum(team in game.teams for game in games.in_biweek(app.db, app.next_newsletter))
    required = min(app.rules.signing_games, scheduled)
    return f", and must then dress for {plural(required, 'game')} of the {app.rules.period_name}" if required else ""


def cancel(call: Call, players: list[Player]) -> str:
    if not call.teams:
        raise NeedsTeam
    if not players:
        offers = waiting.open_offers(call.app, call.teams)
        if len(offers) != 1:
            raise Refusal("Name a player in the offer that you mean." if offers else "You have no trade offer open.")
        return trades.call_off(call, offers[0])
    return "\n".join([line for player in players for line in _cancel(call, player)])


def _cancel(call: Call, player: Player) -> list[str]:
    db = call.app.db
    undecided = [*moves.pending(db), *waiting.open_offers(call.app, call.teams)]
    his = [move for move in undecided if player.id in move.players]
    answers = [trades.call_off(call, move) for move in his if move.status == "offered"]
    for move in (move for move in his if move.team in call.teams and move.kind in ("claim", "release")):
        if no_room := move.kind == "release" and roster_limit.obstacle(call.app, move.team):
            raise Refusal(f"The release of {player.name} stands. {no_room}")
        moves.close(db, move.id, "cancelled")
        others = [m for m in moves.pending(db) if m.ranked_with and m.ranked_with == move.ranked_with]
        names = listed(call.directory.players[other.player].name for other in others)
        stands = f" Your claim for {names} stands." if others else ""
        answers.append(f"{move.team}'s {move.kind} of {player.name} is cancelled.{stands}")
    if not answers:
        is_traded = any(move.kind == "trade" and not move.teams.isdisjoint(call.teams) for move in his)
        raise Refusal(
            f"The trade of {player.name} is agreed, so only the commissioner can strike it."
            if is_traded
            else f"You have no claim or release of {player.name} waiting."
        )
    return answers
