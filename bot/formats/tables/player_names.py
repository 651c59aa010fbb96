"""Finding the player whom a row of the rosters names."""

import re

from bot.formats.names import Directory
from bot.formats.tables import cells
from bot.formats.tables.table import NOTE_WORDS, Row, Tell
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


def identify(rows: list[Row], league: Directory, from_a_site: bool, tell: Tell) -> None:
    """Set each row's known player, and spell its name as the league will."""
    by_name = {_letters(alias): league.players[id_] for alias, id_ in league.aliases.items() if id_ in league.players}
    by_name |= {_letters(player.name): player for player in league.players.values()}
    for row in rows:
        row.cells["player"] = _without_marks(row, by_name)
        row.player = by_name.get(_letters(row.cells["player"]))
    listed, respelt = {row.player for row in rows}, []
    for row in rows:
        name = row.cells["player"]
        row.player = row.player or _shortened(row, league)
        if not row.player and from_a_site and (other := _by_other_given_name(row, league)) and other not in listed:
            row.player = other
            respelt.append(f"{name} as {other.name}")
        # Only a full row of the league's own may correct the accents or capitals of a name.
        may_correct = "position" in row.cells and not (from_a_site or name.isupper())
        if row.player and not (may_correct and fold(name) == fold(row.player.name)):
            row.cells["player"] = row.player.name
        elif not row.player and (found := SURNAME_FIRST.fullmatch(name)):  # or "M. Sundin" would fit nobody
            row.cells["player"] = f"{found[2]} {found[1].strip()}"
    if respelt:
        tell(f"Read {some(respelt)}.")


def _letters(name: str) -> str:
    return fold(name[:100]).replace(" ", "")


def _without_marks(row: Row, by_name: dict[str, Player]) -> str:
    """Return the bare name. A position after a new player's name is moved to his position cell."""
    name = whole_name(row)[:200]
    if _letters(name) in by_name and by_name[_letters(name)].name == name:
        return name
    bracketed = re.search(r"\(([A-Z/]+)\)", name)
    name = MARKS.sub("", name).strip() or name
    if bracketed and cells.unit_named(bracketed[1]) and _letters(name) not in by_name:
        row.cells.setdefault("position", bracketed[1])  # beside a column of positions, (C) is the captain's letter
    if _letters(name) not in by_name and (found := LAST_CODE.fullmatch(name)):
        if _letters(found[1]) in by_name and (len(found[2]) > 1 or cells.unit_named(found[2])):
            return found[1]
        if cells.unit_named(found[2]) and not row.cells.get("position"):
            row.cells["position"] = found[2]
            return found[1]
    return name


def _shortened(row: Row, league: Directory) -> Player | None:
    """Return the one player whom the name fits. Beside a position it could be a new name, so it must look short."""
    name = row.cells["player"]
    may_be_new = row.cells.get("position") and not SHORTENED.match(name)
    fits = league.fits(name, typed=True) if name and not may_be_new else ()
    return fits[0] if len(fits) == 1 else None


def _by_other_given_name(row: Row, league: Directory) -> Player | None:
    """Match Danny Roe with Daniel Roe, or J.P. Roe with Jean-Pierre Roe, if both play the same part of the line-up."""
    *given, surname = fold(row.cells["player"]).split() or [""]
    fits = [
        player
        for player in (league.fits(surname, typed=True) if given else ())
        if _may_be_one_name(given, fold(player.name).split()[:-1] or [""])
        and cells.unit_named(row.cells.get("position", "")) in ("", cells.unit(player.positions))
    ]
    return fits[0] if len(fits) == 1 else None


def _may_be_one_name(*given_names: list[str]) -> bool:
    short, long = sorted(given_names, key=lambda words: len("".join(words)))
    are_initials = len(long) > 1 and "".join(short) == "".join(word[0] for word in long)
    return are_initials or long[0].startswith(short[0][:3])
