"""The game by mail, as the league's app sees it. Few polls concern the game, so the dealer is imported late."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.hall_of_famer.play import commands
from bot.messages.blocks import Block
from bot.store import card_tables
from bot.store.database import Database

# Spaces are allowed because a long subject is folded on its way.
SUBJECT_TAG = re.compile(r"\[HOF(?:\s*([0-9]{1,9})\s*-\s*([a-z0-9]+))?\]", re.IGNORECASE)


@dataclass(frozen=True)
class Letter:
    to: str
    subject: str
    content: list[Block]


@dataclass(frozen=True)
class Room:
    """What the game needs to know of the league."""

    db: Database
    now: datetime
    members: Mapping[str, str]  # lower-case address -> display name
    patience: timedelta  # the silence before a reminder, and again before the computer plays for a person
    unreached: Collection[str] = ()  # addresses whose letters have not been delivered yet


@dataclass(frozen=True)
class Answer:
    accepted: bool  # if not, nothing was changed
    summary: str  # for the commissioner, who may be playing: it names no card
    letters: list[Letter]
    is_random: bool = False  # it drew a seat's code or a game's seed, which a second reading would not repeat


def is_game_mail(subject: str, text: str) -> bool:
    return bool(SUBJECT_TAG.search(subject) or _commands_in(subject, text))


def answer(room: Room, sender: str, subject: str, text: str) -> Answer:
    from bot.hall_of_famer.mail import dealer

    tag = SUBJECT_TAG.search(subject)
    answering = (int(tag[1]), tag[2].lower()) if tag and tag[1] else None
    return dealer.MemberMail(room, sender.lower(), answering).answer(_commands_in(subject, text))


def chase(room: Room, has_all_mail: bool) -> list[Letter]:
    """Keep the players' clocks and, unless their replies may be lying unread, act on those that have run out."""
    states = card_tables.unfinished(room.db) if room.unreached else card_tables.due(room.db, room.now, room.patience)
    if not states:
        return []
    from bot.hall_of_famer.mail import dealer

    return dealer.chase(room, states, has_all_mail)


def _commands_in(subject: str, text: str) -> list[commands.Command]:
    lines = [line.strip() for line in text.splitlines()]
    if "--" in lines:
        lines = lines[: lines.index("--")]
    if SUBJECT_TAG.search(subject):
        return commands.read_all(lines)
    found = commands.read_all(line for line in lines if commands.ADDRESSED.match(line.lstrip('*_"“')))
    if not found and commands.ADDRESSED.match(subject.strip()):
        return [command for command in commands.read_all([subject]) if not command.unreadable]
    return found
