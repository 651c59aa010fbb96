"""Commands that wait for their sender's yes. No claim among them is lost unseen, and none lapses in silence."""

import re
from datetime import datetime
from typing import NamedTuple

from bot.app import outgoing
from bot.app.core import App
from bot.league.model import FREE_AGENT, Player
from bot.messages.blocks import Quote
from bot.store import inbox, newsletters
from bot.store.inbox import Item, ItemOutcome

NAMES_APART = re.compile(r"[,;&]|\b(?:or|and)\b|[.!]$", re.I)


class ProposedClaim(NamedTuple):
    item: Item
    team: str
    command: str  # such as "SIGN Gus Ashby OR Lou Birch"
    players: list[Player]


def claims(app: App) -> list[ProposedClaim]:
    """Return the owners' claims that wait for a yes and could still be made, oldest first."""
    found, directory = [], app.directory()
    for item in inbox.items(app.db, "waiting"):
        for_team, verb, names = item.slot.partition("SIGN ")
        if item.kind != "command" or not verb or for_team[:4] not in ("", "FOR "):
            continue
        teams = [
            code for code in app.teams_of(item.sender) if not for_team or code in directory.teams_called(for_team[4:])
        ]
        fits = (directory.fits(name.strip(), FREE_AGENT, typed=True) for name in NAMES_APART.split(names))
        players = [each[0] for each in fits if len(each) == 1 and each[0].team == FREE_AGENT]
        if len(teams) == 1 and players:
            found.append(ProposedClaim(item, teams[0], verb + names, players))
    return found


def confirm_claim(app: App, team: str, player: Player) -> tuple[int, datetime]:
    """Close the team's proposed claims for the player. Return the biweek and the time from which its claim is dated."""
    proposed = [claim.item for claim in claims(app) if claim.team == team and player in claim.players]
    for item in proposed:
        inbox.update_item(app.db, item.id, ItemOutcome("processed", "The claim has been made."))
    if not proposed:
        return app.open_biweek, app.now()
    asked_at = proposed[0].arrived_at
    since = sum(issue.published_at > asked_at for issue in newsletters.all_published(app.db))
    return app.open_biweek - since, asked_at


def close_lapsed(app: App) -> None:
    """Close each proposal whose token has expired, and tell its sender."""
    with app.transaction():
        lapsed: dict[str, list[Item]] = {}
        for item in inbox.unconfirmed(app.db, app.now()):
            inbox.update_item(app.db, item.id, ItemOutcome("refused", "It was never confirmed with YES."))
            lapsed.setdefault(item.sender, []).append(item)
        for sender, items in lapsed.items():
            if app.teams_of(sender) or sender in (app.settings.commissioner, app.deputy):
                lines = dict.fromkeys((item.slot or item.reason).splitlines()[0] for item in items)
                news = "This was not done, as I had no yes to my question. If you still want it, send it again."
                outgoing.send(app, [sender], "Not done: a request has lapsed", [news, Quote("\n".join(lines))])
