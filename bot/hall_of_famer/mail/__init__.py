"""The game by mail. These names are all that the league's app may use."""

from bot.hall_of_famer.mail.entry import answer, chase, is_game_mail
from bot.hall_of_famer.mail.envelopes import SUBJECT_TAG, Answer, Letter, Room

__all__ = ["SUBJECT_TAG", "Answer", "Letter", "Room", "answer", "chase", "is_game_mail"]
