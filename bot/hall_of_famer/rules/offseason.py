"""The off-season deck and its thirteen cards, then PTs and training."""

from collections import Counter

from bot.hall_of_famer.rules import cards
from bot.hall_of_famer.rules.moves import IllegalMove
from bot.hall_of_famer.rules.state import STATS, Game, Player, Summer

HAND = 5
MOST_OPENED = 3
MOST_PTS = 4
FOLDING_SCORING = 11
TPE_OF = {cards.PREDICTIONS: 1, cards.CHAMPIONSHIP_WEEK: 2, cards.PODCAST: 2}


def deal(game: Game) -> None:
    """Shuffle every card that nobody keeps, and deal round the table from the starter."""
    pile = game.deck + game.discards
    for player in game.players:
        pile += player.unopened
        player.unopened, player.summer = [], Summer()
    game.deck, game.discards, game.gold_taken = game.dice.draw(pile, len(pile)), [], False
    for seat in game.round_from(game.starter):
        player = game.players[seat]
        _draw(game, player, HAND + player.kept.count(cards.TEN_BY_TEN))


def _draw(game: Game, player: Player, count: int) -> None:
    player.unopened += game.deck[:count]
    del game.deck[:count]


def discard(game: Game, player: Player, count: int) -> None:
    game.discards += player.unopened[:count]
    del player.unopened[:count]


def may_open(player: Player) -> bool:
    return bool(player.unopened) and len(player.summer.opened) < MOST_OPENED


def aces_to_fold(player: Player) -> int | None:
    """Return how many aces would fold the league, if the player may open that many. Each after the first adds a die."""
    aces = max(1, FOLDING_SCORING + 1 - player.stats["scoring"] - player.stats["passing"])
    return aces if aces <= MOST_OPENED - len(player.summer.opened) else None


def open_card(game: Game, seat: int) -> None:
    """Open the top card. The 3, 10 and queen act later, from `summer.opened`; the 4 and 5 do nothing."""
    player = game.players[seat]
    card = player.unopened.pop(0)
    player.summer.opened.append(card)
    (player.kept if card in (cards.SIMONT, cards.TEN_BY_TEN) else game.discards).append(card)
    player.summer.tpe += TPE_OF.get(card, 0)
    gold = card == cards.IIHF_GOLD and not game.gold_taken
    if gold:
        game.gold_taken = True
        player.honours.append("gold")
    elif card == cards.IIHF_GOLD:
        player.summer.tpe += 1
    elif card == cards.TAMPERING:
        discard(game, player, 2)
    elif card == cards.TEN_BY_TEN:
        _draw(game, player, 1)
    elif card == cards.HAMILTON:
        player.stats["scoring"] += player.stats["passing"]
        player.stats["passing"] = 1
        game.folded = player.stats["scoring"] >= FOLDING_SCORING
    game.announce("opened", seat=seat, card=card, gold=gold, scoring=player.stats["scoring"])


def most_pts(player: Player) -> int:
    return min(MOST_PTS, len(player.unopened))


def start_training(game: Game) -> None:
    """Do the PTs of those who have no choice to make."""
    for seat in game.round_from(game.starter):
        player = game.players[seat]
        if cards.SIMMER in player.summer.opened:
            _finish_pts(game, seat, MOST_PTS)
        elif not player.unopened:
            _finish_pts(game, seat, 0)


def do_pts(game: Game, seat: int, count: int) -> None:
    player = game.players[seat]
    if not 0 <= count <= most_pts(player):
        raise IllegalMove("too_many_pts", most=most_pts(player))
    discard(game, player, count)
    _finish_pts(game, seat, count)


def _finish_pts(game: Game, seat: int, count: int) -> None:
    player = game.players[seat]
    player.summer.pts_done = True
    player.summer.tpe += count
    game.announce("pts", seat=seat, count=count, sims=len(player.unopened), tpe=player.summer.tpe)
    lost = player.summer.tpe - player.total_room(game.cap)
    if player.summer.tpe and lost >= 0:
        _add_dice(game, seat, [stat for stat in STATS for _ in range(player.room(stat, game.cap))], lost)


def train(game: Game, seat: int, stats: list[str]) -> None:
    """Spend some or all of a player's TPE."""
    player = game.players[seat]
    if not 0 < len(stats) <= player.summer.tpe:
        raise IllegalMove("not_that_much_tpe", tpe=player.summer.tpe, asked=len(stats))
    for stat in stats:
        if stat not in STATS:
            raise IllegalMove("no_such_stat")
        if stats.count(stat) > player.room(stat, game.cap):
            raise IllegalMove("over_cap", stat=stat, dice=player.stats[stat], cap=game.cap)
    _add_dice(game, seat, stats, 0)


def _add_dice(game: Game, seat: int, stats: list[str], lost: int) -> None:
    player = game.players[seat]
    for stat in stats:
        player.stats[stat] += 1
    player.summer.tpe -= len(stats) + lost
    game.announce("trained", seat=seat, gains=dict(Counter(stats)), lost=lost)
