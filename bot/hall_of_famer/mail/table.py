"""A table that plays by mail: who sits at it, and what each has been told. These fields are the stored format."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from bot.hall_of_famer.play.progress import Orders, Sitting, new_sitting
from bot.hall_of_famer.play.saved import Saved
from bot.hall_of_famer.rules.state import MOST_SEATS

HOST = 0  # the host's seat
CODE_LETTERS = "bcdfghjkmnpqrstvwxz23456789"
CODE_LENGTH = 8


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


@dataclass
class Guest:
    """A person. People have the first seats, in the order in which they came; the first of them is the host."""

    address: str
    name: str
    team: str = ""
    conference: str = ""
    left: bool = False
    # Letters carry this in their subjects. A move must repeat it, which shows who sent it and what the sender had seen.
    code: str = field(default_factory=new_code)
    scene: str = ""  # the state of play that the code stands for
    question: str = ""  # the decision last asked for, while it is open
    news_read: int = 0
    silent_since: float | None = None  # Unix time of that question, or of the reminder
    reminded: bool = False
    times_played_for: int = 0  # since the guest's last move

    def start_clock(self, now: datetime) -> None:
        self.silent_since, self.reminded = now.timestamp(), False


@dataclass
class Table(Saved):
    KIND = "Hall of Famer table"

    guests: list[Guest]
    seats: int | None = None  # None: as many as come
    sitting: Sitting | None = None  # None until it starts

    @property
    def free_seats(self) -> int:
        return (self.seats or MOST_SEATS) - len(self.guests)

    @property
    def finished(self) -> bool:
        return not self.guests or (self.sitting is not None and self.sitting.game.phase == "over")

    def is_sound(self) -> bool:
        return self.sitting is None or (self.sitting.is_sound() and len(self.guests) <= len(self.sitting.orders))

    def start(self) -> None:
        orders = [Orders(team=guest.team, conference=guest.conference) for guest in self.guests]
        self.sitting = new_sitting([guest.name for guest in self.guests], orders, self.seats)
        self.guests[HOST].silent_since = None

    def unseat_all_but(self, members: Collection[str]) -> None:
        for seat, guest in reversed(list(enumerate(self.guests))):
            if guest.address not in members and not guest.left:
                self.give_up_seat(seat)

    def give_up_seat(self, seat: int) -> None:
        if self.sitting:
            self.guests[seat].left, self.guests[seat].silent_since = True, None
            self.sitting.hand_over(seat, "game")
            return
        gone = self.guests.pop(seat)
        if seat == HOST and self.guests:
            self.guests[HOST].silent_since = gone.silent_since
