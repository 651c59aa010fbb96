"""The picks in a TRADE: `PICK round [season] [team whose pick it was]`."""

import re
from typing import NamedTuple

from bot.app import wording
from bot.app.core import App
from bot.app.services import picks
from bot.errors import Refusal, UnknownName
from bot.league.entry_draft import MOST_ROUNDS
from bot.phrases import fold

PICK = re.compile(r"(?:(?:a|the|my|our|his|its|their|your)\s+)?(pick)\s*(?:round\s*)?#?(\d{1,9})\b(.*)", re.I)
FILLERS = frozenset({"in", "of", "from", "draft"})


class NamedPick(NamedTuple):
    season: int
    round: int
    origin: str | None  # None for the giver's own, until the giver is known

    def typed(self, app: App) -> str:
        return f"PICK {self.round} {picks.season_name(app, self.season)} {self.origin}"

    def in_words(self, app: App) -> str:
        origin, season = wording.place(app.directory(), self.origin or ""), picks.season_name(app, self.season)
        return f"{origin}'s round {self.round} pick in the {season} draft"


def read(app: App, piece: str) -> NamedPick | None:
    """Return the pick, or None for other words. After PICK in capitals, an unknown season or team is refused."""
    found = PICK.fullmatch(piece)
    if not found:
        return None
    season, words = _season(app, _bare(found[3]))
    try:
        return NamedPick(season, int(found[2]), app.directory().team(words).code if words else None)
    except UnknownName:
        if not found[1].isupper():
            return None
        names = " or ".join(picks.season_name(app, season) for season in _seasons(app))
        raise Refusal(
            f'I could not follow "{piece}". After PICK and the round may come the season ({names}), '
            "and then the team whose pick it was."
        ) from None


def _bare(text: str) -> str:
    return " ".join(word for word in fold(re.sub(r"['’]s\b", "", text)).split() if word not in FILLERS)


def _seasons(app: App) -> range:
    """Return the seasons of the next two drafts, counting one that is under way."""
    first = app.db.season + (0 if picks.is_running(app) or picks.is_to_come(app) else 1)
    return range(first, first + 2)


def _season(app: App, words: str) -> tuple[int, str]:
    """Return the season that the words begin with, or else the nearest one, and the remaining words."""
    spellings = {"next": app.db.season + 1, "next season": app.db.season + 1, "next year": app.db.season + 1}
    for season in _seasons(app):
        name = _bare(picks.season_name(app, season))
        years = [f"{year} {int(year) + 1}" for year in re.findall(r"^\d{4}", name)]
        spellings |= dict.fromkeys([name, *re.findall(r"\d+", name)[:1], *years], season)
    for spelling in sorted(spellings, key=len, reverse=True):
        if f"{words} ".startswith(f"{spelling} "):
            return spellings[spelling], words[len(spelling) :].strip()
    return _seasons(app)[0], words


def holder(app: App, pick: NamedPick) -> str | None:
    return picks.holders(app).get((pick.season, pick.round, pick.origin), pick.origin) if pick.origin else None


def given_by(app: App, team: str, named: NamedPick) -> NamedPick:
    """Return the pick with its origin filled in. Refuse a pick that the team does not hold."""
    pick = named._replace(origin=named.origin or team)
    board = picks.board(app) if pick.season == app.db.season else []
    rounds = board[-1].round if board else MOST_ROUNDS
    if not 1 <= pick.round <= rounds:
        raise Refusal(f"That draft has no round {pick.round}. The number after PICK is the round.")
    if any(made.player and (made.round, made.origin) == (pick.round, pick.origin) for made in board):
        raise Refusal(f"{pick.in_words(app)} has been used.")
    if holder(app, pick) != team:
        raise Refusal(f"{pick.in_words(app)} is not {team}'s to trade: {holder(app, pick)} holds it.")
    return pick
