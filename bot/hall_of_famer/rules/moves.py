"""The decisions that a game can wait for, and the moves that answer them."""

from typing import Any, Literal, NamedTuple

from bot.errors import Refusal

Decision = Literal["conference", "team", "open", "pts", "train", "card", "give"]
MoveKind = Literal["conference", "team", "open", "stop", "pt", "train", "play", "sim", "simont", "give"]

ANSWERS: dict[Decision, tuple[MoveKind, ...]] = {
    "conference": ("conference",),
    "team": ("team",),
    "open": ("open", "stop"),
    "pts": ("pt",),
    "train": ("train",),
    "card": ("play", "sim", "simont"),
    "give": ("give",),
}


class Move(NamedTuple):
    kind: MoveKind
    choice: Any = None  # the conference, the team, the number of PTs, a stat for each TPE, or the card


class IllegalMove(Refusal):
    """A refusal that is raised before anything is changed. templates/hof/why.txt has the words for each reason."""

    def __init__(self, reason: str, **facts: object) -> None:
        super().__init__(reason)
        self.reason, self.facts = reason, facts
