"""A roster printout: lines such as "C Mats Sundin [75+0]", with team headings between them."""

import re

from bot.formats.names import Directory
from bot.formats.tables.sources import clean
from bot.formats.tables.table import Row, Table, quoted
from bot.formats.tables.team_headings import WITHIN_A_TEAM, teams_headed
from bot.patterns import lazy_pattern
from bot.phrases import fold

_ONE = r"(?:LW|RW|LD|RD|C|D|G|F|W)"
POSITION = rf"{_ONE}(?:[/,&-]{_ONE})*"
FIGURE = r"\[ ?\d+ ?(?:\+ ?\d+ ?)?\]|\( ?\d+ ?\+ ?\d+ ?\)"
ENTRY = lazy_pattern(
    rf"(?:\(?(?P<before>{POSITION})\)?[:,]? (?:- )?)?"
    r"(?P<player>[^\W\d][^\d\[\]()+:;|@]*?(?:(?<=\b[JS]r)\.)?)"
    rf"(?:(?:, ?| - | )\(?(?P<after>{POSITION})\)?)?"
    rf"(?:[ .,:_-]*?(?P<gp>{FIGURE}|(?<!\w)\d+(?: ?\+ ?\d+)?))?"
    rf"(?: (?P<last>{POSITION}))?"
)
# Between two players of one line: after a figure, or at a gap that a position follows.
BREAK = lazy_pattern(
    rf"(?<=\])(?=[\s,;|]*(?:\d+\s*\|\s*)?[^\s,;|(\[][^\[]*\[)|(?<=\])(?=[\s,;|]+{POSITION}\s+[^\W\d])"
    rf"|(?<=[^\W\d])(?:\s\s+|\t|\s*[,;|]\s+)(?={POSITION}\s+[^\W\d])"
)
# A code such as DET or (Det) after a whole name.
NHL_TEAM = lazy_pattern(
    rf"([a-z.,] \S*[a-z]),? (?!\(?(?:I+|[JS][rR]|{POSITION})\b)(?:[A-Z]{{2,3}}|\([A-Z][A-Za-z]{{1,2}}\))"
    rf"(?= [\[(\d]| {POSITION}\b|$)"
)
LONGEST_LINE = 2000


def read(lines: list[str], league: Directory) -> Table:
    table = Table("Line")
    for number, whole in enumerate(lines, 1):
        label, line = _labelled(whole[:LONGEST_LINE])
        pieces = [_bare(piece) for piece in BREAK.split(line)]
        entries = [_entry(piece) for piece in pieces]
        if not re.search(FIGURE, line) and not _is_player(line, entries[0], league, bool(table.rows)):
            table.add_title(whole.strip())
            continue
        table.titles.append(label)
        if len(whole) > LONGEST_LINE:
            table.fault(number, "this line is too long. Put each player on a line of his own.")
        for piece, entry in zip(pieces, entries, strict=True):
            if entry and (extra := _further_column(line, entry["player"])):
                table.fault(number, f"{quoted(extra)} is neither position nor GP. Delete that column.")
            elif entry:
                if "(C)" in piece and entry.get("position") == "C" and league.fits(entry["player"], typed=True):
                    del entry["position"]  # he may be the captain
                table.add_row(Row(number, entry))
            else:
                table.fault(number, f"{quoted(piece)} is not one player. Write it like C Al Roe [75+0].")
    return table


def _labelled(line: str) -> tuple[str, str]:
    """Split "Toronto:" or "Forwards:" from the players who follow it."""
    label, _, rest = line.partition(":")
    is_label = re.search(FIGURE, rest) and "[" not in label and not re.fullmatch(POSITION, label.strip())
    return (label.strip(), rest) if is_label else ("", line)


def _bare(piece: str) -> str:
    """Remove a bullet or sweater number, a captain's letter, an NHL team, and a remark after the figure."""
    unlisted = re.sub(r"^[\W\d]*?(?=\(?[^\W\d])", "", clean(piece))
    unnumbered = re.sub(rf"^({POSITION}) #?\d+ ", r"\1 ", unlisted)
    # (C) is the captain's letter only beside a position.
    letters = "ACR" if re.match(rf"{POSITION} ", unnumbered) else "AR"
    unlettered = NHL_TEAM.sub(r"\1", re.sub(rf" \([{letters}]\)", "", unnumbered))
    return re.sub(r"(?<=\])(?: ?\([^()]*\)|[^\w(]|\d)+$", "", unlettered).rstrip(',;|*" ')


def _entry(piece: str) -> dict[str, str] | None:
    found = ENTRY.fullmatch(piece) if len(piece) <= 150 else None
    if not found:
        return None
    name = found["player"].strip(" ,*-")
    positions = [position for position in found.group("before", "after", "last") if position]
    if len(positions) > 1 or _holds_two_players(name):
        return None
    cells = {"player": name, "position": "".join(positions), "gp": (found["gp"] or "").strip("()").strip()}
    return {column: cell for column, cell in cells.items() if cell}


def _further_column(line: str, name: str) -> str:
    """Return the words at the end of a name that a wide gap shows to be another column."""
    words = name.split()
    found = re.search(r"(\s+)".join(map(re.escape, words)), line)
    gaps = enumerate(found.groups() if found else (), 1)
    return next((" ".join(words[at:]) for at, gap in gaps if at > 1 and (len(gap) > 1 or gap == "\t")), "")


def _holds_two_players(name: str) -> bool:
    surname, comma, given = name.partition(",")
    is_list = bool(comma) and ("," in given or not given.startswith(" ") or (" " in surname and " " in given.strip()))
    return is_list or len(name.split()) > 5 or bool(re.search(rf" {POSITION} \S+ ", name))


def _is_player(line: str, entry: dict[str, str] | None, league: Directory, among_players: bool) -> bool:
    """Tell a player from a title, on a line with no figure in brackets."""
    if re.match(rf"\s*{POSITION}\s+[^\W\d]\S+ [^\W\d]", line):
        return True
    if not entry or teams_headed(line, league) or len(entry["player"].replace(".", " ").split()) < 2:
        return False
    if WITHIN_A_TEAM.fullmatch(fold(line)):
        return False
    is_like_a_player = "position" in entry or (among_players and "gp" in entry and entry["player"].istitle())
    return is_like_a_player or bool(league.fits(entry["player"], typed=True))
