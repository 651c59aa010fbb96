"""Judging a line sheet before the game, and remembering it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.app import wording
from bot.app.core import App
from bot.app.services import outlook
from bot.app.services.season_view import SeasonView
from bot.formats.line_sheet import read_line_sheet
from bot.formats.matching import LABELLED, games_named
from bot.league import eligibility
from bot.league.eligibility import LineUp
from bot.league.line_sheet import LineSheet
from bot.league.model import Game, Violation
from bot.league.usage import check_usage
from bot.store import line_sheets, players
from bot.store.absences import SENTENCES

AGAINST = re.compile(r"(?<![a-z])(?:vs?|versus|against|at|for|opponent)(?![a-z])[^\n]{1,60}|@[^\n]{1,60}", re.I)


@dataclass(frozen=True)
class Review:
    sheet: LineSheet
    games: list[Game]  # those that it was judged for
    scope: str  # the same in words, if it names its games
    violations: list[Violation]
    unchecked: list[str]
    notes: list[str]


def games_meant(app: App, team: str, labels: Sequence[str]) -> list[Game]:
    """Return the team's unplayed games that the first useful label names: by number, else by opponent."""
    unplayed = SeasonView(app).unplayed(team)
    for label in (" ".join(label.replace(":", " ").split()) for label in labels):
        exactly = [game for game in unplayed if label.upper() == f"GAME {game.number.upper()}"]
        if numbered := exactly or games_named(label, unplayed):
            return numbered
    for label in labels:
        opponents = {team.code for words in AGAINST.findall(label) for team in app.directory().teams_in(words)}
        if meetings := [game for game in unplayed if app.is_open(game) and game.opponent(team) in opponents]:
            return meetings
    return []


def review(app: App, text: str, team: str | None, labels: Sequence[str] = ()) -> Review:
    """Judge a sheet. `labels` are its file's name and its mail's subject, which may name the game."""
    sheet = read_line_sheet(text, app.directory(), team)
    named = games_meant(app, sheet.team, [sheet.title, *labels])
    if named and outlook.is_overdue(app, named[-1]):
        sheet = read_line_sheet(text, app.directory(named[-1].biweek), sheet.team)
    season = SeasonView(app)
    judged, findings = named or season.open_games(sheet.team), check_usage(sheet)
    line_up = LineUp(sheet.team, sheet.dressed, {}, (), sheet.main_positions, sheet.complete)
    return Review(
        sheet,
        judged,
        wording.games(named) if named else "",
        [*eligibility.check(line_up, app.rules), *_rules_at_risk(season, sheet, judged), *findings.violations],
        [*findings.not_checked, *(() if sheet.complete else ["the count of dressed players"])],
        [*sheet.assumed, *_notes(season, sheet, named, judged)],
    )


def _rules_at_risk(season: SeasonView, sheet: LineSheet, judged: Sequence[Game]) -> Iterator[Violation]:
    """Return the rules that the line-up would break if it dressed for all of these games."""
    app, missed, used = season.app, season.missed(sheet.team, judged), season.used
    counting = sum(map(app.rules.counts_toward_limit, judged))
    for player in sheet.dressed:
        for why in SENTENCES:
            if some := missed.get((player.id, why)):
                rule = outlook.WHY[why]
                yield Violation(rule, sheet.team, player, f"{player.name} is {rule} for {wording.games(some)}.")
        # A goalie uses a game only by playing.
        needed = 0 if player in sheet.goalies[1:] else min(1, counting) if player.is_goalie else counting
        if not app.rules.may_play(player, used[player.id], needed):
            left = app.rules.games_left(player, used[player.id])
            detail = f"{player.name} may play {left} more, and this sheet is for {wording.games(judged)}."
            yield Violation("games_limit", sheet.team, player, detail)


def _notes(season: SeasonView, sheet: LineSheet, named: Sequence[Game], judged: Sequence[Game]) -> Iterator[str]:
    if not named and (number := LABELLED.match(sheet.title.replace(":", ""))):
        yield f"{sheet.team} has no unplayed game {number[1]}, so I judged the sheet for all its open games."
    if early := [game for game in named if not season.app.is_open(game)]:
        yield f"Who is out of {wording.games(early)} is not known before its newsletter."
    for duty in outlook.duties(season, sheet.team) if sheet.complete else ():
        misses = sum(game in duty.chances for game in judged)
        if duty.owed and misses > duty.slack >= 0 and all(player.id != duty.player.id for player in sheet.dressed):
            yield f"This sheet leaves out a signing. {duty}"


def remember(app: App, reviewed: Review) -> None:
    """Store the team's latest sheet. A part that the sheet leaves out stays as it was."""
    sheet = reviewed.sheet
    players.save_main_positions(app.db, sheet.team, app.open_biweek, sheet.main_positions)
    were_out = {player for player, _ in SeasonView(app).missed(sheet.team, reviewed.games)}
    line_sheets.save(app.db, filled_in(app, sheet), were_out)


def filled_in(app: App, sheet: LineSheet) -> LineSheet:
    """Return the sheet, with the parts that it lacks taken from the team's last one."""
    if not (last := line_sheets.last(app.db, sheet.team, app.directory().players)):
        return sheet
    old = last.sheet
    even = sheet if sheet.lines or sheet.shifts else old
    return replace(
        even,
        units=sheet.units or old.units,
        goalies=sheet.goalies or old.goalies,
        shot_order=sheet.shot_order or old.shot_order,
    )
