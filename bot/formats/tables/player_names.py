"""Finding the player whom a row of the rosters names."""

import re
from dataclasses import replace

from bot.formats.names import Directory
from bot.formats.tables import cells
from bot.formats.tables.grid import NOTE_WORDS, Row, RowId, Tell
from bot.league.model import Player
from bot.phrases import fold, some

# A site's id (Roe\\roeal01), anything in brackets, a footnote mark, a sweater number, or a club run into the name.
MARKS = re.compile(r"\\.*| ?[(\[].*?[)\]]|[*†‡^]|^#?\d+\.? | #?\d+$|(?<=[a-z]{2})[A-Z]{2,3}(?:/[A-Z]{2,3})*$")
LAST_CODE = re.compile(r"(.+ .+?)(?:, ?| - | )((?!I+$|[JS]R$)[A-Z]{1,3}(?:/[A-Z]{1,3})*)")
SHORTENED = re.compile(r"\w\.|\w |.*,")  # M. Sundin, or Sundin, Mats
COMMA = re.compile(r", ?(?! |(?:Jr|Sr|II|III)\b)", re.IGNORECASE)
PARTICLE = r"(?:v[ao]n|de[lnr]?|d[aiu]|l[ae]|ma?c|ste?\.?|te[nr]) "
SURNAME_FIRST = re.compile(rf"((?:{PARTICLE})*[^, ]+) ?{COMMA.pattern}([^,]+)", re.IGNORECASE)
TWO_CAPITALISED_WORDS = re.compile(r"(?:[LR]?[CWDGF]\s)?[A-ZÀ-Þ][\w.'-]+ [A-ZÀ-Þ][\w'-]+")


def whole_name(row: Row) -> str:
    return row.cells.get("player") or f"{row.cells.get('first', '')} {row.cells.get('last', '')}".strip()


def starts_with_a_name(text: str) -> bool:
    found = TWO_CAPITALISED_WORDS.match(text.lstrip("* "))
    return found is not None and not NOTE_WORDS.search(fold(found[0]))


def identify(
    rows: list[Row], league: Directory, from_a_site: bool, tell: Tell
) -> tuple[list[Row], dict[RowId, Player]]:
    """Return the rows with each name as the league will spell it, and the known player for each row's id."""
    by_name = {
        alias.replace(" ", ""): league.players[id_] for alias, id_ in league.aliases.items() if id_ in league.players
    }
    by_name |= {_letters(player.name): player for player in league.players.values()}
    rows = [_without_marks(row, by_name) for row in rows]
    listed = {player.id for row in rows if (player := by_name.get(_letters(row.cells["player"])))}
    named, known, respelt = [], {}, []
    for row in rows:
        name = row.cells["player"]
        player = by_name.get(_letters(name)) or _shortened(row, league)
        if not player and from_a_site and (other := _by_other_given_name(row, league)) and other.id not in listed:
            player = other
            respelt.append(f"{name} as {player.name}")
        if player:
            known[row.id] = player
            # Only a full row of the league's own may correct the accents or capitals of a name.
            corrects = (
                fold(name) == fold(player.name) and "position" in row.cells and not (from_a_site or name.isupper())
            )
            name = name if corrects else player.name
        elif found := SURNAME_FIRST.fullmatch(name):  # or "M. Sundin" in a boxscore would fit nobody
            name = f"{found[2]} {found[1].strip()}"
        named.append(replace(row, cells=row.cells | {"player": name}))
    if respelt:
        tell(f"Read {some(respelt)}.")
    return named, known


def _letters(name: str) -> str:
    return fold(name[:100]).replace(" ", "")


def _without_marks(row: Row, by_name: dict[str, Player]) -> Row:
    """Reduce the cell to the name. A position after a new player's name is kept as his position."""
    name, position = whole_name(row)[:200], ""
    if _letters(name) in by_name and by_name[_letters(name)].name == name:
        return replace(row, cells=row.cells | {"player": name})
    name = MARKS.sub("", name).strip() or name
    if _letters(name) not in by_name and (found := LAST_CODE.fullmatch(name)):
        if _letters(found[1]) in by_name and (len(found[2]) > 1 or cells.is_position(found[2])):
            name = found[1]
        elif cells.is_position(found[2]) and not row.cells.get("position"):
            name, position = found[1], found[2]
    return replace(row, cells=row.cells | {"player": name} | ({"position": position} if position else {}))


def _shortened(row: Row, league: Directory) -> Player | None:
    """A row with a position could bring a new player, so its name must look shortened to fit a known one."""
    name = row.cells["player"]
    may_be_new = row.cells.get("position") and not SHORTENED.match(name)
    fits = league.fits(name, typed=True) if name and not may_be_new else ()
    return fits[0] if len(fits) == 1 else None


def _by_other_given_name(row: Row, league: Directory) -> Player | None:
    """Match Alex Roe with Alexander Roe, either way round, if both play in the same part of the line-up."""
    given, _, surname = fold(row.cells["player"]).partition(" ")
    position = row.cells.get("position", "")
    fits = [
        player
        for player in (league.fits(f"{given[0]} {surname}", typed=True) if surname else ())
        if ((own := fold(player.name).split()[0]).startswith(given) or given.startswith(own))
        and (not cells.is_position(position) or cells.unit(cells.positions(position)) == cells.unit(player.positions))
    ]
    return fits[0] if len(fits) == 1 else None
