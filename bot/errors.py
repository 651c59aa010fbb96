"""Every fault that the bot can explain. The message is written for the person who must mend it."""

from collections.abc import Sequence


class BotError(Exception):
    pass


class ConfigError(BotError):
    pass


class StoreError(BotError):
    pass


class ServerError(BotError):
    """A mail server could not be reached, or turned the bot away."""


class Refusal(BotError):
    """A command that cannot be carried out."""


class UnknownName(Refusal):
    """A name that fits no player or team, or more than one."""

    def __init__(self, message: str, typed: str = "", choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.typed, self.choices = typed, choices  # the name as it was given, and those that it may stand for


class OverLimit(BotError):
    """A mail or a file is past one of the stated limits."""


class Unreadable(BotError):
    """A file that cannot be read without guessing.

    `cause` does not mention the line, so that many files held for one cause can be listed as one.
    """

    def __init__(
        self,
        cause: str,
        line_number: int | None = None,
        line: str = "",
        *,
        name: str = "",
        suggestion: str = "",
        column: str = "",
        teams: tuple[str, str] | None = None,
    ) -> None:
        where = f'Line {line_number} ("{" ".join(line.split())[:100]}"): ' if line_number else ""
        super().__init__(where + cause)
        self.cause, self.line_number = cause, line_number
        self.name, self.suggestion = name, suggestion  # a name that fits nobody, and the nearest player
        self.teams = teams  # visitor and home, if the reader got that far
        self.found: list[str] = []  # sentences on what the reader had made out by then
        self.column = column  # such as "IT = minutes", where naming a column would help


class BadTable(BotError):
    """A table with bad rows, every one of them listed."""

    def __init__(self, problems: list[str]) -> None:
        super().__init__("Nothing was imported.\n" + "\n".join(problems))
        self.problems = problems
