"""LINES: a legal line sheet, made for the owner."""

from bot.app.commands import look_ups
from bot.app.commands.call import Call
from bot.app.services import outlook, proposed_lines
from bot.errors import Refusal
from bot.formats.commands import Command


def lines(call: Call, command: Command) -> str:
    game = look_ups.game_named(call, command.words) if command.words else None
    sides = [team for team in call.teams if game and team in game.teams]
    if game and call.teams and not sides:
        raise Refusal(f"Game {game.number} is not one of yours.")
    team = sides[0] if len(sides) == 1 else call.team(command)
    game = game or outlook.next_game(call.app, team) or next(iter(outlook.unplayed(call.app, team)), None)
    if not game or game.played:
        raise Refusal(f"Game {game.number} has been played." if game else f"{team} has no game to come.")
    proposal = proposed_lines.propose(call.app, team, game)
    call.enclosures += [proposal.file] if proposal.file else []
    return proposal.text
