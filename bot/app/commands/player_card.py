"""PLAYER: whose he is, whether he may play, and what he has done."""

import re
from collections.abc import Iterator, Sequence

from bot.app import wording
from bot.app.commands import look_ups
from bot.app.commands.arguments import Text, subject_of
from bot.app.commands.call import Call
from bot.app.services import injury_time, outlook, season_view
from bot.app.services.season_view import SeasonView
from bot.formats.commands import NAME
from bot.formats.matching import names_of
from bot.league.model import FREE_AGENT, Game, Player
from bot.messages.blocks import Bullets, Content, Offer
from bot.phrases import listed, plural
from bot.store import games, moves, rulings

BEFORE_OCCASION = r"(?<!\S)(?:(?:in\s+|for\s+)?game\s*#?|(?:vs\.?|against|at)\s)\s*"
OCCASION = Text("", rf"(?:{BEFORE_OCCASION}{NAME})?\??", start=BEFORE_OCCASION)  # "game 5" or "vs Boston"
CANNOT = {"injury": "is injured", "suspension": "is suspended", "limit": "has reached his limit"}


def player(call: Call, players: list[Player], occasion: str | None) -> Content:
    return [_card(call, each, (occasion or "").rstrip("?")) for each in players]


def _card(call: Call, player: Player, occasion: str) -> Content:
    app, season = call.app, look_ups.season_for(call, [player.team])
    who = f"{player.name} ({'/'.join(player.positions)}) {wording.tag(player)}"
    offers = []
    if player.team == FREE_AGENT:
        can_be_signed = app.rules.may_be_signed(player, season.used[player.id])
        how = "" if can_be_signed else "He has too few games left to be signed."
        claims = (move for move in moves.pending(app.db) if move.kind == "claim" and move.team in call.teams)
        if any(move.player == player.id for move in claims):
            how = f"Your claim for him is settled in newsletter {app.next_newsletter}; he cannot play before that."
        offers = [] if how else [Offer("Claim him", f"SIGN {player.name}")]
        verdict = [f"{who} is a free agent, {look_ups.as_of(app)}. {how}"]
    else:
        whose = f"{who} is with the {call.directory.teams[player.team].name}."
        asked = _games_asked_about(season, player, occasion) if occasion else season.open_games(player.team)
        may_play = list(_may_play(season, player, asked, is_asked=bool(occasion)))
        verdict = [*may_play, whose] if occasion else [whose, *may_play]
    facts = [*_fresh_injuries(call, player), *_limit(season, player), *outlook.time_to_serve(season, [player])]
    facts += _figures(call, player)
    if player.team in call.teams:
        facts += [str(duty) for duty in outlook.duties(season, player.team) if duty.player == player]
    return [" ".join(verdict), Bullets(facts), offers]


def _games_asked_about(season: SeasonView, player: Player, occasion: str) -> list[Game]:
    unplayed = season.unplayed(player.team)
    if re.search(r"\d", occasion):
        return [game for game in unplayed if occasion.upper() in names_of(game)]
    other = season.app.directory().team(subject_of(occasion)).code
    meetings = [game for game in unplayed if game.opponent(player.team) == other]
    return [game for game in meetings if season.app.is_open(game)] or meetings[:1]


def _may_play(season: SeasonView, player: Player, asked: Sequence[Game], is_asked: bool) -> Iterator[str]:
    app = season.app
    if is_asked and not asked:
        yield f"{player.name}'s team has no such game to come."
    verdicts: dict[str, list[str]] = {}
    for game in asked:
        why = next((each.why for each in season.out_of(game) if each.player.id == player.id), None)
        verdict = f"{CANNOT[why]}, and cannot play" if why else "can play"
        if (then := app.directory(game.biweek).players.get(player.id)) is None or then.team != player.team:
            verdict = "joined too late for the overdue"
        elif not (why or app.is_open(game)):
            verdict = "must wait for the newsletter to know about"
        verdicts.setdefault(verdict, []).append(
            f"game {game.number} {wording.fixture(app.directory(), game, player.team)}"
        )
    if list(verdicts) == ["can play"] and not is_asked:
        yield f"He is fit for {wording.games(asked)}."
        return
    for verdict, named in sorted(verdicts.items(), key=lambda item: item[0] == "can play"):
        yield f"{player.name if is_asked else 'He'} {verdict} {listed(named)}."


def _fresh_injuries(call: Call, player: Player) -> Iterator[str]:
    """Describe his unpublished injuries, but only to the two teams of each game."""
    app = call.app
    for ruling in rulings.all_current(app.db).values():
        game = games.by_play(app.db, ruling.play) if ruling.player == player.id and ruling.length else None
        if game and not injury_time.is_official(app, game) and call.may_see_all(game.teams):
            length = plural(ruling.length or 0, "game")
            yield f"He was hurt in game {game.number}, and misses {length} from newsletter {app.next_newsletter} on."


def _limit(season: SeasonView, player: Player) -> Iterator[str]:
    rules, played = season.app.rules, season.used[player.id]
    if (limit := rules.games_limit(player.gp)) is None:
        yield f"He has played {plural(played, 'game')}, and has no limit."
        return
    yield f"He has used {played} of his {limit} games, and has {rules.games_left(player, played)} left."
    if must_sit := outlook.games_to_sit_out(season, player.team).get(player):
        yield f"He must still sit out {plural(must_sit, 'game')} this season."


def _figures(call: Call, player: Player) -> Iterator[str]:
    app, season = call.app, season_view.published(call.app)
    if totals := season.totals(season.regular).get(player.id):
        figures = {"goal": totals.goals, "assist": totals.assists, "penalty minute": totals.penalty_minutes}
        if player.is_goalie:
            figures = {"shot": totals.shots_against, "goal": totals.goals_against}
        given = [plural(count, noun) for noun, count in figures.items() if count is not None]
        if given:
            against = " against" if player.is_goalie else ""
            yield f"In {plural(totals.games, 'game')}, {look_ups.as_of(app)}: {listed(given)}{against}."
