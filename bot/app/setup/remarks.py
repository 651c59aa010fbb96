"""What the doctor says. A fault stops the bot from doing its work; a note is for the commissioner to weigh."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Remark:
    level: Literal["ok", "note", "FAULT"]
    text: str
    remedy: str = ""
