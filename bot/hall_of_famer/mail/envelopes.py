"""What passes between the league's mail and the game."""

import re
import sqlite3
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.hall_of_famer.play import commands
from bot.hall_of_famer.play.commands import Command
from bot.messages.blocks import Block

# Loose about spaces: a long subject is folded on its way.
SUBJECT_TAG = re.compile(r"\[HOF(?:\s*([0-9]{1,9})\s*-\s*([a-z0-9]+))?\]", re.IGNORECASE)


@dataclass(frozen=True)
class Letter:
    to: str
    subject: str
    content: list[Block]


@dataclass(frozen=True)
class Room:
    db: sqlite3.Connection
    now: datetime
    members: Mapping[str, str]  # lower-case address -> display name
    patience: timedelta  # silence before a reminder; as long again and he is played for
    unreached: Collection[str] = ()  # addresses whose letters have not been delivered yet


@dataclass(frozen=True)
class Answer:
    accepted: bool  # if not, nothing was changed
    summary: str  # for the commissioner, who may be playing: it names no card
    letters: list[Letter]
    is_random: bool = False  # it drew a seat's code or a game's seed, which a second reading would not repeat


def commands_in(subject: str, text: str) -> list[Command]:
    lines = [line.strip() for line in text.splitlines()]
    if "--" in lines:
        lines = lines[: lines.index("--")]
    if SUBJECT_TAG.search(subject):
        return commands.read_all(lines)
    found = commands.read_all(line for line in lines if commands.ADDRESSED.match(line.lstrip('*_"“')))
    if not found and commands.ADDRESSED.match(subject.strip()):
        return [command for command in commands.read_all([subject]) if not command.unreadable]
    return found
