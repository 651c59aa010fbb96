"""The tables that a league imports. Each reader returns every row, or raises BadTable with every fault."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bot.formats.tables import cells
from bot.formats.tables.cells import Problems
from bot.formats.tables.chart import read_chart, stand_in_chart
from bot.formats.tables.grid import Columns, Row, Tell, find_table, tell_nobody
from bot.formats.tables.rosters import RosterRow, read_rosters
from bot.formats.tables.schedule import ScheduleRow, read_schedule
from bot.formats.tables.sources import open_source
from bot.league.model import Team
from bot.phrases import fold

__all__ = [
    "RosterRow",
    "ScheduleRow",
    "TeamRow",
    "read_chart",
    "read_rosters",
    "read_schedule",
    "read_teams",
    "stand_in_chart",
]

RECORD = ("wins", "losses", "ties", "overtime_losses")
TEAMS = Columns(
    ("team", "city", "nickname", "email"),
    ("owner", "conference", "division", "previous_pct", *RECORD),
    {
        "code": "team",
        "emails": "email",
        "emailaddress": "email",
        "prevpct": "previous_pct",
        "w": "wins",
        "l": "losses",
        "t": "ties",
        "otl": "overtime_losses",
        "otlosses": "overtime_losses",
    },
    {
        "team": r"(team )?(code|id|abbr(ev|eviation)?)",
        "city": r"location",
        "nickname": r"team name|nick",
        "email": r"(owner|gm|contact)s? e ?mail( address)?|e ?mail addresses",
        "owner": r"gm|(general )?manager|(owner|gm)s? name",
    },
)
# Beside a column of codes, "Team" heads the names.
TEAMS_BY_NAME = replace(TEAMS, synonyms={**TEAMS.synonyms, "team": "nickname"})


@dataclass(frozen=True)
class TeamRow:
    team: Team
    previous_pct: Fraction | None = None
    wins: int | None = None
    losses: int | None = None
    ties: int | None = None
    overtime_losses: int | None = None


def read_teams(data: bytes, tell: Tell = tell_nobody) -> list[TeamRow]:
    table = find_table(open_source(data), TEAMS, TEAMS_BY_NAME)
    table.tell_unused(tell)
    problems = Problems(table)
    teams = [_team_row(row, problems) for row in table.rows]
    problems.raise_any()
    return [team for team in teams if team]


def _team_row(row: Row, problems: Problems) -> TeamRow | None:
    code = problems.required(row, "team", cells.team_code)
    city = problems.required(row, "city", cells.name)
    nickname = problems.required(row, "nickname", cells.name)
    emails = problems.optional(row, "email", cells.addresses) or ()
    previous_pct = problems.optional(row, "previous_pct", cells.percentage)
    record = [problems.optional(row, column, cells.count) for column in RECORD]
    if code:
        problems.unique(row, "team", code, "Give each team one row and a code of its own.")
    if not (code and city and nickname):
        return None
    nickname = nickname.removeprefix(f"{city} ")
    problems.unique(row, "nickname", fold(f"{city} {nickname}"), "Two teams of one city need different nicknames.")
    owner, conference, division = (str(row.cells.get(column, "")) for column in ("owner", "conference", "division"))
    return TeamRow(Team(code, city, nickname, emails, owner, conference, division), previous_pct, *record)
