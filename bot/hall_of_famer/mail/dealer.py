"""Runs the tables that play by mail: answers a mail, chases silent players, and stores what changed."""

import logging
from collections.abc import Mapping
from datetime import UTC, datetime

from bot.errors import BotError
from bot.hall_of_famer.mail import Answer, Letter, Room, letters
from bot.hall_of_famer.mail.letters import Cover, Receipt
from bot.hall_of_famer.mail.table import HOST, Guest, Table
from bot.hall_of_famer.play.commands import Command
from bot.hall_of_famer.play.orders import obey
from bot.hall_of_famer.play.view import explain, words
from bot.hall_of_famer.rules import teams
from bot.hall_of_famer.rules.moves import IllegalMove
from bot.hall_of_famer.rules.state import FEWEST_SEATS, MOST_SEATS
from bot.store import card_tables

log = logging.getLogger(__name__)

MOST_COMMANDS = 30
LONGEST_ECHO = 50
SILENCES_ALLOWED = 2  # in a row; then the computer keeps the seat, so that one absentee cannot stretch a game to a year


class MemberMail:
    """One mail, carried out line by line. A member sits at one table at a time, so only JOIN has to name a table."""

    def __init__(self, room: Room, address: str, answering: tuple[int, str] | None) -> None:
        self.room, self.address = room, address
        self.answering = answering  # the table and the code in the mail's subject
        self.tables = _load(card_tables.unfinished(room.db))
        self.cover = Cover()
        self.changed: set[int] = set()
        self.chapter: str | None = None  # where the game stood at the mail's first move

    def answer(self, commands: list[Command]) -> Answer:
        if self.address not in self.room.members:
            return Answer(False, words("summary", stranger=True).strip(), [])
        if len(commands) > MOST_COMMANDS:
            self.cover.notice, commands = "too_long", []
        for command in commands:
            self.cover.receipts.append(Receipt(command.line[:LONGEST_ECHO], command.verb, *self._try(command)))
        done, refused = self.cover.verbs("done"), self.cover.verbs("refused")
        if not done and not refused and not self.cover.notice:
            self.cover.notice = "no_command"
        summary = words("summary", verbs=done, refused=refused, stranger=False).strip()
        return Answer(bool(done), summary, self._letters(), bool({"new", "join", "start"} & set(done)))

    def _try(self, command: Command) -> tuple[str, str]:
        """Return the outcome and its reason. Moves before a refusal stand: undoing a SIM would give a free look."""
        if command.unreadable == "talk":
            return "talk", ""
        if self.cover.verbs("refused"):
            return "skipped", ""
        try:
            self._carry_out(command)
        except IllegalMove as error:
            return "refused", explain(error)
        return "done", ""

    def _carry_out(self, command: Command) -> None:
        if command.unreadable:
            raise IllegalMove("unreadable", verb=command.verb)
        place = self._place()
        if command.verb == "tables":
            self.cover.notice = "tables"
        elif command.verb in ("new", "join"):
            if place:
                raise IllegalMove("already_seated", table_id=place[0])
            if command.team:
                teams.check_name(command.team)
            name = self.room.members[self.address].strip() or self.address.partition("@")[0]
            guest = Guest(self.address, name, command.team, command.conference)
            self.changed.add((self._new if command.verb == "new" else self._join)(guest, command.number))
        elif command.verb not in ("help", "status"):  # for these two, the letter looks at the receipts
            if not place:
                raise IllegalMove("left_that_table" if self.answering else "not_seated")
            self._act_at_table(*place, command)
            self.changed.add(place[0])

    def _place(self) -> tuple[int, Table, int] | None:
        """Return the sender's table, with its id, and seat."""
        for table_id, table in self.tables.items():
            for seat, guest in enumerate(table.guests):
                if guest.address == self.address and not guest.left:
                    return table_id, table, seat
        return None

    def _lobbies(self) -> dict[int, Table]:
        return {table_id: table for table_id, table in self.tables.items() if table.guests and not table.sitting}

    def _new(self, host: Guest, seats: int | None) -> int:
        if seats is not None and not FEWEST_SEATS <= seats <= MOST_SEATS:
            raise IllegalMove("seats")
        if "new" in self.cover.verbs("done"):
            raise IllegalMove("one_table_a_mail")
        host.start_clock(self.room.now)
        table_id = card_tables.add(self.room.db, "")
        self.tables[table_id] = Table([host], seats)
        return table_id

    def _join(self, guest: Guest, table_id: int | None) -> int:
        lobbies = self._lobbies()
        if table_id is None and len(lobbies) == 1:
            [table_id] = lobbies
        if table_id is None or table_id not in lobbies:
            raise IllegalMove("no_such_lobby", table_id=table_id)
        table = lobbies[table_id]
        if guest.team and any(other.team.casefold() == guest.team.casefold() for other in table.guests):
            raise IllegalMove("team_taken")
        table.guests.append(guest)
        if not table.free_seats:
            table.start()
        return table_id

    def _act_at_table(self, table_id: int, table: Table, seat: int, command: Command) -> None:
        guest, sitting = table.guests[seat], table.sitting
        if command.verb == "start":
            if sitting or seat != HOST:
                raise IllegalMove("already_started" if sitting else "not_the_host")
            table.start()
        # MANUAL needs no code: it is harmless, and the player may have had no letter for seasons.
        elif sitting and command.verb != "manual" and self.answering != (table_id, guest.code):
            raise IllegalMove("stale" if self.answering else "not_a_reply")
        elif command.verb == "leave":
            table.give_up_seat(seat)
        elif not sitting:
            raise IllegalMove("not_started")
        else:
            if self.chapter is None:
                self.chapter = sitting.chapter(seat)
            obey(sitting, seat, command, self.chapter)
            guest.times_played_for = 0
            self.cover.moved |= command.verb != "manual"

    def _letters(self) -> list[Letter]:
        self.cover.lobbies = self._lobbies()
        place, written = self._place(), []
        for table_id in sorted(self.changed):
            table = self.tables[table_id]
            covers = {} if table.sitting else {HOST: Cover(notice="seats_changed")}
            if place and place[0] == table_id:
                covers[place[2]] = self.cover
            written += _play_on(self.room, table_id, table, covers)
        if place is None:
            written.append(letters.to_unseated(self.address, self.cover))
        elif place[0] not in self.changed:
            written.append(letters.to_guest(self.room, *place, self.cover))
        return written


def chase(room: Room, states: Mapping[int, str], has_all_mail: bool) -> list[Letter]:
    """Remind silent players, and play for those who stay silent after a reminder."""
    written, now = [], room.now.timestamp()
    for table_id, table in _load(states).items():
        table.unseat_all_but(room.members)
        covers = {}
        for seat, guest in enumerate(table.guests):
            if guest.silent_since is None:
                continue
            if guest.address in room.unreached or guest.silent_since > now:
                guest.silent_since = now  # a clock runs from delivery, and never from the future
            if has_all_mail and guest.silent_since + room.patience.total_seconds() <= now:
                covers[seat] = Cover(notice=_chase_guest(room, table, seat))
        written += _play_on(room, table_id, table, covers)
    return written


def _chase_guest(room: Room, table: Table, seat: int) -> str:
    """Act on a clock that has run out, and return the notice for the player's letter."""
    guest = table.guests[seat]
    if not guest.reminded:
        guest.silent_since, guest.reminded = room.now.timestamp(), True
        return "reminder"
    if table.sitting is None:
        table.start()
        return "started_for_host"
    guest.times_played_for += 1
    for_good = guest.times_played_for >= SILENCES_ALLOWED
    table.sitting.hand_over(seat, "game" if for_good else table.sitting.chapter(seat))
    return "played_for_good" if for_good else "played_for"


def _play_on(room: Room, table_id: int, table: Table, covers: Mapping[int, Cover]) -> list[Letter]:
    """Play until a person is needed, store the table, and return its letters."""
    if table.sitting:
        table.unseat_all_but(room.members)
        table.sitting.play_on()
    written = letters.after_play(room, table_id, table, covers)
    clocks = [guest.silent_since for guest in table.guests if guest.silent_since is not None]
    due_at = datetime.fromtimestamp(min(clocks), UTC) + room.patience if clocks and not table.finished else None
    card_tables.update(room.db, table_id, table.dumps(), table.finished, due_at)
    return written


def _load(states: Mapping[int, str]) -> dict[int, Table]:
    """Open stored tables. A damaged one is skipped, so that it stops neither the others nor the league's mail."""
    tables = {}
    for table_id, state in states.items():
        try:
            tables[table_id] = Table.loads(state, f"Hall of Famer table {table_id}")
        except BotError as error:
            log.warning("%s", error)
    return tables
