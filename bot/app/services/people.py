"""Giving and ending roles. Every change of owner, deputy or commissioner goes through `set_holders`."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.app import outgoing
from bot.app.core import App
from bot.app.services import briefings, deadlines, manager_filing
from bot.phrases import listed
from bot.store import calendar, deliveries, outbox, roles, seasons


class Change(NamedTuple):
    joined: list[str]
    left: list[str]


def set_holders(app: App, kind: roles.Kind, addresses: Sequence[str], team: str = "", imported: bool = False) -> Change:
    """Give the role to exactly these addresses, and revoke the tokens of those who lose it.

    Their open trade offers are closed by `waiting.review`, and their queued mail is forwarded before it is sent.
    """
    before = roles.holders(app.db, kind, team)
    roles.replace_holders(app.db, kind, team, addresses, imported, app.now())
    change = Change([new for new in addresses if new not in before], [old for old in before if old not in addresses])
    for address in change.left:
        revoke_tokens(app, address, kind)
    return change


def revoke_tokens(app: App, address: str, lost: roles.Kind) -> None:
    """Revoke the tokens of somebody who has lost a role, unless he is the commissioner or still has a team to run."""
    if not (app.is_commissioner(address) or (lost == "owner" and app.teams_of(address))):
        outbox.revoke_tokens(app.db, address)


def follow_an_undo(app: App, before: Sequence[roles.Role]) -> None:
    """Pass tokens and mail back to those whose roles an undo has restored. `before` are the roles held until then."""
    now = roles.current(app.db)
    held_before, held_now = ({role.id for role in held} for held in (before, now))
    for role in (role for role in before if role.id not in held_now):
        revoke_tokens(app, role.address, role.kind)
        deliveries.hand_back(app.db, role)
    for role in (role for role in now if role.id not in held_before):
        outbox.restore_tokens(app.db, role.address)


def set_deputy(app: App, address: str | None) -> None:
    set_holders(app, "deputy", [address] if address else [])
    if not address:
        calendar.set_away(app.db, None)


def tell_new_deputy(app: App, address: str) -> None:
    outgoing.tell_with_token(app, address, "You are the deputy", app.message("mail/deputy.txt", until=None))


def set_owners(app: App, team: str, addresses: Sequence[str], imported: bool = False) -> list[str]:
    """Set a team's addresses, and welcome the new ones. Return a sentence for each thing that followed."""
    change, news = set_holders(app, "owner", addresses, team, imported), []
    is_being_set_up = imported and not app.opened and not seasons.before(app.db)
    if change.joined and not is_being_set_up:
        briefings.welcome(app, team, change.joined, deadlines.next_deadline(app))
        manager_filing.send_to_new_host(app, team, change.joined)
        news.append(f"I have welcomed and briefed {listed(change.joined)}.")
    for address in change.left:
        news.append(f"{address} can no longer act for {team}.")
        if address == app.deputy and not app.teams_of(address):
            set_deputy(app, None)
            news.append("He was your deputy, so you now have none.")
    return news


def is_out_of_date(app: App, team: str, addresses: Sequence[str]) -> str:
    """Return how a teams file's addresses show that it is older than the league's record, or "" if they do not.

    A file never brings back a former owner. It overrides an OWNER command only if it names a new address.
    """
    held, former = roles.held(app.db, "owner", team), roles.former_holders(app.db, "owner", team)
    if held and (returning := [address for address in addresses if address in former]):
        return f"names {listed(returning)}, who left"
    missing = [role.address for role in held if not role.imported and role.address not in addresses]
    has_new = not {role.address for role in held}.issuperset(addresses)
    return f"lacks {listed(missing)}, whom you added" if missing and not has_new else ""


def import_owners(app: App, team: str, addresses: Sequence[str]) -> list[str]:
    """Set a team's addresses from a teams file, and return notes for the report. An old file can only add new ones."""
    if not (why := is_out_of_date(app, team, addresses)):
        return set_owners(app, team, addresses, imported=True)
    former = roles.former_holders(app.db, "owner", team)
    kept = list(dict.fromkeys([*app.owners(team), *(address for address in addresses if address not in former)]))
    note = f"{team} stays with {listed(kept)}: the file {why}. To change that, send OWNER {team} and the address."
    return [*set_owners(app, team, kept, imported=True), note]
