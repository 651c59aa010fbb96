"""What one player may know. Templates are given a View, never the game."""

from dataclasses import dataclass, replace

from bot.hall_of_famer.rules import cards, engine, offseason, playoffs
from bot.hall_of_famer.rules.moves import Decision, IllegalMove
from bot.hall_of_famer.rules.state import STATS, Event, Game, Honour, Line, Phase, Player, Series
from bot.messages.blocks import Block
from bot.messages.templates import from_template
from bot.render import render

HEADLINES = {"cup", "trophy", "regression"}
PLAY_BY_PLAY = {"series", "match", "sim", "simont"}
TEMPLATE_CONSTANTS = {
    "MOST_OPENED": offseason.MOST_OPENED,
    "MOST_PTS": offseason.MOST_PTS,
    "FOLDING_SCORING": offseason.FOLDING_SCORING,
    "STATS": STATS,
    "face": cards.face,
    "faces": cards.faces,
}


@dataclass(frozen=True)
class Sheet:
    name: str
    team: str
    conference: str
    stats: dict[str, int]
    honours: list[Honour]
    unopened: int
    simonts: int
    kings: int
    opened: list[int]
    tpe: int
    turn_over: bool
    aces_to_fold: int | None


@dataclass(frozen=True)
class Pairing:
    round: int
    conference: str
    seats: list[int]  # home first
    wins: list[int]
    winner: int | None


@dataclass(frozen=True)
class OwnSeries:
    pairing: Pairing
    match: int
    hand: list[int]
    chosen: int | None
    drawn: int | None
    may_play_simont: bool


@dataclass(frozen=True)
class View:
    seat: int | None  # None for an onlooker
    phase: Phase
    season: int
    cap: int
    gold_taken: bool
    sheets: list[Sheet]
    standings: list[Line]
    standings_season: int
    bracket: list[Pairing]
    waiting_for: list[int]
    decision: Decision | None
    series: OwnSeries | None
    news: list[Event]


def view_of(game: Game, seat: int | None, news_from: int = 0) -> View:
    waiting = engine.waiting(game)
    return View(
        seat=seat,
        phase=game.phase,
        season=game.season,
        cap=game.cap,
        gold_taken=game.gold_taken,
        sheets=[_sheet(player) for player in game.players],
        standings=game.standings,
        standings_season=game.season if game.phase == "playoffs" else game.seasons_completed,
        bracket=[_pairing(series) for series in game.bracket],
        waiting_for=list(waiting),
        decision=None if seat is None else waiting.get(seat),
        series=None if seat is None else _own_series(game, seat),
        news=[event for event in _with_scores(game.news, news_from) if _is_news(game, event, seat)],
    )


def _sheet(player: Player) -> Sheet:
    return Sheet(
        name=player.name,
        team=player.team,
        conference=player.conference,
        stats=dict(player.stats),
        honours=list(player.honours),
        unopened=len(player.unopened),
        simonts=player.kept.count(cards.SIMONT),
        kings=player.kept.count(cards.TEN_BY_TEN),
        opened=list(player.summer.opened),
        tpe=player.summer.tpe,
        turn_over=player.summer.turn_over,
        aces_to_fold=offseason.aces_to_fold(player),
    )


def _pairing(series: Series) -> Pairing:
    seats, wins = [side.seat for side in series.sides], [side.wins for side in series.sides]
    return Pairing(series.round, series.conference, seats, wins, series.winner)


def _own_series(game: Game, seat: int) -> OwnSeries | None:
    series = game.series_of(seat)
    if series is None:
        return None
    side = series.facing(seat)[0]
    return OwnSeries(
        pairing=_pairing(series),
        match=series.matches + 1,
        hand=sorted(side.hand, reverse=True),
        chosen=side.chosen,
        drawn=side.drawn,
        may_play_simont=playoffs.may_play_simont(game, series, seat),
    )


def _with_scores(news: list[Event], start: int) -> list[Event]:
    """The news from `start`. A match is stored winner first, so it gains the series' `score`, home side first."""
    told = news[start:]
    for at, event in enumerate(told):
        if event.kind in ("match", "series_won"):
            wins = dict(zip(event.facts["seats"], event.facts["wins"], strict=True))
            begun = (e.facts["seats"] for e in reversed(news[: start + at]) if e.kind == "series")
            seats = next((pair for pair in begun if set(pair) == set(wins)), sorted(wins))
            told[at] = replace(event, facts=event.facts | {"score": {"seats": seats, "wins": [wins[s] for s in seats]}})
    return told


def is_play_by_play(event: Event) -> bool:
    return event.kind in PLAY_BY_PLAY or event.facts.get("prize") in ("match", "home")


def _is_news(game: Game, event: Event, seat: int | None) -> bool:
    """Others' secrets never are. For brevity, nor are others' matches, or the details of seasons long past."""
    if event.secret_of not in (None, seat):
        return False
    if 0 < event.season < game.season - 1:
        return event.kind in HEADLINES or bool(event.facts.get("gold"))
    return seat is None or not is_play_by_play(event) or seat in event.facts["seats"]


def words(template: str, **variables: object) -> str:
    """Render one of the game's templates that are only text."""
    return render(f"hof/{template}.txt", **TEMPLATE_CONSTANTS, **variables)


def blocks(template: str, **variables: object) -> list[Block]:
    """Render one of the game's templates that emit blocks."""
    return from_template(f"hof/{template}.txt", **TEMPLATE_CONSTANTS, **variables)


def explain(error: IllegalMove) -> str:
    return " ".join(words("why", reason=error.reason, **error.facts).split())
