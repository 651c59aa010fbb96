"""Dice that anyone can check. Changing anything here changes rolls: docs/dice.md gives the recipe and its vectors."""

import hashlib
import hmac
from itertools import count


def game_key(season_key: str, game: str, playing: int) -> str:
    """Derive a game's key. Knowing the keys of other games reveals nothing about it."""
    return hmac.digest(bytes.fromhex(season_key), f"key:{game}:{playing}".encode(), "sha256").hex()


def commitment(key: str) -> str:
    return hashlib.sha256(bytes.fromhex(key)).hexdigest()


def roll(key: str, purpose: str, sides: int, witness: str = "") -> int:
    """Roll from 1 to `sides`. A value in the last, partial run of `sides` is redrawn: it would favour low rolls."""
    digests = (hmac.digest(bytes.fromhex(key), f"{purpose}:{n}:{witness}".encode(), "sha256") for n in count())
    fair = (value for value in map(int.from_bytes, digests) if value < 2**256 - 2**256 % sides)
    return next(fair) % sides + 1
