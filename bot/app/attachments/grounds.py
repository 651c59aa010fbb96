"""What a held boxscore's outcome rests on, so that it is read again only when some of that has changed."""

import hashlib
from collections.abc import Sequence
from importlib.metadata import version

from bot.app.attachments import dates
from bot.app.core import App
from bot.store import figures, games, inbox


def _digest(app: App, teams: Sequence[str], is_unreadable: bool) -> str:
    """Moves and games between other teams make no difference, once the boxscore's two teams are known."""
    rosters = app.directory(app.biweek_in_play)
    players = [
        (p.id, p.name, p.positions, p.team if p.team in teams or not teams else "") for p in rosters.players.values()
    ]
    meetings = games.between(app.db, *teams) + games.between(app.db, *teams[::-1]) if teams else []
    grounds = (
        version("nshl-bot"),
        (app.db.season, app.season_closed, app.settings, app.deputy, app.headings, dates.calendar(app)),
        (rosters.teams, players, rosters.aliases),
        [game.number if is_unreadable else (game, app.is_open(game)) for game in meetings],
    )
    return hashlib.sha256(repr(grounds).encode()).hexdigest()


def note(app: App, mail: int, slot: str, teams: Sequence[str], is_unreadable: bool) -> None:
    figures.hold_on(app.db, mail, slot, teams, _digest(app, teams, is_unreadable))


def have_changed(app: App, item: inbox.Item) -> bool:
    noted = figures.held_on(app.db, item.mail, item.slot)
    return noted is None or noted.digest != _digest(app, noted.teams, item.is_unreadable)
