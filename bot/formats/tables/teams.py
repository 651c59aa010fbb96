"""The teams table. A team may be given by its full name alone."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count

from bot.errors import BadTable
from bot.formats.names import Directory
from bot.formats.tables import cells, schedule
from bot.formats.tables.headings import Columns, find_table
from bot.formats.tables.sources import Source
from bot.formats.tables.table import Row, Table, Tell, is_note, quoted, tell_nobody
from bot.league.model import FREE_AGENT, Scoring, Team
from bot.phrases import fold

RECORD = ("wins", "losses", "ties", "overtime_losses")
TEAMS = Columns(
    ("team|nickname", "email"),
    ("city", "nickname", "owner", "conference", "division", "previous_pct", *RECORD),
    {
        "team": r"teams|club|franchise",
        "code": r"(team)?(code|abb(r|rev|reviation|v)?) (team)?id",
        "city": r"location",
        "nickname": r"nick (team|club|franchise|full)name",
        "email": r"(owner|gm|manager|contact)?s?e?mail(s|address(es)?)? (primary)?email1? contact",
        "second_email": r"e?mail2|(second|alt|alternate|other|cogm|coowner)e?mail",
        "owner": r"(owner|gm)s?(name)?|(general)?manager|ownergm|gmowner coach",
        "conference": r"conf",
        "division": r"div",
        "previous_pct": r"(prev(ious)?|last|prior|ly|\d+)(y(ea)?rs?|seasons?)?(win|w)?(pct|rec(ord)?|wlt?|(?<=[rn])) "
        r"rec(ord)?\d*|wlt(otl)?",
        "wins": r"w|won",
        "losses": r"l|lost",
        "ties": r"t|tied",
        "overtime_losses": r"otl|otlosses",
    },
)
TEAM_COLUMNS = Columns(("team|visitor|home",), synonyms=schedule.SYNONYMS)
# The start of a full name whose city has several words.
LONG_CITY = re.compile(
    r"(?i)(?:(?:new|san|santa|los|las|el|la|des|sault|ste?\.?|saint|fort|ft\.?|port|mount|north|south|east|west|long"
    r"|grand|prince|salt) )*\S+(?: (?:city|bay|beach|falls|lake|river|island|springs|valley|harbou?r|jaw|hat|deer))*"
)
OFFICIAL = re.compile(r"\b(commis\w+|league|list|send|contact|questions)\b")  # an address that is no team's
NO_ADDRESS = ("", "vacant", "open", "none", "tbd", "tba", "n a")


@dataclass(frozen=True)
class TeamRow:
    team: Team
    previous_pct: Fraction | None = None
    wins: int | None = None
    losses: int | None = None
    ties: int | None = None
    overtime_losses: int | None = None


def read_teams(source: Source, league: Directory, scoring: Scoring, tell: Tell = tell_nobody) -> list[TeamRow]:
    table = find_table(source, TEAMS)
    table.keep(_could_be_a_team)
    used, teams = _names_on_other_sheets(source), []
    groups: dict[str, str] = {}  # from titles such as "Pacific Division"
    for row in table.rows:
        for title in row.titles:
            groups |= _group_headed(title)
        row.cells = groups | row.cells
        if not _fill_in_names(row, league, used):
            fix = 'Give a team its city, its nickname and an address (or "vacant"), or delete the row.'
            table.fault(row.number, f"{quoted(row.cells.get('team') or row.filled[0])} may not be a team. {fix}")
        elif team := _team_row(table, row, scoring):
            teams.append(team)
    table.raise_faults()
    coded = _with_codes(teams, league, used)
    if made := [new.team for old, new in zip(teams, coded, strict=True) if not old.team.code]:
        tell(f"Code, city and nickname: {'; '.join(f'{t.code}, {t.city}, {t.nickname}' for t in made)}.")
    table.report(tell, _group_headed)
    return coded


def _could_be_a_team(row: Row) -> bool:
    name = " ".join(row.cells.get(column, "") for column in ("code", "team", "city", "nickname")).strip()
    if len(row.filled) > 1 and "@" in row.cells["email"]:
        return not OFFICIAL.search(fold(name))
    return not is_note(name or row.filled[0])


def _group_headed(title: str) -> dict[str, str]:
    found = re.fullmatch(r"(?i)(\w[\w ]*) (conference|division):?", title)
    return {found[2].lower(): found[1]} if found else {}


def _names_on_other_sheets(source: Source) -> set[str]:
    names = {sheet.name for sheet in source.other_sheets}
    with suppress(BadTable):
        rows = find_table(Source.of_sheets(source.other_sheets), TEAM_COLUMNS).rows
        names |= {cell for row in rows for cell in row.cells.values()}
    return names


def _fill_in_names(row: Row, league: Directory, used: Collection[str]) -> bool:
    """Sort out whether "Team" holds the code, city, nickname or full name. Return False if it may be no team."""
    given = row.cells
    team, has_both = given.get("team", ""), "city" in given and "nickname" in given
    has_details = any(given.get(column) for column in ("code", "email", "division", "previous_pct"))
    is_code = " " not in team if has_both else "nickname" in given and team.isupper() and len(team) <= 4
    if is_code and "code" not in given:
        given["code"], team = team, ""
    nickname = given.get("nickname", "" if has_both else team)
    city = given.get("city", team.removesuffix(nickname).strip())
    if not city and not has_both:
        known = next((each for each in league.teams.values() if fold(each.name) == fold(nickname)), None)
        city, nickname = (known.city, known.nickname) if known else _split_name(nickname, used)
        is_named_elsewhere = known or {city, nickname, f"{city} {nickname}"} & set(used)
        if not (city and nickname and (has_details or is_named_elsewhere)):
            return False
    row.cells |= {"city": city, "nickname": nickname.removeprefix(f"{city} ")}
    return True


def _split_name(name: str, used: Collection[str]) -> tuple[str, str]:
    """Split a full name where the other sheets do, or else after what looks like the city."""
    if " of " in name:  # Mighty Ducks of Anaheim
        return name.rpartition(" of ")[2], name.rpartition(" of ")[0]
    words, folded = name.split(), set(map(fold, used))
    splits = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    likely = found[0] if (found := LONG_CITY.match(" ".join(words[:-1]))) else ""
    if " " in likely and fold(likely.split()[0]) in folded:  # they say "Tampa" for "Tampa Bay"
        folded.add(fold(likely))
    # Other sheets may say "Leafs" for "Maple Leafs", so a last word alone does not show where the city ends.
    return max(
        splits,
        key=lambda split: (fold(split[0]) in folded, " " in split[1] and fold(split[1]) in folded, split[0] == likely),
        default=(name, ""),
    )


def _team_row(table: Table, row: Row, scoring: Scoring) -> TeamRow | None:
    code = table.optional(row, "code", cells.team_code)
    city = table.required(row, "city", cells.name)
    nickname = table.required(row, "nickname", cells.name)
    emails = () if fold(row.cells["email"]) in NO_ADDRESS else table.optional(row, "email", cells.addresses)
    emails = tuple(dict.fromkeys([*(emails or ()), *(table.optional(row, "second_email", cells.addresses) or ())]))
    previous_pct = table.optional(row, "previous_pct", lambda cell: cells.percentage(cell, scoring))
    record = [table.optional(row, column, cells.count) for column in RECORD]
    if code:
        table.unique(row, "code", code, "Give each team one row and a code of its own.")
    if not (city and nickname):
        return None
    table.unique(row, "nickname", fold(f"{city} {nickname}"), "Two teams of one city need different nicknames.")
    owner, conference, division = (str(row.cells.get(column, "")) for column in ("owner", "conference", "division"))
    team = Team(code or "", city, nickname, emails, owner, conference, division)
    return TeamRow(team, previous_pct, *record)


def _with_codes(rows: list[TeamRow], league: Directory, used: Collection[str]) -> list[TeamRow]:
    """Give each team without a code the one that it has in the league, or on the other sheets, or a new one."""
    known = {fold(team.name): code for code, team in league.teams.items()}
    codes = {row.team: row.team.code or known.get(fold(row.team.name), "") for row in rows}
    taken = {FREE_AGENT, *league.teams, *codes.values()}
    # Teams whose obvious code is in use choose first, so that CAR goes to Carolina and not to Calgary.
    for team in sorted((team for team in codes if not codes[team]), key=lambda t: next(_new_codes(t)) not in used):
        fits = [code for code in used if code not in taken and _abbreviates(code, team.name)]
        codes[team] = fits[0] if len(fits) == 1 else next(code for code in _new_codes(team) if code not in taken)
        taken.add(codes[team])
    return [replace(row, team=replace(row.team, code=codes[row.team])) for row in rows]


def _abbreviates(code: str, name: str) -> bool:
    return bool(re.fullmatch("[A-Z]{2,4}", code) and re.match(".*".join(code), fold(name).upper()))


def _new_codes(team: Team) -> Iterator[str]:
    city, nickname = fold(team.city).upper().split(), fold(team.nickname).upper().replace(" ", "")
    if len(city) > 1 and city[0] != "ST":
        yield "".join(word[0] for word in (*city, nickname))[:3]
    letters = "".join(city)
    yield from (letters[:3], letters[:2] + nickname[0], letters[0] + nickname[:2])
    yield from (f"{letters[:2]}{number}" for number in count(2))
