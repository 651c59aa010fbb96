"""Saved games and stored tables: JSON that says what it is and which format it has.

A new field needs a default. Any other change to a saved dataclass needs a new FORMAT, and a step in `loads` that
brings the older ones up to date.
"""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, ClassVar, Self

from pydantic import TypeAdapter

from bot.errors import BotError

FORMAT = 1
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass
class Saved:
    KIND: ClassVar[str]

    def is_sound(self) -> bool:
        raise NotImplementedError

    def dumps(self) -> str:
        return json.dumps({"kind": self.KIND, "format": FORMAT, **asdict(self)}, separators=(",", ":"))

    @classmethod
    def loads(cls, text: str | bytes, name: str) -> Self:
        try:
            fields = json.loads(text)
            if not isinstance(fields, dict) or fields.get("kind") != cls.KIND or type(fields.get("format")) is not int:
                raise BotError(f"{name} is not a saved {cls.KIND}.")
            if fields["format"] > FORMAT:
                raise BotError(f"{name} was saved by a newer nshl-bot (format {fields['format']}). Upgrade to open it.")
            value: Self = _adapter(cls).validate_python(fields)
        except ValueError as error:
            raise BotError(f"{name} is damaged, or is not a saved {cls.KIND}.") from error
        if not value.is_sound():
            raise BotError(f"{name} is damaged: its seats or cards do not add up.")
        return value
