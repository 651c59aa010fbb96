"""The course of a game. No I/O and no clock: a seed and the moves decide everything."""

from collections.abc import Sequence

from bot.hall_of_famer.rules import offseason, playoffs, season, teams, ties
from bot.hall_of_famer.rules.dice import Dice
from bot.hall_of_famer.rules.moves import ANSWERS, Decision, IllegalMove, Move
from bot.hall_of_famer.rules.state import CUP_FINAL, FEWEST_SEATS, MOST_SEATS, SEASONS, Game, Player, Series


def new_game(names: Sequence[str], seed: str) -> Game:
    if not FEWEST_SEATS <= len(names) <= MOST_SEATS:
        raise IllegalMove("seats")
    game = Game(Dice(seed), [Player(name) for name in names])
    teams.roll_for_first_pick(game)
    return game


def decision(game: Game, seat: int) -> Decision | None:
    """Return what the game needs this player to decide now."""
    if series := game.series_of(seat):
        side, opponent = series.facing(seat)
        if side.drawn is not None:
            return "give"
        return "card" if side.chosen is None and opponent.drawn is None else None
    player = game.players[seat]
    if game.phase == "training":
        if not player.summer.pts_done:
            return "pts"
        return "train" if player.summer.tpe else None
    if game.phase in ("playoffs", "over") or seat != game.turn:
        return None
    if game.phase == "offseason":
        return "open"
    return "team" if player.conference else "conference"


def waiting(game: Game) -> dict[int, Decision]:
    """Return every open decision, by seat. They may be answered in any order."""
    return {seat: wanted for seat in game.round_from(game.starter) if (wanted := decision(game, seat))}


def out_of_turn(game: Game, seat: int) -> IllegalMove:
    return IllegalMove("out_of_turn", wanted=decision(game, seat))


def apply(game: Game, seat: int, move: Move) -> None:
    """Make the move, and play on to the next decision. An IllegalMove leaves the game as it was."""
    wanted = decision(game, seat)
    if not wanted or move.kind not in ANSWERS[wanted]:
        raise out_of_turn(game, seat)
    match move.kind, game.series_of(seat):
        case "play", Series() as series:
            playoffs.play_card(game, series, seat, move.choice)
            if series.round == CUP_FINAL and series.winner is not None:
                _end_season(game, series.winner)
        case "sim", Series() as series:
            playoffs.run_sim(game, series, seat)
        case "give", Series() as series:
            playoffs.give_back(game, series, seat, move.choice)
        case "simont", Series() as series:
            playoffs.play_simont(game, series, seat)
        case "open", _:
            _open_card(game, seat)
        case "stop", _:
            _end_turn(game)
        case "pt", _:
            offseason.do_pts(game, seat, move.choice)
            _play_season_if_trained(game)
        case "train", _:
            offseason.train(game, seat, move.choice)
            _play_season_if_trained(game)
        case "conference", _:
            teams.pick_conference(game, move.choice)
        case "team", _:
            teams.pick_team(game, seat, move.choice)
            game.turn = (seat + 1) % len(game.players)
            if game.turn == game.starter:
                _start_offseason(game, seat)


def _start_offseason(game: Game, starter: int) -> None:
    game.phase, game.season = "offseason", game.season + 1
    game.starter = game.turn = starter
    offseason.deal(game)
    game.announce("offseason", seat=starter)


def _open_card(game: Game, seat: int) -> None:
    offseason.open_card(game, seat)
    if game.folded:
        _induct(game)
    elif not offseason.may_open(game.players[seat]):
        _end_turn(game)


def _end_turn(game: Game) -> None:
    summer = game.players[game.turn].summer
    summer.turn_over = True
    if not summer.opened:
        game.announce("opened_none", seat=game.turn)
    game.turn = (game.turn + 1) % len(game.players)
    if game.turn == game.starter:
        game.phase = "training"
        offseason.start_training(game)
        _play_season_if_trained(game)
    elif not offseason.may_open(game.players[game.turn]):
        _end_turn(game)


def _play_season_if_trained(game: Game) -> None:
    if all(player.summer.pts_done and not player.summer.tpe for player in game.players):
        game.phase = "playoffs"
        season.play(game)
        playoffs.start(game)


def _end_season(game: Game, champion: int) -> None:
    game.players[champion].honours.append("cup")
    game.announce("cup", seat=champion)
    if game.season == SEASONS:
        _induct(game)
    else:
        season.regress(game)
        _start_offseason(game, champion)


def _induct(game: Game) -> None:
    game.phase = "over"
    game.announce("folded" if game.folded else "retired")
    honours = {seat: len(player.honours) for seat, player in enumerate(game.players)}
    game.winner = ties.best(game, honours, "hall")
    game.announce("inducted", seat=game.winner, honours=honours[game.winner])
