"""Find a game in a text by the league's rosters and by arithmetic. Whatever is doubtful is `Unreadable`."""

from bot.formats.boxscore.detection import is_surely_boxscore, looks_like_boxscore, split_boxscores, without_boxscore
from bot.formats.boxscore.reader import read_boxscore

__all__ = ["is_surely_boxscore", "looks_like_boxscore", "read_boxscore", "split_boxscores", "without_boxscore"]
