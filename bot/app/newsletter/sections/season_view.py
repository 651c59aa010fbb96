"""The look-ups' way to services/season_view.py, until they import it directly."""

from bot.app.services.season_view import SeasonView as without
from bot.app.services.season_view import unpublished_plays

__all__ = ["unpublished_plays", "without"]
