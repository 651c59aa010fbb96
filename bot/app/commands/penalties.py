"""FORFEIT, SUSPEND and DOCK."""

import re

from bot.app import wording
from bot.app.commands.call import Call
from bot.app.services import penalties, penalty_wording
from bot.errors import Refusal
from bot.formats.commands import Command
from bot.league.model import FREE_AGENT
from bot.store.penalties import Penalty

SHAPE = r"(?:\S+\s+){1,6}?\d{1,3}\b.*"
WHO_HOW_MANY_WHY = re.compile(
    r"(?P<who>.{1,100}?)[\s,:]+(?:(?:for|by)\s+)?(?P<count>\d{1,3})(?![.,]?\d|[^\W_])"
    r"(?:[\s-]*(?P<unit>games?|points?|pts?|days?|(?:bi)?weeks?|seasons?)\b)?[\s,:;.\u2013\u2014-]*(?P<reason>.*)",
    re.I,
)
NAMES_THE_WINNER = re.compile(r"(?:wins?|won|gets?|beats?|is awarded)\b", re.I)
JOINS_A_TEAM = re.compile(r"(to|and|&|at|@|vs?\.?|versus|over)\s+(.+)", re.I)


def forfeit(call: Call, command: Command) -> str:
    game, rest = call.game_and_rest(command.rest, implied=bool(call.game) and not command.rest[:1].isdigit())
    if not call.app.is_open(game):
        raise Refusal(f"Game {game.number} is in {call.app.rules.period_name} {game.biweek}, which is not open.")
    which = f"Name the team that loses game {game.number}, {game.visitor} or {game.home}, and then your reason."
    team, reason = _team_or_none(call, re.sub(r"(?i)^by\s+", "", rest))
    if not team or team not in game.teams or NAMES_THE_WINNER.match(reason):
        raise Refusal(which)
    if joined := JOINS_A_TEAM.fullmatch(reason):
        other, after = _team_or_none(call, joined[2])
        if other and joined[1].lower() != "to":  # "SEA at POR" names the game, and not who loses it
            raise Refusal(which)
        reason = after if other else reason
    injuries = call.app.rules.injuries
    stays = " It needs no injury and no export." if injuries else " It needs no export."
    if game.result:
        kept = "its games used and its injury" if injuries else "its games used"
        stays = f" It was played ({wording.matchup(call.directory, game)}), so {kept} stand."
    return _give(call, command, Penalty("forfeit", team, reason, play=game.play), stays)


def _team_or_none(call: Call, text: str) -> tuple[str | None, str]:
    try:
        return call.team_and_rest(text)
    except Refusal:
        return None, text


def suspend(call: Call, command: Command) -> str:
    name, games, reason = _who_how_many_why(call, command, "g")
    player = call.directory.player(name)
    if player.team == FREE_AGENT:
        raise Refusal(f"{player.name} is a free agent, so he has no games to miss.")
    return _give(call, command, Penalty("suspension", player.team, reason, player=player.id, amount=games))


def dock(call: Call, command: Command) -> str:
    name, points, reason = _who_how_many_why(call, command, "p")
    return _give(call, command, Penalty("dock", call.directory.team(name).code, reason, amount=points))


def _who_how_many_why(call: Call, command: Command, unit: str) -> tuple[str, int, str]:
    typed = WHO_HOW_MANY_WHY.fullmatch(command.rest)
    if not typed or not int(typed["count"]) or not (typed["unit"] or unit).lower().startswith(unit):
        raise call.usage(command)
    return typed["who"], int(typed["count"]), typed["reason"]


def _give(call: Call, command: Command, penalty: Penalty, remark: str = "") -> str:
    app = call.app
    if penalty.reason.lower() in ("", "your reason"):  # the second is the blank in a ready reply
        raise Refusal(f"Give a reason, since the newsletter prints it: {app.grammar[command.verb].usage}")
    given = penalties.give(app, penalty)
    not_due = ", which you get by sending DRAFT" if app.season_closed else ""
    return (
        f"{penalty_wording.describe(app, given)}{remark} "
        f"It is official with newsletter {app.next_newsletter}{not_due}. To take it back, send UNDO {given.id}."
    )
