"""A legal line sheet for one game, made from the league's records."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.app.core import App
from bot.app.services import outlook
from bot.app.services.season_view import SeasonView
from bot.formats.line_sheet import write_line_sheet
from bot.league.coach import Candidate, Shortage, make_sheet
from bot.league.line_sheet import LineSheet
from bot.league.model import FREE_AGENT, Game
from bot.league.sheet_changes import sheet_changes
from bot.league.usage import CARDED
from bot.mail.parts import Attachment
from bot.messages.blocks import Content
from bot.phrases import listed, plural
from bot.store import line_sheets

AGENTS_NAMED = 5


@dataclass(frozen=True)
class Proposal:
    content: Content
    file: Attachment | None  # None where no legal line-up exists


def propose(app: App, team: str, game: Game, start: LineSheet | None = None) -> Proposal:
    """Make a sheet, starting from `start`, else from the team's last sheet, else from ratings and ice time."""
    directory = app.directory(game.biweek)
    last = line_sheets.last(app.db, team, directory.players)
    start = start or (last.sheet if last else None)
    season = SeasonView(app)
    candidates = _candidates(season, team, game, last.were_out if last else frozenset())
    made = make_sheet(team, candidates, app.rules.line_ups, start)
    fixture = outlook.fixtures(season, team, [game])[0]
    about = {"game": fixture, "team": directory.teams[team], "is_open": app.is_open(game)}
    if isinstance(made, Shortage):
        short = list(_what_is_short(season, team, made))
        return Proposal(app.message("mail/no_lines.txt", short=short, **about), None)
    written = write_line_sheet(made, game.number)
    text = app.message(
        "mail/lines.txt",
        forwards=list(made.main_positions.values()).count("F"),
        skaters=len(made.skaters),
        from_last=start is not None,
        changes=list(sheet_changes(start, made)) if start else [],
        notes=list(_notes(made, candidates)),
        rows=re.sub(r",\n +", ", ", written).splitlines()[2:],
        **about,
    )
    content = written.replace("\n", "\r\n").encode()  # for Notepad
    return Proposal(text, Attachment(f"{team}-lines-game-{game.number}.txt", content))


def _candidates(season: SeasonView, team: str, game: Game, were_out: frozenset[int]) -> list[Candidate]:
    app, used, why = season.app, season.used, {each.player.id: each.why for each in season.out_of(game)}
    must_sit = outlook.games_to_sit_out(season, team) if app.rules.counts_toward_limit(game) else {}
    to_save = {p.id: app.rules.games_left(p, used[p.id]) for p in must_sit if app.rules.is_near_limit(p, used[p.id])}
    slack = {d.player.id: d.slack for d in outlook.duties(season, team) if d.owed and game in d.chances}
    seconds = line_sheets.usual_seconds(app.db, team)
    return [
        Candidate(
            player,
            at_limit=player.id in why,
            save=to_save.get(player.id),
            duty_slack=slack.get(player.id),
            seconds=seconds.get(player.id, 0),
            is_back=player.id in were_out,
        )
        for player in app.directory(game.biweek).roster(team)
        if why.get(player.id, "limit") == "limit"
    ]


def _notes(made: LineSheet, candidates: Sequence[Candidate]) -> Iterator[str]:
    for candidate in candidates:
        name, plays = candidate.player.name, candidate.player in (*made.skaters, made.goalies[0])
        if candidate.duty_slack is not None:
            fate = "dresses for" if candidate.player in made.dressed else "fits no legal line-up here, despite"
            yield f"{name} {fate} his duty as a new signing."
        elif candidate.save and not candidate.at_limit:
            fate = "is needed, though he has" if plays else "rests, as he has"
            yield f"{name} {fate} only {plural(candidate.save, 'game')} left."
        elif candidate.at_limit and candidate.player in made.goalies:
            yield f"{name} is at his limit: he may back up, but must not play."


def _what_is_short(season: SeasonView, team: str, shortage: Shortage) -> Iterator[str]:
    """Say which positions the team cannot fill, and which free agents could fill them."""
    app, directory, used = season.app, season.app.directory(), season.used
    hurt = {player for owed in season.owed.values() for player in owed}
    signable = [p for p in directory.roster(FREE_AGENT) if app.rules.may_be_signed(p, used[p.id]) and p.id not in hurt]
    has_sides = any({"LD", "RD"} & set(player.positions) for player in directory.roster(team))
    needs = [tuple(dict.fromkeys(p if has_sides else p.lstrip("LR") if "D" in p else p for p in positions))
             for positions in shortage.players]  # fmt: skip
    for need in dict.fromkeys(needs):
        cards = {card for position in need for card in CARDED.get(position, {position})}
        agents = sorted((p for p in signable if cards & set(p.positions)), key=lambda p: (-(p.offense or 0), -p.gp))
        named = listed(f"{p.name} ({'/'.join(p.positions)}, {p.gp} GP)" for p in agents[:AGENTS_NAMED])
        would_do = f"Free agents who would do: {named}." if agents else "No fit free agent would do."
        yield f"{needs.count(need)} more at {' or '.join(need)}. {would_do}"
