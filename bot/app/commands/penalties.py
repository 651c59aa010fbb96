"""FORFEIT, SUSPEND and DOCK."""

import re
from contextlib import suppress
from dataclasses import replace

from bot.app import wording
from bot.app.commands.arguments import Team
from bot.app.commands.call import Call
from bot.app.commands.parsing import Cursor
from bot.app.services import penalties, penalty_wording
from bot.errors import Refusal, UnknownName
from bot.league.model import FREE_AGENT, Game, Player
from bot.messages.blocks import Content, Offer
from bot.store.penalties import Penalty

NAMES_THE_WINNER = re.compile(r"(?:wins?|won|gets?|beats?|is awarded)\b", re.I)


class Loser(Team):
    """The team that forfeits the game before it. "SEA to POR" names that team, but "SEA at POR" only names the game."""

    def read(self, at: Cursor) -> str:
        game, team = at.values[0], self._team(at)
        assert isinstance(game, Game)
        ahead = replace(at)
        joiner = ahead.take(r"(to|and|&|at|@|vs?\.?|versus|over)\s+")
        if joiner and self._team(ahead):
            team, at.text = team if joiner[1].lower() == "to" else None, ahead.text
        if not team or team not in game.teams or NAMES_THE_WINNER.match(at.text):
            either = " or ".join(game.teams)
            raise Refusal(f"Name the team that loses game {game.number}, {either}, and then your reason.")
        return team

    def _team(self, at: Cursor) -> str | None:
        with suppress(UnknownName):
            return str(super().read(at) or "")
        return None


def forfeit(call: Call, game: Game, team: str, reason: str) -> Content:
    if not call.app.is_open(game):
        raise Refusal(f"Game {game.number} is in {call.app.rules.period_name} {game.biweek}, which is not open.")
    injuries = call.app.rules.injuries
    stays = " It needs no injury and no export." if injuries else " It needs no export."
    if game.result:
        kept = "its games used and its injury" if injuries else "its games used"
        stays = f" It was played ({wording.matchup(call.directory, game)}), so {kept} stand."
    return _give(call, Penalty("forfeit", team, reason, play=game.play), stays)


def suspend(call: Call, player: Player, games: int, reason: str) -> Content:
    if player.team == FREE_AGENT:
        raise Refusal(f"{player.name} is a free agent, so he has no games to miss.")
    return _give(call, Penalty("suspension", player.team, reason, player=player.id, amount=games))


def dock(call: Call, team: str, points: int, reason: str) -> Content:
    return _give(call, Penalty("dock", team, reason, amount=points))


def _give(call: Call, penalty: Penalty, remark: str = "") -> Content:
    app = call.app
    given = penalties.give(app, penalty)
    news = f"{penalty_wording.describe(app, given)}{remark} It is official with newsletter {app.next_newsletter}."
    not_due = [Offer("Get that newsletter's draft", "DRAFT")] if app.season_closed else []
    return [news, not_due, Offer("Take it back", f"UNDO {given.id}")]
