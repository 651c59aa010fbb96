"""The columns of the tables of figures. One that no row can fill is left out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.app.newsletter.sections.leaders import average_text, signed
from bot.league.standings import percentage_text


@dataclass(frozen=True)
class Column:
    heading: str
    meaning: str
    field: str
    text: Callable[[Any], str] = str


@dataclass(frozen=True)
class Sheet:
    columns: list[Column]
    rows: list[tuple[Any, list[str]]]  # what the row is of, and its cells


def _clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


GAMES = Column("GP", "games played in this league", "games")
GOALS, ASSISTS = Column("G", "goals", "goals"), Column("A", "assists", "assists")
OTHERS = (
    Column("+/-", "plus-minus", "plus_minus", signed),
    Column("PIM", "penalty minutes", "penalty_minutes"),
    Column("S", "shots", "shots"),
)
FACED = Column("SA", "shots against", "shots_against"), Column("GA", "goals against", "goals_against")
CARDS = Column("AC", "Action Cards on the ice, of 40 seconds each", "ac")
TIME = Column("Time", "minutes and seconds on the ice", "seconds", _clock)

SKATER_TOTALS = (GAMES, GOALS, ASSISTS, Column("PTS", "points", "points"), *OTHERS)
GOALIE_TOTALS = (
    GAMES,
    *FACED,
    Column("SV%", "save percentage", "save_percentage", percentage_text),
    Column("GAA", "goals against in 60 minutes", "goals_against_average", average_text),
    Column("SO", "shutouts", "shutouts"),
)
TEAM_RATES = (
    GAMES,
    Column("GF", "goals for", "goals_for", average_text),
    Column("GA", "goals against", "goals_against", average_text),
    Column("SF", "shots for", "shots_for", average_text),
    Column("SA", "shots against", "shots_against", average_text),
    Column("PIM", "penalty minutes", "penalty_minutes", average_text),
)


def sheet(columns: Sequence[Column], rows: Iterable[tuple[Any, Any]]) -> Sheet:
    """Each row is what it is of, and the value that holds its figures."""
    listed = list(rows)
    known = [c for c in columns if any(getattr(figures, c.field) is not None for _, figures in listed)]
    return Sheet(
        known,
        [
            (subject, ["-" if (figure := getattr(figures, c.field)) is None else c.text(figure) for c in known])
            for subject, figures in listed
        ],
    )


def of_totals(for_goalies: bool, rows: Iterable[tuple[Any, Any]]) -> Sheet:
    return sheet(GOALIE_TOTALS if for_goalies else SKATER_TOTALS, rows)


def of_appearances(for_goalies: bool, rows: Iterable[tuple[Any, Any]]) -> Sheet:
    """Ice time is in the boxscores' own unit."""
    listed = list(rows)
    timed = [appearance for _, appearance in listed if appearance.seconds and not appearance.time_is_assumed]
    time = () if not timed else (CARDS,) if all(appearance.ac is not None for appearance in timed) else (TIME,)
    return sheet((*(FACED if for_goalies else (GOALS, ASSISTS, *OTHERS)), *time), listed)
