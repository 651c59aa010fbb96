"""TELL, OWNER, DEPUTY and AWAY."""

import re
from dataclasses import replace
from typing import Literal

from bot.app import outgoing, wording
from bot.app.commands.arguments import Mailboxes, Team
from bot.app.commands.call import Call
from bot.app.commands.parsing import Cursor
from bot.app.newsletter import digest
from bot.app.services import deputy, people
from bot.errors import Refusal
from bot.formats import typed_day
from bot.messages.blocks import Content, Offer
from bot.phrases import listed
from bot.store import calendar, inbox, teams

EVERYONE = r"(?:all|everyone|everybody)\b(?![-'])(?: +(?:owners|teams)(?= *[:,]| *$))?[\s:,.]*"


class Addressees(Team):
    """ALL, which gives an empty list, an owner's address, or teams. After a bare comma, a name is part of the text."""

    label, pattern, question = "team|ALL", ".*", ""

    def read(self, at: Cursor) -> list[str] | None:
        if at.take(EVERYONE):
            return []
        first, *after = at.text.split(None, 1) or [""]
        if owned := at.call.app.teams_of(first.strip("<>:,").lower()):
            at.text = "".join(after)
            return list(owned)
        head, colon, words = at.text.partition(":")
        named = [at.call.directory.teams_called(name) for name in re.split(r",|&|\band\b", head[:200]) if name.strip()]
        if colon and named and all(len(codes) == 1 for codes in named):
            at.text = words
            return [min(codes) for codes in named]
        if not (team := super().read(at)):
            return None
        return [str(team), *((self.read(at) or []) if at.take(r"(?:and|&) +(?=\S)") else [])]


def tell(call: Call, named: list[str], text: str) -> str:
    app, teams = call.app, list(dict.fromkeys(named or call.directory.teams))
    whom = listed(wording.place(call.directory, team) for team in teams) if named else "all owners"
    if not app.owners(*teams):
        raise Refusal(f"{listed(teams)} has no address. Give it one with OWNER.")
    mail = app.message("mail/told.txt", whom=whom, text=text)
    outgoing.tell_teams(app, teams, f"From the commissioner: {wording.excerpt(text, 50)}", mail)
    for address in app.owners(*named):
        inbox.close_answered_notices(app.db, address)
    return f'Sent to {whom}: "{wording.excerpt(text)}"'


def owner(call: Call, code: str, adding: str | None, new: Mailboxes) -> str:
    app, was = call.app, call.directory.teams[code]
    emails = tuple(dict.fromkeys(was.emails + new.addresses)) if adding else new.addresses
    stays = adding or (was.emails and was.emails[0] in emails)
    team = replace(was, emails=emails, owner=new.name if new.name and not adding else was.owner if stays else "")
    owners = listed(emails) if emails else "no owner"
    if team == was:
        return f"The {team.name} are with {owners} already."
    teams.save(app.db, team, None)
    return " ".join([f"The {team.name} are now with {owners}.", *people.set_owners(app, code, emails)])


def appoint(call: Call, named: Mailboxes) -> str:
    app, was, address = call.app, call.app.deputy, next(iter(named.addresses), None)
    if len(named.addresses) > 1 or address == app.settings.commissioner:
        raise Refusal("The deputy is one address, and not your own.")
    if address == was:
        return f"{was} is your deputy already." if was else "You have no deputy."
    people.set_deputy(app, address)
    if was:
        outgoing.send(app, [was], "You are no longer the deputy", "The commissioner has ended your term. Thank you.")
    if not address:
        return f"{was} is no longer your deputy, and has been told."
    people.tell_new_deputy(app, address)
    digest.send_to_deputy(app, even_if_told=True)
    return f"{address} is your deputy, and has been told. He decides disputes in your own games, unless he played too."


def away(call: Call, typed: str | Literal[False]) -> Content:
    app = call.app
    if typed is False:
        if stood_in := deputy.acting_deputy(app):
            outgoing.send(app, [stood_in], "The commissioner is back", "You no longer stand in for him. Thank you.")
        calendar.set_away(app.db, None)
        return f"Welcome back. {stood_in} no longer stands in for you." if stood_in else "You were not away."
    if not app.deputy:
        raise Refusal("Nobody could stand in for you. First send DEPUTY and his address.")
    day = typed_day.read(typed, app.today(), app.today(), app.settings.date_order)
    until = f"{day:%A} {day.day} {day:%B %Y}"
    if day < app.today():
        raise Refusal(f"{until} has passed. Give the last day that you are away.")
    calendar.set_away(app.db, day)
    outgoing.tell_with_token(app, app.deputy, "You stand in", app.message("mail/deputy.txt", until=until))
    digest.send_to_deputy(app, even_if_told=True)
    return [f"{app.deputy} stands in for you up to and including {until}.", Offer("End that sooner", "AWAY NONE")]
