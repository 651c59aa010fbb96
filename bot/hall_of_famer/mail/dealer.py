"""Runs the tables that play by mail: answers a mail, chases the silent, and stores what changed."""

import logging
from collections.abc import Mapping
from datetime import UTC, datetime

from bot.errors import BotError
from bot.hall_of_famer.mail import letters
from bot.hall_of_famer.mail.envelopes import SUBJECT_TAG, Answer, Letter, Room, commands_in
from bot.hall_of_famer.mail.letters import Cover
from bot.hall_of_famer.mail.member_mail import UNSAVED, Visit
from bot.hall_of_famer.mail.table import HOST, Table
from bot.hall_of_famer.play import saved
from bot.hall_of_famer.play.view import words
from bot.store import card_tables

log = logging.getLogger(__name__)

MOST_COMMANDS = 30
SILENCES_ALLOWED = 2  # in a row; then the computer keeps the seat, so that one absentee cannot stretch a game to a year


def answer(room: Room, sender: str, subject: str, text: str) -> Answer:
    sender = sender.lower()
    if sender not in room.members:
        return Answer(False, words("summary", stranger=True).strip(), [])
    tag = SUBJECT_TAG.search(subject)
    answering = (int(tag[1]), tag[2].lower()) if tag and tag[1] else None
    name = room.members[sender].strip() or sender.partition("@")[0]
    visit = Visit(_open(card_tables.unfinished(room.db)), sender, name, room.now, answering)
    found = commands_in(subject, text)
    if len(found) > MOST_COMMANDS:
        visit.cover.notice, found = "too_long", []
    visit.carry_out(found)
    done = [receipt.verb for receipt in visit.cover.receipts if receipt.outcome == "done"]
    refused = any(receipt.outcome == "refused" for receipt in visit.cover.receipts)
    if not done and not refused and not visit.cover.notice:
        visit.cover.notice = "no_command"
    summary = words("summary", verbs=list(dict.fromkeys(done)), refused=refused, stranger=False)
    return Answer(bool(done), summary.strip(), _letters_after(room, visit), bool({"new", "join", "start"} & set(done)))


def _letters_after(room: Room, visit: Visit) -> list[Letter]:
    if UNSAVED in visit.tables:
        table_id = card_tables.add(room.db, "")
        visit.tables[table_id] = visit.tables.pop(UNSAVED)
        visit.changed = visit.changed - {UNSAVED} | {table_id}
    visit.cover.lobbies = [letters.lobby_facts(table_id, table) for table_id, table in visit.lobbies().items()]
    place, written = visit.place(), []
    for table_id in sorted(visit.changed):
        table = visit.tables[table_id]
        covers = {} if table.sitting else {HOST: Cover(notice="seats_changed")}
        if place and place[0] == table_id:
            covers[place[2]] = visit.cover
        written += _play_on(room, table_id, table, covers)
    if place is None:
        written.append(letters.to_unseated(visit.address, visit.cover))
    elif place[0] not in visit.changed:
        written.append(letters.to_guest(*place, visit.cover, room.patience))
    return written


def chase(room: Room, due_tables: Mapping[int, str]) -> list[Letter]:
    """Reminds the silent, and plays for those who were reminded. Nobody is played for without his reminder's time."""
    written = []
    for table_id, table in _open(due_tables).items():
        _unseat_former_members(room, table)
        for guest in table.guests:
            if guest.silent_since and (guest.address in room.unreached or guest.silent_since > room.now.timestamp()):
                guest.silent_since = room.now.timestamp()  # his time runs from delivery, and never from the future
        covers = {
            seat: Cover(notice=_chase_guest(room, table, seat))
            for seat, guest in enumerate(table.guests)
            if (due := guest.due(room.patience)) is not None and due <= room.now.timestamp()
        }
        written += _play_on(room, table_id, table, covers)
    return written


def _chase_guest(room: Room, table: Table, seat: int) -> str:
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


def _unseat_former_members(room: Room, table: Table) -> None:
    for seat, guest in reversed(list(enumerate(table.guests))):
        if guest.address not in room.members and not guest.left:
            table.give_up_seat(seat)


def _play_on(room: Room, table_id: int, table: Table, covers: Mapping[int, Cover]) -> list[Letter]:
    if table.sitting:
        _unseat_former_members(room, table)
        table.sitting.play_on()
    written = letters.after_play(table_id, table, covers, room.now, room.patience)
    dues = [due for guest in table.guests if (due := guest.due(room.patience)) is not None]
    due_at = datetime.fromtimestamp(min(dues), UTC) if dues and not table.finished else None
    card_tables.update(room.db, table_id, saved.dumps(table), table.finished, due_at)
    return written


def _open(states: Mapping[int, str]) -> dict[int, Table]:
    """A table that cannot be opened is left as it is: it must not stop the others, or the league's mail."""
    tables = {}
    for table_id, state in states.items():
        try:
            tables[table_id] = saved.loads(Table, state, f"Hall of Famer table {table_id}")
        except BotError as error:
            log.warning("%s", error)
    return tables
