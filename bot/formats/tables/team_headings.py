"""Players listed under their teams' names, where a table would have a team column."""

import re
from itertools import groupby

from rapidfuzz import fuzz, process

from bot.formats.names import Directory
from bot.formats.position_words import ANY_POSITION
from bot.formats.tables.table import Row, Table, is_note, quoted
from bot.league.model import FREE_AGENT
from bot.phrases import fold

FREE_AGENTS = re.compile(r"(the )?(free ?agen(ts?|cy)|unsigned|unowned|undrafted)( .*)?|(fas?|waivers?)( pool| list)?")
# A line made of these words divides one team's players, and does not start another team.
WITHIN_A_TEAM = re.compile(
    rf"( ?\b({ANY_POSITION}|goal|left|right|skaters?|reserves?|bench|farm|minors|prospects|active|injured|ir|roster"
    r"|players?|name|pos|positions?|gp|gi|no|page|of|totals?|continued|\d+)\b)*+"
)


def teams_headed(line: str, league: Directory) -> list[str]:
    """Return the team that a heading such as "== Toronto (Bob) ==" names; several, if they stand side by side."""
    pieces = [piece for piece in re.split(r"\s[-\u2013\u2014]+\s|[(\[:,|\t]|\s\s", line[:300]) if fold(piece)]
    codes = [_team_called(piece, league) for piece in pieces]
    if codes and not codes[0]:  # "Toronto  Night Owls" and "New York, Rangers" are one name
        codes = [_team_called(line[:300], league)]
    return list(dict.fromkeys(filter(None, codes)))


def is_heading(line: str, league: Directory) -> bool:
    return bool(WITHIN_A_TEAM.fullmatch(fold(line[:300])) or teams_headed(line, league))


def means_free_agent(cell: str) -> bool:
    return fold(cell) in ("", "f a", "ufa") or bool(FREE_AGENTS.fullmatch(fold(cell)))


def teams_in_titles(rows: list[Row], league: Directory) -> set[str]:
    return {code for row in rows for title in row.titles for code in teams_headed(title, league)}


def teams_of(table: Table, league: Directory) -> dict[Row, str]:
    """Return the team that a heading or a sheet's name gives each player."""
    teams = {}
    for sheet, group in groupby(table.rows, key=lambda row: row.sheet):
        on_sheet, own, team = list(group), teams_headed(sheet, league), None
        headed = teams_in_titles(on_sheet, league)
        # Under teams' headings a team column is each player's NHL club. One title is too little to show that.
        if own or len(headed) > any("team" in row.cells for row in on_sheet):
            for row in on_sheet:
                titles = [title for title in row.titles if not (own and title != sheet and is_note(title))]
                teams[row] = team = _team_after(table, row, titles, team, league)
                if not own and team != FREE_AGENT and means_free_agent(row.cells.get("team", team)):
                    table.fault(row.number, f"this player has no team, but stands under {team}. Fill in his team.")
    return teams


def _team_called(text: str, league: Directory) -> str | None:
    """Return the one team that the text names, also as "Tampa" or with a record such as 12-4-2 after it."""
    name = re.sub(r"^(team |roster (of |for )?)?(the )?| rosters?$|( \d+){2,4}$", "", fold(text))
    if FREE_AGENTS.fullmatch(name):
        return FREE_AGENT
    codes = league.teams_called(name) or league.teams_called(text)
    codes = codes or frozenset(
        code for code, team in league.teams.items() if fold(team.city).split()[:1] == [name] and len(name) > 3
    )
    return min(codes) if len(codes) == 1 else None


def _team_after(table: Table, row: Row, titles: list[str], team: str | None, league: Directory) -> str:
    """Return the row's team. A title that is not understood may be a misspelt team, and so is reported."""
    headed = [(title, codes) for title in titles if (codes := teams_headed(title, league))]
    if headed:
        title, codes = headed[-1]
        if len(codes) > 1:
            table.fault(row.number, f"above it, {quoted(title)} names several teams. Put one under the other.")
        return codes[0]
    unknown = [title for title in titles if not WITHIN_A_TEAM.fullmatch(fold(title[:300]))]
    strange = [title for title in unknown if not is_note(title) or _could_head_a_team(title, league)]
    if strange:
        codes_in_use = ", ".join(sorted(league.teams))
        fix = f"Head each team's players with its name or code ({codes_in_use}), and delete any other line."
        table.fault(row.number, f"above it, {quoted(strange[-1])} is neither a player nor one team. {fix}")
    elif team is None:
        table.fault(row.number, "this player is under no team. Put his team's name, or Free Agents, above him.")
    return team or FREE_AGENT


def _could_head_a_team(note: str, league: Directory) -> bool:
    """Return True for "Tornoto (GM: Bob)" and "Owner of Toronto", whose other words make them look like notes."""
    names = [word for team in league.teams.values() for word in fold(team.name).split() if len(word) > 3]
    is_near = any(
        process.extractOne(word, names, scorer=fuzz.ratio, score_cutoff=85) for word in fold(note).split()[:3]
    )
    return is_near or bool(league.teams_in(note)) or not is_note(re.split(r"[(:,|\t]| - ", note)[0])
