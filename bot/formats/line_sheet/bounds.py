"""Finding where a line sheet starts and ends in a mail, and which team it is for."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.errors import UnknownName, Unreadable
from bot.formats.line_sheet.labels import Line, is_list
from bot.formats.line_sheet.names import Roster, unreadable
from bot.formats.line_sheet.remarks import without_remark
from bot.formats.line_sheet.shifts import same_as
from bot.formats.names import Directory
from bot.league.model import FREE_AGENT
from bot.phrases import fold

NAME_THE_TEAM = 'Start the sheet with a line like "Team: TOR".'
NOT_UNDERSTOOD = 'This is not a heading or a row of a line sheet. Correct it, or start it with "Note:".'

_TEAM = re.compile(r"(?:team|club)\s?[:=,;\t]\s?(.+)", re.IGNORECASE)
_GAME = re.compile(
    r"(?:(?:lines\s|line\s?up\s)?for\s)?(?:(?:games?|gm)[\s:#]*[\w-]*\d|(?:opponent:|vs\b|against\b)).{0,60}",
    re.IGNORECASE,
)
_BACKUP = re.compile(r"\bback(?:s|ed|ing)?[\s-]?up\b|\bbench\b", re.IGNORECASE)
_GOALIE_WORDS = re.compile(
    r"\b(?:backed\sup\sby|(?:as\s|is\s|to\s)?(?:the\s)?back(?:s|ing)?[\s-]?up|(?:is\s)?(?:in\s(?:goal|nets?)|on\sthe\sbench)"
    r"|(?:to\s|will\s|gets\sthe\s)?start(?:s|er|ing)?)\b",
    re.IGNORECASE,
)
_ROLE = r"back-?\s?up|start(?:er|ing|s)"
_ROLE_AFTER = re.compile(rf"(?<=\w)\s?(?:\(({_ROLE})\)|-\s({_ROLE})(?=[,;/]|$))", re.IGNORECASE)
_TITLE = re.compile(r"\b(?:computer manager(?: reports?)?|line ?sheet|lines|line ?up)\b")
_TITLE_FILLER = re.compile(r"\b(?:for|the|nshl|\d+)\b")
_RUN_OF_SHIFTS = re.compile(r"\b(?:(?:[LFDP]?[1-6]|[A-D])[\s,/-]+){7}|\b[1-4]{10}\b")
_SOME_LABEL = re.compile(r"(?!p\.?s\b)[\w .'-]{1,25}:(\s|$)", re.IGNORECASE)
# Quoted text, mail commands and the like name players, but are no part of a sheet.
_NOT_OF_THE_SHEET = re.compile(
    r">|(?:sign|release|cancel|trade|dispute|witness|lock|for|alias|position|injure|overrule|(?:three|3) stars)\b",
    re.IGNORECASE,
)


def find_team(lines: list[Line], directory: Directory, sender: str | None) -> str:
    """Return the sheet's team: from its Team line, else its title, else its sender, else its players."""
    stated = [(line, _stated_team(line, directory)) for line in lines if _TEAM.match(line.text)]
    for line, code in stated:
        if code != stated[0][1]:
            raise unreadable("This names a second team. Send one team's sheet at a time.", line)
    if stated:
        return stated[0][1]
    by_names = team_of_the_names(lines, directory)
    # "Lines for Toronto" may mean for the game against Toronto.
    titles = (titled for line in lines if (titled := _title(line, directory)) and by_names in (None, titled))
    team = next(titles, None) or sender or by_names
    if not team:
        raise Unreadable(f"The sheet does not say whose it is. {NAME_THE_TEAM}")
    return team


class Bounds(NamedTuple):
    rows: list[Line]
    strays: list[Line]  # outside the sheet, but too like its rows to be a greeting
    title: str  # what it says of its game: a Game line, else all that stands above it
    remarks: list[str]  # that were beside its rows


def find_bounds(lines: list[Line], roster: Roster) -> Bounds:
    """Find the sheet, which runs from the first heading or row of names to the last."""
    games = [line for line in lines if _is_game_line(line, roster)]
    lines, remarks = _without_remarks([_relabelled(line, roster) for line in lines if line not in games], roster)
    inside = [at for at, line in enumerate(lines) if _is_of_a_sheet(line, roster)]
    if not inside:
        raise Unreadable('No line sheet was found. One has rows like "Line 1: Smith, Jones, Brown".')
    start, end = inside[0], inside[-1] + 1
    while end < len(lines) and _continues_the_sheet(lines[end - 1], lines[end], roster):
        end += 1
    titles = [
        line for line in lines[start:end] if _TEAM.match(line.text) or _title(line, roster.directory) == roster.team
    ]
    above = [line for line in lines[:start] + titles if not _NOT_OF_THE_SHEET.match(line.text)]
    return Bounds(
        [line for line in lines[start:end] if line not in titles],
        [line for line in lines[:start] + lines[end:] if _reads_like_a_row(line, roster)],
        "\n".join(line.text for line in games or above),
        remarks,
    )


def _is_game_line(line: Line, roster: Roster) -> bool:
    """Return True for "Game 3", but not for an instruction such as "For game 3 Voss starts"."""
    return bool(_GAME.fullmatch(line.text)) and not line.text.endswith(("!", "?")) and not roster.is_named_in(line.text)


def _without_remarks(lines: list[Line], roster: Roster) -> tuple[list[Line], list[str]]:
    """Split remarks from rows. A row with no label must be next to another row:

    "Ashby and Birch - what a game they had" is a greeting.
    """
    parted = [(line, "") if _NOT_OF_THE_SHEET.match(line.text) else without_remark(line, roster) for line in lines]
    if not any(remark for _, remark in parted):
        return lines, []
    numbers = {row.number for row, _ in parted if _is_of_a_sheet(row, roster)}
    kept = [
        (_relabelled(row, roster), remark)
        if remark and (row.kind not in ("", "row", "takes") or numbers & {row.number - 1, row.number + 1})
        else (line, "")
        for line, (row, remark) in zip(lines, parted, strict=True)
    ]
    return [row for row, _ in kept], [remark for _, remark in kept if remark]


def _relabelled(line: Line, roster: Roster) -> Line:
    """Remove the label from "We lost 2-4" and "line 1 was awful", and add one to "Ulmer in net"."""
    if line.kind in ("", "goalies") and (goalies := _goalies_named(line, roster)):
        return replace(line, kind="goalies", key=line.key or "1", rest=goalies)
    is_a_guess = line.kind == "takes" or (line.kind not in ("when", "row") and ":" not in line.text)
    if line.kind and line.rest and is_a_guess and not roster.is_mostly_names(line.rest) and line.rest.islower():
        return replace(line.unlabelled, starts_like_a_label=True)
    if line.kind == "takes" and not (roster.is_mostly_names(line.rest) or is_list(line.rest, 1)):
        return line.unlabelled
    return line


def _goalies_named(line: Line, roster: Roster) -> str:
    """Return the names in "Voss backs up, Ulmer starts", starter first, or nothing if the line says more."""

    def turn(clause: str) -> int:
        return 2 if _BACKUP.search(clause) else 0 if _GOALIE_WORDS.search(clause) else 1

    clauses = sorted(re.split(r"[,;(/]|\.\s|\s-\s", _ROLE_AFTER.sub(r" \1\2;", line.rest)), key=turn)
    if len(clauses) > 1 and not _BACKUP.search(line.rest) and not _GOALIE_WORDS.search(line.rest):
        clauses = [line.rest]
    names = ", ".join(name for clause in clauses if (name := _GOALIE_WORDS.sub(";", clause).strip(" :;.)")))
    players = roster.players_on(replace(line, rest=names))
    is_said = line.kind == "goalies" or _GOALIE_WORDS.search(line.rest)
    return names if players and is_said and all(player.is_goalie for player in players) else ""


def _is_of_a_sheet(line: Line, roster: Roster) -> bool:
    if line.kind == "takes":
        return roster.is_mostly_names(line.rest) or line.text.lower().startswith("shift")
    if line.kind in ("", "row") and not line.periods:
        return not line.text.startswith(">") and len(roster.players_on(without_letter(line))) >= 2
    return True


def without_letter(line: Line) -> Line:
    """Turn the letter of a row such as "B - Marsh, Norrby" into its label."""
    found = re.match(r"([A-E])(?:\s?[.,-]\s|\s)\W*(.+)", line.text, re.IGNORECASE)
    return replace(line, kind="row", key=found[1].upper(), rest=found[2]) if found and not line.kind else line


def _reads_like_a_row(line: Line, roster: Roster) -> bool:
    """Return True if the text after any label is a run of shifts, or mostly this team's names."""
    if _NOT_OF_THE_SHEET.match(line.text) or _TEAM.match(line.text):
        return False
    text = line.text.partition(":")[2] or line.text
    return bool(_RUN_OF_SHIFTS.search(text)) or roster.is_mostly_names(text)


def _continues_the_sheet(above: Line, line: Line, roster: Roster) -> bool:
    if _NOT_OF_THE_SHEET.match(line.text):
        return False
    if _reads_like_a_row(line, roster) or (above.kind == "when" and same_as(line.text) is not None):
        return True
    next_row = line.kind == "row" and (above.kind in ("row", "heading") or not above.rest) and line.rest != ""
    may_be_meant = next_row or line.starts_like_a_label or _SOME_LABEL.match(line.text) or above.text.endswith(",")
    return line.number == above.number + 1 and bool(may_be_meant or line.taken)


def _stated_team(line: Line, directory: Directory) -> str:
    name = re.split(r"(?i)[,(\t]|\s-\s|\b(?:game|vs|at)\b", _TEAM.sub(r"\1", line.text)[:100])[0]
    try:
        return directory.team(name.strip()).code
    except UnknownName as unknown:
        raise unreadable(str(unknown), line) from None


def _title(line: Line, directory: Directory) -> str | None:
    """Return the team in "Lines for Seattle" or "Seattle Rainiers", but not in a greeting such as "Seattle,"."""
    words = fold(line.text[:100])
    name = " ".join(_TITLE_FILLER.sub("", _TITLE.sub("", words)).split())
    is_title = _TITLE.search(words) is not None
    fits = [code for code in directory.teams_called(name) if is_title or name == fold(directory.teams[code].name)]
    return fits[0] if len(fits) == 1 and not line.text.endswith(",") else None


def team_of_the_names(lines: Sequence[Line], directory: Directory) -> str | None:
    words = {word for line in lines for word in fold(line.text).split()}
    teams = Counter(
        player.team
        for player in directory.players.values()
        if player.team != FREE_AGENT and fold(player.name).removesuffix(" jr").rpartition(" ")[2] in words
    )
    (team, most), (_, next_most) = [*teams.most_common(2), ("", 0), ("", 0)][:2]
    return team if most >= 3 * max(next_most, 1) else None
