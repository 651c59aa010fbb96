"""Tell what an archive is for, from its name, then the subject, then the text."""

import re
from typing import Literal

from bot.app.attachments.contents import Archive, purpose_in
from bot.app.incoming import Incoming
from bot.app.services import deputy
from bot.formats.matching import games_named
from bot.phrases import fold
from bot.store import games, league_files

Purpose = Literal["export", "manager", "league files", "sent back"]

SENT_BY_THE_BOT = re.compile(r"exports-for-newsletter-\d|newsletter-\d+\.(?:txt|md|html)$")
SAYS_BOXSCORE = re.compile(r"box ?score|\bresults?\b", re.I)
SAYS_LEAGUE_FILES = re.compile(r"\b(?:(?:league|roster) ?files?|rosters)\b|^(?:the |new )*(?:files|league)\b")
LEAGUE_MEMBER = re.compile(r"\.(?:lge|lg|lzp)$", re.I)
LINES = re.compile(r"(?<![a-z])(?:lines|line[\s_-]?ups?)(?![a-z])", re.I)
HERE_ARE_LINES = re.compile(
    rf"\b(?:here|attached|these)\b[^.!?]{{0,20}}{LINES.pattern}"
    rf"|{LINES.pattern}\s+(?:for|vs|against|(?:are )?attached)\b",
    re.I,
)
AT = re.compile(r"(?<![a-z])at(?![a-z])|@", re.I)


def purpose_of(incoming: Incoming, pack: Archive) -> Purpose | None:
    """Return what the mail says that an archive is. Some mail programs send the bot's own files back in a reply."""
    app, is_commissioner = incoming.app, incoming.from_commissioner
    if SENT_BY_THE_BOT.match(pack.name) or (not is_commissioner and league_files.holds(app.db, pack.content)):
        return "sent back"
    is_deputy = incoming.token is not None and incoming.mail.sender == deputy.acting_deputy(app)
    if (is_commissioner or is_deputy) and _is_league_files(incoming, pack):
        return "league files"
    for label in (pack.name, incoming.topic):
        if said := purpose_in(label):
            return said
        if LINES.search(label) or _names_a_visit(incoming, label):
            return "manager"
    if said := purpose_in(incoming.text):
        return said
    if HERE_ARE_LINES.search(incoming.text):
        return "manager"
    return "export" if SAYS_BOXSCORE.search(f"{incoming.topic} {incoming.text}") else None


def _names_a_visit(incoming: Incoming, label: str) -> bool:
    """Return whether a label gives the sender's unplayed road game, by its number or as "Seattle at Portland"."""
    app = incoming.app
    schedule = games.all_games(app.db)
    road = [game for game in schedule if game.visitor in incoming.teams and not game.played]
    if numbered := games_named(label, schedule):
        return any(game in road for game in numbered)
    named = tuple(team.code for team in app.directory().teams_in(label))
    return AT.search(label) is not None and any(game.teams == named and app.is_open(game) for game in road)


def _is_league_files(incoming: Incoming, pack: Archive) -> bool:
    league = fold(incoming.app.settings.name)
    for label in (pack.name, incoming.topic):
        if purpose_in(label):
            return False
        if SAYS_LEAGUE_FILES.search(fold(label).removeprefix(league).strip()):
            return True
    if any(LEAGUE_MEMBER.search(name) for name in (pack.name, *pack.inner_names)):
        return True
    if purpose_in(incoming.text) or incoming.app.directory().teams_in(f"{pack.name} {incoming.topic}"):
        return False
    answers_a_draft = incoming.token is not None and incoming.token.draft is not None
    is_for_everyone = answers_a_draft or incoming.mail.via_list or fold(pack.name).startswith(league)
    return is_for_everyone or bool(SAYS_LEAGUE_FILES.search(fold(incoming.text[:2000])))
