"""What the bot has asked somebody. It is kept with the token of the mail that asks."""

import json
from dataclasses import asdict, dataclass, field

BLANK = "___"


@dataclass
class Question:
    lines: list[str] = field(default_factory=list)  # the commands that a YES carries out
    blank: str = ""  # a command with a BLANK in it, which a name or a number fills
    choices: list[str] = field(default_factory=list)  # what may fill it, where that is known
    wants_any_words: bool = False  # the blank is for a reason
    wants_firm_yes: bool = False  # he has wavered, so an "OK" may only mean that he has read it
    files_from: int | None = None  # an earlier mail that holds the commands' attachments

    def __bool__(self) -> bool:
        return bool(self.lines or self.blank)

    def stored(self) -> str:
        return json.dumps(asdict(self)) if self else ""


def restored(stored: str) -> Question:
    """Commands alone may also be stored one to a line."""
    return Question(**json.loads(stored)) if stored.startswith("{") else Question(stored.splitlines())
