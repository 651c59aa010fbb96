"""Take an archive that comes with no boxscore: as a game's export if a clue ties it to one, else as a manager."""

from bot.app import wording
from bot.app.attachments import clues, contents, manager_files, sorting
from bot.app.attachments.boxscores import REJECT
from bot.app.attachments.contents import Archive
from bot.app.attachments.purpose import purpose_of
from bot.app.core import App
from bot.app.incoming import Incoming, reopen
from bot.league.model import Game
from bot.messages.blocks import Offer
from bot.phrases import listed
from bot.store import inbox, results
from bot.store.inbox import ItemOutcome

TOO_EARLY = "An export came with no boxscore."
UNPLACED = Offer("Keep it as a game's export", "ACCEPT {id} AS", blank="that game's number"), REJECT


def receive(incoming: Incoming, packs: list[Archive]) -> None:
    app, managers = incoming.app, []
    by_game: dict[Game, list[Archive]] = {}
    for pack in packs:
        purpose, name = purpose_of(incoming, pack), pack.name or "the attached file"
        if purpose == "sent back":
            incoming.record("file", ItemOutcome("ignored", "The bot's own attachment."))
        elif purpose == "league files":
            _answer_league_files(incoming, name)
        elif app.settings.commas == "refuse" and pack.comma_names:
            names = listed(f'"{name}"' for name in pack.comma_names)
            reason = f"There is a comma in {names}, so it was not filed. Please rename, and send it again."
            incoming.record("file", ItemOutcome("refused", reason), pack.slot)
            incoming.say(reason)
        elif purpose == "manager":
            managers.append(pack)
        elif game := clues.game_of_export(incoming, pack.name, purpose == "export"):
            by_game.setdefault(game, []).append(pack)
        elif results.is_known_export(app.db, pack.content):
            incoming.record("export", ItemOutcome("duplicate", "This export is on file."))
        elif purpose == "export":
            reason = f'I cannot tell which game "{name}" is the export of.'
            incoming.record("file", ItemOutcome("held", reason, TOO_EARLY, UNPLACED), pack.slot)
            incoming.say(
                f"{reason} I have kept it, and will put it with the next boxscore that you send without one. "
                'If its game is in already, send it again with "export for game" and the number as the subject.'
            )
        elif pack.compressed:
            managers.append(pack)
        elif not incoming.mail.via_list:
            reason = f'I cannot tell what "{name}" is for.'
            incoming.record("file", ItemOutcome("held", reason, reason, UNPLACED), pack.slot)
            incoming.say(
                f'{reason} Send it again, with "export for game" and its number, or "manager", as the subject.'
            )
    manager_files.receive(incoming, managers)
    for game, exports in by_game.items():
        _keep(incoming, game, exports)


def _answer_league_files(incoming: Incoming, name: str) -> None:
    """Ask the commissioner whether to send the league files out. Tell the deputy that he cannot."""
    taken = f'I took "{name}" for the league files'
    otherwise = 'If it is a computer manager, send it again with "manager" in the subject.'
    if not incoming.from_commissioner:
        incoming.record("file", ItemOutcome("refused", "The league files, from the deputy."))
        incoming.say(f"{taken}, which only the commissioner can send out, so I passed it to nobody. {otherwise}")
        return
    incoming.record("file", ItemOutcome("ignored", "The league files, with no FILES."))
    incoming.say(f"{taken}. Shall I send it to every owner, and keep it for any who ask? {otherwise}")
    if "FILES" not in incoming.asking.lines:
        incoming.asking.lines.append("FILES")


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
    """Return the sender's export that waits for its boxscore, if he has exactly one."""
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
