"""The game's door to the mail. Every poll comes by and few concern the game, so the game itself is imported late."""

from bot.hall_of_famer.mail.envelopes import SUBJECT_TAG, Answer, Letter, Room, commands_in
from bot.store import card_tables


def is_game_mail(subject: str, text: str) -> bool:
    return bool(SUBJECT_TAG.search(subject) or commands_in(subject, text))


def answer(room: Room, sender: str, subject: str, text: str) -> Answer:
    from bot.hall_of_famer.mail import dealer

    return dealer.answer(room, sender, subject, text)


def chase(room: Room) -> list[Letter]:
    due_tables = (
        card_tables.unfinished(room.db) if room.unreached else card_tables.due(room.db, room.now, room.patience)
    )
    if not due_tables:
        return []
    from bot.hall_of_famer.mail import dealer

    return dealer.chase(room, due_tables)
