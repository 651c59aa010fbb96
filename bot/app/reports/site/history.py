"""The summary of a season that later seasons' pages show. It is small, as every season's is in memory at once."""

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
    totals: dict[str, dict[int, Totals]]  # by stage and player id


def summary(league: PublicLeague, earlier: Sequence[PastSeason], is_top: bool) -> PastSeason:
    season, folder = league.season, "" if is_top else f"season-{slug(league.name)}/"
    if any(each.folder == folder for each in earlier):
        folder = f"{folder[:-1]}--{len(earlier) + 1}/"
    totals = {stage: season.totals(played) for stage, played in league.stages.items()}
    best = leaders.main_boards(totals["Regular season"].values(), 3)
    final = bracket.cup_final(season.series)
    return PastSeason(league.name, folder, Links(league, folder), league.rules.cup, final, season.table, best, totals)
