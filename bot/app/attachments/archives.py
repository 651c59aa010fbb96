"""An archive that comes with no boxscore: a game's export if anything ties it to one, else a computer manager."""

import re

from bot.app import wording
from bot.app.attachments import commissioners_files, contents, export_clues, manager_files, sorting
from bot.app.attachments.boxscores import REJECT
from bot.app.attachments.contents import SAYS_EXPORT, SAYS_MANAGER, Archive
from bot.app.core import App
from bot.app.incoming import Incoming, reopen
from bot.app.services.season_view import SeasonView
from bot.formats.matching import games_named
from bot.league.model import Game
from bot.messages.blocks import Offer
from bot.phrases import listed
from bot.store import games, inbox, results
from bot.store.inbox import ItemOutcome

SAYS_BOXSCORE = re.compile(r"box ?score|\bresults?\b", re.I)
TOO_EARLY = "An export came with no boxscore."
UNPLACED = Offer("Keep it as a game's export", "ACCEPT {id} AS", blank="that game's number"), REJECT
LINES = re.compile(r"(?<![a-z])(?:lines|line[\s_-]?ups?)(?![a-z])", re.I)
HERE_ARE_LINES = re.compile(
    rf"\b(?:here|attached|these)\b[^.!?]{{0,20}}{LINES.pattern}"
    rf"|{LINES.pattern}\s+(?:for|vs|against|(?:are )?attached)\b",
    re.I,
)
AT = re.compile(r"(?<![a-z])at(?![a-z])|@", re.I)


def receive(incoming: Incoming, packs: list[Archive]) -> None:
    app, managers = incoming.app, []
    by_game: dict[Game, list[Archive]] = {}
    for pack in packs:
        if commissioners_files.set_aside(incoming, pack):
            continue
        said = _said_to_be(incoming, pack)
        says_export, says_manager = said == "export", said == "manager"
        if app.settings.commas == "refuse" and pack.comma_names:
            names = listed(f'"{name}"' for name in pack.comma_names)
            reason = f"There is a comma in {names}, so it was not filed. Please rename, and send it again."
            incoming.record("file", ItemOutcome("refused", reason), pack.slot)
            incoming.say(reason)
        elif not says_manager and (game := export_clues.game_of(incoming, pack, says_export)):
            by_game.setdefault(game, []).append(pack)
        elif not says_manager and results.is_known_export(app.db, pack.content):
            incoming.record("export", ItemOutcome("duplicate", "This export is on file."))
        elif says_manager or (pack.compressed and not says_export):
            managers.append(pack)
        elif says_export:
            reason = f'I cannot tell which game "{pack.name or "the attached file"}" is the export of.'
            incoming.record("file", ItemOutcome("held", reason, TOO_EARLY, UNPLACED), pack.slot)
            incoming.say(
                f"{reason} I have kept it, and will put it with the next boxscore that you send without one. "
                'If its game is in already, send it again with "export for game" and the number as the subject.'
            )
        elif not incoming.mail.via_list:
            reason = f'I cannot tell what "{pack.name or "the attached file"}" is for.'
            incoming.record("file", ItemOutcome("held", reason, reason, UNPLACED), pack.slot)
            incoming.say(
                f'{reason} Send it again, with "export for game" and its number, or "manager", as the subject.'
            )
    manager_files.receive(incoming, managers)
    for game, exports in by_game.items():
        _keep(incoming, game, exports)


def _said_to_be(incoming: Incoming, pack: Archive) -> str:
    """The file's name speaks first, then the subject, then the text."""
    road = [game for team in incoming.teams for game in SeasonView(incoming.app).unplayed(team) if game.visitor == team]
    for words, says_lines in ((pack.name, LINES), (incoming.topic, LINES), (incoming.text, HERE_ARE_LINES)):
        if SAYS_EXPORT.search(words):
            return "export"
        if SAYS_MANAGER.search(words) or says_lines.search(words):
            return "manager"
        if says_lines is LINES and _names_a_visit(incoming.app, words, road):
            return "manager"
    return "export" if SAYS_BOXSCORE.search(f"{incoming.topic} {incoming.text}") else ""


def _names_a_visit(app: App, label: str, road: list[Game]) -> bool:
    """By its number, or as "Seattle at Portland". A label that gives any other game's number is about that game."""
    if numbered := games_named(label, games.all_games(app.db)):
        return any(game in road for game in numbered)
    named = tuple(team.code for team in app.directory().teams_in(label))
    return AT.search(label) is not None and any(game.teams == named and app.is_open(game) for game in road)


def _keep(incoming: Incoming, game: Game, exports: list[Archive]) -> None:
    app = incoming.app
    replaces = results.has_export(app.db, game.play)
    if not contents.keep_exports(app, game.play, exports):
        incoming.record("export", ItemOutcome("duplicate", f"This export of game {game.number} is on file."))
        return
    news = f"I took this as the export of game {game.number} ({wording.matchup(app.directory(), game)})."
    if replaces:
        news += " It replaces the earlier one."
    if not game.played:
        news += " I have no boxscore for that game yet: please attach it as plain text."
    incoming.record("export", ItemOutcome("processed", f"The export of game {game.number}."))
    incoming.say("\n".join([news, *(fix for export in exports for fix in export.fixes("export"))]), changed=True)
    app.log(
        incoming.mail.sender, f"The export of game {game.number} is filed.", f"Mail {incoming.id}.", is_by_file=True
    )


def _held_archives(app: App, item: inbox.Item) -> list[Archive]:
    incoming = reopen(app, item.mail)
    return [pack for pack in sorting.sort(app, incoming.mail, incoming.text).packs if pack.slot == item.slot]


def sent_ahead(incoming: Incoming) -> tuple[inbox.Item, list[Archive]] | None:
    """The sender's one export that waits for its boxscore. Of several, none could be told from another."""
    held = inbox.items(incoming.app.db, "held")
    own = [item for item in held if item.cause == TOO_EARLY and item.sender == incoming.mail.sender]
    return (own[0], _held_archives(incoming.app, own[0])) if len(own) == 1 else None


def accept_as_export(app: App, item: inbox.Item, game: Game) -> ItemOutcome | None:
    found = _held_archives(app, item)
    if not found:
        return None
    contents.keep_exports(app, game.play, found)
    inbox.update_item(app.db, item.id, verdict := ItemOutcome("processed", f"The export of game {game.number}."))
    return verdict
