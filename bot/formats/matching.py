"""Tell which scheduled game a boxscore belongs to."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.league.model import Boxscore, Game, marks

LABELLED = re.compile(r"(?:(?<![a-z])(?:game|gm|g|no|match)[\s._#-]*|#\s*)0*(\d{1,6})(?![\d/])", re.I)
PLAYOFF_NAME = re.compile(r"(?<![a-z0-9])([a-z][a-z0-9]*)[-_]([a-z][a-z0-9]*)[-_]([1-9]\d?)(?![\d/-])", re.I)
NOT_A_GAME = re.compile(
    r"\[ref[^\]]*\]|\d+(?:[-/.:]\d+)+|(?:week|wk|period)[\s._#-]*\d+|\(\d+\)|\.\w{1,4}$|\d+(?:st|nd|rd|th)\b"
    r"|\d+[ -](?:shots?|goals?|saves?|points?|min\w*|seconds?|games|days?|penalt\w+|straight|in a row)\b",
    re.I,
)


@dataclass(frozen=True)
class Match:
    game: Game
    how: str  # what decided between several games; empty if there was only one
    near_copy: bool = False


def names_of(game: Game) -> set[str]:
    """Return a game's names. A playoff game is also "game 3", and its teams may stand either way round."""
    if game.series is None:
        return {game.number.upper().lstrip("0")}
    first, second, number = game.number.upper().split("-")
    return {number, f"{first}-{second}-{number}", f"{second}-{first}-{number}"}


def playoff_names_in(label: str, best_of: int = 7) -> set[str]:
    """Find names such as SEA-VIC-3. A number that no series reaches is taken for a regular game's."""
    return {"-".join(parts).upper() for parts in PLAYOFF_NAME.findall(label) if int(parts[2]) <= max(7, best_of)}


def without_period(label: str, period_name: str) -> str:
    """Remove the league's period from a label, since "month 3" is not game 3."""
    is_a_games_word = LABELLED.fullmatch(f"{period_name} 1")
    return label if is_a_games_word else re.sub(rf"(?i){re.escape(period_name)}[\s._#-]*\d+", " ", label)


def games_named(label: str, games: Sequence[Game], score: Sequence[int] | None = None) -> list[Game]:
    """Return the games that a subject or file name gives by number.

    A number without "game" or "#" counts only where `score` is known, so that it can be told from the goals.
    """
    for names in (playoff_names_in(label, 99), set(LABELLED.findall(label))):
        if found := [game for game in games if names & names_of(game)]:
            return [game for game in found if game.series] or found
    if score is None:
        return []
    words = [word for word in re.findall(r"[A-Z0-9]+(?:-[A-Z0-9]+)*", label.upper()) if not word.isdigit()]
    numbers = re.findall(r"(?<!\d)0*(\d{1,6})(?!\d)", NOT_A_GAME.sub(" ", label))
    names = {*numbers, *words} - set(map(str, score))
    return [game for game in games if game.series is None and names & names_of(game)]


def is_near_copy(box: Boxscore, recorded: Mapping[int, object]) -> bool:
    """Return whether a boxscore keeps most of a recorded one's times, or nearly all its figures if it has no times."""
    skaters = [a for a in box.appearances if not a.player.is_goalie]
    same = sum(recorded.get(player) == mark for player, mark in marks(skaters).items())
    return same >= len(skaters) * (0.5 if any(a.seconds for a in skaters) else 0.9) > 0


def match(
    box: Boxscore,
    labels: Sequence[str],
    games: Sequence[Game],
    open_biweeks: range,
    recorded: Callable[[Game], Mapping[int, object]],
) -> Match:
    """Choose among the meetings of the boxscore's teams, which come in schedule order.

    `labels` are the file name and the subject. A bare number there may be anything, so the date outweighs it.
    """
    if len(games) == 1:
        return Match(games[0], "")
    score = box.visitor_goals, box.home_goals
    for clue, how in (
        *((games_named(label, games), "by the number that you gave") for label in labels),
        ([game for game in games if game.day in box.dates], "by the boxscore's date"),
        *((games_named(label, games, score), "by the number that you gave") for label in labels),
    ):
        fitting = [game for game in games if game in clue]
        if len(fitting) == 1:
            return Match(fitting[0], how)
        games = fitting or games
    for game in games:
        if game.played and not recorded(game):
            return Match(game, "because that game's score was entered with no boxscore")
        if game.played and is_near_copy(box, recorded(game)):
            return Match(game, "because it is nearly the same as that game's boxscore", near_copy=True)
    unplayed = [game for game in games if not game.played]
    in_series = [game for game in unplayed if game.series]
    available = in_series or [game for game in unplayed if game.biweek in open_biweeks]
    coming = [game for game in unplayed if (game.biweek or 0) >= open_biweeks.stop]
    if available or coming:
        return Match((available or coming)[0], "as the earliest unplayed one")
    return Match(([game for game in games if game.played] or games)[-1], "as the latest one")
