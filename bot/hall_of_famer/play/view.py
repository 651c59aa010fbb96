"""What one player may know, and how it is put into words. Templates are given a View, never the real game."""

from dataclasses import dataclass, replace

from bot.hall_of_famer.rules import cards, engine, offseason, playoffs
from bot.hall_of_famer.rules.dice import Dice
from bot.hall_of_famer.rules.moves import Decision, IllegalMove
from bot.hall_of_famer.rules.state import STATS, Event, Game, Series, Side
from bot.messages.blocks import Block
from bot.messages.templates import from_template
from bot.render import render

FACE_DOWN = 0
HEADLINES = {"cup", "trophy", "regression"}
PLAY_BY_PLAY = {"series", "match", "sim", "simont"}
TEMPLATE_GLOBALS = {
    "STATS": STATS,
    "face": cards.face,
    "faces": cards.faces,
    "offseason": offseason,
    "playoffs": playoffs,
}


@dataclass(frozen=True)
class View:
    game: Game  # without the seed, the news or any card that this seat cannot see
    seat: int | None  # None for an onlooker
    waiting_for: list[int]
    decision: Decision | None
    series: Series | None  # the one that this seat is playing
    news: list[Event]


def view_of(game: Game, seat: int | None, news_from: int = 0) -> View:
    visible, waiting = _without_secrets(game, seat), engine.waiting(game)
    decision, series = (None, None) if seat is None else (waiting.get(seat), visible.series_of(seat))
    news = [event for event in _with_scores(game.news, news_from) if _is_news(game, event, seat)]
    return View(visible, seat, list(waiting), decision, series, news)


def _without_secrets(game: Game, seat: int | None) -> Game:
    def visible(side: Side) -> Side:
        if side.seat == seat:
            return replace(side, hand=sorted(side.hand, reverse=True))
        return Side(side.seat, wins=side.wins)

    players = [replace(player, unopened=[FACE_DOWN] * len(player.unopened)) for player in game.players]
    bracket = [replace(series, deck=[], sides=list(map(visible, series.sides))) for series in game.bracket]
    return replace(game, dice=Dice(""), deck=[], discards=[], news=[], players=players, bracket=bracket)


def _with_scores(news: list[Event], start: int) -> list[Event]:
    """Return the news from `start`. A match is stored winner first, so add its series' `score`, home side first."""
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
    """Leave out other players' secrets and, for brevity, their matches and the details of old seasons."""
    if event.secret_of not in (None, seat):
        return False
    if 0 < event.season < game.season - 1:
        return event.kind in HEADLINES or bool(event.facts.get("gold"))
    return seat is None or not is_play_by_play(event) or seat in event.facts["seats"]


def words(template: str, **variables: object) -> str:
    """Render one of the game's templates that are only text."""
    return render(f"hof/{template}.txt", **TEMPLATE_GLOBALS, **variables)


def blocks(template: str, **variables: object) -> list[Block]:
    """Render one of the game's templates that emit blocks."""
    return from_template(f"hof/{template}.txt", **TEMPLATE_GLOBALS, **variables)


def explain(error: IllegalMove) -> str:
    return " ".join(words("why", reason=error.reason, **error.facts).split())
