"""Copies each game's files, and the outbox, to disk for the commissioner."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.app.core import App
from bot.league.model import Game
from bot.phrases import fold, without_token
from bot.store import games, outbox, results
from bot.store.database import PRIVATE


def collect(app: App, biweek: int | None) -> Iterator[tuple[str, bytes]]:
    return _files(app, (game for game in games.all_games(app.db) if biweek in (None, game.biweek)))


def with_lost_exports(app: App, biweek: int | None) -> list[str]:
    wanted = (game for game in games.all_games(app.db) if biweek in (None, game.biweek))
    return [game.number for game in wanted if results.has_lost_export(app.db, game.play)]


def of_games(app: App, wanted: Iterable[Game]) -> dict[str, bytes]:
    return dict(_files(app, wanted))


def _files(app: App, wanted: Iterable[Game]) -> Iterator[tuple[str, bytes]]:
    """Yield each game's files, one at a time, under their own names in a folder for the game."""
    for game in (game for game in wanted if game.result):
        source, taken = results.source(app.db, game.result or 0), set()
        part = f"biweek-{game.biweek:02}" if game.biweek else "playoffs"
        report = [(source.file_name, source.boxscore), ("notes.txt", source.notes.encode())]
        for name, content in [*results.exports(app.db, game.play), *report]:
            if content.strip():
                while name.lower() in taken:
                    name = f"another-{name}"
                taken.add(name.lower())
                yield f"{part}/game-{game.number}-{game.visitor}-at-{game.home}/{name}", content


def write_outbox(app: App, folder: Path) -> int:
    """Write every mail as a file that only this user can read, since mails hold tokens. Return their number."""
    folder.mkdir(parents=True, exist_ok=True)
    count = 0
    for mail in outbox.every_mail(app.db):
        count += 1
        words = "-".join(fold(without_token(mail.subject)).split())[:60]
        path = folder / f"{mail.id:06}-{words}.eml"
        path.touch(mode=PRIVATE)
        path.write_bytes(mail.raw)
    return count
