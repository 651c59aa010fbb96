"""Choices from a stream of numbers that the caller supplies, so that the same stream gives the same schedule."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Chance:
    """Random choices built on `Random.random`, which Python keeps stable between versions, unlike `shuffle`."""

    fraction: Callable[[], float]

    def one_of(self, items: Sequence[Item]) -> Item:
        return items[int(self.fraction() * len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.fraction())
