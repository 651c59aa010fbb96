"""The game at one screen. It is saved after every entry, so no way of leaving loses it."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from io import TextIOWrapper
from pathlib import Path
from typing import ClassVar

from rich.console import Console

from bot.errors import BotError
from bot.hall_of_famer.play import commands, saved
from bot.hall_of_famer.play.orders import MOVES, is_queued, obey
from bot.hall_of_famer.play.progress import Orders, Sitting
from bot.hall_of_famer.play.view import View, blocks, explain, is_play_by_play, view_of, words
from bot.hall_of_famer.rules import engine, moves, teams
from bot.hall_of_famer.rules.moves import Decision, IllegalMove
from bot.hall_of_famer.rules.state import CONFERENCES, FEWEST_SEATS, MOST_SEATS
from bot.messages.plain import as_text

# The verb may be left out where it is the obvious one.
USUAL_VERB: dict[Decision, str] = {"open": "open", "pts": "pt", "train": "train", "card": "play", "give": "give"}
SHORTHAND = {"y": "open", "yes": "open", "n": "stop", "no": "stop", "?": "help"}


@dataclass
class SavedGame:
    KIND: ClassVar[str] = "Hall of Famer game"

    sitting: Sitting
    people: int  # they have the first seats
    news_shown: int = 0

    def is_sound(self) -> bool:
        return saved.adds_up(self.sitting)


def load(path: Path) -> SavedGame | None:
    try:
        return saved.loads(SavedGame, path.read_bytes(), str(path))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BotError(f"{path} cannot be read: {error.strerror}.") from error


def save(path: Path, game: SavedGame) -> None:
    partial = path.with_name(path.name + ".partial")
    try:
        with partial.open("w", encoding="utf-8") as file:
            file.write(saved.dumps(game))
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
    computers = (seats or max(FEWEST_SEATS, len(people))) - len(people)
    game = engine.new_game(teams.seat_names(people, computers), secrets.token_hex(16) if seed is None else str(seed))
    orders = [Orders() for _ in people] + [Orders(handed_over=["game"]) for _ in range(computers)]
    return SavedGame(Sitting(game, orders), len(people))


class Screen:
    def __init__(self, record: SavedGame, path: Path) -> None:
        self.record, self.path = record, path
        self.sitting, self.game = record.sitting, record.sitting.game
        self.shared = record.people > 1
        # On a shared screen, how far each has read of his own series.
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
            if self.shared and self.game.series_of(seat):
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
        with _curtain():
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
        """Asks until he has made a move."""
        view = view_of(self.game, seat, len(self.game.news))
        assert view.decision is not None
        _show("question", view=view)
        while True:
            try:
                if self._act(seat, view.decision, _ask("prompt", name=self.game.players[seat].name), view):
                    break
            except IllegalMove as error:
                print(explain(error))
        self.sitting.play_on()
        save(self.path, self.record)

    def _act(self, seat: int, decision: Decision, entry: str, view: View) -> bool:
        entry = SHORTHAND.get(entry.lower(), entry) if decision == "open" or entry == "?" else entry
        command = commands.read(entry)
        if command and command.verb in ("help", "status") and not command.unreadable:
            _show(command.verb, view=view)
            return False
        if decision not in USUAL_VERB:
            self._pick(seat, decision, entry)
            return True
        typed = commands.read_all([f"{USUAL_VERB[decision]} {entry}" if entry and command is None else entry])
        if not typed or any(move.verb not in MOVES for move in typed):
            raise IllegalMove("unreadable", verb=USUAL_VERB[decision])
        self._obey(seat, typed)
        return True

    def _obey(self, seat: int, typed: list[commands.Command]) -> None:
        """As in a mail, the moves before an illegal one stand."""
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

    def _pick(self, seat: int, decision: Decision, entry: str) -> None:
        command = commands.read(entry)
        if command and command.verb == "auto" and not command.unreadable:
            obey(self.sitting, seat, command, self.sitting.chapter(seat))
        elif decision == "conference":
            fits = [name for name in CONFERENCES if name.lower().startswith(entry.lower())]
            engine.apply(self.game, seat, moves.PickConference(fits[0] if fits else entry))
        elif entry:
            engine.apply(self.game, seat, moves.PickTeam(entry))
        else:
            self.sitting.orders[seat].team = ""


@contextmanager
def _curtain() -> Iterator[None]:
    """The terminal's alternate screen, which leaves nothing behind to scroll back to."""
    console = Console()
    try:
        console.set_alt_screen(True)
        console.clear()
        yield
    finally:
        console.clear()
        console.set_alt_screen(False)
