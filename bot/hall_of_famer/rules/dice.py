"""All of a game's luck, from its seed."""

from dataclasses import dataclass
from hashlib import sha512


@dataclass(slots=True)
class Dice:
    """Dice whose every throw hashes the seed with a count.

    Unlike `random`, they are saved in two values, are the same on every Python, and cannot be predicted from play.
    """

    seed: str
    throws: int = 0

    def _throw(self) -> int:
        # 512 bits; the most that one throw spends is 226, on shuffling a whole pack.
        self.throws += 1
        return int.from_bytes(sha512(f"{self.seed}/{self.throws}".encode()).digest())

    def below(self, limit: int) -> int:
        return self._throw() % limit

    def roll(self, dice: int) -> int:
        """Return the sum of so many six-sided dice."""
        luck, total = self._throw(), 0
        for _ in range(dice):
            luck, pips = divmod(luck, 6)
            total += pips + 1
        return total

    def draw(self, pile: list[int], count: int) -> list[int]:
        """Take cards blind out of `pile`."""
        luck, drawn = self._throw(), []
        for _ in range(count):
            luck, place = divmod(luck, len(pile))
            drawn.append(pile.pop(place))
        return drawn
