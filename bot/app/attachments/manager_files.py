"""File a mail's computer managers."""

import re
from collections.abc import Sequence

from bot.app import wording
from bot.app.attachments.clues import ManagerClues
from bot.app.attachments.contents import Archive
from bot.app.incoming import Incoming
from bot.app.services import manager_filing, stale_managers
from bot.league.model import Game
from bot.mail.parts import Attachment
from bot.phrases import listed
from bot.store import managers
from bot.store.inbox import ItemOutcome

BIWEEK = re.compile(r"(?<![a-z])(?:bi-?week|bw)[\s._#-]*(\d{1,2})(?!\d)", re.I)
AGAINST = re.compile(r"(?<![a-z])(?:vs?|at|against|for)(?![a-z])|@", re.I)


def receive(incoming: Incoming, packs: Sequence[Archive]) -> None:
    batches: dict[tuple[str, int], list[Archive]] = {}
    for pack in packs:
        label = f"{pack.name} {incoming.topic}"
        if len(possible := _whose(incoming, label)) == 1:
            batches.setdefault((possible[0], _biweek_for(incoming, possible[0], label)), []).append(pack)
        else:
            reason = f'I cannot tell whose computer manager "{pack.name}" is.'
            incoming.record("file", ItemOutcome("refused", reason), pack.slot)
            incoming.say(f"{reason} Send it again with the team's name as the subject.")
    for (team, biweek), batch in batches.items():
        meant = ManagerClues(incoming, team, biweek).games_for(batch)
        # A general file comes last, so that it goes to no host for whom this mail has one of his own.
        filed = [_take(incoming, team, biweek, p, meant[p]) for p in sorted(batch, key=lambda p: meant[p] is None)]
        if any(filed):
            _say_what_is_missing(incoming, team, biweek)
            for warning in stale_managers.new_warnings(incoming.app, team):
                incoming.say(warning)


def _biweek_for(incoming: Incoming, team: str, label: str) -> int:
    app, named = incoming.app, BIWEEK.search(label)
    is_named = named and int(named[1]) in (app.open_biweek, app.next_newsletter)
    return int(named[1]) if named and is_named else manager_filing.biweek_due(app, team)


def _whose(incoming: Incoming, label: str) -> Sequence[str]:
    """Return the teams that a manager may be from. The commissioner may send any team's but his named opponent's."""
    named = [team.code for team in incoming.app.directory().teams_in(label)]
    own = [code for code in named if code in incoming.teams]
    if incoming.from_commissioner and not own and not (incoming.teams and AGAINST.search(label)):
        return named[:1] or incoming.teams
    return own[:1] if len(own) > 1 and AGAINST.search(label) else own or incoming.teams


def _take(incoming: Incoming, team: str, biweek: int, pack: Archive, own_games: list[Game] | None) -> bool:
    """File one manager. Return whether it is new."""
    app, mail = incoming.app, incoming.mail
    biweek = manager_filing.biweek_of(app, own_games[0]) if own_games else biweek
    if _is_on_file(incoming, team, biweek, pack, own_games):
        news = f"{team}'s manager for {app.rules.period_name} {biweek} is on file."
        incoming.record("manager", ItemOutcome("duplicate", news))
        return False
    sent = Attachment(pack.stored_name("manager"), pack.content)
    news = manager_filing.file(app, team, biweek, sent, own_games, incoming.id, {mail.sender, *mail.recipients})
    if own_games == []:
        news += " Its name or subject points to no road game that you have to come, so I sent it to nobody."
    incoming.record("manager", ItemOutcome("processed", news))
    incoming.say("\n".join([news, *pack.fixes("manager")]), changed=True)
    app.log(mail.sender, news, f"Mail {incoming.id}.", is_by_file=True)
    return True


def _is_on_file(incoming: Incoming, team: str, biweek: int, pack: Archive, own_games: list[Game] | None) -> bool:
    """Return whether the file is in force already, or comes in a late copy of a mail, which must change nothing."""
    app = incoming.app
    copies = [r for r in managers.filed(app.db) if (r.team, r.biweek) == (team, biweek) and r.holds(pack.content)]
    if any(row.mail != incoming.id and row.message_id and row.message_id == incoming.mail.message_id for row in copies):
        return True
    meant = manager_filing.road_games(app, team, biweek) if own_games is None else own_games
    current = manager_filing.in_force(app, meant).values()
    at_stake = [rows for rows in current if own_games is not None or all(row.is_general for row in rows)]
    alike = [row for row in copies if row.is_general == (own_games is None)]
    return bool(alike) and all(any(row in alike for row in rows) for rows in at_stake)


def _say_what_is_missing(incoming: Incoming, team: str, biweek: int) -> None:
    app = incoming.app
    if missing := manager_filing.lacking(app, manager_filing.road_games(app, team, biweek)):
        named = listed(f"game {game.number} {wording.fixture(app.directory(), game, team)}" for game in missing)
        incoming.say(
            f"I still need a manager for {named}. Name the game in the file's name or the subject, or none for all."
        )
