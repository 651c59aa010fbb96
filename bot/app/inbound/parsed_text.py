"""What has been made of one mail's words so far."""

import re
from dataclasses import dataclass, field, replace

from bot.app.commands import carrying_out
from bot.app.commands.call import Call
from bot.app.commands.verbs import written
from bot.app.incoming import Incoming
from bot.errors import BotError
from bot.formats import statements
from bot.formats.commands import Command
from bot.formats.english import courtesy
from bot.formats.mentions import mentioned
from bot.formats.names import Directory
from bot.formats.statements import Statement
from bot.messages.blocks import Offer

MOST_TRIALS = 250
ASKS_FOR_A_MOVE = re.compile(r"\b(?:sign|claim|release|pick up|lock)", re.I)
NOT_SURE = "I am not sure what you meant, so I have done nothing yet."
NO_REASON = "The commissioner's decision"


@dataclass
class ParsedText:
    incoming: Incoming
    said: list[Statement]
    place: int = 0  # of the statement that is being read
    commands: list[Command] = field(default_factory=list)
    prose: dict[int, str] = field(default_factory=dict)  # the statements that were no typed command, by place
    unread: dict[int, str] = field(default_factory=dict)  # those of which nothing was made
    remedies: list[Offer] = field(default_factory=list)  # for the commissioner, who then gets the whole mail
    is_undecided: bool = False  # he answers a question, but neither with yes nor with no
    has_wavered: bool = False  # his words leave a command in doubt, so the commissioner should see them
    trials: int = 0

    @property
    def directory(self) -> Directory:
        return self.incoming.app.directory()

    @property
    def following(self) -> str:
        """The statement after this one."""
        return "".join(map(statements.text_of, self.said[self.place + 1 : self.place + 2]))

    @property
    def substance(self) -> list[str]:
        """The unread sentences that are more than courtesy."""
        return [each for each in self.unread.values() if not self.is_courtesy(each)]

    def who_he_is(self, team: str | None) -> list[str]:
        """The players last named above this sentence or in the subject, or the only one in the answered mail."""
        above = [*map(statements.text_of, self.said[: self.place][::-1][:3]), self.incoming.mail.topic]
        if names := next(filter(None, (mentioned(text, self.directory, team).players for text in above)), None):
            return names
        answered = self.directory.players_in(self.incoming.answered_text[:2000])
        return [answered[0].name] if len(answered) == 1 else []

    def is_courtesy(self, sentence: str) -> bool:
        return courtesy.is_courtesy(sentence) and not self.directory.players_in(sentence[:200])

    def add(self, found: list[Command]) -> None:
        self.commands += [replace(command, place=self.place) for command in found]

    def take_the_rest(self) -> list[str]:
        """The sentences after this one, as part of what it says. They may still put it in doubt."""
        later = {place: each for place, each in enumerate(self.said) if place > self.place and isinstance(each, str)}
        taken = {
            place: each for place, each in later.items() if not (self.is_courtesy(each) or ASKS_FOR_A_MOVE.search(each))
        }
        self.prose |= taken
        for place in taken:
            self.said[place] = ""
        return list(taken.values())

    def obstacle(self, command: Command) -> BotError | None:
        """Why it would fail if it were confirmed. It is tried, and undone."""
        self.trials += 1
        if self.trials > MOST_TRIALS:
            return BotError("The mail has too many sentences that might be commands.")
        return carrying_out.rehearse(Call.of(self.incoming), replace(command, mistyped=False))

    def works(self, command: Command) -> bool:
        return self.obstacle(command) is None


def order(line: str, sentence: str) -> Command:
    """A command that a sentence plainly gives. It acts, unless another sentence puts it in doubt."""
    return written(line, sentence[:300])


def proposal(line: str, sentence: str, why: str = NOT_SURE) -> Command:
    """A command that a sentence may mean. The answer shows it, and a yes carries it out."""
    return order(line, sentence).proposed(why)
