"""The game at one screen. It is saved after every entry, so no way of leaving loses it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from io import TextIOWrapper
from pathlib import Path

from rich.console import Console

from bot.errors import BotError
from bot.hall_of_famer.play import commands
from bot.hall_of_famer.play.orders import is_queued, obey
from bot.hall_of_famer.play.progress import Orders, Sitting, new_sitting
from bot.hall_of_famer.play.saved import Saved
from bot.hall_of_famer.play.view import View, blocks, explain, is_play_by_play, view_of, words
from bot.hall_of_famer.rules import engine
from bot.hall_of_famer.rules.moves import IllegalMove, Move
from bot.hall_of_famer.rules.state import CONFERENCES, FEWEST_SEATS, MOST_SEATS
from bot.messages.plain import as_text

# The verb may be left out where it is the obvious one.
USUAL_VERB = {"open": "open", "pts": "pt", "train": "train", "card": "play", "give": "give"}
SHORTHAND = {"y": "open", "yes": "open", "n": "stop", "no": "stop", "?": "help"}


@dataclass
class SavedGame(Saved):
    KIND = "Hall of Famer game"

    sitting: Sitting
    people: int  # they have the first seats
    news_shown: int = 0

    def is_sound(self) -> bool:
        return self.sitting.is_sound()


def load(path: Path) -> SavedGame | None:
    try:
        return SavedGame.loads(path.read_bytes(), str(path))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BotError(f"{path} cannot be read: {error.strerror}.") from error


def save(path: Path, game: SavedGame) -> None:
    partial = path.with_name(path.name + ".partial")
    try:
        with partial.open("w", encoding="utf-8") as file:
            file.write(game.dumps())
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise BotError(f"The game cannot be saved in {path}: {error.strerror}.") from error


def play(path: Path, seats: int | None, people: list[str], seed: int | None) -> None:
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # a stray byte is a wrong entry like any other
    game = load(path)
    if game and game.sitting.game.phase == "over":
        game = None
    if game and (seats or people or seed is not None):
        raise BotError(f"{path} holds an unfinished game. Give no options to go on with it, or name another file.")
    try:
        if game:
            _say("resumed", path=path)
        else:
            game = _set_up(seats, people, seed)
            save(path, game)
        Screen(game, path).run()
    except (EOFError, KeyboardInterrupt):
        # Not saved again here: Ctrl-C may have come in the middle of a move.
        _say("saved" if game and path.exists() else "not_begun", path=path)


def _say(line: str, **facts: object) -> None:
    print(words("terminal", line=line, **facts), end="")


def _show(template: str, **facts: object) -> None:
    if text := as_text(blocks(template, by_mail=False, **facts)):
        print(f"\n{text}")


def _ask(line: str, **facts: object) -> str:
    entry = input(words("terminal", line=line, **facts).rstrip() + " ").strip()
    if entry.lower() in ("quit", "exit", "save"):
        raise EOFError
    return entry


def _ask_number(line: str, lowest: int, highest: int, usual: int) -> int:
    allowed = {str(number): number for number in range(lowest, highest + 1)} | {"": usual}
    while (entry := _ask(line, lowest=lowest, highest=highest, usual=usual)) not in allowed:
        _say("not_in_range", lowest=lowest, highest=highest)
    return allowed[entry]


def _set_up(seats: int | None, people: list[str], seed: int | None) -> SavedGame:
    _say("welcome")
    if not people:
        seats = seats or _ask_number("seats", FEWEST_SEATS, MOST_SEATS, FEWEST_SEATS)
        count = _ask_number("people", 0, seats, 1)
        people = [_ask("name", number=number) or f"Player {number}" for number in range(1, count + 1)]
    return SavedGame(new_sitting(people, [Orders() for _ in people], seats, seed), len(people))


class Screen:
    def __init__(self, record: SavedGame, path: Path) -> None:
        self.record, self.path = record, path
        self.sitting, self.game = record.sitting, record.sitting.game
        # On a shared screen, how much of the news each person has seen in private.
        self.read_in_private = dict.fromkeys(range(record.people), 0)

    def run(self) -> None:
        self.sitting.play_on()
        while True:
            self._show_news()
            save(self.path, self.record)
            waiting = engine.waiting(self.game)
            if not waiting:
                return
            seat = next(iter(waiting))
            if self.record.people > 1 and self.game.series_of(seat):
                self._play_in_private(seat)
            else:
                self._take_entry(seat)

    def _show_news(self) -> None:
        view = view_of(self.game, 0 if self.record.people == 1 else None, self.record.news_shown)
        people = set(range(self.record.people))
        news = [e for e in view.news if not is_play_by_play(e) or people.intersection(e.facts["seats"])]
        _show("news", view=replace(view, news=news))
        self.record.news_shown = len(self.game.news)

    def _play_in_private(self, seat: int) -> None:
        name, chapter = self.game.players[seat].name, self.sitting.chapter(seat)
        _ask("pass_keyboard", name=name)
        with _private_screen():
            while engine.decision(self.game, seat) and self.sitting.chapter(seat) == chapter:
                _show("news", view=self._own_news(seat))
                self._take_entry(seat)

    def _own_news(self, seat: int) -> View:
        dealt = max(
            at for at, event in enumerate(self.game.news) if event.kind == "series" and seat in event.facts["seats"]
        )
        view = view_of(self.game, seat, max(dealt, self.read_in_private[seat]))
        self.read_in_private[seat] = len(self.game.news)
        return replace(view, news=[event for event in view.news if event.secret_of == seat or is_play_by_play(event)])

    def _take_entry(self, seat: int) -> None:
        """Ask until the player has made a move."""
        view = view_of(self.game, seat, len(self.game.news))
        _show("question", view=view)
        while True:
            entry = _ask("prompt", name=self.game.players[seat].name)
            if view.decision == "open" or entry == "?":
                entry = SHORTHAND.get(entry.lower(), entry)
            command = commands.read(entry)
            verb = command.verb if command and not command.unreadable else ""
            if verb in ("help", "status"):
                _show(verb, view=view)
                continue
            try:
                if view.decision in USUAL_VERB:
                    usual = USUAL_VERB[view.decision]
                    self._obey(seat, f"{usual} {entry}" if entry and not command else entry, usual)
                elif verb == "auto":
                    self._obey(seat, entry, verb)
                else:
                    self._pick(seat, entry)
                break
            except IllegalMove as error:
                print(explain(error))
        self.sitting.play_on()
        save(self.path, self.record)

    def _obey(self, seat: int, entry: str, usual_verb: str) -> None:
        """Make the moves in one entry. As in a mail, the moves before an illegal one stand."""
        typed = commands.read_all([entry])
        if not typed or any(move.verb not in commands.MOVE_VERBS for move in typed):
            raise IllegalMove("unreadable", verb=usual_verb)
        if typed[0].unreadable:
            raise IllegalMove("unreadable", verb=typed[0].verb)
        chapter, done = self.sitting.chapter(seat), []
        try:
            for command in typed:
                obey(self.sitting, seat, command, chapter)
                done.append(command)
        except IllegalMove as error:
            if not done:
                raise
            print(f'"{typed[len(done)].line}": {explain(error)}')
        self.sitting.play_on()
        for command in done:
            if is_queued(self.sitting, seat, command.verb):
                _say("queued", command=command)

    def _pick(self, seat: int, entry: str) -> None:
        if engine.decision(self.game, seat) == "conference":
            fits = [name for name in CONFERENCES if name.lower().startswith(entry.lower())]
            engine.apply(self.game, seat, Move("conference", fits[0] if fits else entry))
        elif entry:
            engine.apply(self.game, seat, Move("team", entry))
        else:
            self.sitting.orders[seat].team = ""


@contextmanager
def _private_screen() -> Iterator[None]:
    """Use the terminal's alternate screen, which leaves nothing behind to scroll back to."""
    console = Console()
    try:
        console.set_alt_screen(True)
        console.clear()
        yield
    finally:
        console.clear()
        console.set_alt_screen(False)
