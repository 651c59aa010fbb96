"""What later seasons' pages remember of a season."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.app.newsletter.sections import leaders
from bot.app.newsletter.sections.leaders import Board
from bot.app.reports.site.links import Links, slug
from bot.app.reports.site.public_facts import PublicLeague
from bot.league import bracket
from bot.league.playoffs import Series
from bot.league.standings import Record
from bot.league.statistics import Totals


@dataclass(frozen=True)
class PastSeason:
    name: str
    folder: str  # "" for the season at the top of the site, and otherwise ending in "/"
    links: Links  # as seen from the top
    cup: str
    final: Series | None
    table: list[Record]
    best: list[Board]
    regular: dict[int, Totals]
    playoffs: dict[int, Totals]


def summary(league: PublicLeague, cup: str, earlier: Sequence[PastSeason], is_top: bool) -> PastSeason:
    folder = f"season-{slug(league.name)}/"
    if any(season.folder == folder for season in earlier):
        folder = f"{folder[:-1]}--{len(earlier) + 1}/"
    folder = "" if is_top else folder
    return PastSeason(
        name=league.name,
        folder=folder,
        links=Links(league, folder),
        cup=cup,
        final=bracket.cup_final(league.season.series),
        table=league.season.table,
        best=[board for board in leaders.boards(league.regular.values(), 1) if board.title in leaders.MAIN],
        regular=league.regular,
        playoffs=league.playoffs,
    )
