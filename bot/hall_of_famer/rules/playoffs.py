"""The bracket, and a series of cards."""

from bot.hall_of_famer.rules import cards, offseason, ties
from bot.hall_of_famer.rules.moves import IllegalMove
from bot.hall_of_famer.rules.state import CONFERENCE_FINAL, CONFERENCES, CUP_FINAL, FIRST_ROUND, Game, Series, Side

HOME_CARDS, VISITOR_CARDS, TAKEN_BLIND = 9, 5, 2
WINS_NEEDED = 4


def start(game: Game) -> None:
    game.bracket = []
    for conference in CONFERENCES:
        seeds = [line.seat for line in game.standings if game.players[line.seat].conference == conference]
        _pair(game, FIRST_ROUND, conference, seeds[:1] + seeds[3:])
        _pair(game, FIRST_ROUND, conference, seeds[1:3])
    _advance(game)


def _advance(game: Game) -> None:
    """Start each series whose two teams are known: one conference never waits for the other."""
    started = {(series.round, series.conference) for series in game.bracket}
    for stage, conference in [(CONFERENCE_FINAL, name) for name in CONFERENCES] + [(CUP_FINAL, "")]:
        if (stage, conference) in started:
            continue
        through = [
            series.winner
            for series in game.bracket
            if series.winner is not None and series.round == stage - 1 and conference in ("", series.conference)
        ]
        if len(through) == 2:
            _pair(game, stage, conference, through)


def _pair(game: Game, stage: int, conference: str, seats: list[int]) -> None:
    if len(seats) == 1:
        game.bracket.append(Series(stage, conference, [Side(seats[0])], winner=seats[0]))
        return
    host = ties.best(game, {line.seat: line.score for line in game.standings if line.seat in seats}, "home")
    home, visitor = Side(host), Side(seats[1] if host == seats[0] else seats[0])
    series = Series(stage, conference, [home, visitor])
    home.hand = game.dice.draw(series.deck, HOME_CARDS)
    visitor.hand = game.dice.draw(series.deck, VISITOR_CARDS)
    taken = game.dice.draw(home.hand, TAKEN_BLIND)
    visitor.hand += taken
    game.bracket.append(series)
    game.announce("series", round=stage, conference=conference, seats=[home.seat, visitor.seat])
    game.tell(home.seat, "lost_blind", cards=taken)
    game.tell(visitor.seat, "took_blind", cards=taken)


def play_card(game: Game, series: Series, seat: int, card: int) -> None:
    side, opponent = series.facing(seat)
    if card not in side.hand:
        raise IllegalMove("not_in_hand", card=card)
    side.chosen = card
    if opponent.chosen is not None:
        _show(game, series)


def _show(game: Game, series: Series) -> None:
    chosen = {side.seat: side.chosen for side in series.sides if side.chosen is not None}
    for side in series.sides:
        side.hand.remove(chosen[side.seat])
        series.shown.append(chosen[side.seat])
        side.chosen = None
    winner, loser = series.facing(ties.best(game, chosen, "match"))
    winner.wins += 1
    seats, wins = [winner.seat, loser.seat], [winner.wins, loser.wins]
    game.announce("match", seats=seats, cards=[chosen[winner.seat], chosen[loser.seat]], wins=wins)
    if winner.wins == WINS_NEEDED:
        series.winner = winner.seat
        game.announce("series_won", round=series.round, conference=series.conference, seats=seats, wins=wins)
        _advance(game)


def run_sim(game: Game, series: Series, seat: int) -> None:
    """Take one of the opponent's cards blind. An opponent who had already chosen a card chooses again."""
    if not game.players[seat].unopened:
        raise IllegalMove("not_that_many_sims", sims=0)
    offseason.discard(game, game.players[seat], 1)
    side, opponent = series.facing(seat)
    opponent.chosen = None
    [side.drawn] = game.dice.draw(opponent.hand, 1)
    side.hand.append(side.drawn)
    game.announce("sim", seats=[seat, opponent.seat])


def give_back(game: Game, series: Series, seat: int, card: int) -> None:
    side, opponent = series.facing(seat)
    if card not in side.hand:
        raise IllegalMove("not_in_hand", card=card)
    side.hand.remove(card)
    opponent.hand.append(card)
    game.tell(seat, "swapped", got=side.drawn, lost=card)
    game.tell(opponent.seat, "swapped", got=card, lost=side.drawn)
    if card != side.drawn:
        series.hand_changes += 1
    side.drawn = None


def may_play_simont(game: Game, series: Series, seat: int) -> bool:
    return series.matches > 0 and cards.SIMONT in game.players[seat].kept


def play_simont(game: Game, series: Series, seat: int) -> None:
    if not may_play_simont(game, series, seat):
        raise IllegalMove("simont_too_early" if cards.SIMONT in game.players[seat].kept else "no_simont")
    game.players[seat].kept.remove(cards.SIMONT)
    game.discards.append(cards.SIMONT)
    for side in series.sides:
        series.deck += side.hand
    for side in series.sides:
        side.hand, side.chosen = game.dice.draw(series.deck, len(side.hand)), None
    series.hand_changes += 1
    game.announce("simont", seats=[side.seat for side in series.facing(seat)])
