"""A made-up league. No team, owner or player in it is real."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import product, zip_longest

from bot.formats.tables import csv_out
from bot.league.model import FREE_AGENT, Player, Team

CLUBS = """SEA Seattle Rainiers; POR Portland Lumberjacks; SPO Spokane Falls; VIC Victoria Orcas; TAC Tacoma Tides;
BOI Boise Prospectors; SAS Saskatoon Threshers; REG Regina Mounties; FAR Fargo Blizzard; DUL Duluth Freighters;
OMA Omaha Stampede; TUL Tulsa Drillers; HAL Halifax Schooners; QUE Quebec Voyageurs; MON Moncton Herons;
HAR Hartford Harpoons; ALB Albany Patroons; BAN Bangor Moose; HAM Hamilton Ironworkers; SUD Sudbury Miners;
TOL Toledo Glaziers; ERI Erie Gales; DAY Dayton Aviators; AKR Akron Zeppelins"""
DIVISIONS = (("Western", "Coast"), ("Western", "Prairie"), ("Eastern", "Harbour"), ("Eastern", "Lakes"))
FIRST_NAMES = """Anders Boris Cal Dmitri Émile Finn Gord Hugo Ivan Jari Kip Luc Mats Nils Otto Pavel Rémi Sven Teppo
Ulf Viktor Wade Yves Zack"""
STEMS = """Ash Birch Bram Cald Crag Dun Elm Fen Frost Gar Glen Hald Holm Ing Jor Kel Kirk Lind Lund Mar Moss Nor Oak
Pell Quill Rask Rud Sand Skar Sten Thorn Tor Ull Vand Wick Wyn"""
ENDINGS = "aker beck bury combe dahl enko ette fors gren hurst inen kvist leau mere ovic quet rud ström vik worth"
ROSTER = ("LW", "C", "RW") * 5 + ("C/LW",) + ("D",) * 9 + ("G",) * 3
FREE_AGENTS = ("C", "LW", "RW", "D", "D", "G") * 3
FORWARD_CARDS, DEFENSE_CARDS = (30, 26, 20, 14), (36, 30, 24)


@dataclass(frozen=True)
class Fixture:
    game: int
    biweek: int
    date: date
    visitor: str
    home: str


@dataclass(frozen=True)
class Row:
    name: str
    position: str
    ac: int
    goals: int = 0
    figures: tuple[int, ...] = ()  # a skater's A, +/-, PIM and S; a goalie's SA and GA


@dataclass(frozen=True)
class Side:
    team: Team
    rows: list[Row]

    @property
    def goals(self) -> int:
        return sum(row.goals for row in self.rows)


def teams(count: int = 24) -> list[Team]:
    clubs = [club.split() for club in CLUBS.split(";")][:count]
    return [
        Team(code, city, nickname, (f"{code.lower()}@owners.example",), "", *DIVISIONS[index // 6])
        for index, (code, city, nickname) in enumerate(clubs)
    ]


def players(league: Sequence[Team], dice: random.Random) -> list[Player]:
    surnames = [stem + ending for stem, ending in product(STEMS.split(), ENDINGS.split())]
    dice.shuffle(surnames)
    places = [*product((team.code for team in league), ROSTER), *product([FREE_AGENT], FREE_AGENTS)]
    return [
        Player(number, f"{dice.choice(FIRST_NAMES.split())} {surname}", team, tuple(position.split("/")), gp)
        for number, ((team, position), surname) in enumerate(zip(places, surnames, strict=False), 1)
        for gp in [min(82, dice.randint(45, 90)) if team != FREE_AGENT else dice.randint(8, 40)]
    ]


def schedule(league: Sequence[Team], games_each: int, opening_day: date, per_biweek: int = 8) -> list[Fixture]:
    """Make a schedule of rounds in which every team plays once."""
    codes, fixtures = [team.code for team in league], list[Fixture]()
    for number in range(games_each):
        biweek, night = divmod(number, per_biweek)
        day = opening_day + timedelta(14 * biweek + night * 13 // per_biweek)
        for pair in zip(codes[: len(codes) // 2], reversed(codes), strict=False):
            visitor, home = pair if number % 2 else pair[::-1]
            fixtures.append(Fixture(len(fixtures) + 1, biweek + 1, day, visitor, home))
        codes[1:] = [codes[-1], *codes[1:-1]]
    return fixtures


def tables(league: Sequence[Team], everyone: Sequence[Player], fixtures: Sequence[Fixture]) -> dict[str, str]:
    """Return the three import tables, as CSV. The later a team is listed, the worse it was last season."""
    rows: dict[str, list[dict[str, object]]] = {
        "teams": [
            {"team": t.code, "city": t.city, "nickname": t.nickname, "email": " ".join(t.emails)}
            | {"conference": t.conference, "division": t.division, "previous_pct": f"{0.65 - index / 80:.3f}"}
            for index, t in enumerate(league)
        ],
        "rosters": [
            {"team": p.team, "player": p.name, "position": "/".join(p.positions), "gp": p.gp} for p in everyone
        ],
        "schedule": [dict(vars(fixture)) for fixture in fixtures],
    }
    return {name: csv_out.write(list(table[0]), table) for name, table in rows.items()}


def sample_files(today: date) -> dict[str, bytes]:
    """Return the tables of a league of four, by file name. Excel needs the byte-order mark to show accents."""
    league, title = teams(4), "A made-up sample. Put your own rows in its place.\n"
    texts = tables(league, players(league, random.Random(1)), schedule(league, 16, today + timedelta(1)))
    return {f"{name}.csv": (title + text).encode("utf-8-sig") for name, text in texts.items()}


def side(team: Team, roster: Sequence[Player], goals: int, dice: random.Random, out: Collection[str] = ()) -> Side:
    """Dress twelve forwards, six defensemen and two goalies, taking those who are `out` last."""
    ready = sorted(roster, key=lambda player: player.name in out)
    skaters = [
        *zip((p for p in ready if p.is_forward), (ac for ac in FORWARD_CARDS for _ in range(3)), strict=False),
        *zip(
            (p for p in ready if not p.is_forward and not p.is_goalie),
            (ac for ac in DEFENSE_CARDS for _ in range(2)),
            strict=False,
        ),
    ]
    scorers = dice.choices(range(len(skaters)), [ac for _, ac in skaters], k=goals)
    rows = [
        Row(p.name, p.positions[0], ac + dice.randint(-4, 4), scorers.count(n)) for n, (p, ac) in enumerate(skaters)
    ]
    goalies = zip((p for p in ready if p.is_goalie), (90, 0), strict=False)
    return Side(team, rows + [Row(goalie.name, "G", ac) for goalie, ac in goalies])


def with_figures(visitor: Side, home: Side, dice: random.Random) -> tuple[Side, Side]:
    """Add the figures that the statistics are made of, which agree with the score and with each other."""
    skaters = [_skaters_with_figures(one, other.goals, dice) for one, other in ((visitor, home), (home, visitor))]

    def whole(one: Side, own: list[Row], against: list[Row]) -> Side:
        faced = sum(row.figures[-1] for row in against), sum(row.goals for row in against)
        goalies = [replace(row, figures=faced if row.ac else (0, 0)) for row in one.rows if row.position == "G"]
        return Side(one.team, own + goalies)

    return whole(visitor, *skaters), whole(home, *skaters[::-1])


def _skaters_with_figures(one: Side, allowed: int, dice: random.Random) -> list[Row]:
    rows = [row for row in one.rows if row.position != "G"]
    assists, plus_minus = Counter[Row](), Counter[Row]()
    for scorer in (row for row in rows for _ in range(row.goals)):
        on_ice = dice.sample([row for row in rows if row is not scorer], 4)
        assists.update(on_ice[: dice.choice((1, 2, 2))])
        plus_minus.update([scorer, *on_ice])
    plus_minus.subtract(row for _ in range(allowed) for row in dice.sample(rows, 5))
    minors = Counter(dice.choices(rows, k=dice.randint(2, 6)))
    shots = Counter(dice.choices(rows, [row.ac for row in rows], k=dice.randint(18, 32)))
    return [replace(r, figures=(assists[r], plus_minus[r], 2 * minors[r], r.goals + shots[r])) for r in rows]


def _cells(cells: Iterable[object]) -> str:
    return "".join(f"{cell:>4}" for cell in cells)


def boxscore(visitor: Side, home: Side, day: date | None = None, overtime: bool = False) -> str:
    more, in_goal = (("A", "+/-", "PIM", "S"), ("SA", "GA")) if visitor.rows[0].figures else ((), ())

    def table(one: Side) -> list[str]:
        skaters = [row for row in one.rows if row.position != "G"]
        totals = map(sum, zip(*(row.figures for row in skaters), strict=True))
        return [
            f"{one.team.nickname:<22}Pos   G{_cells(more)}   AC",
            *(f"{row.name:<22}{row.position:<3}{row.goals:>4}{_cells(row.figures)}{row.ac:>5}" for row in skaters),
            f"{'Totals':<25}{one.goals:>4}{_cells(totals)}{sum(row.ac for row in skaters):>5}",
        ]

    title = f"BOXSCORE: {visitor.team.name} {visitor.goals} at {home.team.name} {home.goals}{' (OT)' * overtime}"
    lines = [f"{title}    {day or ''}".rstrip(), "(A made-up game.)", ""]
    for left, right in zip_longest(table(visitor), table(home), fillvalue=""):
        lines.append(f"{left:<{40 + 4 * len(more)}}{right}".rstrip())
    for one in (visitor, home):
        lines += ["", f"{one.team.nickname + ' goalies':<30}AC{_cells(in_goal)}"]
        lines += [f"{row.name:<29}{row.ac:>3}{_cells(row.figures)}" for row in one.rows if row.position == "G"]
    return "\n".join(lines) + "\n"
