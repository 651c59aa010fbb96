"""The regular season, its three trophies, and regression."""

from bot.hall_of_famer.rules import cards, ties
from bot.hall_of_famer.rules.state import CONFERENCES, Game, Honour, Line

DEPTH_POINTS = 20
CAP_AFTER_SEASON = {5: 4, 6: 3}


def play(game: Game) -> None:
    """Roll the season, and leave the standings in seeding order, one conference after the other."""
    lines = [_roll(game, seat) for seat in range(len(game.players))]
    game.standings = []
    for conference in CONFERENCES:
        scores = {line.seat: line.score for line in lines if game.players[line.seat].conference == conference}
        game.standings += [lines[seat] for seat in ties.ranking(game, scores, "seeding")]
    game.announce("standings")
    _award(game, "karpotsov", {line.seat: line.points for line in lines})
    _award(game, "dar", {line.seat: line.plus_minus for line in lines})
    _award(game, "ferguson", {line.seat: line.pim for line in lines})


def _roll(game: Game, seat: int) -> Line:
    stats, opened = game.players[seat].stats, game.players[seat].summer.opened
    inactive = opened.count(cards.INACTIVE_LINEMATE)
    return Line(
        seat,
        goals=game.dice.roll(max(1, stats["scoring"] - inactive)),
        assists=game.dice.roll(max(1, stats["passing"] - inactive)),
        plus_minus=game.dice.roll(stats["defence"]) - 10,
        pim=game.dice.roll(stats["checking"] + stats["fighting"]),
        depth=DEPTH_POINTS * opened.count(cards.DEPTH_SCORING),
    )


def _award(game: Game, trophy: Honour, scores: dict[int, int]) -> None:
    seat = ties.best(game, scores, trophy)
    game.players[seat].honours.append(trophy)
    game.announce("trophy", trophy=trophy, seat=seat, score=scores[seat])


def regress(game: Game) -> None:
    if game.season not in CAP_AFTER_SEASON:
        return
    game.cap = CAP_AFTER_SEASON[game.season]
    for player in game.players:
        player.stats = {stat: min(game.cap, max(1, dice - 1)) for stat, dice in player.stats.items()}
    game.announce("regression", cap=game.cap)
