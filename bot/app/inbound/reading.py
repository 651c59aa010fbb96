"""What has been made of one mail's words so far."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from bot.app.commands import carrying_out
from bot.app.commands.call import Call
from bot.app.commands.verbs import VERBS
from bot.app.incoming import Incoming
from bot.app.services import picks
from bot.errors import BotError
from bot.formats.commands import Command
from bot.formats.english import courtesy, scan, statements
from bot.formats.english.scan import Scan, Token
from bot.formats.english.statements import Statement
from bot.mail import message
from bot.messages.blocks import Offer
from bot.store import inbox, rulings

MOST_REHEARSALS = 250


@dataclass
class Reading:
    incoming: Incoming
    said: list[Statement]  # one that has been used up is replaced by an empty string
    place: int = 0  # of the statement that is being read
    commands: list[Command] = field(default_factory=list)
    loose: list[Scan] = field(default_factory=list)  # the sentences that were neither commands nor courtesy
    unread: list[str] = field(default_factory=list)  # those of which nothing was made
    is_plain: bool = True  # the mail holds nothing but commands and courtesy
    is_for_a_person: bool = False  # the commissioner should see the mail, though each sentence was read
    remedies: list[Offer] = field(default_factory=list)  # for the commissioner, who gets them with the mail
    suggestions: list[Offer] = field(default_factory=list)  # look-ups that may answer an unread question
    declined: list[str] = field(default_factory=list)  # the commands to which he has just said no
    rehearsals: int = 0

    @property
    def changes(self) -> list[Command]:
        return [command for command in self.commands if VERBS[command.verb].changes]

    @property
    def answered_kind(self) -> str:
        return self.incoming.quoted.kind if self.incoming.quoted else ""

    @property
    def offers(self) -> list[Offer]:
        """The commands that the answered mail offers."""
        offers = self.incoming.quoted.offers if self.incoming.quoted else []
        return [offer for offer in offers if offer.command.partition(" ")[0] in VERBS and offer.command != "YES"]

    @cached_property
    def receipted(self) -> list[Token]:
        """The player whose claim or release the answered mail confirms."""
        cancels = [offer for offer in self.offers if offer.command.startswith("CANCEL")]
        named = self.scan(cancels[0].command).players if len(cancels) == 1 else []
        return [player for player in named if player.word != "RIVAL"]

    @property
    def verb_for_a_claim(self) -> str:
        """SIGN, or PICK while the entry draft runs."""
        return "PICK" if picks.is_running(self.incoming.app) else "SIGN"

    def add(self, found: Iterable[Command]) -> None:
        self.commands += [replace(command, place=self.place) for command in found]

    def sentences(self) -> list[str]:
        """Return all that he says, apart from courtesy and commands in capitals."""
        prose = (each for each in self.said if isinstance(each, str) or not each.deliberate)
        return [text for text in map(statements.text_of, prose) if not courtesy.is_courtesy(text)]

    def scan(self, text: str) -> Scan:
        return scan.scan(text, self.incoming.app.directory(), self.incoming.teams)

    def resolved(self, sentence: Scan) -> Scan:
        """Return the sentence with "he" and "him" as the player last named, in this mail or the one that it answers."""
        if sentence.players or not re.search(r"\b(?:hes?|him|his)\b", sentence.shape):
            return sentence
        above = [*map(statements.text_of, self.said[: self.place][::-1][:3]), self.incoming.mail.topic]
        named = next(filter(None, (self.scan(text).players for text in above)), None) or self._answered_players()
        return sentence.with_pronouns_as(named[0]) if len(named) == 1 else sentence

    def _answered_players(self) -> list[Token]:
        """Return the player of the thread's ruling, else those in its offers, its question or the sender's commands."""
        incoming, db, directory = self.incoming, self.incoming.app.db, self.incoming.app.directory()
        ruling = rulings.current(db, incoming.game.play) if incoming.game else None
        if ruling and ruling.player in directory.players:
            return [scan.token_for(directory.players[ruling.player], incoming.teams)]
        if not incoming.quoted:
            return []
        settings = incoming.app.settings
        thread = message.read_headers(incoming.quoted.raw, settings.address, settings.list_address).thread
        earlier = inbox.twin(db, incoming.id, thread[0]) if thread else None  # the mail that the bot was answering
        given = [item.slot for item in inbox.items_of(db, earlier or 0) if item.sender == incoming.mail.sender]
        offered = [*(offer.command for offer in self.offers), *incoming.question.lines]
        return self.scan("; ".join(offered)).players or self.scan("; ".join(given)).players

    def obstacle(self, command: Command) -> BotError | None:
        """Return why the command would fail once it was confirmed. It is tried, and rolled back."""
        verb, call = VERBS[command.verb], Call.of(self.incoming)
        if verb.publishes or verb.mails_itself:  # too slow to try, and a stale draft is answered with a fresh one
            return None if call.may_publish and verb.fits(command.rest) else BotError("He cannot give that.")
        self.rehearsals += 1
        if self.rehearsals > MOST_REHEARSALS:
            return BotError("The mail has too many sentences that might be commands.")
        meant = self.verb_for_a_claim if verb.name == "SIGN" else verb.name
        return carrying_out.rehearse(call, replace(command, verb=meant))

    def works(self, command: Command) -> bool:
        return self.obstacle(command) is None
