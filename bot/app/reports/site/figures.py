"""Tables of figures, as HTML. A season's pages have 70,000 such rows, which Jinja would take seconds to write."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from markupsafe import Markup

from bot.app.newsletter.sections.leaders import average_text, signed
from bot.league.model import Appearance
from bot.league.standings import percentage_text

LONG = 15  # rows, above which a table's headings stay in view


@dataclass(frozen=True, eq=False)
class Column:
    heading: str
    meaning: str
    field: str
    text: Callable[[Any], str] = str


GAMES = Column("GP", "games played in this league", "games")
GOALS, ASSISTS = Column("G", "goals", "goals"), Column("A", "assists", "assists")
OTHERS = (
    Column("+/-", "plus-minus", "plus_minus", signed),
    Column("PIM", "penalty minutes", "penalty_minutes"),
    Column("S", "shots", "shots"),
)
FACED = Column("SA", "shots against", "shots_against"), Column("GA", "goals against", "goals_against")
CARDS = Column("AC", "Action Cards on the ice, of 40 seconds each", "ac")
TIME = Column("Time", "minutes and seconds on the ice", "seconds", lambda time: f"{time // 60}:{time % 60:02}")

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


class Sheet:
    """A table. Each row is its `labels`, under `headings`, and a value with the figures. Empty columns are left out."""

    def __init__(self, headings: Sequence[str], columns: Sequence[Column], rows: Sequence[tuple[str, Any]]) -> None:
        self.headings, self.labels = headings, [row[0] for row in rows]
        values = [row[1] for row in rows]
        figures = {column: list(map(attrgetter(column.field), values)) for column in columns}
        self.columns = {column: own for column, own in figures.items() if own.count(None) < len(own)}

    def __len__(self) -> int:
        return len(self.labels)

    def __html__(self) -> str:
        head = [f'<th class="name">{heading}</th>' for heading in self.headings]
        head += [f'<th><abbr title="{column.meaning}">{column.heading}</abbr></th>' for column in self.columns]
        cells = (
            ["<td>-</td>" if figure is None else f"<td>{column.text(figure)}</td>" for figure in own]
            for column, own in self.columns.items()
        )
        rows = "</tr>\n<tr>".join(map("".join, [head, *zip(self.labels, *cells, strict=True)]))
        long = " long" if len(self) > LONG else ""
        return f'<div class="wide{long}"><table class="list figures">\n<tr>{rows}</tr>\n</table></div>'


def labels(*cells: object) -> str:
    """Return the cells that begin a row. Text is escaped, and markup is kept."""
    return str(Markup('<td class="name">{}</td>' * len(cells)).format(*cells))


def key(sheets: Iterable[Sheet]) -> Markup:
    """Explain the headings of these tables."""
    meanings = {column.heading: column.meaning for sheet in sheets for column in sheet.columns}
    entries = "; ".join(f"<b>{heading}</b>&nbsp;{meaning}" for heading, meaning in meanings.items())
    return Markup(f'<p class="key">{entries}.</p>')


def of_totals(headings: Sequence[str], for_goalies: bool, rows: Sequence[tuple[str, Any]]) -> Sheet:
    return Sheet(headings, GOALIE_TOTALS if for_goalies else SKATER_TOTALS, rows)


def of_appearances(headings: Sequence[str], for_goalies: bool, rows: Sequence[tuple[str, Appearance]]) -> Sheet:
    """Make a table of single games, with ice time in the boxscores' own unit."""
    cards = [row.ac for _, row in rows if row.seconds and not row.time_is_assumed]
    time = () if not cards else (TIME,) if None in cards else (CARDS,)
    return Sheet(headings, (*(FACED if for_goalies else (GOALS, ASSISTS, *OTHERS)), *time), rows)
