"""OWNER, DEPUTY and AWAY."""

import re
from dataclasses import replace

from bot.app import outgoing
from bot.app.commands.call import Call
from bot.app.core import App
from bot.app.newsletter import digest
from bot.app.services import briefings, deadlines, deputy
from bot.errors import Refusal
from bot.formats import typed_day
from bot.formats.commands import Command
from bot.formats.tables import cells
from bot.league.model import Team
from bot.phrases import listed
from bot.store import outbox, teams

NOBODY = ("none", "nobody", "off")
ADDING = re.compile(r"add\b(?![.@+_-])[\s:]*", re.I)
NAME_BEFORE_ADDRESS = re.compile(r'"?([A-Z][^<>@"]*?)"?(?: ?(?=<)|[ ,]+(?=[^\s<]+@))')
LINKED = re.compile(r" ?<mailto:[^<>]*>")  # what Outlook adds to a typed address


def _addresses(app: App, text: str) -> tuple[str, ...]:
    plain = LINKED.sub("", text).strip(" .")
    try:
        found = cells.addresses(plain[named.end() :] if (named := NAME_BEFORE_ADDRESS.match(plain)) else plain)
    except cells.BadCell:
        raise Refusal(f'"{text}" is not a mail address. Write it like ann@example.org.') from None
    if own := {app.settings.address, app.settings.list_address} & set(found):
        raise Refusal(f"{own.pop()} is the bot's or the list's own address.")
    return found


def owner(call: Call, command: Command) -> str:
    app = call.app
    code, rest = call.team_and_rest(command.words)
    if not rest:
        raise call.usage(command)
    was, adding = call.directory.teams[code], ADDING.match(rest)
    if adding:
        team = replace(was, emails=tuple(dict.fromkeys(was.emails + _addresses(app, rest[adding.end() :]))))
    else:
        team = _with_new_owner(app, was, rest)
    if team == was:
        return f"The {team.name} are with {listed(team.emails)} already."
    teams.save(app.db, team, None)
    news = [f"The {team.name} are now with {listed(team.emails)}."]
    if newcomers := [address for address in team.emails if address not in was.emails]:
        briefings.welcome(app, code, newcomers, deadlines.next_deadline(app))
        news.append(f"I have welcomed and briefed {listed(newcomers)}.")
    return " ".join(news + [_retire(app, address, code) for address in was.emails if address not in team.emails])


def _with_new_owner(app: App, was: Team, text: str) -> Team:
    emails, named = _addresses(app, text), NAME_BEFORE_ADDRESS.match(text)
    if named and (len(named[1].split()) < 2 and "<" not in text or re.search(r"\b[A-Z]{3,}\b", named[1])):
        # "OWNER SEA REMOVE ann@..." must not make her the owner.
        raise Refusal(f'I do not know "{named[1]}" here. If it is his name, write: Pat Roe <pat@example.org>')
    stays = bool(was.emails) and was.emails[0] in emails
    return replace(was, emails=emails, owner=named[1].strip() if named else was.owner if stays else "")


def _retire(app: App, address: str, team: str) -> str:
    news = f"{address} can no longer act for {team}."
    if not app.is_commissioner(address):
        outbox.spend_all(app.db, address)
    if address == app.deputy and not app.teams_of(address):
        deputy.appoint(app, None)
        news += " He was your deputy, so you now have none."
    return news


def appoint(call: Call, command: Command) -> str:
    app, was = call.app, call.app.deputy
    if not command.words:
        raise call.usage(command)
    address = None if command.words.lower() in NOBODY else _one_address(app, command.words)
    if address == was:
        return f"{was} is your deputy already." if was else "You have no deputy."
    deputy.appoint(app, address)
    if was:
        outgoing.send(app, [was], "You are no longer the deputy", "The commissioner has ended your term. Thank you.")
    if not address:
        return f"{was} is no longer your deputy, and has been told."
    outgoing.tell_with_token(app, address, "You are the deputy", app.render("mail/deputy.txt", until=None))
    digest.send_to_deputy(app, even_if_told=True)
    return f"{address} is your deputy, and has been told. He decides disputes in your own games, unless he played too."


def _one_address(app: App, text: str) -> str:
    owners = [] if "@" in text else app.owners(app.directory().team(text).code)[:1]
    address, *others = owners or _addresses(app, text)
    if others or app.is_commissioner(address):
        raise Refusal("The deputy is one address, and not your own.")
    return address


def away(call: Call, command: Command) -> str:
    app = call.app
    if not command.words:
        raise call.usage(command)
    if command.words.lower() in NOBODY:
        if stood_in := deputy.acting_deputy(app):
            outgoing.send(app, [stood_in], "The commissioner is back", "You no longer stand in for him. Thank you.")
        deputy.set_away(app, None)
        return f"Welcome back. {stood_in} no longer stands in for you." if stood_in else "You were not away."
    if not app.deputy:
        raise Refusal("Nobody could stand in for you. First send DEPUTY and his address.")
    day = typed_day.read(command.words, app.today(), app.today(), app.settings.date_order)
    until = f"{day:%A} {day.day} {day:%B %Y}"
    if day < app.today():
        raise Refusal(f"{until} has passed. Give the last day that you are away.")
    deputy.set_away(app, day)
    outgoing.tell_with_token(app, app.deputy, "You stand in", app.render("mail/deputy.txt", until=until))
    digest.send_to_deputy(app, even_if_told=True)
    return f"{app.deputy} stands in for you up to and including {until}. To end that sooner, send AWAY NONE."
