"""Converting one cell of an imported table to its value."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache

from bot.errors import UnknownName
from bot.formats.names import Directory
from bot.formats.position_words import position_in_words
from bot.league.model import DEFENSE_POSITIONS, FORWARD_POSITIONS, FREE_AGENT, Scoring
from bot.league.standings import Record
from bot.phrases import ADDRESS, fold

POSITIONS = FORWARD_POSITIONS | DEFENSE_POSITIONS | {"G"}
WINGS = {"L": "LW", "R": "RW"}  # as the NHL prints them
VAGUE_POSITIONS = {"F": ("C", "LW", "RW"), "W": ("LW", "RW")}


class BadCell(Exception):
    """A cell's fault, as the rest of a sentence that starts with the column's name and the cell."""


def count(cell: str) -> int:
    if found := re.fullmatch(r"([0-9]{1,3})([.,]00?)?", cell):
        return int(found[1])
    raise BadCell("is not a count. Write a whole number from 0 to 999.")


def biweek(cell: str) -> int:
    if found := re.fullmatch(r"0*([1-9][0-9]{0,2})([.,]00?)?", cell):
        return int(found[1])
    raise BadCell("is not a biweek's number. Write a whole number from 1 up.")


def name(cell: str) -> str:
    if len(cell) > 100 or not re.search("[a-z]", fold(cell)) or re.fullmatch(r"#[A-Z/0]+[!?]?", cell):
        raise BadCell("is not a name. Write one with letters in it, of up to 100 characters.")
    return cell.replace("\u2019", "'")


def team_code(cell: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9]{1,10}", cell):
        raise BadCell("is not a team code. Use up to 10 letters and digits, like TOR.")
    if cell.upper() == FREE_AGENT:
        raise BadCell("is kept for free agents. Choose another code.")
    return cell.upper()


def team_finder(teams: Directory) -> Callable[[str], str]:
    @cache
    def code_of(cell: str) -> str:
        if cell.upper() in teams.teams:
            return cell.upper()
        if not teams.teams:
            raise BadCell("is unknown, as the league has no teams yet. Import the teams first.")
        try:
            return teams.team(cell[:100]).code
        except UnknownName as unknown:
            raise BadCell(f"is not one team of this league. Use a code: {', '.join(sorted(teams.teams))}.") from unknown

    return code_of


def addresses(cell: str) -> tuple[str, ...]:
    # The name before <address> goes, but never another address that stands before it.
    bare = re.sub(r'(?:"[^"]*" ?|(?<![^\s,;>])[^<>@;"]*)<([^<>]*)>', r" \1 ", cell[:1000].lower())
    words = [word.removeprefix("mailto:") for word in re.split(r"[\s,;/]+", bare) if word not in ("", "and", "&")]
    if (
        len(cell) > 1000
        or not words
        or not all(ADDRESS.fullmatch(w) and re.fullmatch(r"\w[!-~]+", w, re.A) for w in words)
    ):
        raise BadCell("is not a list of mail addresses. Write them like ann@example.org; bob@example.org.")
    return tuple(dict.fromkeys(words))


def percentage(cell: str, scoring: Scoring) -> Fraction | None:
    """Read a percentage, or work one out from a record: wins, losses, and then any ties and overtime losses."""
    if re.fullmatch(r"[0-9]{1,3}( ?[-\u2013] ?[0-9]{1,3}){1,3}", cell):
        wins, losses, ties, overtime_losses = [*map(int, re.findall(r"[0-9]+", cell)), 0, 0][:4]
        return Record("", wins, losses, ties, overtime_losses, scoring=scoring).percentage
    if fold(cell) in ("", "n a", "new", "expansion"):
        return None
    if found := re.fullmatch(r"([0-9]{1,3}|[0-9]{0,3}[.,][0-9]{1,20}) ?(%?)", cell):
        value = Fraction(found[1].replace(",", ".")) / (100 if found[2] else 1)
        if value <= 1 and not (found[2] and 0 < value < Fraction(1, 100)):  # ".579%" is not meant as written
            return value
    raise BadCell("is not a winning percentage. Write it like .579 or 57.9%, or as a record like 41-30-11.")


def positions(cell: str, known: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Read one or more positions. F or W stands for the player's `known` positions, if they agree with it."""
    parts = re.split(r" ?[/,;&+] ?", cell[:100].upper())
    codes = " ".join(position_in_words(part) or WINGS.get(part, part) for part in parts)
    found = tuple(dict.fromkeys(re.findall(r"[^\s-]+", codes)))
    if vague := [each for code in found for each in VAGUE_POSITIONS.get(code, ())]:
        exact = [code for code in found if code not in VAGUE_POSITIONS]
        found = tuple(dict.fromkeys([*exact, *(known if unit(known) == "F" else vague)]))
    if "D" in found and re.search(r"(?i)\b[LR]\b", cell):  # "D/L" may be his side, or how he shoots
        found = ()
    if not found or not POSITIONS.issuperset(found):
        raise BadCell("is not a position. Use C, LW, RW, D, LD, RD or G, or several like C/LW.")
    if "G" in found and len(found) > 1:
        raise BadCell("makes a goalie a skater too. Choose one.")
    return found


def unit_named(cell: str) -> str:
    """Return F, D or G for a cell that holds positions, and an empty string for any other."""
    try:
        return unit(positions(cell))
    except BadCell:
        return ""


def unit(codes: tuple[str, ...]) -> str:
    """Return F, D or G for a player's first position, or an empty string if he has none."""
    return "".join("F" if code in FORWARD_POSITIONS else code[-1] for code in codes[:1])


def gp_and_gi(cell: str) -> tuple[int, int | None]:
    if found := re.fullmatch(r"\[? ?([0-9]{1,3})(?:[.,]00?| ?\+ ?([0-9]{1,3}))? ?\]?", cell):
        return int(found[1]), int(found[2]) if found[2] else None
    raise BadCell("is not a number of games. Write it like 74, or [74+2] with games injured.")


def offense(cell: str) -> int:
    if found := re.fullmatch(r"([0-9])([.,]00?)?", cell):
        return int(found[1])
    raise BadCell("is not an Offense rating. Write the one digit on his card, like 4.")


def point_stars(cell: str) -> int:
    rating = cell.upper().replace(" ", "").removeprefix("POINT")
    if rating in ("*", "**"):
        return len(rating)
    if re.fullmatch(r"[012]([.,]00?)?", rating):
        return int(rating[0])
    if rating in ("-", "\u2013", "\u2014"):
        return 0
    raise BadCell("is not a POINT rating. Write * or **, or leave the cell empty.")


def game_number(cell: str) -> str:
    if found := re.fullmatch(r"0*([0-9]{1,12})([.,]00?)?", cell):
        return found[1]  # as a spreadsheet would save it, so that a second import finds the same game
    if re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)", cell):
        raise BadCell(
            "is a date, perhaps made by the spreadsheet. Format the column as text and type the number again."
        )
    if len(cell) <= 20 and re.fullmatch(r"[A-Za-z0-9]+(-[A-Za-z0-9]+)*", cell):
        return cell
    raise BadCell("is not a game number. Use up to 20 letters, digits and hyphens, like 412 or B3-12.")
