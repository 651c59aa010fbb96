"""A made-up league's owners, who know the game only through their letters."""

import re
from contextlib import closing
from datetime import UTC, datetime, timedelta

from bot.hall_of_famer import mail
from bot.hall_of_famer.mail.table import Table
from bot.messages.plain import as_text
from bot.store.database import connect

ANN, BOB, CY, DI, ED = (f"{name}@example.org" for name in ("ann", "bob", "cy", "di", "ed"))
PATIENCE = timedelta(days=2)


class Post:
    """Opens the database afresh for each mail, as a restarted bot would."""

    def __init__(self, path):
        self.path, self.now, self.letters = path, datetime(2003, 10, 1, tzinfo=UTC), []
        self.members = {address: address.partition("@")[0].title() for address in (ANN, BOB, CY, DI, ED)}
        connect(path, create=True).close()

    def _in_room(self, job):
        with closing(connect(self.path)) as db, db.transaction():
            return job(mail.Room(db, self.now, self.members, PATIENCE))

    def send(self, sender, text, subject="cards"):
        assert mail.is_game_mail(subject, text)
        before = self.rows()
        answer = self._in_room(lambda room: mail.answer(room, sender, subject, text))
        assert answer.accepted or self.rows() == before
        self.letters += answer.letters
        return answer

    def reply(self, sender, text, letter=None):
        return self.send(sender, text, "Re: " + (letter or self.last(sender)).subject)

    def wait(self, time):
        self.now += time
        letters = self._in_room(lambda room: mail.chase(room, has_all_mail=True))
        self.letters += letters
        return letters

    def last(self, address):
        return next(letter for letter in reversed(self.letters) if letter.to == address)

    def sql(self, statement, *values):
        return self._in_room(lambda room: [tuple(row) for row in room.db.execute(statement, values)])

    def rows(self):
        return self.sql("SELECT * FROM card_table")

    def game(self):
        return Table.loads(self.rows()[0][1], "the table").sitting.game

    def seat(self, *people):
        self.send(people[0], "HOF NEW")
        for person in people[1:]:
            self.send(person, "HOF JOIN 1")
        self.send(people[0], "HOF START")

    def play_until(self, done):
        while not done():
            letter = next(self.last(to) for to in self.members if self.is_asked(to))
            assert self.reply(letter.to, first_choice(text_of(letter))).accepted

    def is_asked(self, address):
        return any(letter.to == address for letter in self.letters) and ": your " in self.last(address).subject


def text_of(letter):
    return as_text(letter.content)


def choices(text):
    return re.findall(r"^- To [^:\n]+: ([A-Z]{2}.*?)(?: each stat and its dice)?$", text, re.MULTILINE)


def first_choice(text):
    offered = choices(text)
    return "OPEN 2\nPT 2\nTRAIN defence 4 checking 4 fighting 4 passing 4" if offered[0] == "OPEN" else offered[0]


def hand_in(letter):
    return re.search(r"^Your hand: (.*)", text_of(letter), re.MULTILINE)[1].split()
