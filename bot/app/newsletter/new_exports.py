"""Every export since the last newsletter, flat in one zip, for the commissioner to load into the game."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.app.core import App
from bot.formats import archive
from bot.league.model import Game
from bot.mail.parts import Attachment
from bot.messages.blocks import Content, Offer
from bot.phrases import listed, plural, some
from bot.store import games, results

LARGEST_ENCLOSURE = 12_000_000
AT_THE_TERMINAL = "To get the exports, run this on the bot's computer before you publish: nshl-bot exports DIR --new"


@dataclass(frozen=True)
class NewExports:
    games: list[Game]
    again: list[Game]  # those for which an earlier newsletter had another export
    lost: list[Game]
    size: int


def gather(app: App) -> NewExports:
    new, seen_before = results.plays_with_new_exports(app.db), results.plays_with_old_exports(app.db)
    wanted = [game for game in games.all_games(app.db) if game.play in new]
    lost = [game for game in wanted if results.has_lost_export(app.db, game.play)]
    size = sum(results.export_bytes(app.db, game.play) for game in wanted)
    return NewExports(wanted, [game for game in wanted if game.play in seen_before], lost, size)


def files(app: App, found: NewExports) -> Iterator[tuple[str, bytes]]:
    """Yield each export's name and content, one at a time."""
    taken: set[str] = set()
    for game in found.games:
        for name, content in results.exports(app.db, game.play):
            # The game may know a bare export by its name, so only a clash changes that.
            while name.lower() in taken or (archive.is_archive(content) and not name.startswith(_label(game))):
                name = _label(game) + name
            taken.add(name.lower())
            yield name, content


def _label(game: Game) -> str:
    return f"game-{game.number.zfill(3)}-"


def zips(app: App, found: NewExports) -> list[Attachment]:
    """Return one zip, or several if one would be too large to mail."""
    parts: list[dict[str, bytes]] = []
    for name, content in files(app, found):
        if not parts or sum(map(len, parts[-1].values())) + len(content) > LARGEST_ENCLOSURE:
            parts.append({})
        parts[-1][name] = content
    stem = f"exports-for-newsletter-{app.next_newsletter}"
    return [
        Attachment(f"{stem}{f'-part-{number}' if len(parts) > 1 else ''}.zip", archive.pack(part))
        for number, part in enumerate(parts, 1)
    ]


def summary(app: App, found: NewExports) -> str:
    late = [game.number for game in found.games if game.biweek and game.biweek < app.open_biweek]
    text = f"the exports of {plural(len(found.games), 'game')}"
    text += f" (late: game {some(late)})." if late else "."
    if found.again:
        text += f" That of game {listed(game.number for game in found.again)} replaces one that you had before."
    if found.lost:
        text += f" That of game {some([game.number for game in found.lost])} is lost: ask its sender to mail it again."
    return text


def for_draft(app: App) -> tuple[Content, list[Attachment]]:
    """Return what the draft says of the exports, and its attachments."""
    found = gather(app)
    if not found.games:
        return "", []
    if found.size > LARGEST_ENCLOSURE:
        return [f"Too large to attach: {summary(app, found)}", Offer("Get them in parts", "EXPORTS NEW")], []
    return f"Attached, to load into the game: {summary(app, found)}", zips(app, found)
