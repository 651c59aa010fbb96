"""Explains a stored dice block, for a reader who does not have its ruling."""

from bot.app.services.injury_rolls import in_words
from bot.formats import proof
from bot.league import injuries


def block_in_words(block: str) -> str:
    inputs = proof.read(block).inputs
    outcome = injuries.decide(inputs)
    witness = f' A witness added the words "{inputs.witness}".' if inputs.witness else ""
    return f"The dice were rolled for {outcome.entrant.name}. {in_words(inputs, outcome)}{witness}"
