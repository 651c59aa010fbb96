"""Players listed under their teams' names, where a table would have a team column."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.formats.names import Directory
from bot.formats.tables.cells import Problems, position_in_words
from bot.formats.tables.grid import Row, quoted, with_lone_cells_as_titles
from bot.league.model import FREE_AGENT
from bot.phrases import fold

FREE_AGENTS = re.compile(r"(the )?(free agents?|unsigned|unowned)( .*)?|fa")
# All the words of a line that stands among one team's players and says nothing of whose they are.
WITHIN_A_TEAM = re.compile(
    r"( ?\b(forwards?|cent(er|re)s?|left|right|wing(er)?s?|defen[cs]e(m[ae]n)?|goal(ies?|tenders?|tending)?|skaters?"
    r"|reserves?|bench|farm|minors|active|injured|players?|name|pos|positions?|gp|gi|no|page|of|totals?|continued"
    r"|[lr]?[cwdgf]|\d+)\b)*"
)


def teams_headed(line: str, league: Directory) -> list[str]:
    """The team that a heading such as "== Toronto (Bob) ==" opens; several, if they stand side by side."""
    pieces = [piece for piece in re.split(r"\s[-\u2013\u2014]+\s|[(\[:,|\t]|\s\s", line[:300]) if fold(piece)]
    codes = [_team_called(piece, league) for piece in pieces]
    if codes and not codes[0]:  # "Toronto  Night Owls" and "New York, Rangers" are one name
        codes = [_team_called(line[:300], league)]
    return list(dict.fromkeys(filter(None, codes)))


def with_teams(rows: list[Row], league: Directory, problems: Problems) -> list[Row]:
    """The rows, each with the team that it stands under. Without one, if no team heads any of them."""
    if any("team" in row.cells for row in rows):
        return rows
    players = with_lone_cells_as_titles(
        rows, lambda cell: bool(teams_headed(cell, league) or WITHIN_A_TEAM.fullmatch(fold(cell)))
    )
    if not any(teams_headed(title, league) for row in players for title in row.titles):
        return players
    filled, team = [], None
    for row in players:
        team = _team_after(row, team, league, problems)
        filled.append(replace(row, cells=row.cells | {"team": team or FREE_AGENT}))
    return filled


def positions_headed(rows: list[Row]) -> Iterator[str]:
    """For each row, the position that a heading such as "Goalies" gives it. Any other heading ends that."""
    position = ""
    for row in rows:
        for title in filter(None, (fold(title[:300]) for title in row.titles)):
            position = position_in_words(title.rstrip(" 0123456789"))  # a count may follow
        yield position


def _team_called(text: str, league: Directory) -> str | None:
    """A record such as 12-4-2 may follow its name."""
    name = re.sub(r"^(team |roster (of |for )?)?(the )?| rosters?$|( \d+){2,4}$", "", fold(text))
    if FREE_AGENTS.fullmatch(name):
        return FREE_AGENT
    codes = league.teams_called(name) or league.teams_called(text)
    return min(codes) if len(codes) == 1 else None


def _team_after(row: Row, team: str | None, league: Directory, problems: Problems) -> str | None:
    """A line that is not understood may be a misspelt team, so the players below it are never left with the last."""
    headed = [(title, codes) for title in row.titles if (codes := teams_headed(title, league))]
    if headed:
        title, codes = headed[-1]
        if len(codes) > 1:
            problems.add(row.number, f"above it, {quoted(title)} names several teams. Put one under the other.")
        return codes[0]
    strange = [title for title in row.titles if not WITHIN_A_TEAM.fullmatch(fold(title[:300]))]
    if strange:
        codes_in_use = ", ".join(sorted(league.teams))
        fix = f"Head each team's players with its name or code ({codes_in_use}), and delete any other line."
        problems.add(row.number, f"above it, {quoted(strange[-1])} is neither a player nor one team. {fix}")
    elif team is None:
        problems.add(row.number, "this player is under no team. Put his team's name, or Free Agents, above him.")
    return team or FREE_AGENT
