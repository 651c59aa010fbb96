"""MANAGER, REUSE and LOCK."""

import re

from bot.app import wording
from bot.app.commands.arguments import subject_of
from bot.app.commands.call import Call
from bot.app.commands.parsing import Malformed
from bot.app.core import App
from bot.app.services import manager_filing, stale_managers
from bot.errors import Refusal
from bot.league.model import Game
from bot.mail.parts import Attachment
from bot.store import games, managers
from bot.store.managers import FiledManager

LONGEST_CODE = 100
LAST_MANAGER = r"(?:(?:my|the|last)\s+)*(?:(?:computer\s+)?manager|cm)"


def send_manager(call: Call, team_or_game: str) -> str:
    """Send a visitor's computer managers, but only those for the asker's own games."""
    app, name = call.app, subject_of(team_or_game)
    numbered = games.by_number(app.db, name)
    team = call.directory.teams[numbered.visitor] if numbered else call.directory.team(name)
    visits = [game for game in games.all_games(app.db) if game.visitor == team.code and numbered in (None, game)]
    if not call.may_see_all([team.code]):
        visits = [game for game in visits if game.home in call.teams]
        if not visits:
            raise Refusal(f"A manager goes only to its game's host, and the {team.nickname} do not visit you there.")
    filed = {game: rows for game, rows in manager_filing.in_force(app, visits).items() if rows}
    if not filed:
        return f"The {team.nickname} have not sent a computer manager for that. Ask their owner."
    wanted = [game for game in filed if not game.played] or list(filed)[-1:]
    news = [f"The computer manager of the {team.name} is attached."]
    for row in dict.fromkeys(row for game in wanted for row in filed[game]):
        call.enclosures.append(Attachment(row.name, managers.content(app.db, row)))
        news.append(f'- "{row.name}" is for {wording.games([game for game in wanted if row in filed[game]])}.')
    if missing := [game for game in visits if app.is_open(game) and not game.played and game not in filed]:
        news.append(f"- None has come for {wording.games(missing)}.")
    return "\n".join(news)


def reuse(call: Call, _manager: str | None, named: list[Game] | None) -> str:
    """File the last manager again: for the games named, or else for all that have none."""
    app, team = call.app, call.team
    biweek = manager_filing.biweek_due(app, team)
    road = manager_filing.road_games(app, team, biweek)
    if named:
        if not (meant := [game for game in road if game in named]):
            raise Refusal(f"Game {named[0].number} is not one of your road games of this {app.rules.period_name}.")
    elif not (meant := manager_filing.lacking(app, road)):
        raise Refusal("Each of your road games has a manager already." if road else "You have no road game to come.")
    by_file: dict[FiledManager, list[Game]] = {}
    for game in meant:
        for row in _last_time(app, game):
            by_file.setdefault(row, []).append(game)
    if not by_file:
        raise Refusal("I cannot tell which of your earlier managers to use for that. Please send it, zipped.")
    news = []
    for row, served in sorted(by_file.items(), key=lambda item: item[0].is_general):
        sent = Attachment(row.name, managers.content(app.db, row))
        own_games = None if (row.is_general or served == road) and not named else served
        news.append(manager_filing.file(app, team, biweek, sent, own_games, call.mail_id))
    if left := [game for game in meant if all(game not in served for served in by_file.values())]:
        news.append(f"I cannot tell which earlier file is meant for {wording.games(left)}. Please send it.")
    return "\n".join([*news, *stale_managers.new_warnings(app, team)])


def _last_time(app: App, game: Game) -> list[FiledManager]:
    """Choose among the last biweek's files: the one for the same host, else the general one, else the only one."""
    now = manager_filing.in_force(app, [game])[game]
    earlier = [row for row in managers.filed(app.db) if row.team == game.visitor and row not in now]
    latest = [row for row in earlier if row.biweek == earlier[-1].biweek]
    same_host = {other.id for other in games.between(app.db, game.visitor, game.home)}
    own = [row for row in latest if not row.is_general and same_host & set(row.games)]
    is_one_file = len({row.digest for row in latest}) == 1
    rows = own or [row for row in latest if row.is_general] or (latest if is_one_file else [])
    return list({row.name: row for row in rows if row.mail == rows[-1].mail}.values())


def lock(call: Call, typed: str) -> str:
    code = re.sub(r"(?i)^code\b[\s:=]*(?:is\b[\s:]*)?(?=\S)", "", typed).removesuffix(".").strip('"“” ')
    if not code or len(code) > LONGEST_CODE:
        raise Malformed
    team = call.team
    managers.add_lock_code(call.app.db, team, code, call.app.now())
    return f"{team}'s lock code is on file. Only the commissioner can look it up."
